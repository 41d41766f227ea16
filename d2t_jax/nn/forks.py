"""Refuses to compute in a process that was forked after JAX had started, where it would hang."""

import functools
import os


def require_unforked() -> None:
    """Raises an error if this process inherited a running JAX. Call it before using a device."""
    if _owner() != os.getpid():
        raise RuntimeError(
            "This process was forked from one that had already used a model, and JAX would hang "
            'in it. Start workers with multiprocessing.get_context("spawn"), and load the model '
            "in each."
        )


@functools.cache
def _owner() -> int:
    """Returns the first process that asked. A forked process inherits the cached answer."""
    return os.getpid()

"""Several processes that run one program in step, and share a folder that only the first writes."""

import contextlib
import itertools
from collections.abc import Callable, Iterator
from typing import Any

import jax
import orbax.checkpoint as ocp

_LONGEST_WAIT_MS = 24 * 3600 * 1000  # Preparing a corpus outlasts the timeout of a collective.
_barriers = itertools.count()


def join(coordinator: str, count: int | None, index: int | None) -> None:
    """Joins the other processes. Only the coordinator "auto" asks a cluster's services for them."""
    if coordinator == "auto":
        jax.distributed.initialize()
    else:
        jax.distributed.initialize(coordinator, count, index, cluster_detection_method="deactivate")


def is_first() -> bool:
    return jax.process_index() == 0


@contextlib.contextmanager
def first_ahead() -> Iterator[None]:
    """A block that the first process finishes before the others begin it and find its files."""
    if not is_first():
        _wait_for_all()
    yield
    if is_first():
        _wait_for_all()


def once(write: Callable[..., Any], *arguments: Any) -> None:
    """Calls `write` in the first process, while the others neither lag behind nor run ahead."""
    _wait_for_all()
    with first_ahead():
        if is_first():
            write(*arguments)


def _wait_for_all() -> None:
    if jax.process_count() > 1:
        wait = ocp.multihost.get_barrier_sync_fn()
        wait(key=f"d2t_jax_{next(_barriers)}", timeout_ms=_LONGEST_WAIT_MS)

"""Several processes that run one program in step, and share a folder that only the first writes."""

import contextlib
import itertools
from collections.abc import Callable, Iterator
from typing import Any

import jax
import numpy as np
import orbax.checkpoint as ocp
from jax.experimental import multihost_utils

from d2t_jax.errors import InputError

_LONGEST_WAIT_MS = 24 * 3600 * 1000  # Preparing a corpus outlasts the timeout of a collective.
_MESSAGE_BYTES = 4096
_barriers = itertools.count()


def join(coordinator: str, count: int | None, index: int | None) -> None:
    """Joins the other processes. Only the coordinator "auto" asks a cluster's services for them."""
    options: dict[str, Any] = {"cluster_detection_method": "deactivate"}
    if coordinator.startswith(("127.", "localhost:")):  # JAX would listen on every interface.
        options["coordinator_bind_address"] = coordinator
    try:
        if coordinator == "auto":
            jax.distributed.initialize()
        else:
            jax.distributed.initialize(coordinator, count, index, **options)
    except (RuntimeError, ValueError) as error:
        raise InputError(
            f"--coordinator {coordinator}: cannot join ({error}). Check the address on every host."
        ) from error


def is_first() -> bool:
    return jax.process_index() == 0


@contextlib.contextmanager
def first_ahead() -> Iterator[None]:
    """A block that the first process finishes before the others begin it and find its files."""
    if not is_first():
        if failure := _from_first(""):
            raise InputError(failure)
        yield
        return
    try:
        yield
    except Exception as error:
        _from_first(str(error) or repr(error))
        raise
    _from_first("")


def once(write: Callable[..., Any], *arguments: Any) -> None:
    """Calls `write` in the first process, while the others neither lag behind nor run ahead."""
    _wait_for_all()
    with first_ahead():
        if is_first():
            write(*arguments)


def _from_first(message: str) -> str:
    """Waits for all, and gives each the first one's message."""
    if jax.process_count() == 1:
        return message
    _wait_for_all()
    padded = message.encode(errors="replace")[:_MESSAGE_BYTES].ljust(_MESSAGE_BYTES)
    shared = multihost_utils.broadcast_one_to_all(np.frombuffer(padded, np.uint8))
    return shared.astype(np.uint8).tobytes().decode(errors="replace").strip()


def _wait_for_all() -> None:
    if jax.process_count() > 1:
        wait = ocp.multihost.get_barrier_sync_fn()
        wait(key=f"d2t_jax_{next(_barriers)}", timeout_ms=_LONGEST_WAIT_MS)

"""Several processes that run one program in step, and share a folder that only the first writes."""

import contextlib
import itertools
import json
from collections.abc import Callable, Iterator
from typing import Any

import jax
import orbax.checkpoint as ocp

from d2t_jax.errors import InputError

_LONGEST_WAIT_MS = 24 * 3600 * 1000  # Preparing a corpus outlasts the timeout of a collective.
_keys = itertools.count()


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
    """Waits for all, and gives each the first one's message.

    It goes through the coordinator: a collective can hang if its callers differ, as these do.
    """
    if jax.process_count() == 1:
        return message
    store, key = ocp.multihost.get_jax_distributed_client(), f"d2t_jax_{next(_keys)}"
    if is_first():
        store.key_value_set(key, json.dumps(message))
    shared = json.loads(store.blocking_key_value_get(key, _LONGEST_WAIT_MS))
    _wait_for_all()
    return shared


def _wait_for_all() -> None:
    if jax.process_count() > 1:
        wait = ocp.multihost.get_barrier_sync_fn()
        wait(key=f"d2t_jax_{next(_keys)}", timeout_ms=_LONGEST_WAIT_MS)

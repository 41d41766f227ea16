"""Several processes that run one program in step, and share a folder that only the first writes."""

import contextlib
import itertools
import os
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import jax
import numpy as np
import orbax.checkpoint as ocp
from jax.experimental import multihost_utils

from d2t_jax.errors import InputError

_LONGEST_WAIT = 24 * 3600  # Preparing a corpus outlasts the timeout of a collective.
_keys = itertools.count()


def join(coordinator: str, count: int | None, index: int | None) -> None:
    """Joins the other processes. Only the coordinator "auto" asks a cluster's services for them."""
    # GPUs would share out their autotuning, and so wait for a process that compiles nothing:
    # one that finds a program in its cache, or any but the first while a corpus is prepared.
    if "xla_gpu_shard_autotuning" not in (flags := os.environ.get("XLA_FLAGS", "")):
        os.environ["XLA_FLAGS"] = f"{flags} --xla_gpu_shard_autotuning=false".strip()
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
    encoded = np.frombuffer(message.encode(errors="replace"), np.uint8)
    # A collective can hang if its callers' stacks differ, as these do. A new thread's are alike.
    with ThreadPoolExecutor(1) as thread:
        size = int(thread.submit(multihost_utils.broadcast_one_to_all, len(encoded)).result())
        shared = thread.submit(multihost_utils.broadcast_one_to_all, np.resize(encoded, size + 1))
        return shared.result()[:size].astype(np.uint8).tobytes().decode()


def _wait_for_all() -> None:
    """Waits at the coordinator, which Orbax uses in place of a collective if given `processes`."""
    if (count := jax.process_count()) > 1:
        key = f"d2t_jax_{next(_keys)}"
        ocp.utils.sync_global_processes(key, timeout=_LONGEST_WAIT, processes={*range(count)})

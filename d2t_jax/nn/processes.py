"""Several processes that run one program in step, and share a folder that only the first writes."""

import contextlib
import itertools
import os
import signal
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import jax
import numpy as np
from jax.experimental import multihost_utils
from orbax.checkpoint.multihost import get_barrier_sync_fn

from d2t_jax.errors import InputError

_LONGEST_WAIT_MS = 24 * 3600 * 1000  # Preparing a corpus outlasts the timeout of a collective.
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
    on_sigterm = signal.getsignal(signal.SIGTERM)
    try:
        if coordinator == "auto":
            jax.distributed.initialize(local_device_ids=_gpus_under_slurm())
        else:
            jax.distributed.initialize(coordinator, count, index, **options)
    except (RuntimeError, ValueError) as error:
        raise InputError(
            f"--coordinator {coordinator}: cannot join ({error}). Check the address on every host."
        ) from error
    # JAX has taken the signal for its preemption service, which ignores it unless it is polled.
    signal.signal(signal.SIGTERM, on_sigterm)


def _gpus_under_slurm() -> list[int] | None:
    """Returns all of a host's GPUs if Slurm runs one task a host. JAX would take only the first.

    Otherwise it returns None, which leaves the choice to JAX.
    """
    tasks, hosts = os.environ.get("SLURM_NTASKS"), os.environ.get("SLURM_STEP_NUM_NODES")
    visible = os.environ.get("CUDA_VISIBLE_DEVICES")
    if tasks and tasks == hosts and visible and "JAX_LOCAL_DEVICE_IDS" not in os.environ:
        return list(range(len(visible.split(","))))
    return None


def is_first() -> bool:
    return jax.process_index() == 0


def in_any(flag: bool) -> bool:
    """Returns whether the flag is true in any process. It waits for all of them."""
    if jax.process_count() == 1:
        return flag
    return bool(multihost_utils.process_allgather(np.int32(flag)).any())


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
    """Waits at the coordinator. A single process does not wait."""
    get_barrier_sync_fn()(key=f"d2t_jax_{next(_keys)}", timeout_ms=_LONGEST_WAIT_MS)

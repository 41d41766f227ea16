"""Work in plain Python, spread over the machine's cores."""

import os
import signal
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator
from multiprocessing import resource_tracker
from typing import Any, TypeVar

import joblib

_Result = TypeVar("_Result")
_MOST_WORKERS = 8


def starmap(
    function: Callable[..., _Result], jobs: Iterable[tuple[Any, ...]], *, spread: bool
) -> Iterator[_Result]:
    """In order, and reading few jobs ahead. `spread` costs a second, to start the processes."""
    count = min(joblib.cpu_count(), _MOST_WORKERS) if spread else 1
    # A closed pipe leaves results unread, which is no fault.
    warnings.filterwarnings("ignore", r".* tasks (have been|which were)", UserWarning, "joblib")
    run = joblib.Parallel(count, return_as="generator", max_nbytes=None)
    if count > 1 and sys.platform != "win32":
        _start_workers_without_sigint(count)
    return run(joblib.delayed(function)(*job) for job in jobs)


def _start_workers_without_sigint(count: int) -> None:
    """Starts joblib's workers with SIGINT blocked, which they inherit. Later calls reuse them.

    Ctrl-C reaches every process of a command, and a worker that is still importing would print a
    traceback. This process gets the signal, and ends the workers.
    """
    with joblib.Parallel(count, max_nbytes=None) as run:
        resource_tracker.ensure_running()  # Starting it would lift the block.
        earlier = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            run([joblib.delayed(os.getpid)()])
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, earlier)

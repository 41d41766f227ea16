"""Work in plain Python, spread over the machine's cores."""

import warnings
from collections.abc import Callable, Iterable, Iterator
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
    return run(joblib.delayed(function)(*job) for job in jobs)

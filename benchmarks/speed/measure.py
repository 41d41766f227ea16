"""Times one side's work in a process of its own."""

import importlib
import multiprocessing
import resource
import statistics
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple


class Work(NamedTuple):
    """What one side does, and what is needed to compare it with another.

    Attributes:
        run: Does the work once, waits for the device, and returns its texts or count of tokens.
        loss: That of the first weights, without dropout.
        operations: The floating-point operations of the matrix products that the work needs.
    """

    run: Callable[[], Any]
    loss: float | None = None
    operations: float = 0.0


class Measured(NamedTuple):
    seconds: float  # The median, after the first run if there are more.
    fastest_seconds: float
    compile_seconds: float  # How much longer the first run took.
    gigabytes: float  # The process's peak, in the host's memory.
    output: Any
    loss: float | None
    operations: float


def measure(side: str, folder: Path, repeats: int, **options: Any) -> Measured:
    """`side` names a function from a scratch folder and options to a `Work`: "ours.t5_train"."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_measure, side, folder, repeats, options).result()


def _measure(side: str, folder: Path, repeats: int, options: dict[str, Any]) -> Measured:
    from d2t_jax.cli.running import keep_memory

    keep_memory()  # As `d2t` does. It helps the peers as much.
    module, name = side.split(".")
    work = getattr(importlib.import_module(f"speed.{module}"), name)(folder, **options)
    times = []
    for _ in range(1 + repeats):
        start = time.perf_counter()
        output = work.run()
        times.append(time.perf_counter() - start)
    median = statistics.median(times[1:] or times)
    return Measured(
        seconds=median,
        fastest_seconds=min(times),
        compile_seconds=max(0.0, times[0] - median),
        gigabytes=resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e9,
        output=output,
        loss=work.loss,
        operations=work.operations,
    )

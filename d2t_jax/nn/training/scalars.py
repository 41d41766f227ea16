"""A stage's scalars, for TensorBoard."""

import contextlib
import time
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from d2t_jax.nn.processes import is_first


@contextlib.contextmanager
def scalars(folder: Path, first_step: int) -> Iterator[Callable[[int, Mapping[str, float]], None]]:
    """Gives the function that records a step's. Any earlier ones from `first_step` on are void.

    It writes in the caller's thread, so that a full disk is the caller's error.
    """
    if not is_first():
        yield lambda step, values: None
        return
    from tensorboard.compat.proto.event_pb2 import Event, SessionLog
    from tensorboard.summary.writer.record_writer import RecordWriter

    folder.mkdir(parents=True, exist_ok=True)
    # TensorBoard reads a folder's files in the order of their names.
    with (folder / f"events.out.tfevents.{time.time():.6f}").open("wb") as file:

        def write(**fields: object) -> None:
            RecordWriter(file).write(Event(wall_time=time.time(), **fields).SerializeToString())
            file.flush()

        def record(step: int, values: Mapping[str, float]) -> None:
            for name, value in values.items():
                write(step=step, summary={"value": [{"tag": name, "simple_value": value}]})

        write(file_version="brain.Event:2")
        write(step=first_step, session_log=SessionLog(status=SessionLog.START))
        yield record

"""A stage's scalars, for TensorBoard."""

import contextlib
import time
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from tensorboardX.event_file_writer import EventsWriter
from tensorboardX.proto.event_pb2 import Event, SessionLog
from tensorboardX.summary import scalar

from d2t_jax.processes import is_first


@contextlib.contextmanager
def scalars(folder: Path, first_step: int) -> Iterator[Callable[[int, Mapping[str, float]], None]]:
    """Gives the function that records a step's. Any earlier ones from `first_step` on are void.

    It writes in the caller's thread, so that a full disk is the caller's error.
    """
    if not is_first():
        yield lambda step, values: None
        return
    folder.mkdir(parents=True, exist_ok=True)
    with contextlib.closing(EventsWriter(str(folder / "events"))) as writer:

        def record(step: int, values: Mapping[str, float]) -> None:
            for name, value in values.items():
                writer.write_event(
                    Event(wall_time=time.time(), step=step, summary=scalar(name, value))
                )
            writer.flush()

        writer.write_event(Event(step=first_step, session_log=SessionLog(status=SessionLog.START)))
        yield record

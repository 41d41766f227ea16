"""Writes a stage's scalars and sample texts for TensorBoard."""

import contextlib
import textwrap
import time
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import BinaryIO

from d2t_jax.nn.processes import is_first


class Board:
    """Appends events to a file, in the caller's thread so that a full disk is the caller's error.

    Without a file it writes nothing.
    """

    def __init__(self, file: BinaryIO | None) -> None:
        self._file = file

    def scalars(self, step: int, values: Mapping[str, float]) -> None:
        for tag, value in values.items():
            self.event(step=step, summary={"value": [{"tag": tag, "simple_value": value}]})

    def text(self, step: int, tag: str, text: str) -> None:
        encoded = verbatim(text).encode(errors="replace")
        value = {
            "tag": tag,
            "metadata": {"plugin_data": {"plugin_name": "text"}},
            "tensor": {"dtype": "DT_STRING", "string_val": [encoded]},
        }
        self.event(step=step, summary={"value": [value]})

    def event(self, **fields: object) -> None:
        """Writes one of TensorBoard's `Event` messages."""
        if self._file is None:
            return
        from tensorboard.compat.proto.event_pb2 import Event
        from tensorboard.summary.writer.record_writer import RecordWriter

        RecordWriter(self._file).write(Event(wall_time=time.time(), **fields).SerializeToString())
        self._file.flush()


def verbatim(text: str) -> str:
    """Returns a text as a block of code, since TensorBoard would read it as Markdown."""
    return textwrap.indent(text, "    ")


@contextlib.contextmanager
def open_board(folder: Path, first_step: int) -> Iterator[Board]:
    """Opens a new file of events, which voids the folder's earlier ones from `first_step` on."""
    if not is_first():
        yield Board(None)
        return
    folder.mkdir(parents=True, exist_ok=True)
    # TensorBoard reads a folder's files in the order of their names.
    with (folder / f"events.out.tfevents.{time.time():.6f}").open("wb") as file:
        board = Board(file)
        board.event(file_version="brain.Event:2")
        board.event(step=first_step, session_log={"status": "START"})
        yield board

"""Keeps TensorFlow's native logging off the terminal."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path


@contextlib.contextmanager
def tensorflow_reading(log_path: Path) -> Iterator[None]:
    """A block that reads data with TensorFlow, which takes seconds to import and so waits for it.

    Standard error goes to a file meanwhile: TensorFlow's SentencePiece obeys no log level.
    """
    terminal = os.dup(2)
    try:
        with log_path.open("ab") as log:
            os.dup2(log.fileno(), 2)
            yield
    finally:
        os.dup2(terminal, 2)
        os.close(terminal)

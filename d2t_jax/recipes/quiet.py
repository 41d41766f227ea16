"""Keeps TensorFlow's native logging off the terminal."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path


@contextlib.contextmanager
def native_logs_to(path: Path) -> Iterator[None]:
    """Sends standard error to a file. TensorFlow's SentencePiece obeys no log level."""
    terminal = os.dup(2)
    try:
        with path.open("ab") as log:
            os.dup2(log.fileno(), 2)
            yield
    finally:
        os.dup2(terminal, 2)
        os.close(terminal)

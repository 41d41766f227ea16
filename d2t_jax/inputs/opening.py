"""Opens any input, and tells by its first bytes or its type what form it has.

Polars is imported only once the input is known to need it, which no game in JSON or CSV does.
"""

import os
import re
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, NamedTuple, Protocol

from d2t_jax.data.json_records import Record
from d2t_jax.data.tables.csv_rows import LARGEST_CSV
from d2t_jax.errors import InputError
from d2t_jax.files import LARGEST_TEXT_FILE, PathLike, joined, stream_text

if TYPE_CHECKING:
    import polars as pl

    from d2t_jax.data.tables.sheet import Sheet

_JSON_OPENING = re.compile(r"\s*(?:\{|\[\s*(?:[{\[\]]|$))")  # A CSV header may be "[Name]".
_HEAD = 20  # So many rows show what kind of rows they are.
_PARQUET, _ZIP, _OLD_EXCEL = b"PAR1\x15", b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


class Frame(Protocol):
    """A pandas, Polars or Arrow frame."""

    @property
    def columns(self) -> object: ...


Input = PathLike | Frame | Sequence[Mapping[str, object]]


class JsonText(NamedTuple):
    name: str
    pieces: Iterator[str]


class CsvText(NamedTuple):
    name: str
    text: str


class Values(NamedTuple):
    """Rows that keep their types and nesting, and so may be games or a corpus's records."""

    name: str
    rows: "pl.DataFrame | Sequence[Mapping[str, object]]"

    def head(self) -> "Values":
        return self._replace(rows=self.rows[:_HEAD])

    def records(self) -> Iterator[Record]:
        rows = self.rows if isinstance(self.rows, Sequence) else self.rows.iter_rows(named=True)
        return (Record(row, f"{self.name}: row {number}") for number, row in enumerate(rows, 1))


class _Piped(os.PathLike[str]):
    """What came through a pipe, kept in a temporary file so that it can be read like any other."""

    def __init__(self, name: str, stream: BinaryIO) -> None:
        self._name, self._folder = name, tempfile.TemporaryDirectory()
        with Path(self).open("wb") as file:
            while piece := stream.read(1 << 20):
                file.write(piece)
                if file.tell() > LARGEST_TEXT_FILE:
                    raise InputError(
                        f"{name}: holds over {LARGEST_TEXT_FILE // 10**6:,} MB, the limit for a "
                        "pipe. Save it as a file."
                    )

    def __fspath__(self) -> str:
        return str(Path(self._folder.name, "input"))

    def __str__(self) -> str:
        return self._name

    def __del__(self) -> None:
        self._folder.cleanup()


def open_input(
    source: Input, encoding: str | None = None, sheet: str | None = None
) -> "JsonText | CsvText | Values | Sheet":
    """Returns an input's contents. The path "-" is standard input.

    Raises:
        InputError: if it cannot be read, is empty, or is no workbook though `sheet` is given.
    """
    if not isinstance(source, str | os.PathLike):
        _refuse_sheet("frame", sheet)
        return _of_object(source)
    path = _rereadable(source)
    opening = _opening(path)
    if opening.startswith(_ZIP):
        from d2t_jax.data.tables.workbooks import read_workbook

        return read_workbook(path, sheet)
    if opening.startswith(_OLD_EXCEL):
        raise InputError(
            f"{path}: is an old or password-protected Excel file. Save it as .xlsx or as CSV."
        )
    _refuse_sheet(str(path), sheet)
    if opening.startswith(_PARQUET):
        from d2t_jax.data.tables.frames import read_parquet

        return Values(str(path), read_parquet(path))
    pieces = stream_text(path, encoding, "--encoding")
    if not (first := next(pieces, "")).strip():
        raise empty(str(path))
    is_named_json = not {".json", ".jsonl"}.isdisjoint(x.lower() for x in Path(source).suffixes)
    if is_named_json or _JSON_OPENING.match(first):
        return JsonText(str(path), chain([first], pieces))
    return CsvText(str(path), joined(chain([first], pieces), path, LARGEST_CSV))


def sheet_of(opened: "CsvText | Values | Sheet") -> "Sheet":
    """Returns an input's cells as texts."""
    from d2t_jax.data.tables import csv_sheet, frames

    if isinstance(opened, CsvText):
        return csv_sheet.read_csv(opened.text, opened.name)
    if not isinstance(opened, Values):
        return opened
    if isinstance(opened.rows, frames.PandasRows):
        return frames.sheet_of_pandas(opened.rows.frame, opened.name)
    if isinstance(opened.rows, Sequence):
        return frames.sheet_of_records(opened.rows, opened.name)
    return frames.sheet_of_polars(opened.rows, opened.name)


def empty(name: str) -> InputError:
    return InputError(f"{name}: holds no games or tables. Check that this is the right file.")


def _refuse_sheet(name: str, sheet: str | None) -> None:
    if sheet is not None:
        raise InputError(f"{name}: is no .xlsx workbook, and has no sheets. Leave `sheet` out.")


def _rereadable(path: PathLike) -> PathLike:
    if path == "-":
        return _Piped("standard input", sys.stdin.buffer)
    if os.access(path, os.R_OK) and Path(path).is_fifo():
        with Path(path).open("rb") as pipe:
            return _Piped(str(path), pipe)
    return path


def _opening(path: PathLike) -> bytes:
    try:
        with Path(path).open("rb") as file:
            return file.read(8)
    except OSError:
        return b""  # Reading it as text gives the message.


def _of_object(source: object) -> Values:
    if isinstance(source, list | tuple) and all(isinstance(row, Mapping) for row in source):
        if not source:
            raise InputError("records: the list is empty. Give a dict for each row.")
        return Values("records", source)
    from d2t_jax.data.tables import frames

    pandas = sys.modules.get("pandas")  # A pandas frame exists only if that is imported.
    if pandas and isinstance(source, pandas.DataFrame):
        return Values("frame", frames.PandasRows(source))
    if (frame := frames.as_polars(source)) is None:
        raise InputError(
            f"path: is a {type(source).__name__}. Give a file's path; a pandas, Polars or Arrow "
            "frame; or a list of dicts."
        )
    return Values("frame", frame)

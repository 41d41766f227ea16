"""The cells of a file or a frame as texts, before its header is found or anything is typed."""

import dataclasses
import datetime
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import polars as pl

from d2t_jax.data.tables.csv_rows import CONTROLS, Row
from d2t_jax.data.tables.schema import PassedOver
from d2t_jax.errors import InputError

MOST_CELLS, MOST_COLUMNS = 100_000_000, 20_000
_UNTIDY = r"[^ -~]|  |^ | $"


class Merge(NamedTuple):
    """A workbook's cell that spans some lines, in a column counted from 0."""

    column: int
    first: int
    last: int


@dataclass(frozen=True)
class Sheet:
    """Rows of cleaned texts, none of them empty.

    Attributes:
        name: What a message calls the file.
        cells: A column of strings for each field. An empty cell is "".
        lines: The line on which each row starts. In a frame, the header's is 0.
        widths: How many fields each row has in its file.
        is_frame: The first row is known to be the header, and numbers have a decimal point.
    """

    name: str
    cells: pl.DataFrame
    lines: np.ndarray
    widths: np.ndarray
    separator: str = ","
    is_frame: bool = False
    passed_over: tuple[PassedOver, ...] = ()
    merges: tuple[Merge, ...] = ()

    def __len__(self) -> int:
        return len(self.lines)

    def rows(self, start: int = 0, count: int | None = None) -> Iterator[Row]:
        for at, values in enumerate(self.cells.slice(start, count).iter_rows(), start):
            yield Row(int(self.lines[at]), values[: self.widths[at]], self.separator)

    def kept(self, is_kept: np.ndarray) -> "Sheet":
        """Returns the sheet with only some of its rows."""
        if is_kept.all():
            return self
        cells, lines, widths = self.cells.filter(is_kept), self.lines[is_kept], self.widths[is_kept]
        return dataclasses.replace(self, cells=cells, lines=lines, widths=widths)

    def place(self, first: int, last: int | None = None) -> str:
        """Returns "line 3" or "lines 3-5", as the sheet's source counts them."""
        noun = "row" if self.is_frame else "line"
        if last not in (None, first):
            return f"{noun}s {first}-{last}"
        return f"{noun} {first}" if first else "header"

    def telling(self, what: str, reason: str) -> "Sheet":
        """Returns the sheet with one more thing that the user is to be told."""
        return dataclasses.replace(self, passed_over=(*self.passed_over, PassedOver(what, reason)))

    def cleaned(self) -> "Sheet":
        """Returns the sheet with each cell as `csv_rows.clean` gives it, and without empty rows."""
        sheet, cells = self, self.cells.fill_null("")
        untidy = cells.select(pl.all().str.contains(_UNTIDY).any())
        if names := [column.name for column in untidy if column.item()]:
            texts = pl.col(names).str
            if any(cells.select(texts.contains(CONTROLS).any()).row(0)):
                sheet = sheet.telling("control characters", "removed from the cells")
            tidy = texts.replace_all(CONTROLS, "").str.normalize("NFC")
            cells = cells.with_columns(tidy.str.replace_all(r"\s+", " ").str.strip_chars())
        is_filled = cells.select(pl.any_horizontal(pl.all() != "")).to_series().to_numpy()
        if self.is_frame and (count := int((~is_filled[1:]).sum())):
            reason = f"{count:,} passed over, so the later rows have lower numbers"
            sheet = sheet.telling("empty rows", reason)
        return dataclasses.replace(sheet, cells=cells).kept(is_filled)


def require_within_limits(name: str, rows: int, columns: int) -> None:
    if columns > MOST_COLUMNS or rows * columns > MOST_CELLS:
        raise InputError(
            f"{name}: has {rows:,} rows of up to {columns:,} fields, and the limit is "
            f"{MOST_COLUMNS:,} fields and {MOST_CELLS:,} cells. Split the table."
        )


def frame_of_rows(rows: Sequence[Sequence[str]], width: int) -> pl.DataFrame:
    """Returns rows of texts as a frame. Short rows are filled with empty cells."""
    columns = {str(at): [row[at] if at < len(row) else "" for row in rows] for at in range(width)}
    return pl.DataFrame(columns, dict.fromkeys(columns, pl.String))


def text_of(value: object) -> str:
    """Returns a Python value as a CSV file would have it."""
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    if isinstance(value, bool | np.bool_):
        return str(value).lower()
    if isinstance(value, float):
        return np.format_float_positional(value, trim="-")
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    if isinstance(value, datetime.timedelta):
        return datetime.timedelta.__str__(value)  # pandas has a spelling of its own.
    if isinstance(value, list | tuple | np.ndarray):
        return ", ".join(map(text_of, value))
    return str(value).encode(errors="replace").decode()

"""A table's column: its cells, their numbers, and what they mean."""

import dataclasses
import functools
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from d2t_jax.data.dates import Date
from d2t_jax.data.tables.cell_dates import date_in
from d2t_jax.data.tables.cell_numbers import figure_in
from d2t_jax.data.tables.cells import Cells, Groups
from d2t_jax.data.tables.headers import Heading
from d2t_jax.data.tables.schema import ColumnSchema, Kind


@dataclass(frozen=True, eq=False)
class Column:
    """One column.

    Attributes:
        texts: The cells as they are written. One that is empty or marked as missing is "".
        numbers: Each cell's number, its date as YYYYMMDD, or 1 for yes and 0 for no; or else NaN.
    """

    schema: ColumnSchema
    texts: Cells
    numbers: np.ndarray

    @property
    def header(self) -> str:
        return self.schema.header

    @property
    def kind(self) -> Kind:
        return self.schema.kind

    @property
    def heading(self) -> Heading:
        return Heading(self.schema.name, self.schema.unit, self.schema.scale)

    @property
    def names(self) -> Sequence[str]:
        """The different texts, in the order of their codes."""
        return self.texts.names  # type: ignore[return-value]  # A Polars series acts as one.

    @property
    def codes(self) -> np.ndarray:
        """Each row's place in `names`, or -1 if its cell is empty."""
        return self.texts.codes

    @functools.cached_property
    def filled(self) -> np.ndarray:
        return self.texts.codes >= 0

    @functools.cached_property
    def groups(self) -> Groups:
        """The rows of each different text, in the order of the table."""
        return Groups(self.texts)

    def spoken(self, row: int) -> str:
        """Returns a cell as a sentence gives it: a date in words, and a number with its unit."""
        text, number = self.texts[row], float(self.numbers[row])
        if math.isnan(number) or self.kind == "text":
            return text
        if self.kind == "flag":
            return "yes" if number else "no"
        if self.kind == "date":
            return str(self._date(text, number))
        if self.schema.number_format.decimals is None:
            is_bare = not text.strip("0123456789+-\u2212.,' ")
            return self.heading.with_unit(text) if is_bare else text
        figure = figure_in(text, self.schema.decimal_mark)
        return text if figure and figure.is_verbatim else self.schema.written(number)

    def in_rows(self, rows: np.ndarray) -> "Column":
        """Returns the column with only some of its rows."""
        return Column(self.schema, self.texts.in_rows(rows), self.numbers[rows])

    def meaning(self, **changes: object) -> "Column":
        """Returns the column with some attributes of its schema changed."""
        schema = dataclasses.replace(self.schema, **changes)  # type: ignore[arg-type]
        return Column(schema, self.texts, self.numbers)

    def _date(self, text: str, number: float) -> Date:
        date = Date(int(number // 10_000), int(number // 100 % 100), int(number % 100))
        if self.schema.grain in ("year", "quarter", "month"):
            return Date(date.year, 0 if self.schema.grain == "year" else date.month)
        if self.schema.grain != "time" or not (own := date_in(text, self.schema.date_format)):
            return date
        return date._replace(time=re.sub(r"(?<=\d:\d\d):00(?:\.0+)?(?![\d.])", "", own.time))

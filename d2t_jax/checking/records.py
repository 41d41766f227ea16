"""The data as the judge sees it: a few named tables of typed columns."""

import abc
import calendar
import datetime
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from d2t_jax.checking.stated import as_name
from d2t_jax.data.tables.headers import Unit
from d2t_jax.data.tables.schema import Adding, Kind
from d2t_jax.facts.claims import Evidence

Rows = np.ndarray  # Row numbers, from 0.
DATE_PARTS = ("year", "month", "day", "weekday", "year_month")


class UnjudgeableError(Exception):
    """The data cannot settle a statement. The message says why."""


class NoRowsError(UnjudgeableError):
    """No row fits a figure's filters."""


class UnknownNameError(UnjudgeableError):
    """A statement names a table, a column or a value that does not exist."""


class Cell(NamedTuple):
    """One value of a column.

    Attributes:
        text: The value as a correction gives it.
        names: Every stated value that is right for it, as `as_name` gives them.
        word: What would replace a wrong value in a text, if a single name or number does.
    """

    number: float
    text: str
    names: frozenset[str] = frozenset()
    word: str | None = None


class Series(abc.ABC):
    """One column.

    Attributes:
        name: Its name for people.
        scale: What its numbers are multiples of, as when it counts thousands.
        slack: How far its numbers may be from the truth, because they are rounded.
        is_exact: A stated number must equal its cell, and may not round it.
        is_money: It holds money, whether or not it says in what currency.
        is_news: A text that states one of its cells twice repeats itself.
        adds_up: Whether its total means anything, as a table's schema says.
        error: A spreadsheet's error that stands in place of some of its cells.
    """

    name: str
    kind: Kind
    unit: Unit | None = None
    scale: float = 1.0
    slack: float = 0.0
    is_exact: bool = False
    is_money: bool = False
    is_news: bool = False
    adds_up: Adding = "unknown"
    error: str = ""

    @abc.abstractmethod
    def cell(self, row: int) -> Cell | None:
        """Returns a row's value, or None if it has none."""

    @abc.abstractmethod
    def evidence(self, row: int) -> Sequence[Evidence]:
        """Returns the cells of the user's file that a row's value rests on."""

    def numbers(self, rows: Rows) -> np.ndarray:
        """Returns each row's number, or NaN. A date is the digits YYYYMMDD."""
        cells = map(self.cell, rows.tolist())
        return np.array([cell.number if cell else math.nan for cell in cells], float)

    def filled(self, rows: Rows) -> np.ndarray:
        """Returns whether each row has a value."""
        return np.array([self.cell(row) is not None for row in rows.tolist()], bool)

    def named(self, rows: Rows, name: str) -> np.ndarray:
        """Returns whether `name`, in the form that `as_name` gives, is right for each row."""
        cells = map(self.cell, rows.tolist())
        return np.array([cell is not None and name in cell.names for cell in cells], bool)

    def codes(self, rows: Rows) -> np.ndarray:
        """Returns a number for each row that rows of one value share. Ordered values keep order."""
        if self.kind != "text":
            return self.numbers(rows)
        seen: dict[str, int] = {}
        cells = map(self.cell, rows.tolist())
        return np.array([seen.setdefault(x.text, len(seen)) if x else math.nan for x in cells])

    def as_measure_of(self, indicator: str) -> "Series":
        """Returns the column in the unit that a name such as "Inflation (%)" gives its rows."""
        return self

    def written(self, number: float, *, is_rounded: bool) -> str:
        """Returns a number that was computed from this column, as a correction gives it."""
        return plain_number(number)


def plain_number(number: float) -> str:
    """Returns a number with two decimals at most, or with three digits if it is below 1."""
    if 0 < abs(number) < 1:
        return f"{number:.3g}"
    return f"{number + 0.0:,.2f}".rstrip("0").rstrip(".")


class DatePart(Series):
    """One part of a column of dates, such as its month."""

    def __init__(self, dates: Series, part: str) -> None:
        self._dates, self._part = dates, part
        self.name = part.replace("year_", "")
        self.kind = "number" if part == "day" else "text"

    def numbers(self, rows: Rows) -> np.ndarray:
        digits = np.floor(self._dates.numbers(rows))
        if self._part == "weekday":
            days, places = np.unique(digits, return_inverse=True)
            return np.array(list(map(_weekday, days.tolist())), float)[places]
        month = digits // 100 % 100
        found = {
            "year": digits // 10_000,
            "month": month,
            "day": digits % 100,
            "year_month": np.where(month > 0, digits // 100, 0),
        }[self._part]
        return np.where(found > 0, found, math.nan)

    codes = numbers

    def filled(self, rows: Rows) -> np.ndarray:
        return ~np.isnan(self.numbers(rows))

    def named(self, rows: Rows, name: str) -> np.ndarray:
        numbers = self.numbers(rows)
        different = np.unique(numbers[~np.isnan(numbers)]).astype(int).tolist()
        return np.isin(numbers, [x for x in different if name in self._cell_of(x).names])

    def cell(self, row: int) -> Cell | None:
        number = self.numbers(np.array([row]))[0]
        return None if math.isnan(number) else self._cell_of(int(number))

    def evidence(self, row: int) -> Sequence[Evidence]:
        return self._dates.evidence(row)

    def _cell_of(self, number: int) -> Cell:
        text, other = str(number), str(number)
        if self._part == "month":
            text = calendar.month_name[number]
        elif self._part == "weekday":
            text = calendar.day_name[number - 1]
        elif self._part == "year_month":
            year, month = divmod(number, 100)
            text, other = f"{calendar.month_name[month]} {year}", f"{year}-{month:02}"
        return Cell(number, text, frozenset([as_name(text), as_name(other)]), text)


def _weekday(digits: float) -> float:
    if math.isnan(digits) or not digits % 100:
        return math.nan
    whole = int(digits)
    return datetime.date(whole // 10_000, whole // 100 % 100, whole % 100).isoweekday()


@dataclass(frozen=True)
class Frame:
    """One table.

    Attributes:
        row_noun: What its rows are, in the plural.
        is_complete: No row is left out, so that it has totals and can refute a "some".
        unit_column: A column that says in what unit each row's figures are.
        time_column: The dates or periods that the rows run over.
        has_sibling_files: Other files may hold more of its rows, or may be tables of their own.
    """

    size: int
    columns: Mapping[str, Series]
    row_noun: str = "rows"
    is_complete: bool = True
    unit_column: str | None = None
    time_column: str | None = None
    has_sibling_files: bool = False

    def column(self, name: str) -> Series:
        """Returns a column, or a part of a date such as `launched.year`."""
        if name in self.columns:
            return self.columns[name]
        whole, _, part = name.rpartition(".")
        if part in DATE_PARTS and whole in self.columns and self.columns[whole].kind == "date":
            return DatePart(self.columns[whole], part)
        raise UnknownNameError(f"there is no column {name!r}")


@dataclass(frozen=True)
class Records:
    """The tables of one game or file. A measure that names no table is of the first."""

    frames: Mapping[str, Frame] = field(default_factory=dict)

    def frame(self, name: str) -> Frame:
        if name and name not in self.frames:
            raise UnknownNameError(f"there is no table {name!r}")
        return self.frames[name or next(iter(self.frames))]


class Cited(NamedTuple):
    """Some cells of one column."""

    series: Series
    rows: Rows


def evidence_of(cited: Sequence[Cited]) -> Iterator[Evidence]:
    for series, rows in cited:
        for row in rows.tolist():
            yield from series.evidence(row)

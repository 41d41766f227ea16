"""The time that a table's rows run over, and the periods by which a trend is told."""

import datetime
import functools
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from d2t_jax.data.dates import MONTH_NUMBERS, Date
from d2t_jax.facts.fact import Facts
from d2t_jax.writing.tables import names

_FEW_DATES = 36  # With more, a first and a last date would say little about the trend.
_FEWEST_MONTHS = 3
_UNEVEN = 4  # The longest gap of a series, over its shortest. Trading days skip long weekends.
_YEAR, _MONTH = 10_000, 100  # What a date's digits are divided by to give them.


class Periods(NamedTuple):
    """Some periods, each known by a key that sorts as they do.

    Attributes:
        keys: Each row's period, or -1.
        length: What one is called, such as "year", if that is known.
        are_gathered: Each holds several of the table's own dates.
    """

    keys: np.ndarray
    length: str
    are_gathered: bool


@dataclass(frozen=True, eq=False)
class Timeline:
    """A column of dates or periods.

    Attributes:
        keys: For each row, its date as the digits YYYYMMDD, a number for its period, or else -1.
        labels: The name of each key, if the column holds no dates.
    """

    facts: Facts
    at: int
    keys: np.ndarray
    labels: Mapping[int, str] | None = None

    @functools.cached_property
    def moments(self) -> np.ndarray:
        """The different keys, in order."""
        return np.unique(self.keys[self.keys >= 0])

    @property
    def grain(self) -> str:
        return self.facts.measures[self.at].grain or ""

    @property
    def has_months(self) -> bool:
        return self.labels is None and self.grain in ("month", "week", "day", "time")

    @property
    def is_of_years_or_months(self) -> bool:
        return self.labels is not None or self.grain in ("year", "quarter", "month")

    @property
    def has_seasons_in_names(self) -> bool:
        """Whether its periods are named parts of several years, such as "Q3 2023"."""
        is_text = self.facts.measures[self.at].kind == "text"
        return is_text and self.moments[0] > _YEAR and bool((self.moments % _MONTH).all())

    @property
    def skips_years(self) -> bool:
        is_of_years = self.labels is None and self.grain == "year"
        return is_of_years and bool(np.median(np.diff(self.moments)) > _YEAR)

    @property
    def span(self) -> str:
        """The time that all the rows lie in, by its months if a year is covered only in part."""
        if self.labels is not None or (self.keys < 0).any():
            return ""
        first, last = (_date(x)._replace(day=0) for x in self.moments[[0, -1]].tolist())
        if (first.month, last.month) in ((0, 0), (1, 12)):
            first, last = Date(first.year), Date(last.year)
        return f"in {first}" if first == last else f"from {first} to {last}"

    def label(self, key: int) -> str:
        """Returns a period as people name it: "2007", "September 1854" or "week 12"."""
        if self.labels is not None:
            return self.labels[key]
        rows = np.flatnonzero(self.keys == key)
        if len(rows) and self.grain != "time":
            return self.facts.columns[self.at].spoken(int(rows[0]))
        return str(_date(key))

    def gathered_label(self, key: int) -> str:
        return str(_date(key))

    @functools.cached_property
    def periods(self) -> Periods | None:
        """The periods to compare: whole years or months of a long series, or else its own dates.

        A period that the table covers only in part is passed over, as its total or mean would
        mislead. Dates at uneven intervals are those of separate events, and show no change.
        """
        own = Periods(self.keys, self.grain.replace("time", "day"), are_gathered=False)
        if self.labels is not None or self.grain == "year":
            return own
        if len(self.moments) > _FEW_DATES:
            # Two years are compared whole, since their months would only show the seasons.
            for size, length, fewest in ((_YEAR, "year", 2), (_MONTH, "month", _FEWEST_MONTHS)):
                whole = _whole_periods(self.moments, size)
                if len(whole) >= fewest and (size == _YEAR or self.grain != "month"):
                    is_kept = np.isin(self.keys // size, whole)
                    keys = np.where(is_kept, self.keys // size * size, -1)
                    return Periods(keys, length, are_gathered=True)
        gaps = np.diff([_day(x).toordinal() for x in self.moments.tolist()])
        return own if gaps.max() <= _UNEVEN * gaps.min() else None


def timeline_of(facts: Facts) -> Timeline | None:
    """Returns a table's timeline, if its rows run over periods whose order is known."""
    at = facts.schema.time
    if at is None:
        return None
    column, schema = facts.columns[at], facts.measures[at]
    if schema.kind == "date":
        return Timeline(facts, at, np.nan_to_num(column.numbers, nan=-1).astype(int))
    if schema.kind == "number":
        _, firsts, keys = np.unique(column.numbers, return_index=True, return_inverse=True)
        spoken = (names.called(schema, column.spoken(row)) for row in firsts.tolist())
        return Timeline(facts, at, np.where(column.filled, keys, -1), dict(enumerate(spoken)))
    numbers = [x for x in map(_period_number, column.names) if x is not None]
    if len(set(numbers)) < len(column.names) or not numbers:
        return None
    if max(numbers) < _MONTH and numbers != sorted(numbers):
        return None  # Months with no year may run from November to February.
    keys = np.where(column.filled, np.array(numbers)[column.codes], -1)
    return Timeline(facts, at, keys, dict(zip(numbers, column.names, strict=True)))


def _period_number(text: str) -> int | None:
    """Reads "Q3 2023", "2023-H1", "Nov-23", "November" or "2021/22" as a year and a part of it."""
    words = re.findall(r"[a-z]+\d?\b|[qhw]\d+|\d+", text.lower())
    parts = [
        MONTH_NUMBERS.get(x) or int(x[1:])
        for x in words
        if x in MONTH_NUMBERS or re.fullmatch(r"[qhw]\d+", x)
    ]
    years = [int(x) for x in words if x.isdecimal() and len(x) in (2, 4)]
    if len(parts) > 1 or not (parts or re.fullmatch(r"(?:FY ?)?\d{4}(?:[-/–]\d+)?", text)):
        return None
    return sum(years[:1]) * _MONTH + sum(parts)


def _whole_periods(moments: np.ndarray, size: int) -> list[int]:
    """A period is whole if the series, at its usual pace, would have no further date in it."""
    days = [_day(x) for x in moments.tolist()]
    gaps = np.diff([x.toordinal() for x in days])
    pace = datetime.timedelta(max(1.0, 1.1 * float(np.percentile(gaps, 95))))
    outside = {int(f"{day.year}{day:%m%d}") // size for day in (days[0] - pace, days[-1] + pace)}
    return [x for x in np.unique(moments // size).tolist() if x not in outside]


def _date(digits: int) -> Date:
    return Date(digits // _YEAR, digits // _MONTH % 100, digits % 100)


def _day(digits: int) -> datetime.date:
    date = _date(digits)
    return datetime.date(date.year, date.month or 1, date.day or 1)

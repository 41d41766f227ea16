"""Chooses the two periods between which a change is told."""

import datetime
import re

import numpy as np

from d2t_jax.data.dates import MONTH_NUMBERS, Date
from d2t_jax.data.tables.columns import Column
from d2t_jax.facts.fact import Rows

_FEW_DATES = 40  # With more, a first and a last day would say little about the trend.
_UNEVEN = 4  # The longest gap of a series, over its shortest. Trading days skip long weekends.
_YEAR, _MONTH = 10_000, 100  # What a date's number is divided by to give them.


def in_order(column: Column) -> np.ndarray | None:
    """Returns a number for each row that sorts as its period does, if periods can be ordered."""
    if column.kind != "text":
        return column.numbers
    numbers = {text: _period_number(text) for text in column.groups}
    if None in numbers.values() or len({*numbers.values()}) < len(numbers):
        return None
    order = np.array([numbers.get(text, np.nan) for text in column.texts], float)
    # Months with no year may run from November to February.
    return order if np.nanmax(order) > _MONTH or not (np.diff(order) < 0).any() else None


def first_and_last(dates: Column, rows: Rows) -> list[tuple[str, Rows]]:
    """Returns the name and rows of the first period and of the last, or nothing if there is one.

    A long series is compared by whole years, or else by whole months. A period that the table
    covers only in part is passed over, as its total or mean would mislead. Dates at uneven
    intervals are those of separate events, and the first and last of them show no change.
    """
    if (order := in_order(dates)) is None:
        return []
    numbers = np.where(rows, order, np.nan)
    moments = np.unique(numbers[~np.isnan(numbers)])
    days = np.unique(moments.astype(int))
    if dates.kind == "date" and len(days) > 2 and (days % _YEAR).all():
        for size in (_YEAR, _MONTH) if len(days) > _FEW_DATES else ():
            if len(periods := _whole_periods(days, size)) > 1:
                return [
                    (str(_date(x * size)), numbers // size == x) for x in (periods[0], periods[-1])
                ]
        gaps = np.diff([_day(x).toordinal() for x in days.tolist()])
        if gaps.max() > _UNEVEN * gaps.min():
            return []
    ends = [numbers == moments[at] for at in (0, -1)] if len(moments) > 1 else []
    return [(dates.spoken(int(end.argmax())), end) for end in ends]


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
    pace = datetime.timedelta(
        max(1.0, 1.1 * float(np.percentile(np.diff([x.toordinal() for x in days]), 95)))
    )
    outside = {int(f"{day.year}{day:%m%d}") // size for day in (days[0] - pace, days[-1] + pace)}
    return [x for x in np.unique(moments // size).tolist() if x not in outside]


def _date(number: int) -> Date:
    return Date(number // _YEAR, number // _MONTH % 100, number % 100)


def _day(number: int) -> datetime.date:
    date = _date(number)
    return datetime.date(date.year, date.month or 1, date.day or 1)

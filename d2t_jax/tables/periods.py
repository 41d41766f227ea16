"""Chooses the two periods between which a change is told."""

import datetime

import numpy as np

from d2t_jax.corpora.columns import Column
from d2t_jax.corpora.dates import Date
from d2t_jax.facts.fact import Rows

_FEW_DATES = 40  # With more, a first and a last day would say little about the trend.
_YEAR, _MONTH = 10_000, 100  # What a date's number is divided by to give them.


def first_and_last(dates: Column, rows: Rows) -> list[tuple[str, Rows]]:
    """Returns the name and rows of the first period and of the last, or nothing if there is one.

    A long series is compared by whole years, or else by whole months. A period that the table
    covers only in part is passed over, as its total or mean would mislead.
    """
    numbers = np.where(rows, np.nan_to_num(dates.numbers), 0).astype(int)
    moments = np.unique(numbers[numbers > 0])
    size, periods = 1, moments.tolist()
    if len(moments) > _FEW_DATES and (moments % _YEAR).all():
        whole = ((x, _whole_periods(moments, x)) for x in (_YEAR, _MONTH))
        size, periods = next((x for x in whole if len(x[1]) > 1), (size, periods))
    if len(periods) < 2:
        return []
    return [
        (str(_date(x * size)), (numbers // size == x) & rows) for x in (periods[0], periods[-1])
    ]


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

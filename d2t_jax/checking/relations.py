"""Whether numbers and dates stand in a relation to a stated value.

An answer is TRUE, FALSE or UNSURE. The last is for what is too close to call, such as "about 50"
for 46, and for a date that is less exact in the data than in the text.
"""

import operator
from collections.abc import Callable

import numpy as np

from d2t_jax.checking.records import Rows, Series, UnjudgeableError
from d2t_jax.checking.stated import Quantity, as_date, as_name, as_quantity
from d2t_jax.checking.statements import Filter, Relation
from d2t_jax.data.dates import Date

FALSE, UNSURE, TRUE = -1, 0, 1
ORDERS: dict[str, Callable[[np.ndarray, np.ndarray], np.ndarray]] = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_NOISE = 1e-9  # Of floating-point arithmetic, relative to a number's size.
_MANY_DATES = 10_000
_ROUND_FROM = 1000  # From here, the zeros of a number such as 5,200 may be rounding.


def answers(holds: np.ndarray, may_hold: np.ndarray | None = None) -> np.ndarray:
    """Returns TRUE where a relation holds, else UNSURE where it may, and else FALSE."""
    return np.where(holds, TRUE, FALSE if may_hold is None else np.where(may_hold, UNSURE, FALSE))


def excess(numbers: np.ndarray, others: np.ndarray | float) -> np.ndarray:
    """Returns by how much numbers exceed others, without the noise of arithmetic."""
    difference = numbers - others
    return np.where(np.abs(difference) <= _NOISE * np.abs(others), 0.0, difference)


def of_numbers(
    numbers: np.ndarray, relation: Relation, stated: Quantity, slack: float = 0.0
) -> np.ndarray:
    """Answers for numbers that are already in the stated value's unit."""
    over, size = excess(numbers, stated.number), abs(stated.number)
    off = abs(over) * (1 - _NOISE)
    rounds = off <= max(stated.step / 2, slack)
    if relation in ("=", "!="):
        is_round = size >= _ROUND_FROM and stated.round_step <= size / 10
        equal = rounds | (is_round & (off <= stated.round_step / 2))
        return answers(equal if relation == "=" else ~equal)
    if relation == "about":
        close = off <= max(min(stated.round_step, size / 10), size / 50, slack)
        return answers(close, off <= max(size / 10, stated.round_step / 2))
    if relation in ("nearly", "just over"):
        # A fall of "nearly 5" is stated as -5, so the sides are those of the number's size.
        beyond = over * np.sign(stated.number or 1) * (1 if relation == "just over" else -1)
        near = (beyond >= 0) & (off <= size / 10)
        return answers(near, rounds | ((beyond > 0) & (off <= size / 4)))
    holds = ORDERS[relation](over, np.zeros(1))
    return answers(holds & (off >= slack), off < slack)


def of_dates(digits: np.ndarray, relation: Relation, stated: Date) -> np.ndarray:
    """Answers for dates that are given as the digits YYYYMMDD. Only the stated parts count."""
    if len(digits) > _MANY_DATES and np.ptp(digits) < len(digits) / 2:
        # A long log has few different days, so each is answered once.
        days = digits.astype(int)
        each = _of_each_date(np.arange(days.min(), days.max() + 1.0), relation, stated)
        return each[days - days.min()]
    return _of_each_date(digits, relation, stated)


def _of_each_date(digits: np.ndarray, relation: Relation, stated: Date) -> np.ndarray:
    parts = np.stack([digits // 10_000, digits // 100 % 100, np.floor(digits) % 100], -1)
    wanted = np.array(stated[:3])
    is_known = (parts > 0) & (wanted > 0)
    over = ((parts - wanted) * is_known) @ np.array([10_000, 100, 1])
    is_open = (over == 0) & (is_known != (wanted > 0)).any(-1)
    holds = ORDERS.get(relation, operator.eq)(over, np.zeros(1))
    return answers(holds & ~is_open, is_open)


def in_stated_unit(numbers: np.ndarray, like: Series | None, stated: Quantity) -> np.ndarray:
    """Returns a column's numbers in the unit and scale of a stated value."""
    if like is None:
        return numbers
    own, other = like.unit, stated.unit
    is_in_own_terms = stated.scale == 1 and not other and abs(stated.number) < like.scale
    numbers = numbers if is_in_own_terms else numbers * like.scale
    if own and other and own.dimension.lower() != other.dimension.lower():
        raise UnjudgeableError(f"the {like.name} is in {own.written}, not {other.written}")
    if own and other:
        return numbers * own.size / other.size
    is_percent = other is not None and other.dimension == "share"
    return 100 * numbers if is_percent and np.nanmax(abs(numbers), initial=0) <= 1 else numbers


def passes(series: Series, rows: Rows, test: Filter) -> np.ndarray:
    """Returns whether each row passes a filter. A row without a value passes none."""
    values = [test.value] if isinstance(test.value, str) else test.value
    if test.test not in ("=", "!="):
        return _compared(series, rows, test.test, values[0] if values else "")
    equal = np.zeros(len(rows), bool)
    for value in values:
        if series.kind in ("number", "date"):
            equal |= _compared(series, rows, "=", value)
        if series.kind not in ("number", "date") or series.is_exact:  # It may allow two numbers.
            equal |= series.named(rows, as_name(value))
    return equal if test.test == "=" else ~equal & series.filled(rows)


def _compared(series: Series, rows: Rows, test: Relation, value: str) -> np.ndarray:
    numbers = series.numbers(rows)
    if series.kind == "date" and (date := as_date(value)):
        is_known, found = ~np.isnan(numbers), np.full(len(numbers), FALSE)
        found[is_known] = of_dates(numbers[is_known], test, date)
        if (found == UNSURE).any():
            raise UnjudgeableError(f"the {series.name} is not as exact as {value}")
        return found == TRUE
    if series.kind != "date" and (stated := as_quantity(value)):
        over = excess(in_stated_unit(numbers, series, stated), stated.number)
        return ORDERS[test](over, np.zeros(1)) & ~np.isnan(numbers)
    raise UnjudgeableError(f"the {series.name} cannot be compared with {value!r}")

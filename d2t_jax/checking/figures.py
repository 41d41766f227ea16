"""Computes a statement's figures from the records. With `judge`, this is all that decides."""

import dataclasses
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from d2t_jax.checking.records import (
    Cell,
    Cited,
    DatePart,
    Frame,
    NoRowsError,
    Records,
    Rows,
    Series,
    UnjudgeableError,
    UnknownNameError,
    plain_number,
)
from d2t_jax.checking.relations import passes
from d2t_jax.checking.stated import as_date, as_name
from d2t_jax.checking.statements import Across, Arithmetic, Figure, Filter, Measure


@dataclass(frozen=True)
class Values:
    """A figure's value, or its value for each row or group. Texts are made only on request.

    Attributes:
        cell: Gives a value by its place.
        cited: Gives the cells that the values at some places rest on.
        like: The column whose unit and style the values have, if any.
        groups: The column that names each value, with a row of each group.
        is_percent: The values are percentages that were computed.
    """

    numbers: np.ndarray
    cell: Callable[[int], Cell]
    cited: Callable[[np.ndarray], list[Cited]]
    like: Series | None = None
    groups: Cited | None = None
    is_percent: bool = False

    def label(self, at: int) -> Cell:
        """Returns the name of a value's group."""
        name = self.groups and self.groups.series.cell(int(self.groups.rows[at]))
        return name or Cell(math.nan, "")


def evaluate(figure: Figure, records: Records) -> Values:
    """Returns a figure's values. Raises `UnjudgeableError` if the records do not settle them."""
    if isinstance(figure, Measure):
        return _measured(figure, records.frame(figure.table))
    if isinstance(figure, Across):
        return _across(figure, evaluate(figure.over, records))
    return _arithmetic(figure, evaluate(figure.a, records), evaluate(figure.b, records))


def chosen_rows(measure: Measure, frame: Frame) -> Rows:
    """Returns the rows that pass a measure's filters."""
    rows = np.arange(frame.size)
    for test in measure.where:
        series = frame.column(test.column)
        if len(rows) and not series.filled(rows).any():
            raise UnjudgeableError(f"the data does not give the {series.name}")
        if series.kind == "date" or isinstance(series, DatePart):
            is_passed = passes(series, np.arange(frame.size), test)
            _require_in_the_span(series, test, is_passed)
            rows = rows[is_passed[rows]]
        else:
            rows = rows[passes(series, rows, test)]
    return rows


def _require_in_the_span(times: Series, test: Filter, is_passed: np.ndarray) -> None:
    """Refuses a time that the table does not reach, of which it can give no count or total."""
    if times.kind == "date" and test.test == "=" and not is_passed.any():
        raise NoRowsError(f"the data has no such {times.name}")
    stated = as_date(test.value) if times.kind == "date" and isinstance(test.value, str) else None
    if stated and stated.year and test.test in (">=", "<="):
        numbers = times.numbers(np.arange(len(is_passed)))
        if not np.nanmin(numbers) // 10_000 <= stated.year <= np.nanmax(numbers) // 10_000:
            raise UnjudgeableError(f"the data does not reach {test.value}")
    if not is_passed.any():
        raise NoRowsError("the data does not cover that time")


def _measured(measure: Measure, frame: Frame) -> Values:
    rows = chosen_rows(measure, frame)
    if measure.op != "value" and not frame.is_complete:
        raise UnjudgeableError("the data has only some of the rows")
    if measure.op == "count" and not measure.column:
        columns = [frame.column(test.column) for test in measure.where]
        return _counted(measure, frame, rows, columns or [next(iter(frame.columns.values()))])
    series = frame.column(measure.column)
    if not len(rows) and measure.op not in ("count", "distinct"):
        raise NoRowsError(f"the data has no such {frame.row_noun}")
    chosen, rows = rows, rows[series.filled(rows)]
    if len(chosen) and not len(rows):
        raise UnjudgeableError(f"the data does not give the {series.name}")
    if measure.op in ("count", "distinct"):
        return _counted(measure, frame, rows, [series])
    series = _in_own_unit(series, frame, rows)
    numbers = series.numbers(rows)
    if measure.op != "value":
        return _aggregated(measure, frame, series, rows, numbers)
    return Values(
        numbers,
        lambda at: series.cell(int(rows[at])) or Cell(math.nan, ""),
        lambda places: [Cited(series, rows[places])],
        series,
        Cited(frame.column(measure.by), rows) if measure.by else None,
    )


def _in_own_unit(series: Series, frame: Frame, rows: Rows) -> Series:
    """Returns a column in the unit of the one indicator that some rows share, if they do."""
    if not frame.unit_column:
        return series
    indicators = frame.column(frame.unit_column)
    if _differ(indicators, rows, np.zeros(len(rows), int)):
        return series
    indicator = indicators.cell(int(rows[0]))
    return series.as_measure_of(indicator.text) if indicator else series


def _grouped(measure: Measure, frame: Frame, rows: Rows) -> tuple[np.ndarray, Cited | None, int]:
    """Returns each row's group, or -1 if it has none; the groups' names; and their count."""
    if not measure.by:
        return np.zeros(len(rows), int), None, 1
    by = frame.column(measure.by)
    codes, groups = by.codes(rows), np.full(len(rows), -1)
    known = ~np.isnan(codes)
    if not known.any():
        raise NoRowsError(f"the data has no such {frame.row_noun}")
    different = np.unique(codes[known])
    groups[known] = np.searchsorted(different, codes[known])
    firsts = np.full(len(different), frame.size)
    np.minimum.at(firsts, groups[known], rows[known])
    return groups, Cited(by, firsts), len(firsts)


def _counted(measure: Measure, frame: Frame, rows: Rows, columns: Sequence[Series]) -> Values:
    groups, names, count = _grouped(measure, frame, rows)
    members = groups
    if measure.op == "distinct" and not measure.by:
        members = np.zeros(len(np.unique(columns[0].codes(rows))), int)
    elif measure.op == "distinct":
        values, places = np.unique(columns[0].codes(rows), return_inverse=True)
        size = max(1, len(values))
        members = np.unique(groups * size + places) // size  # One for each value in each group.
    numbers = np.bincount(members[members >= 0], minlength=count).astype(float)
    shown = [names.series] if names else columns
    return _computed(
        numbers, lambda places: [Cited(x, rows[np.isin(groups, places)]) for x in shown], names
    )


def _aggregated(
    measure: Measure, frame: Frame, series: Series, rows: Rows, numbers: np.ndarray
) -> Values:
    if np.isnan(numbers).any():
        raise UnjudgeableError(f"the {series.name} has cells that are no numbers")
    groups, names, count = _grouped(measure, frame, rows)
    if frame.unit_column and _differ(frame.column(frame.unit_column), rows, np.zeros_like(groups)):
        raise UnjudgeableError(f"the rows differ in their {frame.column(frame.unit_column).name}")
    rows, numbers, groups = rows[groups >= 0], numbers[groups >= 0], groups[groups >= 0]
    sizes = np.bincount(groups, minlength=count)
    if series.error and measure.op in ("total", "mean", "median") and _has_gaps(measure, frame):
        raise UnjudgeableError(f"the {series.name} has the error {series.error}")
    if measure.op == "total" and sizes.max(initial=0) > 1:
        _require_a_total(frame, series, rows, groups)
    if measure.op in ("total", "mean"):
        found = np.bincount(groups, numbers, count) / (sizes if measure.op == "mean" else 1)
    else:
        ordered, starts = numbers[np.lexsort((numbers, groups))], np.cumsum(sizes) - sizes
        middle = (ordered[starts + (sizes - 1) // 2] + ordered[starts + sizes // 2]) / 2
        found = {"min": ordered[starts], "max": ordered[starts + sizes - 1]}.get(measure.op, middle)
    is_extreme = measure.op in ("max", "min")
    counts = numbers == found[groups] if is_extreme else np.ones(len(rows), bool)

    def cited(places: np.ndarray) -> list[Cited]:
        return [Cited(series, rows[counts & np.isin(groups, places)])]

    def holder(at: int) -> Cell:
        return series.cell(int(cited(np.array([at]))[0].rows[0])) or Cell(math.nan, "")

    if is_extreme:
        return Values(found, holder, cited, series, names)
    return _computed(found, cited, names, series, is_rounded=measure.op != "total")


def _has_gaps(measure: Measure, frame: Frame) -> bool:
    return not frame.column(measure.column).filled(chosen_rows(measure, frame)).all()


def _require_a_total(frame: Frame, series: Series, rows: Rows, groups: np.ndarray) -> None:
    """Refuses the total of rates, and that of a stock over several periods."""
    if series.adds_up == "no" and series.error:
        raise UnjudgeableError(f"the {series.name} has the error {series.error}")
    if series.adds_up == "no":
        raise UnjudgeableError(f"the {series.name} does not add up")
    is_a_stock = series.adds_up == "within a period"
    if is_a_stock and frame.time_column and _differ(frame.column(frame.time_column), rows, groups):
        raise UnjudgeableError(f"the {series.name} does not add up over time")


def _differ(series: Series, rows: Rows, groups: np.ndarray) -> bool:
    """Returns whether some two rows of one group differ in a column."""
    codes = np.nan_to_num(series.codes(rows), nan=-1)
    one_of_each = np.zeros(groups.max(initial=0) + 1)
    one_of_each[groups] = codes
    return bool((one_of_each[groups] != codes).any())


def _computed(
    numbers: np.ndarray,
    cited: Callable[[np.ndarray], list[Cited]],
    groups: Cited | None = None,
    like: Series | None = None,
    *,
    is_rounded: bool = False,
    is_percent: bool = False,
) -> Values:
    def cell(at: int) -> Cell:
        number = float(numbers[at])
        if is_percent:
            text = f"{plain_number(round(number, 1))}%"
        else:
            text = like.written(number, is_rounded=is_rounded) if like else plain_number(number)
        return Cell(number, text, word=text)

    return Values(numbers, cell, cited, like, groups, is_percent)


def _across(figure: Across, over: Values) -> Values:
    if over.groups is None or np.isnan(over.numbers).any():
        raise UnknownNameError(f"{figure.op} needs a figure with a number for each group")
    numbers, every = over.numbers, np.arange(len(over.numbers))
    if figure.op == "step":
        if len(numbers) < 2:
            raise NoRowsError("the series has a single period")
        later = Cited(over.groups.series, over.groups.rows[1:])
        steps = _computed(np.diff(numbers), lambda at: over.cited(np.union1d(at, at + 1)), later)
        return _in_unit_of(over, steps)
    if figure.op == "average":
        return _in_unit_of(over, _computed(numbers.mean()[None], lambda _: over.cited(every)))
    is_rising = figure.op in ("bottom", "least", "rank_from_lowest")
    merits = -numbers if is_rising else numbers
    best = np.flatnonzero(np.isclose(merits, merits.max(), rtol=1e-12, atol=0))
    if figure.op in ("largest", "least"):
        return dataclasses.replace(
            over,
            numbers=numbers[best[:1]],
            cell=lambda _: over.cell(int(best[0])),
            cited=lambda _: over.cited(best),
            groups=None,
        )
    if figure.op in ("top", "bottom"):
        return _holders(over, best)
    own = np.flatnonzero(over.groups.series.named(over.groups.rows, as_name(figure.of)))
    if len(own) != 1:
        raise NoRowsError(f"the data has no single {over.groups.series.name} {figure.of!r}")
    first, last = 1 + int((merits > merits[own]).sum()), int((merits >= merits[own]).sum())
    places = frozenset(map(str, range(first, last + 1)))  # Those who tie share these places.
    place = Cell(first, str(first), places, str(first) if first == last else None)
    ahead = np.flatnonzero(merits >= merits[own])
    return Values(np.array([float(first)]), lambda _: place, lambda _: over.cited(ahead))


def _holders(over: Values, best: np.ndarray) -> Values:
    """Returns the name of the best group. Where several tie, each name is right."""
    assert over.groups
    labels = [over.label(at) for at in best.tolist()]
    named = " and ".join(x.text for x in labels) if len(best) < 4 else f"{len(best)} of them"
    cell = Cell(
        labels[0].number,
        f"{named}, with {over.cell(int(best[0])).text}",
        frozenset().union(*(x.names for x in labels)),
        labels[0].word if len(best) == 1 else None,
    )
    numbers = np.array([x.number for x in labels])
    if over.groups.series.kind == "text":
        numbers = numbers[:1]
    return Values(numbers, lambda _: cell, lambda _: over.cited(best), over.groups.series)


def _in_unit_of(source: Values, values: Values) -> Values:
    return _computed(
        values.numbers,
        values.cited,
        values.groups,
        source.like,
        is_rounded=True,
        is_percent=source.is_percent,
    )


def paired(a: Values, b: Values) -> tuple[np.ndarray, np.ndarray]:
    """Returns the places of the values that belong together: by group, or each with a lone one."""
    if len(a.numbers) == 1 or len(b.numbers) == 1:
        first, second = np.broadcast_arrays(np.arange(len(a.numbers)), np.arange(len(b.numbers)))
        return first, second
    if not (a.groups and b.groups):
        raise UnknownNameError("two figures with several values each need the same groups")
    places = {b.label(at).text: at for at in range(len(b.numbers))}
    pairs = [(at, places.get(a.label(at).text, -1)) for at in range(len(a.numbers))]
    shared = np.array([pair for pair in pairs if pair[1] >= 0], int).reshape(-1, 2)
    if not len(shared):
        raise NoRowsError("the two figures share no group")
    return shared[:, 0], shared[:, 1]


def in_units_of(a: Values, b: Values) -> np.ndarray:
    """Returns the numbers of `b` in the unit and scale of `a`, if the two can be converted."""
    if not (a.like and b.like):
        return b.numbers
    own, other = a.like.unit, b.like.unit
    if own and other and own.dimension == other.dimension:
        return b.numbers * (other.size * b.like.scale) / (own.size * a.like.scale)
    return b.numbers * b.like.scale / a.like.scale


def _arithmetic(figure: Arithmetic, a: Values, b: Values) -> Values:
    first, second = paired(a, b)
    x, y = a.numbers[first], in_units_of(a, b)[second]
    if any(x.like and x.like.kind == "date" for x in (a, b)) or np.isnan(x + y).any():
        raise UnjudgeableError("arithmetic needs two numbers")
    divisor = {"ratio": y, "share": y, "change": x}.get(figure.op)
    if divisor is not None and not divisor.all():
        raise UnjudgeableError("it would divide by zero")
    formulas: dict[str, Callable[[], np.ndarray]] = {
        "sum": lambda: x + y,
        "difference": lambda: x - y,
        "gap": lambda: abs(x - y),
        "product": lambda: x * b.numbers[second],
        "ratio": lambda: x / y,
        "share": lambda: 100 * x / y,
        "change": lambda: 100 * (y - x) / abs(x),
    }
    like, numbers = a.like or b.like, formulas[figure.op]()
    if figure.op in ("share", "change"):
        like = None
    elif figure.op == "ratio":
        # "Revenue per unit" is in the revenue's unit, and "twice the revenue" is in none.
        is_rate = a.like is not b.like and not (a.like and b.like and b.like.unit == a.like.unit)
        like = a.like if is_rate else None
        if like and b.like:
            numbers = x / (b.numbers[second] * b.like.scale)
    longer, places = (a, first) if len(a.numbers) > 1 else (b, second)
    is_of_percents = a.is_percent and figure.op in ("sum", "difference", "gap")
    return _computed(
        numbers,
        lambda at: a.cited(np.unique(first[at])) + b.cited(np.unique(second[at])),
        Cited(longer.groups.series, longer.groups.rows[places]) if longer.groups else None,
        like,
        is_rounded=figure.op == "ratio" or bool((numbers.round(2) != numbers.round(6)).any()),
        is_percent=figure.op in ("share", "change") or is_of_percents,
    )

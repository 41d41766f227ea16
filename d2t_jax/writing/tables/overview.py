"""Derives what is worth saying about a whole table, and puts it in order."""

import dataclasses
from collections.abc import Iterator, Sequence

import numpy as np

from d2t_jax.data.tables.schema import MEASURED
from d2t_jax.facts import english, grammar
from d2t_jax.facts.fact import Fact, Facts, Operation, Rows, derive
from d2t_jax.facts.periods import first_and_last, in_order
from d2t_jax.facts.table_facts import is_period
from d2t_jax.writing.writer import Brief

MOST_MEASURES, MOST_CATEGORIES = 6, 2
_FEWEST_EVENTS = 10  # In a period of a log, for its total or mean to be compared.
_MOST_GROUPS, _MOST_SERIES, _MOST_CHANGES = 30, 4, 3


def why_unmeasured(facts: Facts, measure: int) -> str | None:
    """Returns why a column of figures has no true extremes or sum, if it has none."""
    column, own = facts.columns[measure], facts.measures[measure]
    if own.kind == "number" and not facts.has_only_numbers(measure):
        odd = next(
            text for text, rows in column.groups.items() if np.isnan(column.numbers[rows[0]])
        )
        return f"its cell {odd!r} is no number"
    for at in facts.of_kind("text") if own.role in MEASURED else ():
        is_unit = not english.WORDS["unit_headers"].isdisjoint(facts.vocabulary.words[at][-1:])
        if is_unit and len(facts.columns[at].groups) > 1 and not own.unit:
            return f"its figures differ in {facts.measures[at].name}; choose rows of one"
    return None


def plan_overview(facts: Facts, columns: Sequence[int]) -> list[Brief]:
    """Returns the briefs of a summary: what the table covers, then its facts, weightiest first."""
    roles = {at: facts.measures[at].role for at in columns if facts.columns[at].groups}
    measures = [
        at for at, role in roles.items() if role in MEASURED and not why_unmeasured(facts, at)
    ]
    measures = sorted(measures, key=lambda at: roles[at] != "amount")[:MOST_MEASURES]
    measures.sort(key=columns.index)
    time = _time_column(facts, columns)
    categories = [at for at, role in roles.items() if role == "category" and at != time]
    categories = [at for at in categories if len(facts.columns[at].groups) > 1]
    categories = sorted(categories, key=lambda at: at not in facts.keys)[:MOST_CATEGORIES]
    briefs = [_range(facts, at, 1 - 0.01 * place) for place, at in enumerate(measures)]
    if time is not None:
        briefs += _changes(facts, measures, time)
    for place, category in enumerate(categories):
        briefs += _of_category(facts, category, measures[:1] if place == 0 else [])
    briefs += [
        _range(facts, at, 0.3) for at, role in roles.items() if role == "time" and at != time
    ]
    briefs += [_share(facts, at) for at, role in roles.items() if role == "flag"][:MOST_CATEGORIES]
    briefs.sort(key=lambda brief: -brief.facts[0].weight)
    return [_coverage(facts, time), *briefs]


def _time_column(facts: Facts, columns: Sequence[int]) -> int | None:
    """Returns the periods that the rows run over. The dates on which things were built are none."""
    keys = [
        at
        for at in facts.keys
        if is_period(facts.measures[at]) and in_order(facts.columns[at]) is not None
    ]
    dates = [at for at in columns if facts.measures[at].kind == "date" and facts.columns[at].groups]
    is_log = not any(facts.measures[at].role == "name" for at in facts.keys)
    dates = [
        at
        for at in dates
        if is_log and not any(map(grammar.is_participle, facts.vocabulary.words[at]))
    ]
    return next(
        iter([*sorted(keys, key=lambda at: facts.measures[at].kind != "date"), *dates]), None
    )


def _count(measure: int, rows: Sequence[int], name: str = "", weight: float = 1.0) -> Fact:
    count = len(rows)
    return Fact(
        operation="count",
        measure=measure,
        rows=rows,
        scope=name,
        text=f"{count:,}",
        value=count,
        weight=weight,
    )


def _derived(
    facts: Facts,
    operations: Sequence[Operation],
    measure: int,
    rows: Rows,
    weight: float,
    name: str = "",
) -> list[Fact]:
    found = filter(None, (derive(facts, x, measure, rows) for x in operations))
    return [dataclasses.replace(fact, weight=weight, scope=name) for fact in found]


def _summing(facts: Facts, measure: int) -> Operation:
    return "total" if facts.measures[measure].role == "amount" else "average"


def _coverage(facts: Facts, time: int | None) -> Brief:
    span = []
    if time is not None and (order := in_order(facts.columns[time])) is not None:
        span = [facts.cell(int(row), time) for row in (np.nanargmin(order), np.nanargmax(order))]
    return Brief(facts, (), (_count(0, range(len(facts))), *span), topic="coverage")


def _range(facts: Facts, measure: int, weight: float) -> Brief:
    """A mean of percentages would ignore what each is a share of, so they get extremes only."""
    operations: list[Operation] = ["lowest", "highest"]
    if facts.measures[measure].kind == "number" and facts.measures[measure].role != "gauge":
        operations.append(_summing(facts, measure))
    return Brief(
        facts, (), tuple(_derived(facts, operations, measure, facts.rows(), weight)), topic="range"
    )


def _changes(facts: Facts, measures: Sequence[int], time: int) -> Iterator[Brief]:
    """Yields the change from the first period to the last: of each series, or of all rows."""
    series = [at for at in facts.keys if time in facts.keys and not is_period(facts.measures[at])]
    groups = facts.columns[series[0]].groups if series else {}
    is_few = 0 < len(groups) <= _MOST_SERIES
    for measure in measures[: 1 if is_few else _MOST_CHANGES]:
        known = ~np.isnan(facts.columns[measure].numbers)
        if len(facts.columns[measure].groups) == 1:
            continue
        for name, rows in groups.items() if is_few else [("", range(len(facts)))]:
            ends = first_and_last(facts.columns[time], facts.rows(rows) & known)
            if not (
                operation := _comparable(facts, measure, time, [int(x.sum()) for _, x in ends])
            ):
                continue
            found = [
                facts.cell(int(period.argmax()), measure)
                if operation == "value"
                else derive(facts, operation, measure, period)
                for _, period in ends
            ]
            values = [dataclasses.replace(fact, weight=0.7) for fact in found if fact]
            subject = (facts.cell(rows[0], series[0]),) if name else ()
            periods = [Fact(measure=time, text=label, value=np.nan) for label, _ in ends]
            yield Brief(facts, subject, (*values, *periods), topic="change")


def _comparable(facts: Facts, measure: int, time: int, sizes: Sequence[int]) -> Operation | None:
    """Returns what can fairly be compared between two periods with so many rows, if anything."""
    if not sizes:
        return None
    if max(sizes) == 1:
        return "value" if time in facts.keys else None
    is_even = time in facts.keys and min(sizes) >= 0.9 * max(sizes)
    if facts.measures[measure].role == "gauge" or not (is_even or min(sizes) >= _FEWEST_EVENTS):
        return None
    # A series with gaps has a smaller total, while a log with fewer events truly has.
    return _summing(facts, measure) if is_even or time not in facts.keys else "average"


def _of_category(facts: Facts, category: int, measures: Sequence[int]) -> Iterator[Brief]:
    groups = facts.columns[category].groups
    sizes = sorted(groups, key=lambda name: -len(groups[name]))
    if category not in facts.keys and len(groups[sizes[0]]) > len(groups[sizes[-1]]):
        tied = [name for name in sizes if len(groups[name]) == len(groups[sizes[0]])]
        if len(tied) < 3:
            yield Brief(
                facts,
                (),
                tuple(_count(category, groups[x], x, 0.6) for x in tied),
                topic="commonest",
            )
    for measure in measures if len(groups) <= min(_MOST_GROUPS, len(facts) / 2) else ():
        if facts.measures[measure].role == "gauge":
            continue
        operations = [_summing(facts, measure)]
        weight = 0.8 if category in facts.keys else 0.5
        found = [
            x
            for name, rows in groups.items()
            for x in _derived(facts, operations, measure, facts.rows(rows), weight, name)
        ]
        found.sort(key=lambda fact: -fact.number)
        if len(found) > 1 and found[0].text != found[-1].text:
            yield Brief(
                facts, (facts.cell(found[0].rows[0], category),), tuple(found), topic="groups"
            )


def _share(facts: Facts, flag: int) -> Brief:
    rows = np.flatnonzero(facts.columns[flag].numbers == 1).tolist()
    known = np.flatnonzero(~np.isnan(facts.columns[flag].numbers)).tolist()
    return Brief(facts, (), (_count(flag, rows, weight=0.2), _count(flag, known)), topic="share")

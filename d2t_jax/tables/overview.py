"""Derives what is worth saying about a whole table, and puts it in order."""

import dataclasses
from collections.abc import Iterator, Sequence

import numpy as np

from d2t_jax.facts.fact import Fact, Facts, Operation, Rows, derive
from d2t_jax.facts.writer import Brief
from d2t_jax.tables.periods import first_and_last

MOST_MEASURES, MOST_CATEGORIES = 6, 2
_MOST_GROUPS, _MOST_SERIES, _MOST_CHANGES = 30, 4, 3


def plan_overview(facts: Facts, columns: Sequence[int]) -> list[Brief]:
    """Returns the briefs of a summary: what the table covers, then its facts, weightiest first."""
    roles = {at: facts.measures[at].role for at in columns if facts.columns[at].groups}
    measures = [
        at
        for at, role in roles.items()
        if role in ("amount", "level") and facts.has_only_numbers(at)
    ]
    measures = sorted(
        sorted(measures, key=lambda at: roles[at] != "amount")[:MOST_MEASURES], key=columns.index
    )
    categories = [
        at for at, role in roles.items() if role == "category" and len(facts.columns[at].groups) > 1
    ]
    categories = sorted(categories, key=lambda at: at not in facts.keys)[:MOST_CATEGORIES]
    time = _time_column(facts, columns)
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
    """Returns the dates that the rows run over. The dates on which things were built are none."""
    dates = [
        at
        for at in (*facts.keys, *columns)
        if facts.measures[at].kind == "date" and facts.columns[at].groups
    ]
    has_names = any(facts.measures[at].role == "name" for at in facts.keys)
    return dates[0] if dates and (dates[0] in facts.keys or not has_names) else None


def _count(measure: int, rows: Sequence[int], name: str = "", weight: float = 1.0) -> Fact:
    count = len(rows)
    return Fact(
        operation="count",
        measure=measure,
        scope=rows,
        scope_name=name,
        text=f"{count:,}",
        number=count,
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
    return [dataclasses.replace(fact, weight=weight, scope_name=name) for fact in found]


def _summing(facts: Facts, measure: int) -> Operation:
    return "total" if facts.measures[measure].role == "amount" else "average"


def _is_share(facts: Facts, measure: int) -> bool:
    unit = facts.measures[measure].unit
    return bool(unit and unit.dimension == "share") or "percent" in facts.measures[measure].name


def _coverage(facts: Facts, time: int | None) -> Brief:
    span = [] if time is None else _derived(facts, ("lowest", "highest"), time, facts.rows(), 1)
    return Brief(facts, (), (_count(0, range(len(facts))), *span), topic="coverage")


def _range(facts: Facts, measure: int, weight: float) -> Brief:
    """A mean of percentages would ignore what each is a share of, so they get extremes only."""
    operations: list[Operation] = ["lowest", "highest"]
    if facts.measures[measure].kind == "number" and not _is_share(facts, measure):
        operations.append(_summing(facts, measure))
    return Brief(
        facts, (), tuple(_derived(facts, operations, measure, facts.rows(), weight)), topic="range"
    )


def _changes(facts: Facts, measures: Sequence[int], time: int) -> Iterator[Brief]:
    """Yields the change from the first period to the last: of each series, or of all rows."""
    series = [at for at in facts.keys if at != time and time in facts.keys]
    groups = facts.columns[series[0]].groups if series else {}
    is_few = 0 < len(groups) <= _MOST_SERIES
    for measure in measures[: 1 if is_few else _MOST_CHANGES]:
        known = ~np.isnan(facts.columns[measure].numbers)
        for name, rows in groups.items() if is_few else [("", range(len(facts)))]:
            ends = first_and_last(facts.columns[time], facts.rows(rows) & known)
            sizes = [int(period.sum()) for _, period in ends]
            if not ends or (max(sizes) > 1 and _is_share(facts, measure)):
                continue
            # Totals can be compared only if they are of the same series, or of a log of events.
            is_uneven = time in facts.keys and min(sizes) < 0.9 * max(sizes)
            operation = "average" if is_uneven else _summing(facts, measure)
            found = [
                fact
                for label, period in ends
                for fact in _derived(
                    facts, [operation if max(sizes) > 1 else "highest"], measure, period, 0.7, label
                )
            ]
            found = [
                x if max(sizes) > 1 else dataclasses.replace(x, operation="value") for x in found
            ]
            subject = (facts.cell(rows[0], series[0]),) if name else ()
            yield Brief(facts, subject, tuple(found), topic="change")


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
        if _is_share(facts, measure):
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
                facts, (facts.cell(found[0].scope[0], category),), tuple(found), topic="groups"
            )


def _share(facts: Facts, flag: int) -> Brief:
    rows = np.flatnonzero(facts.columns[flag].numbers == 1).tolist()
    return Brief(facts, (), (_count(flag, rows, weight=0.2),), topic="share")

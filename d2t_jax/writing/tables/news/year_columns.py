"""How a measure moved in a table that has a column for each year."""

import dataclasses
import re
from collections.abc import Iterator

import numpy as np

from d2t_jax.writing.tables.findings import Finding
from d2t_jax.writing.tables.layout import Layout
from d2t_jax.writing.tables.measures import Measure, Op
from d2t_jax.writing.tables.news.courses import Course


def over_columns(layout: Layout, last: Measure) -> Iterator[Finding]:
    """Yields the change up to one column, in a table that has a column for each period."""

    def noun_of(measure: Measure) -> str:
        return re.sub(rf"(?: in)? ?{measure.schema.period} ?", "", measure.noun)

    op: Op = "total" if layout.adds_up(last) else "mean"
    least = 1.0 if op == "total" else 0.9  # Of the rows must be in both columns.
    earlier = [
        x
        for x in layout.measures
        if "" < x.schema.period < last.schema.period and noun_of(x) == noun_of(last)
        if (x.filled & last.filled).sum() >= least * (x.filled | last.filled).sum()
    ]
    if not (earlier and last.has_a_mean):
        return
    ends = [min(earlier, key=lambda x: x.schema.period), last]
    figures = np.array([(np.nansum if op == "total" else np.nanmean)(x.numbers) for x in ends])
    measure = dataclasses.replace(last, noun=noun_of(last))
    course = Course(measure, op, [0, 1], figures, lambda at: ends[at].schema.period)
    predicates = course.predicates(in_full=False)
    yield Finding(
        kind="trend",
        columns=(last.at, ends[0].at),
        weight=1.0 if abs(course.change) > 0.03 * abs(figures[0]) else 0.5,
        facts=course.facts(measure.named(op)),
        wordings=tuple(layout.sentence(f"{measure.subject(op)} {x}") for x in predicates),
    )
    yield from _mover(layout, measure, ends[0], rises=course.change > 0)


def _mover(layout: Layout, last: Measure, first: Measure, *, rises: bool) -> Iterator[Finding]:
    """Yields the row that moved furthest in the direction of the whole."""
    moves = np.nan_to_num(last.numbers - first.numbers) * (1 if rises else -1)
    row = int(moves.argmax())
    if layout.size < 3 or (moves == moves[row]).sum() > 1 or not layout.name(row):
        return
    start, end = (f"{last.written(x.numbers[row])} in {x.schema.period}" for x in (first, last))
    # The second serves where the row's last figure has been told.
    spans = [f", from {start} to {end}", f" between {first.schema.period} and {last.schema.period}"]
    name, move = layout.name(row), "rise" if rises else "fall"
    yield Finding(
        kind="mover",
        columns=(last.at, first.at),
        weight=0.75,
        facts=(f"largest {move} in {last.noun}: {name}, from {start} to {end}",),
        wordings=tuple(layout.sentence(f"{name} had the largest {move}{x}") for x in spans),
    )

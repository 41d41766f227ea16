"""How a measure moved in a table that has a column for each year."""

import dataclasses
import re
from collections.abc import Iterator

import numpy as np

from d2t_jax.data.tables import meanings
from d2t_jax.writing.tables.findings import Finding
from d2t_jax.writing.tables.layout import Layout
from d2t_jax.writing.tables.measures import Measure, Op
from d2t_jax.writing.tables.news.courses import Course

_FULL = 0.7  # A last column with less than this share of the fullest one's figures is passed over.


def _noun_of(measure: Measure) -> str:
    return re.sub(rf"(?: in)? ?{measure.schema.period} ?", "", measure.noun)


def are_alike(measure: Measure, other: Measure) -> bool:
    """Returns whether two columns give one measure, each for a year."""
    are_dated = bool(measure.schema.period and other.schema.period)
    return are_dated and _noun_of(measure) == _noun_of(other)


def is_the_latest(layout: Layout, measure: Measure) -> bool:
    """Returns whether no later column has the same measure for most of the rows."""
    alike = [x for x in layout.measures if are_alike(measure, x)]
    if not alike:
        return True
    fullest = max(x.filled.sum() for x in alike)
    full = [x for x in alike if x.filled.sum() >= _FULL * fullest]
    return measure is max(full, key=lambda x: x.schema.period)


def over_columns(layout: Layout, last: Measure) -> Iterator[Finding]:
    """Yields the change up to one column, in a table that has a column for each period."""
    earlier = [
        x
        for x in layout.measures
        if are_alike(x, last) and x.schema.period < last.schema.period
        if (x.filled & last.filled).sum() >= _FULL * last.filled.sum()
    ]
    if not earlier:
        return
    first = min(earlier, key=lambda x: x.schema.period)
    measure = dataclasses.replace(last, noun=_noun_of(last))
    if not meanings.has(measure.noun, "differences"):
        yield from _mover(layout, measure, first)
    # A total or a mean would move with the rows that come and go.
    if (first.filled != last.filled).any() or not last.has_a_mean:
        return
    op: Op = "total" if layout.adds_up(last) else "mean"
    ends = [first, last]
    figures = np.array([(np.nansum if op == "total" else np.nanmean)(x.numbers) for x in ends])
    course = Course(measure, op, [0, 1], figures, lambda at: ends[at].schema.period)
    predicates = course.predicates(in_full=False)
    is_news = abs(course.change) > 0.03 * abs(figures[0])
    yield Finding(
        kind="trend",
        columns=(last.at, first.at),
        weight=1.0 if is_news and measure.noun != "value" else 0.5,
        facts=course.facts(measure.named(op)),
        wordings=tuple(layout.sentence(f"{measure.subject(op)} {x}") for x in predicates),
    )


def _mover(layout: Layout, last: Measure, first: Measure) -> Iterator[Finding]:
    """Yields the row that moved furthest in the direction of the whole."""
    changes = np.nan_to_num(last.numbers - first.numbers)
    rises = changes.sum() > 0
    moves = changes if rises else -changes
    row = int(moves.argmax())
    if layout.size < 3 or (moves == moves[row]).sum() > 1 or not layout.name(row):
        return
    start, end = (f"{last.written(x.numbers[row])} in {x.schema.period}" for x in (first, last))
    # The second serves where the row's last figure has been told.
    spans = [f", from {start} to {end}", f" between {first.schema.period} and {last.schema.period}"]
    spans += [f" in {last.noun}{x}" for x in spans]
    name, move = layout.name(row), "rise" if rises else "fall"
    yield Finding(
        kind="mover",
        columns=(last.at, first.at),
        weight=0.75,
        facts=(f"largest {move} in {last.noun}: {name}, from {start} to {end}",),
        wordings=tuple(layout.sentence(f"{name} had the largest {move}{x}") for x in spans),
        holder=name,
    )

"""Whether one measure goes with another, told as a gap between two halves of the rows."""

import math
from collections.abc import Iterator

import numpy as np

from d2t_jax.writing.tables import names
from d2t_jax.writing.tables.findings import Finding
from d2t_jax.writing.tables.groups import correlation
from d2t_jax.writing.tables.layout import Layout
from d2t_jax.writing.tables.measures import Measure

_FEWEST_ROWS = 12
_WEAKEST = 0.4  # The least rank correlation that is told.
_STRONGEST = 0.985  # Beyond this, two columns are one thing measured twice.
_SMALLEST_SIDE = 0.2  # Of the rows.


def relations(layout: Layout, measure: Measure) -> Iterator[Finding]:
    """Yields how a measure's mean differs where each other measure is high and where it is low."""
    if not measure.has_a_mean:
        return
    for other in layout.measures:
        rows = layout.rows & measure.filled & other.filled
        count = int(rows.sum())
        if other is measure or count < _FEWEST_ROWS or other.has_few_values or other.schema.period:
            continue
        if _go_together_by_nature(measure, other):
            continue
        size = abs(correlation(measure.numbers, other.numbers, rows))
        is_beyond_chance = size > 2.5 / math.sqrt(count)
        is_twice_the_same = size > _STRONGEST and len(layout.measures) > 2
        if size >= _WEAKEST and is_beyond_chance and not is_twice_the_same:
            yield from _halves(layout, measure, other, rows, size)


def _go_together_by_nature(measure: Measure, other: Measure) -> bool:
    """Returns whether two measures are parts or versions of one, or both grow with sheer size."""
    words, others = (set(x.schema.name.split()) for x in (measure, other))
    are_sizes = all(x.schema.adds_up in ("yes", "within a period") for x in (measure, other))
    is_a_part = "total" in words | others and measure.schema.unit == other.schema.unit
    return are_sizes or is_a_part or words == others


def _bound(numbers: np.ndarray) -> float | None:
    """Returns the roundest number that parts the rows about evenly."""
    median, spread = float(np.median(numbers)), float(np.ptp(numbers))
    coarsest = -math.floor(math.log10(spread))
    for decimals in range(coarsest, coarsest + 4):
        bound = round(median, decimals)
        if abs((numbers > bound).mean() - 0.5) <= 0.1:
            return bound
    below = numbers[numbers < median]
    options = [median, float(below.max())] if len(below) else [median]
    best = min(options, key=lambda x: abs((numbers > x).mean() - 0.5))
    return best if abs((numbers > best).mean() - 0.5) <= 0.5 - _SMALLEST_SIDE else None


def _halves(
    layout: Layout, measure: Measure, other: Measure, rows: np.ndarray, size: float
) -> Iterator[Finding]:
    bound = _bound(other.numbers[rows])
    if bound is None:
        return
    is_above = other.numbers > bound
    means = [float(measure.numbers[rows & side].mean()) for side in (is_above, ~is_above)]
    above, below = (measure.written(x, "mean") for x in means)
    if above == below:
        return
    limit = other.written_exactly(bound)
    name = names.with_article(other.noun)
    having = f"with {name} above {limit}"
    if other.counted and bound > 1:
        having = f"with more than {limit} {other.counted}"
    mean, subject = measure.named("mean"), f"{layout.plural} {having}"
    rest = f"those with {name} of {limit} or less"
    if (other.filled | ~measure.filled)[layout.rows].all():
        rest = "the rest"
    tends, averages = ("tend", "average") if measure.is_plural else ("tends", "averages")
    if layout.is_past:
        tends, averages = "tended", "averaged"
    averages = f"{'they' if measure.is_plural else 'it'} {averages}"
    move = f"{measure.subject()} {tends} to {'rise' if means[0] > means[1] else 'fall'} with"
    scale = other.subject() if other.counted or '"' in other.noun else other.noun
    halves = f"{above} for {subject}, compared with {below} for {rest}"
    be = layout.be(is_plural=measure.is_plural)
    wordings = [f"{move} {scale}: {averages} {halves}", f"{measure.subject('mean')} {be} {halves}"]
    yield Finding(
        kind="relation",
        columns=(measure.at, other.at),
        weight=(0.35 + 0.45 * size) * (1.0 if names.is_a_noun(other.schema) else 0.8),
        facts=(f"{mean} of {subject}: {above}", f"{mean} of the other {layout.plural}: {below}"),
        wordings=tuple(map(layout.sentence, wordings)),
    )

"""What a measure is like where no row has a name: its typical value, and its highest."""

from collections.abc import Iterator

import numpy as np

from d2t_jax.facts import grammar
from d2t_jax.writing.tables.findings import Finding
from d2t_jax.writing.tables.layout import Layout, spelled
from d2t_jax.writing.tables.measures import Measure, Op
from d2t_jax.writing.tables.news.leaders import centre_of, stands_out

_FEWEST_FOR_A_RANGE = 10


def typical(layout: Layout, measure: Measure, *, is_main: bool = True) -> Iterator[Finding]:
    """Yields the total, mean or median of all the rows, with how far they reach."""
    numbers = measure.numbers[layout.rows & measure.filled]
    if not len(numbers):
        return
    lowest, highest = measure.written(numbers.min()), measure.written(numbers.max())
    be = layout.be(is_plural=measure.is_plural)
    facts = [f"highest {measure.noun}: {highest}"]
    ranges = "ranged" if layout.is_past else "range" if measure.is_plural else "ranges"
    wordings = [f"{measure.subject()} {ranges} from {lowest} to {highest}"]
    if len(numbers) == 1:
        wordings = [f"the {measure.noun} {be} {highest}"]
    elif centre := centre_of(layout, measure, numbers):
        op: Op = centre[0]
        value, across = measure.written(centre[1], op), "overall"
        if len(numbers) == layout.size and layout.plural != "records":
            across = f"across all {spelled(layout.size)} {layout.plural}"
            facts.append(f"number of {layout.plural}: {layout.size:,}")
        facts.append(f"{measure.named(op)}: {value}")
        overall = f"the {measure.named(op)} {be} {value}"
        wordings = []
        if is_main and not layout.opening:
            wordings = [f"{across}, {overall}", f"overall, {overall}"]
        wordings.append(overall)
        if stands_out(numbers) and op != "total":
            wordings[:0] = [f"{x}, but the highest {layout.be()} {highest}" for x in wordings]
    else:
        facts.append(f"lowest {measure.noun}: {lowest}")
    yield Finding(
        kind="typical",
        columns=(measure.at,),
        weight=0.55 if is_main else 0.3,
        facts=tuple(facts),
        wordings=tuple(map(layout.sentence, wordings)),
    )


def reach(layout: Layout, measure: Measure) -> Iterator[Finding]:
    """Yields the lowest and the highest figure. That is news only where there is little else."""
    numbers = measure.numbers[layout.rows & measure.filled]
    if len(numbers) < _FEWEST_FOR_A_RANGE:
        return
    lowest, highest = measure.written(numbers.min()), measure.written(numbers.max())
    ranges = "ranged" if layout.is_past else "range" if measure.is_plural else "ranges"
    yield Finding(
        kind="outlier",
        columns=(measure.at,),
        weight=0.15,
        facts=(f"lowest {measure.noun}: {lowest}", f"highest {measure.noun}: {highest}"),
        wordings=(layout.sentence(f"{measure.subject()} {ranges} from {lowest} to {highest}"),),
    )


def record(layout: Layout, measure: Measure) -> Iterator[Finding]:
    """Yields the highest single figure of a series, with its date."""
    timeline, rows = layout.timeline, np.flatnonzero(layout.rows & measure.filled)
    if timeline is None or len(rows) < 3:
        return
    numbers = measure.numbers[rows]
    is_a_race = measure.noun == "time" and bool(layout.labels)
    best, extreme = (numbers.min(), "shortest") if is_a_race else (numbers.max(), "highest")
    holders = rows[numbers == best].tolist()
    if len(holders) > 1 or timeline.keys[holders[0]] < 0:
        return
    is_at_the_end = timeline.keys[holders[0]] >= timeline.moments[-1 - len(timeline.moments) // 10]
    when = grammar.when(timeline.label(int(timeline.keys[holders[0]])))
    name, value = layout.name(holders[0]), measure.written(best)
    holder = f"for {name} {when}" if name else when
    words = f"{measure.noun} {layout.be(is_plural=measure.is_plural)} {value}, {holder}"
    wordings = [f"the {extreme} single {words}", f"the {extreme} {words}"]
    if name or measure.noun.startswith(("average ", "mean ", "median ")):
        wordings.pop(0)
    elif timeline.grain in ("day", "month") and timeline.periods and not layout.is_a_log:
        adverb = f"{timeline.grain}ly".replace("dayly", "daily")
        wordings[0] = f"the {extreme} {adverb} {words}"
    yield Finding(
        kind="outlier",
        columns=(measure.at, timeline.at),
        weight=0.95 if is_a_race else 0.3 if is_at_the_end else 0.5,
        facts=(f"{extreme} single {measure.noun}: {value}, {holder}",),
        wordings=tuple(map(layout.sentence, wordings)),
    )

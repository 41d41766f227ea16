"""How a measure moved over time, in all the rows together."""

from collections.abc import Iterator

import numpy as np

from d2t_jax.data.tables import meanings
from d2t_jax.data.tables.schema import ColumnSchema, NumberFormat
from d2t_jax.facts import grammar
from d2t_jax.writing.tables import names
from d2t_jax.writing.tables.findings import Finding
from d2t_jax.writing.tables.groups import Groups, explained, grouped
from d2t_jax.writing.tables.layout import STATES, Layout, spelled
from d2t_jax.writing.tables.measures import Measure, Op
from d2t_jax.writing.tables.news.courses import Course

_FEWEST_EVENTS = 5  # In each period of a log, for its total or mean to be compared.
FEW_SERIES = 5  # So few series are told one by one, and have no mean.
_WHOLE = 0.8  # A whole period has at least this share of the rows of the one beside it.
_EVEN = 0.9  # Totals are compared if their rows differ no more than February's and March's days.
_FEWEST_PERIODS = 6  # Of a course whose last figure is told apart.
_SHIFTED = 0.25  # The share of a series' variance that a change of level must explain.


def course_of(layout: Layout, measure: Measure, rows: np.ndarray) -> Course | None:
    """Returns a measure's course in some rows, if its periods can fairly be compared."""
    timeline = layout.timeline
    if timeline is None:
        return None
    if (periods := timeline.periods) is None:
        return _steady_course(layout, measure, rows)
    are_gathered = periods.are_gathered or layout.has_parts_of_periods
    groups = _without_thin_ends(grouped(periods.keys, measure.numbers, rows), layout, measure)
    if timeline.has_seasons_in_names and len(groups.keys) > 8:
        # A first quarter is compared with first quarters, so that the season does not count.
        groups = Groups(*(x[groups.keys % 100 == groups.keys[-1] % 100] for x in groups))
    if len(groups.keys) < 2:
        return None
    op = _comparable(layout, measure, groups.sizes, are_gathered=are_gathered)
    if op is None:
        return None
    is_unbroken = periods.length == "year" and bool((np.diff(groups.keys) == 10_000).all())
    return Course(
        measure,
        op,
        groups.keys.tolist(),
        groups.figures(op),
        timeline.gathered_label if periods.are_gathered else timeline.label,
        "year" if is_unbroken else "",
    )


def _steady_course(layout: Layout, measure: Measure, rows: np.ndarray) -> Course | None:
    """Returns the course of scattered dates if it never turns, as that of separate events would."""
    assert layout.timeline
    groups = grouped(layout.timeline.keys, measure.numbers, rows)
    steps = np.diff(groups.sums)
    if len(steps) < _FEWEST_PERIODS or groups.sizes.max() > 1:
        return None
    if not ((steps > 0).all() or (steps < 0).all()):
        return None
    return Course(measure, "value", groups.keys.tolist(), groups.sums, layout.timeline.label)


def _without_thin_ends(groups: Groups, layout: Layout, measure: Measure) -> Groups:
    """Drops a first or last period that has far fewer rows than the next, as it may be partial."""
    assert layout.timeline and layout.timeline.periods
    if layout.is_a_log and (
        layout.timeline.periods.are_gathered or measure.schema.adds_up != "yes"
    ):
        return groups  # Its dates have shown which periods are whole, or only a mean is taken.
    sizes, kept = groups.sizes, np.ones(len(groups.sizes), bool)
    if len(sizes) > 2:
        kept[[0, -1]] = sizes[[0, -1]] >= _WHOLE * sizes[[1, -2]]
    return Groups(*(part[kept] for part in groups))


def _comparable(
    layout: Layout, measure: Measure, sizes: np.ndarray, *, are_gathered: bool
) -> Op | None:
    """Returns what can be compared between periods with so many rows, if anything."""
    is_a_log = layout.is_a_log
    if sizes.max() == 1:
        return None if is_a_log else "value"
    if is_a_log and sizes.min() < _FEWEST_EVENTS:
        return None
    # A series with gaps has a smaller total, while a log with fewer events truly has.
    is_even = sizes.min() >= (_EVEN if are_gathered else 1.0) * sizes.max()
    adds_up = measure.schema.adds_up
    is_whole = is_a_log and measure.filled.mean() > 0.98  # Empty cells would lower a total.
    is_whole = is_whole and not layout.has_returning_members  # More members would raise it.
    if adds_up == "yes" and (is_whole or (is_even and not is_a_log)):
        return "total"
    if adds_up == "within a period" and is_even and not (are_gathered or is_a_log):
        return "total"
    # A mean of several series would move with those that come and go.
    is_fair = is_a_log or (is_even if layout.labels else sizes.min() >= 0.5 * sizes.max())
    return "mean" if measure.has_a_mean and is_fair else None


def subject_of(layout: Layout, course: Course) -> str:
    """Returns what moved. A figure of gathered dates says how long its periods are."""
    measure, timeline = course.measure, layout.timeline
    assert timeline
    if course.op == "total" and timeline.periods and timeline.periods.are_gathered:
        often = "annual" if timeline.periods.length == "year" else "monthly"
        if measure.thing:
            return f"the {often} {measure.named('total')}"
        return measure.subject().replace(measure.noun, f"{often} {measure.noun}")
    return measure.subject(course.op)


def trends(layout: Layout, measure: Measure, *, in_full: bool) -> Iterator[Finding]:
    """Yields a measure's course over all the rows."""
    if layout.series is None:
        yield from _overall(layout, measure, "", in_full=in_full)
        return
    count = len(layout.facts.columns[layout.series].groups)
    kinds = grammar.plural(names.kind_of(layout.facts.measures[layout.series]))
    is_counted = in_full and not (kinds == "states" and count > STATES)
    across = f"across the {spelled(count)} {kinds}, " if is_counted else ""
    if _is_balanced(layout, measure):
        yield from _overall(layout, measure, across, in_full=in_full)


def _is_balanced(layout: Layout, measure: Measure) -> bool:
    """Returns whether the same series are measured at every time, and can be taken together."""
    assert layout.timeline and layout.series is not None
    count = len(layout.facts.columns[layout.series].groups)
    sizes = grouped(layout.timeline.keys, measure.numbers, layout.rows).sizes
    codes = layout.facts.columns[layout.series].codes[layout.rows & measure.filled]
    if not len(sizes) or sizes.min() < len(np.unique(codes)):
        return False
    return count > FEW_SERIES or measure.schema.adds_up in ("yes", "within a period")


def _overall(layout: Layout, measure: Measure, across: str, *, in_full: bool) -> Iterator[Finding]:
    course = course_of(layout, measure, layout.rows)
    if course is None or layout.timeline is None:
        return
    subject, predicates = subject_of(layout, course), course.predicates(in_full=in_full)
    wordings = [
        f"{start}{subject} {x}" for x in predicates for start in dict.fromkeys([across, ""])
    ]
    if not wordings:
        return
    weight = 0.5 if course.is_flat else 0.75 if course.is_restless else 1.0
    if course.is_restless and in_full:
        yield from _shift(layout, course)
    if in_full and course.is_restless and layout.series is None and not layout.opening:
        yield from _latest(layout, course, subject)
    if course.op == "mean" and layout.series is not None:
        # Its leader is better news than a mean of them all, above all of their sizes.
        weight *= 0.4 if meanings.has(measure.schema.name, "stocks") else 0.9
    if course.op == "mean" and layout.series is None:
        assert layout.timeline.periods
        share = explained(layout.timeline.periods.keys, measure.numbers, layout.rows)
        weight *= min(1.0, 0.05 + 1.6 * share**0.5)
    yield Finding(
        kind="trend",
        columns=(measure.at, layout.timeline.at),
        weight=weight,
        facts=course.facts(subject.removeprefix("the ")),
        wordings=tuple(map(layout.sentence, wordings)),
    )


def _latest(layout: Layout, course: Course, subject: str) -> Iterator[Finding]:
    """Yields the last figure of a course that has no trend to end with it."""
    assert layout.timeline
    if len(course.keys) < _FEWEST_PERIODS or (layout.is_a_log and course.op == "mean"):
        return
    was = layout.be(is_plural=course.measure.is_plural)
    words = f"{grammar.when(course.period(-1))}, {subject} {was} {course.value(-1)}"
    yield Finding(
        kind="latest",
        columns=(course.measure.at, layout.timeline.at),
        weight=0.3,
        facts=(f"{subject.removeprefix('the ')}: {course.point(-1)}",),
        wordings=(layout.sentence(words),),
    )


def of_events(layout: Layout) -> Iterator[Finding]:
    """Yields how the number of a log's rows moved. Beside a measure, that is lesser news."""
    timeline = layout.timeline
    if timeline is None or timeline.periods is None:
        return
    if layout.measures and not (timeline.periods.are_gathered and len(layout.measures) == 1):
        return  # So few dates are more likely a study's rounds, and measures are better news.
    schema = ColumnSchema(
        header="",
        name=layout.plural,
        kind="number",
        role="amount",
        adds_up="yes",
        number_format=NumberFormat(0),
    )
    measure = Measure(timeline.at, schema, f"number of {layout.plural}", np.ones(len(layout.rows)))
    if course := course_of(layout, measure, layout.rows):
        # Counts of chance events differ by a few times their square root.
        usual = course.figures.mean()
        is_flat = np.ptp(course.figures) < max(3 * usual**0.5, 0.2 * usual)
        predicates = course.predicates(in_full=False)
        yield Finding(
            kind="trend",
            columns=(timeline.at,),
            weight=0.2 if is_flat else 0.5 if layout.measures else 0.9,
            facts=course.facts(measure.noun),
            wordings=tuple(layout.sentence(f"{measure.subject()} {x}") for x in predicates),
        )


def _shift(layout: Layout, course: Course) -> Iterator[Finding]:
    """Yields the two stretches of a restless series whose means differ most, if they do much."""
    assert layout.timeline
    figures, count = course.figures, len(course.figures)
    if course.op != "value" or not course.measure.has_a_mean or count < 4 * _FEWEST_EVENTS:
        return
    cuts = np.arange(count // 5, count - count // 5)
    lifts = np.cumsum(figures - figures.mean())[cuts - 1]
    shares = lifts**2 / (cuts * (count - cuts)) / figures.var()
    if shares.max() < _SHIFTED:
        return
    cut, measure = int(cuts[shares.argmax()]), course.measure
    before, after = (
        f"{measure.written(figures[first:end].mean(), 'mean')} "
        f"from {course.period(first)} to {course.period(end - 1)}"
        for first, end in ((0, cut), (cut, count))
    )
    was, noun = layout.be(is_plural=measure.is_plural), measure.named("mean")
    yield Finding(
        kind="shift",
        columns=(measure.at, layout.timeline.at),
        weight=0.9,
        facts=(f"{noun}: {before}", f"{noun}: {after}"),
        wordings=(
            layout.sentence(f"{measure.subject('mean')} {was} {before}, compared with {after}"),
        ),
    )

"""How a measure moved over time in single series or groups."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from d2t_jax.writing.tables.findings import Finding
from d2t_jax.writing.tables.groups import grouped
from d2t_jax.writing.tables.layout import Layout
from d2t_jax.writing.tables.measures import Measure
from d2t_jax.writing.tables.news.trends import FEW_SERIES, course_of, subject_of

_SLIGHT = 0.03  # A series that moved by less than this share of its level is little news.
_MOST_SERIES = 500


def movers(layout: Layout, measure: Measure) -> Iterator[Finding]:
    """Yields the series that rose most and the one that fell most, or else all of a few."""
    assert layout.timeline and layout.series is not None
    codes, courses = layout.facts.columns[layout.series].codes, {}
    if len(layout.facts.columns[layout.series].groups) > _MOST_SERIES:
        return
    for code in np.unique(codes[codes >= 0]).tolist():
        if course := course_of(layout, measure, layout.rows & (codes == code)):
            courses[code] = course
    if len(courses) > FEW_SERIES:  # Many are compared only over one span, the commonest.
        span, _ = Counter((x.keys[0], x.keys[-1]) for x in courses.values()).most_common(1)[0]
        courses = {code: x for code, x in courses.items() if (x.keys[0], x.keys[-1]) == span}
        if len(courses) <= FEW_SERIES:
            return
    ranked = sorted(courses, key=lambda code: -abs(courses[code].change))
    rising = [code for code in ranked if courses[code].change > 0]
    falling = [code for code in ranked if courses[code].change < 0]
    first = sorted([*rising[:1], *falling[:1]], key=ranked.index)
    if len(ranked) > FEW_SERIES:  # Among many, a slight move the other way is no news.
        widest = max(np.ptp(course.figures) for course in courses.values())
        first = [code for code in first if abs(courses[code].change) >= widest / 10]
        first = [code for code in first if courses[code].figures[-1]]  # It may have ceased to be.
    others = [code for code in ranked if code not in first and len(ranked) <= FEW_SERIES]
    for place, code in enumerate([*first, *others]):
        course, name = courses[code], layout.group(layout.series, code)
        subject = subject_of(layout, course)
        wordings = [f"for {name}, {subject} {x}" for x in course.predicates(in_full=False)]
        facts = course.facts(f"{subject.removeprefix('the ')} of {name}")
        is_slight = np.ptp(course.figures) < _SLIGHT * np.abs(course.figures).max()
        is_one_of_many = len(rising if course.change > 0 else falling) > 1
        if code in first and len(ranked) > FEW_SERIES and is_one_of_many:
            move = "rise" if course.change > 0 else "fall"
            noun = measure.named(course.op)
            ends = f"from {course.point(0)} to {course.point(-1)}"
            between = f"between {course.period(0)} and {course.period(-1)}"
            largest = f"{name} had the largest {move} in {noun}"
            # The second serves where its last figure has been told.
            wordings[:0] = [f"{largest}, {ends}", f"{largest} {between}"]
            facts = (f"largest {move} in {noun}: {name}, {ends}",)
        yield Finding(
            kind="mover",
            columns=(measure.at, layout.series, layout.timeline.at),
            weight=(0.95 - 0.1 * place) * (0.3 if is_slight else 1.0),
            facts=facts,
            wordings=tuple(map(layout.sentence, wordings)),
            holder=name,
        )


def of_largest_group(layout: Layout, measure: Measure) -> Iterator[Finding]:
    """Yields an amount's course in its largest group, where the whole has no fair course."""
    keys = [at for at in layout.labels if at in layout.categories]
    if len(keys) < 2 or not layout.adds_up(measure) or layout.timeline is None:
        return
    at = min(keys, key=lambda key: len(layout.facts.columns[key].groups))
    codes = layout.facts.columns[at].codes
    groups = grouped(codes, measure.numbers, layout.rows)
    code = int(groups.keys[groups.sums.argmax()])
    if course := course_of(layout, measure, layout.rows & (codes == code)):
        place, subject = layout.place(at, code), subject_of(layout, course)
        predicates = course.predicates(in_full=False)
        yield Finding(
            kind="mover",
            columns=(measure.at, at, layout.timeline.at),
            weight=0.85,
            facts=course.facts(f"{subject.removeprefix('the ')} {place}"),
            wordings=tuple(layout.sentence(f"{place}, {subject} {x}") for x in predicates),
        )

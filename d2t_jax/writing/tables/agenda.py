"""Gathers every finding of a table that is worth telling."""

import dataclasses
from collections.abc import Iterator

from d2t_jax.facts import grammar
from d2t_jax.writing.tables import names, yes_or_no
from d2t_jax.writing.tables.findings import Finding
from d2t_jax.writing.tables.groups import grouped
from d2t_jax.writing.tables.layout import Layout
from d2t_jax.writing.tables.measures import Measure
from d2t_jax.writing.tables.news import (
    gaps,
    leaders,
    makeup,
    movers,
    relations,
    rivals,
    seasons,
    spread,
    trends,
    year_columns,
)


def findings_about(layout: Layout, measure: Measure, *, is_main: bool) -> Iterator[Finding]:
    """Yields all that could be told of one measure. The main measure is told in more detail."""
    if layout.timeline is None:
        if is_main:
            yield from year_columns.over_columns(layout, measure)
        yield from _at_one_time(layout, measure, is_main=is_main)
        return
    if not is_main and (compared := list(rivals.in_step(layout, measure))):
        yield from compared
        return
    moved = list(trends.trends(layout, measure, in_full=is_main))
    yield from moved
    if is_main and layout.series is not None:
        yield from movers.movers(layout, measure)
    periods = layout.timeline.periods
    is_daily = not layout.timeline.is_of_years_or_months and not measure.has_a_true_zero
    is_pooled = periods and periods.are_gathered and (layout.adds_up(measure) or is_daily)
    if layout.series is not None and is_pooled:
        yield from gaps.gaps(layout, measure, in_full=is_main)  # One day's leader is no news.
        return
    if layout.series is not None:
        yield from _at_the_last_time(layout, measure, is_main=is_main)
        return
    is_a_panel = len(layout.labels) > 1 and not layout.is_a_log
    if is_a_panel and measure.schema.adds_up != "no" and layout.timeline.skips_years:
        yield from _at_the_last_time(layout, measure, is_main=is_main)
        return
    yield from seasons.season(layout, measure)
    if is_main and not (moved or layout.is_a_log):
        yield from movers.of_largest_group(layout, measure)
    if moved and not is_main:
        return
    if layout.is_a_log or layout.labels:
        yield from _at_one_time(layout, measure, is_main=is_main)
        return
    if not moved or (is_main and periods and periods.are_gathered):
        yield from spread.record(layout, measure)
    for finding in gaps.gaps(layout, measure, in_full=False):
        yield dataclasses.replace(finding, weight=0.7 * finding.weight)
    if is_main and not any(x.weight > 0.8 for x in moved):
        yield from spread.typical(layout, measure)


def _at_one_time(layout: Layout, measure: Measure, *, is_main: bool) -> Iterator[Finding]:
    named = []
    if layout.timeline and len(layout.labels) == 1 and is_main:
        named = list(spread.record(layout, measure))
    elif layout.timeline is None and (len(layout.labels) == 1 or layout.has_named_rows):
        named = list(leaders.leaders(layout, measure, in_full=is_main and layout.has_named_rows))
    yield from named
    parted = list(gaps.gaps(layout, measure, in_full=is_main))
    yield from parted
    # That one measure goes with another is told only where names and groups give little news.
    has_news = layout.has_named_rows or sum(x.weight > 0.55 for x in parted) > 1
    if is_main and not has_news and not (layout.timeline and parted):
        yield from relations.relations(layout, measure)
    if is_main and not (named or parted):
        yield from spread.reach(layout, measure)
    if not any(x.kind == "typical" for x in named) and (is_main or not named):
        # Beside a gap between groups, the mean of them all adds little.
        has_a_total = is_main and layout.is_about_totals(measure) and not layout.timeline
        if has_a_total or not any(x.weight > 0.45 for x in parted):
            yield from spread.typical(layout, measure, is_main=is_main)


def _at_the_last_time(layout: Layout, measure: Measure, *, is_main: bool) -> Iterator[Finding]:
    """Yields how the series stood at the last time for which most of them have a figure."""
    assert layout.timeline
    times = grouped(layout.timeline.keys, measure.numbers, layout.rows)
    if not len(times.keys):
        return
    last = layout.at_moment(int(times.keys[times.sizes >= 0.7 * times.sizes.max()][-1]))
    when = grammar.when(last.moment)
    # Among many series the leader comes before any one's course. A few are told one by one.
    count = int((last.rows & measure.filled).sum())
    worth = 0.97 if count > trends.FEW_SERIES else 0.8 if last.adds_up(measure) else 0.3
    if layout.series is not None and count > 2:
        for finding in leaders.leaders(last, measure, in_full=is_main):
            if finding.kind == "leader":
                weight = (worth if is_main else 0.8 * worth) * finding.weight
                yield dataclasses.replace(finding, weight=weight).narrowed(when)
    if is_main:
        yield from (x.narrowed(when) for x in gaps.gaps(last, measure, in_full=False))


def findings_about_rows(layout: Layout) -> Iterator[Finding]:
    """Yields what could be told without a measure. A series has a row for each time by design."""
    is_a_panel = layout.series is not None and bool(layout.measures)
    if is_a_panel or any(map(names.counts_cases, layout.facts.measures)):
        return
    # Beside figures, the size of a group is news only if the rows are events, and were not chosen.
    for at in layout.categories if layout.is_a_log or not layout.measures else ():
        yield from makeup.commonest(layout, at)
    for at in layout.flags:
        is_an_outcome = yes_or_no.is_an_outcome(layout.facts.measures[at])
        if is_an_outcome or layout.has_named_rows or not layout.measures:
            yield from makeup.rates(layout, at)
    for at in layout.dates[:1] if layout.has_named_rows and not layout.measures else ():
        yield from makeup.first_and_last(layout, at)
    if layout.is_a_log:
        yield from trends.of_events(layout)

"""Gathers every finding of a table, and says which of its columns matter most."""

import dataclasses
from collections.abc import Iterator

import numpy as np

from d2t_jax.facts import english, grammar
from d2t_jax.facts.tokens import keys_of
from d2t_jax.writing.tables import names
from d2t_jax.writing.tables.findings import Finding
from d2t_jax.writing.tables.groups import correlation, explained, grouped
from d2t_jax.writing.tables.layout import Layout
from d2t_jax.writing.tables.measures import Measure
from d2t_jax.writing.tables.news import (
    gaps,
    leaders,
    makeup,
    movers,
    relations,
    seasons,
    spread,
    trends,
    year_columns,
)

_CASES = ("total", "count", "cases", "deaths")
_SAMPLE = 5000  # Rows enough to rank the measures by.


def ranked_measures(layout: Layout) -> list[Measure]:
    """Returns the measures, with the one first that a reader most likely came for."""
    sample = layout.rows & (np.arange(len(layout.rows)) % (1 + layout.size // _SAMPLE) == 0)
    current = [x for x in layout.measures if year_columns.is_the_latest(layout, x)]
    ranked = sorted(current, key=lambda measure: -_merit(layout, measure, sample))
    # One with few values may be a code. It groups the rows, and is a subject only if it must be.
    return [x for x in ranked if not x.has_few_values or x.schema.adds_up == "yes"] or ranked


def _merit(layout: Layout, measure: Measure, sample: np.ndarray) -> float:
    schema, measures = measure.schema, layout.measures
    merit = 2 * float(measure.filled[sample].mean())
    words = schema.name.lower().removesuffix(f" {schema.period}").split()
    nouns = {grammar.head_noun(schema.name).lower(), words[-1]}
    # Beside a count of cases, a population is only what that is counted out of.
    if schema.name == "population" and any(x.schema.name in _CASES for x in measures):
        return merit
    if not english.WORDS["sidelines"].isdisjoint(words):
        merit -= 0.8
    elif nouns & english.WORDS["headlines"]:
        merit += 1.2
    elif nouns & english.WORDS["seconds"]:
        merit += 0.5
    subject = set(map(english.stem, keys_of(layout.facts.title)))
    if not subject.isdisjoint(map(english.stem, nouns)):
        merit += 1.5
    if schema.is_money and schema.adds_up == "yes":
        merit += 0.7
    if schema.adds_up in ("yes", "within a period"):
        merit += 0.4
    if names.names_a_measure(schema):
        merit += 1.5
    elif names.is_a_noun(schema):
        merit += 0.3
    if measure.has_few_values or schema.name == "age":
        merit -= 1
    if schema.period:
        first = next(x for x in measures if year_columns.are_alike(x, measure))
        return merit + (1.5 if first is measures[0] else 0.75)
    # A table tends to have its subject first, or else last, as the outcome of the other columns.
    if measure is measures[0]:
        merit += 1.1 if layout.timeline or layout.labels or len(measures) > 2 else 0.5
    if measure is measures[-1]:
        merit += 0.45 if len(measures) > 2 else 0.55
    if not layout.labels and (layout.timeline is None or layout.is_a_log):
        codes = (layout.facts.columns[at].codes for at in layout.categories if at != measure.at)
        merit += max((explained(x, measure.numbers, sample) for x in codes), default=0) / 2
    return merit


def findings_about(layout: Layout, measure: Measure, *, is_main: bool) -> Iterator[Finding]:
    """Yields all that could be told of one measure. The main measure is told in more detail."""
    if layout.timeline is None:
        if is_main:
            yield from year_columns.over_columns(layout, measure)
        yield from _at_one_time(layout, measure, is_main=is_main)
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
        is_needed = not any(x.weight > 0.55 for x in parted) or layout.is_about_totals(measure)
        for finding in spread.typical(layout, measure, is_main=is_main):
            yield finding if is_needed else dataclasses.replace(finding, weight=0.3)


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
    for at in layout.categories:
        yield from makeup.commonest(layout, at)
    for at in layout.flags:
        yield from makeup.rates(layout, at)
    for at in layout.dates if layout.has_named_rows else ():
        yield from makeup.first_and_last(layout, at)
    if layout.is_a_log:
        yield from trends.of_events(layout)


def repeats(layout: Layout, measure: Measure, other: Measure) -> bool:
    """Returns whether one measure so follows another that it has no news of its own."""
    if layout.timeline is not None:
        # All that grows goes together, so only nearly equal figures repeat, as a high and a close.
        both = layout.rows & measure.filled & other.filled
        gap = np.abs(measure.numbers - other.numbers)[both].sum()
        return bool(gap < 0.05 * np.abs(other.numbers[both]).sum())
    words, others = (set(x.schema.name.split()) - {"total"} for x in (measure, other))
    if words and others and (words <= others or others <= words):
        return True  # As "calories from fat" follows "calories".
    closeness = abs(correlation(measure.numbers, other.numbers, layout.rows))
    return layout.size > 10 and closeness > (0.85 if layout.has_named_rows else 0.95)

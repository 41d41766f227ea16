"""How groups of rows differ in a measure's mean."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from d2t_jax.data.tables.schema import MEASURED
from d2t_jax.facts import grammar
from d2t_jax.writing.tables import names
from d2t_jax.writing.tables.findings import Finding
from d2t_jax.writing.tables.groups import Groups, are_apart, explained, grouped
from d2t_jax.writing.tables.layout import Layout
from d2t_jax.writing.tables.measures import Measure
from d2t_jax.writing.tables.news.shares import shares

_SLIGHT = 0.02  # Groups that explain less of a measure's variance than this hardly differ.
_MANY_GROUPS = 12  # The ends of more groups than this say less about the whole.
_ORDERED = ("month", "year", "class", "grade")  # Numbers under these need no key.
_MANY_ROWS = 20
_FEWEST_ROWS = 3  # On each side of a yes-or-no column.


class _End(NamedTuple):
    """The group with the highest mean or the lowest: "Asia", "for Asia", and that mean."""

    name: str
    place: str
    mean: str


def gaps(layout: Layout, measure: Measure, *, in_full: bool) -> Iterator[Finding]:
    """Yields how each column's groups differ: in their totals if that is news, else in means."""
    # The weekdays of one series are compared by their means.
    is_one_series = layout.timeline is not None and not (layout.labels or layout.is_a_log)
    has_shares = layout.is_about_totals(measure) and measure.has_a_true_zero and not is_one_series
    if has_shares:
        yield from shares(layout, measure)
    if not measure.has_a_mean:
        return
    for at in layout.categories:
        is_told_by_shares = has_shares and layout.facts.measures[at].kind == "text"
        if at != measure.at and not is_told_by_shares:
            yield from _by_category(layout, measure, at, in_full=in_full)
    for at in () if has_shares else layout.flags:
        yield from _by_flag(layout, measure, at)


def _strength(keys: np.ndarray, layout: Layout, measure: Measure) -> float:
    """Returns how much news a difference between groups is. A slight one is nearly none."""
    share = explained(keys, measure.numbers, layout.rows)
    return 0.45 + 0.55 * share**0.5 if share >= _SLIGHT else 0.2 + share


def _by_category(layout: Layout, measure: Measure, at: int, *, in_full: bool) -> Iterator[Finding]:
    column = layout.facts.columns[at]
    groups = grouped(column.codes, measure.numbers, layout.rows)
    if len(groups.keys) < 2 or groups.sizes.max() == 1:
        return
    ranked = Groups(*(part[np.argsort(-groups.figures("mean"))] for part in groups))
    means = ranked.figures("mean")
    if layout.has_named_rows and layout.size > _MANY_ROWS and ranked.sizes[[0, -1]].min() == 1:
        return  # The mean of one row would tell that row's figure again.
    high, low = (
        _End(layout.group(at, code), layout.place(at, code), measure.written(mean, "mean"))
        for code, mean in zip(ranked.keys[[0, -1]].tolist(), means[[0, -1]].tolist(), strict=True)
    )
    if high.mean == low.mean or not (are_apart(means, 0) and are_apart(means, len(means) - 2)):
        return
    direction = _direction(layout, at, ranked)
    if column.kind == "number" and not (direction or _has_plain_values(layout, at, len(means))):
        return
    weight = _strength(column.codes, layout, measure) * _trust(layout, at, ranked, direction)
    if len(means) == 2:
        first, later = _of_two(layout, measure, at, high, low, in_full=in_full)
    else:
        first, later = _of_many(layout, measure, at, high, low, in_full=in_full and weight > 0.5)
    if column.kind == "number":
        first, later = [*_of_a_scale(layout, measure, at, high, low, direction), *first], []
    noun, kind = measure.named("mean"), names.kind_of(column.schema)
    yield Finding(
        kind="gap",
        columns=(measure.at, at),
        weight=weight,
        facts=(
            f"highest {noun} by {kind}: {high.mean}, {high.place}",
            f"lowest {noun} by {kind}: {low.mean}, {low.place}",
        ),
        wordings=tuple(map(layout.sentence, first)),
        later_wordings=tuple(map(layout.sentence, later)),
        holder=high.name,
    )


def _has_plain_values(layout: Layout, at: int, count: int) -> bool:
    """Returns whether numbers that show no trend still make groups that a reader can picture.

    Those of a measure such as "fiber" do not. Codes serve only if no column has names.
    """
    schema = layout.facts.measures[at]
    if schema.role in MEASURED:
        return count == 2 or names.noun_of(schema).startswith("number of ")
    has_names = any(layout.facts.measures[x].kind == "text" for x in layout.categories)
    return schema.name in _ORDERED or not (has_names or layout.has_named_rows or layout.timeline)


def _direction(layout: Layout, at: int, ranked: Groups) -> int:
    """Returns 1 if the means rise at each step of a scale, -1 if they fall at each, or else 0."""
    column = layout.facts.columns[at]
    if column.schema.role not in ("amount", "level", "gauge") or len(ranked.keys) < 3:
        return 0
    values = [column.numbers[np.argmax(column.codes == code)] for code in ranked.keys.tolist()]
    steps = np.diff(values)
    return 1 if (steps < 0).all() else -1 if (steps > 0).all() else 0


def _trust(layout: Layout, at: int, ranked: Groups, direction: int) -> float:
    """Returns how far the two ends of some groups speak for them all, from 0 to 1."""
    schema, smallest = layout.facts.measures[at], ranked.sizes[[0, -1]].min()
    trust = 0.55 if smallest < (2 if layout.size < 50 else _FEWEST_ROWS) else 1.0
    if schema.role == "identifier" and len(ranked.keys) > _MANY_GROUPS:
        trust /= 2
    ends = (layout.group(at, code) for code in ranked.keys[[0, -1]].tolist())
    if schema.name == "name" or all(len(x) < 3 and x.islower() for x in ends):
        return 0.5 * trust  # Neither "by name" nor a code such as "cd" would say anything.
    if not names.is_a_noun(schema):
        trust *= 0.7
    if schema.kind != "number":
        return 0.8 * trust if len(ranked.keys) > _MANY_GROUPS else trust
    if direction:
        return trust
    if smallest < ranked.sizes.mean() / 8 or len(ranked.keys) > _MANY_GROUPS:
        trust *= 0.7
    is_a_code = schema.role not in MEASURED and schema.name not in _ORDERED
    return trust * (0.5 if is_a_code else 0.9)


def _compared(layout: Layout, measure: Measure, first: _End, second: _End) -> str:
    be = layout.be(is_plural=measure.is_plural)
    return f"{be} {first.mean} {first.place}, compared with {second.mean} {second.place}"


def _of_two(
    layout: Layout, measure: Measure, at: int, high: _End, low: _End, *, in_full: bool
) -> tuple[list[str], list[str]]:
    """Returns the wordings of two groups, and those for when other groups have been compared."""
    subject = layout.by(at, high.place, low.place) + measure.subject("mean")
    be = layout.be(is_plural=measure.is_plural)
    plain = f"{subject} {_compared(layout, measure, high, low)}"
    figures = f"at {high.mean} against {low.mean}"
    higher = f"{subject} {be} higher {high.place} than {low.place}, {figures}"
    return [higher, plain] if in_full else [plain, higher], [plain]


def _of_many(
    layout: Layout, measure: Measure, at: int, high: _End, low: _End, *, in_full: bool
) -> tuple[list[str], list[str]]:
    """Returns the same for three groups or more."""
    by, subject = layout.by(at, high.place, low.place), measure.subject("mean")
    be = layout.be(is_plural=measure.is_plural)
    ends = f"{be} highest {high.place}, at {high.mean}, and lowest {low.place}, at {low.mean}"
    wordings = [f"{by}{subject} {ends}", f"{by}{subject} {_compared(layout, measure, high, low)}"]
    if in_full and by and not measure.is_plural:
        differs = "differed" if layout.is_past else "differs"
        kind = names.kind_of(layout.facts.measures[at])
        return [f"{subject} {differs} by {kind}: it {ends}", *wordings], wordings
    if not high.name.istitle():
        return wordings, []
    leads = f"{high.name} {layout.have()} {measure.most('mean')}, at {high.mean}"
    return wordings, [f"{leads}, and {low.name} the lowest, at {low.mean}"]


def _of_a_scale(
    layout: Layout, measure: Measure, at: int, high: _End, low: _End, direction: int
) -> Iterator[str]:
    """Yields better wordings for groups that share a count, or lie along a scale."""
    schema, subject = layout.facts.measures[at], measure.subject("mean")
    first, last = (low, high) if direction > 0 else (high, low)
    is_a_count = names.noun_of(schema).startswith("number of ")
    if is_a_count:
        label = schema.name.removeprefix("number of ")
        one, other = (grammar.counted_as(x.place.split()[-1], label) for x in (first, last))
        first = first._replace(place=f"for {layout.members} with {one}")
        last = last._replace(place=f"for those with {other}")
    compared = _compared(layout, measure, first, last)
    if direction and names.names_a_measure(schema) and not measure.is_plural:
        verbs = ("rose", "fell") if layout.is_past else ("rises", "falls")
        scale = f"the {names.noun_of(schema)}" if is_a_count else names.noun_of(schema)
        yield f"{subject} {verbs[0] if direction > 0 else verbs[1]} with {scale}: it {compared}"
    if is_a_count:
        yield f"{subject} {compared}"


def _by_flag(layout: Layout, measure: Measure, at: int) -> Iterator[Finding]:
    keys = np.nan_to_num(layout.facts.columns[at].numbers, nan=-1).astype(int)
    groups = grouped(keys, measure.numbers, layout.rows)
    if len(groups.keys) < 2 or groups.sizes.min() < _FEWEST_ROWS:
        return
    without, having = (measure.written(x, "mean") for x in groups.figures("mean"))
    if without == having:
        return
    yes, no = _End("", f"for {layout.marked(at)}", having), _End("", "for the rest", without)
    words = f"{measure.subject('mean')} {_compared(layout, measure, yes, no)}"
    yield Finding(
        kind="gap",
        columns=(measure.at, at),
        weight=_strength(keys, layout, measure) * (0.75 if '"' in yes.place else 1.0),
        facts=tuple(f"{measure.named('mean')} {x.place}: {x.mean}" for x in (yes, no)),
        wordings=(layout.sentence(words),),
    )

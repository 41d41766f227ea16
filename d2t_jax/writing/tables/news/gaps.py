"""How groups of rows differ in a measure: by their share of its total, or by its mean."""

from collections.abc import Iterator

import numpy as np

from d2t_jax.facts import grammar
from d2t_jax.writing.tables import names
from d2t_jax.writing.tables.findings import Finding
from d2t_jax.writing.tables.groups import Groups, explained, grouped
from d2t_jax.writing.tables.layout import Layout
from d2t_jax.writing.tables.measures import Measure, percentage

_SLIGHT = 0.02  # Groups that explain less of a measure's variance than this hardly differ.
_FEWEST_ROWS = 3  # In a group whose mean is told, where others are larger.


def gaps(layout: Layout, measure: Measure, *, in_full: bool) -> Iterator[Finding]:
    """Yields how the groups of each category and each yes-or-no column differ in a measure."""
    for at in layout.categories:
        groups = grouped(layout.facts.columns[at].codes, measure.numbers, layout.rows)
        if at == measure.at or len(groups.keys) < 2 or groups.sizes.max() == 1:
            continue
        if _has_shares(layout, measure, at, groups):
            yield from _shares(layout, measure, at, groups)
        else:
            yield from _means(layout, measure, at, groups, in_full=in_full)
    for at in layout.flags if measure.has_a_mean else ():
        yield from _by_flag(layout, measure, at)


def _has_shares(layout: Layout, measure: Measure, at: int, groups: Groups) -> bool:
    """Returns whether the groups' totals say more than their means do."""
    if not (layout.adds_up(measure) and measure.has_a_true_zero):
        return False
    if layout.facts.measures[at].kind != "text" or not layout.is_about_totals(measure):
        return False
    # Groups of one size, of rows with no names, are those of an experiment or a sample.
    is_a_sample = groups.sizes.min() == groups.sizes.max() > 8 and not layout.labels
    return not is_a_sample or layout.timeline is not None


def _are_apart(ranked: np.ndarray, place: int) -> bool:
    """Returns whether a ranking's figure at one place is above the next."""
    return place + 1 == len(ranked) or not np.isclose(ranked[place], ranked[place + 1], 1e-9, 0)


def _shares(layout: Layout, measure: Measure, at: int, groups: Groups) -> Iterator[Finding]:
    order = np.argsort(-groups.sums)
    sums, whole = groups.sums[order], float(np.nansum(measure.numbers[layout.rows]))
    if not _are_apart(sums, 0):
        return
    told = [layout.group(at, int(key)) for key in groups.keys[order[:3]]]
    values = [measure.written(x, "total") for x in sums[:3]]
    share, kind = percentage(sums[0], whole), names.kind_of(layout.facts.measures[at])
    facts = [f"{measure.named('total')} for {x}: {y}" for x, y in zip(told, values, strict=True)]
    count = 1
    while count < len(told) and _are_apart(sums, count):
        count += 1
    others = grammar.listed([f"{told[n]} ({values[n]})" for n in range(1, count)])
    followed = f", followed by {others}" if others else ""
    if len(sums) == 2:
        followed = f", compared with {values[1]} for {told[1]}"
    has = layout.have(is_plural=told[0] in ("males", "females"))
    leads = f"{layout.by(at, *told)}{told[0]} {has} {measure.most('total')}, at {values[0]}"
    wordings = [f"{leads}, or {share} of the total{followed}", f"{leads}{followed}"]
    wordings += [f"{leads}, or {share} of the total", leads]
    excess = 1 - whole / len(sums) / sums[0]  # It is 0 if all have the same share.
    weight = 0.55 + 0.4 * min(1.0, 2 * excess) if excess > 0.03 else 0.3
    if np.median(groups.sizes) < 2 or not any(map(str.isalpha, told[0].split()[-1])):
        weight /= 2  # They are hardly groups, or have only figures for names.
    yield Finding(
        kind="gap",
        columns=(measure.at, at),
        weight=weight,
        facts=(*facts[: max(count, 2)], f"share of {told[0]}, the highest {kind}: {share}"),
        wordings=tuple(map(layout.sentence, wordings)),
        holder=told[0],
    )


def strength(keys: np.ndarray, layout: Layout, measure: Measure) -> float:
    """Returns how much news a difference between groups is. A slight one is nearly none."""
    share = explained(keys, measure.numbers, layout.rows)
    return 0.45 + 0.55 * share**0.5 if share >= _SLIGHT else 0.2 + share


def _means(
    layout: Layout, measure: Measure, at: int, groups: Groups, *, in_full: bool
) -> Iterator[Finding]:
    order = np.argsort(-groups.figures("mean"))
    means, sizes, ends = (
        groups.figures("mean")[order],
        groups.sizes[order],
        groups.keys[order[[0, -1]]],
    )
    most, least = (measure.written(x, "mean") for x in means[[0, -1]])
    are_alone = _are_apart(means, 0) and _are_apart(means, len(means) - 2)
    if most == least or not (are_alone and measure.has_a_mean):
        return
    schema, noun = layout.facts.measures[at], measure.named("mean")
    subject = measure.subject("mean")
    high, low = (layout.place(at, code) for code in ends.tolist())
    by, be = layout.by(at, high, low), layout.be(is_plural=measure.is_plural)
    weight = strength(layout.facts.columns[at].codes, layout, measure)
    later, holder = [], layout.group(at, int(ends[0]))
    wordings = [f"{by}{subject} {be} {most} {high}, compared with {least} {low}"]
    if len(means) > 2:
        extremes = f"{be} highest {high}, at {most}, and lowest {low}, at {least}"
        wordings.insert(0, f"{by}{subject} {extremes}")
        if in_full and by and weight > 0.5 and not measure.is_plural:
            differs = "differed" if layout.is_past else "differs"
            later = [wordings[0]]
            wordings.insert(0, f"{subject} {differs} by {names.kind_of(schema)}: it {extremes}")
        elif schema.kind == "text" and holder.istitle():
            last = f"{layout.group(at, int(ends[1]))} the lowest, at {least}"
            later = [f"{holder} {layout.have()} {measure.most('mean')}, at {most}, and {last}"]
    else:
        ends_in_a_figure = f"{by}{subject} {be} higher {high} than {low}, at {most} against {least}"
        later = [wordings[0]]
        wordings.insert(0 if in_full else 1, ends_in_a_figure)
    if names.is_a_count(schema) and high.startswith("where the number of "):
        counts = [x.rpartition(" ")[2] for x in (high, low)]
        first, second = (
            grammar.counted_as(x, schema.name.removeprefix("number of ")) for x in counts
        )
        others = f"compared with {least} for those with {second}"
        wordings.insert(0, f"{subject} {be} {most} for {layout.plural} with {first}, {others}")
    if min(sizes[0], sizes[-1]) < 2:
        weight *= 0.55
    elif min(sizes[0], sizes[-1]) < np.mean(sizes) / 8 and schema.kind == "number":
        weight *= 0.7  # The rare ends of a scale.
    if schema.kind == "number":
        weight *= 0.9 if names.is_a_noun(schema) else 0.75
    yield Finding(
        kind="gap",
        columns=(measure.at, at),
        weight=weight,
        facts=(
            f"highest {noun} by {names.kind_of(schema)}: {most}, {high}",
            f"lowest {noun} by {names.kind_of(schema)}: {least}, {low}",
        ),
        wordings=tuple(map(layout.sentence, wordings)),
        later_wordings=tuple(map(layout.sentence, later)),
        holder=holder,
    )


def _by_flag(layout: Layout, measure: Measure, at: int) -> Iterator[Finding]:
    keys = np.nan_to_num(layout.facts.columns[at].numbers, nan=-1).astype(int)
    groups = grouped(keys, measure.numbers, layout.rows)
    if len(groups.keys) < 2 or groups.sizes.min() < _FEWEST_ROWS:
        return
    without, having = (measure.written(x, "mean") for x in groups.figures("mean"))
    if without == having:
        return
    state = names.state_of(layout.facts.measures[at], is_plural=True, is_past=layout.is_past)
    rows = f"{layout.plural} that {state}".replace(" that are marked", " marked")
    be = layout.be(is_plural=measure.is_plural)
    words = f"{measure.subject('mean')} {be} {having} for {rows}"
    yield Finding(
        kind="gap",
        columns=(measure.at, at),
        weight=strength(keys, layout, measure),
        facts=(
            f"{measure.named('mean')} of {rows}: {having}",
            f"{measure.named('mean')} of the other {layout.plural}: {without}",
        ),
        wordings=(layout.sentence(f"{words}, compared with {without} for the rest"),),
    )

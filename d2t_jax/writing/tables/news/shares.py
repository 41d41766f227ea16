"""How a measure's total is shared among groups of rows."""

from collections.abc import Iterator

import numpy as np

from d2t_jax.facts import grammar
from d2t_jax.writing.tables import names, yes_or_no
from d2t_jax.writing.tables.findings import Finding
from d2t_jax.writing.tables.groups import Groups, are_apart, grouped
from d2t_jax.writing.tables.layout import Layout
from d2t_jax.writing.tables.measures import Measure, percentage

_MANY_GROUPS = 30


def shares(layout: Layout, measure: Measure) -> Iterator[Finding]:
    """Yields the group with the most of a measure, for each column that groups the rows."""
    has_told_many = False
    for at in layout.categories:
        groups = grouped(layout.facts.columns[at].codes, measure.numbers, layout.rows)
        is_named = layout.facts.measures[at].kind == "text"
        # A second column of many names, as parks are beside teams, parts the rows much alike.
        are_many = len(groups.keys) > _MANY_GROUPS
        if are_many and (has_told_many or layout.has_named_rows):
            continue
        if is_named and len(groups.keys) > 1 and groups.sizes.max() > 1:
            has_told_many = has_told_many or are_many
            yield from _of_groups(layout, measure, at, groups)
    for at in layout.flags:
        yield from _of_flag(layout, measure, at)


def _of_groups(layout: Layout, measure: Measure, at: int, groups: Groups) -> Iterator[Finding]:
    order = np.argsort(-groups.sums)
    sums, whole = groups.sums[order], float(np.nansum(measure.numbers[layout.rows]))
    if not are_apart(sums, 0):
        return
    told = [layout.group(at, int(key)) for key in groups.keys[order[:3]]]
    values = [measure.written(x, "total") for x in sums[:3]]
    share, kind = percentage(sums[0], whole), names.kind_of(layout.facts.measures[at])
    facts = [f"{measure.named('total')} for {x}: {y}" for x, y in zip(told, values, strict=True)]
    count = 1
    while count < len(told) and are_apart(sums, count):
        count += 1
    others = grammar.listed([f"{told[n]} ({values[n]})" for n in range(1, count)])
    followed = f", followed by {others}" if others else ""
    if len(sums) == 2:
        followed = f", compared with {values[1]} for {told[1]}"
    has = layout.have(is_plural=told[0] in names.PEOPLE or names.is_plural_name(told[0]))
    leads = f"{layout.by(at, *told)}{told[0]} {has} {measure.most('total')}, at {values[0]}"
    wordings = [f"{leads}, or {share} of the total{followed}", f"{leads}{followed}"]
    wordings += [f"{leads}, or {share} of the total", leads]
    if measure.is_a_total:
        wordings = [f"{leads}{followed}", leads]
    excess = 1 - whole / len(sums) / sums[0]  # It is 0 if all have the same share.
    weight = 0.55 + 0.4 * min(1.0, 2 * excess) if excess > 0.03 else 0.3
    if np.median(groups.sizes) < 2 or not any(map(str.isalpha, told[0].split()[-1])):
        weight /= 2  # They are hardly groups, or have only figures for names.
    if layout.facts.measures[at].grain and layout.timeline and at != layout.timeline.at:
        weight /= 3  # One large event would make its month of the year the leader.
    yield Finding(
        kind="gap",
        columns=(measure.at, at),
        weight=weight,
        facts=(*facts[: max(count, 2)], f"share of {told[0]}, the highest {kind}: {share}"),
        wordings=tuple(map(layout.sentence, wordings)),
        holder=told[0],
    )


def _of_flag(layout: Layout, measure: Measure, at: int) -> Iterator[Finding]:
    schema, numbers = layout.facts.measures[at], np.nan_to_num(measure.numbers)
    part = float(numbers[layout.rows & (layout.facts.columns[at].numbers == 1)].sum())
    whole = float(numbers[layout.rows].sum())
    if not 0 < part < whole:
        return
    value, share, rows = measure.written(part, "total"), percentage(part, whole), layout.marked(at)
    be = layout.be(is_plural=measure.is_plural)
    words = f"for {rows}, the {measure.named('total')} {be} {value}, or {share} of the total"
    is_the_point = yes_or_no.is_an_outcome(schema) and names.counts_cases(measure.schema)
    yield Finding(
        kind="gap",
        columns=(measure.at, at),
        weight=1.0 if is_the_point else 0.5,
        facts=(f"{measure.named('total')} of {rows}: {value}, or {share} of the total",),
        wordings=(layout.sentence(words),),
    )

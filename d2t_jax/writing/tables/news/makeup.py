"""What the rows are made up of: the commonest group, and how many have a yes."""

from collections.abc import Iterator

import numpy as np

from d2t_jax.facts import grammar
from d2t_jax.writing.tables import names, yes_or_no
from d2t_jax.writing.tables.findings import Finding
from d2t_jax.writing.tables.groups import explained, grouped
from d2t_jax.writing.tables.layout import Layout, spelled
from d2t_jax.writing.tables.measures import percentage

_FEWEST_FOR_SHARES = 30  # Fewer rows than this are counted, and get no percentage.
_FEWEST_FOR_RATES = 10  # In each group whose share of yeses is compared.
_EVEN = 1.2  # The largest group is no news unless it is this many times the average one.


def _part(layout: Layout, count: int) -> str:
    """Returns "four of the six products" or "40% of the 940 records"."""
    part = spelled(count) if layout.size < _FEWEST_FOR_SHARES else percentage(count, layout.size)
    return f"{part} of the {spelled(layout.size)} {layout.plural}"


def commonest(layout: Layout, at: int) -> Iterator[Finding]:
    """Yields the value of a category that most rows have."""
    codes = layout.facts.columns[at].codes
    groups = grouped(codes, np.zeros(len(codes)), layout.rows)
    order = np.argsort(-groups.sizes)
    sizes = groups.sizes[order].tolist()
    is_named = layout.facts.measures[at].kind == "text" and at not in layout.facts.keys
    if len(sizes) < 2 or sizes[0] == sizes[1] or not is_named or sum(sizes) < 0.7 * layout.size:
        return
    kind = names.kind_of(layout.facts.measures[at])
    schema, column = layout.facts.measures[at], layout.facts.columns[at]
    first, second = (
        column.spoken(int(np.argmax(codes == key))).replace("_", " ")
        for key in groups.keys[order[:2]].tolist()
    )
    if not names.is_a_noun(schema) or (grammar.is_plural(kind) and schema.kind == "text"):
        if layout.measures:
            return  # Beside figures, a column that has no noun is no news.
        kind = f"value of {names.quoted(schema)}"
    part = _part(layout, sizes[0])
    words = f"the most common {kind} {layout.be()} {first}, with {part}"
    facts, wordings = [f"most common {kind}: {first}, with {part}"], [words]
    if (group := layout.group(at, int(groups.keys[order[0]]))) in names.PEOPLE:
        wordings.insert(0, f"{group} {'made' if layout.is_past else 'make'} up {part}")
    if percentage(sizes[0], layout.size) == percentage(sizes[1], layout.size):
        return
    if len(sizes) > 2 and sizes[1] > sizes[2] and layout.size >= _FEWEST_FOR_SHARES:
        share = percentage(sizes[1], layout.size)
        facts.append(f"next most common {kind}: {second}, with {share}")
        wordings.insert(0, f"{words}, followed by {second} ({share})")
    # These serve where the number of rows has been told.
    wordings += [
        x.replace(f" {spelled(layout.size)} {layout.plural}", f" {layout.plural}") for x in wordings
    ]
    is_uneven = _EVEN * np.mean(sizes) <= sizes[0] < 0.97 * layout.size and sizes[0] > 5
    is_uneven = is_uneven and first.lower() != "other"
    yield Finding(
        kind="makeup",
        columns=(at,),
        weight=0.34 if is_uneven else 0.08,
        facts=tuple(facts),
        wordings=tuple(map(layout.sentence, wordings)),
    )


def rates(layout: Layout, at: int) -> Iterator[Finding]:
    """Yields how many rows have a yes in a column, and the groups that differ most in that."""
    schema, answers = layout.facts.measures[at], layout.facts.columns[at].numbers
    count = int((layout.rows & (answers == 1)).sum())
    if not count:
        return
    part = _part(layout, count)
    state = yes_or_no.state_of(schema, is_plural=count > 1, is_past=layout.is_past)
    words = f"{'' if part[0].isalpha() else 'in all, '}{part} {state}"
    wordings = [
        words,
        words.replace(f" {spelled(layout.size)} {layout.plural}", f" {layout.plural}"),
    ]
    is_an_outcome = yes_or_no.is_an_outcome(schema)
    if " marked " in state and layout.measures:
        return  # Beside figures, a yes that has no words is no news.
    yield Finding(
        kind="makeup",
        columns=(at,),
        weight=0.95 if is_an_outcome else 0.34,
        facts=(f"{part} {state}",),
        wordings=tuple(map(layout.sentence, wordings)),
    )
    if np.isnan(answers[layout.rows]).any():
        return  # A share of all the rows would count an empty cell as a no.
    for category in layout.categories:
        is_named = layout.facts.measures[category].kind == "text"
        if is_named or is_an_outcome:
            yield from _rates_by(layout, at, category, 1.0 if is_an_outcome else 0.6)


def _rates_by(layout: Layout, at: int, category: int, worth: float) -> Iterator[Finding]:
    answers, codes = layout.facts.columns[at].numbers, layout.facts.columns[category].codes
    groups = grouped(codes, answers, layout.rows)
    share = explained(codes, answers, layout.rows)
    if len(groups.keys) < 2 or groups.sizes.min() < _FEWEST_FOR_RATES or share < 0.02:
        return
    order = np.argsort(-groups.figures("mean"))
    high, low = (_members(layout, category, int(groups.keys[order[x]])) for x in (0, -1))
    most, least = (percentage(groups.sums[order[x]], groups.sizes[order[x]]) for x in (0, -1))
    state = yes_or_no.state_of(layout.facts.measures[at], is_plural=True, is_past=layout.is_past)
    kind = names.kind_of(layout.facts.measures[category])
    words = f"{most} of {high} {state}, compared with {least} of {low}"
    yield Finding(
        kind="rate",
        columns=(at, category),
        weight=worth * (0.5 + 0.5 * share**0.5),
        facts=(f"{most} of {high} {state}", f"{least} of {low} {state}"),
        wordings=(layout.sentence(f"by {kind}, {words}"), layout.sentence(f"overall, {words}")),
    )


def _members(layout: Layout, category: int, code: int) -> str:
    """Returns "females", "Retail customers" or "customers where the tier is 2"."""
    if layout.facts.measures[category].kind == "number":
        return f"{layout.plural} {layout.place(category, code)}"
    group = layout.group(category, code)
    return group if group in names.PEOPLE else f"{group} {layout.plural}"


def first_and_last(layout: Layout, at: int) -> Iterator[Finding]:
    """Yields the rows with the earliest and the latest date of a column, such as of opening."""
    column = layout.facts.columns[at]
    ends = [np.flatnonzero(column.numbers == x(column.numbers)) for x in (np.nanmin, np.nanmax)]
    if any(len(rows) > 1 or not layout.name(int(rows[0])) for rows in ends):
        return
    first, last = (f"{column.spoken(int(x[0]))}, for {layout.name(int(x[0]))}" for x in ends)
    noun, be = names.noun_of(column.schema), layout.be()
    words = f"the earliest {noun} {be} {first}, and the latest {be} {last}"
    yield Finding(
        kind="outlier",
        columns=(at,),
        weight=0.3,
        facts=(f"earliest {noun}: {first}", f"latest {noun}: {last}"),
        wordings=(layout.sentence(words),),
    )

"""A table's facts and vocabulary, which come from its headers and cells alone."""

import dataclasses
import itertools
import weakref
from collections.abc import Sequence

import numpy as np

from d2t_jax.data.tables.columns import Column
from d2t_jax.data.tables.grid import Grid, Selection
from d2t_jax.data.tables.headers import UNITS, Unit
from d2t_jax.facts import english, grammar
from d2t_jax.facts.extra_rows import extra_rows
from d2t_jax.facts.fact import Facts
from d2t_jax.facts.tokens import keys_of
from d2t_jax.facts.vocabulary import MEASURED, Measure, Role, TableVocabulary

_KEY_COLUMNS = 4  # A row's name is looked for among this many leading columns.
_KNOWN: "weakref.WeakKeyDictionary[Grid, dict[str, Facts]]" = weakref.WeakKeyDictionary()
_NOTE_WORDS = 5  # Cells with more words than this, on average, are notes and not names.


def facts_of(grid: Grid, title: str = "") -> Facts:
    """Returns a grid's facts. Each column is the measure of its index, and references are blank."""
    known = _KNOWN.setdefault(grid, {})
    if title not in known:
        known[title] = _facts_of(grid, title)
    return known[title]


def facts_of_selection(chosen: Selection) -> Facts:
    """Returns the facts of the chosen rows, without those that are totals or notes.

    The whole table decides what each column is.
    """
    facts = facts_of(chosen.grid, chosen.title)
    rows = sorted(set(chosen.rows) - extra_rows(facts) or set(chosen.rows))
    if len(rows) == len(facts):
        return facts
    columns = [
        dataclasses.replace(x, texts=[x.texts[row] for row in rows], numbers=x.numbers[rows])
        for x in facts.columns
    ]
    return dataclasses.replace(facts, columns=columns, row_numbers=[row + 1 for row in rows])


def _facts_of(grid: Grid, title: str) -> Facts:
    columns = list(grid.columns)
    if grid.target is not None:
        columns[grid.target] = Grid.of([""], [()] * len(grid)).columns[0]
    measures = [
        Measure(
            column=column.header,
            name=column.heading.label or "value",
            kind=column.kind,
            role=_role(column, at),
            unit=column.heading.unit or _counted_unit(column),
            scale=column.heading.scale,
        )
        for at, column in enumerate(columns)
    ]
    keys = _key_columns(measures, columns)
    if any(is_period(measures[key]) for key in keys):
        others = [columns[key].groups for key in keys if not is_period(measures[key])]
        series = [*others[0].values()] if others else [[*range(len(grid))]]
        measures = [_over_time(*each, series) for each in zip(measures, columns, strict=True)]
    return Facts(TableVocabulary(measures), columns, keys, title, grid.is_complete)


def _key_columns(measures: Sequence[Measure], columns: Sequence[Column]) -> tuple[int, ...]:
    """Returns the one or two leading columns that tell the rows apart best, or none.

    A name is preferred to an identifier. If nothing tells all rows apart, a leading date or
    identifier still serves. A table that opens with a measurement has no such column.
    """
    roles = {
        at: measures[at].role for at in range(len(columns))[:_KEY_COLUMNS] if columns[at].groups
    }
    options = [
        at for at, role in roles.items() if role in ("name", "identifier", "time", "category")
    ]
    if not options or any(roles[at] in ("amount", "level") for at in roles if at < options[0]):
        return ()
    first = options[0]
    if roles[first] == "identifier" and roles.get(first + 1) == "name":
        first += 1
    if _is_distinct([columns[first]]):
        return (first,)
    pairs = (x for x in itertools.combinations(options, 2) if _is_distinct([columns[n] for n in x]))
    singles = ((at,) for at in options if roles[at] == "name")
    timed = (pair for pair in pairs if "time" in (roles[pair[0]], roles[pair[1]]) and first in pair)
    return next(itertools.chain(timed, singles), () if roles[first] == "category" else (first,))


def _counted_unit(column: Column) -> Unit | None:
    """Returns the unit of time that a header such as "days absent" counts."""
    units = (UNITS.get(word) for word in keys_of(column.heading.label) if word.endswith("s"))
    found = next((unit for unit in units if unit and unit.dimension == "time"), None)
    return found if column.kind == "number" and " per " not in column.heading.label else None


def is_period(measure: Measure) -> bool:
    """Returns whether a measure's values are dates, or periods such as "Q3 2023"."""
    is_named = not english.WORDS["periods"].isdisjoint(keys_of(measure.name)[-1:])
    return measure.kind == "date" or (is_named and measure.role not in MEASURED)


def _over_time(measure: Measure, column: Column, series: Sequence[Sequence[int]]) -> Measure:
    """A count in a series may be a running total, or a stock such as each year's employees."""
    words = keys_of(measure.name)
    if measure.role not in ("amount", "level"):
        return measure
    steps = np.concatenate([np.diff(column.numbers[rows]) for rows in series])
    if "cumulative" in words or (
        "total" in words and not ((steps < 0).any() and (steps > 0).any())
    ):
        return dataclasses.replace(measure, role="gauge")
    is_flow = not english.ROLE_WORDS["additive"].isdisjoint(map(english.stem, words))
    return measure if is_flow else dataclasses.replace(measure, role="level")


def _is_distinct(columns: Sequence[Column]) -> bool:
    rows = list(zip(*(column.texts for column in columns), strict=True))
    return len(set(rows)) >= 0.9 * len(rows)


def _role(column: Column, place: int) -> Role:
    words = keys_of(column.heading.label) or ("value",)
    stems = [english.stem(word) for word in words]
    is_named_id = stems[-1] in english.ROLE_WORDS["identifier"] and (
        words[-1] != "index" or len(words) == 1
    )
    if column.kind == "date":
        return "time"
    if column.kind == "flag":
        return "flag"
    if is_named_id and not column.heading.unit:
        return "identifier"
    if column.kind == "number":
        return _role_of_numbers(column, place, words)
    sample = list(itertools.islice(column.groups, 200))
    if stems[-1] in map(english.stem, english.WORDS["notes"]) or (
        place > 1 and sum(len(x.split()) for x in sample) > _NOTE_WORDS * len(sample)
    ):
        return "note"
    return "name" if len(column.groups) >= 0.9 * sum(map(bool, column.texts)) else "category"


def _role_of_numbers(column: Column, place: int, words: Sequence[str]) -> Role:
    """A column is an amount only on good evidence, since a senseless total is worse than none."""
    stems, unit = [english.stem(word) for word in words], column.heading.unit
    numbers = column.numbers[~np.isnan(column.numbers)]
    is_whole = bool((numbers == numbers.round()).all())
    is_plural = any(map(grammar.is_plural, words))
    is_additive = not english.ROLE_WORDS["additive"].isdisjoint(stems)
    is_position = stems[-1] in english.ROLE_WORDS["position"] or words[0] in ("year", "month")
    if is_whole and not (unit or is_plural) and words[-1] in english.WORDS["numbered"]:
        return "identifier"
    if not (unit or is_plural or (is_additive and words[0] not in ("year", "month"))):
        if (
            place == 0
            and is_whole
            and _is_distinct([column])
            and (is_position or _counts_up(numbers))
        ):
            return "position" if words[-1] in ("rank", "position", "place") else "identifier"
        is_coded = is_whole and any(
            numbers.min() >= x and numbers.max() <= y for x, y in ((0, 1), (1800, 2100))
        )
        if is_coded or (is_position and words[-1] != "level" and "per" not in words):
            return "position"
    if (unit and unit.dimension == "share") or {"percent", "percentage"} & {*words}:
        return "gauge"
    is_count = (is_plural or "number" in words) and is_whole and not unit
    is_rate = not english.ROLE_WORDS["rate"].isdisjoint(stems)
    return "amount" if (is_additive or is_count) and not is_rate else "level"


def _counts_up(numbers: np.ndarray) -> bool:
    return len(numbers) > 2 and bool((np.diff(numbers) > 0).all() and np.diff(numbers).min() == 1)

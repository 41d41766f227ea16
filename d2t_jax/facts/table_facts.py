"""A table's facts, which come from its cells and its schema alone."""

import dataclasses
import weakref
from collections.abc import Sequence

import numpy as np

from d2t_jax.data.tables import inference, meanings, row_names
from d2t_jax.data.tables.columns import Column
from d2t_jax.data.tables.grid import Grid, Selection
from d2t_jax.data.tables.headers import UNITS, Unit
from d2t_jax.data.tables.schema import MEASURED, Schema
from d2t_jax.facts.fact import Facts
from d2t_jax.facts.vocabulary import TableVocabulary

_KNOWN: "weakref.WeakKeyDictionary[Grid, dict[str, Facts]]" = weakref.WeakKeyDictionary()


def facts_of(grid: Grid, title: str = "") -> Facts:
    """Returns a grid's facts. Each column is the measure of its index, and references are blank."""
    known = _KNOWN.setdefault(grid, {})
    if title not in known:
        columns = list(grid.columns)
        if grid.target is not None:
            own = columns[grid.target]
            columns[grid.target] = dataclasses.replace(own, texts=own.texts.emptied())
        schema = dataclasses.replace(grid.schema, title=title)
        known[title] = facts_of_columns(columns, schema, is_complete=grid.is_complete)
    return known[title]


def facts_of_columns(
    columns: Sequence[Column],
    schema: Schema,
    *,
    is_complete: bool = True,
    row_numbers: np.ndarray | None = None,
) -> Facts:
    """Returns the facts of some columns. `schema` gives all but the columns' own meaning."""
    schema = dataclasses.replace(schema, columns=tuple(column.schema for column in columns))
    return Facts(TableVocabulary(schema.columns), columns, schema, is_complete, row_numbers)


def facts_of_selection(chosen: Selection) -> Facts:
    """Returns the facts of the chosen rows, without those that total others.

    The whole table decides what each column is.
    """
    facts = facts_of(chosen.grid, chosen.title)
    is_chosen = np.zeros(len(facts), bool)
    is_chosen[chosen.row_array] = True
    is_data = is_chosen.copy()
    is_data[list(facts.schema.total_rows)] = False
    return _in_rows(facts, np.flatnonzero(is_data if is_data.any() else is_chosen))


def series_of(chosen: Selection) -> list[tuple[str, Facts]]:
    """Returns the name and facts of each measure, unit or currency that the rows differ in.

    A table whose rows all measure the same gives one pair, whose name is "".
    """
    facts = facts_of_selection(chosen)
    if (by := facts.schema.measured_by) is None:
        return [("", facts)]
    keys = tuple(at for at in facts.keys if at != by)
    found = []
    for code, name in enumerate(facts.columns[by].names):
        part = _in_rows(facts, np.flatnonzero(facts.columns[by].codes == code))
        noun = facts.schema.row_noun or row_names.row_noun(part.columns, keys)
        schema = dataclasses.replace(part.schema, keys=keys, row_noun=noun, measured_by=None)
        columns = [_as_measured(column, part, by, schema) for column in part.columns]
        found.append((name, facts_of_columns(columns, schema, row_numbers=part.row_numbers)))
    return found


def _as_measured(column: Column, part: Facts, by: int, schema: Schema) -> Column:
    """Returns a column of figures with the name or the unit that its rows give them."""
    own, label = column.schema, part.columns[by]
    if own.role not in MEASURED or own.unit:
        return column
    if meanings.has(label.schema.name, "units"):
        name = label.names[0]
        is_in_it = own.is_money or not meanings.has(label.schema.name, "currencies")
        return (
            column.meaning(unit=UNITS.get(name.lower(), Unit(name, name))) if is_in_it else column
        )
    if not row_names.is_named_by_its_rows(own.name):
        return column
    return inference.with_indicator(column, label.names[0], inference.rows_of(part.columns, schema))


def _in_rows(facts: Facts, rows: np.ndarray) -> Facts:
    if len(rows) == len(facts):
        return facts
    return dataclasses.replace(
        facts,
        columns=[column.in_rows(rows) for column in facts.columns],
        schema=dataclasses.replace(facts.schema, total_rows={}),
        row_numbers=rows + 1 if facts.row_numbers is None else facts.row_numbers[rows],
    )

"""What a text about one row of a table, or about several, is checked against."""

import dataclasses

import numpy as np

from d2t_jax.checking.basis import Basis
from d2t_jax.checking.table_records import records_among_files
from d2t_jax.data.tables.grid import RowCells, Selection, selection_of
from d2t_jax.data.tables.table import Table
from d2t_jax.errors import warn
from d2t_jax.facts.table_facts import facts_of, facts_of_selection

_MOST_NAMED = 8


def basis_of_row(table: Table) -> Basis:
    """Returns the basis of a row's text, which may still compare it with the file's other rows."""
    chosen = selection_of(table)
    row = chosen.rows[0] if len(chosen.rows) == 1 else None
    facts = facts_of(chosen.grid, chosen.title)
    basis = Basis.of_table(facts, row)
    if isinstance(table.rows, RowCells) and table.rows.has_sibling_files:
        return dataclasses.replace(basis, records=records_among_files(facts))
    return basis


def basis_of_rows(chosen: Selection) -> Basis:
    """Returns the basis of a text about some rows. Its totals and extremes are those of these."""
    return Basis.of_table(facts_of_selection(chosen))


def warn_of_totals(chosen: Selection) -> None:
    """Names the chosen rows that a text about them all is not checked against."""
    totals = chosen.grid.schema.total_rows
    rows = chosen.row_array[np.isin(chosen.row_array, list(totals))]
    if 0 < len(rows) < len(chosen.rows):
        reasons = list(dict.fromkeys(totals[row] for row in rows.tolist()))
        rest = f"; and {len(reasons) - _MOST_NAMED} more" if len(reasons) > _MOST_NAMED else ""
        warn(
            f"Left out of totals, means and extremes: {'; '.join(reasons[:_MOST_NAMED])}{rest}. "
            "`d2t describe` lists these rows."
        )

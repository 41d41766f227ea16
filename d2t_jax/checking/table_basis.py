"""What a text about one row of a table, or about several, is checked against."""

from d2t_jax.checking.basis import Basis
from d2t_jax.data.tables.grid import Selection, selection_of
from d2t_jax.data.tables.table import Table
from d2t_jax.facts.table_facts import facts_of, facts_of_selection


def basis_of_row(table: Table) -> Basis:
    """Returns the basis of a row's text, which may still compare it with the file's other rows."""
    chosen = selection_of(table)
    row = chosen.rows[0] if len(chosen.rows) == 1 else None
    return Basis.of_table(facts_of(chosen.grid, chosen.title), row)


def basis_of_rows(chosen: Selection) -> Basis:
    """Returns the basis of a text about some rows. Its totals and extremes are those of these."""
    return Basis.of_table(facts_of_selection(chosen))

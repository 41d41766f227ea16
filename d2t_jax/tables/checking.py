"""Checks texts against a table: one for each row, or one about all of them."""

from collections.abc import Sequence

from d2t_jax.corpora.grid import Selection, joined_selection, selection_of
from d2t_jax.corpora.table import Table
from d2t_jax.facts.claims import Claim
from d2t_jax.facts.reader import Findings, read
from d2t_jax.tables.facts import facts_of, facts_of_selection


def read_row(table: Table, text: str) -> Findings:
    """Reads a text about one row. It may still compare that row with the others of its file."""
    chosen = selection_of(table)
    row = chosen.rows[0] if len(chosen.rows) == 1 else None
    return read(text, facts_of(chosen.grid, chosen.title), row)


def read_whole(chosen: Selection, text: str) -> Findings:
    """Reads a text about some rows together. Its totals and extremes are those of these rows."""
    return read(text, facts_of_selection(chosen))


def check_tables(tables: Sequence[Table], texts: Sequence[str]) -> list[list[Claim]]:
    """Returns the claims of one text for each table, or of a single text about them all."""
    if len(texts) != len(tables):
        return [read_whole(joined_selection(tables), texts[0]).claims]
    return [read_row(table, text).claims for table, text in zip(tables, texts, strict=True)]

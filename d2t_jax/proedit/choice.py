"""Chooses among a guarded search's texts, or lists the cells when none will do."""

from collections.abc import Sequence

from d2t_jax.corpora.table import Table
from d2t_jax.metrics.tables import agreement


def consensus(table: Table, texts: Sequence[str]) -> int:
    """Which text agrees best with the table and with the others (minimum Bayes risk)."""
    scores = agreement(table, texts)
    return scores.index(max(scores))


def listing(table: Table) -> str:
    """The titles and cells as they stand: "Bridges: River Ember; Opened 1931."."""
    cells = (
        f"{cell.headers[-1]} {cell.value}" if cell.headers else cell.value
        for cell in table.cells
        if cell.value.strip()
    )
    titles = ", ".join(filter(None, (table.title, *table.sections)))
    text = ": ".join(filter(None, (titles, "; ".join(dict.fromkeys(cells)))))
    return " ".join(text.split()).removesuffix(".") + "."

"""Chooses among a guarded search's texts, or lists the cells when none will do."""

from collections.abc import Sequence

from d2t_jax.data.tables.table import Table
from d2t_jax.facts.lexicon import Lexicon
from d2t_jax.metrics.tables import agreement

_REPEAT_COST = 3.0  # In points of F. PARENT itself credits a value that is said twice.


def consensus(table: Table, lexicon: Lexicon, texts: Sequence[str]) -> int:
    """Which text agrees best with the table and with the others (minimum Bayes risk)."""
    scores = [
        score - _REPEAT_COST * lexicon.repeats(text)
        for text, score in zip(texts, agreement(table, texts), strict=True)
    ]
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

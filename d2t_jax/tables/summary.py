"""One paragraph about many rows of a table."""

from collections.abc import Iterable
from dataclasses import dataclass

from d2t_jax.corpora.grid import Selection, joined_selection
from d2t_jax.corpora.table import Table
from d2t_jax.tables.facts import facts_of_selection
from d2t_jax.tables.overview import plan_overview
from d2t_jax.tables.summary_sentences import summary_sentences


@dataclass(frozen=True, kw_only=True)
class Overview:
    """A table's summary.

    Attributes:
        left_out: The headers of the chosen columns that it says nothing of.
        total_rows: The chosen rows, from 1, that it passes over because they total the others.
    """

    text: str
    left_out: tuple[str, ...]
    total_rows: tuple[int, ...]


def summarize(tables: Iterable[Table]) -> Overview:
    """Returns one paragraph on some rows of a CSV file together, as `read` returns them.

    Raises:
        InputError: if the tables are not rows of one file.
    """
    return summarize_selection(joined_selection(tables))


def summarize_selection(chosen: Selection) -> Overview:
    facts = facts_of_selection(chosen)
    opening, *briefs = plan_overview(facts, chosen.columns)
    told = {x.measure for brief in briefs for x in (*brief.subject, *brief.facts)}
    told |= {*facts.keys, *(x.measure for x in opening.facts[1:])}
    untold = [facts.columns[at] for at in chosen.columns if at not in told]
    return Overview(
        text=" ".join(texts[0] for texts in summary_sentences([opening, *briefs])),
        left_out=tuple(column.header for column in untold if column.groups),
        total_rows=tuple(
            sorted({row + 1 for row in chosen.rows} - set(map(facts.number, range(len(facts)))))
        ),
    )

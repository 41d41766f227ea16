"""One paragraph about many rows of a table."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from d2t_jax.data.dates import is_ambiguous_date
from d2t_jax.data.tables.grid import Selection, joined_selection
from d2t_jax.data.tables.schema import MEASURED
from d2t_jax.data.tables.table import Table
from d2t_jax.facts.fact import Facts
from d2t_jax.facts.table_facts import facts_of_selection
from d2t_jax.writing.tables.overview import plan_overview, why_unmeasured
from d2t_jax.writing.tables.summary_sentences import summary_sentences


@dataclass(frozen=True, kw_only=True)
class Overview:
    """A table's summary.

    Attributes:
        left_out: Each chosen column that it says nothing of, by its header, with the reason.
        rows_left_out: The chosen rows, from 1, that it takes for totals or notes.
    """

    text: str
    left_out: dict[str, str]
    rows_left_out: tuple[int, ...]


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
    told |= {
        *(x for x in facts.keys if not is_ambiguous_date(facts.columns[x].texts[0])),
        *(x.measure for x in opening.facts[1:]),
    }
    untold = [at for at in chosen.columns if at not in told and facts.columns[at].groups]
    counted = set(map(facts.number, range(len(facts))))
    return Overview(
        text=" ".join(texts[0] for texts in summary_sentences([opening, *briefs])),
        left_out={facts.columns[at].header: _reason(facts, at) for at in untold},
        rows_left_out=tuple(sorted({row + 1 for row in chosen.rows} - counted)),
    )


def _reason(facts: Facts, measure: int) -> str:
    own, first = facts.measures[measure], next(iter(facts.columns[measure].groups))
    if own.kind == "text" and is_ambiguous_date(first):
        return f"{first!r} may have its day or its month first; write dates as 2024-01-31"
    if (
        own.kind == "text"
        and re.fullmatch(r"-?[\d.,]+", first)
        and re.search(r"[.,]", "".join(facts.columns[measure].groups))
    ):
        return "its numbers could be read in two ways; write them without thousands separators"
    if own.role in MEASURED:
        return why_unmeasured(facts, measure) or "one paragraph has no room for it"
    return why_unmeasured(facts, measure) or "it holds nothing to add up or compare"

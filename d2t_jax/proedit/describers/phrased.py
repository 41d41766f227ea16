"""Phrasing: the network words each column of a user's table once, and code fills in the rows."""

import dataclasses
import itertools
from collections.abc import Sequence

from d2t_jax.data.tables.grid import selection_of
from d2t_jax.data.tables.table import Table
from d2t_jax.facts.fact import Facts
from d2t_jax.facts.table_facts import facts_of
from d2t_jax.nn.search.variety import Variety
from d2t_jax.proedit.beams import PretrainedBeams
from d2t_jax.proedit.decoding import Drafting, Guard, Phrasing
from d2t_jax.proedit.describers.describer import Describer
from d2t_jax.proedit.describers.drafted import brief_writer
from d2t_jax.writing.tables.description import Description, describe_by_phrases
from d2t_jax.writing.tables.phrasing import phrases_for, with_phrases
from d2t_jax.writing.writer import Writer


@dataclasses.dataclass(frozen=True)
class Phrased:
    """Describes the rows of a user's table by phrases, which it keeps for that table's later rows.

    Attributes:
        others: Describes the examples of a corpus, which share no columns.
    """

    writer: Writer
    variety: Variety
    others: Describer
    _known: dict[Facts, dict[int, list[str]]] = dataclasses.field(default_factory=dict)

    def __call__(self, tables: Sequence[Table]) -> list[Description]:
        rows = (table for table in tables if table.is_row)
        by_file = itertools.groupby(rows, _facts_of_file)
        own = (x for facts, group in by_file for x in self._describe(facts, list(group)))
        others = iter(self.others([table for table in tables if not table.is_row]))
        return [next(own) if table.is_row else next(others) for table in tables]

    def _describe(self, facts: Facts, rows: Sequence[Table]) -> list[Description]:
        known = self._known.setdefault(facts, {})
        columns = {at for table in rows for at in selection_of(table).columns}
        known |= phrases_for(facts, sorted(columns - known.keys()), self.writer)
        by_rank = [_at_rank(facts, known, rows, rank) for rank in range(self.variety.n_best)]
        return [
            dataclasses.replace(own[0], alternatives=self.variety.alternatives(x.text for x in own))
            for own in zip(*by_rank, strict=True)
        ]


def phrase_writer(beams: PretrainedBeams, phrasing: Phrasing) -> Writer:
    """Returns the network as a writer of phrases. Its search always ends at the separator."""
    guarded = dataclasses.replace(beams, guard=beams.guard or Guard())
    return brief_writer(guarded, Drafting(beam_size=phrasing.beam_size))


def _facts_of_file(table: Table) -> Facts:
    chosen = selection_of(table)
    return facts_of(chosen.grid, chosen.title)


def _at_rank(
    facts: Facts, phrases: dict[int, list[str]], rows: Sequence[Table], rank: int
) -> list[Description]:
    """Describes rows by each column's phrase of this rank, or by its best if it has too few."""
    chosen = {at: own[rank if rank < len(own) else 0] for at, own in phrases.items() if own}
    return describe_by_phrases(rows, with_phrases(facts, chosen))

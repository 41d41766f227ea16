"""Phrasing: the network words each column of a user's table once, and code fills in the rows."""

import dataclasses
import itertools
import weakref
from collections.abc import Iterable, Sequence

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
from d2t_jax.writing.tables.phrasing import SAMPLES, phrases_for, with_phrases

_Phrases = dict[int, list[str]]  # Each column's, the best first.
# What a model has worded so far. A table is forgotten with its facts.
Phrasebook = weakref.WeakKeyDictionary[Facts, dict[Variety, _Phrases]]


@dataclasses.dataclass(frozen=True)
class Phrased:
    """Describes the rows of a user's table by a phrase for each column.

    Attributes:
        others: Describes the examples of a corpus, which share no columns.
    """

    beams: PretrainedBeams
    phrasing: Phrasing
    others: Describer
    known: Phrasebook

    def __call__(self, tables: Sequence[Table]) -> list[Description]:
        by_file = itertools.groupby((table for table in tables if table.is_row), _facts_of_file)
        own = (x for facts, rows in by_file for x in self._describe(facts, list(rows)))
        others = iter(self.others([table for table in tables if not table.is_row]))
        return [next(own) if table.is_row else next(others) for table in tables]

    def phrases(self, facts: Facts, columns: Iterable[int]) -> _Phrases:
        """Returns the phrases of at least these columns. Each column is worded only once."""
        known = self.known.setdefault(facts, {}).setdefault(self.beams.variety, {})
        # Only a guarded search ends at the separator.
        guarded = dataclasses.replace(self.beams, guard=self.beams.guard or Guard())
        if new := sorted(set(columns) - known.keys()):
            writer = brief_writer(guarded, Drafting(beam_size=self.phrasing.beam_size))
            # A vote among several cells would undo the variety that sampling was asked for.
            known |= phrases_for(facts, new, writer, 1 if self.beams.variety.samples else SAMPLES)
        return known

    def _describe(self, facts: Facts, rows: Sequence[Table]) -> list[Description]:
        found = self.phrases(facts, (at for table in rows for at in selection_of(table).columns))
        variety = self.beams.variety
        by_rank = [_at_rank(facts, found, rows, rank) for rank in range(variety.n_best)]
        return [
            dataclasses.replace(own[0], alternatives=variety.alternatives(x.text for x in own))
            for own in zip(*by_rank, strict=True)
        ]


def _facts_of_file(table: Table) -> Facts:
    chosen = selection_of(table)
    return facts_of(chosen.grid, chosen.title)


def _at_rank(
    facts: Facts, phrases: _Phrases, rows: Sequence[Table], rank: int
) -> list[Description]:
    """Describes rows by each column's phrase of this rank, or by its best if it has too few."""
    chosen = {at: own[rank if rank < len(own) else 0] for at, own in phrases.items() if own}
    return describe_by_phrases(rows, with_phrases(facts, chosen))

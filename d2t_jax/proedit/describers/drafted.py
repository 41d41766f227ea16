"""Drafting: a row of a table is planned as sentences, and each one is read back."""

import dataclasses
import functools
from collections.abc import Sequence
from dataclasses import dataclass

from d2t_jax.data.tables.table import Table
from d2t_jax.proedit.beams import PretrainedBeams
from d2t_jax.proedit.brief_writer import BriefWriter
from d2t_jax.proedit.decoding import Drafting
from d2t_jax.proedit.describers.describer import Describer
from d2t_jax.writing.alternatives import with_alternatives
from d2t_jax.writing.guard import is_sound
from d2t_jax.writing.tables.description import Description, describe
from d2t_jax.writing.writer import Writer

_Request = tuple[Table, frozenset[str]]  # A brief as a table, and the words that it bans.


@dataclass(frozen=True)
class Drafted:
    """Drafts the rows of a user's table, and records of slots or triples.

    Attributes:
        others: Describes the tables that have no plain rows to plan from, such as ToTTo's.
    """

    beams: PretrainedBeams
    drafting: Drafting
    others: Describer

    def __call__(self, tables: Sequence[Table]) -> list[Description]:
        drafted = iter(self._draft([table for table in tables if table.has_plain_rows]))
        whole = iter(self.others([table for table in tables if not table.has_plain_rows]))
        return [next(drafted) if table.has_plain_rows else next(whole) for table in tables]

    def _draft(self, rows: Sequence[Table]) -> list[Description]:
        writer, variety = brief_writer(self.beams, self.drafting), self.beams.variety
        accepts = functools.partial(is_sound, any_words=self.drafting.any_words)

        def write(ranked: Writer) -> list[Description]:
            return describe(rows, ranked, accepts, self.drafting.cells_at_once)

        return with_alternatives(write, writer, accepts, variety.n_best, variety.alternatives)


def brief_writer(beams: PretrainedBeams, drafting: Drafting) -> BriefWriter:
    """Returns the network as a writer of briefs, which searches for each different brief once."""
    if beams.guard:
        guard = dataclasses.replace(beams.guard, beam_size=drafting.beam_size)
        beams = dataclasses.replace(beams, guard=guard)
    found: dict[_Request, list[str]] = {}

    def search(tables: Sequence[Table], banned: Sequence[frozenset[str]]) -> list[list[str]]:
        if drafting.any_words:
            banned = [frozenset()] * len(tables)
        requests = list(zip(tables, banned, strict=True))
        new = [request for request in dict.fromkeys(requests) if request not in found]
        searched = beams([table for table, _ in new], [words for _, words in new])
        for request, beam in zip(new, searched, strict=True):
            found[request] = [each.text for each in beam.candidates if not each.is_cut]
        return [found[request] for request in requests]

    return BriefWriter(search, beams.network.vocabulary)

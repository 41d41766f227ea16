"""Guarded decoding: the best text that the table supports, or else a list of its cells."""

from collections.abc import Sequence
from dataclasses import dataclass

from d2t_jax.data.tables.table import Table
from d2t_jax.facts.lexicon import Lexicon
from d2t_jax.metrics.tables import agreement
from d2t_jax.proedit.beams import Beam, Beams, Candidate
from d2t_jax.proedit.describers.describer import description_of
from d2t_jax.writing.guard.outcomes import unfounded_outcomes
from d2t_jax.writing.tables.description import Description

_REPEAT_COST = 3.0  # In points of F. PARENT itself credits a value that is said twice.


@dataclass(frozen=True)
class Guarded:
    """Refuses each text that is unfinished, or that has a name or a number which its table lacks.

    Attributes:
        checks_outcomes: Also refuse an outcome, such as "won", that the table does not give.
    """

    beams: Beams
    checks_outcomes: bool = False

    def __call__(self, tables: Sequence[Table]) -> list[Description]:
        return [self._describe(beam) for beam in self.beams(tables)]

    def _describe(self, beam: Beam) -> Description:
        lexicon, variety = Lexicon(beam.table), self.beams.variety
        sound = [each for each in beam.candidates if self._is_sound(each, beam, lexicon)]
        if not sound:
            return description_of(beam, [Candidate(_listing(beam.table))], variety, plain=True)
        if variety.samples:  # Ranking samples would undo the variety that was asked for.
            return description_of(beam, sound, variety)
        return description_of(beam, _by_consensus(beam.table, lexicon, sound), variety)

    def _is_sound(self, candidate: Candidate, beam: Beam, lexicon: Lexicon) -> bool:
        if not candidate.text or candidate.is_cut or lexicon.unsupported(candidate.text):
            return False
        return not (self.checks_outcomes and unfounded_outcomes(candidate.text, beam.source))


def _by_consensus(
    table: Table, lexicon: Lexicon, candidates: Sequence[Candidate]
) -> list[Candidate]:
    """Ranks candidates by their agreement with the table and each other (minimum Bayes risk)."""
    texts = [candidate.text for candidate in candidates]
    scores = {
        text: score - _REPEAT_COST * lexicon.repeats(text)
        for text, score in zip(texts, agreement(table, texts), strict=True)
    }
    return sorted(candidates, key=lambda candidate: -scores[candidate.text])


def _listing(table: Table) -> str:
    """Returns the titles and cells as they stand, as in "Bridges: River Ember; Opened 1931."."""
    cells = (
        f"{cell.headers[-1]} {cell.value}" if cell.headers else cell.value
        for cell in table.cells
        if cell.value.strip()
    )
    titles = ", ".join(filter(None, (table.title, *table.sections)))
    text = ": ".join(filter(None, (titles, "; ".join(dict.fromkeys(cells)))))
    return " ".join(text.split()).removesuffix(".") + "."

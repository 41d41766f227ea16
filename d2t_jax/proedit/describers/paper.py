"""The paper's decoding (section 4.1), and its control for longer texts (section 5)."""

from collections.abc import Sequence
from dataclasses import dataclass

from d2t_jax.data.tables.table import Table
from d2t_jax.proedit.beams import Beams
from d2t_jax.proedit.describers.describer import description_of
from d2t_jax.writing.tables.description import Description


@dataclass(frozen=True)
class Likeliest:
    """Takes the beam's likeliest text, unchecked."""

    beams: Beams

    def __call__(self, tables: Sequence[Table]) -> list[Description]:
        variety = self.beams.variety
        return [description_of(beam, beam.candidates, variety) for beam in self.beams(tables)]


@dataclass(frozen=True)
class Longest:
    """Takes the beam's longest text, as the rows "Beam size" of the paper's Table 3 do."""

    beams: Beams

    def __call__(self, tables: Sequence[Table]) -> list[Description]:
        descriptions = []
        for beam in self.beams(tables):
            ranked = sorted(beam.candidates, key=lambda candidate: -len(candidate.text))
            descriptions.append(description_of(beam, ranked, self.beams.variety))
        return descriptions

"""Asymmetric Generation (section 1): tuned on each reference twice, it writes two unequal parts."""

from dataclasses import dataclass

from d2t_jax.nn.training.settings import Training
from d2t_jax.proedit.parts import Rates, joined
from d2t_jax.proedit.results import ResultRow
from d2t_jax.proedit.stages import Stages

REPEATED = "repeated"


def target(reference: str, first_part: str) -> str:
    """Returns "reference <SEP> reference", as in the paper's Figure 1."""
    return joined(reference, reference)


@dataclass(frozen=True)
class Repeated:
    """With `warm_start`, it starts from the last stage's weights and not the pretrained ones."""

    training: Training
    warm_start: bool = False
    name: str = REPEATED

    def run(self, stages: Stages, last: str | None) -> list[ResultRow]:
        stages.fit(self.name, self.training, Rates(repeated=1.0), last if self.warm_start else None)
        return stages.validate(self.name)

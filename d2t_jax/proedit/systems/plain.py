"""No-Repeated-Target: the baseline, tuned on the references as they are."""

from dataclasses import dataclass

from d2t_jax.nn.training.settings import Training
from d2t_jax.proedit.parts import Rates
from d2t_jax.proedit.results import ResultRow
from d2t_jax.proedit.stages import Stages

PLAIN = "plain"


def target(reference: str, first_part: str) -> str:
    """Returns the reference."""
    return reference


@dataclass(frozen=True)
class Plain:
    """Always starts from the pretrained weights, and writes one part."""

    training: Training
    name: str = PLAIN

    def run(self, stages: Stages, last: str | None) -> list[ResultRow]:
        stages.fit(self.name, self.training, Rates(plain=1.0))
        return stages.validate(self.name, in_parts=False)

"""One round of Progressive Edit (section 3): the last model's first part leads each reference."""

from dataclasses import dataclass

from d2t_jax.nn.training.settings import Training
from d2t_jax.proedit.parts import Rates, joined
from d2t_jax.proedit.results import ResultRow
from d2t_jax.proedit.stages import Stages


def target(reference: str, first_part: str) -> str:
    """Returns "first part <SEP> reference", as in the paper's Figure 2.

    A table that has no first part repeats its reference.
    """
    return joined(first_part or reference, reference)


@dataclass(frozen=True, kw_only=True)
class Edited:
    """The round with this `number`, counted from 1. `ProEditRecipe` describes the other fields."""

    number: int
    training: Training
    rates: Rates
    warm_start: bool = False
    decoded_tables: int | None = None
    guarded: bool = False
    int8: bool = False

    @property
    def name(self) -> str:
        return f"proedit-{self.number}"

    def run(self, stages: Stages, last: str | None) -> list[ResultRow]:
        if last is None:
            raise ValueError("a round edits the first parts of an earlier stage")
        has_parts = stages.write_first_parts(
            self.name, last, self.decoded_tables, self.training.seed, self.guarded, self.int8
        )
        if not has_parts:
            return []
        stages.fit(self.name, self.training, self.rates, last if self.warm_start else None)
        return stages.validate(self.name)

"""What the recipe asks of each system."""

from typing import Protocol

from d2t_jax.proedit.results import ResultRow
from d2t_jax.proedit.stages import Stages


class System(Protocol):
    """One stage of a ProEdit run."""

    @property
    def name(self) -> str:
        """The name of its folder in the run, and of its rows in the results."""
        ...

    def run(self, stages: Stages, last: str | None) -> list[ResultRow]:
        """Trains the stage's model, after the stage `last`, and returns its validation scores.

        The first part's scores come first. There are none if it had nothing to train on.
        """
        ...

"""A hockey game: its box score, and its goals in order."""

from dataclasses import dataclass
from typing import ClassVar

from d2t_jax.sports.kit import Game

OVERTIME = 4


@dataclass(frozen=True, kw_only=True)
class Goal:
    period: int
    scorer: str
    assists: tuple[str, ...] = ()
    power_play: bool = False

    @property
    def label(self) -> str:
        """What a plan calls the goal's period."""
        return "Overtime" if self.period == OVERTIME else f"Period {self.period}"


@dataclass(frozen=True, kw_only=True)
class HockeyGame(Game):
    corpus: ClassVar[str] = "hockey"
    SCORE: ClassVar[str] = "goals"

    goals: tuple[Goal, ...]

    @property
    def labels(self) -> list[str]:
        """A plan can name the teams, the players, and each period that had a goal."""
        return [*self.entities, *dict.fromkeys(goal.label for goal in self.goals)]

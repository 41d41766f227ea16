"""What the recipe and the model need to know about a system."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, ClassVar, NamedTuple, Protocol

from d2t_jax.data.games.game import Game
from d2t_jax.data.games.gold import Judge, Paragraph, Plan
from d2t_jax.macro.candidates import Candidates
from d2t_jax.sports import sport_of
from d2t_jax.writing.games.summary import Summary
from d2t_jax.writing.writer import Writer

if TYPE_CHECKING:
    from d2t_jax.macro.networks import Networks


class Aligned(NamedTuple):
    """A game, with what a system has found in its human summary.

    Attributes:
        paragraphs: The summary, as the generator learns it.
        target: The plan that the planner learns. It is empty if there is no planner.
        gold: The plan against which a predicted one is scored.
    """

    game: Game
    paragraphs: Sequence[Paragraph]
    target: Plan
    gold: Plan


class System(Protocol):
    """Says what the networks read and write, in training and in inference.

    Attributes:
        writes_whole_reports: The generator writes a report in one go, with no briefs or guard.
        follows_plans: A user may give it macro plans.
    """

    writes_whole_reports: ClassVar[bool]
    follows_plans: ClassVar[bool]

    @property
    def candidates(self) -> Candidates | None:
        """What the planner chooses among, or None if the system has no planner."""

    def symbols(self, corpus: str) -> Sequence[str]:
        """Returns the words that must each be one piece of the generator's vocabulary."""

    def align(self, games: Sequence[Game], judge: Judge) -> list[Aligned]:
        """Finds the paragraphs and the plan of each game's summary (section 3.2)."""

    def pairs(self, aligned: Aligned) -> Iterator[tuple[str, str]]:
        """Yields the sources and targets that the generator learns from one game."""

    def plan(self, networks: "Networks", games: Sequence[Game]) -> list[Plan]:
        """Returns the macro plan that the system predicts for each game."""

    def generate(
        self,
        networks: "Networks",
        games: Sequence[Game],
        plans: Sequence[Plan] | None,
        *,
        unguarded: bool,
    ) -> list[Summary]:
        """Returns a report of each game, which follows the given plan or the predicted one."""

    def writer(self, networks: "Networks") -> Writer:
        """Returns the generator as a writer of briefs. It raises InputError if it is not one."""


def paragraphs_of(
    games: Sequence[Game], judge: Judge, *, join_nameless: bool = False
) -> list[list[Paragraph]]:
    """Returns the paragraphs of each game's summary. The games must be of one sport."""
    summaries = [game.summary or "" for game in games]
    return sport_of(games[0]).paragraphs(games, summaries, judge, join_nameless=join_nameless)

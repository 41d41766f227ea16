"""A basketball game, and the sport's words."""

from dataclasses import dataclass, field, fields
from importlib import resources
from typing import ClassVar, NamedTuple

from d2t_jax.data.games.game import Game, Player
from d2t_jax.facts.game_vocabulary import GameVocabulary

VOCABULARY = GameVocabulary(resources.files(__package__) / "vocabulary.toml")
QUARTERS, HALVES = tuple(f"PTS_QTR{n}" for n in range(1, 5)), ("PTS_HALF1", "PTS_HALF2")
_MINUTES_OF_A_COLLEGE_SIDE = (200, 225, 250, 275)  # With up to three overtimes.


class Basket(NamedTuple):
    """A made shot or free throw.

    Attributes:
        score: The home team's and the visitors' points after it.
        shot: Its kind, such as "layup" or "free throw", if the file says.
    """

    period: int
    seconds_left: float | None
    home: bool
    scorer: str | None
    points: int
    score: tuple[int, int]
    shot: str = ""


@dataclass(frozen=True, kw_only=True)
class BasketballGame(Game):
    """Its columns are RotoWire's, with `HALVES` in place of `QUARTERS` for a game of two halves.

    Only starters have a position, and non-players have no cells.

    Attributes:
        overtimes: How many there were, if the file says.
        baskets: All of the scoring in order, or none of it.
    """

    corpus: ClassVar[str] = "rotowire"

    overtimes: int | None = None
    baskets: tuple[Basket, ...] = field(default=(), hash=False)

    @property
    def is_between_schools(self) -> bool:
        """Also true of a game of 40 minutes that names no league, as a college's box score is."""
        if self.setting.league:
            return super().is_between_schools
        sides = [sum(x.stats.get("MIN", 0) for x in self.roster(team)) for team in self.teams]
        is_short = any(
            all(abs(minutes - full) <= 4 for minutes in sides)
            for full in _MINUTES_OF_A_COLLEGE_SIDE
        )
        return is_short or super().is_between_schools

    def points_by_period(self, player: Player) -> tuple[int, ...] | None:
        """Returns a player's points in each period, if the baskets hold all of them."""
        if not self.baskets:
            return None
        points = [0] * max(basket.period for basket in self.baskets)
        for basket in self.baskets:
            if basket.scorer == player.label:
                points[basket.period - 1] += basket.points
        return tuple(points) if sum(points) == player.stats.get("PTS") else None


def as_basketball(game: Game) -> BasketballGame:
    """Returns the game as one of this class. A program may have built it as a plain `Game`."""
    return (
        game
        if isinstance(game, BasketballGame)
        else BasketballGame(**{x.name: getattr(game, x.name) for x in fields(game)})
    )

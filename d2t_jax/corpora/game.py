"""A game and the teams and players in it."""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar

from d2t_jax.corpora.tokens import Hyphens, spaced_unless_capitalised, tokenize
from d2t_jax.errors import InputError

GAMES_KEPT = 1024  # By each cache of what follows from a game.
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


@dataclass(frozen=True, kw_only=True)
class Team:
    """One side's line. `stats` is keyed by column, without the corpus's `TEAM-` prefix."""

    label: str  # What plans call it: the name, made unique within the game.
    name: str
    city: str  # Empty if it was not given.
    home: bool
    stats: Mapping[str, int] = field(hash=False)

    @property
    def full_name(self) -> str:
        return f"{self.city} {self.name}".strip()


@dataclass(frozen=True, kw_only=True)
class Player:
    """One row of the box score. `stats` lacks the cells that are missing."""

    label: str  # What plans call the player: the name, made unique within the game.
    name: str
    home: bool
    position: str | None  # Starters only.
    stats: Mapping[str, int]

    @property
    def played(self) -> bool:
        return bool(self.stats)


Entity = Team | Player


@dataclass(frozen=True, kw_only=True)
class Setting:
    """Where and in what competition a game was played. What the file does not say is empty.

    Attributes:
        league: Its short name, such as "WNBA".
        is_womens: Whether the league is a women's, if it is known.
        place: The venue's city.
        round: The playoff round or the tournament.
    """

    league: str = ""
    is_womens: bool | None = None
    venue: str = ""
    place: str = ""
    is_neutral: bool = False
    is_postseason: bool = False
    round: str = ""


@dataclass(frozen=True, kw_only=True)
class Game:
    """A box score, with its date and its human summary where those are known.

    Each sport derives a class from this one, and sets its `corpus` and `SCORE`.
    """

    corpus: ClassVar[str] = ""  # The name under which the sport is registered.
    SCORE: ClassVar[str] = "PTS"  # The column of a team's final score.
    HYPHENS: ClassVar[Hyphens] = spaced_unless_capitalised

    home: Team
    visitors: Team
    players: tuple[Player, ...] = field(hash=False)
    date: datetime.date | None = None
    summary: str | None = None
    sides_known: bool = True  # Otherwise `home` is only the team that was listed second.
    setting: Setting = Setting()

    @property
    def link(self) -> str:
        """The word between the visitors' name and the home team's."""
        return "at" if self.sides_known else "vs"

    @property
    def title(self) -> str:
        return f"{self.visitors.name} {self.link} {self.home.name}"

    @property
    def is_drawn(self) -> bool:
        return self.home.stats[self.SCORE] == self.visitors.stats[self.SCORE]

    @cached_property
    def teams(self) -> tuple[Team, Team]:
        """The winner and then the loser. In a draw, the home team comes first."""
        is_upset = self.visitors.stats[self.SCORE] > self.home.stats[self.SCORE]
        return (self.visitors, self.home) if is_upset else (self.home, self.visitors)

    @property
    def winner(self) -> Team:
        """The team with the higher score. A drawn game has none, and raises ValueError."""
        if self.is_drawn:
            raise ValueError(f"{self.title} was drawn, and has no winner")
        return self.teams[0]

    @property
    def loser(self) -> Team:
        return self.opponent(self.winner)

    @property
    def weekday(self) -> str | None:
        return WEEKDAYS[self.date.weekday()] if self.date else None

    @cached_property
    def entities(self) -> Mapping[str, Entity]:
        """Every team and player, by label."""
        everyone: tuple[Entity, ...] = (self.home, self.visitors, *self.players)
        return {entity.label: entity for entity in everyone}

    @property
    def labels(self) -> list[str]:
        """All that a plan can name: the two teams, the players, and any events."""
        return list(self.entities)

    @classmethod
    def tokenize(cls, text: str) -> list[str]:
        return tokenize(text, cls.HYPHENS)

    def team(self, entity: Entity) -> Team:
        return self.home if entity.home else self.visitors

    def opponent(self, entity: Entity) -> Team:
        return self.visitors if entity.home else self.home

    def won(self, entity: Entity) -> bool:
        return not self.is_drawn and entity.home == self.teams[0].home

    def roster(self, entity: Entity) -> list[Player]:
        """The players on this entity's side, highest scorer first and non-players last."""
        side = [player for player in self.players if player.home == entity.home]
        return sorted(side, key=lambda player: -player.stats.get(self.SCORE, -1))


def references(games: Sequence[Game], where: str = "games") -> list[str]:
    """Each game's human summary. `where` opens the message if one has none."""
    for number, game in enumerate(games, 1):
        if game.summary is None:
            raise InputError(
                f"{where}: game {number}: field summary: missing or empty. Add the human summary."
            )
    return [game.summary for game in games if game.summary]

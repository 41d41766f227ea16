"""A game and the teams and players in it."""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar, Literal

from d2t_jax.data.tokens import Hyphens, spaced_unless_capitalised, tokenize
from d2t_jax.errors import InputError

GAMES_KEPT = 1024  # By each cache of what follows from a game.
Pronouns = Literal["she", "he", "they"]
GameKind = Literal[
    "",
    "regular season",
    "preseason",
    "spring training",
    "exhibition",
    "all-star",
    "play-in",
    "playoffs",
    "tournament",
]
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


@dataclass(frozen=True, kw_only=True)
class Team:
    """One side's line. `stats` is keyed by column, without the corpus's `TEAM-` prefix.

    Attributes:
        periods: Its score in each period or inning, if the file lists them all.
        school: The college that it plays for, such as "Duke".
        rank: Its place in the national poll.
        conference_record: Its wins and losses in the conference, after a game that counts there.
    """

    label: str  # What plans call it: the name, made unique within the game.
    name: str
    city: str  # Empty if it was not given.
    home: bool
    stats: Mapping[str, int] = field(hash=False)
    # The city was cut from a whole name, perhaps at the wrong word, so it never stands alone.
    is_city_guessed: bool = field(default=False, compare=False)
    periods: tuple[int, ...] = field(default=(), compare=False)
    school: str = ""
    rank: int | None = None
    conference_record: tuple[int, int] | None = None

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


@dataclass(frozen=True)
class Series:
    """The score of a playoff series after a game. `best_of` is the most games that it can last."""

    home_wins: int
    visitor_wins: int
    best_of: int | None = None

    @property
    def games(self) -> int:
        return self.home_wins + self.visitor_wins

    @property
    def is_over(self) -> bool:
        most_wins = max(self.home_wins, self.visitor_wins)
        return self.best_of is not None and 2 * most_wins > self.best_of

    def wins(self, team: Team) -> int:
        return self.home_wins if team.home else self.visitor_wins


@dataclass(frozen=True, kw_only=True)
class Setting:
    """Where and in what competition a game was played. What the file does not say is empty.

    Attributes:
        league: Its short name, such as "WNBA".
        pronouns: Those for its players, if the league or the user gives them.
        season: What tells the season from others, where a game has no date.
        place: The venue's city.
        region: The venue's state, province or country, in full.
        conference: The college conference in whose standings the game counts.
        tournament: Its name as it reads after "the", such as "NCAA Tournament".
        round: Its name as it reads after "the", such as "World Series" or "quarterfinals".
        game_number: Which game of a playoff series this was.
        title: What the game's winner has just won, such as "NBA title".
        doubleheader_game: 1 or 2, if the teams played twice that day.
        is_forfeit: The game was awarded to the team that led when play stopped.
    """

    league: str = ""
    pronouns: Pronouns | None = None
    season: str = ""
    venue: str = ""
    place: str = ""
    region: str = ""
    is_neutral: bool = False
    kind: GameKind = ""
    is_postseason: bool = False
    conference: str = ""
    tournament: str = ""
    round: str = ""
    game_number: int | None = None
    series: Series | None = None
    title: str = ""
    doubleheader_game: int | None = None
    is_forfeit: bool = False

    @property
    def phrases(self) -> dict[str, str]:
        """The venue and the round, as a sentence would give them after "at" and "in"."""
        parts = [f"the {name}" for name in (self.round, self.tournament) if name]
        if parts and self.game_number:
            parts.insert(0, f"Game {self.game_number}")
        if not parts and self.kind == "all-star":
            parts = ["the All-Star Game"]
        found = {"venue": self.venue, "round": " of ".join(parts)}
        return {measure: words for measure, words in found.items() if words}


@dataclass(frozen=True)
class History:
    """What earlier games in the same file prove.

    Attributes:
        streaks: A team's label, with how many games in a row it has now won or lost.
        earlier_highs: A player's label, with his highest score in the season's earlier games.
    """

    streaks: tuple[tuple[str, int], ...] = ()
    earlier_highs: tuple[tuple[str, int], ...] = ()


@dataclass(frozen=True, kw_only=True)
class Game:
    """A box score, with its date and its human summary where those are known.

    Each sport derives a class from this one, and sets its `corpus` and `SCORE`.

    Attributes:
        id: What its corpus calls the record.
        doubts: A sentence on each thing that the reader dropped or could not bear out. They are
            reasons for an editor to read a recap before it is published.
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
    history: History = History()
    id: str = ""
    doubts: tuple[str, ...] = field(default=(), compare=False)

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

    @property
    def is_between_schools(self) -> bool:
        """Whether the teams are better known by their schools or places than by their nicknames."""
        return bool(self.home.school or self.visitors.school)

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

    def corpus_stats(self, entity: Entity) -> Mapping[str, int]:
        """Returns an entity's cells as RotoWire has them, with a series in place of a record.

        The paper's models were trained on those, and its scores count them as true.
        """
        series = self.setting.series
        if series is None or not isinstance(entity, Team):
            return entity.stats
        record = {"WINS": series.wins(entity), "LOSSES": series.wins(self.opponent(entity))}
        return {**entity.stats, **record}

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

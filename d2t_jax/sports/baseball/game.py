"""A baseball game: its box score, and its plays by half-inning."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar

from d2t_jax.data.games.game import Entity, Game, Player, Team
from d2t_jax.data.tokens import Hyphens, spaced_in_counts

_HITS = ("Single", "Double", "Triple", "Home Run")


@dataclass(frozen=True, kw_only=True)
class Ballplayer(Player):
    """`stats` has the corpus's columns. A decision such as `p_win` is 1 or absent.

    Attributes:
        rates: The batting average and the ERA, spelled as the box score spells them.
    """

    rates: Mapping[str, str]

    @property
    def played(self) -> bool:
        return bool(self.position or self.stats)

    @property
    def pitched(self) -> bool:
        return "p_ip1" in self.stats

    @property
    def batted(self) -> bool:
        return any(self.stats.get(column) for column in ("ab", "bb", "r", "rbi", "hbp"))


@dataclass(frozen=True, kw_only=True, slots=True)
class Play:
    """People are named by label, or as the file names them if the box score lacks them.

    Attributes:
        second_event: What else happened, such as the error that let in a further run.
        pitcher: Who threw the pitch, even if another finished the turn at bat.
        scorers: Those who scored, but for the batter. The file may not name them all.
        error_runs: How many of the runs came on an error.
        bases: Who reached first, second and third base on this play.
        outs: After the play.
        score: The home team's runs and the visitors', after the play.
    """

    event: str
    second_event: str | None
    batter: str | None
    pitcher: str | None
    erring_fielder: str | None
    scorers: tuple[str, ...]
    bases: tuple[tuple[str, ...], ...]
    runs: int
    rbi: int
    error_runs: int
    outs: int | None
    balls: int | None
    strikes: int | None
    score: tuple[int, int]
    is_bunt: bool = False

    @property
    def people(self) -> list[str]:
        """In the order of section 3.1."""
        named = (self.batter, self.pitcher, self.erring_fielder, *self.scorers)
        return [name for name in sum(self.bases, named) if name]


@dataclass(frozen=True, kw_only=True)
class Half:
    """One side's turn at bat. The home team bats in the bottom half.

    Attributes:
        has_runner: It began with the automatic runner on second base.
    """

    inning: int
    home: bool
    plays: tuple[Play, ...]
    has_runner: bool = False

    @property
    def label(self) -> str:
        return f"{self.inning}-{'B' if self.home else 'T'}"

    @property
    def runs(self) -> int:
        return sum(play.runs for play in self.plays)

    @property
    def people(self) -> set[str]:
        return {name for play in self.plays for name in play.people}


@dataclass(frozen=True, kw_only=True)
class Ballgame(Game):
    """A game, with as many of its plays as the file has.

    Attributes:
        halves: Those that have a play, in order.
        innings: How many were begun, if the line score or a whole list of plays shows it.
        scheduled_innings: How many were to be played, if the file says.
        starters: The labels of the starting pitchers that are known.
    """

    corpus: ClassVar[str] = "mlb"
    SCORE: ClassVar[str] = "team_runs"
    HYPHENS: ClassVar[Hyphens] = spaced_in_counts

    players: tuple[Ballplayer, ...] = field(hash=False)
    halves: tuple[Half, ...] = field(hash=False)
    innings: int | None = None
    scheduled_innings: int | None = None
    starters: tuple[str, ...] = ()

    @cached_property
    def events(self) -> Mapping[str, Half]:
        return {half.label: half for half in self.halves}

    @property
    def labels(self) -> list[str]:
        return [*self.entities, *self.events]

    def runs_in(self, half: Half) -> int:
        """Returns a half's runs by the running score, since a play's own count may be short."""
        earlier = [x for x in self.halves if x.home == half.home and x.inning < half.inning]
        if len(earlier) != half.inning - 1:
            return half.runs
        side = 0 if half.home else 1
        before = earlier[-1].plays[-1].score[side] if earlier else 0
        return half.plays[-1].score[side] - before

    @property
    def has_every_run(self) -> bool:
        """Whether the plays come to the final score."""
        return all(
            sum(half.runs for half in self.halves if half.home == team.home)
            == team.stats[self.SCORE]
            for team in self.teams
        )

    def hits_by_inning(self, team: Team) -> tuple[int, ...] | None:
        """Returns a team's hits in each inning that it batted, if the plays hold all of them."""
        halves = [half for half in self.halves if half.home == team.home]
        if not halves or halves[-1].inning != len(halves):
            return None
        hits = tuple(sum(play.event in _HITS for play in half.plays) for half in halves)
        batters_hits = sum(player.stats.get("h", 0) for player in self.roster(team))
        return hits if sum(hits) == team.stats.get("team_hits", batters_hits) else None

    def roster(self, entity: Entity) -> list[Player]:
        """Returns those of a side who played, by runs, then RBI, then innings pitched."""
        side = [player for player in self.players if player.home == entity.home and player.played]
        return sorted(side, key=lambda p: [-p.stats.get(c, 0) for c in ("r", "rbi", "p_ip1")])

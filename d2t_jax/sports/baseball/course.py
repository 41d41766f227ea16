"""The course of a game: what each play did to the score, and how a pitcher fared."""

from collections.abc import Iterator
from typing import NamedTuple

from d2t_jax.sports.baseball.files.events import BETWEEN_PITCHES
from d2t_jax.sports.baseball.game import Ballgame, Ballplayer, Half, Play

# What a report calls each event that it can tell.
EVENT_NAMES = {
    "Single": "single",
    "Double": "double",
    "Triple": "triple",
    "Home Run": "homer",
    "Walk": "walk",
    "Intent Walk": "walk",
    "Sac Fly": "sacrifice fly",
    "Sac Fly Dp": "sacrifice fly",
    "Sac Bunt": "bunt",
    "Groundout": "groundout",
    "Forceout": "grounder",
    "Fielders Choice": "grounder",
    "Fielders Choice Out": "grounder",
    "Grounded Into Dp": "double play",
    "Strikeout": "strikeout",
    "Flyout": "flyout",
    "Pop Out": "popup",
    "Lineout": "lineout",
    "Hit By Pitch": "hit by pitch",
    "Field Error": "error",
    "Wild Pitch": "wild pitch",
    "Passed Ball": "passed ball",
}
EARLY = 3  # Until this inning, a game's first runs are not called "go-ahead".
HITS = ("single", "double", "triple", "homer")
OUTS = ("strikeout", "groundout", "grounder", "double play", "flyout", "popup", "lineout")


class Moment(NamedTuple):
    """A play in its place."""

    half: Half
    place: int

    @property
    def play(self) -> Play:
        return self.half.plays[self.place]

    @property
    def scope(self) -> str:
        """The scope of the facts about this play."""
        return f"{self.half.label}, play {self.place + 1}"

    @property
    def event(self) -> str | None:
        return EVENT_NAMES.get(self.play.event)

    @property
    def score(self) -> tuple[int, int]:
        """The batting side's runs and the other's, after the play."""
        home, visitors = self.play.score
        return (home, visitors) if self.half.home else (visitors, home)

    @property
    def actor(self) -> str | None:
        """Whom a report names for the event."""
        others = {
            "wild pitch": self.play.pitcher,
            "error": self.play.erring_fielder,
            "passed ball": None,
        }
        return others.get(self.event or "", self.play.batter)

    @property
    def standing(self) -> str:
        own, other = self.score
        return "AHEAD" if own > other else "BEHIND" if own < other else "LEVEL"

    @property
    def outs_before(self) -> int | None:
        return self.half.plays[self.place - 1].outs if self.place else 0

    @property
    def runners(self) -> int | None:
        """How many are on base after the play: all who came up, less those out or home."""
        if self.play.outs is None:
            return None
        plays = self.half.plays[: self.place + 1]
        batted = sum(play.event not in BETWEEN_PITCHES for play in plays)
        return self.half.has_runner + batted - self.play.outs - sum(play.runs for play in plays)

    @property
    def runners_before(self) -> int | None:
        return (
            Moment(self.half, self.place - 1).runners if self.place else int(self.half.has_runner)
        )

    @property
    def loads_bases(self) -> bool:
        return self.runners == 3 and self.runners_before is not None and self.runners_before < 3

    @property
    def effect(self) -> str:
        lead = self.score[0] - self.score[1]
        if not self.play.runs:
            return "NO-RUN"
        if lead <= 0:
            return "CUTS" if lead else "TIES"
        if lead > self.play.runs:
            return "EXTENDS"
        return "BREAKS-TIE" if lead == self.play.runs and self.score[1] else "TAKES-LEAD"

    @property
    def turns(self) -> bool:
        return self.effect in ("TAKES-LEAD", "BREAKS-TIE", "TIES")

    @property
    def is_turning_point(self) -> bool:
        """Whether it took the lead, other than with the first runs of the early innings."""
        is_opening = self.score == (self.play.runs, 0) and self.half.inning <= EARLY
        return self.effect in ("TAKES-LEAD", "BREAKS-TIE") and not is_opening

    def ends(self, game: Ballgame) -> bool:
        """Returns whether this is a walk-off. The last run of a game that rain ends is none."""
        is_last = self.half.home and self.play is game.halves[-1].plays[-1]
        could_end = self.half.inning == game.innings and self.half.inning >= (
            game.scheduled_innings or 7
        )
        return is_last and could_end and self.effect in ("TAKES-LEAD", "BREAKS-TIE")


def moments(half: Half) -> list[Moment]:
    return [Moment(half, place) for place in range(len(half.plays))]


def scoring(game: Ballgame) -> Iterator[Moment]:
    return (moment for half in game.halves for moment in moments(half) if moment.play.runs)


def decisive(game: Ballgame) -> Moment | None:
    """Returns the play that put the winner ahead for good."""
    leads = [m for m in scoring(game) if m.effect in ("TAKES-LEAD", "BREAKS-TIE")]
    if game.is_drawn or not leads:
        return None
    return leads[-1] if leads[-1].half.home == game.winner.home else None


def came_back(game: Ballgame) -> bool:
    """Returns whether the winner trailed by two runs, or by any after the fifth inning."""
    if game.is_drawn:
        return False
    ahead = (m for half in game.halves if half.home != game.winner.home for m in moments(half))
    return any(m.score[0] - m.score[1] >= (1 if m.half.inning > 5 else 2) for m in ahead)


def largest_deficit(game: Ballgame) -> int:
    """Returns the most runs by which the winner trailed."""
    losers = (moment for moment in scoring(game) if moment.half.home != game.winner.home)
    return max([0, *(moment.score[0] - moment.score[1] for moment in losers)])


def held_on(game: Ballgame) -> bool:
    """Returns whether the winner kept its lead through a late rally that fell just short."""
    lead, last_inning = decisive(game), game.innings
    if lead is None or last_inning is None or not game.has_every_run:
        return False
    late = [half for half in game.halves if half.inning >= last_inning - 1]
    rally = sum(half.runs for half in late if half.home != lead.half.home)
    margin = game.winner.stats[game.SCORE] - game.loser.stats[game.SCORE]
    return lead.half.inning < last_inning - 1 and margin <= 2 and rally > margin


def first_hit(game: Ballgame, *, home: bool) -> Moment | None:
    """Returns a side's first hit, if the plays hold all its hits."""
    if game.hits_by_inning(game.home if home else game.visitors) is None:
        return None
    own = (x for half in game.halves if half.home == home for x in moments(half))
    return next((moment for moment in own if moment.event in HITS), None)


def worked(half: Half) -> str | None:
    """Returns the pitcher who threw the whole half, if one did."""
    pitchers = {play.pitcher for play in half.plays} - {None}
    return pitchers.pop() if len(pitchers) == 1 and half.plays[-1].outs == 3 else None


def is_perfect(half: Half) -> bool:
    outs = [play.outs for play in half.plays]
    return outs == [1, 2, 3] and not any(play.bases[0] or play.runs for play in half.plays)


def started(game: Ballgame, player: Ballplayer) -> bool:
    return player.label in game.starters


def innings_pitched(player: Ballplayer) -> str:
    whole, thirds = player.stats["p_ip1"], player.stats.get("p_ip2")
    return f"{whole} {thirds}/3".removeprefix("0 ") if thirds else str(whole)

"""What brought each run home. A play has a second cause if, say, an error followed a single."""

from typing import NamedTuple

from d2t_jax.sports.baseball import course
from d2t_jax.sports.baseball.course import Moment
from d2t_jax.sports.baseball.game import Ballgame, Half

RUN = "run"  # The kind of a run whose cause the file does not give.
LAPSES = ("error", "wild pitch", "passed ball", "balk")
DRIVES = (*course.HITS, "sacrifice fly")
GROUNDERS = ("groundout", "grounder", "double play")
FREE_PASSES = ("walk", "hit by pitch")

# The `mlb` model was trained on `course.EVENT_NAMES` alone, so these are kept apart from them.
_KINDS = {
    **course.EVENT_NAMES,
    **dict.fromkeys(("Error", "Pickoff Error"), "error"),
    **dict.fromkeys((f"Pickoff Error {base}" for base in ("1B", "2B", "3B", "Home")), "error"),
    "Balk": "balk",
    "Stolen Base Home": "steal of home",
    "Triple Play": "triple play",
}
ALL_KINDS = frozenset(_KINDS.values())


class Cause(NamedTuple):
    """A play, or the part of it that came after the batter's.

    Attributes:
        kind: Its name in the vocabulary, or else in the file.
        actor: Whom a report names for it, if the box score has that player.
        runs: How many of the play's runs it brought.
    """

    moment: Moment
    kind: str
    actor: str | None
    runs: int
    is_sequel: bool = False

    @property
    def scope(self) -> str:
        """The scope of the facts about it."""
        return f"{self.moment.scope}, {self.kind}" if self.is_sequel else self.moment.scope

    @property
    def is_whole_play(self) -> bool:
        return self.runs == self.moment.play.runs


def main_cause(game: Ballgame, moment: Moment) -> Cause:
    """Returns the play as the file names it."""
    kind = _KINDS.get(moment.play.event, moment.play.event)
    actor = _actor(game, moment, kind)
    return Cause(moment, kind, actor, _runs_brought(game, moment, kind, actor))


def sequel(game: Ballgame, moment: Moment) -> Cause | None:
    """Returns what brought the runs of a play that its main cause did not."""
    runs = moment.play.runs - main_cause(game, moment).runs
    if not runs:
        return None
    kind = _second_lapse(moment) or RUN
    actor = _actor(game, moment, kind)
    if kind == RUN and runs < moment.play.runs:
        actor = None  # The file does not say which of the scorers this was.
    return Cause(moment, kind, actor, runs, is_sequel=True)


def of_play(game: Ballgame, moment: Moment) -> list[Cause]:
    """Returns the causes of a play's runs. A hit or a grounder that led to a lapse is one too."""
    first, second = main_cause(game, moment), sequel(game, moment)
    if second is None:
        return [first] if first.runs else []
    is_in_play = first.actor is not None and first.kind in (*course.HITS, *GROUNDERS)
    return [first, second] if first.runs or (is_in_play and second.kind in LAPSES) else [second]


def of_half(game: Ballgame, half: Half) -> list[Cause]:
    """Returns the causes of all the runs of a half-inning, in order."""
    scoring = (moment for moment in course.moments(half) if moment.play.runs)
    return [cause for moment in scoring for cause in of_play(game, moment)]


def of_lead(game: Ballgame, moment: Moment) -> Cause:
    """Returns the cause of the run by which a play took the lead."""
    first, *later = of_play(game, moment)
    own, other = moment.score
    return later[0] if later and own - later[0].runs <= other else first


def _second_lapse(moment: Moment) -> str | None:
    kind = "error" if moment.play.error_runs else _KINDS.get(moment.play.second_event or "")
    return kind if kind in LAPSES else None


def _actor(game: Ballgame, moment: Moment, kind: str) -> str | None:
    play = moment.play
    runner = play.scorers[0] if play.scorers else None
    others = {
        "wild pitch": play.pitcher,
        "balk": play.pitcher,
        "error": play.erring_fielder,
        "passed ball": None,
        "steal of home": runner,
        RUN: runner if play.runs == 1 else None,
    }
    actor = others.get(kind, play.batter)
    return actor if actor in game.entities else None


def _runs_brought(game: Ballgame, moment: Moment, kind: str, actor: str | None) -> int:
    play = moment.play
    if kind in LAPSES or not play.runs:
        return play.runs
    if actor is None:
        return 0
    if kind == "steal of home":
        return 1
    if kind in FREE_PASSES:
        return 1 if play.rbi or moment.runners_before == 3 else 0
    if kind not in (*DRIVES, *GROUNDERS, "bunt"):
        return 0
    if kind == "homer":
        return play.runs
    if _second_lapse(moment):
        return min(play.rbi, play.runs)
    # A run on a grounder may earn no RBI, and some files give none at all.
    lists_rbis = play.rbi or any(x.rbi for half in game.halves for x in half.plays)
    return min(play.rbi, play.runs) if lists_rbis and kind in course.HITS else play.runs

"""Puts into the plays the runs that only the running score shows, with who scored and who pitched.

The MLB corpus gives a balk or a steal of home no run, and now and then leaves a scorer out.
"""

import dataclasses
from collections import Counter
from collections.abc import Iterator

from d2t_jax.data.games.doubts import doubted
from d2t_jax.data.numerals import ordinal
from d2t_jax.sports.baseball.files.events import BETWEEN_PITCHES, UNEXPLAINED_RUN
from d2t_jax.sports.baseball.game import Ballgame, Half, Play


def with_every_run(game: Ballgame) -> Ballgame:
    """Returns the game with its plays mended, and a doubt for each run that has no known cause."""
    if game.has_every_run:
        return game
    halves = []
    for half in game.halves:
        mended = dataclasses.replace(half, plays=tuple(_plays(game, half)))
        if mended.runs != _runs_due(game, half):
            mended = half
        if len(mended.plays) > len(half.plays):
            side = "bottom" if half.home else "top"
            doubt = f"no play says how a run scored in the {side} of the {ordinal(half.inning)}."
            game = doubted(game, doubt)
        halves.append(mended)
    game = dataclasses.replace(game, halves=tuple(halves))
    named = [_with_pitchers(game, _with_scorers(game, half)) for half in game.halves]
    return dataclasses.replace(game, halves=tuple(named))


def _own_score(half: Half, play: Play) -> int:
    return play.score[0] if half.home else play.score[1]


def _runs_due(game: Ballgame, half: Half) -> int:
    """Returns a half's runs by the line score, or else by the running score."""
    innings = (game.home if half.home else game.visitors).periods
    return innings[half.inning - 1] if half.inning <= len(innings) else game.runs_in(half)


def _plays(game: Ballgame, half: Half) -> Iterator[Play]:
    """Yields a half's plays, each with the runs by which the score rose."""
    score = _own_score(half, half.plays[-1]) - _runs_due(game, half)
    outs: int | None = 0
    for play in half.plays:
        rise = _own_score(half, play) - score
        is_explained = play.event in BETWEEN_PITCHES or play.rbi >= rise or play.erring_fielder
        if rise <= play.runs:
            yield play
        elif is_explained:
            yield dataclasses.replace(play, runs=rise)
        else:
            yield _unexplained(half, play, rise - play.runs, outs)
            yield play
        score, outs = score + rise, play.outs


def _unexplained(half: Half, following: Play, runs: int, outs: int | None) -> Play:
    """Returns a play for runs that came before another play, which cannot have brought them."""
    home, visitors = following.score
    return Play(
        event=UNEXPLAINED_RUN,
        second_event=None,
        batter=None,
        pitcher=None,
        erring_fielder=None,
        scorers=(),
        bases=((), (), ()),
        runs=runs,
        rbi=0,
        error_runs=0,
        outs=outs,
        balls=None,
        strikes=None,
        score=(home - following.runs, visitors) if half.home else (home, visitors - following.runs),
    )


def _named_scorers(play: Play) -> list[str]:
    if play.event == "Home Run" and play.batter:
        return [*play.scorers, play.batter]
    return list(play.scorers)


def _with_scorers(game: Ballgame, half: Half) -> Half:
    """Names the scorers that a play lacks, if the box score leaves just so many runs to it."""
    plays = [play for own in game.halves if own.home == half.home for play in own.plays]
    short = [play for play in plays if len(_named_scorers(play)) < play.runs]
    named = Counter(label for play in plays for label in _named_scorers(play))
    scored = Counter({x.label: x.stats.get("r", 0) for x in game.players if x.home == half.home})
    unnamed = list((scored - named).elements())
    if len(short) != 1 or len(unnamed) != short[0].runs - len(_named_scorers(short[0])):
        return half
    scorers = (*short[0].scorers, *(label for label in unnamed if label != short[0].batter))
    mended = dataclasses.replace(short[0], scorers=scorers)
    return dataclasses.replace(
        half, plays=tuple(mended if x is short[0] else x for x in half.plays)
    )


def _with_pitchers(game: Ballgame, half: Half) -> Half:
    """Names the pitcher that a scoring play lacks, if nobody can have relieved the last one."""
    staff = {x.label for x in game.players if x.pitched and x.home != half.home}
    faced = [play for own in game.halves if own.home == half.home for play in own.plays]
    first = sum(len(x.plays) for x in game.halves if x.home == half.home and x.inning < half.inning)
    plays = []
    for at, play in enumerate(half.plays, first):
        earlier = [x.pitcher for x in faced[:at] if x.pitcher]
        later = [x.pitcher for x in faced[at:] if x.pitcher]
        if play.runs and not play.pitcher and earlier and play.event != UNEXPLAINED_RUN:
            has_stayed = later[0] == earlier[-1] if later else staff <= set(earlier)
            if has_stayed:
                play = dataclasses.replace(play, pitcher=earlier[-1])
        plays.append(play)
    return dataclasses.replace(half, plays=tuple(plays))

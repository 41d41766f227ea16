"""Makes half-innings of the plays of a game in the MLB corpus's form."""

import dataclasses
from collections.abc import Mapping
from typing import Any

from d2t_jax.sports.baseball.files.events import AUTOMATIC_RUNNER, BETWEEN_PITCHES, event_named
from d2t_jax.sports.baseball.files.mlb_fields import GivenPlay, Record
from d2t_jax.sports.baseball.game import Ballplayer, Half, Play


def halves_of(record: Record, players: tuple[Ballplayer, ...]) -> list[Half]:
    halves = []
    labels = {(p.name, p.home): p.label for p in sorted(players, key=lambda p: p.played)}
    score = (0, 0)
    for inning, both in sorted(record.play_by_play.items()):
        for home, given in ((False, both.top), (True, both.bottom)):
            plays = []
            for play in given:
                plays.append(_play(play, home, labels, score))
                score = plays[-1].score
            if others := tuple(x for x in plays if x.event != AUTOMATIC_RUNNER):
                halves.append(
                    Half(
                        inning=inning, home=home, plays=others, has_runner=len(others) < len(plays)
                    )
                )
    # Once one extra half has the automatic runner, so do all the rest, whether or not it shows.
    shown = (x.inning for x in halves if x.has_runner or (x.inning > 9 and _has_a_stranger(x)))
    first = min(shown, default=None)
    return [
        dataclasses.replace(x, has_runner=x.inning >= min(first, 10)) if first else x
        for x in halves
    ]


def _has_a_stranger(half: Half) -> bool:
    """Returns whether, at some point, more players have scored or been put out than have batted."""
    batted = runs = 0
    for play in half.plays:
        batted, runs = batted + (play.event not in BETWEEN_PITCHES), runs + play.runs
        if play.outs is not None and runs + play.outs > batted:
            return True
    return False


def _play(
    play: GivenPlay, home: bool, labels: Mapping[tuple[str, bool], str], before: tuple[int, int]
) -> Play:
    def label(name: str | None, side: bool = home) -> Any:
        return name and labels.get((name, side), name)

    scorers, *bases = (
        tuple(map(label, filter(None, names)))
        for names in (play.scorers, play.b1, play.b2, play.b3)
    )
    runs = len(scorers) if play.runs is None else play.runs
    event = event_named(play.event)
    score = (before[0] + runs, before[1]) if home else (before[0], before[1] + runs)
    if play.home_team_runs is not None and play.away_team_runs is not None:
        score = (play.home_team_runs, play.away_team_runs)
    return Play(
        event=event,
        second_event=play.event2,
        batter=label(play.batter),
        pitcher=label(play.pitcher, not home),
        erring_fielder=label(play.fielder_error, not home),
        scorers=scorers,
        bases=tuple(bases),
        runs=runs,
        rbi=play.rbi or 0,
        error_runs=play.error_runs or 0,
        outs=play.o,
        balls=play.b,
        strikes=play.s,
        score=score,
        is_bunt=play.bunt or "Bunt" in event,
    )

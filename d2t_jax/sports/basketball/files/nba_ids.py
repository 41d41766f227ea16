"""What the id of a game on NBA Stats says.

In 0042500307, 00 is the league, 4 the playoffs, 25 the season, and 307 the round, the series and
the game.
"""

import re
from typing import NamedTuple

from d2t_jax.data.games.game import GameKind, Pronouns, Series, Setting
from d2t_jax.data.games.rounds import title_won
from d2t_jax.sports.basketball.files.agreement import G_LEAGUE_FREE_THROW


class League(NamedTuple):
    """`minutes` are a side's in a game without overtime. `free_throw` is the most one is worth."""

    name: str
    pronouns: Pronouns | None
    minutes: int
    free_throw: int = 1


_LEAGUES = {
    "00": League("NBA", "he", 240),
    "10": League("WNBA", "she", 200),
    "20": League("G League", "he", 240, G_LEAGUE_FREE_THROW),
}
_KINDS: dict[str, GameKind] = {
    "1": "preseason",
    "2": "regular season",
    "3": "all-star",
    "4": "playoffs",
}
_PLAY_IN, _CUP_FINAL = "005", "006"
_PLAYOFF_GAME = re.compile(r"004[0-9]{2}00(?P<round>[1-4])[0-9](?P<number>[1-7])")
_ROUNDS = ("first round", "conference semifinals", "conference finals", "NBA Finals")


def league_of(game_id: str) -> League:
    return _LEAGUES.get(game_id[:2], League("", None, 200))


def is_all_star(game_id: str) -> bool:
    return _kind(game_id) == "all-star"


def _kind(game_id: str) -> GameKind:
    return _KINDS.get(game_id[2:3], "") if league_of(game_id).name else ""


def setting_of(game_id: str, *, has_home_won: bool) -> Setting:
    league, kind = league_of(game_id), _kind(game_id)
    tournament, round_name, number, series = "", "", None, None
    if game_id.startswith(_PLAY_IN):
        kind, round_name = "play-in", "play-in tournament"
    elif game_id.startswith(_CUP_FINAL):
        kind, tournament, round_name = "tournament", "NBA Cup", "final"
    elif found := _PLAYOFF_GAME.fullmatch(game_id):
        round_name, number = _ROUNDS[int(found["round"]) - 1], int(found["number"])
        series = _series(number, has_home_won=has_home_won)
    return Setting(
        league=league.name,
        pronouns=league.pronouns,
        is_neutral=kind in ("all-star", "tournament"),
        kind=kind,
        is_postseason=kind in ("play-in", "playoffs"),
        tournament=tournament,
        round=round_name,
        game_number=number,
        series=series,
        title=title_won(round_name, series, tournament),
    )


def _series(number: int, *, has_home_won: bool) -> Series | None:
    """Returns the score of a series after its first or seventh game, which the result settles."""
    if number not in (1, 7):
        return None
    winner, loser = number // 2 + 1, number // 2
    return Series(winner, loser, 7) if has_home_won else Series(loser, winner, 7)

"""Finds the playoff games in files that put a series' score where the teams' records belong."""

import dataclasses
import datetime

from d2t_jax.data.games.game import Team
from d2t_jax.data.games.rounds import series_of
from d2t_jax.sports.basketball.game import BasketballGame

_RECORD = ("WINS", "LOSSES")
_BEST_OF = 7
_NBA_MINUTES, _OVERTIME_MINUTES, _ROUNDED_MINUTES = 240, 25, 4  # All are a whole side's.


def with_series(game: BasketballGame) -> BasketballGame:
    """Returns the game with a series in place of records that mirror each other in the spring.

    RotoWire's playoff games are so. Another league's season may open then, so the records of a
    game that did not last as long as the NBA's are only dropped.
    """
    teams = (game.home, game.visitors)
    if not game.date or not _is_playoff_time(game.date):
        return game
    if any(column not in team.stats for team in teams for column in _RECORD):
        return game
    home, visitors = ((team.stats["WINS"], team.stats["LOSSES"]) for team in teams)
    series = series_of(home, visitors, _BEST_OF, has_home_won=game.won(game.home))
    if series is None:
        return game
    setting = game.setting
    if any(_has_nba_minutes(game, team) for team in teams):
        setting = dataclasses.replace(
            setting, kind="playoffs", is_postseason=True, game_number=series.games, series=series
        )
    return dataclasses.replace(
        game,
        home=_without_record(game.home),
        visitors=_without_record(game.visitors),
        setting=setting,
    )


def _is_playoff_time(day: datetime.date) -> bool:
    return 4 <= day.month <= 9 or (day.year, day.month) == (2020, 10)


def _has_nba_minutes(game: BasketballGame, team: Team) -> bool:
    minutes = sum(player.stats.get("MIN", 0) for player in game.roster(team))
    lengths = (_NBA_MINUTES + overtimes * _OVERTIME_MINUTES for overtimes in range(5))
    return any(abs(minutes - length) <= _ROUNDED_MINUTES for length in lengths)


def _without_record(team: Team) -> Team:
    stats = {column: cell for column, cell in team.stats.items() if column not in _RECORD}
    return dataclasses.replace(team, stats=stats)

"""The readers for NBA Stats' traditional box scores, versions 2 and 3, and its live box score."""

import dataclasses
import datetime
import re
from collections.abc import Sequence
from typing import Any, Literal

from d2t_jax.data.games.fields import Count, Part, Words, not_final
from d2t_jax.data.games.regions import region_of
from d2t_jax.data.json_records import validate
from d2t_jax.errors import InputError
from d2t_jax.sports.basketball.files import nba_ids
from d2t_jax.sports.basketball.files.feeds import FeedRow, FeedSide, game_of
from d2t_jax.sports.basketball.game import BasketballGame

_OVERTIME_MINUTES, _FINAL = 25, 3
_City = Words | Literal[""]
_Cells = dict[str, str | int | float | None]


class _ResultSet(Part):
    name: str
    headers: list[str]
    rowSet: list[list[Any]]


class _V2(Part):
    resultSets: list[_ResultSet]


class _V2Player(Part):
    TEAM_ID: str
    PLAYER_NAME: Words
    START_POSITION: str | None = None


class _V2Team(Part):
    GAME_ID: str
    TEAM_ID: str
    TEAM_NAME: Words
    TEAM_CITY: _City
    PTS: Count


class _Player(Part):
    firstName: _City
    familyName: Words
    position: str | None = None
    starter: bool | None = None
    played: bool | None = None
    statistics: _Cells = {}


class _Period(Part):
    score: Count


class _Team(Part):
    teamCity: _City
    teamName: Words
    players: list[_Player]
    statistics: _Cells
    score: Count | None = None
    periods: list[_Period] = []


class _Game(Part):
    gameId: str
    homeTeam: _Team
    awayTeam: _Team


class _V3(Part):
    boxScoreTraditional: _Game


class _Arena(Part):
    arenaName: str = ""
    arenaCity: str = ""
    arenaState: str = ""
    arenaCountry: str = ""


class _LiveGame(_Game):
    gameTimeLocal: datetime.datetime | None = None
    regulationPeriods: Count = 4
    arena: _Arena = _Arena()


class _Live(Part):
    game: _LiveGame


class _Status(Part):
    gameStatus: int
    gameStatusText: str = "in progress"


class _Progress(Part):
    game: _Status


class _Points(Part):
    points: Count


def parse_v2(value: Any, where: str) -> BasketballGame:
    """Returns the game of `boxscoretraditionalv2`, which does not say which side was at home."""
    sets = {x.name: x for x in validate(_V2, value, where).resultSets}
    players, teams = (_rows(sets, name, where) for name in ("PlayerStats", "TeamStats"))
    if not players and not teams:
        raise InputError(
            f"{where}: the box score is empty. Version 2 has no games from the 2025-26 season on: "
            "save boxscoretraditionalv3 instead, once the game has ended."
        )
    if len(teams) != 2 or any(team.get("PTS") is None for team in teams):
        raise not_final(where, "TeamStats does not have two teams' points")
    named = [
        (validate(_V2Player, x, f"{where}: PlayerStats row {n}"), x)
        for n, x in enumerate(players, 1)
    ]
    lines = [validate(_V2Team, team, f"{where}: TeamStats") for team in teams]
    sides = []
    for line, totals in zip(lines, teams, strict=True):
        rows = [
            FeedRow(x.PLAYER_NAME, (x.START_POSITION or "").strip() or None, cells)
            for x, cells in named
            if x.TEAM_ID == line.TEAM_ID
        ]
        sides.append(FeedSide(line.TEAM_CITY, line.TEAM_NAME, line.PTS, rows, totals))
    overtimes = _overtimes(lines[0].GAME_ID, teams[0].get("MIN"), sides, where)
    game = _game(lines[0].GAME_ID, sides[1], sides[0], where, overtimes=overtimes)
    return dataclasses.replace(game, sides_known=False)


def _game(
    game_id: str,
    home: FeedSide,
    visitors: FeedSide,
    where: str,
    *,
    regulation: int = 4,
    overtimes: int | None = None,
) -> BasketballGame:
    setting = nba_ids.setting_of(game_id, has_home_won=home.points > visitors.points)
    return game_of(
        home,
        visitors,
        where,
        regulation,
        nba_ids.league_of(game_id).free_throw,
        overtimes=overtimes,
        setting=setting,
        sides_known=not setting.is_neutral,
    )


def _rows(sets: dict[str, _ResultSet], name: str, where: str) -> list[dict[str, Any]]:
    if name not in sets:
        raise InputError(f"{where}: field resultSets: has no {name}. Give a traditional box score.")
    headers, rows = sets[name].headers, sets[name].rowSet
    if others := [row for row in rows if len(row) != len(headers)]:
        raise InputError(
            f"{where}: field resultSets: a row of {name} has {len(others[0])} values for "
            f"{len(headers)} headers. Save the box score again."
        )
    return [dict(zip(headers, row, strict=True)) for row in rows]


def parse_v3(value: Any, where: str) -> BasketballGame:
    """Returns the game of `boxscoretraditionalv3`. Its only time is that of the request."""
    box = value.get("boxScoreTraditional")
    if (
        isinstance(box, dict)
        and isinstance(home := box.get("homeTeam"), dict)
        and home.get("players") == []
    ):
        raise not_final(where, "no players are listed")
    game = validate(_V3, value, where).boxScoreTraditional
    sides = [_side(team, where) for team in (game.homeTeam, game.awayTeam)]
    overtimes = _overtimes(game.gameId, game.homeTeam.statistics.get("minutes"), sides, where)
    return _game(game.gameId, sides[0], sides[1], where, overtimes=overtimes)


def parse_live(value: Any, where: str) -> BasketballGame:
    if (status := validate(_Progress, value, where).game).gameStatus != _FINAL:
        raise not_final(where, f"{status.gameStatusText.strip():.40}")
    live = validate(_Live, value, where).game
    home, visitors = _side(live.homeTeam, where), _side(live.awayTeam, where)
    game = _game(live.gameId, home, visitors, where, regulation=live.regulationPeriods)
    setting = dataclasses.replace(
        game.setting,
        venue=live.arena.arenaName,
        place=live.arena.arenaCity,
        region=region_of(live.arena.arenaState, live.arena.arenaCountry),
    )
    date = live.gameTimeLocal.date() if live.gameTimeLocal else None
    return dataclasses.replace(game, date=date, setting=setting)


def _side(team: _Team, where: str) -> FeedSide:
    rows = []
    for player in team.players:
        started = bool(player.position) if player.starter is None else player.starter
        name, cells = f"{player.firstName} {player.familyName}".strip(), player.statistics
        position = (player.position or "starter") if started else None
        rows.append(FeedRow(name, position, {} if player.played is False else cells))
    # The live total includes rebounds that were no player's, which a box score leaves out.
    rebounds = team.statistics.get("reboundsPersonal", team.statistics.get("reboundsTotal"))
    totals = team.statistics | {"reboundsTotal": rebounds}
    points = validate(_Points, totals, f"{where}: {team.teamName}").points
    points, periods = team.score or points, [period.score for period in team.periods]
    return FeedSide(team.teamCity, team.teamName, points, rows, totals, periods)


def _overtimes(game_id: str, minutes: object, sides: Sequence[FeedSide], where: str) -> int | None:
    """Returns how many overtimes a side's minutes make. They also show a game that is not over."""
    league = nba_ids.league_of(game_id)
    found = re.match(r"(?:PT)?([0-9]{1,3})", str(minutes))
    played = int(found[1]) if found else league.minutes
    count, rest = divmod(played - league.minutes + 1, _OVERTIME_MINUTES)
    is_timed = league.name in ("NBA", "WNBA")  # The G League's overtime runs to a target score.
    if nba_ids.is_all_star(game_id):  # So may the whole of that game.
        return None
    if count < 0 or (is_timed and rest > 2):
        raise not_final(where, f"each side has played {played} minutes")
    if sides[0].points == sides[1].points:
        raise not_final(where, f"it is tied at {sides[0].points}")
    if not found or not league.name:
        return None
    return count if is_timed else int(count > 0 or rest > 2)

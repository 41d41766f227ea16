"""Reads where and for what a game was played from the MLB Stats API's `feed/live`."""

import re

from d2t_jax.data.games.game import GameKind, Series, Setting
from d2t_jax.data.games.regions import region_of
from d2t_jax.data.games.rounds import series_of, title_won
from d2t_jax.sports.baseball.files.stats_api_fields import GameData

_MAJOR_LEAGUES, _INTERNATIONAL = "1", "51"  # The ids of sports.
_KINDS: dict[str, GameKind] = {
    "R": "regular season",
    "S": "spring training",
    "E": "exhibition",
    "I": "exhibition",
    "A": "all-star",
    **dict.fromkeys("FDLWCP", "playoffs"),
}
_LEAGUES = {"American League": "AL", "National League": "NL"}
_SEVEN_GAME_PENNANTS, _WILD_CARD_SERIES = 1985, 2022  # The seasons in which they began.


def setting_of(data: GameData, *, has_home_won: bool) -> Setting:
    sport, location, kind = data.teams.home.sport, data.venue.location, _kind(data)
    round_name, series = "", None
    # Other leagues and tournaments use the major leagues' codes for rounds of their own.
    if kind == "playoffs" and sport.id == _MAJOR_LEAGUES:
        round_name, best_of = _round(data)
        series = _series(data, best_of, has_home_won=has_home_won)
    tournament = data.teams.home.league.name if kind == "tournament" else ""
    return Setting(
        league="MLB" if sport.id == _MAJOR_LEAGUES else sport.name,
        pronouns="she" if re.search("women", sport.name, re.IGNORECASE) else "he",
        season=data.game.season,
        venue=data.venue.name,
        place=location.city,
        region=region_of(location.state, location.country),
        is_neutral=_is_neutral(data, kind),
        kind=kind,
        is_postseason=kind == "playoffs",
        tournament=tournament if tournament == "World Baseball Classic" else "",
        round=round_name,
        game_number=series.games if series and series.best_of != 1 else None,
        series=series,
        title=title_won(round_name, series),
        doubleheader_game=data.game.gameNumber if data.game.doubleHeader in ("Y", "S") else None,
        is_forfeit=data.status.is_forfeit,
    )


def _kind(data: GameData) -> GameKind:
    kind = _KINDS.get(data.game.type, "")
    if data.teams.home.sport.id == _INTERNATIONAL:
        return "tournament" if kind in ("regular season", "playoffs") else "exhibition"
    return kind


def _is_neutral(data: GameData, kind: GameKind) -> bool:
    """The feed has no flag for it, but names the home team's own parks."""
    if kind in ("all-star", "tournament"):
        return True
    home = data.teams.home
    parks = {home.venue.id}
    if kind in ("spring training", "exhibition"):
        parks.add(home.springVenue.id)
    return bool(data.venue.id and home.venue.id) and data.venue.id not in parks


def _round(data: GameData) -> tuple[str, int | None]:
    """Returns the name of a round in the major leagues, and the most games that it can last."""
    day = data.datetime.officialDate
    year = day.year if day else _WILD_CARD_SERIES
    league = _LEAGUES.get(data.teams.home.league.name, "")
    is_one_game = year < _WILD_CARD_SERIES and year != 2020
    rounds = {
        "F": (f"{league} Wild Card Game", 1) if is_one_game else (f"{league} Wild Card Series", 3),
        "D": (f"{league} Division Series", 5),
        "L": (f"{league or 'League'} Championship Series", 5 if year < _SEVEN_GAME_PENNANTS else 7),
        "W": ("World Series", 7),
    }
    name, best_of = rounds.get(data.game.type, ("", None))
    return name.strip(), best_of


def _series(data: GameData, best_of: int | None, *, has_home_won: bool) -> Series | None:
    """In the postseason, a team's record is its wins and losses in the series."""
    home, visitors = (
        (club.record.wins or 0, club.record.losses or 0)
        for club in (data.teams.home, data.teams.away)
    )
    return series_of(home, visitors, best_of, has_home_won=has_home_won)

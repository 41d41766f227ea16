"""Reads where, when and for what a game was played from ESPN's summary."""

import datetime
import re

from d2t_jax.data.games import rounds
from d2t_jax.data.games.espn_fields import (
    PLAY_IN,
    POSTSEASON,
    PRESEASON,
    REGULAR_SEASON,
    Competition,
    Header,
    Summary,
)
from d2t_jax.data.games.game import GameKind, Pronouns, Series, Setting
from d2t_jax.data.games.regions import local_day, region_of

_TOURNAMENTS = {"world-baseball-classic": "World Baseball Classic"}  # By the league's slug.


def is_college(header: Header) -> bool:
    return "college" in header.league.slug


def setting_of(summary: Summary) -> Setting:
    header, venue = summary.header, summary.gameInfo.venue
    competition, note = header.competitions[0], rounds.read_note(header.gameNote)
    tournament = _tournament(header, note)
    kind = _kind(header, tournament)
    is_doubleheader = "doubleheader" in header.gameNote.casefold()
    number = note.number if kind in ("playoffs", "tournament") and not is_doubleheader else None
    series = _series(competition, number) if kind == "playoffs" else None
    round_name = note.round if kind == "playoffs" or tournament else ""
    if series and series.best_of == 1:
        round_name = round_name.replace("Wild Card Series", "Wild Card Game")
    elif series:
        number = series.games
    # College baseball's finals may take several games, even where the note gives no number.
    is_knockout = not number and header.league.slug != "college-baseball"
    is_in_standings = kind == "regular season" and competition.conferenceCompetition
    return Setting(
        league=header.league.abbreviation or header.league.slug.upper(),
        pronouns=_pronouns(header.league.slug),
        season=header.season.year,
        venue=venue.fullName,
        place=venue.address.city,
        region=region_of(venue.address.state, venue.address.country),
        is_neutral=competition.neutralSite or kind == "all-star",
        kind=kind,
        is_postseason=header.season.type in (POSTSEASON, PLAY_IN)
        or _is_conference_tournament(header),
        conference=competition.groups.shortName if is_in_standings and is_college(header) else "",
        tournament=tournament if kind in ("tournament", "regular season") else "",
        round="play-in tournament" if kind == "play-in" else round_name,
        game_number=number,
        series=series,
        title=rounds.title_won(round_name, series, tournament if is_knockout else ""),
        doubleheader_game=note.number if is_doubleheader else None,
        is_forfeit=competition.status.type.is_forfeit,
    )


def day_of(summary: Summary, setting: Setting) -> datetime.date | None:
    """Returns the day at the venue. A game that was suspended took two, and is given neither."""
    header = summary.header
    start = header.competitions[0].date
    if not start or not header.timeValid or re.search("suspend|resum", header.gameNote, re.I):
        return None
    return local_day(start, setting.region)


def _pronouns(slug: str) -> Pronouns | None:
    if re.search("wnba|womens", slug):
        return "she"
    return "he" if re.match("nba|mlb|mens", slug) else None


def _is_conference_tournament(header: Header) -> bool:
    competition = header.competitions[0]
    is_named = bool(re.search("tournament|championship", header.gameNote, re.I))
    return is_college(header) and competition.conferenceCompetition and is_named


def _tournament(header: Header, note: rounds.Note) -> str:
    conference = header.competitions[0].groups.shortName
    is_national = note.tournament == rounds.NCAA_TOURNAMENT
    if conference and _is_conference_tournament(header) and not is_national:
        return f"{conference} tournament"
    return _TOURNAMENTS.get(header.league.slug, note.tournament)


def _kind(header: Header, tournament: str) -> GameKind:
    stage, note = header.season.type, header.gameNote.casefold()
    if "all-star" in note:
        return "all-star"
    if stage == PLAY_IN or "play-in" in note:
        return "play-in"
    if "exhibition" in note:
        return "exhibition"
    if header.league.slug in _TOURNAMENTS or _is_conference_tournament(header):
        return "tournament"
    if stage == PRESEASON:
        return "spring training" if header.league.slug == "mlb" else "preseason"
    if stage == POSTSEASON:
        return "tournament" if is_college(header) or tournament else "playoffs"
    return "regular season" if stage == REGULAR_SEASON else ""


def _series(competition: Competition, number: int | None) -> Series | None:
    """Returns the playoff series, unless the summary was saved after a later game of it."""
    given = next((x for x in competition.series if x.type == "playoff"), None)
    if given is None:
        return None
    games = [event.id for event in given.events]
    if number is None and competition.id in games:
        number = games.index(competition.id) + 1
    if number is None and given.totalCompetitions == 1:
        number = 1
    wins = {side.id: side.wins for side in given.competitors}
    away, home = sorted(competition.competitors, key=lambda side: side.homeAway)
    record = (wins.get(home.team.id, 0), wins.get(away.team.id, 0))
    if sum(record) != number:
        return None
    return rounds.series_of(
        record, record[::-1], given.totalCompetitions, has_home_won=home.score > away.score
    )

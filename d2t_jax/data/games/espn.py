"""What ESPN's summary of a game holds in every sport: the teams, the score and the box score.

Its only date is a UTC time, which is often the day after the game, so a game from it has no date.
"""

import re
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from pydantic import Field

from d2t_jax.data.games.fields import Count, Part, Words, not_final, own_city
from d2t_jax.data.games.game import Setting
from d2t_jax.data.json_records import validate
from d2t_jax.errors import InputError

FIELDS = ("header",)
_REGULAR_SEASON, _POSTSEASON = 2, 3


class Reference(Part):
    id: str = ""


class _State(Part):
    completed: bool
    description: str = "not completed"


class _Status(Part):
    type: _State


class _Progress(Part):
    status: _Status


class _Team(Reference):
    location: Words | Literal[""] = ""
    name: Words | Literal[""] = ""


class _Period(Part):
    displayValue: Count | Literal["-", "X", "x"]


class _Record(Part):
    type: str = ""
    summary: str = ""


class _Competitor(Part):
    homeAway: Literal["home", "away"]
    team: _Team
    score: Count
    linescores: list[_Period] = []
    record: list[_Record] = []
    hits: Count | None = None
    errors: Count | None = None


class _Competition(Part):
    neutralSite: bool = False
    competitors: list[_Competitor] = Field(min_length=2, max_length=2)


class _League(Part):
    slug: str = ""
    abbreviation: str = ""


class _Season(Part):
    type: int = _REGULAR_SEASON
    year: str = ""


class _Header(Part):
    competitions: list[_Competition] = Field(min_length=1)
    league: _League = _League()
    season: _Season = _Season()
    gameNote: str = ""


class _Athlete(Reference):
    displayName: Words | None = None


class _Position(Part):
    abbreviation: str = ""


class _Note(Part):
    type: str = ""
    text: str = ""


class AthleteRow(Part):
    athlete: _Athlete
    stats: list[str] = []
    starter: bool = False
    didNotPlay: bool = False
    position: _Position = _Position()
    notes: list[_Note] = []


class Group(Part):
    """A table of the box score, such as one team's pitchers. Its columns come in any order."""

    labels: list[str]
    athletes: list[AthleteRow] = []
    totals: list[str] = []


class _Roster(Part):
    team: Reference
    statistics: list[Group] = Field(min_length=1)


class _BoxScore(Part):
    players: list[_Roster] = Field(min_length=2, max_length=2)


class _Address(Part):
    city: str = ""


class _Venue(Part):
    fullName: str = ""
    address: _Address = _Address()


class _Info(Part):
    venue: _Venue = _Venue()


class _Regulation(Part):
    periods: Count | None = None


class _Format(Part):
    regulation: _Regulation = _Regulation()


class _Summary(Part):
    header: _Header
    boxscore: _BoxScore
    gameInfo: _Info = _Info()
    format: _Format = _Format()


class EspnSide(NamedTuple):
    """One team. `record` is its wins and losses after a game of the regular season."""

    id: str
    city: str
    name: str
    line: _Competitor
    periods: list[int]
    record: dict[str, int]
    groups: list[Group]


class EspnGame(NamedTuple):
    home: EspnSide
    visitors: EspnSide
    setting: Setting
    regulation: int | None


def league_of(value: Any) -> str:
    """Returns the slug of a summary's league, such as "nba", or nothing for any other record."""
    header = value.get("header")
    league = header.get("league") if isinstance(header, dict) else None
    return str(league.get("slug", "")) if isinstance(league, dict) else ""


def parse_summary(value: Any, where: str) -> EspnGame:
    """Returns what a summary says in any sport. It refuses a game that has not ended."""
    # A game that has not begun lacks most fields, so its state is read first.
    first = value["header"].get("competitions") if league_of(value) else None
    if isinstance(first, list) and first:
        state = validate(_Progress, first[0], f"{where}: header.competitions.0").status.type
        if not state.completed:
            raise not_final(where, f"{state.description:.40}")
    summary = validate(_Summary, value, where)
    header, venue = summary.header, summary.gameInfo.venue
    sides = {x.homeAway: _side(x, summary, where) for x in header.competitions[0].competitors}
    if len(sides) < 2:
        raise InputError(f"{where}: field homeAway: the same for both teams. Correct one.")
    setting = Setting(
        league=header.league.abbreviation or header.league.slug.upper(),
        pronouns="she"
        if header.league.slug.startswith(("wnba", "womens"))
        else "he"
        if re.match("nba|mlb|mens", header.league.slug)
        else None,
        season=header.season.year,
        venue=venue.fullName,
        place=venue.address.city,
        is_neutral=header.competitions[0].neutralSite,
        is_postseason=header.season.type == _POSTSEASON,
        round=header.gameNote,
    )
    return EspnGame(sides["home"], sides["away"], setting, summary.format.regulation.periods)


def _side(line: _Competitor, summary: _Summary, where: str) -> EspnSide:
    team = line.team
    groups = next((x.statistics for x in summary.boxscore.players if x.team.id == team.id), None)
    if groups is None or not (name := team.name or team.location):
        raise InputError(
            f"{where}: field boxscore.players: has no named team with the id {team.id!r:.20}. "
            "Save the summary again."
        )
    total = next((x.summary for x in line.record if x.type == "total"), "")
    # A playoff game shows the regular season's record, which is not the one after that game.
    found = summary.header.season.type == _REGULAR_SEASON and re.fullmatch(
        r"(\d{1,3})-(\d{1,3})", total
    )
    record = {"WINS": int(found[1]), "LOSSES": int(found[2])} if found else {}
    periods = [x.displayValue for x in line.linescores if isinstance(x.displayValue, int)]
    return EspnSide(team.id, own_city(team.location, name), name, line, periods, record, groups)


def rows_of(group: Group, where: str) -> Iterator[tuple[str, AthleteRow, dict[str, str]]]:
    """Yields each player's name, row and cells by label. One who did not play has no cells."""
    for row in group.athletes:
        name, stats = row.athlete.displayName, [] if row.didNotPlay else row.stats
        if stats and (len(stats) != len(group.labels) or not name):
            raise InputError(
                f"{where}: field athletes: {name or 'a player with no displayName'} has "
                f"{len(stats)} figures for {len(group.labels)} labels. Save the summary again."
            )
        if name:
            yield name, row, dict(zip(group.labels, stats, strict=False))

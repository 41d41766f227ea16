"""The fields of ESPN's summary of a game that are read in every sport."""

import datetime
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from d2t_jax.data.games.fields import Count, Part, Words

PRESEASON, REGULAR_SEASON, POSTSEASON, PLAY_IN = 1, 2, 3, 5


class Reference(Part):
    id: str = ""


class _State(Part):
    completed: bool
    description: str = "not completed"

    @property
    def is_forfeit(self) -> bool:
        return "forfeit" in self.description.casefold()


class _Status(Part):
    type: _State


class Progress(Part):
    status: _Status


class _Team(Reference):
    location: Words | Literal[""] = ""
    name: Words | Literal[""] = ""


class _Period(Part):
    displayValue: Count | Literal["-", "X", "x"]


class _Record(Part):
    type: str = ""
    summary: str = ""


class Competitor(Part):
    homeAway: Literal["home", "away"]
    team: _Team
    score: Count
    winner: bool | None = None
    rank: Count | None = None
    linescores: list[_Period] = []
    record: list[_Record] = []
    hits: Count | None = None
    errors: Count | None = None


class _SeriesSide(Reference):
    wins: Count = 0


class _Series(Part):
    type: str = ""
    totalCompetitions: Count | None = None
    competitors: list[_SeriesSide] = []
    events: list[Reference] = []


def _as_list(value: object) -> object:
    return [value] if isinstance(value, dict) else value or []


class _Conference(Part):
    shortName: str = ""


class Competition(Reference):
    date: datetime.datetime | None = None
    status: _Status
    conferenceCompetition: bool = False
    groups: _Conference = _Conference()
    series: Annotated[list[_Series], BeforeValidator(_as_list)] = []
    neutralSite: bool = False
    competitors: list[Competitor] = Field(min_length=2, max_length=2)


class _League(Part):
    slug: str = ""
    abbreviation: str = ""


class _Season(Part):
    type: int = REGULAR_SEASON
    year: str = ""


class Header(Part):
    competitions: list[Competition] = Field(min_length=1)
    league: _League = _League()
    season: _Season = _Season()
    gameNote: str = ""
    timeValid: bool = True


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
    state: str = ""
    country: str = ""


class _Venue(Part):
    fullName: str = ""
    address: _Address = _Address()


class _Info(Part):
    venue: _Venue = _Venue()


class _Regulation(Part):
    periods: Count | None = None


class _Format(Part):
    regulation: _Regulation = _Regulation()


class Summary(Part):
    header: Header
    boxscore: _BoxScore
    gameInfo: _Info = _Info()
    format: _Format = _Format()

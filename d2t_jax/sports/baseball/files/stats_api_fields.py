"""The fields of the MLB Stats API's `feed/live` that are read."""

import datetime
from typing import Any

from d2t_jax.data.games.fields import Count, Name, Part, Words


class _Status(Part):
    abstractGameState: str
    codedGameState: str = "F"
    detailedState: str = ""

    @property
    def is_forfeit(self) -> bool:
        return self.codedGameState in ("Q", "R") or "forfeit" in self.detailedState.casefold()


class _Stage(Part):
    status: _Status


class Progress(Part):
    gameData: _Stage


class Person(Part):
    id: str = ""
    fullName: Name | None = None


class _Named(Part):
    id: str = ""
    name: str = ""


class _Record(Part):
    wins: Count | None = None
    losses: Count | None = None


class Club(Part):
    name: Words
    teamName: Words
    clubName: Words | None = None
    record: _Record = _Record()
    sport: _Named = _Named(id="1")
    league: _Named = _Named()
    venue: _Named = _Named()
    springVenue: _Named = _Named()


class _Clubs(Part):
    home: Club
    away: Club


class _Place(Part):
    city: str = ""
    state: str = ""
    country: str = ""


class _Venue(_Named):
    location: _Place = _Place()


class _Kind(Part):
    type: str = "R"
    season: str = ""
    doubleHeader: str = "N"
    gameNumber: Count | None = None


class _When(Part):
    officialDate: datetime.date | None = None
    resumeDate: str | None = None


class GameData(Part):
    status: _Status
    game: _Kind = _Kind()
    datetime: _When = _When()
    teams: _Clubs
    venue: _Venue = _Venue()


class Line(Part):
    runs: Count | None = None
    hits: Count | None = None
    errors: Count | None = None
    isWinner: bool | None = None


class _Lines(Part):
    home: Line = Line()
    away: Line = Line()


class _LineScore(Part):
    innings: list[_Lines] = []
    teams: _Lines
    scheduledInnings: Count | None = None


class _Stats(Part):
    batting: dict[str, Any] = {}
    pitching: dict[str, Any] = {}
    fielding: dict[str, Any] = {}


class _Position(Part):
    abbreviation: str = ""


class Player(Part):
    person: Person
    position: _Position = _Position()
    battingOrder: str = ""
    stats: _Stats = _Stats()
    seasonStats: _Stats = _Stats()


class Roster(Part):
    players: dict[str, Player]
    pitchers: list[str] = []


class _Rosters(Part):
    home: Roster
    away: Roster


class _BoxScore(Part):
    teams: _Rosters


class Result(Part):
    event: str | None = None
    eventType: str | None = None
    rbi: Count = 0
    description: str = ""


class _About(Part):
    inning: Count
    halfInning: str


class _Outs(Part):
    outs: Count | None = None


class _Matchup(Part):
    batter: Person
    pitcher: Person


class _Movement(Part):
    end: str | None = None
    isOut: bool | None = None


class _RunnerDetails(Result):
    runner: Person
    playIndex: int | None = None
    rbi: Any = None


class _Credit(Part):
    player: Person = Person()
    credit: str = ""


class Runner(Part):
    movement: _Movement
    details: _RunnerDetails
    credits: list[_Credit] = []


class _EventDetails(Part):
    eventType: str | None = None


class PlayEvent(Part):
    details: _EventDetails = _EventDetails()
    player: Person = Person()
    replacedPlayer: Person = Person()
    position: _Position = _Position()


class Turn(Part):
    result: Result
    about: _About
    count: _Outs = _Outs()
    matchup: _Matchup
    runners: list[Runner] = []
    playEvents: list[PlayEvent] = []


class _Plays(Part):
    allPlays: list[Turn] = []


class _LiveData(Part):
    linescore: _LineScore
    boxscore: _BoxScore
    plays: _Plays = _Plays()
    decisions: dict[str, Person] = {}


class Feed(Part):
    gameData: GameData
    liveData: _LiveData

"""The reader for the MLB Stats API's `feed/live`."""

import datetime
from collections.abc import Iterator, Sequence
from typing import Any

from d2t_jax.data.games.fields import Count, Name, Part, Words, not_final
from d2t_jax.data.games.game import Setting
from d2t_jax.data.json_records import validate
from d2t_jax.sports.baseball.files.events import AUTOMATIC_RUNNER, BETWEEN_PITCHES, event_named
from d2t_jax.sports.baseball.files.feeds import FeedTeam, Fields, game_of
from d2t_jax.sports.baseball.game import Ballgame

_ENDED = ("F", "O")  # The codes for final, and for over but not yet official.
_ROUNDS = {
    "F": "Wild Card Series",
    "D": "Division Series",
    "L": "League Championship Series",
    "W": "World Series",
}
# The corpus's column for each of the feed's.
_BATTING = {
    **{"atBats": "ab", "runs": "r", "hits": "h", "doubles": "d", "triples": "t", "homeRuns": "hr"},
    **{"rbi": "rbi", "baseOnBalls": "bb", "strikeOuts": "so", "stolenBases": "sb"},
    **{"caughtStealing": "cs", "hitByPitch": "hbp", "sacFlies": "sf"},
}
_PITCHING = {
    **{"inningsPitched": "p_ip1", "outs": "p_out", "hits": "p_h", "runs": "p_r", "strikes": "p_s"},
    **{"earnedRuns": "p_er", "baseOnBalls": "p_bb", "strikeOuts": "p_so", "homeRuns": "p_hr"},
    **{"numberOfPitches": "p_np", "battersFaced": "p_bf"},
}
_SEASON = {"wins": "p_w", "losses": "p_l", "saves": "p_sv", "era": "p_era"}
_DECISIONS = {"winner": "p_win", "loser": "p_loss", "save": "p_save"}
_BASES = {"1B": "b1", "2B": "b2", "3B": "b3"}


class _Status(Part):
    abstractGameState: str
    codedGameState: str = "F"
    detailedState: str = ""


class _Stage(Part):
    status: _Status


class _Progress(Part):
    gameData: _Stage


class _Person(Part):
    id: str = ""
    fullName: Name | None = None


class _Named(Part):
    id: str = ""
    name: str = ""


class _Record(Part):
    wins: Count | None = None
    losses: Count | None = None


class _Club(Part):
    name: Words
    teamName: Words
    clubName: Words | None = None
    record: _Record = _Record()
    sport: _Named = _Named()


class _Clubs(Part):
    home: _Club
    away: _Club


class _Place(Part):
    city: str = ""


class _Venue(_Named):
    location: _Place = _Place()


class _Kind(Part):
    type: str = "R"


class _When(Part):
    officialDate: datetime.date | None = None
    resumeDate: str | None = None


class _GameData(Part):
    game: _Kind = _Kind()
    datetime: _When = _When()
    teams: _Clubs
    venue: _Venue = _Venue()


class _Line(Part):
    runs: Count | None = None
    hits: Count | None = None
    errors: Count | None = None


class _Lines(Part):
    home: _Line = _Line()
    away: _Line = _Line()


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


class _Player(Part):
    person: _Person
    position: _Position = _Position()
    battingOrder: str = ""
    stats: _Stats = _Stats()
    seasonStats: _Stats = _Stats()


class _Roster(Part):
    players: dict[str, _Player]
    pitchers: list[str] = []


class _Rosters(Part):
    home: _Roster
    away: _Roster


class _BoxScore(Part):
    teams: _Rosters


class _Result(Part):
    event: str | None = None
    eventType: str | None = None
    rbi: Count = 0


class _About(Part):
    inning: Count
    halfInning: str


class _Outs(Part):
    outs: Count | None = None


class _Matchup(Part):
    batter: _Person
    pitcher: _Person


class _Movement(Part):
    end: str | None = None
    isOut: bool | None = None


class _RunnerDetails(_Result):
    runner: _Person
    playIndex: int | None = None
    rbi: Any = None


class _Credit(Part):
    player: _Person = _Person()
    credit: str = ""


class _Runner(Part):
    movement: _Movement
    details: _RunnerDetails
    credits: list[_Credit] = []


class _EventDetails(Part):
    eventType: str | None = None


class _PlayEvent(Part):
    details: _EventDetails = _EventDetails()


class _Play(Part):
    result: _Result
    about: _About
    count: _Outs = _Outs()
    matchup: _Matchup
    runners: list[_Runner] = []
    playEvents: list[_PlayEvent] = []


class _Plays(Part):
    allPlays: list[_Play] = []


class _LiveData(Part):
    linescore: _LineScore
    boxscore: _BoxScore
    plays: _Plays = _Plays()
    decisions: dict[str, _Person] = {}


class _Feed(Part):
    gameData: _GameData
    liveData: _LiveData


def parse_game(value: Any, where: str) -> Ballgame:
    status = validate(_Progress, value, where).gameData.status
    # A postponed game is "Final" too, and only its code shows that it was not played.
    if status.abstractGameState != "Final" or status.codedGameState not in _ENDED:
        raise not_final(where, f"{status.detailedState or status.abstractGameState:.40}")
    feed = validate(_Feed, value, where)
    data, live, kind = feed.gameData, feed.liveData, feed.gameData.game.type
    rosters = (live.boxscore.teams.home, live.boxscore.teams.away)
    names = {x.person.id: x.person.fullName for roster in rosters for x in roster.players.values()}
    setting = Setting(
        league="MLB" if data.teams.home.sport.id == "1" else data.teams.home.sport.name,
        pronouns="he",
        venue=data.venue.name,
        place=data.venue.location.city,
        is_postseason=kind in _ROUNDS,
        round=_ROUNDS.get(kind, ""),
    )
    return game_of(
        _team(feed, "home"),
        _team(feed, "away"),
        _plays(live.plays.allPlays, names),
        where,
        # A suspended game keeps the date on which it began, which is not when it was won.
        date=None if data.datetime.resumeDate else data.datetime.officialDate,
        scheduled_innings=live.linescore.scheduledInnings,
        setting=setting,
    )


def _team(feed: _Feed, side: str) -> FeedTeam:
    live, is_regular = feed.liveData, feed.gameData.game.type == "R"
    club: _Club = getattr(feed.gameData.teams, side)
    roster: _Roster = getattr(live.boxscore.teams, side)
    totals: _Line = getattr(live.linescore.teams, side)
    line = {
        **{"team_runs": totals.runs, "team_hits": totals.hits, "team_errors": totals.errors},
        "innings": [getattr(inning, side).runs for inning in live.linescore.innings],
    }
    order = {person: at for at, person in enumerate(roster.pitchers)}
    players = sorted(
        roster.players.values(), key=lambda x: (x.battingOrder or "~", order.get(x.person.id, 99))
    )
    rows = [_row(player, live.decisions, is_regular=is_regular) for player in players]
    # Outside the regular season, the record is that of the series or of spring training.
    wins, losses = club.record.wins, club.record.losses
    record = (
        {"WINS": wins, "LOSSES": losses}
        if is_regular and wins is not None and losses is not None
        else {}
    )
    starter = next((x.person.fullName for x in players if order.get(x.person.id) == 0), None)
    # `locationName` may be "Bronx", so the city is what the whole name has before the club's.
    name = club.clubName or club.teamName.replace("D-backs", "Diamondbacks")
    city = club.name.removesuffix(name).strip() if club.name.endswith(name) else ""
    return FeedTeam(city, name, line, rows, record, starter)


def _row(player: _Player, decisions: dict[str, _Person], *, is_regular: bool) -> Fields:
    stats, season = player.stats, player.seasonStats
    row: Fields = {"full_name": player.person.fullName}
    row |= {column: stats.batting.get(name) for name, column in _BATTING.items()}
    row |= {column: stats.pitching.get(name) for name, column in _PITCHING.items()}
    if stats.batting or stats.pitching:
        row |= {"pos": player.position.abbreviation, "e": stats.fielding.get("errors")}
    if stats.batting and is_regular:
        row["avg"] = season.batting.get("avg")
    if stats.pitching:
        row |= {x: season.pitching.get(name) for name, x in _SEASON.items() if is_regular}
        row |= {
            _DECISIONS[name]: "true"
            for name, x in decisions.items()
            if x.id == player.person.id and name in _DECISIONS
        }
    return row


def _plays(
    turns: Sequence[_Play], names: dict[str, str | None]
) -> Iterator[tuple[int, bool, Fields]]:
    """Yields each turn at bat, after the steals, wild pitches and the like that came during it."""
    half, outs = None, 0
    for turn in turns:
        when = (turn.about.inning, turn.about.halfInning == "bottom")
        half, outs = when, outs if when == half else 0
        if any(x.details.eventType == "runner_placed" for x in turn.playEvents):
            yield *when, {"event": AUTOMATIC_RUNNER}
        people = {"batter": turn.matchup.batter.fullName, "pitcher": turn.matchup.pitcher.fullName}
        last, moves = len(turn.playEvents) - 1, dict[int, list[_Runner]]()
        for runner in turn.runners:
            at = runner.details.playIndex
            is_early = at is not None and at < last and _event(runner.details) in BETWEEN_PITCHES
            moves.setdefault(at if at is not None and is_early else last, []).append(runner)
        for at in sorted(moves.keys() - {last}):
            outs += sum(bool(x.movement.isOut) for x in moves[at])
            event = {"event": _event(moves[at][0].details), "o": min(outs, 3)}
            yield *when, people | event | _running(moves[at], None, names)
        outs = outs if turn.count.outs is None else turn.count.outs
        if name := _event(turn.result):  # A turn that the game's end cut short has no result.
            event = {"event": name, "o": turn.count.outs, "rbi": turn.result.rbi}
            yield *when, people | event | _running(moves.get(last, []), people["batter"], names)


def _event(result: _Result) -> str:
    return event_named(result.event or result.eventType or "")


def _running(
    runners: Sequence[_Runner], batter: str | None, names: dict[str, str | None]
) -> Fields:
    """Returns who scored and who reached each base on one play, and who erred."""
    ends = {x.details.runner.fullName: x.movement.end for x in runners}
    scorers = [x.details.runner.fullName for x in runners if x.movement.end == "score"]
    errors = (x.player.id for runner in runners for x in runner.credits if "error" in x.credit)
    return {
        "runs": len(scorers),
        "scorers": [name for name in scorers if name != batter],
        "fielder_error": names.get(next(errors, "")),
        **{field: [x for x, end in ends.items() if end == base] for base, field in _BASES.items()},
    }

"""The reader for the MLB Stats API's `feed/live`."""

from typing import Any

from d2t_jax.data.games.doubts import FORFEIT, doubted
from d2t_jax.data.games.fields import forfeited, not_final
from d2t_jax.data.json_records import validate
from d2t_jax.errors import InputError, or_refusal
from d2t_jax.sports.baseball.files.feeds import FeedTeam, Fields, game_of
from d2t_jax.sports.baseball.files.stats_api_fields import (
    Club,
    Feed,
    Line,
    Person,
    Player,
    Progress,
    Roster,
)
from d2t_jax.sports.baseball.files.stats_api_plays import plays_of
from d2t_jax.sports.baseball.files.stats_api_setting import setting_of
from d2t_jax.sports.baseball.game import Ballgame

_ENDED = ("F", "O")  # The codes for final, and for over but not yet official.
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


def parse_game(value: Any, where: str) -> Ballgame:
    status = validate(Progress, value, where).gameData.status
    # A postponed game is "Final" too, and only its code shows that it was not played.
    is_over = status.abstractGameState == "Final" and status.codedGameState in _ENDED
    if not is_over and not status.is_forfeit:
        raise not_final(where, f"{status.detailedState or status.abstractGameState:.40}")
    if status.is_forfeit:
        game = or_refusal(_game, value, where)
        if isinstance(game, InputError):
            raise forfeited(where)
        return doubted(game, FORFEIT, where)
    return _game(value, where)


def _game(value: Any, where: str) -> Ballgame:
    feed = validate(Feed, value, where)
    when, score = feed.gameData.datetime, feed.liveData.linescore
    home_lead = (score.teams.home.runs or 0) - (score.teams.away.runs or 0)
    setting = setting_of(feed.gameData, has_home_won=home_lead > 0)
    if setting.is_forfeit:
        # A forfeit has a winning pitcher only if it was awarded to the team that led.
        leader = score.teams.home if home_lead > 0 else score.teams.away
        is_awarded = (
            "winner" in feed.liveData.decisions if leader.isWinner is None else leader.isWinner
        )
        if not home_lead or not is_awarded:
            raise forfeited(where)
    is_regular = setting.kind == "regular season"
    return game_of(
        _team(feed, "home", is_regular=is_regular),
        _team(feed, "away", is_regular=is_regular),
        plays_of(feed),
        where,
        # A suspended game keeps the date on which it began, which is not when it was won.
        date=None if when.resumeDate else when.officialDate,
        scheduled_innings=score.scheduledInnings,
        setting=setting,
        sides_known=not setting.is_neutral,
    )


def _team(feed: Feed, side: str, *, is_regular: bool) -> FeedTeam:
    live = feed.liveData
    club: Club = getattr(feed.gameData.teams, side)
    roster: Roster = getattr(live.boxscore.teams, side)
    totals: Line = getattr(live.linescore.teams, side)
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


def _row(player: Player, decisions: dict[str, Person], *, is_regular: bool) -> Fields:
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

"""What ESPN's summary of a game holds in every sport: the teams, the score and the box score."""

import dataclasses
import datetime
import re
from collections.abc import Iterator
from typing import Any, NamedTuple, TypeVar

from d2t_jax.data.games.doubts import FORFEIT, doubted
from d2t_jax.data.games.espn_fields import (
    REGULAR_SEASON,
    AthleteRow,
    Competitor,
    Group,
    Progress,
    Summary,
)
from d2t_jax.data.games.espn_setting import day_of, is_college, setting_of
from d2t_jax.data.games.fields import forfeited, not_final, own_city
from d2t_jax.data.games.game import Game, Setting, Team
from d2t_jax.data.json_records import validate
from d2t_jax.errors import InputError

FIELDS = ("header",)
_RANKED = 25  # ESPN gives the other teams a rank of 99, or none.
_Game = TypeVar("_Game", bound=Game)


class EspnSide(NamedTuple):
    """One team. `record` is its wins and losses after a game of the regular season."""

    id: str
    city: str
    name: str
    line: Competitor
    periods: list[int]
    record: dict[str, int]
    groups: list[Group]


class EspnGame(NamedTuple):
    home: EspnSide
    visitors: EspnSide
    setting: Setting
    regulation: int | None
    date: datetime.date | None
    is_college: bool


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
        state = validate(Progress, first[0], f"{where}: header.competitions.0").status.type
        box_score = value.get("boxscore")
        if state.is_forfeit and not (isinstance(box_score, dict) and box_score.get("players")):
            raise forfeited(where)
        if not state.completed and not state.is_forfeit:
            raise not_final(where, f"{state.description:.40}")
    summary = validate(Summary, value, where)
    competitors, setting = summary.header.competitions[0].competitors, setting_of(summary)
    loser, leader = sorted(competitors, key=lambda line: line.score)
    if setting.is_forfeit and not (
        leader.winner and leader.score > loser.score and leader.linescores
    ):
        raise forfeited(where)
    sides = {line.homeAway: _side(line, summary, setting, where) for line in competitors}
    if len(sides) < 2:
        raise InputError(f"{where}: field homeAway: the same for both teams. Correct one.")
    return EspnGame(
        home=sides["home"],
        visitors=sides["away"],
        setting=setting,
        regulation=summary.format.regulation.periods,
        date=day_of(summary, setting),
        is_college=is_college(summary.header),
    )


def _side(line: Competitor, summary: Summary, setting: Setting, where: str) -> EspnSide:
    team = line.team
    groups = next((x.statistics for x in summary.boxscore.players if x.team.id == team.id), None)
    if groups is None or not (name := team.name or team.location):
        raise InputError(
            f"{where}: field boxscore.players: has no named team with the id {team.id!r:.20}. "
            "Save the summary again."
        )
    # A playoff game shows the regular season's record, which is not the one after that game.
    # A college's record goes on through its conference's tournament.
    is_counted = setting.kind == "regular season" or (
        is_college(summary.header)
        and setting.kind == "tournament"
        and summary.header.season.type == REGULAR_SEASON
    )
    total = _record(line, "total") if is_counted else None
    record = {"WINS": total[0], "LOSSES": total[1]} if total else {}
    periods = [x.displayValue for x in line.linescores if isinstance(x.displayValue, int)]
    return EspnSide(team.id, own_city(team.location, name), name, line, periods, record, groups)


def _record(line: Competitor, kind: str) -> tuple[int, int] | None:
    """Returns the wins and losses of one kind. A record of 0-0 is one that the feed lacks."""
    summary = next((record.summary for record in line.record if record.type == kind), "")
    found = re.fullmatch(r"(\d{1,3})-(\d{1,3})", summary)
    return (int(found[1]), int(found[2])) if found and summary != "0-0" else None


def with_setting(game: _Game, summary: EspnGame, where: str) -> _Game:
    """Returns a sport's game with the summary's day, setting, schools and rankings."""
    game = dataclasses.replace(
        game,
        home=_with_standing(game.home, summary.home.line, summary),
        visitors=_with_standing(game.visitors, summary.visitors.line, summary),
        date=summary.date,
        setting=summary.setting,
        sides_known=not summary.setting.is_neutral,
    )
    return doubted(game, FORFEIT, where) if summary.setting.is_forfeit else game


def _with_standing(team: Team, line: Competitor, summary: EspnGame) -> Team:
    if not summary.is_college:
        return team
    # Once records are no longer kept, in the national tournaments, a rank may be a seed.
    is_ranked = line.rank is not None and 1 <= line.rank <= _RANKED
    is_a_seed = summary.setting.is_postseason and "WINS" not in team.stats
    return dataclasses.replace(
        team,
        school=line.team.location,
        rank=line.rank if is_ranked and not is_a_seed else None,
        conference_record=_record(line, "vsconf") if summary.setting.conference else None,
    )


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

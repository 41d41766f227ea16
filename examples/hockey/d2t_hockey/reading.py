"""Reads a game from JSON. Totals follow from the list of goals, so they cannot disagree with it."""

import datetime
from collections.abc import Iterator, Sequence
from typing import Annotated, Any

import pydantic

from d2t_hockey.game import OVERTIME, Goal, HockeyGame
from d2t_jax.sports.kit import Count, InputError, Name, Player, Team, validate


class _Skater(pydantic.BaseModel):
    name: Name
    shots: Count
    penalty_minutes: Count = 0


class _Goalie(pydantic.BaseModel):
    name: Name
    saves: Count


class _Side(pydantic.BaseModel):
    city: Name
    name: Name
    goalie: _Goalie
    skaters: list[_Skater]


class _Goal(pydantic.BaseModel):
    period: Annotated[int, pydantic.Field(ge=1, le=OVERTIME)]
    scorer: Name
    assists: tuple[Name, ...] = ()
    power_play: bool = False


class _File(pydantic.BaseModel):
    date: datetime.date | None = None
    home: _Side
    away: _Side
    goals: list[_Goal]


def parse_game(value: Any, where: str) -> HockeyGame:
    """Returns the game of one JSON record. `where` opens any error message."""
    file = validate(_File, value, where)
    goals = sorted((Goal(**dict(goal)) for goal in file.goals), key=lambda goal: goal.period)
    players = [*_players(file.home, goals, home=True), *_players(file.away, goals, home=False)]
    names = [file.home.name, file.away.name, *(player.name for player in players)]
    if twice := [name for name in names if names.count(name) > 1]:
        raise InputError(f"{where}: {twice[0]} is listed twice. Give each a name of its own.")
    skaters = {skater.name for side in (file.home, file.away) for skater in side.skaters}
    if unknown := {name for goal in goals for name in (goal.scorer, *goal.assists)} - skaters:
        raise InputError(f"{where}: field goals: {min(unknown)} is no skater. Add him to a team.")
    return HockeyGame(
        home=_team(file.home, goals, home=True),
        visitors=_team(file.away, goals, home=False),
        players=tuple(players),
        date=file.date,
        goals=tuple(goals),
    )


def _players(side: _Side, goals: Sequence[Goal], *, home: bool) -> Iterator[Player]:
    for skater in side.skaters:
        name, stats = skater.name, skater.model_dump(exclude={"name"})
        stats["goals"] = sum(goal.scorer == name for goal in goals)
        stats["assists"] = sum(name in goal.assists for goal in goals)
        yield Player(label=name, name=name, home=home, position="skater", stats=stats)
    name, stats = side.goalie.name, {"saves": side.goalie.saves}
    yield Player(label=name, name=name, home=home, position="goalie", stats=stats)


def _team(side: _Side, goals: Sequence[Goal], *, home: bool) -> Team:
    own = [goal.period for goal in goals if goal.scorer in (x.name for x in side.skaters)]
    stats = {f"period_{period}": own.count(period) for period in range(1, OVERTIME)}
    stats |= {"goals": len(own), "shots": sum(skater.shots for skater in side.skaters)}
    return Team(label=side.name, name=side.name, city=side.city, home=home, stats=stats)

"""The reader for ESPN's summary of an NBA, WNBA or college basketball game."""

import dataclasses
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from d2t_jax.data.games import espn
from d2t_jax.data.games.espn import EspnGame, EspnSide, Reference
from d2t_jax.data.games.fields import Count, Part
from d2t_jax.data.json_records import validate
from d2t_jax.errors import warn
from d2t_jax.sports.basketball.files.feeds import FeedRow, FeedSide, game_of
from d2t_jax.sports.basketball.game import Basket, BasketballGame

FIELDS = espn.FIELDS
_CLOCK = re.compile(r"(?:([0-9]{1,2}):)?([0-9]{1,2}(?:\.[0-9]+)?)")  # As in 11:07 or 38.2.


class _Period(Part):
    number: Count


class _Clock(Part):
    displayValue: str = ""


class _Participant(Part):
    athlete: Reference = Reference()


class _Play(Part):
    period: _Period
    clock: _Clock = _Clock()
    scoreValue: Count = 0
    team: Reference = Reference()
    participants: list[_Participant] = []


class _Plays(Part):
    plays: list[_Play]


def is_basketball(value: Any) -> bool:
    return bool(re.search("basketball|nba", espn.league_of(value)))


def parse_game(value: Any, where: str) -> BasketballGame:
    summary = espn.parse_summary(value, where)
    sides, setting = (summary.home, summary.visitors), summary.setting
    regulation = summary.regulation or (2 if espn.league_of(value).startswith("mens") else 4)
    # The women's game was once in halves, which some summaries do not say.
    regulation = 2 if len(summary.home.periods) in (2, 3) else regulation
    home, visitors = (_side(side, where) for side in sides)
    game = game_of(
        home, visitors, where, regulation, setting=setting, sides_known=not setting.is_neutral
    )
    plays = value.get("plays") if isinstance(value.get("plays"), list) else []
    scoring = [play for play in plays if isinstance(play, dict) and play.get("scoringPlay")]
    rows = (row for side in sides[::-1] for _, row, _ in espn.rows_of(side.groups[0], where))
    labels = {
        row.athlete.id: x.label for row, x in zip(rows, game.players, strict=True) if x.played
    }
    baskets = tuple(_baskets(validate(_Plays, {"plays": scoring}, where).plays, summary, labels))
    if baskets and not _add_up(baskets, sides):
        warn(f"{where}: the plays do not add up to the score of each period, and are not used.")
        return game
    return dataclasses.replace(game, baskets=baskets)


def _side(side: EspnSide, where: str) -> FeedSide:
    group = side.groups[0]
    rows = [
        FeedRow(name, "starter" if row.starter and cells else None, cells)
        for name, row, cells in espn.rows_of(group, where)
    ]
    totals = dict(zip(group.labels, group.totals, strict=False))
    return FeedSide(side.city, side.name, side.line.score, rows, totals, side.periods, side.record)


def _baskets(
    plays: Sequence[_Play], summary: EspnGame, labels: Mapping[str, str]
) -> Iterator[Basket]:
    """The score is counted from the plays, since the feed's own running score sometimes falls."""
    score = Counter[bool]()
    for play in plays:
        home, clock = play.team.id == summary.home.id, _CLOCK.fullmatch(play.clock.displayValue)
        score[home] += play.scoreValue
        left = 60 * int(clock[1] or 0) + float(clock[2]) if clock else None
        scorer = labels.get(play.participants[0].athlete.id) if play.participants else None
        after = (score[True], score[False])
        yield Basket(play.period.number, left, home, scorer, play.scoreValue, after)


def _add_up(baskets: Sequence[Basket], sides: Sequence[EspnSide]) -> bool:
    points = Counter[tuple[bool, int]]()
    for basket in baskets:
        points[basket.home, basket.period] += basket.points
    return baskets[-1].score == tuple(side.line.score for side in sides) and all(
        points[side is sides[0], period] == scored
        for side in sides
        for period, scored in enumerate(side.periods, 1)
    )

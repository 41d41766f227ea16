"""The reader for ESPN's summary of an NBA, WNBA or college basketball game."""

import dataclasses
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from d2t_jax.data.games import espn
from d2t_jax.data.games.doubts import doubted
from d2t_jax.data.games.espn import EspnGame, EspnSide
from d2t_jax.data.games.espn_fields import Reference
from d2t_jax.data.games.fields import Count, Part
from d2t_jax.data.json_records import validate
from d2t_jax.sports.basketball.files.agreement import G_LEAGUE_FREE_THROW
from d2t_jax.sports.basketball.files.feeds import FeedRow, FeedSide, game_of
from d2t_jax.sports.basketball.game import Basket, BasketballGame

FIELDS = espn.FIELDS
_CLOCK = re.compile(r"(?:([0-9]{1,2}):)?([0-9]{1,2}(?:\.[0-9]+)?)")  # As in 11:07 or 38.2.
_G_LEAGUE = "nba-development"
# The words of each kind of two-point shot, in a play's type.
_TWOS = {
    "dunk": r"\bdunk",
    "tip-in": r"\btip(?:\b|shot)",
    "layup": r"\blay-?up",
    "hook shot": r"\bhook ?shot",
    "jumper": r"\bjump(?:er| ?shot)",
}


class _Period(Part):
    number: Count


class _Clock(Part):
    displayValue: str = ""


class _Participant(Part):
    athlete: Reference = Reference()


class _Type(Part):
    text: str = ""


class _Play(Part):
    type: _Type = _Type()
    text: str = ""
    period: _Period
    clock: _Clock = _Clock()
    scoreValue: Count = 0
    team: Reference = Reference()
    participants: list[_Participant] = []

    @property
    def seconds_left(self) -> float | None:
        clock = _CLOCK.fullmatch(self.clock.displayValue)
        return 60 * int(clock[1] or 0) + float(clock[2]) if clock else None

    @property
    def shot(self) -> str:
        if re.search("free ?throw", f"{self.type.text} {self.text}", re.IGNORECASE):
            return "free throw"
        if self.scoreValue != 2:
            return {1: "free throw", 3: "3-pointer"}.get(self.scoreValue, "")
        words = self.type.text.casefold()
        return next((shot for shot, form in _TWOS.items() if re.search(form, words)), "")


class _Plays(Part):
    plays: list[_Play]


def is_basketball(value: Any) -> bool:
    return bool(re.search("basketball|nba", espn.league_of(value)))


def parse_game(value: Any, where: str) -> BasketballGame:
    summary = espn.parse_summary(value, where)
    sides = (summary.home, summary.visitors)
    regulation = summary.regulation or (2 if espn.league_of(value).startswith("mens") else 4)
    # The women's game was once in halves, which some summaries do not say.
    regulation = 2 if len(summary.home.periods) in (2, 3) else regulation
    home, visitors = (_side(side, where) for side in sides)
    free_throw = G_LEAGUE_FREE_THROW if espn.league_of(value) == _G_LEAGUE else 1
    game = espn.with_setting(game_of(home, visitors, where, regulation, free_throw), summary, where)
    plays = value.get("plays") if isinstance(value.get("plays"), list) else []
    scoring = [play for play in plays if isinstance(play, dict) and play.get("scoringPlay")]
    rows = (row for side in sides[::-1] for _, row, _ in espn.rows_of(side.groups[0], where))
    labels = {
        row.athlete.id: x.label for row, x in zip(rows, game.players, strict=True) if x.played
    }
    baskets = tuple(_baskets(validate(_Plays, {"plays": scoring}, where).plays, summary, labels))
    if baskets and not _add_up(baskets, sides):
        doubt = "the plays do not add up to the score of each period, and are not used."
        return doubted(game, doubt, where)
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
    if all(play.seconds_left is not None for play in plays):
        # A play that the scorer corrected may be listed long after its time.
        plays = sorted(plays, key=lambda play: (play.period.number, -(play.seconds_left or 0)))
    score = Counter[bool]()
    for play in plays:
        home = play.team.id == summary.home.id
        score[home] += play.scoreValue
        yield Basket(
            period=play.period.number,
            seconds_left=play.seconds_left,
            home=home,
            scorer=labels.get(play.participants[0].athlete.id) if play.participants else None,
            points=play.scoreValue,
            score=(score[True], score[False]),
            shot=play.shot,
        )


def _add_up(baskets: Sequence[Basket], sides: Sequence[EspnSide]) -> bool:
    points = Counter[tuple[bool, int]]()
    for basket in baskets:
        points[basket.home, basket.period] += basket.points
    return baskets[-1].score == tuple(side.line.score for side in sides) and all(
        points[side is sides[0], period] == scored
        for side in sides
        for period, scored in enumerate(side.periods, 1)
    )

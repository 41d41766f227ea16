"""The course of a basketball game: its leads, its runs and its rallies."""

import dataclasses
from collections.abc import Iterator, Sequence
from typing import Any

from d2t_jax.data.games.game import Game, Player, Team
from d2t_jax.facts.claims import Evidence
from d2t_jax.facts.fact import Fact
from d2t_jax.facts.game_facts import GameFacts, cells_of, stated
from d2t_jax.facts.timeline import Standing
from d2t_jax.sports.basketball.game import HALVES, Basket, BasketballGame, as_basketball

LARGE_COMEBACK = 10
_SIDE_MINUTES, _OVERTIME_MINUTES = (240, 200), 25


def periods(game: BasketballGame) -> tuple[str, ...]:
    """Returns the scope of each period of regulation, and then that of all the overtimes."""
    return (
        ("HALF1", "HALF2", "OT") if HALVES[0] in game.home.stats else ("Q1", "Q2", "Q3", "Q4", "OT")
    )


def scope_of(game: BasketballGame, basket: Basket) -> str:
    """Returns the period of a basket."""
    return periods(game)[: basket.period][-1]


def _score(basket: Basket, team: Team) -> tuple[int, int]:
    """Returns a team's points and the other's, after a basket."""
    return basket.score if team.home else (basket.score[1], basket.score[0])


def lead(basket: Basket, team: Team) -> int:
    """Returns by how much a team led after a basket."""
    return _score(basket, team)[0] - _score(basket, team)[1]


def cell_of(basket: Basket) -> Evidence:
    return Evidence("game", f"period {basket.period}", f"{basket.score[1]}-{basket.score[0]}")


def standings(game: Game) -> Iterator[Standing]:
    """Yields the score after each basket."""
    own = as_basketball(game)
    for basket in own.baskets:
        left = basket.seconds_left
        clock = None if left is None else f"{int(left) // 60}:{int(left) % 60:02}"
        yield Standing(basket.score, scope_of(own, basket), cell_of(basket), basket.scorer, clock)


def score_after(measure: str, label: str, basket: Basket, team: Team, scope: str) -> Fact:
    """Returns the fact of the score after a basket, with the points of `team` first."""
    pair = _score(basket, team)
    return stated(measure, label, pair, [cell_of(basket)], f"{pair[0]}-{pair[1]}", scope=scope)


def overtimes(facts: GameFacts, game: BasketballGame) -> int | None:
    """Returns how many there were, as the file says or as both sides' minutes show."""
    if game.overtimes is not None or not facts.value("PTS", game.winner, scope="OT"):
        return game.overtimes
    minutes = [sum(x.stats.get("MIN", 0) for x in game.roster(team)) for team in game.teams]
    counts = (
        count
        for count in range(1, 8)
        for full in _SIDE_MINUTES
        if all(abs(x - full - count * _OVERTIME_MINUTES) <= 4 for x in minutes)
    )
    return next(counts, None)


def of_team(facts: GameFacts, game: BasketballGame, team: Team) -> Iterator[Fact]:
    """Yields a team's largest lead and deficit, its comeback, and its best run of each period."""
    label, other = team.label, game.opponent(team)
    breaks = [
        [facts.cell(x, y) for y in (*HALVES[:1], "PTS_QTR1", "PTS_QTR2", "PTS_QTR3")]
        for x in (team, other)
    ]
    known = [(own, theirs) for own, theirs in zip(*breaks, strict=True) if own and theirs]
    gaps = [sum(int(b.number - a.number) for a, b in known[:n]) for n in range(1, len(known) + 1)]
    deficit, cells = max(gaps, default=0), cells_of(*(x for pair in known for x in pair))
    if game.baskets:
        low, high = (pick(game.baskets, key=lambda x: lead(x, team)) for pick in (min, max))
        deficit, cells = max(0, -lead(low, team)), (cell_of(low),)
        yield stated("deficit", label, deficit, cells)
        yield stated("biggest_lead", label, max(0, lead(high, team)), [cell_of(high)])
    if game.won(team) and deficit >= LARGE_COMEBACK:
        yield stated("rallied", label, True, cells)
    for scope in dict.fromkeys(scope_of(game, basket) for basket in game.baskets):
        yield from _run(team, [x for x in game.baskets if scope_of(game, x) == scope], scope)
        if nearest := closest(game, team, scope):
            fact = score_after("closest", label, nearest[-1], other, scope)
            yield dataclasses.replace(fact, also=frozenset(_score(x, other) for x in nearest))


def closest(game: BasketballGame, team: Team, scope: str) -> list[Basket]:
    """Returns the baskets that brought a team nearest, in a period that it trailed throughout."""
    within = [x for x in game.baskets if scope_of(game, x) == scope]
    best = max((lead(x, team) for x in within), default=0)
    return [x for x in within if x.home == team.home and lead(x, team) == best < 0]


def points_by_then(fact: Fact) -> int:
    """Returns the points that both teams had after the last basket that a fact rests on."""
    return sum(map(int, str(fact.cells[-1].value).split("-")))


def worth(run: Any) -> int:
    """Returns how telling a run is, from a team's points in it and the other's."""
    return run[0] - 2 * run[1]


def _run(team: Team, baskets: Sequence[Basket], scope: str) -> Iterator[Fact]:
    """Yields the best run among some baskets. A text may rightly give any other stretch of them."""
    runs: dict[tuple[int, int], Basket] = {}
    for start in (at for at, basket in enumerate(baskets) if basket.home == team.home):
        own = against = 0
        for basket in (x for x in baskets[start:] if x.period == baskets[start].period):
            if basket.home == team.home:
                own += basket.points
            else:
                against += basket.points
            if own > against:
                runs.setdefault((own, against), basket)
    if runs:
        best = max(runs, key=worth)
        cells = [cell_of(last := runs[best])]
        yield stated(
            "run",
            team.label,
            best,
            cells,
            f"{best[0]}-{best[1]}",
            scope=scope,
            also=frozenset(runs),
        )
        if lead(last, team) > 0:
            yield score_after("run_lead", team.label, last, team, scope)


def of_player(game: BasketballGame, player: Player) -> Iterator[Fact]:
    """Yields a player's points in each period, if the baskets hold all of them."""
    for scope in periods(game) if game.points_by_period(player) else ():
        own = [x for x in game.baskets if x.scorer == player.label and scope_of(game, x) == scope]
        yield stated(
            "PTS", player.label, sum(x.points for x in own), map(cell_of, own), scope=scope
        )

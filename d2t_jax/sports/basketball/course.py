"""The course of a basketball game: its leads, its runs and the shot that decided it."""

from collections.abc import Iterator, Sequence
from typing import Any

from d2t_jax.data.games.game import Game, Player, Team
from d2t_jax.facts.claims import Evidence
from d2t_jax.facts.fact import Fact
from d2t_jax.facts.game_facts import GameFacts, cells_of, stated
from d2t_jax.facts.timeline import Standing
from d2t_jax.sports.basketball.game import HALVES, Basket, BasketballGame, as_basketball

LARGE_COMEBACK = 10
_SHOTS = {1: "free throw", 2: "basket", 3: "3-pointer"}
_SIDE_MINUTES, _OVERTIME_MINUTES = (240, 200), 25


def periods(game: BasketballGame) -> tuple[str, ...]:
    """Returns the scope of each period of regulation, and then that of all the overtimes."""
    return (
        ("HALF1", "HALF2", "OT") if HALVES[0] in game.home.stats else ("Q1", "Q2", "Q3", "Q4", "OT")
    )


def _scope(game: BasketballGame, basket: Basket) -> str:
    return periods(game)[: basket.period][-1]


def _score(basket: Basket, team: Team) -> tuple[int, int]:
    """Returns a team's points and the other's, after a basket."""
    return basket.score if team.home else (basket.score[1], basket.score[0])


def _lead(basket: Basket, team: Team) -> int:
    return _score(basket, team)[0] - _score(basket, team)[1]


def _cell(basket: Basket) -> Evidence:
    return Evidence("game", f"period {basket.period}", f"{basket.score[1]}-{basket.score[0]}")


def standings(game: Game) -> Iterator[Standing]:
    """Yields the score after each basket."""
    own = as_basketball(game)
    for basket in own.baskets:
        left = basket.seconds_left
        clock = None if left is None else f"{int(left) // 60}:{int(left) % 60:02}"
        yield Standing(basket.score, _scope(own, basket), _cell(basket), basket.scorer, clock)


def _pair(
    measure: str, label: str, pair: tuple[int, int], cells: Sequence[Evidence], scope: str
) -> Fact:
    return stated(measure, label, pair, cells, f"{pair[0]}-{pair[1]}", scope=scope)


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
        low, high = (pick(game.baskets, key=lambda x: _lead(x, team)) for pick in (min, max))
        deficit, cells = max(0, -_lead(low, team)), (_cell(low),)
        yield stated("deficit", label, deficit, cells)
        yield stated("biggest_lead", label, max(0, _lead(high, team)), [_cell(high)])
    if game.won(team) and deficit >= LARGE_COMEBACK:
        yield stated("rallied", label, True, cells)
    for scope in dict.fromkeys(_scope(game, basket) for basket in game.baskets):
        yield from _run(team, [x for x in game.baskets if _scope(game, x) == scope], scope)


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
        cells = [_cell(last := runs[best])]
        yield stated(
            "run",
            team.label,
            best,
            cells,
            f"{best[0]}-{best[1]}",
            scope=scope,
            also=frozenset(runs),
        )
        if _lead(last, team) > 0:
            yield _pair("run_lead", team.label, _score(last, team), cells, scope)


def go_ahead(game: BasketballGame) -> Basket | None:
    """Returns the basket that put the winner ahead for good."""
    own = (x for x in reversed(game.baskets) if x.home == game.winner.home)
    return next((x for x in own if 0 < _lead(x, game.winner) <= x.points), None)


def of_player(game: BasketballGame, player: Player) -> Iterator[Fact]:
    """Yields a player's points by period, and the go-ahead basket with its period or its time."""
    for scope in periods(game) if game.baskets else ():
        own = [x for x in game.baskets if x.scorer == player.label and _scope(game, x) == scope]
        yield stated("PTS", player.label, sum(x.points for x in own), map(_cell, own), scope=scope)
    if (
        not (basket := go_ahead(game))
        or basket.scorer != player.label
        or basket.points not in _SHOTS
    ):
        return
    label, cells, left = player.label, [_cell(basket)], basket.seconds_left
    scope = "" if basket.period == game.baskets[-1].period else _scope(game, basket)
    text = f"go-ahead {_SHOTS[basket.points]}"
    yield stated("go_ahead_shot", label, text.replace("-", " "), cells, text, scope=scope)
    yield _pair("shot_lead", label, _score(basket, game.winner), cells, scope)
    if left and not scope:
        yield stated("clock", label, _time_left(left), cells)


def _time_left(seconds: float) -> str:
    """Returns "1:12", "14 seconds" or "4.2 seconds"."""
    if seconds >= 60:
        return f"{int(seconds) // 60}:{int(seconds) % 60:02}"
    if seconds == 1:
        return "1 second"
    return f"{seconds:g} seconds" if seconds < 10 else f"{int(seconds)} seconds"

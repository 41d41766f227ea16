"""The facts of how a game was decided: its last go-ahead shot, a tying one, and the last minute."""

from collections.abc import Iterator

from d2t_jax.data.games.game import Player
from d2t_jax.facts.fact import Fact
from d2t_jax.facts.game_facts import stated
from d2t_jax.sports.basketball import course
from d2t_jax.sports.basketball.game import Basket, BasketballGame

FREE_THROW = "free throw"
_SHOTS = {1: FREE_THROW, 2: "basket", 3: "3-pointer"}
_MINUTE = 60


def go_ahead(game: BasketballGame) -> Basket | None:
    """Returns the basket that put the winner ahead for good."""
    own = (x for x in reversed(game.baskets) if x.home == game.winner.home)
    return next((x for x in own if 0 < course.lead(x, game.winner) <= x.points), None)


def tying(game: BasketballGame) -> Basket | None:
    """Returns the basket that sent the game to overtime."""
    regulation = [x for x in game.baskets if course.scope_of(game, x) != "OT"]
    return regulation[-1] if 0 < len(regulation) < len(game.baskets) else None


def is_in_the_last_minute(game: BasketballGame, basket: Basket) -> bool:
    left = basket.seconds_left
    return basket.period == game.baskets[-1].period and left is not None and left < _MINUTE


def of_player(game: BasketballGame, player: Player) -> Iterator[Fact]:
    """Yields what a player did to decide a game whose baskets are known."""
    if (basket := go_ahead(game)) and basket.scorer == player.label:
        # A shot in the last period has its time left, and any other its period.
        is_last = basket.period == game.baskets[-1].period
        scope = "" if is_last else course.scope_of(game, basket)
        yield from _shot("go_ahead_shot", "go-ahead", basket, scope)
        yield course.score_after("shot_lead", player.label, basket, game.winner, scope)
        if is_last:
            yield from _clock("clock", basket)
    if (basket := tying(game)) and basket.scorer == player.label:
        yield from _shot("tying_shot", "tying", basket)
        yield from _clock("tying_clock", basket)
    yield from _last_minute(game, player)


def _kind(basket: Basket) -> str:
    return basket.shot or _SHOTS.get(basket.points, "")


def _shot(measure: str, effect: str, basket: Basket, scope: str = "") -> Iterator[Fact]:
    """Yields a shot's kind. Any field goal may also be called a basket."""
    if kind := _kind(basket):
        text = f"{effect} {kind}"
        plainer = text if kind == FREE_THROW else f"{effect} basket"
        value, also = text.replace("-", " "), frozenset([plainer.replace("-", " ")])
        cells = [course.cell_of(basket)]
        yield stated(measure, basket.scorer, value, cells, text, scope=scope, also=also)


def _clock(measure: str, basket: Basket) -> Iterator[Fact]:
    left = basket.seconds_left
    if left or (left == 0 and _kind(basket) != FREE_THROW):
        yield stated(measure, basket.scorer, _time_left(left), [course.cell_of(basket)])


def _time_left(seconds: float) -> str:
    """Returns "1:12", "14 seconds", "4.2 seconds" or "the buzzer"."""
    if seconds >= _MINUTE:
        return f"{int(seconds) // _MINUTE}:{int(seconds) % _MINUTE:02}"
    if seconds in (0, 1):
        return "1 second" if seconds else "the buzzer"
    return f"{seconds:g} seconds" if seconds < 10 else f"{int(seconds)} seconds"


def _last_minute(game: BasketballGame, player: Player) -> Iterator[Fact]:
    """Yields a player's scoring in the final minute. A game with overtime has several of those."""
    is_timed = all(x.seconds_left is not None for x in game.baskets)
    if not is_timed or tying(game) or game.points_by_period(player) is None:
        return
    own = [x for x in game.baskets if x.scorer == player.label and is_in_the_last_minute(game, x)]
    cells = [course.cell_of(x) for x in own or game.baskets[-1:]]
    yield stated("closing_points", player.label, sum(x.points for x in own), cells)
    free_throws = sum(_kind(x) == FREE_THROW for x in own)
    yield stated("closing_free_throws", player.label, free_throws, cells)

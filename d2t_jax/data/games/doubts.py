"""Records what a reader dropped or could not bear out, so that an editor can be told."""

import dataclasses
from typing import TypeVar

from d2t_jax.data.games.game import Game
from d2t_jax.errors import warn

_Game = TypeVar("_Game", bound=Game)
FORFEIT = "the game was forfeited, and the score is the one at which play stopped."


def doubted(game: _Game, doubt: str, where: str | None = None) -> _Game:
    """Returns the game with one more doubt.

    Args:
        game: The game so far.
        doubt: A sentence without its first capital.
        where: If given, the user is also warned, in a message that opens with this.
    """
    if where is not None:
        warn(f"{where}: {doubt}")
    return dataclasses.replace(game, doubts=(*game.doubts, doubt[0].upper() + doubt[1:]))

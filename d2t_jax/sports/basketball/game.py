"""A basketball game."""

from dataclasses import dataclass
from typing import ClassVar

from d2t_jax.corpora.game import Game


@dataclass(frozen=True, kw_only=True)
class BasketballGame(Game):
    """Its columns are RotoWire's. Only starters have a position, and non-players have no cells."""

    corpus: ClassVar[str] = "rotowire"

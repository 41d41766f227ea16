"""Who took part in a game, without any of its figures. It is all that a finder is shown."""

import dataclasses
import functools
from collections.abc import Mapping
from typing import NamedTuple

from d2t_jax.data.games.game import GAMES_KEPT, Game
from d2t_jax.facts.game_vocabulary import GameVocabulary


class Cast(NamedTuple):
    """A game's names.

    Attributes:
        game: Its teams and players, with no cells, date or plays.
        roles: The role of each player who has one, such as "pitcher", by his label.
    """

    game: Game
    roles: Mapping[str, str]
    vocabulary: GameVocabulary


@functools.lru_cache(GAMES_KEPT)
def cast_of(game: Game, vocabulary: GameVocabulary) -> Cast:
    home, visitors = (dataclasses.replace(x, stats={}) for x in (game.home, game.visitors))
    players = (dataclasses.replace(x, stats={}, position=None) for x in game.players)
    roles = {
        player.label: role
        for role, column in vocabulary.roles.items()
        for player in game.players
        if column in player.stats
    }
    names = Game(home=home, visitors=visitors, players=tuple(players), sides_known=game.sides_known)
    return Cast(names, roles, vocabulary)

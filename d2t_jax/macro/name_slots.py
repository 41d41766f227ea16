"""Slots in place of players' names, for a generator of whole reports that has a small corpus.

A name takes about five pieces, and such a generator learns names by heart instead of copying them.
A slot is one piece, and is met in every game. `<WON0>` is the first of the winners' roster.
"""

import re
from collections.abc import Sequence

from d2t_jax.data.games.game import Game, Player
from d2t_jax.data.games.gold import Sentence
from d2t_jax.data.games.mentions import short_name

_SIDES, _PER_SIDE = ("WON", "LOST"), 40  # A side's further players keep their names.
SLOTS = tuple(f"<{side}{place}>" for side in _SIDES for place in range(_PER_SIDE))
SLOT = rf"<(?:{'|'.join(_SIDES)})\d+>"


class NameSlots:
    """Takes the names of a game's players out of texts, and puts them back."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._players: dict[str, Player] = {}
        for side, team in zip(_SIDES, game.teams, strict=True):
            roster = game.roster(team)
            others = [x for x in game.players if x.home == team.home and x not in roster]
            for place, player in enumerate([*roster, *others][:_PER_SIDE]):
                self._players[f"<{side}{place}>"] = player
        self._slots = {player.label: slot for slot, player in self._players.items()}

    def in_source(self, source: str) -> str:
        """Returns a verbalisation, which calls players by name or by label, with slots for them."""
        changes = {team.full_name: team.full_name for team in self._game.teams}
        changes |= {player.name: slot for slot, player in self._players.items()}
        changes |= self._slots
        longest_first = "|".join(map(re.escape, sorted(changes, key=len, reverse=True)))
        return re.sub(rf"(?<!\S)(?:{longest_first})(?!\S)", lambda name: changes[name[0]], source)

    def in_sentence(self, sentence: Sentence) -> list[str]:
        """Returns a human sentence's tokens, with a slot for each mention of a player."""
        tokens = list(sentence.tokens)
        for mention in reversed(sentence.mentions):
            if mention.label in self._slots:
                tokens[mention.start : mention.end] = [self._slots[mention.label]]
        return tokens

    def filled(self, paragraphs: Sequence[Sequence[str]]) -> list[list[str]]:
        """Returns a report's tokens with names: each in full at first, and afterwards in short."""
        named: set[str] = set()

        def words(token: str) -> list[str]:
            player = self._players.get(token)
            if player is None:
                return [token]
            name = short_name(self._game, player) if token in named else player.name
            named.add(token)
            return self._game.tokenize(name)

        return [[word for token in tokens for word in words(token)] for tokens in paragraphs]

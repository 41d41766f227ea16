"""Checks texts against their games."""

from collections.abc import Iterable

from d2t_jax.corpora.game import Game
from d2t_jax.errors import InputError
from d2t_jax.facts.checking import Checked
from d2t_jax.facts.claims import Claim
from d2t_jax.plans.text_file import listed_texts
from d2t_jax.sports import sport_of


def check(games: Iterable[Game], texts: Iterable[str]) -> list[list[Claim]]:
    """The claims in one text for each game, tokenised or not, each with its verdict and cells.

    Raises:
        InputError: if the texts differ from the games in number, or one is too long.
    """
    given = list(games)
    if not all(isinstance(game, Game) for game in given):
        raise InputError("games: only texts about games can be checked, and these are tables.")
    listed = listed_texts(texts, len(given), "texts", "game")
    return [
        list(Checked(game, sport_of(game).rules).then(text).latest)
        for game, text in zip(given, listed, strict=True)
    ]

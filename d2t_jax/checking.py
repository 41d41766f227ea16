"""Checks texts against their games."""

from collections.abc import Iterable

from d2t_jax.corpora.game import Game
from d2t_jax.errors import InputError
from d2t_jax.facts.checking import Checked
from d2t_jax.facts.claims import Claim
from d2t_jax.sports import sport_of

LONGEST_TEXT = 100_000  # In characters.


def check(games: Iterable[Game], texts: Iterable[str]) -> list[list[Claim]]:
    """The claims in one text for each game, tokenised or not, each with its verdict and cells.

    Raises:
        InputError: if the texts differ from the games in number, or one is too long.
    """
    given = list(games)
    if not all(isinstance(game, Game) for game in given):
        raise InputError("games: only texts about games can be checked, and these are tables.")
    if isinstance(texts, str):
        raise InputError("texts: one string. Give a list with a text for each game.")
    if len(listed := list(texts)) != len(given):
        raise InputError(f"{len(listed)} texts for {len(given)} games. Give one for each game.")
    refuse_long(listed, "texts")
    return [
        list(Checked(game, sport_of(game).rules).then(text).latest)
        for game, text in zip(given, listed, strict=True)
    ]


def refuse_long(texts: Iterable[str], where: str) -> None:
    for number, text in enumerate(texts, 1):
        if len(text) > LONGEST_TEXT:
            raise InputError(
                f"{where}: text {number}: has {len(text):,} characters, and the limit is "
                f"{LONGEST_TEXT:,}. Give one game's report."
            )

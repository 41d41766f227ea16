"""Gives a text the pronouns of a game's players. Every writer of games has learned "he"."""

import functools
import re
import tomllib
from importlib import resources

from d2t_jax.data.games.game import Game, Pronouns

_FEMININE = {"he": "she", "He": "She", "his": "her", "His": "Her", "him": "her"}
_MASCULINE = re.compile(
    r"(?<![\w-])(?:he|his|him|(?:He|His)(?= [a-z\d]))(?![\w-])"
)  # Not "He Lin".
_ANY = re.compile(rf"{_MASCULINE.pattern}|\b(?:[Ss]he|[Hh]er)\b(?= [a-z\d])")
_MAN = re.compile(r"\b(?:(?:base|swing|wing)?m[ae]n|himself)\b")  # As in "the high-point man".


@functools.cache
def _mens_clubs() -> frozenset[str]:
    path = resources.files(__package__).joinpath("mens_clubs.toml")
    leagues = tomllib.loads(path.read_text("utf-8"))
    return frozenset(club for clubs in leagues.values() for club in clubs)


def pronouns_of(game: Game) -> Pronouns | None:
    """Returns "he" or "she" for a game's players, or None if their names must be repeated.

    That is also so with "they", which a reader would take for the team.
    """
    if own := game.setting.pronouns:
        return None if own == "they" else own
    return "he" if _mens_clubs().issuperset(team.full_name for team in game.teams) else None


def suits(text: str, pronouns: Pronouns | None) -> bool:
    """Returns whether `with_pronouns` can make a text right for players with some pronouns."""
    if pronouns is None:
        return not is_gendered(text)
    return pronouns == "he" or not _MAN.search(text)


def with_pronouns(text: str, pronouns: Pronouns | None) -> str:
    return _MASCULINE.sub(lambda word: _FEMININE[word[0]], text) if pronouns == "she" else text


def is_gendered(text: str) -> bool:
    return bool(_ANY.search(text) or _MAN.search(text))

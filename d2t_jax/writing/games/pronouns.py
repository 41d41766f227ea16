"""Gives a text the pronouns of a game's players. Every writer of games has learned "he"."""

import re

from d2t_jax.data.games.game import Pronouns

_FEMININE = {"he": "she", "He": "She", "his": "her", "His": "Her", "him": "her"}
_MASCULINE = re.compile(
    r"(?<![\w-])(?:he|his|him|(?:He|His)(?= [a-z\d]))(?![\w-])"
)  # Not "He Lin".
_ANY = re.compile(rf"{_MASCULINE.pattern}|\b(?:[Ss]he|[Hh]er)\b(?= [a-z\d])")


def with_pronouns(text: str, pronouns: Pronouns | None) -> str:
    return _MASCULINE.sub(lambda word: _FEMININE[word[0]], text) if pronouns == "she" else text


def is_gendered(text: str) -> bool:
    return bool(_ANY.search(text))

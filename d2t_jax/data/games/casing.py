"""Gives a text's names and weekdays the capitals by which they are recognised."""

import functools
import re
from collections.abc import Iterator
from typing import NamedTuple

from d2t_jax.data.games.game import GAMES_KEPT, WEEKDAYS, Game
from d2t_jax.data.games.mentions import fold, name_words

_LETTERS = re.compile(r"[^\W\d_]+")


class _Name(NamedTuple):
    """`usual` says of a spelling whether it means this name in a line that has both cases."""

    words: list[str]
    keys: list[str]
    usual: re.Pattern[str]


_ANY, _NONE = re.compile(""), re.compile("(?!)")
_CAPITALISED = re.compile("(?![a-z])")  # The Heat, and not the heat.


def recased(game: Game, text: str) -> str:
    """Every character keeps its place."""
    return "\n".join(_line(_names(game), line) for line in text.split("\n"))


def _line(names: dict[str, list[_Name]], line: str) -> str:
    if one_case := line.isupper() or line.islower():
        line = "".join(_cased(letter, "a") for letter in line)
    keys = list(map(_key, _LETTERS.findall(line)))
    found, letters, free = list(_LETTERS.finditer(line)), list(line), 0
    for at in (at for at, key in enumerate(keys) if key in names):
        name = next((x for x in names[keys[at]] if keys[at : at + len(x.keys)] == x.keys), None)
        if name and at >= free and (one_case or name.usual.match(found[at][0])):
            free = at + len(name.keys)
            for word, spelling in zip(found[at:free], name.words, strict=True):
                if len(word[0]) == len(spelling):
                    letters[word.start() : word.end()] = map(_cased, word[0], spelling)
    return "".join(letters)


def _cased(letter: str, like: str) -> str:
    other = letter.upper() if like.isupper() else letter.lower()
    return other if len(other) == 1 else letter


def _key(word: str) -> str:
    return fold(word).lower()


@functools.lru_cache(GAMES_KEPT)
def _names(game: Game) -> dict[str, list[_Name]]:
    """By their first word, the longest first."""
    names: dict[str, list[_Name]] = {}
    for name, usual in sorted(_spellings(game), key=lambda pair: -len(pair[0])):
        if (words := _LETTERS.findall(name)) and not name.islower():
            names.setdefault(_key(words[0]), []).append(_Name(words, [*map(_key, words)], usual))
    return names


def _spellings(game: Game) -> Iterator[tuple[str, re.Pattern[str]]]:
    yield from ((day, _ANY) for day in WEEKDAYS)
    for team in (game.home, game.visitors):
        yield team.name, _CAPITALISED
        yield team.city, _NONE  # In capitals it is a dateline.
        yield team.full_name, _ANY if team.city else _CAPITALISED
    for player in game.players:
        words = name_words(player)
        for name in (player.name, " ".join(words)):
            yield name, _ANY if len(words) > 1 else _CAPITALISED
        yield words[-1], _CAPITALISED

"""The word lists of `words.toml`, and how a phrase of one is found among a sentence's tokens."""

import tomllib
from collections.abc import Iterator, Sequence
from importlib import resources
from typing import NamedTuple

from d2t_jax.checking.findings import Span
from d2t_jax.facts.tokens import Token

Phrases = frozenset[tuple[str, ...]]
_DATA = tomllib.loads(resources.files(__package__).joinpath("words.toml").read_text("utf-8"))
_LONGEST = 3  # The words of a phrase.


class Cue(NamedTuple):
    """Words that only a statement with one of some `traits` accounts for."""

    words: Phrases
    traits: frozenset[str]
    unless: Phrases


def _phrases(text: str) -> Phrases:
    return frozenset(tuple(phrase.split("_")) for phrase in text.split())


LISTS = {name: _phrases(text) for name, text in _DATA["lists"].items()}
HEDGES = {x: key.split("|") for key, text in _DATA["hedges"].items() for x in _phrases(text)}
IMPLIED = {float(value): _phrases(text) for value, text in _DATA["implied"].items()}
CUES = [
    Cue(_phrases(x["words"]), frozenset(x["traits"].split()), _phrases(x.get("unless", "")))
    for x in _DATA["cues"]
]


def places(phrases: Phrases, tokens: Sequence[Token]) -> Iterator[Span]:
    """Yields the span of each of some phrases, in the order of the tokens."""
    keys = tuple(token.key for token in tokens)
    for start in range(len(keys)):
        for end in range(start + 1, min(len(keys), start + _LONGEST) + 1):
            if keys[start:end] in phrases:
                yield tokens[start].start, tokens[end - 1].end


def has(name: str, tokens: Sequence[Token]) -> bool:
    """Returns whether some tokens hold a phrase of the named list."""
    return any(places(LISTS[name], tokens))


def is_in(name: str, word: str) -> bool:
    return (word,) in LISTS[name]


def direction(up: str, down: str, tokens: Sequence[Token]) -> int:
    """Returns 1 or -1 if the tokens have words of only the first or the second list, or else 0."""
    return int(has(up, tokens)) - int(has(down, tokens))


def overlap(a: Span, b: Span) -> bool:
    return a[0] < b[1] and b[0] < a[1]

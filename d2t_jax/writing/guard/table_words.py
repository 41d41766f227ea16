"""A sentence about a row as the guard looks at it: its values, its headers and its other words."""

from collections.abc import Iterable
from typing import NamedTuple

from d2t_jax.checking.patterns.tables import Sentence
from d2t_jax.checking.patterns.tables.phrase import Phrase

COPULAS = ("is", "was", "are", "were")
ARTICLES = ("a", "an", "the")
_VALUES = ("name", "date", "number", "ordinal")


class Stretch(NamedTuple):
    """The tokens from `first` up to `last`."""

    first: int
    last: int


class Words:
    """The tokens of one sentence, by their places.

    Attributes:
        values: The phrases that give a name, a date or a number.
        headers: The phrases that stand for a header.
        pairings: Each value that the finder read, with its column and its header's words.
    """

    def __init__(self, sentence: Sentence) -> None:
        self.tokens = sentence.tokens
        self.pairings = [x for clause in sentence.clauses for x in clause.pairings]
        self.values = [x for x in sentence.phrases if x.kind in _VALUES]
        paired = {header for pairing in self.pairings for header in pairing.headers}
        self.headers = [x for x in sentence.phrases if x.kind == "header" or x in paired]
        self._in_values = _places(self.values)
        self._in_headers = _places(self.headers)

    def key(self, at: int) -> str:
        """Returns a token in lower case, or "" outside the sentence."""
        return self.tokens[at].key if 0 <= at < len(self.tokens) else ""

    def keys(self, first: int, last: int) -> list[str]:
        return [token.key for token in self.tokens[max(0, first) : max(0, last)]]

    def gap(self, at: int) -> str:
        """Returns the marks and spaces before a token."""
        return self.tokens[at].gap if 0 <= at < len(self.tokens) else ""

    def is_in_a_value(self, at: int) -> bool:
        return at in self._in_values

    def is_free(self, at: int) -> bool:
        """Returns whether a token is the writer's own, and no part of a value or a header."""
        return at not in self._in_values and at not in self._in_headers

    def free_keys(self, first: int, last: int) -> list[str]:
        return [self.key(at) for at in range(first, last) if self.is_free(at)]


def _places(phrases: Iterable[Phrase]) -> set[int]:
    return {at for phrase in phrases for at in range(phrase.first, phrase.last)}


def stretches_of(phrases: Iterable[Phrase]) -> list[Stretch]:
    """Returns the places of some phrases, with those that touch joined into one."""
    found: list[Stretch] = []
    for phrase in sorted(phrases, key=lambda x: x.first):
        if found and found[-1].last == phrase.first:
            found[-1] = Stretch(found[-1].first, phrase.last)
        else:
            found.append(Stretch(phrase.first, phrase.last))
    return found

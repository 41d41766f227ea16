"""One sentence or clause, with what has been found in it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from d2t_jax.facts import english
from d2t_jax.facts.reader.tables.mentions import (
    Allusion,
    CellMention,
    Cue,
    Quantity,
    Selector,
    Stranger,
)
from d2t_jax.facts.tokens import Token

_Kind = TypeVar("_Kind", bound=CellMention)


@dataclass(eq=False)
class TableSentence:
    tokens: Sequence[Token]
    mentions: list[CellMention] = field(default_factory=list)

    def all(self, kind: type[_Kind]) -> list[_Kind]:
        """Returns the mentions of one kind, in the order of the text."""
        return sorted((x for x in self.mentions if isinstance(x, kind)), key=lambda x: x.first)

    def key(self, at: int) -> str:
        return self.tokens[at].key if 0 <= at < len(self.tokens) else ""

    def keys(self, first: int, last: int) -> list[str]:
        return [token.key for token in self.tokens[max(0, first) : max(0, last)]]

    def gap(self, at: int) -> str:
        """Returns the marks and spaces before a token."""
        return self.tokens[at].gap if 0 <= at < len(self.tokens) else " "

    def follows_possessive(self, at: int) -> bool:
        return "'" in self.gap(at) or "’" in self.gap(at)

    def free(self, *ignored: type[CellMention]) -> list[bool]:
        """Returns, for each token, whether it is in no mention, those of some kinds aside."""
        free = [True] * len(self.tokens)
        for mention in self.mentions:
            first = mention.opening if isinstance(mention, Quantity) else mention.first
            if not isinstance(mention, ignored):
                free[first : mention.last] = [False] * (mention.last - first)
        return free

    def free_keys(self, first: int, last: int) -> list[str]:
        """Returns the words between two places that are in no mention."""
        free = self.free()
        return [self.key(at) for at in range(max(0, first), min(last, len(free))) if free[at]]

    def replace(self, old: Sequence[CellMention], *new: CellMention) -> None:
        self.mentions[:] = [x for x in self.mentions if x not in old] + list(new)


@dataclass(eq=False)
class Clause:
    """The tokens of a sentence from `first` up to `last`."""

    sentence: TableSentence
    first: int
    last: int

    def all(self, kind: type[_Kind]) -> list[_Kind]:
        return [x for x in self.sentence.all(kind) if self.first <= x.first < self.last]

    def cues(self, *asked: str) -> list[Cue]:
        return [cue for cue in self.all(Cue) if cue.asks in asked]

    @property
    def opening(self) -> str:
        return self.sentence.key(self.first)

    @property
    def other_words(self) -> list[str]:
        return self.sentence.free_keys(self.first, self.last)

    @property
    def unknown_words(self) -> list[str]:
        """The words that may add a meaning which the reader cannot see."""
        known = (english.FUNCTION_WORDS, english.NEUTRAL, english.WORDS["idle"])
        return [word for word in self.other_words if not any(word in words for words in known)]

    @property
    def is_doubtful(self) -> bool:
        """Whether a word such as "other" or "not" may change which rows are meant."""
        words = self.other_words
        is_negated = "not" in words and not any(x.is_plural or x.bound for x in self.all(Selector))
        has_ordinal = any(x.is_ordinal and not x.is_bound for x in self.all(Quantity))
        has_doubt = not english.WORDS["doubts"].isdisjoint(words)
        return (
            is_negated or has_ordinal or has_doubt or bool(self.all(Stranger) or self.all(Allusion))
        )

    def is_doubtful_at(self, mention: CellMention) -> bool:
        """Returns whether such a word stands so near a value that it may not be a whole cell."""
        first = mention.opening if isinstance(mention, Quantity) else mention.first
        near = self.sentence.free_keys(max(self.first, first - 3), min(self.last, mention.last + 3))
        doubts = english.WORDS["doubts"] - {"first"} | {"not", "non"}
        return not doubts.isdisjoint(near)

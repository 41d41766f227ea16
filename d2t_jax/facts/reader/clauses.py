"""Splits a sentence into clauses, each of which is about one set of rows."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from d2t_jax.facts import english
from d2t_jax.facts.reader.mentions import Cue, Mention, Quantity, Selector
from d2t_jax.facts.reader.sentences import Sentence

_ALWAYS = frozenset(
    ["while", "whereas", "but", "although", "though", "than", "followed", "compared", "versus"]
)
_SOFT = frozenset(["and", "to", "from", "against", "with", "behind", "ahead", "over"])
_Kind = TypeVar("_Kind", bound=Mention)


@dataclass(eq=False)
class Clause:
    """The tokens of a sentence from `first` up to `last`."""

    sentence: Sentence
    first: int
    last: int

    def all(self, kind: type[_Kind]) -> list[_Kind]:
        return [x for x in self.sentence.all(kind) if self.first <= x.first < self.last]

    def cues(self, *asked: str) -> list[Cue]:
        return [cue for cue in self.all(Cue) if cue.asks in asked]

    @property
    def other_words(self) -> list[str]:
        """The words that are in no mention."""
        free = self.sentence.free()
        return [self.sentence.key(at) for at in range(self.first, self.last) if free[at]]

    @property
    def is_doubtful(self) -> bool:
        """Whether a word such as "other" or "not" may change which rows or figure are meant."""
        words = self.other_words
        ordinals = [x for x in self.all(Quantity) if x.is_ordinal and not x.is_bound]
        is_negated = "not" in words and not any(x.is_plural or x.bound for x in self.all(Selector))
        return bool(ordinals) or is_negated or not english.DOUBTS.isdisjoint(words)


def split_clauses(sentence: Sentence) -> list[Clause]:
    """A new clause starts at words such as "while", and wherever a measure gets a second value."""
    tokens, free = sentence.tokens, sentence.free()
    cuts = {0, len(tokens)}
    cuts |= {at for at, x in enumerate(tokens) if ";" in x.gap or (free[at] and x.key in _ALWAYS)}
    taken: list[Mention] = []
    for mention in sorted(sentence.mentions, key=lambda x: x.first):
        if not (slot := _slot(mention)):
            continue
        start = max(cut for cut in cuts if cut <= mention.first)
        if rival := next(
            (x for x in reversed(taken) if x.first >= start and _clash(x, mention, slot)), None
        ):
            cuts.add(_cut(sentence, rival, mention))
        taken.append(mention)
    return [Clause(sentence, *ends) for ends in itertools.pairwise(sorted(cuts))]


def _slot(mention: Mention) -> Sequence[int]:
    if isinstance(mention, Selector):
        return [*mention.options]
    return mention.measures if isinstance(mention, Quantity) else ()


def _clash(earlier: Mention, later: Mention, slot: Sequence[int]) -> bool:
    if isinstance(earlier, Selector) and isinstance(later, Selector):
        is_same = {*earlier.options} == {*slot} and (len(slot) == 1 or bool(later.date))
        return is_same and not (earlier.rows & later.rows).any()
    return type(earlier) is type(later) and _slot(earlier)[:1] == slot[:1]


def _cut(sentence: Sentence, earlier: Mention, later: Mention) -> int:
    """Returns the likeliest start of the clause that holds the later of two rivals."""
    free = sentence.free()
    places = range(min(earlier.last, later.first), later.first + 1)

    def strength(at: int) -> tuple[float, int]:
        key, has_comma = sentence.key(at) * free[at], "," in sentence.tokens[at].gap
        is_cue = any(x.first == at and x.asks == "comparison" for x in sentence.all(Cue))
        return has_comma * 1.2 + (key == "and") + (key in _SOFT) + 0.5 * is_cue, at

    return max(places, key=strength)

"""What each measure is called, and which words of a text can stand for it."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from d2t_jax.data.tables.schema import ColumnSchema
from d2t_jax.facts import english
from d2t_jax.facts.tokens import keys_of

OWN, SAME, NEAR = 1.0, 0.9, 0.7  # How surely a word stands for a word of a measure's name.


class Match(NamedTuple):
    """A word of a text that can stand for one word of a measure's name."""

    word: int
    strength: float


class TableVocabulary:
    """The measures of one table or sport. A measure is known by its index among them."""

    def __init__(self, measures: Sequence[ColumnSchema]) -> None:
        self.measures = measures
        self.words = [keys_of(measure.name) for measure in measures]
        self._matches: dict[str, dict[int, Match]] = defaultdict(dict)
        self._links: list[set[str]] = [set() for _ in measures]
        for index, words in enumerate(self.words):
            for at, word in enumerate(words):
                others = english.synonyms(english.stem(word))
                if word == "unit" and at < len(words) - 1:
                    others = english.Synonyms()  # A unit price is no number of units.
                self._add(index, at, [english.stem(word)], OWN)
                self._add(index, at, others.same, SAME)
                ordinals = [x for x, number in english.ORDINALS.items() if str(number) == word]
                self._add(index, at, ordinals, SAME)  # "Period 1" is the first period.
                self._add(index, at, others.near, NEAR)
                self._links[index] |= others.links
            if not words or len(self.needed(index)) > 1:
                self._links[index].clear()  # "In Paris" does not say "billing city".
            if words in (("from",), ("to",), ("by",)):
                self._links[index].add(words[0])

    def matches(self, word: str) -> dict[int, Match]:
        """Returns the measures that a lower-case word can help to name."""
        return self.stem_matches(english.stem(word))

    def stem_matches(self, stem: str) -> dict[int, Match]:
        return self._matches.get(stem, {})

    def needed(self, measure: int) -> set[int]:
        """Returns the places of those words of a measure's name that a sentence must give."""
        words = self.words[measure]
        needed = {at for at, word in enumerate(words) if word not in english.WORDS["optional"]}
        return needed or {at for at, x in enumerate(words) if x not in english.FUNCTION_WORDS}

    def links(self, measure: int) -> set[str]:
        """Returns the words after which a value needs no header, as "in" before a city."""
        return self._links[measure]

    def _add(
        self, measure: int, word: int, stems: Sequence[str] | frozenset[str], strength: float
    ) -> None:
        for stem in stems:
            known = self._matches[stem].get(measure)
            if known is None or known.strength < strength:
                self._matches[stem][measure] = Match(word, strength)

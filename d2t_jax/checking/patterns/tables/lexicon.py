"""The words by which a text can name a table's columns and values."""

import functools
from collections import defaultdict
from collections.abc import Mapping, Sequence

from d2t_jax.checking.outline import Field, Outline
from d2t_jax.checking.patterns.tables.phrase import WORDS
from d2t_jax.facts import english
from d2t_jax.facts.tokens import Token, keys_of
from d2t_jax.facts.vocabulary import NEAR, OWN

_Key = tuple[str, ...]
_Headers = dict[Field, dict[int, float]]
_MOST_ALIASED = 2000  # A column with more names than this is known by their exact words alone.
_LONGEST_NAME = 80  # In tokens.
_PROFITS = english.stems("profit income earnings balance margin")


class Lexicon:
    """What one table's words mean. Get it from `lexicon_of`."""

    def __init__(self, outline: Outline) -> None:
        self.outline = outline
        self._fields = {field.at: field for field in outline.fields}
        self._names: dict[_Key, dict[Field, str]] = defaultdict(dict)
        self._stems: dict[_Key, dict[Field, str]] = defaultdict(dict)
        self._parts: dict[str, dict[Field, set[str]]] = defaultdict(lambda: defaultdict(set))
        self._whole_headers: dict[_Key, _Headers] = defaultdict(dict)
        for field in outline.fields:
            self._add_header(field)
            for name in field.names:
                self._add_name(field, name)
        self._longest = min(_LONGEST_NAME, max(map(len, self._names), default=1))
        self.units = {x.written.lower(): x for field in outline.fields if (x := field.measure.unit)}
        self.title = keys_of(outline.title)

    def _add_header(self, field: Field) -> None:
        words = self.outline.vocabulary.words[field.at]
        for spelling in (words, keys_of(field.measure.column)):
            if spelling:
                self._whole_headers[spelling][field] = dict.fromkeys(range(len(words)), OWN)

    def _add_name(self, field: Field, name: str) -> None:
        if not (key := keys_of(name)):
            return
        self._names[key].setdefault(field, name)
        if len(field.names) > _MOST_ALIASED or field.measure.role == "note":
            return
        self._stems[_singular(key)].setdefault(field, name)
        for alias in WORDS["aliases"].get(" ".join(key), "").split():
            self._stems[_singular((alias,))].setdefault(field, name)
        if len(key) == 1 and name.endswith("a"):
            self._stems[(f"{key[0]}n",)].setdefault(field, name)  # "Asian" for Asia.
        if field.measure.role == "name" and 1 < len(key) < 4 and key[-1].isalpha():
            self._parts[key[-1]][field].add(name)

    def name_at(self, tokens: Sequence[Token], at: int) -> tuple[int, Mapping[Field, str]]:
        """Returns the token after the longest name that starts at one, and its columns."""
        keys = tuple(token.key for token in tokens[at : at + self._longest])
        for size in range(len(keys), 0, -1):
            if found := self._names.get(keys[:size]) or self._stems.get(_singular(keys[:size])):
                return at + size, found
        # A surname stands for the one name that ends in it, unless it ends some other name here.
        is_after_a_name = at > 1 and tokens[at - 1].text.istitle() and tokens[at].gap == " "
        if (
            tokens[at].text[0].isupper()
            and not is_after_a_name
            and keys[0] not in english.WORDS["common_names"]
        ):
            owners = self._parts.get(keys[0], {})
            if found := {field: min(names) for field, names in owners.items() if len(names) == 1}:
                return at + 1, found
        return at, {}

    def header_at(self, tokens: Sequence[Token], at: int) -> tuple[int, _Headers]:
        """Returns the token after the longest whole header that starts at one, and its columns."""
        for last in range(min(len(tokens), at + 12), at, -1):
            if found := self._whole_headers.get(tuple(token.key for token in tokens[at:last])):
                return last, self.header_words(tokens[at].key) | found if last == at + 1 else found
        return at, {}

    def header_words(self, word: str) -> _Headers:
        """Returns the columns in whose headers a word has a place, and how sure that is."""
        matches = self.outline.vocabulary.matches(word).items()
        return {self._fields[at]: {x.word: x.strength} for at, x in matches if at in self._fields}

    def opposed(self, word: str) -> _Headers:
        """Returns the columns whose opposite a word is, as "failed" is of "passed"."""
        found: _Headers = {}
        for field in self.outline.fields:
            for at, own in enumerate(self.outline.vocabulary.words[field.at]):
                is_loss = word in ("loss", "deficit") and english.stem(own) in _PROFITS
                if is_loss or (
                    field.kind == "flag" and word in WORDS["opposites"].get(own, "").split()
                ):
                    found[field] = {at: NEAR}
        return found

    def senses(self, adjective: english.Adjective) -> dict[Field, int]:
        """Returns the columns that an adjective may be about, with 1 if it means a high value."""
        for stem, sign in adjective.senses:
            found = [self._fields.get(at) for at in self.outline.vocabulary.stem_matches(stem)]
            kind = "date" if stem == "date" else "number"
            found = self.outline.of_kind("date") if stem == "date" else found
            if fields := [field for field in found if field and field.kind == kind]:
                return dict.fromkeys(fields, sign)
        return {}


def _singular(key: _Key) -> _Key:
    last = key[-1]
    return (*key[:-1], last[:-1]) if len(last) > 3 and last.endswith("s") else key


@functools.lru_cache(16)
def lexicon_of(outline: Outline) -> Lexicon:
    return Lexicon(outline)

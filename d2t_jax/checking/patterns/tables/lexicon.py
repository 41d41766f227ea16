"""The words by which a text can name a table's columns and values."""

import functools
import itertools
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

from d2t_jax.checking.outline import Field, Outline
from d2t_jax.checking.patterns.tables.phrase import SETS, WORDS, Headers
from d2t_jax.data.tables.cells import letters_of
from d2t_jax.facts import english
from d2t_jax.facts.tokens import Token, keys_of
from d2t_jax.facts.vocabulary import NEAR, OWN

_Key = tuple[str, ...]
_MOST_ALIASED = 2000  # A column with more names than this is known by their exact words alone.
_MOST_SHORTENED = 300  # With more, a name is not known by its words before a comma.
_LONGEST_NAME, _LONGEST_HEADER = 80, 12  # In tokens.
_LONGEST_SEARCHED = 8  # In tokens, of a name in a column that has too many to list.


class Lexicon:
    """What one table's words mean. Get it from `lexicon_of`.

    Attributes:
        units: The units of its columns, by their spelling.
        title: The words of its title.
        cell_words: Every word of its names.
    """

    def __init__(self, outline: Outline) -> None:
        self.outline = outline
        self.units = {x.written.lower(): x for own in outline.fields if (x := own.measure.unit)}
        self.title = keys_of(outline.title)
        self.cell_words: set[str] = set()
        self._fields = {field.at: field for field in outline.fields}
        self._names: dict[_Key, dict[Field, str]] = defaultdict(dict)
        self._aliases: dict[_Key, dict[Field, str]] = defaultdict(dict)
        self._parts: dict[str, dict[Field, set[str]]] = defaultdict(lambda: defaultdict(set))
        self._whole_headers: dict[_Key, list[Field]] = defaultdict(list)
        self._runs: dict[_Key, dict[Field, dict[int, float]]] = defaultdict(dict)
        self._synonyms: dict[str, dict[Field, dict[int, float]]] = defaultdict(dict)
        for field in outline.of_kind("number"):
            for at, own in enumerate(field.words):
                for word in WORDS["synonyms"].get(own, "").split():
                    self._synonyms[word][field] = {at: NEAR}
        for field in outline.fields:
            names = (field.measure.header, *field.measure.other_names)
            spellings = {field.words, *map(keys_of, names)} - {()}
            if field.words[1:] and field.words[0] in ("maximum", "minimum"):
                # Under "max players", a "maximum number of players" is a cell, and no extreme.
                spellings.add((field.words[0], "number", "of", *field.words[1:]))
            for spelling in spellings:
                self._whole_headers[spelling].append(field)
            self._add_runs(field)
            for name in () if field.many_names else field.names:
                self._add_name(field, name)
        self._searched = {x: x.many_names for x in outline.fields if x.many_names}
        self._found_by_search = functools.lru_cache(2**14)(self._search)
        self._longest = min(_LONGEST_NAME, max(map(len, [*self._names, *self._aliases]), default=1))
        if self._searched:
            self._longest = max(self._longest, _LONGEST_SEARCHED)

    def _add_runs(self, field: Field) -> None:
        """Adds each pair of a header's words that ends in a particle, such as "follow-up"."""
        for at, pair in enumerate(itertools.pairwise(map(english.stem, field.words))):
            if pair[1] in ("up", "out", "off", "in") and "-" in field.measure.name:
                self._runs[pair][field] = {at: OWN, at + 1: OWN}

    def _add_name(self, field: Field, name: str) -> None:
        if not (key := keys_of(name)):
            return
        self._names[key].setdefault(field, name)
        self.cell_words.update(key)
        if len(field.names) > _MOST_ALIASED or field.measure.role == "note":
            return
        aliases = [tuple(x.split("_")) for x in WORDS["aliases"].get(" ".join(key), "").split()]
        if len(key) == 1 and name.endswith("a"):
            aliases.append((f"{key[0]}n",))  # "Asian" for Asia.
        head = re.split(r", | \(", name)[0]
        is_among_few = 1 < len(field.names) <= _MOST_SHORTENED
        if is_among_few and head != name and sum(x.startswith(head) for x in field.names) == 1:
            aliases += filter(None, [keys_of(head)])  # "Population" for "Population, total".
        for alias in (key, *aliases):
            self._aliases[_singular(alias)].setdefault(field, name)
        if 1 < len(key) < 4 and name.istitle():
            for part in (key[0], key[-1]):
                self._parts[part][field].add(name)

    def name_at(self, tokens: Sequence[Token], at: int) -> tuple[int, Mapping[Field, str]]:
        """Returns the token after the longest name that starts at one, and its columns."""
        keys = tuple(token.key for token in tokens[at : at + self._longest])
        for size in range(len(keys), 0, -1):
            found = self._names.get(keys[:size]) or self._aliases.get(_singular(keys[:size])) or {}
            if found := {**self._found_by_search(keys[:size]), **found}:
                return at + size, found
        return at, {}

    def _search(self, key: _Key) -> dict[Field, str]:
        return {
            field: name
            for field, cells in self._searched.items()
            for name in cells.lettered(letters_of("".join(key))).values()
            if keys_of(name) == key
        }

    def short_name_at(self, tokens: Sequence[Token], at: int) -> Mapping[Field, str]:
        """Returns the one name that a word opens or ends, as a surname does."""
        token = tokens[at]
        ends_another_name = at > 1 and tokens[at - 1].text.istitle() and token.gap == " "
        is_common = token.key in english.WORDS["common_names"] or len(token.key) < 3
        if not token.text.istitle() or ends_another_name or is_common:
            return {}
        owners = self._parts.get(token.key, {})
        return {field: min(names) for field, names in owners.items() if len(names) == 1}

    def header_at(self, tokens: Sequence[Token], at: int) -> tuple[int, Headers]:
        """Returns the token after the longest whole header that starts at one, and its columns."""
        keys = tuple(token.key for token in tokens[at : at + _LONGEST_HEADER])
        for size in range(len(keys), 0, -1):
            fields = self._whole_headers.get(keys[:size]) or self._abbreviated(keys[:size])
            if fields:
                others = self.header_words(keys[0]) if size == 1 else {}
                return at + size, {**others, **whole_headers(fields)}
        if run := self._runs.get(tuple(map(english.stem, keys[:2]))):
            return at + 2, run
        return at, {}

    def _abbreviated(self, keys: _Key) -> list[Field]:
        """Returns the columns whose header cuts some words short, as `lifeExp` does."""
        if not 1 < len(keys) < 4:
            return []
        said, all_but_last = "".join(keys), "".join(keys[:-1])
        return [
            field
            for field in self.outline.fields
            if field.words[:1] == keys[:1]
            and said.startswith("".join(field.words))
            and len("".join(field.words)) >= len(all_but_last) + 3
        ]

    def header_words(self, word: str) -> Headers:
        """Returns the columns in whose headers a word has a place."""
        matches = self.outline.vocabulary.matches(word).items()
        own = {self._fields[at]: {x.word: x.strength} for at, x in matches if at in self._fields}
        return {**self._synonyms.get(word, {}), **own}

    def denied_flags(self, word: str) -> Headers:
        """Returns the yes-or-no columns that a word such as "failed" or "unlisted" denies."""
        return {
            field: {at: NEAR}
            for field in self.outline.of_kind("flag")
            for at, own in enumerate(field.words)
            if word in (f"un{own}", f"non{own}", *WORDS["opposites"].get(own, "").split())
        }

    def having(self, name: str) -> Headers:
        """Returns the numeric columns whose header has a word from one of the `SETS`."""
        fields = self.outline.of_kind("number")
        return {
            field: {at: OWN for at, word in enumerate(field.words) if word in SETS[name]}
            for field in fields
            if not SETS[name].isdisjoint(field.words)
        }

    def senses(self, adjective: english.Adjective) -> dict[Field, int]:
        """Returns the columns that an adjective may be about, with 1 if it means a high value."""
        for stem, sign in adjective.senses:
            if stem == "date":
                fields = self.outline.of_kind("date")
            else:
                places = self.outline.vocabulary.stem_matches(stem)
                fields = [x for x in self.outline.of_kind("number") if x.at in places]
            if fields:
                return dict.fromkeys(fields, sign)
        return {}


def whole_headers(fields: Sequence[Field]) -> Headers:
    return {field: dict.fromkeys(range(max(1, len(field.words))), OWN) for field in fields}


def _singular(key: _Key) -> _Key:
    """Returns a form that a name shares with its plural."""
    last = key[-1]
    if len(last) > 2:
        last = re.sub(r"(?:ies|ie|ys|y)$", "i", last)
        last = re.sub(r"(?:(?<=[sx])|(?<=[cs]h))es$|(?<=\w\w[^s])s$", "", last)
    return (*key[:-1], last)


@functools.lru_cache(16)
def lexicon_of(outline: Outline) -> Lexicon:
    return Lexicon(outline)

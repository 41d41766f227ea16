"""Finds the table's own names, categories and dates in a text."""

import functools
import re
import weakref
from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from d2t_jax.corpora.dates import DATE_FORMS, YEARLESS_FORMS, Date, date_of
from d2t_jax.facts import english
from d2t_jax.facts.fact import Facts, Rows
from d2t_jax.facts.reader.tables.mentions import Allusion, Selector
from d2t_jax.facts.tokens import Token, keys_of

_CLOCK = r"(?:,? at (?P<time>\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[AP]M| ?UTC|[+-]\d\d:?\d\d)?))?"
_DATES = [
    re.compile(rf"{form}(?![\w]|[.,:]\d){_CLOCK}", re.IGNORECASE)
    for form in (*DATE_FORMS, *YEARLESS_FORMS)
]
_ADJECTIVE = re.compile(r"(.{4,}?)(?:ian|an|ese|ish|ern|en|al|ic)s?")
_ORDINARY = english.FUNCTION_WORDS | english.NEGATIONS
Place = tuple[int, str]  # A measure, and one of its values.


class _Index:
    """A table's text values by their words, and by the parts that can stand for them."""

    def __init__(self, facts: Facts) -> None:
        self.whole: dict[tuple[str, ...], list[Place]] = defaultdict(list)
        self.parts: dict[str, list[Place]] = defaultdict(list)
        self.words: set[str] = set()
        self.lengths: dict[str, set[int]] = defaultdict(set)
        for at, column in enumerate(facts.columns):
            if column.kind not in ("text", "number"):
                continue
            for value, rows in column.groups.items():
                if np.isnan(column.numbers[rows[0]]) and (keys := keys_of(value)):
                    self.whole[keys].append((at, value))
                    self.words.update(keys)
                    self.lengths[keys[0]].add(len(keys))
                    for part in _parts(value, keys) if facts.measures[at].role != "note" else ():
                        self.parts[part].append((at, value))

    def places_of(self, word: str) -> list[Place]:
        """Returns the values that a word is a part or a form of, as "Italian" is of Italy."""
        if places := self.parts.get(english.stem(word)):
            return places
        if not (adjective := _ADJECTIVE.fullmatch(word)):
            return []
        root = adjective[1]
        return [
            x
            for part, own in self.parts.items()
            if part.startswith(root) and len(part) - len(root) < 4
            for x in own
        ]


def is_year(text: str) -> bool:
    return bool(re.fullmatch(r"1[5-9]\d\d|20\d\d", text))


def _parts(value: str, keys: Sequence[str]) -> set[str]:
    """Returns the words that can stand for a whole value.

    A surname can stand for a name, "rainy" for a category, and 2023 for "Q1 2023".
    """
    if len(keys) > 1 and (value.islower() or len(keys) > 6):
        return set()
    words = (x for x in keys if (x.isalpha() and len(x) > 2 and x not in _ORDINARY) or is_year(x))
    return {
        english.stem(x) for x in words if len(keys) == 1 or x not in english.WORDS["common_names"]
    }


_INDEXES: "weakref.WeakKeyDictionary[Facts, _Index]" = weakref.WeakKeyDictionary()


def find_values(text: str, tokens: Sequence[Token], facts: Facts) -> Iterator[Selector]:
    """Yields each whole text value and each date, taking the longest where they overlap."""
    index, at = _index(facts), 0
    while at < len(tokens):
        found = filter(
            None, (_value(text, tokens, at, facts, index), _date(text, tokens, at, facts))
        )
        if longest := max(found, key=lambda selector: selector.last, default=None):
            yield longest
        at = longest.last if longest else at + 1


def find_parts(tokens: Sequence[Token], free: Sequence[bool], facts: Facts) -> Iterator[Selector]:
    """Yields the surnames, and other forms of a value's words, among the tokens that are free."""
    index, last = _index(facts), None
    for at, token in enumerate(tokens):
        places = index.places_of(token.key) if free[at] else []
        if token.text.islower():  # Only a category of one word is the same in lower case.
            places = [
                x for x in places if " " not in x[1] or facts.measures[x[0]].role == "category"
            ]
            places = [x for x in places if facts.measures[x[0]].role != "name" or x[1].islower()]
        if (
            not places
            or token.is_number
            or token.key in _ORDINARY
            or token.key in english.NEUTRAL
            or (token.key,) in english.CUES
        ):
            continue
        found = Selector(at, at + 1, _options(facts, places), is_exact=False)
        if last and last.last == at and (last.rows & found.rows).any():
            last.last += 1
            last.options = {k: x & found.rows for k, x in last.options.items()}
        else:
            yield (last := found)


def year_in_values(at: int, token: Token, facts: Facts) -> Selector | None:
    """Returns the rows whose text, such as "Q1 2023", has a token's year."""
    places = _index(facts).parts.get(token.key, [])
    return (
        Selector(at, at + 1, _options(facts, places), is_exact=False, is_plural=True)
        if places
        else None
    )


def find_allusions(
    tokens: Sequence[Token], free: Sequence[bool], facts: Facts
) -> Iterator[Allusion]:
    known = english.FUNCTION_WORDS | english.NEUTRAL | english.NEGATIONS | {*keys_of(facts.title)}
    for at, token in enumerate(tokens):
        if (
            free[at]
            and len(token.key) > 2
            and token.key not in known
            and token.key in _index(facts).words
        ):
            yield Allusion(at, at + 1)


def date_rows(facts: Facts, measure: int, date: Date, relation: str = "in") -> Rows:
    """Returns the rows whose date is in, before, after, since or until a year, month or day."""
    column = facts.columns[measure]
    numbers = np.nan_to_num(column.numbers).astype(int)
    parts = (numbers // 10_000, numbers // 100 % 100, numbers % 100)
    own = wanted = np.zeros(len(numbers), int)
    for part, given in zip(parts, date[:3], strict=True):
        # A part that the text or the cell leaves out is not compared, if it is a first day.
        compared = bool(given) & ((part > 0) | (given != 1))
        own, wanted = own * 10_000 + part * compared, wanted * 10_000 + given * compared
    comparisons = {"before": np.less, "after": np.greater, "since": np.greater_equal}
    compare = comparisons.get(relation, np.less_equal if relation == "until" else np.equal)
    rows = compare(own, wanted) & (numbers > 0)
    if date.time and relation == "in":
        clock = functools.partial(_same_clock, date.time)
        rows[rows] = [
            clock(column.dates[column.texts[row]].time) for row in np.flatnonzero(rows).tolist()
        ]
    return rows


def date_selector(first: int, last: int, date: Date, facts: Facts) -> Selector | None:
    options = {at: date_rows(facts, at, date) for at in facts.of_kind("date")}
    if not date.year:  # "In March" says nothing about a column of years.
        options = {k: x for k, x in options.items() if np.nansum(facts.columns[k].numbers % 10_000)}
    return Selector(first, last, options, date) if options else None


def _same_clock(said: str, stored: str) -> bool:
    return stored.replace("Z", "").lstrip("0").startswith(said.removesuffix(" UTC").lstrip("0"))


def _index(facts: Facts) -> _Index:
    if facts not in _INDEXES:
        _INDEXES[facts] = _Index(facts)
    return _INDEXES[facts]


def _value(
    text: str, tokens: Sequence[Token], at: int, facts: Facts, index: _Index
) -> Selector | None:
    for length in sorted(index.lengths.get(tokens[at].key, ()), reverse=True):
        span = tokens[at : at + length]
        places = index.whole.get(keys := tuple(token.key for token in span), [])
        rest = text[tokens[at].start :]
        spelled = [x for x in places if rest.startswith(x[1].lstrip("(\"'#[ ").rstrip(".!?\"')]"))]
        if len(keys) == 1 and (keys[0] in _ORDINARY or len(keys[0]) == 1 or keys in english.CUES):
            # The grade "A" is not the article, with which a sentence may also open.
            opens = keys[0] in _ORDINARY and (at == 0 or "." in tokens[at].gap)
            places = [x for x in spelled if not opens or x[0] in facts.keys]
        if places and len(span) == length:
            longest = max((len(x[1]) for x in spelled), default=0)  # "A-" is not "A".
            chosen = [x for x in spelled if len(x[1]) == longest] or places
            return Selector(at, at + length, _options(facts, chosen))
    return None


def _date(text: str, tokens: Sequence[Token], at: int, facts: Facts) -> Selector | None:
    for form in _DATES:
        if (match := form.match(text, tokens[at].start)) and (date := date_of(match)):
            if not (date.year or date.day) and (match[0].islower() and len(match[0]) < 6):
                return None  # "may" and "march" are also verbs.
            last = next(
                (n for n in range(at, len(tokens)) if tokens[n].start >= match.end()), len(tokens)
            )
            return date_selector(at, last, date, facts)
    return None


def _options(facts: Facts, places: Sequence[Place]) -> dict[int, Rows]:
    options: dict[int, Rows] = {}
    for measure, value in places:
        options.setdefault(measure, facts.rows(()))[facts.columns[measure].groups[value]] = True
    return options

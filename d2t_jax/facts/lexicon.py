"""The names and numbers that a table holds, and whether a text keeps to them.

This compares words. It cannot tell that a true name and a true number were wrongly joined.
"""

import calendar
from collections import Counter
from collections.abc import Iterator

import regex

from d2t_jax.data.numerals import NUMBER_WORDS, TENS
from d2t_jax.data.tables.table import Table

_NUMBER = r"\d+(?:,\d{3})+(?!\d)(?:\.\d+)?|\d+(?:\.\d+)?|(?<![\w.])\.\d+"
_MINUS = r"(?<![^\s(\[])(?<!\d\s)[\N{MINUS SIGN}-]"  # Not the dash of "1990 -1995".
_COMPOUNDS = {
    f"{tens}-{NUMBER_WORDS[unit]}": str(count + unit)
    for tens, count in TENS.items()
    for unit in range(1, 10)
}
_TERM = regex.compile(
    rf"(?:{_MINUS})?(?:{_NUMBER})|(?i:{'|'.join(_COMPOUNDS)})\b|[\p{{L}}\p{{M}}]+"
)
_SEASON = regex.compile(r"(?<!\d)(\d\d)(\d\d)\s?[–/-]\s?(\d\d)(?![\d/-])")
_ISO_MONTH = regex.compile(r"\d{4}-(0[1-9]|1[0-2])-\d\d")
_SENTENCE_START = regex.compile(r"(?r)(?:^|[.!?:]\W*\s)\W*$")
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_SPELLED = {
    **{word: str(value) for value, word in enumerate(NUMBER_WORDS)},
    **{word: str(value) for value, word in enumerate(_ORDINALS.split(), 1)},
    **{word: str(value) for value, word in enumerate(("once", "twice", "thrice"), 1)},
    **{word: str(count) for word, count in TENS.items()},
    **{"hundred": "100", "thousand": "1000", "million": "1000000", "billion": "1000000000"},
    **_COMPOUNDS,
}
_NO_CLAIM = ("one", "once", "second")  # As often a pronoun, a conjunction and a unit.
_MONTHS = [name.casefold() for name in calendar.month_name]
_ENDINGS = ("s", "es", "n", "an", "ian")  # Plurals, and adjectives such as "Iranian".
_OPENERS = """a according after all although among an apart around as at based before beginning
between both born built by despite during each following for founded from he her his however in it
its located of on once one only opened over released she since starting that the their there these
they this through throughout to under until upon when while with within"""
OPENERS = frozenset(_OPENERS.split())  # Their capital at the start of a sentence is no name's.


class Lexicon:
    """What the titles, highlighted cells and their headers say.

    Attributes:
        words: Case-folded, with their plurals and singulars, and months spelled out.
        numbers: Without separators and idle zeros. "2016–17" gives 2017 too, and several
            highlighted rows give their count.
    """

    def __init__(self, table: Table) -> None:
        parts = [table.title, *table.sections]
        self._counts = Counter(_terms(" | ".join([*parts, *(c.value for c in table.cells)])))
        for cell in table.cells:
            parts += [cell.value, *cell.headers, *map(" ".join, cell.qualifiers)]
        text = " | ".join(parts)
        # Wikipedia's sort keys are glued to their values: "Scott, RobertRobert Scott".
        terms = set(_terms(f"{text} | " + regex.sub(r"(?<=\p{Ll})(?=\p{Lu})", " ", text)))
        self.numbers = {term for term in terms if term[-1].isdecimal()}
        self.numbers |= {str(int(a) + (c < b)) + c for a, b, c in _SEASON.findall(text)}
        if (rows := len({cell.row for cell in table.cells})) > 1:
            self.numbers.add(str(rows))
        words = {word.casefold() for word in _TERM.findall(text)} | terms
        words |= {month for month in _MONTHS if month[:3] in words or month[:4] in words}
        words |= {_MONTHS[int(month)] for month in _ISO_MONTH.findall(text)}
        self.words = {form for word in words - self.numbers for form in _forms(word)}

    def unsupported(self, text: str) -> list[str]:
        """The numbers and capitalised words of `text` that the table does not hold."""
        found = []
        for match in _TERM.finditer(text):
            word, term = match[0].casefold(), _normal(match[0])
            if term[-1].isdecimal():
                supported = term in self.numbers or word in _NO_CLAIM
            elif not match[0].islower() and text[match.start() - 1] != "°":
                opens = word in OPENERS and _SENTENCE_START.search(text[: match.start()])
                supported = word in self.words or bool(opens)
            else:
                supported = word.isascii() or word in self.words or len(word) == 1
            if not supported:
                found.append(match[0])
        return found

    def repeats(self, text: str) -> int:
        """How many more times `text` gives its names and numbers than the table does."""
        terms = (t for t in _TERM.findall(text) if not t.islower() and t.casefold() not in OPENERS)
        counts = Counter(map(_normal, terms))
        return sum(max(0, n - max(1, self._counts[term])) for term, n in counts.items())


def gives_value(text: str, value: str) -> bool:
    """Returns whether `text` has more than half of the words and numbers of a cell's value."""
    if not (terms := _TERM.findall(value)):
        return set(value.split()) <= set(text.split())
    words = {word.casefold() for word in _TERM.findall(text)}
    said = {form for word in words.difference(_NO_CLAIM) for form in _forms(_normal(word))}
    return 2 * sum(_normal(t) in said or t.casefold() in words for t in terms) > len(terms)


def _terms(text: str) -> Iterator[str]:
    return map(_normal, _TERM.findall(text))


def _normal(term: str) -> str:
    if not term[-1].isdecimal():
        return _SPELLED.get(term.casefold(), term.casefold())
    unsigned = term.lstrip("\N{MINUS SIGN}-")
    whole, _, fraction = unsigned.replace(",", "").partition(".")
    digits = f"{whole.lstrip('0') or 0}.{fraction.rstrip('0')}".rstrip(".")
    return digits if unsigned == term else f"-{digits}"


def _forms(word: str) -> set[str]:
    if len(word) < 4 or not word.isalpha():
        return {word}
    return {word, word.removesuffix("s"), *(word + ending for ending in _ENDINGS)}

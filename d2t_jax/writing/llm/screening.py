"""The faults that a paragraph's words show by themselves. Finding them costs no call."""

import math
import re
from collections.abc import Iterator, Sequence

from d2t_jax.checking.llm import words
from d2t_jax.checking.llm.answers import without_thoughts
from d2t_jax.checking.llm.numbers import numbers_in
from d2t_jax.checking.llm.schema import Schema
from d2t_jax.data.dates import MONTHS
from d2t_jax.facts.lexicon import gives_value
from d2t_jax.facts.tokens import keys_of, tokenize
from d2t_jax.writing.llm.assignment import Assignment, Point

_MOST_TIMES_THE_TEMPLATE, _SPARE_WORDS = 2, 40
_ROOT = 3  # The first letters, by which a name is known.
_NO_NAMES = frozenset((*MONTHS, "Celsius", "Fahrenheit", "Game"))  # The check reads these.
# Each is refused unless the facts have it too. The check would pass over some markup unread.
_ADDITIONS = {
    "is markup": r"[*_`<>\[\]|#\\~]|&\w+;|https?:|^(?:[-+]|\d+[.)]) ",
    "makes a quotation": r"\b(?:said|says|told|according to)\b",
    "gives a cause": r"\b(?:because|(?:thanks|due|owing) to|as a result|therefore|caused)\b",
    "makes a forecast": r"\b(?:will|(?:is|are) (?:expected|likely|set) to)\b",
}
_QUOTED = re.compile(r'["“«]([^"”»]+)["”»]')
_ENDS_A_SENTENCE = re.compile(r"[.!][)\"”]?$")


def paragraph_in(answer: str) -> str:
    """Returns a model's answer on one line, without its reasoning or quotation marks around it."""
    text = " ".join(without_thoughts(answer).split())
    quoted = re.fullmatch(r'["“]([^"“”]*)["”]', text)
    return quoted[1] if quoted else text


def faults_of_words(
    text: str, assignment: Assignment, earlier: Sequence[str], schema: Schema
) -> Iterator[str]:
    """Yields each fault of form, each addition and each planned value that is missing."""
    longest = _MOST_TIMES_THE_TEMPLATE * len(assignment.template.split()) + _SPARE_WORDS
    if len(text.split()) > longest:
        yield f"it is too long: write at most {longest} words"
        return
    if not (_ENDS_A_SENTENCE.search(text) and text.isprintable()):
        yield "it is not a paragraph of whole sentences"
        return
    given = " ".join([*assignment.setting, *assignment.facts])
    for quoted in _QUOTED.findall(text):
        if quoted.strip(",.").lower() not in given.lower():  # A column's name may be quoted.
            yield f"{quoted!r} makes a quotation"
    for fault, pattern in _ADDITIONS.items():
        known = {x.lower() for x in re.findall(pattern, given, re.IGNORECASE)}
        found = re.findall(pattern, text, re.IGNORECASE)
        if added := [x for x in found if x.lower() not in known]:
            yield f"{added[0]!r} {fault}"
    for token in tokenize(text):
        if token.key in assignment.barred and token.text not in given.split():
            yield f"{token.text!r} may be the wrong word for this player: use the name"
    yield from _faults_of_names(text, " ".join([given, assignment.template, *earlier]))
    yield from _faults_of_repetition(text, earlier)
    for point in assignment.points:
        if not _has_signs_of(point, text, schema):
            yield untold(point)


def untold(point: Point) -> str:
    return f"this is not told, or not with the values given: {point.words}"


def _faults_of_names(text: str, given: str) -> Iterator[str]:
    """Yields each name that was not given. A name may be inflected, as "Norway" in "Norwegian"."""
    known = {key[:_ROOT] for key in keys_of(given)}
    for token in tokenize(text)[1:]:
        opens_a_sentence = text[: token.start].rstrip().endswith((".", "!", ":"))
        is_a_name = token.text.istitle() and len(token.key) > 2 and not opens_a_sentence
        if is_a_name and token.key[:_ROOT] not in known and token.text not in _NO_NAMES:
            yield f"{token.text!r} is not among the facts"


def _faults_of_repetition(text: str, earlier: Sequence[str]) -> Iterator[str]:
    seen = " ".join(earlier)
    for sentence in re.split(r"(?<=[.!]) ", text):
        if len(sentence.split()) > 3 and sentence in seen:
            yield f"{sentence!r} has been said before"
        seen += f" {sentence}"


def _has_signs_of(point: Point, text: str, schema: Schema) -> bool:
    if point.flag:
        columns = [table[point.flag] for table in schema.tables.values() if point.flag in table]
        if columns and not any(columns[0].means(token.key) for token in tokenize(text)):
            return False
    return all(_gives(text, value) for value in point.values)


def _gives(text: str, value: str) -> bool:
    """Returns whether a text has a name, or the numbers of a figure in digits or in words."""
    if not any(map(str.isdecimal, value)):
        return gives_value(text, value)
    said = [size for number in numbers_in(text) for size in number.sizes]
    tokens = tokenize(text)
    for number in numbers_in(value):
        size = number.sizes[0]
        is_implied = any(words.places(words.IMPLIED.get(size, frozenset()), tokens))
        if not (is_implied or any(math.isclose(size, other) for other in said)):
            return False
    return True

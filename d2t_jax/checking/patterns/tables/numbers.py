"""Reads the numbers and dates of a sentence, in digits or in words."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from d2t_jax.checking.patterns.tables.phrase import WORDS, by_phrase
from d2t_jax.checking.statements import Relation
from d2t_jax.corpora.dates import DATE_FORMS, YEARLESS_FORMS, date_of
from d2t_jax.corpora.headers import SCALES, UNITS, Unit
from d2t_jax.corpora.numerals import NUMBER_WORDS, TENS
from d2t_jax.facts import english
from d2t_jax.facts.tokens import Token

_HEDGES = by_phrase(WORDS["hedges"])
_SMALL = {word: number for number, word in enumerate(NUMBER_WORDS)} | TENS | {"dozen": 12}
_SCALES = {1e3: "thousand", 1e6: "million", 1e9: "billion", 1e12: "trillion"}
_TIME = r"(?: at \d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[AP]M| ?UTC|[+-]\d\d:?\d\d)?)?"
_DATES = [re.compile(rf"(?:{x})(?!\w){_TIME}", re.IGNORECASE) for x in DATE_FORMS + YEARLESS_FORMS]
_DIGITS = re.compile(r"(?:\d{1,3}(?:,\d{3})+|\d{1,15})(?:\.\d+)?|\.\d+")
_DECIMAL_COMMA = re.compile(r"(?:\d{1,3}(?:\.\d{3})+|\d+),(?:\d\d?|\d{4,})")
_LONGEST_UNIT = 4  # In tokens.


class Number(NamedTuple):
    """A number that ends before token `last`. Its kind is "number", "ordinal" or "times"."""

    kind: str
    last: int
    value: str
    relation: Relation = "="
    unit: Unit | None = None


def _keys(tokens: Sequence[Token], at: int, count: int) -> tuple[str, ...]:
    return tuple(token.key for token in tokens[at : at + count])


def read_date(text: str, tokens: Sequence[Token], at: int) -> tuple[int, str] | None:
    """Returns the token after a date with a month, and the date's words."""
    for form in _DATES:
        found = form.match(text, tokens[at].start)
        is_a_word = found and found[0].islower()  # "may" and "march" are verbs.
        if found and not is_a_word and date_of(found):
            last = next(
                (n for n in range(at, len(tokens)) if tokens[n].start >= found.end()), len(tokens)
            )
            return last, re.sub(f"{_TIME}$", "", found[0], count=1).rstrip(".")
    return None


def read_number(
    text: str, tokens: Sequence[Token], at: int, units: Mapping[str, Unit]
) -> Number | None:
    """Returns the number that starts at a token, with its hedge. `units` are the table's own."""
    for size in (4, 3, 2, 1):
        relation = _HEDGES.get(_keys(tokens, at, size))
        if relation and at + size < len(tokens):
            found = _unhedged(text, tokens, at + size, units)
            if found and found.kind != "ordinal":
                return found._replace(relation=relation)
    return _unhedged(text, tokens, at, units)


def _unhedged(
    text: str, tokens: Sequence[Token], at: int, units: Mapping[str, Unit]
) -> Number | None:
    if found := _fraction(tokens, at) or _ordinal(tokens, at):
        return found
    if multiple := WORDS["multiples"].get(tokens[at].key):
        return Number("times", at + 1, multiple)
    sign = currency = ""
    for _ in range(3):  # As in "-$5" and "$-5".
        if at + 1 < len(tokens) and tokens[at].key in ("-", "minus") and not sign:
            sign, at = "-", at + 1
        elif at + 1 < len(tokens) and tokens[at].key in "$€£¥₹" and not currency:
            currency, at = tokens[at].key, at + 1
    if not (found_digits := _digits(tokens, at)):
        return None
    digits, at = found_digits
    word = tokens[at] if at < len(tokens) else None
    if (
        word
        and word.key in SCALES
        and (
            len(word.key) > 2 or word.key == "bn" or currency or (word.key == "k" and not word.gap)
        )
    ):
        digits, at = f"{digits} {_SCALES[SCALES[word.key]]}", at + 1
    if _keys(tokens, at, 1) in (("times",), ("fold",)) and not currency:
        is_multiple = _keys(tokens, at, 1) == ("fold",) or _keys(tokens, at + 1, 1)[0:1] in (
            ("as",),
            ("more",),
            ("the",),
            ("that",),
            ("higher",),
            ("larger",),
            ("greater",),
        )
        if is_multiple:
            return Number("times", at + 1, digits)
    unit, last = (UNITS.get(currency), at) if currency else _unit(text, tokens, at, units)
    if (
        currency
        and (named := _unit(text, tokens, at, units))[0]
        and unit
        and named[0].dimension == unit.dimension
    ):
        last = named[1]  # As in "$5 USD".
    value = f"{sign}{currency}{digits}" + (f" {unit.written}" if unit and not currency else "")
    if _keys(tokens, last, 2) in (("or", "more"), ("or", "higher"), ("or", "above")):
        return Number("number", last + 2, value, ">=", unit)
    if _keys(tokens, last, 2) in (("or", "less"), ("or", "fewer"), ("or", "below")):
        return Number("number", last + 2, value, "<=", unit)
    return Number("number", last, value, "=", unit)


def _digits(tokens: Sequence[Token], at: int) -> tuple[str, int] | None:
    """Returns a number in digits, however it was written, and the token after it."""
    if tokens[at].is_number:
        digits = re.sub(r"\s", ",", tokens[at].text)
        if _DECIMAL_COMMA.fullmatch(digits):
            digits = digits.replace(".", "").replace(",", ".")
        return (digits, at + 1) if _DIGITS.fullmatch(digits) else None
    total = part = 0
    last = at + (_keys(tokens, at, 2) in (("a", "hundred"), ("a", "thousand"), ("a", "dozen")))
    while last < len(tokens) and (last == at or tokens[last].gap in (" ", "-")):
        word = tokens[last].key
        if word in _SMALL and (
            part % 100 == 0 or (part % 10 == 0 and part % 100 >= 20 and _SMALL[word] < 10)
        ):
            part += _SMALL[word]
        elif word == "hundred" and last > at:
            part = (part or 1) * 100
        elif word == "thousand" and last > at:
            total, part = total + (part or 1) * 1000, 0
        elif not (
            word == "and"
            and total + part >= 100
            and _keys(tokens, last + 1, 1)[:1]
            and tokens[last + 1].key in _SMALL
        ):
            break
        last += 1
    return (str(total + part), last) if last > at else None


def _fraction(tokens: Sequence[Token], at: int) -> Number | None:
    """Reads "half", "a third" and "two-thirds"."""
    first, *rest = _keys(tokens, at, 3)
    if first == "half":
        return Number("number", at + 1, "1/2", "about")
    above = 1 if first == "a" else _SMALL.get(first)
    below = WORDS["fractions"].get(rest[0]) if rest else None
    if above and below and above < below and rest[1:] == ["of"]:
        return Number("number", at + 2, f"{above}/{below}", "about")
    return None


def _ordinal(tokens: Sequence[Token], at: int) -> Number | None:
    if number := english.ORDINALS.get(tokens[at].key):
        return Number("ordinal", at + 1, str(number))
    has_suffix = _keys(tokens, at + 1, 1) in (("st",), ("nd",), ("rd",), ("th",))
    if tokens[at].text.isdecimal() and has_suffix and not tokens[at + 1].gap:
        return Number("ordinal", at + 2, tokens[at].text)
    return None


def _unit(
    text: str, tokens: Sequence[Token], at: int, own: Mapping[str, Unit]
) -> tuple[Unit | None, int]:
    """Returns the longest unit that starts at a token, and the token after it."""
    if at < len(tokens) and tokens[at].gap.strip(" -"):
        return None, at
    for last in range(min(len(tokens), at + _LONGEST_UNIT), at, -1):
        words = text[tokens[at].start : tokens[last - 1].end].lower()
        if (unit := own.get(words) or UNITS.get(words)) and words != "in":
            return unit, last
    return None, at

"""Reads the numbers and dates of a sentence, in digits or in words."""

import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple, cast

from d2t_jax.checking.patterns.tables.phrase import SETS, WORDS, by_phrase
from d2t_jax.checking.statements import Relation
from d2t_jax.data.dates import DATE_FORMS, YEARLESS_FORMS, date_of
from d2t_jax.data.numerals import NUMBER_WORDS, TENS
from d2t_jax.data.tables.headers import SCALES, UNITS, Unit
from d2t_jax.facts import english
from d2t_jax.facts.tokens import Token

_HEDGES = cast(dict[tuple[str, ...], Relation], by_phrase(WORDS["hedges"]))
_LATE_HEDGES = cast(dict[tuple[str, ...], Relation], by_phrase(WORDS["late_hedges"]))
_SMALL = {word: number for number, word in enumerate(NUMBER_WORDS)} | TENS
_SCALES = {1e3: "thousand", 1e6: "million", 1e9: "billion", 1e12: "trillion"}
_CURRENCIES = ("$", "€", "£", "¥", "₹")
# Such as " at 9:30 PM".
_TIME = r"(?: at \d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[AP]M| ?UTC|[+-]\d\d:?\d\d)?)?"
_DATES = [re.compile(rf"(?:{x})(?!\w){_TIME}", re.IGNORECASE) for x in DATE_FORMS + YEARLESS_FORMS]
_DIGITS = re.compile(r"(?:\d{1,3}(?:,\d{3})+|\d{1,15})(?:\.\d+)?|\.\d+")
_SCIENTIFIC = re.compile(r"[0-9](?:\.[0-9]+)?[eE][-+]?[0-9]{1,2}\b")  # Such as "1.2e-8".
_DECIMAL_COMMA = re.compile(r"(?:\d{1,3}(?:\.\d{3})+|\d+),(?:\d\d?|\d{4,})")  # Such as "1.234,5".
_LONGEST_UNIT, _LONGEST_HEDGE = 4, 4  # In tokens.


class Number(NamedTuple):
    """A number that ends before token `last`.

    Its kind is "number", "ordinal", "times" as in "twice", or "multiplied" as in "doubled".
    """

    kind: str
    last: int
    value: str
    relation: Relation = "="
    unit: Unit | None = None


def _keys(tokens: Sequence[Token], at: int, count: int) -> tuple[str, ...]:
    return tuple(token.key for token in tokens[at : at + count])


def _key(tokens: Sequence[Token], at: int) -> str:
    return tokens[at].key if at < len(tokens) else ""


def read_date(text: str, tokens: Sequence[Token], at: int) -> tuple[int, str] | None:
    """Returns the token after a date with a month, and the date's words without its time."""
    for form in _DATES:
        found = form.match(text, tokens[at].start)
        if found and not found[0].islower() and date_of(found):  # "may" and "march" are verbs.
            last = sum(token.start < found.end() for token in tokens)
            return last, re.sub(f"{_TIME}$", "", found[0], count=1).rstrip(".")
    return None


def read_number(
    text: str, tokens: Sequence[Token], at: int, units: Mapping[str, Unit]
) -> Number | None:
    """Returns the number that starts at a token, with its hedge. `units` are the table's own."""
    for size in range(_LONGEST_HEDGE, 0, -1):
        relation = _HEDGES.get(_keys(tokens, at, size))
        if not relation or at + size >= len(tokens):
            continue
        # As in "cleared the 400-unit mark".
        is_a_mark = _key(tokens, at + size) == "the" and "mark" in _keys(tokens, at + size, 7)
        found = _unhedged(text, tokens, at + size + 1 if is_a_mark else at + size, units)
        if found and found.kind != "ordinal":
            return found._replace(relation=relation)
    return _unhedged(text, tokens, at, units)


def _unhedged(
    text: str, tokens: Sequence[Token], at: int, units: Mapping[str, Unit]
) -> Number | None:
    word = tokens[at].key
    if word in WORDS["multiples"]:
        return Number("times", at + 1, WORDS["multiples"][word])
    if word.endswith("fold") and (times := word.removesuffix("fold")) in NUMBER_WORDS:
        return Number("times", at + 1, str(NUMBER_WORDS.index(times)))
    if word in WORDS["multiplied"]:
        return Number("multiplied", at + 1, WORDS["multiplied"][word])
    found = _fraction(tokens, at) or _ordinal(tokens, at) or _amount(text, tokens, at, units)
    if found and (relation := _LATE_HEDGES.get(_keys(tokens, found.last, 2))):
        return found._replace(last=found.last + 2, relation=relation)
    return found


def _amount(
    text: str, tokens: Sequence[Token], at: int, units: Mapping[str, Unit]
) -> Number | None:
    """Reads "-$1.2 million", "16 kg" and "three times"."""
    sign, currency, at = _sign_and_currency(tokens, at)
    if not (found := _in_digits(text, tokens, at) or _in_words(tokens, at)):
        return None
    digits, at = found
    if at < len(tokens) and _is_a_scale(tokens[at], currency, units):
        digits, at = f"{digits} {_SCALES[SCALES[tokens[at].key]]}", at + 1
    is_times = _key(tokens, at) == "times" and _key(tokens, at + 1) in SETS["after_times"]
    if not currency and (is_times or _key(tokens, at) == "fold"):
        return Number("times", at + 1, digits)
    if _keys(tokens, at, 2) in (("percentage", "points"), ("percentage", "point")):
        return Number("number", at + 2, sign + digits)
    unit, last = _unit(text, tokens, at, units)
    if not currency:
        value = f"{sign}{digits} {unit.written}" if unit else sign + digits
        return Number("number", last, value, "=", unit)
    own = UNITS[currency]
    is_said_twice = unit is not None and unit.dimension == own.dimension  # As in "$5 USD".
    return Number("number", last if is_said_twice else at, sign + currency + digits, "=", own)


def _sign_and_currency(tokens: Sequence[Token], at: int) -> tuple[str, str, int]:
    """Returns what stands before the digits of "-$5" or "$-5", and the token after it."""
    sign = currency = ""
    while at + 1 < len(tokens):
        if tokens[at].key in ("-", "minus") and not sign:
            sign = "-"
        elif tokens[at].key in _CURRENCIES and not currency:
            currency = tokens[at].key
        else:
            break
        at += 1
    return sign, currency, at


def _is_a_scale(token: Token, currency: str, units: Mapping[str, Unit]) -> bool:
    """Returns whether a word multiplies its number. The "m" of "5 m" is metres."""
    if token.key not in SCALES:
        return False
    is_glued = not token.gap and token.key not in units
    return len(token.key) > 1 or bool(currency) or is_glued


def _in_digits(text: str, tokens: Sequence[Token], at: int) -> tuple[str, int] | None:
    if found := _SCIENTIFIC.match(text, tokens[at].start):
        return f"{Decimal(found[0]):f}", sum(token.start < found.end() for token in tokens)
    digits = re.sub(r"\s", ",", tokens[at].text)
    if _DECIMAL_COMMA.fullmatch(digits):
        digits = digits.replace(".", "").replace(",", ".")
    return (digits, at + 1) if _DIGITS.fullmatch(digits) else None


def _in_words(tokens: Sequence[Token], at: int) -> tuple[str, int] | None:
    """Returns a number such as "two hundred and five" in digits, and the token after it."""
    if _keys(tokens, at, 2) == ("a", "dozen"):
        return "12", at + 2
    if _keys(tokens, at, 3) == ("half", "a", "million"):
        return "500,000", at + 3
    thousands, rest, last = 0, 0, at
    if _key(tokens, at) == "a" and _key(tokens, at + 1) in ("hundred", *_SCALES.values()):
        rest, last = 1, at + 1
    while last < len(tokens) and (last == at or tokens[last].gap in (" ", "-")):
        word = tokens[last].key
        goes_on = word == "and" and thousands + rest >= 100 and _key(tokens, last + 1) in _SMALL
        if word in _SMALL and _can_follow(rest, _SMALL[word]):
            rest += _SMALL[word]
        elif word == "hundred" and rest:
            rest *= 100
        elif word == "thousand" and rest:
            thousands, rest = thousands + 1000 * rest, 0
        elif not goes_on:
            break
        last += 1
    return (str(thousands + rest), last) if last > at else None


def _can_follow(so_far: int, number: int) -> bool:
    """Returns whether a word goes on with a number, as "five" does after "twenty"."""
    ends_in_tens = so_far % 10 == 0 and so_far % 100 >= 20
    return so_far % 100 == 0 or (ends_in_tens and number < 10)


def _fraction(tokens: Sequence[Token], at: int) -> Number | None:
    """Reads "half", "a third" and "two-thirds"."""
    first, second, third = (_key(tokens, at + step) for step in range(3))
    if first == "half" and second != "a":
        return Number("number", at + 1, "1/2", "about")
    above = 1 if first == "a" else _SMALL.get(first)
    below = WORDS["fractions"].get(second)
    follows_by = at > 0 and tokens[at - 1].key == "by"
    if above and below and above < below and (third in SETS["after_fractions"] or follows_by):
        return Number("number", at + 2, f"{above}/{below}", "about")
    return None


def _ordinal(tokens: Sequence[Token], at: int) -> Number | None:
    if number := english.ORDINALS.get(tokens[at].key):
        return Number("ordinal", at + 1, str(number))
    has_a_suffix = _key(tokens, at + 1) in ("st", "nd", "rd", "th") and not tokens[at + 1].gap
    if tokens[at].text.isdecimal() and has_a_suffix:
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

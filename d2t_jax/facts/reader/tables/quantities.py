"""Finds numbers in digits or words, with their hedges, multipliers and units."""

import re
from collections.abc import Iterator, Mapping, Sequence

from d2t_jax.corpora.headers import SCALES, UNITS, Unit, per
from d2t_jax.corpora.numerals import NUMBER_WORDS, TENS
from d2t_jax.facts import english
from d2t_jax.facts.fact import Facts
from d2t_jax.facts.reader.tables.matching import is_money
from d2t_jax.facts.reader.tables.mentions import Quantity
from d2t_jax.facts.tokens import Token, keys_of

_SMALL = {word: number for number, word in enumerate(NUMBER_WORDS)} | TENS
_LARGE = {"dozen": 12.0, "hundred": 100.0} | {k: x for k, x in SCALES.items() if k[-1] in "dn"}
_ORDINAL_ENDINGS = ("st", "nd", "rd", "th")
_GROUPED = re.compile(r"\d{1,3}(?:[, ]\d{3})+(?:\.\d+)?|\d*\.?\d+")  # "1,234.5"
_DECIMAL_COMMA = re.compile(r"(?:\d{1,3}(?:\.\d{3})+|\d+)(?:,\d+)?")  # "1.234,5"
_CURRENCY_MARKS = {x.written.lower(): x for x in UNITS.values() if is_money(x)}
UNIT_WORDS = {keys_of(spelling): unit for spelling, unit in UNITS.items()}


def find_quantities(
    tokens: Sequence[Token], free: Sequence[bool], facts: Facts
) -> Iterator[Quantity]:
    """Yields each number among the tokens that are free. "Between 5 and 9" is one quantity."""
    keys = [token.key if is_free else "" for token, is_free in zip(tokens, free, strict=True)]
    units = UNIT_WORDS | {keys_of(x.unit.written): x.unit for x in facts.measures if x.unit}
    at = 0
    while at < len(keys):
        if (found := _quantity(tokens, keys, at, units, facts)) is None:
            at += 1
            continue
        if keys[at - 1 : at] == ["between"] and keys[found.last : found.last + 1] == ["and"]:
            upper = _quantity(tokens, keys, found.last + 1, units, facts)
            if upper and not 1000 <= found.value <= upper.value <= 2100:  # Those are years.
                found.hedge, found.upper, found.last = "between", upper.value, upper.last
                found.unit, found.unit_at = upper.unit or found.unit, upper.unit_at
        yield found
        at = found.last


def longest_phrase(
    keys: Sequence[str], at: int, phrases: Mapping[tuple[str, ...], object]
) -> tuple[str, ...]:
    """Returns the longest of the phrases that starts at a token, or an empty one."""
    options = (tuple(keys[at : at + size]) for size in range(4, 0, -1))
    return next((option for option in options if option in phrases), ())


def _quantity(
    tokens: Sequence[Token],
    keys: list[str],
    first: int,
    units: Mapping[tuple[str, ...], Unit],
    facts: Facts,
) -> Quantity | None:
    at = first + (_key(keys, first) in ("-", "minus", "+"))
    currency = _CURRENCY_MARKS.get(_key(keys, at))
    at += bool(currency)
    if _key(keys, at)[-1:].isdecimal():
        read = _digits(keys[at], facts)
        found = Quantity(first, at + 1, *read, opening=first) if read else None
    else:
        found = _words(tokens, keys, at)
    if not found:
        return None
    found.first = found.opening = first
    _read_ending(found, tokens, keys, currency)
    is_negative = keys[first] in ("-", "minus") or (bool(currency) and tokens[at].gap == "-")
    found.value *= -1 if is_negative else 1
    found.unit, found.unit_at = currency, first
    _read_unit(found, tokens, keys, units, facts)
    if found.unit and found.unit.written == "hours":  # "2 hours and 36 minutes".
        rest = _quantity(tokens, keys, found.last + (_key(keys, found.last) == "and"), units, facts)
        if rest and rest.unit and rest.unit.written == "minutes":
            found.value, found.step = 60 * found.value + rest.value, rest.step
            found.unit, found.last = rest.unit, rest.last
    _hedge(found, keys)
    return found


def _key(keys: Sequence[str], at: int) -> str:
    return keys[at] if at < len(keys) else ""


def _read_ending(
    found: Quantity, tokens: Sequence[Token], keys: list[str], currency: Unit | None
) -> None:
    """Reads the "nd" of "2nd", the exponent of "1e-5", or a multiplier such as "million"."""
    at, scale = found.last, 1.0
    following, is_joined = _key(keys, at), at < len(tokens) and not tokens[at].gap
    if is_joined and following in _ORDINAL_ENDINGS:
        found.is_ordinal, found.last = True, at + 1
    elif is_joined and following == "e" and re.fullmatch(r"\d\d?", _key(keys, at + 1)):
        scale, found.last = (
            10.0 ** (int(keys[at + 1]) * (-1) ** ("-" in tokens[at + 1].gap)),
            at + 2,
        )
    elif not found.is_spelled and following in _LARGE:
        scale, found.last = _LARGE[following], at + 1
    elif is_joined and following and _is_scale(tokens[at], currency):
        scale, found.last = SCALES.get(following, 1e9), at + 1
    found.value, found.step = found.value * scale, found.step * scale


def _read_unit(
    found: Quantity,
    tokens: Sequence[Token],
    keys: list[str],
    units: Mapping[tuple[str, ...], Unit],
    facts: Facts,
) -> None:
    words = longest_phrase(keys, found.last, units)
    if not words or found.is_ordinal or tokens[found.last].gap.strip(" -"):
        return
    if words == ("s",) and not tokens[found.last].gap and found.value % 10 == 0:
        return  # A decade.
    found.unit, found.unit_at, found.last = units[words], found.last, found.last + len(words)
    # The second half of "90 kg of nitrogen per hectare" counts if a column has such a unit.
    for at in range(found.last, min(len(keys), found.last + 4)):
        below = UNITS.get(keys[at]) if keys[at - 1] == "per" or "/" in tokens[at].gap else None
        whole = below and per(found.unit, below)
        if whole and any(x.unit and x.unit.dimension == whole.dimension for x in facts.measures):
            found.unit, found.last = whole, at + 1 if at <= found.last + 1 else found.last
            return


def _is_scale(token: Token, currency: Unit | None) -> bool:
    return token.key == "k" or token.text == "M" or (token.key in ("m", "b") and bool(currency))


def _digits(text: str, facts: Facts) -> tuple[float, float] | None:
    """Returns a number and its step. One that a cell spells with a comma has the cell's value."""
    if len(text) > 30:
        return None
    for column in facts.columns if "," in text else ():
        if column.kind == "number" and (
            rows := column.groups.get(text) or column.groups.get(f"-{text}")
        ):
            return abs(float(column.numbers[rows[0]])), 1e-9
    if _GROUPED.fullmatch(text):
        plain = text.replace(",", "").replace(" ", "")
    elif _DECIMAL_COMMA.fullmatch(text):
        plain = text.replace(".", "").replace(",", ".")
    else:
        return None
    return float(plain), 10.0 ** -len(plain.partition(".")[2])


def _words(tokens: Sequence[Token], keys: list[str], first: int) -> Quantity | None:
    """Reads "twenty-five", "a hundred and six", "four point five", "half a million" or "third"."""
    if first >= len(keys):
        return None
    if keys[first] in english.ORDINALS:
        value = english.ORDINALS[keys[first]]
        return Quantity(first, first + 1, value, 1, first, is_ordinal=True, is_spelled=True)
    total, part, step, at = 0.0, 0.0, 1.0, first
    while at < len(keys) and (at == first or not tokens[at].gap.strip(" -,")):
        word, following = keys[at], keys[at + 1 : at + 4]
        room = 100 if part % 100 == 0 else 10 if part % 10 == 0 and part % 100 >= 20 else 0
        if "," in tokens[at].gap and at > first and (part or not total):
            break
        if word in _SMALL and _SMALL[word] < room:
            part, step = part + _SMALL[word], 1.0
        elif word in _LARGE and part and _LARGE[word] < 1000:
            part *= _LARGE[word]
        elif word in _LARGE and part:
            total, part, step = total + part * _LARGE[word], 0.0, step * _LARGE[word] / 10
        elif at == first and (
            (word == "a" and set(following[:1]) & _LARGE.keys())
            or [word, *following[:2]] == ["an", "hour", "and"]
        ):
            part = 1
        elif (
            at == first
            and word == "half"
            and following[:1] == ["a"]
            and set(following[1:2]) & _LARGE.keys()
        ):
            part, at = 0.5, at + 1
        elif at > first and [word, *following[:2]] == ["and", "a", "half"]:
            part, step, at = part + 0.5, 0.1, at + 2
        elif at > first and word == "point" and _SMALL.get("".join(following[:1]), 10) < 10:
            while _SMALL.get("".join(keys[at + 1 : at + 2]), 10) < 10:
                step, at = step / 10, at + 1
                part += _SMALL[keys[at]] * step
        elif not (
            at > first
            and word == "and"
            and keys[at - 1] in _LARGE
            and set(following[:1]) & _SMALL.keys()
        ):
            break
        at += 1
    return Quantity(first, at, total + part, step, first, is_spelled=True) if at > first else None


def _hedge(found: Quantity, keys: list[str]) -> None:
    for size in range(min(4, found.first), 0, -1):
        if hedge := english.HEDGES.get(tuple(keys[found.first - size : found.first])):
            found.hedge, found.opening = hedge, found.first - size
            return
    for at in range(found.last, found.last + 3):  # "Five goals or more".
        if keys[at : at + 1] == ["or"] and (
            cue := english.CUES.get(tuple(keys[at + 1 : at + 2]))
        ) in ("more", "less"):
            found.hedge = "at_least" if cue == "more" else "at_most"
            keys[at : at + 2] = ["", ""]
            found.last = at + 2 if at == found.last else found.last

"""Writes a right value in the place of a wrong one, in the style of the text around it."""

import re
from collections.abc import Callable
from typing import NamedTuple

from d2t_jax.checking.claims import Claim
from d2t_jax.checking.stated import as_date, as_quantity
from d2t_jax.data.dates import MONTHS, Date
from d2t_jax.data.numerals import NUMBER_WORDS, ORDINALS, TENS, ordinal
from d2t_jax.facts import grammar

_UNITS = "|".join(NUMBER_WORDS[1:10])
_SPELLED = "|".join([rf"(?:{'|'.join(TENS)})(?:[- ](?:{_UNITS}))?", *NUMBER_WORDS, *ORDINALS])
_DIGITS = r"\d+ [12]/3|\d+(?:st|nd|rd|th)|\d+(?:,\d{3})*(?:\.\d+)?|\.\d+"
# Such as "1,200.5", "5 2/3", "3rd", "twenty-one", or the "a" that is all of a claim.
_NUMBER = re.compile(rf"(?<![\w.])(?:{_DIGITS}|(?:{_SPELLED}|^an?$)(?!\w))", re.IGNORECASE)
_SMALL_WORD = re.compile(rf"\b(?:{'|'.join(NUMBER_WORDS[2:10])}) [a-z]")
_LARGE_WORD = re.compile(rf"(?<=[a-z,] )(?:{'|'.join([*NUMBER_WORDS[10:], *TENS])})\b")
# A number, shown as "#", that is a word of its sentence and no part of a score or a percentage.
_ALONE = re.compile(r"(?!of ).[a-z,] #(?: (?!percent|of |for |to )[a-z]|[,.] )")
_TAKES_AN = re.compile(r"8|eigh|eleven|1[18](?!\d)|[aeiu]", re.IGNORECASE)
_NEARBY = 300  # The characters on each side of a number that show how the text writes its like.


class Change(NamedTuple):
    """Characters `start` up to `end` of the original text read `old`, and now read `new`."""

    start: int
    end: int
    old: str
    new: str
    about: str


def respelled(
    text: str, claim: Claim, right: str | float, in_form: Callable[[str, str], str | None]
) -> tuple[Change, str] | None:
    """Returns the change that gives a claim its right value, and that value as a statement has it.

    There is none if the claim's words do not spell its value, as "solo" and "doubled" do not.
    """
    stated = (claim.statement and claim.statement.value) or ""
    if isinstance(right, float):
        return _number(text, claim, stated, right)
    if re.fullmatch(r"\d+-\d+", right):
        new = _score(claim.text, right)
    elif (wrong := as_date(stated)) and (date := as_date(right.partition(" at ")[0])):
        new = _date(claim.text, wrong, date)
        right = new or right
    else:
        new = in_form(claim.text, right)
    return (Change(claim.start, claim.end, claim.text, new, claim.about), right) if new else None


def _score(old: str, right: str) -> str | None:
    """Returns a score with the higher number on the side where the text had it."""
    if not (said := re.fullmatch(r"(\d+)(\W+)(\d+)", old)):
        return None
    return said[2].join(sorted(right.split("-"), key=int, reverse=int(said[1]) > int(said[3])))


def _date(old: str, wrong: Date, right: Date) -> str | None:
    """Returns a date in which each wrong part is replaced, if its month is a word."""
    if wrong.month and not re.search("[A-Za-z]{3}", old):
        return None

    def part(found: re.Match[str]) -> str:
        if found["month"]:
            name = MONTHS[right.month - 1]
            is_short = found["month"] != MONTHS[wrong.month - 1] and len(name) > 4
            return name[:3] + (found["stop"] or "") if is_short else name
        if found["year"]:
            return str(right.year)
        return ordinal(right.day) if found["suffix"] and right.day > 9 else str(right.day)

    parts = r"(?P<month>[A-Z][a-z]{2,8})(?P<stop>\.)?|(?P<year>\d{4})|\d\d?(?P<suffix>st|nd|rd|th)?"
    return re.sub(parts, part, old)


def _number(text: str, claim: Claim, stated: str, right: float) -> tuple[Change, str] | None:
    said, quantity = list(_NUMBER.finditer(claim.text)), as_quantity(stated)
    if len(said) != 1 or quantity is None or right * quantity.number < 0:
        return None
    old, size = said[0][0], abs(right) / quantity.scale
    start, end = claim.start + said[0].start(), claim.start + said[0].end()
    if _value(old) != abs(quantity.number) / quantity.scale and not old[-1].isdecimal():
        return None
    if size == 0 and re.match("-[a-z]", text[end : end + 2]):
        return None  # There is no "zero-out single".
    digits = _digits(old, size, is_in_thirds="innings pitched" in claim.about)
    new = _in_style(digits, text, start, end)
    value = _NUMBER.sub(digits, stated, 1)
    # The article before a number, and the noun after it, must still agree with it.
    if article := re.search(r"\b([Aa])n? $", text[max(0, start - 4) : start]):
        agreed = f"{article[1]}n " if _TAKES_AN.match(new) else f"{article[1]} "
        if agreed != article[0]:
            start, new = start - len(article[0]), agreed + new
    noun = re.match(r" ((?:[a-z\d]+-)?[A-Za-z]+)", text[end : end + 40])
    is_count = (_value(old) == 1) != (size == 1) and not _is_ordinal(old)
    if noun and is_count and (form := _inflected(noun[1], claim.about, is_one=size == 1)):
        end, new = end + noun.end(), f"{new} {form}"
    return Change(start, end, text[start:end], new, claim.about), value


def _digits(old: str, size: float, *, is_in_thirds: bool) -> str:
    """Returns a number with the wrong one's decimals, or more if that would be 2% off."""
    if is_in_thirds and round(size * 3) % 3:
        return f"{int(size)} {round(size * 3) % 3}/3".removeprefix("0 ")
    decimals = len(old.partition(".")[2])
    while abs(round(size, decimals) - size) > size / 50 and decimals < 6:
        decimals += 1
    is_grouped = "," in old or (size >= 10_000 and len(old.partition(".")[0]) < 4)
    digits = f"{size:,.{decimals}f}" if is_grouped else f"{size:.{decimals}f}"
    return digits.removeprefix("0") if old.startswith(".") else digits


def _inflected(word: str, about: str, *, is_one: bool) -> str | None:
    """Returns the other number of a word that is a count's noun."""
    if is_one:
        return grammar.singular(word) if grammar.is_plural(word) else None
    return f"{word}s" if re.search(rf"\b{re.escape(word.split('-')[-1])}s\b", about) else None


def _is_ordinal(words: str) -> bool:
    return words.lower() in ORDINALS or bool(re.fullmatch(r"\d+[a-z]{2}", words))


def _value(words: str) -> int | None:
    """Returns the whole number that digits, words or an ordinal give."""
    if digits := re.fullmatch(r"([0-9]{1,9})(?:[a-z]{2})?", words):
        return int(digits[1])
    values = {x: n for n, x in enumerate(NUMBER_WORDS)} | TENS | {"a": 1, "an": 1}
    values |= {x: n for n, x in enumerate(ORDINALS, 1)}
    parts = re.split("[- ]", words.lower())
    return sum(values[x] for x in parts) if {*parts} <= values.keys() else None


def _in_style(right: str, text: str, start: int, end: int) -> str:
    """Returns a number in words or digits, as the text wrote the wrong one and writes its like."""
    old, value = text[start:end], _value(right)
    if value is None:
        return right
    is_word, was = old[0].isalpha(), _value(old) or 0
    nearby = text[max(0, start - _NEARBY) : end + _NEARBY]
    if _is_ordinal(old):
        suffix = {1: "st", 2: "nd", 3: "rd"}.get(value, "th")
        new = f"{value}{suffix}" if not is_word and was < 10 and value < 10 else ordinal(value)
    elif is_word:
        is_spelled = value < 10 or was >= 10 or old[0].isupper() or _LARGE_WORD.search(nearby)
        new = _spelled(value) if is_spelled else str(value)
    else:
        is_alone = _ALONE.match(f"{text[start - 3 : start]:>3}#{text[end : end + 12]} ")
        is_small = value < 10 <= was and is_alone and _SMALL_WORD.search(nearby)
        new = NUMBER_WORDS[value] if is_small else str(value)
    return new.capitalize() if old[0].isupper() else new


def _spelled(value: int) -> str:
    if value < len(NUMBER_WORDS) or value > 99:
        return NUMBER_WORDS[value] if value < 99 else str(value)
    tens = next(word for word, own in TENS.items() if own == value - value % 10)
    return f"{tens}-{NUMBER_WORDS[value % 10]}" if value % 10 else tens

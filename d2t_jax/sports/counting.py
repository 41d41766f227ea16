"""Counts in words."""

from d2t_jax.corpora.numerals import NUMBER_WORDS
from d2t_jax.plans.innings import ORDINALS


def count_in(token: str) -> str | None:
    """The digits of a token that is a whole number, in digits or as a word."""
    if token.lower() in NUMBER_WORDS:
        return str(NUMBER_WORDS.index(token.lower()))
    return (token.lstrip("0") or "0") if token.isascii() and token.isdecimal() else None


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def ordinal(number: int) -> str:
    if 0 < number < 10:
        return ORDINALS[number - 1]
    suffixes = {} if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{suffixes.get(number % 10, 'th')}"


def listed(items: list[str]) -> str:
    return " and ".join(filter(None, [" , ".join(items[:-1]), *items[-1:]]))

"""Splits a text, a header or a cell into words, numbers and symbols, in one way for all."""

import functools
from typing import NamedTuple

import regex
from anyascii import anyascii

_MINUS = r"(?:(?<![^\s(\[])(?<!\d\s)[-\u2212](?=\p{Sc}?\.?\d))"  # Not the dash of "1990 -1995".
_NUMBER = r"\d+(?:[.,]\d+|(?<=\b\d{1,3}) \d{3}\b(?=$| \d{3}\b))*|(?<![\w.])\.\d+"
_WORD = r"[\p{L}\p{M}]+(?:['’]t\b)?"
_TOKEN = regex.compile(
    rf"(?<=\w)['’]s\b(*SKIP)(*FAIL)|{_MINUS}|{_NUMBER}|{_WORD}|[\p{{S}}%\p{{N}}]"
)


class Token(NamedTuple):
    """`key` is the text in lower-case ASCII, and `gap` is the marks and spaces before it."""

    text: str
    key: str
    start: int
    end: int
    gap: str

    @property
    def is_number(self) -> bool:
        return self.text[-1].isdecimal()


def tokenize(text: str) -> list[Token]:
    tokens, end = [], 0
    for match in _TOKEN.finditer(text):
        tokens.append(
            Token(match[0], _key(match[0]), match.start(), match.end(), text[end : match.start()])
        )
        end = match.end()
    return tokens


def keys_of(text: str) -> tuple[str, ...]:
    return tuple(map(_key, _TOKEN.findall(text)))


@functools.lru_cache(maxsize=2**16)
def _key(word: str) -> str:
    if word.endswith(("n't", "n’t")):
        return "not"
    plain = (
        anyascii(word) if word.isalpha() or (not word[0].isascii() and word[0].isalpha()) else word
    )
    return (plain or word).lower().replace("\u2212", "-")

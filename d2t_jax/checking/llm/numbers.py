"""Finds the numbers that a sentence gives, in digits or in words."""

import itertools
import re
from typing import Literal, NamedTuple

from d2t_jax.checking.findings import Span
from d2t_jax.data.numerals import NUMBER_WORDS, ORDINALS, TENS
from d2t_jax.data.tables.headers import SCALES, UNITS, Unit

_CARDINALS = {word: n for n, word in enumerate(NUMBER_WORDS)} | TENS
_TEENTHS = ("eleventh", "twelfth", *(f"{word}th" for word in NUMBER_WORDS[13:20]), "twentieth")
_ORDINALS = {word: n for n, word in enumerate((*ORDINALS, *_TEENTHS), 1)}
_PARTS = {"half": 2, "quarter": 4} | {word: n for word, n in _ORDINALS.items() if 2 < n <= 10}
_MULTIPLES = SCALES | {"hundred": 100.0, "dozen": 12.0, "b": 1e9}
_SMALL = "|".join(NUMBER_WORDS[1:10])
_WORD = rf"(?:{'|'.join(TENS)})(?:[- ](?:{_SMALL})\b)?|{'|'.join(NUMBER_WORDS[::-1])}"
_LARGE = "thousand|million|billion|trillion"
_FORMS = (
    # "5 2/3", "two-thirds", "five and a third", "half".
    r"(?:(?P<whole>\d{1,9})[ -])?(?P<above>\d) ?/ ?(?P<below>[1-9])(?![\d/])",
    rf"\b(?:(?P<wholes>{_WORD}|\d{{1,9}})[- ]and[- ])?(?P<parts>an?|{_SMALL})[- ]"
    rf"(?P<part>{'|'.join(_PARTS)})s?\b",
    r"\b(?P<half>half)\b(?! a (?:dozen|million|billion))",
    # "3rd", "third".
    rf"(?P<nth>\d{{1,9}})(?:st|nd|rd|th)\b|\b(?P<ordinal>{'|'.join(_ORDINALS)})\b",
    # "1,200.5", "$4.2m", "3 million".
    r"(?P<digits>\d{1,3}(?:,\d{3})+(?!\d)|\d+|(?<![\w.])(?=\.\d))(?:\.(?P<decimals>\d+))?"
    rf"(?:[ -]?(?P<scale>{_LARGE}|bn|mn)\b|(?P<letter>[kmb])\b)?",
    # "twenty-one", "two hundred", "a dozen", "half a million".
    rf"\b(?P<word>{_WORD}|(?:half )?a(?= (?:hundred|dozen|{_LARGE})))"
    rf"(?: (?P<times>hundred|dozen))?(?: (?P<large>{_LARGE}))?(?:fold)?\b",
)
_NUMBER = re.compile("|".join(_FORMS), re.IGNORECASE | re.ASCII)
_MINUS = re.compile(r"(?:^|(?<!\d)[\s(]|[$€£¥₹])[-\u2212][$€£¥₹]?$|(?:\u2212|minus )[$€£¥₹]?$")
_UNIT = re.compile(r"[ -]?(per cent|%|°? ?[A-Za-z/]+[²³]?)")
_TO = re.compile(r" ?(?:to|and|or|[-–]) ?[$€£¥₹]?")


class Number(NamedTuple):
    """A number of a sentence.

    Attributes:
        sizes: What it may mean, without its sign: "three quarters" is 0.75, or 3 periods.
        step: The unit of its last digit, where it is written in digits.
    """

    span: Span
    sizes: tuple[float, ...]
    form: Literal["digits", "word", "ordinal", "fraction"]
    step: float | None = None
    scale: float = 1.0
    unit: Unit | None = None
    is_negative: bool = False


def numbers_in(text: str) -> list[Number]:
    """Returns a text's numbers in order."""
    found = [_number(text, match) for match in _NUMBER.finditer(text)]
    for at, (number, following) in enumerate(itertools.pairwise(found)):
        # In "from 3 to 5 million", the first number may be in millions too.
        is_range = _TO.fullmatch(text, number.span[1], following.span[0])
        if is_range and number.scale == 1 < following.scale:
            sizes = (*number.sizes, number.sizes[0] * following.scale)
            found[at] = number._replace(sizes=sizes, step=None)
    return found


def _number(text: str, match: re.Match[str]) -> Number:
    span, part = match.span(), {key: (x or "").lower() for key, x in match.groupdict().items()}
    if part["above"]:
        size = int(part["whole"] or 0) + int(part["above"]) / int(part["below"])
        return Number(span, (size,), "fraction")
    if part["part"]:
        count, below = _whole(part["parts"]), _PARTS[part["part"]]
        size = _whole(part["wholes"] or "0") + count / below
        return Number(span, (size, below if part["parts"][0] == "a" else count), "fraction")
    if part["half"]:
        return Number(span, (0.5,), "fraction")
    if part["nth"] or part["ordinal"]:
        return Number(span, (_ORDINALS.get(part["ordinal"]) or int(part["nth"]),), "ordinal")
    before = text[max(0, span[0] - 8) : span[0]]
    after = _UNIT.match(text, span[1])
    unit = UNITS.get(before.rstrip("- ")[-1:]) if re.search("[$€£¥₹][ -]?$", before) else None
    if after and not unit and after[1] != "in":
        unit = UNITS.get(after[1].lower().replace("° ", "°"))
    if part["word"]:
        scale = _MULTIPLES.get(part["large"], 1.0)
        size = _whole(part["word"]) * _MULTIPLES.get(part["times"], 1.0) * scale
        return Number(span, (size,), "word", None, scale, unit)
    size = float(f"0{part['digits'].replace(',', '')}.{part['decimals']}")
    scale = _MULTIPLES.get(part["scale"] or part["letter"], 1.0)
    sizes, step = [size * scale], scale * 10.0 ** -len(part["decimals"])
    if part["letter"] == "m" and not unit:
        return Number(span, (size, size * scale), "digits")  # Metres, or millions.
    if part["decimals"] in ("1", "2") and text.startswith(" inning", span[1]):
        return Number(span, (int(size) + int(part["decimals"]) / 3,), "digits")
    return Number(span, tuple(sizes), "digits", step, scale, unit, bool(_MINUS.search(before)))


def _whole(words: str) -> float:
    if words.isdecimal():
        return int(words)
    if words in ("a", "an", "half a"):
        return 0.5 if words == "half a" else 1
    return sum(_CARDINALS[word] for word in re.split("[- ]", words))

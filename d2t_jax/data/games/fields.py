"""What the readers of games share: names, counts, dates and labels."""

import datetime
import functools
import re
import unicodedata
from collections import Counter
from typing import Annotated, Any

import dateutil.parser
import pydantic
from pydantic import AfterValidator, BeforeValidator, Field

from d2t_jax.errors import InputError

MAX_NAME_LENGTH = 80
_MISSING = ("N/A", "NA", "NAN", "NULL", "", "-", "--", "–", "—")
_LETTERS = re.compile(r"(?<!\w)(?<!\w\w['’])[^\W\d_]+")  # Not those of "76ers" or "John's".
_CAPITALS = re.compile(r"(?![JS]R$|ST$)[^AEIOUY]{2}|[AIO]J|I[IV]|III|LA|NY")


def none_if_missing(value: Any) -> Any:
    if type(value) is str:
        return value if value.isdigit() or value.strip().upper() not in _MISSING else None
    if isinstance(value, bool):
        raise ValueError("should be a number or text")
    return value if value == value else None  # pandas writes NaN.


def clean_words(value: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", value).split())
    if none_if_missing(name) is None or len(name) > MAX_NAME_LENGTH or not name.isprintable():
        raise ValueError(f"should be a name of 1 to {MAX_NAME_LENGTH} printable characters")
    return name


@functools.lru_cache(8192)
def clean_name(value: str) -> str:
    """A name in one letter case is capitalised, unless it is a short code such as "PAV"."""
    name = clean_words(value)
    one_case = name.islower() or (name.isupper() and len(name) > 4)
    if one_case and re.fullmatch(r"[\w .,'’&-]+", name):
        return _LETTERS.sub(lambda word: _capitalised(word[0].upper()), name.lower())
    return name


def _capitalised(word: str) -> str:
    if word.isascii() and _CAPITALS.fullmatch(word):
        return word
    return "Mc" + word[2:].capitalize() if word.startswith("MC") else word.capitalize()


def parse_date(value: Any) -> datetime.date | None:
    """In any spelling that can mean only one day."""
    return None if none_if_missing(value) is None else _day(str(value).strip())


@functools.lru_cache(4096)
def _day(text: str) -> datetime.date:
    problem = "should be a date with its year, such as 2016-11-28"
    year_first, dotted = bool(re.match(r"\d{4}", text)), bool(re.match(r"\d+\.\d+\.", text))
    try:
        if "_" in text:
            return datetime.datetime.strptime(text, "%m_%d_%y").date()  # As the corpora have it.
        # Two readings differ if the order is open, or if a part comes from the default.
        first, second = (
            dateutil.parser.parse(
                text[:80],
                default=datetime.datetime(2000 + 4 * n, 1 + 2 * n, 1 + n),
                dayfirst=not year_first and bool(n or dotted),
                ignoretz=True,
            ).date()
            for n in range(2)
        )
    except (ValueError, OverflowError):
        raise ValueError(problem) from None
    if first != second and first.timetuple()[:3] == (second.year, second.day, second.month):
        raise ValueError(f"should be a date that is not ambiguous, such as {first} or {second}")
    if first != second:
        raise ValueError(problem)
    return first


def _words(value: Any) -> Any:
    return value.split() if isinstance(value, str) else value


Count = Annotated[int, Field(ge=0, le=999)]
MaybeCount = Annotated[Count | None, BeforeValidator(none_if_missing)]
Name = Annotated[str, AfterValidator(clean_name)]
Words = Annotated[str, AfterValidator(clean_words)]  # A feed's name, whose letter case is right.
City = Annotated[
    str,
    BeforeValidator(lambda city: none_if_missing(city) or ""),
    AfterValidator(lambda city: city and clean_name(city)),
]


def own_city(city: str, name: str) -> str:
    """Returns a team's city. Files repeat the name there if it has none, as for the Athletics."""
    return "" if city.casefold() == name.casefold() else city


def not_final(where: str, state: str) -> InputError:
    return InputError(f"{where}: the game is not final ({state}). Save it again once it has ended.")


def forfeited(where: str) -> InputError:
    return InputError(
        f"{where}: the game was forfeited, and no box score shows the result that was awarded, "
        "so there is nothing to report from. Leave it out, or give --skip-bad."
    )


class Part(pydantic.BaseModel, coerce_numbers_to_str=True):
    """A part of a feed. It declares only the fields that are used, by the feed's own names."""


class Fixture(pydantic.BaseModel):
    """The fields of a game that are the same in every corpus."""

    home_name: Name
    home_city: City
    vis_name: Name
    vis_city: City
    day: Annotated[datetime.date | None, BeforeValidator(parse_date)] = None
    summary: Annotated[list[str] | None, BeforeValidator(_words)] = None

    @property
    def text(self) -> str | None:
        return " ".join(self.summary or []).strip() or None


def unique_labels(names: list[str]) -> list[str]:
    """The names, with " (2)" after the second of two that are the same, and so on."""
    seen: Counter[str] = Counter()
    labels = []
    for name in names:
        seen[name] += 1
        labels.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return labels

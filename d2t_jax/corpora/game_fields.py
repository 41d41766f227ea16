"""What the readers of games share: names, counts, dates and labels."""

import datetime
import functools
import re
from collections import Counter
from typing import Annotated, Any

import dateutil.parser
import pydantic
from pydantic import AfterValidator, BeforeValidator, Field

MAX_NAME_LENGTH = 80
_MISSING = ("N/A", "", "-")


def none_if_missing(value: Any) -> Any:
    if type(value) is str:
        return value if value.isdigit() or value.strip().upper() not in _MISSING else None
    if isinstance(value, bool):
        raise ValueError("should be a number or text")
    return value


def clean_name(value: str) -> str:
    name = " ".join(value.split())
    if none_if_missing(name) is None or len(name) > MAX_NAME_LENGTH or not name.isprintable():
        raise ValueError(f"should be a name of 1 to {MAX_NAME_LENGTH} printable characters")
    return name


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
    if (first.month, first.day, first.year) == (
        second.day,
        second.month,
        second.year,
    ) and first != second:
        raise ValueError(f"should be a date that is not ambiguous, such as {first} or {second}")
    if first != second:
        raise ValueError(problem)
    return first


def _words(value: Any) -> Any:
    return value.split() if isinstance(value, str) else value


Count = Annotated[int, Field(ge=0, le=999)]
Cell = Annotated[Count | None, BeforeValidator(none_if_missing)]
Name = Annotated[str, AfterValidator(clean_name)]


class Fixture(pydantic.BaseModel):
    """The fields of a game that are the same in every corpus."""

    home_name: Name
    home_city: Name
    vis_name: Name
    vis_city: Name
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

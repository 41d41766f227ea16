"""What the readers of games share: names, counts, dates and labels."""

import datetime
from collections import Counter
from typing import Annotated, Any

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


def _name(value: str) -> str:
    name = " ".join(value.split())
    if none_if_missing(name) is None or len(name) > MAX_NAME_LENGTH or not name.isprintable():
        raise ValueError(f"should be a name of 1 to {MAX_NAME_LENGTH} printable characters")
    return name


def _date(value: Any) -> datetime.date | None:
    if none_if_missing(value) is None:
        return None
    text = str(value).strip()
    try:
        return datetime.datetime.strptime(text, "%m_%d_%y" if "_" in text else "%Y-%m-%d").date()
    except ValueError:
        raise ValueError("should be a date such as 11_28_16 (month first) or 2016-11-28") from None


def _words(value: Any) -> Any:
    return value.split() if isinstance(value, str) else value


Count = Annotated[int, Field(ge=0, le=999)]
Cell = Annotated[Count | None, BeforeValidator(none_if_missing)]
Name = Annotated[str, AfterValidator(_name)]


class Fixture(pydantic.BaseModel):
    """The fields of a game that are the same in every corpus."""

    home_name: Name
    home_city: Name
    vis_name: Name
    vis_city: Name
    day: Annotated[datetime.date | None, BeforeValidator(_date)] = None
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

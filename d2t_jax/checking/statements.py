"""The language in which a finder says what a text claims. A statement is data, and is never run."""

from dataclasses import dataclass
from typing import Any, Literal

import pydantic

Test = Literal["=", "!=", "<", "<=", ">", ">="]
Relation = Literal["=", "!=", "<", "<=", ">", ">=", "about", "nearly", "just over"]
Reason = Literal["absent", "other_game", "unread"]

_strict = pydantic.with_config(pydantic.ConfigDict(extra="forbid", coerce_numbers_to_str=True))


@_strict
@dataclass(frozen=True)
class Filter:
    """Keeps the rows whose cell passes a test. With a list, "=" means any of them."""

    column: str
    value: str | tuple[str, ...]
    test: Test = "="


@_strict
@dataclass(frozen=True)
class Measure:
    """A column's cells in some rows, or one figure for those rows, or one for each group."""

    op: Literal["value", "count", "distinct", "total", "mean", "median", "max", "min"]
    column: str = ""
    where: tuple[Filter, ...] = ()
    by: str = ""
    table: str = ""


@_strict
@dataclass(frozen=True)
class Across:
    """What follows from a figure that has a value for each group.

    `top` and `bottom` give a group's name. `rank` gives the place of the group named by `of`,
    counted from the highest, and `rank_from_lowest` from the other end. `step` gives each group's
    difference from the one before it.
    """

    op: Literal["top", "bottom", "rank", "rank_from_lowest", "step", "largest", "least", "average"]
    over: "Figure"
    of: str = ""


@_strict
@dataclass(frozen=True)
class Arithmetic:
    """A figure from two others.

    `difference` is a - b and `gap` is its size. `share` is a as a percentage of b, and `change` is
    the percentage by which a has changed when it has become b.
    """

    op: Literal["sum", "difference", "gap", "product", "ratio", "share", "change"]
    a: "Figure"
    b: "Figure"


Figure = Measure | Across | Arithmetic


@_strict
@dataclass(frozen=True)
class Statement:
    """That a figure stands in a relation to a stated `value`, or to an `other` figure.

    `quote` holds the words that say so. A figure with several values needs a `quantifier`.
    """

    quote: str
    figure: Figure
    relation: Relation = "="
    value: str | None = None
    other: Figure | None = None
    negated: bool = False
    quantifier: Literal["all", "some", "none"] | None = None

    def __post_init__(self) -> None:
        if (self.value is None) == (self.other is None):
            raise ValueError("give either value or other")


@_strict
@dataclass(frozen=True)
class Remark:
    """Words that no statement can express, with the reason."""

    quote: str
    reason: Reason
    about: str = ""


STATEMENT = pydantic.TypeAdapter[Statement | Remark](Statement | Remark)


def as_json(statement: Statement | Remark) -> dict[str, Any]:
    """Returns a statement as files hold it, without the fields that have their defaults."""
    return STATEMENT.dump_python(statement, mode="json", exclude_defaults=True)


def measures_in(figure: Figure | None) -> list[Measure]:
    """Returns the measures from which a figure is computed."""
    if isinstance(figure, Across):
        return measures_in(figure.over)
    if isinstance(figure, Arithmetic):
        return measures_in(figure.a) + measures_in(figure.b)
    return [figure] if figure else []

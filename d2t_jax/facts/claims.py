"""What a check finds in a text."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from d2t_jax.corpora.game import Entity

Verdict = Literal["supported", "contradicted", "unsupported"]
Reason = Literal["absent", "other_game", "unread"]


@dataclass(frozen=True)
class Evidence:
    """One cell of a game or a table.

    Attributes:
        entity: The name of a team or player as plans give it, a half-inning such as "4-B", or
            "game". In a table it is "row 1" onward, or "table" for a great many rows.
        column: The corpus's column. Beside those there are "team" and "position" for a player,
            "side" for a team, "day" for the game, and "runs" and "play 1" onward for a half.
    """

    entity: str
    column: str
    value: int | str


@dataclass(frozen=True, kw_only=True)
class Claim:
    """What characters `start` up to `end` of a text state, and whether the data bears it out.

    Attributes:
        text: Those characters.
        about: What they were taken to mean, such as "Ada Quill: REB", or why no cell applies.
        cells: What the verdict rests on.
        correct: What the data says instead of a contradicted claim.
        repeated: The text has stated this figure or play before.
        reason: Why a claim about a table is unsupported: what it states is `absent` from the
            data, or it looks like a claim and is `unread`.
    """

    start: int
    end: int
    text: str
    verdict: Verdict
    about: str
    cells: tuple[Evidence, ...] = ()
    correct: str | None = None
    repeated: bool = False
    reason: Reason | None = None


class Figure(NamedTuple):
    """A number that is in a cell, or follows from several."""

    about: str
    value: int
    cells: tuple[Evidence, ...]


def cell(entity: Entity, column: str) -> Figure | None:
    if (value := entity.stats.get(column)) is None:
        return None
    return Figure(f"{entity.label}: {column}", value, (Evidence(entity.label, column, value),))


def total(about: str, parts: Iterable[Figure | None]) -> Figure | None:
    """Their sum, if every one is known."""
    given = list(parts)
    known = [part for part in given if part]
    if not known or len(known) < len(given):
        return None
    return Figure(about, sum(part.value for part in known), cells_of(*known))


def cells_of(*figures: Figure | None) -> tuple[Evidence, ...]:
    return tuple(dict.fromkeys(x for figure in figures if figure for x in figure.cells))

"""What a check finds in a text."""

from dataclasses import dataclass
from typing import Literal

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
        about: What they were taken to mean, such as "Ada Quill: rebounds", or why no cell applies.
        cells: What the verdict rests on.
        correct: What the data says instead of a contradicted claim.
        repeated: The text has stated this figure or play before.
        reason: Why a claim is unsupported: what it states is `absent` from the data, it is about
            an `other_game`, or it looks like a claim and is `unread`.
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

"""The cell that a fact or a verdict rests on."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Evidence:
    """One cell of a game or a table.

    Attributes:
        entity: The name of a team or player as plans give it, a half-inning such as "4-B", or
            "game". In a table it is "row 1" onward.
        column: The corpus's column. Beside those there are "team" and "position" for a player,
            "side" for a team, "day" for the game, and "runs" and "play 1" onward for a half.
    """

    entity: str
    column: str
    value: int | str

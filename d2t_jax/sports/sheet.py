"""A game's tables as a person reads them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple


class Row(NamedTuple):
    """`entity` and the keys of `cells` are those of a claim's evidence.

    A cell that belongs to something else, as an inning's runs do, is its own `Evidence`.
    """

    entity: str
    heading: str
    cells: Mapping[str, object]


class Sheet(NamedTuple):
    """
    Attributes:
        columns: The heading of each column, by its key.
        heading_column: The evidence that a row's heading stands for, such as a player's "team".
    """

    title: str
    columns: Mapping[str, str]
    rows: Sequence[Row]
    heading_column: str = ""


def sheet(title: str, columns: Mapping[str, str], rows: Sequence[Row], heading: str = "") -> Sheet:
    """Without the columns that no row fills."""
    filled = {key: name for key, name in columns.items() if any(key in row.cells for row in rows)}
    return Sheet(title, filled, rows, heading)

"""A table, and the cells of it that a text should describe."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, kw_only=True)
class Cell:
    """A value to describe. `row` and `column` index the record's own lists, from 0."""

    value: str
    row: int
    column: int
    column_headers: tuple[str, ...] = ()
    row_headers: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Table:
    """One example of ToTTo or WikiTableT, or one row of a CSV file.

    Attributes:
        cells: The highlighted cells, in their listed order.
        sections: Section titles, outer to inner.
        rows: Every value of the whole table, headers too.
        references: Texts that people wrote. A hidden-reference test file has none.
        overlap: Whether ToTTo counts its headers as seen in training, where the data says.
        corpus: Decides the rules of scoring and the official tags. CSV follows ToTTo's.
    """

    cells: tuple[Cell, ...]
    title: str = ""
    sections: tuple[str, ...] = ()
    section_text: str = ""
    rows: tuple[tuple[str, ...], ...] = ()
    references: tuple[str, ...] = ()
    overlap: bool | None = None
    corpus: Literal["totto", "wikitablet", "csv"] = "totto"

"""A whole table with its schema, and the rows and columns of it that a user chose."""

import dataclasses
import functools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import overload

import numpy as np

from d2t_jax.data.tables.cells import Cells
from d2t_jax.data.tables.columns import Column
from d2t_jax.data.tables.inference import NOTHING_STATED, understand
from d2t_jax.data.tables.schema import MEASURED, PassedOver, Schema
from d2t_jax.data.tables.stated import Stated
from d2t_jax.data.tables.table import Cell, Table
from d2t_jax.errors import InputError


@dataclass(frozen=True, eq=False)
class Grid:
    """Typed columns of equal length, and what they mean.

    Attributes:
        passed_over: The parts of its file that are not read as they stand.
        target: The column of references, if there is one.
        is_complete: It is a whole table, and not only the highlighted cells of one.
    """

    columns: Sequence[Column]
    schema: Schema
    passed_over: tuple[PassedOver, ...] = ()
    target: int | None = None
    is_complete: bool = True

    @classmethod
    def of(
        cls, headers: Sequence[str], rows: Sequence[Sequence[str]], *, is_complete: bool = True
    ) -> "Grid":
        """Returns the grid of a few rows of texts. A short row ends in empty cells."""
        cells = [
            Cells.of(row[at] if at < len(row) else "" for row in rows) for at in range(len(headers))
        ]
        columns, schema, passed_over = understand(headers, cells, is_complete=is_complete)
        return cls(columns, schema, tuple(passed_over), is_complete=is_complete)

    @classmethod
    def of_cells(
        cls,
        headers: Sequence[str],
        cells: Sequence[Cells],
        *,
        separator: str,
        stated: Stated = NOTHING_STATED,
        target: int | None = None,
    ) -> "Grid":
        """Returns the grid of a file's columns. Its references play no part in its schema."""
        data = [own.emptied() if at == target else own for at, own in enumerate(cells)]
        columns, schema, passed_over = understand(headers, data, separator, stated)
        columns = list(map(_with_errors_heeded, columns))
        schema = dataclasses.replace(schema, columns=tuple(column.schema for column in columns))
        if target is not None:
            columns[target] = dataclasses.replace(columns[target], texts=cells[target])
        return cls(columns, schema, tuple(passed_over), target)

    def __len__(self) -> int:
        return len(self.columns[0].texts) if self.columns else 0


def _with_errors_heeded(column: Column) -> Column:
    """A failed formula hides a figure, so the rest give no total or mean, whatever is stated."""
    own = column.schema
    if not own.error or own.role not in MEASURED:
        return column
    return column.meaning(role="gauge", adds_up="no", doubt=f"it has the error {own.error}")


class RowCells(tuple[tuple[str, ...], ...]):
    """The `rows` of one CSV row's `Table`. It also knows the whole table, and its place there.

    Attributes:
        has_sibling_files: It was read together with other files that have the same columns.
    """

    grid: Grid
    row: int
    has_sibling_files: bool = False


@dataclass(frozen=True)
class Selection:
    """Some rows and columns of a grid, counted from 0."""

    grid: Grid
    rows: Sequence[int]
    columns: Sequence[int]
    title: str = ""

    @functools.cached_property
    def row_array(self) -> np.ndarray:
        rows = self.rows
        if isinstance(rows, range):
            return np.arange(rows.start, rows.stop, rows.step)
        return np.array(rows, int)

    def table(self, row: int) -> Table:
        """Returns one row, with each chosen value that is not empty as a cell."""
        columns, target = self.grid.columns, self.grid.target
        cells = (
            Cell(value=value, row=1, column=at, column_headers=(columns[at].header,))
            for at in self.columns
            if (value := columns[at].texts[row])
        )
        # PARENT would credit any word of the target if it were among the table's.
        lines = ([x.header for x in columns], [x.texts[row] for x in columns])
        rows = RowCells(
            tuple("" if at == target else text for at, text in enumerate(line)) for line in lines
        )
        rows.grid, rows.row = self.grid, row
        references = () if target is None else tuple(filter(None, [columns[target].texts[row]]))
        return Table(
            cells=tuple(cells), title=self.title, rows=rows, references=references, corpus="csv"
        )


class RowTables(Sequence[Table]):
    """The tables of a large file's chosen rows. Each is made only when it is asked for."""

    def __init__(self, chosen: Selection) -> None:
        self.chosen = chosen

    def __len__(self) -> int:
        return len(self.chosen.rows)

    @overload
    def __getitem__(self, at: int) -> Table: ...
    @overload
    def __getitem__(self, at: slice) -> "RowTables": ...
    def __getitem__(self, at: int | slice) -> "Table | RowTables":
        if isinstance(at, slice):
            return RowTables(dataclasses.replace(self.chosen, rows=self.chosen.rows[at]))
        return self.chosen.table(self.chosen.rows[at])

    def __add__(self, other: Iterable[Table]) -> list[Table]:
        return [*self, *other]

    def __radd__(self, other: Iterable[Table]) -> list[Table]:
        return [*other, *self]


def selection_of(table: Table) -> Selection:
    """Returns a CSV row's place in its file, or any other table's highlighted cells as a grid."""
    if isinstance(rows := table.rows, RowCells) and all(
        cell.column < len(rows[1]) and cell.value == rows[1][cell.column] for cell in table.cells
    ):
        return Selection(rows.grid, [rows.row], [x.column for x in table.cells], table.title)
    places = cell_places(table)
    headers = {column: _header(cell) for cell, (_, column) in places.items()}
    lines = [[""] * len(headers) for _ in {row for row, _ in places.values()}]
    for cell, (row, column) in places.items():
        lines[row][column] = " ".join(cell.value.split())
    grid = Grid.of([headers[at] for at in range(len(headers))], lines, is_complete=False)
    title = ", ".join(filter(None, (table.title, *table.sections)))
    return Selection(grid, range(len(lines)), range(len(headers)), title)


def cell_places(table: Table) -> dict[Cell, tuple[int, int]]:
    """Returns the row and column of each highlighted cell in a grid made of those cells alone."""
    rows: dict[int, int] = {}
    columns: dict[tuple[int, str], int] = {}
    return {
        cell: (
            rows.setdefault(cell.row, len(rows)),
            columns.setdefault((cell.column, _header(cell)), len(columns)),
        )
        for cell in table.cells
    }


def joined_selection(tables: Iterable[Table]) -> Selection:
    """Returns the rows and columns that some rows of one CSV file cover together."""
    if isinstance(tables, RowTables) and len(tables):
        return tables.chosen
    parts = [selection_of(table) for table in tables]
    if not parts or any(part.grid is not parts[0].grid for part in parts):
        raise InputError(
            "tables: are not rows of one CSV file, so they cannot be taken together. Give what "
            "one call of `read` returns for a CSV file."
        )
    rows = list(dict.fromkeys(row for part in parts for row in part.rows))
    columns = sorted({column for part in parts for column in part.columns})
    return dataclasses.replace(parts[0], rows=rows, columns=columns)


def _header(cell: Cell) -> str:
    return " ".join((cell.column_headers or cell.row_headers or ("",))[-1].split())

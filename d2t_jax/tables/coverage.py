"""Finds which of a table's highlighted cells a text tells, from what the reader found in it."""

from typing import NamedTuple

from d2t_jax.corpora.grid import Grid, cell_places, selection_of
from d2t_jax.corpora.table import Cell, Table
from d2t_jax.facts.claims import Evidence
from d2t_jax.facts.lexicon import gives_value
from d2t_jax.facts.reader import Findings


class Coverage(NamedTuple):
    """The highlighted cells that a text states rightly, and the others."""

    covered: tuple[Cell, ...]
    missed: tuple[Cell, ...]


def coverage(table: Table, found: Findings) -> Coverage:
    """Returns the cells that a text covers and misses, given what `read_row` found in it.

    A supported claim may rest on many cells, as "the most" and "from 1992 to 2003" do. It covers
    only those whose values its own words give.
    """
    grid, places = grid_places(table)
    given = {
        cell
        for claim in found.claims
        if claim.verdict == "supported"
        for cell in claim.cells
        if gives_value(claim.text, str(cell.value))
    }
    told = {x for x, at in places.items() if at in found.told or evidence_at(grid, *at) in given}
    return Coverage(
        tuple(cell for cell in table.cells if cell in told),
        tuple(cell for cell in table.cells if cell not in told),
    )


def grid_places(table: Table) -> tuple[Grid, dict[Cell, tuple[int, int]]]:
    """Returns the grid that the reader sees, and each highlighted cell's row and column in it."""
    chosen = selection_of(table)
    if chosen.grid.is_complete:
        return chosen.grid, {cell: (chosen.rows[0], cell.column) for cell in table.cells}
    return chosen.grid, cell_places(table)


def evidence_at(grid: Grid, row: int, column: int) -> Evidence:
    """Returns a grid's cell as a claim cites it."""
    own = grid.columns[column]
    return Evidence(f"row {row + 1}", own.header, own.texts[row])

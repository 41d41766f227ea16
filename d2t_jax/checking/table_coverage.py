"""Finds which of a table's highlighted cells a text tells.

That is no verdict. A cell is covered if a supported claim gives it, or if its value stands in words
that the check did not refute, as the years of "from 1992 to 2003" do.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from d2t_jax.checking.checker import Checked
from d2t_jax.checking.claims import Claim
from d2t_jax.checking.statements import Measure
from d2t_jax.data.tables.grid import Grid, cell_places, selection_of
from d2t_jax.data.tables.table import Cell, Table
from d2t_jax.facts.claims import Evidence
from d2t_jax.facts.lexicon import gives_value


class Coverage(NamedTuple):
    """The highlighted cells that a text states, and the others."""

    covered: tuple[Cell, ...]
    missed: tuple[Cell, ...]


def coverage(table: Table, found: Checked) -> Coverage:
    """Returns the cells that a text covers and misses, given its check against `basis_of_row`."""
    grid, places = grid_places(table)
    stated = [claim for claim in found.claims if _states_a_cell(claim)]
    confirmed = {cell for claim in stated for cell in claim.cells}
    refuted = [claim for claim in found.claims if claim.verdict == "contradicted"]
    # A number that is confirmed for one column does not cover its equal in another.
    spent = [claim for claim in stated if claim.text[-1].isdecimal()]

    def is_told(cell: Cell) -> bool:
        row, column = places[cell]
        if evidence_at(grid, row, column) in confirmed:
            return True
        own = grid.columns[column]
        if own.kind == "flag" and grid.is_complete:
            return False
        elsewhere = [x for x in spent if x.cells[0].column != own.header]
        words = _without(found.text, [*refuted, *elsewhere])
        spellings = [cell.value, own.spoken(row) or cell.value]
        if own.kind == "text" and re.fullmatch(r"[A-Z]\w+ [A-Z]\w+", cell.value):
            spellings.append(cell.value.split()[-1])  # A surname stands for its person.
        return any(gives_value(words, spelling) for spelling in spellings)

    told = set(filter(is_told, table.cells))
    return Coverage(
        tuple(cell for cell in table.cells if cell in told),
        tuple(cell for cell in table.cells if cell not in told),
    )


def _states_a_cell(claim: Claim) -> bool:
    """Returns whether a claim rightly gives a cell's own value, and not a bound or a total."""
    statement = claim.statement
    if claim.verdict != "supported" or statement is None or statement.negated:
        return False
    is_a_cell = isinstance(statement.figure, Measure) and statement.figure.op == "value"
    is_its_value = statement.relation in ("=", "about", "nearly", "just over")
    return is_a_cell and is_its_value and statement.value is not None


def _without(text: str, claims: Iterable[Claim]) -> str:
    """Returns a text with spaces in place of some claims."""
    characters = list(text)
    for claim in claims:
        characters[claim.start : claim.end] = " " * (claim.end - claim.start)
    return "".join(characters)


def grid_places(table: Table) -> tuple[Grid, dict[Cell, tuple[int, int]]]:
    """Returns the grid that the check sees, and each highlighted cell's row and column in it."""
    chosen = selection_of(table)
    if chosen.grid.is_complete:
        return chosen.grid, {cell: (chosen.rows[0], cell.column) for cell in table.cells}
    return chosen.grid, cell_places(table)


def evidence_at(grid: Grid, row: int, column: int) -> Evidence:
    """Returns a grid's cell as a claim cites it."""
    own = grid.columns[column]
    return Evidence(f"row {row + 1}", own.header, own.texts[row])

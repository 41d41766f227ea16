"""Turns a sheet into a typed table, and into the rows and columns of it that a user chose."""

import dataclasses
import math
import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import polars as pl

from d2t_jax.data.numbering import chosen_numbers
from d2t_jax.data.tables import meanings
from d2t_jax.data.tables.cells import Cells
from d2t_jax.data.tables.column_types import typed_column
from d2t_jax.data.tables.columns import Column
from d2t_jax.data.tables.csv_rows import Row, clean, target_column
from d2t_jax.data.tables.grid import Grid, Selection
from d2t_jax.data.tables.layout import header_and_body
from d2t_jax.data.tables.outlines import with_outline_filled
from d2t_jax.data.tables.schema import PassedOver
from d2t_jax.data.tables.sheet import Sheet
from d2t_jax.data.tables.stated import Stated
from d2t_jax.errors import InputError, warn

_YEAR = re.compile(r"[12]\d{3}")
_COUNTED = ", counting from the first row under the header"
_SAMPLE_ROWS = 1000


class Parsed(NamedTuple):
    """The chosen part of a table, and the refusal of each chosen row that has nothing to describe.

    Those rows are counted from 1 among the chosen.
    """

    chosen: Selection
    refusals: dict[int, str]

    @property
    def usable(self) -> Selection:
        """The chosen part without the refused rows."""
        if not self.refusals:
            return self.chosen
        rows = [row for n, row in enumerate(self.chosen.rows, 1) if n not in self.refusals]
        return dataclasses.replace(self.chosen, rows=rows)


def parse_sheet(
    sheet: Sheet,
    *,
    rows: str | Sequence[int] | None = None,
    columns: Sequence[str] | None = None,
    title: str | None = None,
    stated: Stated | None = None,
    skip_bad: bool = False,
) -> Parsed:
    """Returns the chosen part of a sheet's table, and warns of each thing that is passed over.

    With `skip_bad`, a row of the wrong length is emptied, and is among the refusals.

    Raises:
        InputError: naming the file, the line and the field.
    """
    stated = stated or Stated()
    header, body = header_and_body(sheet)
    where = f"{body.name}: {body.place(header.line)}"
    width = max(number for number, name in enumerate(header.values, 1) if name)
    header = header._replace(values=header.values[:width])
    ragged = _ragged(header, body, skip_bad=skip_bad)
    outlined = with_outline_filled(header, body, stated)
    if len(outlined) < len(body):
        ragged = _ragged(header, outlined, skip_bad=skip_bad)
    body = outlined
    target = target_column([header, *body.rows(0, _SAMPLE_ROWS)])
    chosen_columns = _chosen_columns(columns, header, where)
    if columns is None and target is not None and len(chosen_columns) > 1:
        chosen_columns.remove(target)

    texts = body.cells.get_columns()[:width]
    if ragged:
        texts = [column.clone().scatter(list(ragged), "") for column in texts]
    grid = Grid.of_cells(
        header.values,
        list(map(Cells.of_series, texts)),
        separator=body.separator,
        stated=stated,
        target=None if target in chosen_columns else target,
    )
    if columns is None:  # A spacer has neither a header nor values.
        spacers = {at for at, x in enumerate(grid.columns) if not (x.header or len(x.names))}
        chosen_columns = [at for at in chosen_columns if at not in spacers]
    doubts = [] if body.is_frame or stated.columns else _require_a_header(grid, where)
    doubts += _unmatched_totals(grid, stated)
    grid = dataclasses.replace(grid, passed_over=(*body.passed_over, *doubts, *grid.passed_over))
    chosen_rows: Sequence[int] = range(len(grid))
    if rows is not None:
        numbers = chosen_numbers(rows, len(grid), f"{body.name}: rows", "row", _COUNTED)
        chosen_rows = [number - 1 for number in numbers]
    chosen = Selection(grid, chosen_rows, chosen_columns, clean(title or stated.title))
    _refuse_unclear_headers(chosen, where)
    for notice in grid.passed_over:
        warn(f"{body.name}: {notice}")
    return Parsed(chosen, _refusals(chosen, body, ragged))


def _unmatched_totals(grid: Grid, stated: Stated) -> list[PassedOver]:
    """A schema may serve many tables, so a total that this one lacks may or may not be a slip."""
    columns = {column.header.casefold(): column for column in grid.columns}
    return [
        PassedOver("totalRows", f"no row has {value!r} under {header!r}")
        for marks in stated.total_rows or ()
        for header, value in marks.items()
        if value and value not in columns[header.casefold()].names
    ]


def _refusals(chosen: Selection, body: Sheet, ragged: dict[int, str]) -> dict[int, str]:
    columns = [chosen.grid.columns[at] for at in chosen.columns]
    is_filled = np.logical_or.reduce([column.filled for column in columns])
    refusals = {}
    for at in np.flatnonzero(~is_filled[chosen.row_array]).tolist():
        row = chosen.rows[at]
        refusals[at + 1] = ragged.get(row) or (
            f"{body.name}: {body.place(body.lines[row])}: field {columns[0].header}: empty, as is "
            "every chosen column. Leave the row out, or choose other columns."
        )
    return refusals


def _ragged(header: Row, body: Sheet, *, skip_bad: bool) -> dict[int, str]:
    """Returns the refusal of each row that has too few or too many fields, or raises the first."""
    named = len(header.values)
    is_ragged = body.widths < named
    if beyond := body.cells.columns[named:]:
        has_more = body.cells.select(pl.any_horizontal(pl.col(beyond) != "")).to_series()
        is_ragged |= has_more.to_numpy()
    refusals = {}
    for row in np.flatnonzero(is_ragged).tolist():
        where, count = f"{body.name}: {body.place(body.lines[row])}", int(body.widths[row])
        if count < named:
            refusals[row] = (
                f"{where}: field {header.values[count] or count + 1}: missing, as the row has "
                f"{count} of the header's {named} fields. Give every column a value or an empty "
                "field, or remove the line."
            )
        else:
            refusals[row] = (
                f"{where}: field {named + 1}: has no column, as the header on line {header.line} "
                f"names {named}. Put quotation marks around a value that holds the separator, and "
                "remove any title or note above the header."
            )
        if not skip_bad:
            raise InputError(refusals[row])
    return refusals


def _chosen_columns(names: Sequence[str] | None, header: Row, where: str) -> list[int]:
    if names is None:
        return list(range(len(header.values)))
    valid = ", ".join(repr(name) for name in header.values if name)
    chosen = []
    for name in [names] if isinstance(names, str) else names or [""]:
        key = clean(name).casefold()
        matches = [i for i, other in enumerate(header.values) if key and other.casefold() == key]
        if not matches:
            raise InputError(f"{where}: has no column {name!r}. Choose among {valid}.")
        chosen += matches
    return list(dict.fromkeys(chosen))


def _require_a_header(grid: Grid, where: str) -> list[PassedOver]:
    """Refuses a first line whose cells are like those below them. Years may still head figures.

    Over nothing but words, a header cannot be told from a row, so the doubt is returned.
    """
    named = [column for column in grid.columns if column.header]
    typed = [column for column in named if column.kind != "text"]
    headers = [column.header for column in typed]
    if all(x.isdecimal() and len(x) < 5 for x in headers):
        steps = {int(b) - int(a) for a, b in pairwise(headers)}
        are_years = all(map(_YEAR.fullmatch, headers))
        if len(steps) == 1 and (are_years or (len(headers) > 2 and headers[0] == "1")):
            return []  # Years, rounds or innings.
    if typed:
        is_data = all(map(_is_like_its_cells, typed))
    else:
        is_data = 2 * sum(x.header in x.texts.sample() for x in named) >= len(grid.columns)
    if is_data:
        raise InputError(
            f"{where}: has no header: {(typed or named)[0].header!r} is a value like those below "
            "it. Add a first line that names the columns."
        )
    is_known = any(meanings.has(x.schema.name, *meanings.DATA["words"]) for x in named)
    if typed or is_known or not all(re.match(r"[A-Z][a-z]", x.header) for x in named):
        return []
    reason = "taken for the header. If it is a row, add a line that names the columns"
    return [PassedOver(where.rpartition(": ")[2], reason)]


def _is_like_its_cells(column: Column) -> bool:
    cells = column.texts.sample()[:100]
    if _YEAR.fullmatch(column.header) and not all(map(_YEAR.fullmatch, cells)):
        return False
    together = typed_column("", Cells.of([column.header, *cells])).column
    return together.kind == column.kind and not math.isnan(together.numbers[0])


def _refuse_unclear_headers(chosen: Selection, where: str) -> None:
    """Refuses a chosen column that has values, and either no name or the name of another."""
    seen: dict[str, int] = {}
    for at in chosen.columns:
        column = chosen.grid.columns[at]
        if not column.filled[chosen.row_array].any():
            continue
        if not column.header:
            raise InputError(
                f"{where}: field {at + 1}: the column has values but no header. Name it, or choose "
                "the columns to describe."
            )
        if (first := seen.setdefault(column.header.casefold(), at)) != at:
            raise InputError(
                f"{where}: field {column.header}: the header is repeated, in columns {first + 1} "
                f"and {at + 1}. Give each column a name of its own."
            )

"""The reader for CSV files: a header, then one table to describe in each row."""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from d2t_jax.data.numbering import chosen_numbers
from d2t_jax.data.tables.columns import Column, read_column
from d2t_jax.data.tables.csv_rows import TITLE_ROWS, Row, clean
from d2t_jax.data.tables.grid import Grid, Selection
from d2t_jax.data.tables.table import Table
from d2t_jax.errors import InputError, or_refusal
from d2t_jax.files import PathLike

_SENTENCE = re.compile(r"\w \S+ \S+ \w")
_FIGURE = re.compile(r"[\d\W]+")
_YEAR = re.compile(r"[12]\d{3}")
_COUNTED = ", counting from the first row under the header"


def parse_tables(
    found: Sequence[Row],
    path: PathLike,
    *,
    rows: str | Sequence[int] | None = None,
    columns: Sequence[str] | None = None,
    title: str | None = None,
    skip_bad: bool = False,
) -> Iterator[Table | InputError]:
    """Yields a table for each data row, with each non-empty value as a cell under its header.

    A row that has none gives its refusal, and with `skip_bad` so does a row of the wrong length.
    """
    ragged: dict[int, InputError | None] = {}
    if skip_bad and (found := _without_title(found)):
        ragged = {x.line: or_refusal(_refuse_ragged, found[0], [x], path) for x in found[1:]}
        blank = ("",) * len(found[0].values)
        found = [row._replace(values=blank) if ragged.get(row.line) else row for row in found]
    chosen, lines = parse_selection(found, path, rows=rows, columns=columns, title=title)
    first = chosen.grid.columns[chosen.columns[0]].header
    for row in chosen.rows:
        if (table := chosen.table(row)).cells:
            yield table
        else:
            yield ragged.get(lines[row]) or InputError(
                f"{path}: line {lines[row]}: field {first}: empty, as is every chosen column. "
                "Leave the row out, or choose other columns."
            )


def parse_selection(
    found: Sequence[Row],
    path: PathLike,
    *,
    rows: str | Sequence[int] | None = None,
    columns: Sequence[str] | None = None,
    title: str | None = None,
) -> tuple[Selection, list[int]]:
    """Returns the chosen part of the table, and the line on which each of its data rows starts."""
    found = _without_index(_without_title(found))
    # Files that were joined repeat their header.
    if not (data := [row for row in found[1:] if row.values != found[0].values]):
        raise InputError(f"{path}: holds no data rows. Give a header line and a row under it.")
    header = found[0]
    _refuse_ragged(header, data, path)
    grid = Grid.of(header.values, [row.values for row in data], header.separator)
    _refuse_headless(header, grid, path)
    target, chosen = target_column(found), _chosen_columns(columns, header, path)
    if columns is None and target is not None and len(chosen) > 1:
        chosen.remove(target)
    numbers = chosen_numbers(rows, len(data), f"{path}: rows", "row", _COUNTED)
    grid = Grid(grid.columns, None if target in chosen else target)
    selection = Selection(grid, [number - 1 for number in numbers], chosen, clean(title or ""))
    _refuse_unclear_headers(header, selection, path)
    return selection, [row.line for row in data]


def target_column(rows: Sequence[Row]) -> int | None:
    """The column of texts to learn and score against. A sales target, of numbers, is not one."""
    names = [name.casefold() for name in rows[0].values] if rows else []
    if "target" not in names:
        return None
    at = names.index("target")
    return at if any(_SENTENCE.search(x) for row in rows for x in row.values[at : at + 1]) else None


def _without_title(rows: Sequence[Row]) -> Sequence[Row]:
    """Lone values above a row of names. Above a row with a figure, one might be the header."""
    for at, row in enumerate(rows[: min(TITLE_ROWS, len(rows) - 1)]):
        if len(filled := [value for value in row.values if value]) > 1:
            return rows if any(map(_FIGURE.fullmatch, filled)) else rows[at:]
    return rows


def _without_index(rows: Sequence[Row]) -> Sequence[Row]:
    """pandas and R write the rows' numbers or names first, under no header."""
    names = [row.values[0] for row in rows]
    is_index = names[:1] in ([""], ["Unnamed: 0"]) and len({*names}) == len(names)
    if not (is_index and any(rows[0].values[1:])):
        return rows
    if all(map(str.isdecimal, names[1:])):
        return [row._replace(values=row.values[1:]) for row in rows]
    is_taken = "name" in map(str.casefold, rows[0].values)
    return rows if is_taken else [rows[0]._replace(values=("name", *rows[0].values[1:])), *rows[1:]]


def _refuse_ragged(header: Row, data: Sequence[Row], path: PathLike) -> None:
    named = max(number for number, name in enumerate(header.values, 1) if name)
    for row in data:
        count = len(row.values)
        if count < named:
            raise InputError(
                f"{path}: line {row.line}: field {header.values[count] or count + 1}: missing, as "
                f"the row has {count} of the header's {named} fields. Give every column a value "
                "or an empty field, or remove the line."
            )
        if count > len(header.values) or any(row.values[named:]):
            raise InputError(
                f"{path}: line {row.line}: field {named + 1}: has no column, as the header on line "
                f"{header.line} names {named}. Put quotation marks around a value that holds the "
                "separator, and remove any title or note above the header."
            )


def _chosen_columns(names: Sequence[str] | None, header: Row, path: PathLike) -> list[int]:
    if names is None:
        return list(range(len(header.values)))
    valid = ", ".join(repr(name) for name in header.values if name)
    chosen = []
    for name in [names] if isinstance(names, str) else names or [""]:
        key = clean(name).casefold()
        matches = [i for i, other in enumerate(header.values) if key and other.casefold() == key]
        if not matches:
            raise InputError(
                f"{path}: line {header.line}: has no column {name!r}. Choose among {valid}."
            )
        chosen += matches
    return list(dict.fromkeys(chosen))


def _refuse_headless(header: Row, grid: Grid, path: PathLike) -> None:
    """Refuses a first line whose cells are like those below them. Years may still head figures."""
    typed = [column for column in grid.columns if column.kind != "text" and column.header]
    names = [column.header for column in typed]
    steps = (
        {int(b) - int(a) for a, b in pairwise(names)}
        if all(x.isdecimal() and len(x) < 5 for x in names)
        else set()
    )
    if len(steps) == 1 and (
        all(map(_YEAR.fullmatch, names)) or (len(names) > 2 and names[0] == "1")
    ):
        return  # Years, rounds or innings.
    if typed:
        is_data = all(map(_is_like_its_cells, typed))
    else:
        is_data = 2 * sum(x.header in x.texts for x in grid.columns if x.header) >= len(
            grid.columns
        )
    if is_data:
        raise InputError(
            f"{path}: line {header.line}: has no header: {(names or header.values)[0]!r} is a "
            "value like those below it. Add a first line that names the columns."
        )


def _is_like_its_cells(column: Column) -> bool:
    cells = [text for text in column.texts[:100] if text]
    if _YEAR.fullmatch(column.header) and not all(map(_YEAR.fullmatch, cells)):
        return False
    together = read_column("", [column.header, *cells])
    return together.kind == column.kind and not math.isnan(together.numbers[0])


def _refuse_unclear_headers(header: Row, chosen: Selection, path: PathLike) -> None:
    """Refuses a chosen column that has values, and either no name or the name of another."""
    seen: dict[str, int] = {}
    for at in chosen.columns:
        column = chosen.grid.columns[at]
        if not any(column.texts[row] for row in chosen.rows):
            continue
        if not column.header:
            raise InputError(
                f"{path}: line {header.line}: field {at + 1}: the column has values but no "
                "header. Name it, or choose the columns to describe."
            )
        if (first := seen.setdefault(column.header.casefold(), at)) != at:
            raise InputError(
                f"{path}: line {header.line}: field {column.header}: the header is repeated, in "
                f"columns {first + 1} and {at + 1}. Give each column a name of its own."
            )

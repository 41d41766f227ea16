"""The reader for CSV files: a header, then one table to describe in each row."""

import re
from collections.abc import Sequence

from d2t_jax.corpora.csv_rows import TITLE_ROWS, Row, clean
from d2t_jax.corpora.numbering import chosen_numbers
from d2t_jax.corpora.table import Cell, Table
from d2t_jax.errors import InputError
from d2t_jax.files import PathLike

_SENTENCE = re.compile(r"\w \S+ \S+ \w")
_FIGURE = re.compile(r"[\d\W]+")
_COUNTED = ", counting from the first row under the header"


def parse_tables(
    found: Sequence[Row],
    path: PathLike,
    *,
    rows: str | Sequence[int] | None = None,
    columns: Sequence[str] | None = None,
    title: str | None = None,
) -> list[Table]:
    """A table for each data row, with each non-empty value as a cell under its column's header."""
    found = _without_index(_without_title(found))
    # Files that were joined repeat their header.
    if not (data := [row for row in found[1:] if row.values != found[0].values]):
        raise InputError(f"{path}: holds no data rows. Give a header line and a row under it.")
    header = found[0]
    _refuse_ragged(header, data, path)
    target, chosen = target_column(found), _chosen_columns(columns, header, path)
    if columns is None and target is not None and len(chosen) > 1:
        chosen.remove(target)
    target = None if target in chosen else target
    return [
        _table(header, data[number - 1], chosen, target, clean(title or ""), path)
        for number in chosen_numbers(rows, len(data), f"{path}: rows", "row", _COUNTED)
    ]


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
    """pandas and R write the rows' numbers first, under no name."""
    names = [row.values[0] for row in rows]
    numbered = names[:1] in ([""], ["Unnamed: 0"]) and all(map(str.isdecimal, names[1:]))
    if not (numbered and any(rows[0].values[1:]) and len({*names}) == len(names)):
        return rows
    return [row._replace(values=row.values[1:]) for row in rows]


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


def _table(
    header: Row, row: Row, chosen: Sequence[int], target: int | None, title: str, path: PathLike
) -> Table:
    filled = [column for column in chosen if column < len(row.values) and row.values[column]]
    if not filled:
        raise InputError(
            f"{path}: line {row.line}: field {header.values[chosen[0]]}: empty, as is every chosen "
            "column. Leave the row out, or choose other columns."
        )
    if unnamed := [column for column in filled if not header.values[column]]:
        raise InputError(
            f"{path}: line {header.line}: field {unnamed[0] + 1}: the column has values but no "
            "header. Name it, or choose the columns to describe."
        )
    cells = (
        Cell(value=row.values[i], row=1, column=i, column_headers=(header.values[i],))
        for i in filled
    )
    # PARENT would credit any word of the target if it were among the table's.
    rows = tuple(
        tuple("" if at == target else x for at, x in enumerate(line.values))
        for line in (header, row)
    )
    references = () if target is None else tuple(filter(None, [row.values[target]]))
    return Table(cells=tuple(cells), title=title, rows=rows, references=references, corpus="csv")

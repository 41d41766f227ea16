"""The reader for CSV files: a header, then one table to describe in each row."""

import csv
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from statistics import multimode
from typing import NamedTuple

from d2t_jax.corpora.numbering import chosen_numbers
from d2t_jax.corpora.table import Cell, Table
from d2t_jax.errors import InputError
from d2t_jax.files import PathLike

_DELIMITERS = "\t;,|"  # The earlier wins a tie: values hold commas more often than semicolons.
_SAMPLE_LINES = 100
_COUNTED = ", counting from the first row under the header"


class _Row(NamedTuple):
    line: int
    values: tuple[str, ...]


def parse_tables(
    lines: Iterable[str],
    path: PathLike,
    *,
    rows: str | Sequence[int] | None = None,
    columns: Sequence[str] | None = None,
    title: str | None = None,
) -> list[Table]:
    """A table for each data row, with each non-empty value as a cell under its column's header."""
    found = list(_rows(list(lines), path))
    if len(found) < 2:
        raise InputError(f"{path}: holds no data rows. Give a header line and a row under it.")
    header, *data = found
    _refuse_ragged(header, data, path)
    chosen = _chosen_columns(columns, header, path)
    return [
        _table(header, data[number - 1], chosen, _clean(title or ""), path)
        for number in chosen_numbers(rows, len(data), f"{path}: rows", "row", _COUNTED)
    ]


def _clean(value: str) -> str:
    return " ".join(unicodedata.normalize("NFC", value).split())


def _delimiter(lines: Sequence[str]) -> str:
    """The mark that splits the first lines evenly, and failing that into the most fields."""

    def fit(delimiter: str) -> tuple[bool, int, int]:
        reader = csv.reader(lines[:_SAMPLE_LINES], delimiter=delimiter, skipinitialspace=True)
        try:
            widths = [len(row) for row in reader if "".join(row).strip()] or [0]
        except csv.Error:
            return False, 0, 0
        return min(widths) == max(widths) > 1, max(multimode(widths)), widths[0]

    return max(_DELIMITERS, key=fit)


def _rows(lines: Sequence[str], path: PathLike) -> Iterator[_Row]:
    """The rows that are not empty, each with the number of the line it starts on."""
    reader = csv.reader(lines, delimiter=_delimiter(lines), skipinitialspace=True, strict=True)
    line = 1
    try:
        for row in reader:
            if any("\0" in value for value in row):
                raise InputError(f"{path}: line {line}: not UTF-8 text. Save it again as UTF-8.")
            if any(values := tuple(map(_clean, row))):
                yield _Row(line, values)
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            f"{path}: line {line}: not valid CSV ({error}). End each quoted value with a quotation "
            "mark just before the separator, and double any quotation mark inside it."
        ) from error


def _refuse_ragged(header: _Row, data: Sequence[_Row], path: PathLike) -> None:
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


def _chosen_columns(names: Sequence[str] | None, header: _Row, path: PathLike) -> list[int]:
    if names is None:
        return list(range(len(header.values)))
    valid = ", ".join(repr(name) for name in header.values if name)
    chosen = []
    for name in [names] if isinstance(names, str) else names or [""]:
        key = _clean(name).casefold()
        matches = [i for i, other in enumerate(header.values) if key and other.casefold() == key]
        if not matches:
            raise InputError(
                f"{path}: line {header.line}: has no column {name!r}. Choose among {valid}."
            )
        chosen += matches
    return list(dict.fromkeys(chosen))


def _table(header: _Row, row: _Row, chosen: Sequence[int], title: str, path: PathLike) -> Table:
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
    return Table(cells=tuple(cells), title=title, rows=(header.values, row.values), corpus="csv")

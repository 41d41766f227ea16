"""The reader for CSV files: a header, then one table to describe in each row."""

import csv
import operator
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from statistics import multimode
from typing import NamedTuple

from d2t_jax.corpora.table import Cell, Table
from d2t_jax.errors import InputError
from d2t_jax.files import PathLike

_DELIMITERS = "\t;,|"  # The earlier wins a tie: values hold commas more often than semicolons.
_SAMPLE_LINES = 100
_RANGE = re.compile(r"\s*(\d{1,18})\s*(?:[-–]\s*(\d{1,18})\s*)?")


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
        for number in _chosen_rows(rows, len(data), path)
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


def _chosen_rows(rows: str | Sequence[int] | None, count: int, path: PathLike) -> list[int]:
    if rows is None:
        return list(range(1, count + 1))
    if isinstance(rows, str):
        ranges = [_range(part, path) for part in rows.split(",")]
    else:
        ranges = [(number, number) for number in map(operator.index, rows)]
    if not ranges:
        raise InputError(f"{path}: rows: none chosen. Choose from 1 to {count}.")
    for number in (end for ends in ranges for end in ends):
        if not 1 <= number <= count:
            raise InputError(
                f"{path}: rows: there is no row {number}. Choose from 1 to {count}, counting from "
                "the first row under the header."
            )
    return [number for first, last in ranges for number in range(first, last + 1)]


def _range(part: str, path: PathLike) -> tuple[int, int]:
    if match := _RANGE.fullmatch(part):
        first, last = int(match[1]), int(match[2] or match[1])
        if first <= last:
            return first, last
    raise InputError(
        f"{path}: rows: {part.strip()!r} is not a number or a rising range. Write them as in 1,3-5."
    )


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

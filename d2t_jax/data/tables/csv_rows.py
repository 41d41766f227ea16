"""The rows of a CSV file, whichever mark separates its values."""

import csv
import io
import unicodedata
from collections.abc import Iterator, Sequence
from statistics import multimode
from typing import NamedTuple

from d2t_jax.errors import InputError
from d2t_jax.files import PathLike

LARGEST_CSV = 250_000_000  # In characters.
TITLE_ROWS = 10  # The most that may stand above a header.
_DELIMITERS = "\t;,|"  # The earlier wins a tie: values hold commas more often than semicolons.
_SAMPLE_LINES = 100


class Row(NamedTuple):
    line: int
    values: tuple[str, ...]
    separator: str = ","


def clean(value: str) -> str:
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


def read_rows(text: str, path: PathLike) -> Iterator[Row]:
    """The rows that are not empty, each with the number of the line it starts on."""
    lines = list(io.StringIO(text))
    reader = csv.reader(lines, delimiter=_delimiter(lines), skipinitialspace=True, strict=True)
    line = 1
    try:
        for row in reader:
            if any(values := tuple(map(clean, row))):
                yield Row(line, values, reader.dialect.delimiter)
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            f"{path}: line {line}: not valid CSV ({error}). End each quoted value with a quotation "
            "mark just before the separator, and double any quotation mark inside it."
        ) from error

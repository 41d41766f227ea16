"""The rows of a CSV file one by one, whichever mark separates its values."""

import csv
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from statistics import multimode
from typing import NamedTuple

from d2t_jax.errors import InputError
from d2t_jax.files import PathLike

LARGEST_CSV = 250_000_000  # In characters.
TITLE_ROWS = 30  # The most that may stand above a header.
_ESCAPES = r"\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)"  # A terminal's commands.
_UNSEEN = "\u202a-\u202e\u2066-\u2069\ufeff"  # They reorder text, or opened a file that was joined.
CONTROLS = rf"{_ESCAPES}|[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f{_UNSEEN}]"
_CONTROLS = re.compile(CONTROLS)
_SEPARATORS = "\t;,|"  # The earlier wins a tie: values hold commas more often than semicolons.
_SENTENCE = re.compile(r"\w \S+ \S+ \w")
_SAMPLE_LINES, _SAMPLE_SIZE = 100, 2_000_000


class Row(NamedTuple):
    line: int
    values: tuple[str, ...]
    separator: str = ","


def clean(value: str) -> str:
    """Returns a value with single spaces, in one Unicode form, and without control characters."""
    return " ".join(unicodedata.normalize("NFC", _CONTROLS.sub("", value)).split())


def separator_of(text: str) -> str:
    """Returns the mark that splits the first lines evenly, or else into the most fields."""
    lines = text[:_SAMPLE_SIZE].split("\n", _SAMPLE_LINES)[:_SAMPLE_LINES]

    def fit(separator: str) -> tuple[bool, int, int]:
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        try:
            widths = [len(row) for row in reader if "".join(row).strip()] or [0]
        except csv.Error:
            return False, 0, 0
        return min(widths) == max(widths) > 1, max(multimode(widths)), widths.count(max(widths))

    return max(_SEPARATORS, key=fit)


def read_rows(text: str, path: PathLike) -> Iterator[Row]:
    """Yields the rows that are not empty, each with the number of the line it starts on."""
    separator, line = separator_of(text), 1
    lines = (found[0] for found in re.finditer(r".*\n|.+", text))
    for values, count in records_in(lines, separator, path, line):
        if any(cleaned := tuple(map(clean, values))):
            yield Row(line, cleaned, separator)
        line += count


def records_in(
    lines: Iterable[str], separator: str, path: PathLike, first: int
) -> Iterator[tuple[list[str], int]]:
    """Yields each record's values, and how many lines it takes. The lines count from `first`."""
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    done = 0
    try:
        for values in reader:
            yield values, reader.line_num - done
            done = reader.line_num
    except csv.Error as error:
        raise InputError(
            f"{path}: line {first + done}: not valid CSV ({error}). End each quoted value with a "
            "quotation mark just before the separator, and double any quotation mark inside it."
        ) from error


def target_column(rows: Sequence[Row]) -> int | None:
    """Returns the column of texts to learn and score against. A sales target is not one."""
    names = [name.casefold() for name in rows[0].values] if rows else []
    if "target" not in names:
        return None
    at = names.index("target")
    return at if any(_SENTENCE.search(x) for row in rows for x in row.values[at : at + 1]) else None

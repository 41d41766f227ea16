"""Any input file, read as the kind that its fields show."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import TypeVar

from d2t_jax.corpora import csv_tables, totto, wikitablet
from d2t_jax.corpora.csv_rows import LARGEST_CSV, TITLE_ROWS, Row, read_rows
from d2t_jax.corpora.game import Game
from d2t_jax.corpora.grid import Selection
from d2t_jax.corpora.json_records import Record, records
from d2t_jax.corpora.table import Table
from d2t_jax.errors import InputError
from d2t_jax.files import PathLike, joined, stream_text
from d2t_jax.sports import installed
from d2t_jax.sports.sport import CsvFormat, JsonFormat

_Format = TypeVar("_Format", CsvFormat, JsonFormat)
_TABLE_FIELDS = {
    "totto": ("table", "highlighted_cells", "table_page_title"),
    "wikitablet": ("doc_title", "sec_title"),
}
_JSON_OPENING = re.compile(r"\s*(?:\{|\[\s*(?:[{\[\]]|$))")  # A CSV header may be "[Name]".


def read(
    path: PathLike,
    *,
    rows: str | Sequence[int] | None = None,
    columns: Sequence[str] | None = None,
    title: str | None = None,
) -> list[Game] | list[Table]:
    """Returns the games of an installed sport, or the tables of ToTTo, WikiTableT or a CSV file.

    A CSV file with the columns of a sport's box score holds games, unless one of the options is
    given or it has a `target` column.

    Args:
        path: The file, plain or compressed.
        rows: For CSV, the data rows to describe, counted from 1: `"1,3-5"` or `[1, 3]`.
        columns: For CSV, the headers of the columns to describe, in any letter case.
        title: For CSV, what the rows are about.

    Raises:
        InputError: naming the file, the record or line, and the field.
    """
    is_json, pieces = _open(path)
    if not is_json:
        table = _csv_rows(pieces, path)
        for form in _formats(CsvFormat) if (rows, columns, title) == (None,) * 3 else ():
            at = next(
                (n for n, x in enumerate(table[:TITLE_ROWS]) if form.is_header(x.values)), None
            )
            if at is not None and csv_tables.target_column(table[at:]) is None:
                return list(form.parse(table[at], table[at + 1 :], path))
        return csv_tables.parse_tables(table, path, rows=rows, columns=columns, title=title)
    for name, option in (("rows", rows), ("columns", columns), ("title", title)):
        if option is not None:
            raise InputError(f"{path}: is JSON, and `{name}` is for CSV files only. Leave it out.")
    corpus, found = _corpus(pieces, path)
    if isinstance(corpus, JsonFormat):
        return [corpus.parse(value, f"{path}: game {n}") for n, (value, _) in enumerate(found, 1)]
    return (totto if corpus == "totto" else wikitablet).parse_tables(found, path)


def read_selection(
    path: PathLike,
    *,
    rows: str | Sequence[int] | None = None,
    columns: Sequence[str] | None = None,
    title: str | None = None,
) -> Selection:
    """Returns the chosen rows and columns of a CSV file together. The options are `read`'s."""
    is_json, pieces = _open(path)
    if is_json:
        raise InputError(f"{path}: is JSON, and only a CSV file is taken as one whole table.")
    table = _csv_rows(pieces, path)
    return csv_tables.parse_selection(table, path, rows=rows, columns=columns, title=title)[0]


def _csv_rows(pieces: Iterable[str], path: PathLike) -> list[Row]:
    return list(read_rows(joined(pieces, path, LARGEST_CSV), path))


def is_wikitablet(path: PathLike) -> bool:
    """Returns whether `read` takes a file for WikiTableT's sections, by its first record."""
    is_json, pieces = _open(path)
    return is_json and _corpus(pieces, path)[0] == "wikitablet"


def _formats(kind: type[_Format]) -> list[_Format]:
    return [x for sport in installed().values() for x in sport.formats if isinstance(x, kind)]


def _open(path: PathLike) -> tuple[bool, Iterator[str]]:
    """Returns whether the file is JSON, and all of it."""
    pieces = stream_text(path)
    if not (first := next(pieces, "")).strip():
        raise _empty(path)
    named_json = bool({".json", ".jsonl"} & {x.lower() for x in Path(path).suffixes})
    return named_json or bool(_JSON_OPENING.match(first)), chain([first], pieces)


def _corpus(pieces: Iterable[str], path: PathLike) -> tuple[JsonFormat | str, Iterator[Record]]:
    """Returns the format of games or the corpus of tables that fits the first record, and all."""
    found = records(pieces, path)
    if (first := next(found, None)) is None:
        raise _empty(path)
    own = first.value if isinstance(first.value, dict) else {}
    given = {*own, *(x for value in own.values() if isinstance(value, dict) for x in value)}
    fitting = [form for form in _formats(JsonFormat) if not given.isdisjoint(form.fields)]
    if fitting:
        return min(fitting, key=lambda form: len(form.fields)), chain([first], found)
    for corpus, fields in _TABLE_FIELDS.items():
        if not given.isdisjoint(fields):
            return corpus, chain([first], found)
    raise InputError(
        f"{first.where}: neither a game nor a table. Give a JSON object with the field box_score "
        "(RotoWire or MLB), table (ToTTo) or doc_title (WikiTableT's sections), or a CSV file."
    )


def _empty(path: PathLike) -> InputError:
    return InputError(f"{path}: holds no games or tables. Check that this is the right file.")

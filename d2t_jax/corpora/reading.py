"""Any input file, read as the kind that its fields show."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import Literal

from d2t_jax.corpora import box_columns, box_scores, csv_tables, mlb, rotowire, totto, wikitablet
from d2t_jax.corpora.csv_rows import LARGEST_CSV, TITLE_ROWS, Row, read_rows
from d2t_jax.corpora.game import Game
from d2t_jax.corpora.grid import Selection
from d2t_jax.corpora.json_records import Record, records
from d2t_jax.corpora.table import Table
from d2t_jax.errors import InputError
from d2t_jax.files import PathLike, joined, stream_text

Kind = Literal["mlb", "rotowire", "totto", "wikitablet", "csv"]

_FIELDS: dict[Kind, tuple[str, ...]] = {
    "mlb": ("play_by_play", "team_runs"),
    "rotowire": ("box_score", "home_line", "vis_line", "home_name", "vis_name"),
    "totto": ("table", "highlighted_cells", "table_page_title"),
    "wikitablet": ("doc_title", "sec_title"),
}
_GAMES = {"mlb": mlb.parse_game, "rotowire": rotowire.parse_game}
_JSON_OPENING = re.compile(r"\s*(?:\{|\[\s*(?:[{\[\]]|$))")  # A CSV header may be "[Name]".


def read(
    path: PathLike,
    *,
    rows: str | Sequence[int] | None = None,
    columns: Sequence[str] | None = None,
    title: str | None = None,
) -> list[Game] | list[Table]:
    """The games or tables in a file of RotoWire, MLB, ToTTo or WikiTableT, or in a CSV file.

    A CSV file with columns for player, team and points is a basketball box score, unless one of
    the options is given or it has a `target` column.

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
        headers = (n for n, x in enumerate(table[:TITLE_ROWS]) if box_columns.is_header(x.values))
        at = next(headers, None) if (rows, columns, title) == (None,) * 3 else None
        if at is not None and csv_tables.target_column(table[at:]) is None:
            return box_scores.parse_games(table[at], table[at + 1 :], path)
        return csv_tables.parse_tables(table, path, rows=rows, columns=columns, title=title)
    for name, option in (("rows", rows), ("columns", columns), ("title", title)):
        if option is not None:
            raise InputError(f"{path}: is JSON, and `{name}` is for CSV files only. Leave it out.")
    corpus, found = _corpus(pieces, path)
    if parse := _GAMES.get(corpus):
        return [parse(value, f"{path}: game {n}") for n, (value, _) in enumerate(found, 1)]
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


def kind(path: PathLike) -> Kind:
    """What `read` takes the file for, judged by its first record."""
    is_json, pieces = _open(path)
    return _corpus(pieces, path)[0] if is_json else "csv"


def _open(path: PathLike) -> tuple[bool, Iterator[str]]:
    """Whether the file is JSON, and all of it."""
    pieces = stream_text(path)
    if not (first := next(pieces, "")).strip():
        raise _empty(path)
    named_json = bool({".json", ".jsonl"} & {x.lower() for x in Path(path).suffixes})
    return named_json or bool(_JSON_OPENING.match(first)), chain([first], pieces)


def _corpus(pieces: Iterable[str], path: PathLike) -> tuple[Kind, Iterator[Record]]:
    """The corpus whose fields the first record has, and all the records."""
    found = records(pieces, path)
    if (first := next(found, None)) is None:
        raise _empty(path)
    given = {*first.value} if isinstance(first.value, dict) else set()
    if "home_line" in given and isinstance(first.value["home_line"], dict):
        given.update(first.value["home_line"])
    for corpus, fields in _FIELDS.items():
        if not given.isdisjoint(fields):
            return corpus, chain([first], found)
    raise InputError(
        f"{first.where}: neither a game nor a table. Give a JSON object with the field box_score "
        "(RotoWire or MLB), table (ToTTo) or doc_title (WikiTableT's sections), or a CSV file."
    )


def _empty(path: PathLike) -> InputError:
    return InputError(f"{path}: holds no games or tables. Check that this is the right file.")

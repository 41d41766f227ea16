"""Any input file, read as the kind that its fields show."""

import gc
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import Any, get_args

from d2t_jax.data.games.game import Game, Pronouns
from d2t_jax.data.games.history import with_history
from d2t_jax.data.json_records import Record, records
from d2t_jax.data.tables import csv_tables, totto, wikitablet
from d2t_jax.data.tables.csv_rows import LARGEST_CSV, Row, read_rows
from d2t_jax.data.tables.grid import Selection
from d2t_jax.data.tables.stored import collected
from d2t_jax.data.tables.table import Table
from d2t_jax.errors import InputError, SkippedWarning, or_refusal
from d2t_jax.files import PathLike, joined, stream_text
from d2t_jax.inputs.spreadsheets import box_score_games
from d2t_jax.sports import installed
from d2t_jax.sports.sport import JsonFormat, Sport

_Read = Iterable[Game | Table | InputError]
_GameKind = tuple[Sport, JsonFormat]
_MOST_UNKNOWN = 100  # Of the records that may open a file before one shows its kind.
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
    encoding: str | None = None,
    skip_bad: bool = False,
    pronouns: Pronouns | None = None,
) -> list[Game] | list[Table]:
    """Returns the games of an installed sport, or the tables of ToTTo, WikiTableT or a CSV file.

    A CSV file with the columns of a sport's box score holds games, unless `rows`, `columns` or
    `title` is given or it has a `target` column. A gap in a file that is still usable gives an
    `InputWarning`. A large file of WikiTableT gives a sequence that is kept on disk.

    Args:
        path: The file, plain or compressed.
        rows: For CSV, the data rows to describe, counted from 1: `"1,3-5"` or `[1, 3]`.
        columns: For CSV, the headers of the columns to describe, in any letter case.
        title: For CSV, what the rows are about.
        encoding: The file's, if it is not UTF-8.
        skip_bad: Leave out each game or table that is refused, with a warning.
        pronouns: "she", "he" or "they" for the games' players, in place of their league's.

    Raises:
        InputError: naming the file, the record or line, and the field.
    """
    options = {"rows": rows, "columns": columns, "title": title}
    return with_pronouns_set(read_numbered(path, options, encoding, skip_bad=skip_bad)[0], pronouns)


def with_pronouns_set(records: Any, pronouns: str | None) -> Any:
    """Returns games whose players have the given pronouns, or with None the records as they are."""
    if pronouns is None:
        return records
    if pronouns not in get_args(Pronouns) or not isinstance(records[0], Game):
        raise InputError(
            f"pronouns: found {pronouns!r:.20}. Give she, he or they, and only for games."
        )
    return [replace(x, setting=replace(x.setting, pronouns=pronouns)) for x in records]


def read_numbered(
    path: PathLike, options: dict[str, Any], encoding: str | None, *, skip_bad: bool
) -> tuple[Any, dict[int, str]]:
    """Returns what `read` does, and the refusal of each skipped record by its number from 1."""
    refusals: dict[int, str] = {}

    def usable() -> Iterator[Game | Table]:
        for number, record in enumerate(_records(path, options, encoding, skip_bad), 1):
            if not isinstance(record, InputError):
                yield record
            elif not skip_bad:
                raise record
            else:
                refusals[number] = str(record)
                warnings.warn(f"Skipped: {record}", SkippedWarning, stacklevel=2)

    # Decoded JSON has no cycles, and looking for them would double the time that a feed takes.
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        found = collected(usable())
    finally:
        if was_collecting:
            gc.enable()
    if not found:
        raise InputError(f"{path}: every record was refused. Correct at least one.")
    return with_history(found) if isinstance(found[0], Game) else found, refusals


def _records(
    path: PathLike, options: dict[str, Any], encoding: str | None, skip_bad: bool
) -> _Read:
    given = [name for name, option in options.items() if option is not None]
    is_json, pieces = _open(path, encoding)
    if not is_json:
        table = _csv_rows(pieces, path)
        games = None if given else box_score_games(table, path)
        return games or csv_tables.parse_tables(table, path, skip_bad=skip_bad, **options)
    if given:
        raise InputError(f"{path}: is JSON, and `{given[0]}` is for CSV files only. Leave it out.")
    kind, found = _kind(records(pieces, path, skip_bad=skip_bad), path, skip_bad)
    if isinstance(kind, str):
        return (totto if kind == "totto" else wikitablet).parse_tables(found, path)
    return (or_refusal(_game, x.value, kind, f"{path}: game {n}") for n, x in enumerate(found, 1))


def _game(value: Any, first: _GameKind, where: str) -> Game:
    """Returns a game in any format of the sport that the file's first game is of."""
    if isinstance(value, InputError):
        raise value
    sport, form = _game_kind(value) or first
    if sport is not first[0]:
        raise InputError(
            f"{where}: is of {sport.name}, and an earlier one of {first[0].name}. "
            "Give a file for each sport."
        )
    if not isinstance(value, dict):
        raise InputError(f"{where}: should be a JSON object, found {value!r:.60}. Correct it.")
    return form.parse(value, where)


def read_selection(
    path: PathLike,
    *,
    rows: str | Sequence[int] | None = None,
    columns: Sequence[str] | None = None,
    title: str | None = None,
    encoding: str | None = None,
) -> Selection:
    """Returns the chosen rows and columns of a CSV file together. The options are `read`'s."""
    is_json, pieces = _open(path, encoding)
    if is_json:
        raise InputError(f"{path}: is JSON, and only a CSV file is taken as one whole table.")
    table = _csv_rows(pieces, path)
    return csv_tables.parse_selection(table, path, rows=rows, columns=columns, title=title)[0]


def _csv_rows(pieces: Iterable[str], path: PathLike) -> list[Row]:
    return list(read_rows(joined(pieces, path, LARGEST_CSV), path))


def is_wikitablet(path: PathLike) -> bool:
    """Returns whether `read` takes a file for WikiTableT's sections, by its first record."""
    is_json, pieces = _open(path)
    return is_json and _kind(records(pieces, path), path)[0] == "wikitablet"


def _open(path: PathLike, encoding: str | None = None) -> tuple[bool, Iterator[str]]:
    """Returns whether the file is JSON, and all of it."""
    pieces = stream_text(path, encoding, "--encoding")
    if not (first := next(pieces, "")).strip():
        raise _empty(path)
    named_json = bool({".json", ".jsonl"} & {x.lower() for x in Path(path).suffixes})
    return named_json or bool(_JSON_OPENING.match(first)), chain([first], pieces)


def _fields(value: Any) -> set[str]:
    """Returns the fields of a record, and of the objects in it."""
    own = value if isinstance(value, dict) else {}
    return {*own, *(x for part in own.values() if isinstance(part, dict) for x in part)}


def _game_kind(value: Any) -> _GameKind | None:
    given = _fields(value)
    fitting = (
        (sport, form)
        for sport in installed().values()
        for form in sport.formats
        if isinstance(form, JsonFormat) and not given.isdisjoint(form.fields) and form.fits(value)
    )
    return min(fitting, key=lambda kind: len(kind[1].fields), default=None)


def _kind(
    found: Iterator[Record], path: PathLike, skip_bad: bool = False
) -> tuple[_GameKind | str, Iterator[Record]]:
    """Returns the kind of games or the corpus of tables that opens the file, and its records."""
    seen = []
    for record in islice(found, _MOST_UNKNOWN if skip_bad else 1):
        seen.append(record)
        tables = (
            name for name, x in _TABLE_FIELDS.items() if _fields(record.value).intersection(x)
        )
        if kind := _game_kind(record.value) or next(tables, None):
            return kind, chain(seen, found)
    if not seen:
        raise _empty(path)
    if isinstance(seen[0].value, InputError):
        raise seen[0].value
    raise InputError(
        f"{seen[0].where}: neither a game nor a table. Give a JSON object with the field box_score "
        "(RotoWire or MLB), table (ToTTo) or doc_title (WikiTableT's sections); a basketball or "
        "baseball game from ESPN, NBA Stats or the MLB Stats API; or a CSV file."
    )


def _empty(path: PathLike) -> InputError:
    return InputError(f"{path}: holds no games or tables. Check that this is the right file.")

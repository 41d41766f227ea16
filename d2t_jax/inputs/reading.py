"""Any input, read as the kind that its fields show."""

import functools
import gc
import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, TypedDict, Unpack, cast, get_args

from d2t_jax.data.games.game import Game, Pronouns
from d2t_jax.data.games.history import with_history
from d2t_jax.data.json_records import Record, records
from d2t_jax.data.tables import corpora
from d2t_jax.data.tables.csv_rows import read_rows
from d2t_jax.data.tables.grid import RowTables, Selection
from d2t_jax.data.tables.stored import collected
from d2t_jax.data.tables.table import Corpus, Table
from d2t_jax.errors import InputError, SkippedWarning, or_refusal
from d2t_jax.files import PathLike
from d2t_jax.inputs.opening import CsvText, Input, JsonText, Values, empty, open_input, sheet_of
from d2t_jax.inputs.several import Joined, name_of, only_file, paths_in, read_files
from d2t_jax.inputs.spreadsheets import box_score_games, may_be_box_score
from d2t_jax.sports import installed
from d2t_jax.sports.sport import JsonFormat, Sport

if TYPE_CHECKING:
    from d2t_jax.data.tables.schema_file import SchemaSource
    from d2t_jax.data.tables.sheet import Sheet
    from d2t_jax.data.tables.sheet_tables import Parsed

_Read = Iterable[Game | Table | InputError]
_GameKind = tuple[Sport, JsonFormat]
MOST_LISTED = 10_000  # The tables of more rows than this are made only as they are needed.
_MOST_UNKNOWN = 100  # Of the records that may open a file before one shows its kind.


class TableOptions(TypedDict, total=False):
    """The arguments of `read` that are for a table of rows. None is as if left out."""

    rows: str | Sequence[int] | None
    columns: Sequence[str] | None
    title: str | None
    sheet: str | None
    schema: "SchemaSource | None"


def read(
    path: Input | Sequence[PathLike],
    *,
    rows: str | Sequence[int] | None = None,
    columns: Sequence[str] | None = None,
    title: str | None = None,
    sheet: str | None = None,
    schema: "SchemaSource | None" = None,
    encoding: str | None = None,
    skip_bad: bool = False,
    pronouns: Pronouns | None = None,
) -> list[Game] | list[Table]:
    """Returns the games of an installed sport, a corpus's tables, or a table for each row.

    Rows with the columns of a sport's box score are games, unless `rows`, `columns`, `title` or
    `schema` is given or they have a `target` column. Whatever is passed over in an input that is
    still usable gives an `InputWarning`. A large table, or a large file of WikiTableT, gives a
    sequence that acts as a list and makes its items as they are needed.

    Args:
        path: A JSON, CSV, Parquet or .xlsx file, or "-" for standard input; a pandas, Polars or
            Arrow frame; or a list of dicts. JSON and CSV may be compressed. A folder, a pattern
            or a list of paths gives the records of all its files in turn.
        rows: The data rows to describe, counted from 1: `"1,3-5"` or `[1, 3]`.
        columns: The headers of the columns to describe, in any letter case.
        title: What the rows are about.
        sheet: The name of a workbook's sheet, if it is not the first.
        schema: What the columns mean: a Table Schema or data package, as a file or a dict.
        encoding: The file's, if it is not UTF-8.
        skip_bad: Leave out each game or table that is refused, with a warning.
        pronouns: "she", "he" or "they" for the games' players, in place of their league's.

    Raises:
        InputError: naming the file, the record or line, and the field.
    """
    options = TableOptions(rows=rows, columns=columns, title=title, sheet=sheet, schema=schema)
    return with_pronouns_set(read_all(path, options, encoding, skip_bad=skip_bad).records, pronouns)


def read_all(
    source: Input | Sequence[PathLike],
    options: TableOptions,
    encoding: str | None,
    *,
    skip_bad: bool,
) -> Joined:
    """Returns the records of one input or of several files, and refuses to return none."""
    read_one = functools.partial(
        read_numbered, options=options, encoding=encoding, skip_bad=skip_bad
    )
    if (paths := paths_in(source)) is None:
        name, joined = "frame", Joined(*read_one(cast(Input, source)), files=[])
    else:
        name, joined = name_of(paths), read_files(paths, read_one, skip_bad=skip_bad)
    if not joined.records:
        raise InputError(f"{name}: every record was refused. Correct at least one.")
    return joined


def with_pronouns_set(records: Any, pronouns: str | None) -> Any:
    """Returns games whose players have the given pronouns, or with None the records as they are."""
    if pronouns is None or not records:
        return records
    if pronouns not in get_args(Pronouns) or not isinstance(records[0], Game):
        raise InputError(
            f"pronouns: found {pronouns!r:.20}. Give she, he or they, and only for games."
        )
    return [replace(x, setting=replace(x.setting, pronouns=pronouns)) for x in records]


def read_numbered(
    path: Input, options: TableOptions, encoding: str | None, *, skip_bad: bool
) -> tuple[Any, dict[int, str]]:
    """Returns one input's records, and the refusal of each skipped one by its number from 1."""
    opened = open_input(path, encoding, options.get("sheet"))
    refusals: dict[int, str] = {}

    def refuse(number: int, error: InputError) -> None:
        if not skip_bad:
            raise error
        refusals[number] = str(error)
        warnings.warn(f"Skipped: {error}", SkippedWarning, stacklevel=2)

    def usable(read: _Read) -> Iterator[Game | Table]:
        for number, record in enumerate(read, 1):
            if isinstance(record, InputError):
                refuse(number, record)
            else:
                yield record

    # Decoded JSON has no cycles, and looking for them would double the time that a feed takes.
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        if (read := _records(opened, options, skip_bad)) is not None:
            found = collected(usable(read))
        else:
            parsed = _parsed(opened, options, skip_bad)
            for number, message in parsed.refusals.items():
                refuse(number, InputError(message))
            tables = RowTables(parsed.usable)
            found = tables if len(tables) > MOST_LISTED else list(tables)
    finally:
        if was_collecting:
            gc.enable()
    return with_history(found) if found and isinstance(found[0], Game) else found, refusals


def _records(
    opened: "JsonText | CsvText | Values | Sheet", options: TableOptions, skip_bad: bool
) -> _Read | None:
    """Returns the games or a corpus's tables in an input, or None if it is one table of rows."""
    name = opened.name
    given = [key for key, option in options.items() if option is not None and key != "sheet"]
    if isinstance(opened, JsonText):
        if given:
            raise InputError(
                f"{name}: is JSON, and `{given[0]}` is for CSV files only, and for Parquet, .xlsx "
                "and frames. Leave it out."
            )
        return _of_records(records(opened.pieces, name, skip_bad=skip_bad), name, skip_bad)
    if given:
        return None
    if isinstance(opened, Values) and _is_a_record(opened):
        return _of_records(opened.records(), name, skip_bad)
    if isinstance(opened, CsvText):
        if (found := corpora.records_of_text(opened.text, name)) is not None:
            return _of_records(found, name, skip_bad)
        return box_score_games(read_rows(opened.text, name), name) or None
    # Only the first rows of typed values are made texts, to see if they are a box score's.
    if isinstance(opened, Values) and not may_be_box_score(sheet_of(opened.head()).rows()):
        return None
    return box_score_games(sheet_of(opened).rows(), name) or None


def _is_a_record(opened: Values) -> bool:
    """Returns whether the first row is a game or a corpus's table. A flat row is no game."""
    first: dict[str, Any] = next((record.value for record in opened.records()), {})
    is_nested = any(isinstance(value, dict | list) for value in first.values())
    return bool(corpora.corpus_of_row(first) or (is_nested and _game_kind(first)))


def _of_records(found: Iterator[Record], name: str, skip_bad: bool) -> _Read:
    kind, found = _kind(found, name, skip_bad)
    if isinstance(kind, str):
        return corpora.parse_tables(kind, found, name)
    return (or_refusal(_game, x.value, kind, f"{name}: game {n}") for n, x in enumerate(found, 1))


def _parsed(
    opened: "JsonText | CsvText | Values | Sheet", options: TableOptions, skip_bad: bool
) -> "Parsed":
    if isinstance(opened, JsonText):
        raise InputError(
            f"{opened.name}: is JSON, and only a CSV, Parquet or .xlsx file is taken as one whole "
            "table."
        )
    from d2t_jax.data.tables.schema_file import read_schema
    from d2t_jax.data.tables.sheet_tables import parse_sheet

    schema = options.get("schema")
    return parse_sheet(
        sheet_of(opened),
        rows=options.get("rows"),
        columns=options.get("columns"),
        title=options.get("title"),
        stated=None if schema is None else read_schema(schema, opened.name),
        skip_bad=skip_bad,
    )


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
    path: Input | Sequence[PathLike],
    *,
    encoding: str | None = None,
    skip_bad: bool = False,
    **options: Unpack[TableOptions],
) -> Selection:
    """Returns the chosen rows and columns of a table together. The options are `read`'s."""
    paths = paths_in(path)
    source = cast(Input, path) if paths is None else only_file(paths)
    parsed = _parsed(open_input(source, encoding, options.get("sheet")), options, skip_bad)
    if not (skip_bad and parsed.refusals):
        return parsed.chosen
    for message in parsed.refusals.values():
        warnings.warn(f"Skipped: {message}", SkippedWarning, stacklevel=2)
    if len(parsed.refusals) == len(parsed.chosen.rows):
        raise InputError(f"{source}: every record was refused. Correct at least one.")
    return parsed.usable


def is_wikitablet(path: PathLike) -> bool:
    """Returns whether `read` takes a file for WikiTableT's sections, by its first record."""
    opened = open_input(path)
    if not isinstance(opened, JsonText):
        return False
    return _kind(records(opened.pieces, path), str(path))[0] == "wikitablet"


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
    found: Iterator[Record], path: str, skip_bad: bool = False
) -> tuple[_GameKind | Corpus, Iterator[Record]]:
    """Returns the kind of games or the corpus of tables that opens the file, and its records."""
    seen = []
    for record in islice(found, _MOST_UNKNOWN if skip_bad else 1):
        seen.append(record)
        if kind := _game_kind(record.value) or corpora.corpus_of(record.value):
            return kind, chain(seen, found)
    if not seen:
        raise empty(path)
    if isinstance(seen[0].value, InputError):
        raise seen[0].value
    raise InputError(
        f"{seen[0].where}: neither a game nor a table. Give a JSON object with the field box_score "
        "(RotoWire or MLB), table (ToTTo), doc_title (WikiTableT's sections), mr (E2E), "
        "tripleset (DART) or modifiedtripleset (WebNLG); a basketball or "
        "baseball game from ESPN, NBA Stats or the MLB Stats API; or a CSV file."
    )

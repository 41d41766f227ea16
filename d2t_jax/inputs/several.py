"""An input that is several files: a folder, a pattern, or a list of paths."""

import glob
import os
import warnings
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from d2t_jax.data.games.game import Game
from d2t_jax.data.games.history import with_history
from d2t_jax.data.tables.stored import collected
from d2t_jax.data.tables.table import Table
from d2t_jax.errors import InputError, SkippedWarning, warn
from d2t_jax.files import PACKINGS, PathLike, in_natural_order

_SUFFIXES = (".json", ".jsonl", ".csv", ".tsv", ".parquet", ".xlsx")
_ENDINGS = tuple(suffix + packing for suffix in _SUFFIXES for packing in PACKINGS)
_HIDDEN = (".", "~$")  # Excel keeps a file "~$NAME" beside each workbook that is open.
_MOST_NAMED = 3

# Returns one file's records, and the refusal of each skipped one by its number from 1.
FileReader = Callable[[PathLike], tuple[Sequence[Game | Table], dict[int, str]]]


class Joined(NamedTuple):
    """The records of several files, numbered from 1 as if they were in one.

    Attributes:
        refusals: The reason for each skipped record, by its number.
        files: The file of each number in turn, skipped or not. It is empty for a single file.
    """

    records: Any
    refusals: dict[int, str]
    files: list[str]


def paths_in(source: object) -> Sequence[PathLike] | None:
    """Returns the paths that an input consists of, or None for a frame or a list of dicts."""
    parts = list(source) if isinstance(source, list | tuple) else [source]
    paths = [part for part in parts if isinstance(part, str | os.PathLike)]
    return paths if paths and len(paths) == len(parts) else None


def name_of(paths: Sequence[PathLike]) -> str:
    """Returns how a message names the paths that a user gave."""
    return str(paths[0]) if len(paths) == 1 else f"{paths[0]} and {len(paths) - 1} more"


def files_of(paths: Sequence[PathLike]) -> list[PathLike]:
    """Returns the paths in order, with each folder or pattern replaced by its files.

    Raises:
        InputError: if a folder or a pattern has no file to read.
    """
    files: list[PathLike] = []
    for path in paths:
        if os.path.isdir(path):  # noqa: PTH112, since Path raises on a name that is too long.
            files += _files_in(Path(path))
        elif glob.escape(os.fspath(path)) != os.fspath(path) and not os.path.lexists(path):
            files += _matches(os.fspath(path))
        else:
            files.append(path)
    return files


def only_file(paths: Sequence[PathLike]) -> PathLike:
    """Returns the one file of some paths, for what is about a whole table."""
    first, *others = files_of(paths)
    if others:
        raise InputError(f"{name_of(paths)}: is several files, not one table. Give one at a time.")
    return first


def _files_in(folder: Path) -> list[str]:
    """Returns a folder's own data files by name, and warns of whatever else it holds."""
    visible = in_natural_order(x.name for x in folder.iterdir() if not x.name.startswith(_HIDDEN))
    names = [x for x in visible if x.lower().endswith(_ENDINGS) and (folder / x).is_file()]
    if not names:
        raise InputError(
            f"{folder}: holds no file that ends in {', '.join(_SUFFIXES)}. Name the files, or for "
            f"those of its subfolders give a pattern such as '{folder}/**/*.json'."
        )
    if others := sorted({*visible} - {*names}):
        listed = ", ".join(others[:_MOST_NAMED])
        if len(others) > _MOST_NAMED:
            listed += f" and {len(others) - _MOST_NAMED} more"
        warn(f"{folder}: only its data files are read, and not {listed}.")
    return [str(folder / name) for name in names]


def _matches(pattern: str) -> list[str]:
    found = glob.glob(pattern, recursive=True)  # noqa: PTH207, since it may be absolute.
    if not (files := in_natural_order(path for path in found if Path(path).is_file())):
        raise InputError(f"{pattern}: matches no file. Check the pattern.")
    return files


def read_files(paths: Sequence[PathLike], read_file: FileReader, *, skip_bad: bool) -> Joined:
    """Reads the files of some paths, which must hold records of one kind.

    With `skip_bad`, an unreadable file among several counts as one skipped record. Streaks and
    season highs are found over the games of all the files.
    """
    if len(files := files_of(paths)) == 1:
        return Joined(*read_file(files[0]), files=[])
    refusals: dict[int, str] = {}
    origins: list[str] = []

    def records() -> Iterator[Game | Table]:
        first_of_corpus: dict[str, PathLike] = {}
        for file in files:
            found, skipped = _read_or_skip(file, read_file, skip_bad)
            if found:
                first_of_corpus.setdefault(found[0].corpus, file)
                _require_one_kind(list(first_of_corpus.values()))
            refusals.update({len(origins) + number: why for number, why in skipped.items()})
            origins.extend([str(file)] * (len(found) + len(skipped)))
            yield from found

    joined = collected(records())
    if joined and isinstance(joined[0], Table) and joined[0].is_row:
        _mark_siblings(joined)
    are_games = bool(joined) and isinstance(joined[0], Game)
    return Joined(with_history(joined) if are_games else joined, refusals, origins)


def _mark_siblings(tables: Sequence[Table]) -> None:
    """Marks the rows of files with the same columns, which may be the parts of one table."""
    from d2t_jax.data.tables.grid import RowCells  # Games are read without loading Polars.

    rows = [table.rows for table in tables if isinstance(table.rows, RowCells)]
    headers = {
        grid: frozenset(column.header.casefold() for column in grid.columns if column.header)
        for grid in {row.grid for row in rows}
    }
    files = Counter(headers.values())
    for row in rows:
        row.has_sibling_files = files[headers[row.grid]] > 1


def _read_or_skip(
    file: PathLike, read_file: FileReader, skip_bad: bool
) -> tuple[Sequence[Game | Table], dict[int, str]]:
    try:
        return read_file(file)
    except InputError as error:
        if not skip_bad:
            raise
        warnings.warn(f"Skipped: {error}", SkippedWarning, stacklevel=2)
        return [], {1: str(error)}


def _require_one_kind(first_of_each_kind: Sequence[PathLike]) -> None:
    if len(first_of_each_kind) > 1:
        first, other = first_of_each_kind
        raise InputError(
            f"{other}: holds another sport or kind of table than {first}. Give each kind to a "
            "command of its own."
        )

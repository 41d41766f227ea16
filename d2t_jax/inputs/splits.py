"""A training folder: its splits as games or as tables, and the digests of their files."""

import contextlib
import hashlib
import itertools
import warnings
from collections.abc import Iterator, Sequence
from contextvars import ContextVar
from pathlib import Path
from typing import Any

from d2t_jax.data.games.game import Game, references
from d2t_jax.data.tables import e2e
from d2t_jax.data.tables.stored import collected
from d2t_jax.data.tables.table import Table, require_references
from d2t_jax.data.tables.wikitablet import side_file
from d2t_jax.errors import InputError, SkippedWarning
from d2t_jax.inputs import reading
from d2t_jax.inputs.split_files import split_files
from d2t_jax.sports import corpus_of

SPLITS = ("train", "valid")  # Training reads no other.
_skip_bad = ContextVar("skip_bad", default=False)


@contextlib.contextmanager
def skipping_bad(skip: bool = True) -> Iterator[None]:
    """Has every split that is read in this block leave out its bad records, each with a warning.

    A record is bad if it is refused or has no reference. This is a context and not an argument,
    because TFDS reads the splits too, and a recipe and its builders must see the same records.
    """
    earlier = _skip_bad.set(skip)
    try:
        yield
    finally:
        _skip_bad.reset(earlier)


def read_split(folder: Path, split: str) -> list[Game]:
    """Returns a split's games. Each must have a summary."""
    games: list[Game] = []
    for path, found in _parts(folder, split):
        if not isinstance(found[0], Game):
            raise InputError(f"{path}: holds tables. Give a folder of games.")
        if games and games[0].corpus != found[0].corpus:
            raise InputError(
                f"{path}: is of another sport than the parts before it. Give games of one."
            )
        references(found, str(path))
        games += found
    return games


def census(folder: Path) -> tuple[str, dict[str, int]]:
    """Returns the corpus of a folder's games, and how many each split has."""
    corpora, counts = set(), {}
    for split in SPLITS:
        games = read_split(folder, split)
        corpus_of(games[0])
        corpora.add(games[0].corpus)
        counts[split] = len(games)
    if len(corpora) > 1:
        raise InputError(f"{folder}: its splits are of different sports. Give splits of one.")
    return corpora.pop(), counts


def read_tables(folder: Path, split: str) -> list[Table]:
    """Returns a split's tables. Each must have a reference, unless the split is "test"."""
    tables: Any = None  # A list, or one that is kept on disk.
    for path, found in _parts(folder, split):
        if not isinstance(found[0], Table):
            raise InputError(f"{path}: holds games. Give a folder of tables.")
        if tables and tables[0].corpus != found[0].corpus:
            raise InputError(
                f"{path}: is of another corpus than the parts before it. Give tables of one."
            )
        if split != "test":
            require_references(found, str(path))
        tables = tables + found if tables else found
    if tables[0].corpus == "e2e":  # An input's rows may lie in several shards.
        tables = e2e.merged(tables)
    return tables


def _parts(folder: Path, split: str) -> Iterator[tuple[Path, Any]]:
    """Yields each of a split's files with its records. One that has none left is passed over."""
    is_empty = True
    for path in split_files(folder, split):
        if found := (_usable(path) if _skip_bad.get() else reading.read(path)):
            is_empty = False
            yield path, found
    if is_empty:
        raise InputError(f"{folder}: every record of {split} was skipped. Correct at least one.")


def _usable(path: Path) -> Any:
    """Returns a file's records that can be read and have a reference."""
    found, refusals = reading.read_numbered(path, {}, None, skip_bad=True)

    def with_reference() -> Iterator[Game | Table]:
        numbers = (number for number in itertools.count(1) if number not in refusals)
        for number, record in zip(numbers, found, strict=False):
            if record.summary if isinstance(record, Game) else record.references:
                yield record
            else:
                message = f"Skipped: {path}: record {number}: has no summary or reference."
                warnings.warn(message, SkippedWarning, stacklevel=2)

    return collected(with_reference())


def fingerprints(folder: Path, splits: Sequence[str] = SPLITS) -> dict[str, str]:
    """Returns the SHA-256 of each split's files, and of WikiTableT's side files."""
    files = {}
    for split in splits:
        parts = split_files(folder, split)
        if len(parts) == 1:
            files[split] = parts[0]
        else:
            files |= {path.relative_to(folder).as_posix(): path for path in parts}
    has_sides = any(folder.glob("infobox.json*"))  # Spares parsing a long list of games.
    for path in list(files.values()):
        if has_sides and reading.is_wikitablet(path):
            sides = side_file(path, "infobox"), side_file(path, "wikidata")
            files |= {side.name: side for side in sides}
    return {name: _digest(path) for name, path in files.items()}


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()

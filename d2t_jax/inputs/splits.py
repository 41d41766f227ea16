"""A training folder: its splits as games or as tables, and the digests of their files."""

import hashlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from d2t_jax.data.games.game import Game, references
from d2t_jax.data.tables import e2e
from d2t_jax.data.tables.table import Table, require_references
from d2t_jax.data.tables.wikitablet import side_file
from d2t_jax.errors import InputError
from d2t_jax.inputs import reading
from d2t_jax.inputs.split_files import split_files
from d2t_jax.sports import corpus_of

SPLITS = ("train", "valid")  # Training reads no other.


def read_split(folder: Path, split: str) -> list[Game]:
    """Returns a split's games. Each must have a summary."""
    games: list[Game] = []
    for path in split_files(folder, split):
        found = _read(path)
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
    for path in split_files(folder, split):
        found = _read(path)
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


def _read(path: Path) -> Any:
    return reading.read(path)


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

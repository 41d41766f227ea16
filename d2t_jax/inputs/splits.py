"""A training folder: the files `train.json` and `valid.json`, plain or compressed."""

import hashlib
from pathlib import Path

from d2t_jax.corpora.game import Game, references
from d2t_jax.corpora.table import Table, require_references
from d2t_jax.corpora.wikitablet import side_file
from d2t_jax.errors import InputError
from d2t_jax.files import PACKINGS
from d2t_jax.inputs import reading
from d2t_jax.sports import corpus_of

SPLITS = ("train", "valid")
_OFFICIAL_NAMES = {
    "train": ("totto_train_data.jsonl", "train-trim-shuf.json"),
    "valid": ("totto_dev_data.jsonl", "dev-trim-shuf.json"),
}


def split_file(folder: Path, split: str) -> Path:
    names = (f"{split}.json", f"{split}.jsonl", f"{split}.csv", *_OFFICIAL_NAMES.get(split, ()))
    paths = (folder / (name + packing) for name in names for packing in PACKINGS)
    found = [path for path in paths if path.is_file()]
    if not found:
        raise InputError(
            f"{folder}: has no {split}.json. Give a folder with train.json and valid.json, plain "
            "or compressed; or for tables, train.csv and valid.csv."
        )
    if len(found) > 1:
        raise InputError(f"{folder}: has both {found[0].name} and {found[1].name}. Keep one.")
    return found[0]


def read_split(folder: Path, split: str) -> list[Game]:
    """Returns a split's games. Each must have a summary."""
    path = split_file(folder, split)
    games = [game for game in reading.read(path) if isinstance(game, Game)]
    if not games:
        raise InputError(f"{path}: holds tables. Give a folder of games.")
    references(games, str(path))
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
    """Returns a split's tables. Each must have a reference."""
    path = split_file(folder, split)
    tables = [table for table in reading.read(path) if isinstance(table, Table)]
    if not tables:
        raise InputError(f"{path}: holds games. Give a folder of ToTTo or WikiTableT tables.")
    require_references(tables, str(path))
    return tables


def fingerprints(folder: Path) -> dict[str, str]:
    """Returns the SHA-256 of each split's file, and of WikiTableT's side files."""
    files = {split: split_file(folder, split) for split in SPLITS}
    has_sides = any(folder.glob("infobox.json*"))  # Spares parsing a long list of games.
    for path in list(files.values()):
        if has_sides and reading.is_wikitablet(path):
            sides = side_file(path, "infobox"), side_file(path, "wikidata")
            files |= {side.name: side for side in sides}
    return {name: _digest(path) for name, path in files.items()}


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()

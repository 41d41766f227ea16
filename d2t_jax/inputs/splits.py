"""A training folder: the files `train.json` and `valid.json`, plain or compressed."""

import hashlib
import itertools
import re
from pathlib import Path
from typing import Any

from d2t_jax.data.games.game import Game, references
from d2t_jax.data.tables.table import Table, require_references
from d2t_jax.data.tables.wikitablet import side_file
from d2t_jax.errors import InputError
from d2t_jax.files import PACKINGS
from d2t_jax.inputs import reading
from d2t_jax.sports import corpus_of

SPLITS = ("train", "valid")
_OTHER_NAMES = {
    "train": ("totto_train_data.jsonl", "train-trim-shuf.json"),
    "valid": ("totto_dev_data.jsonl", "dev-trim-shuf.json", "validation.json", "validation.jsonl"),
}


def split_files(folder: Path, split: str) -> list[Path]:
    """Returns a split's one file, or its numbered parts, such as `train0.json`, in order."""
    names = (f"{split}.json", f"{split}.jsonl", f"{split}.csv", *_OTHER_NAMES.get(split, ()))
    paths = (folder / (name + packing) for name in names for packing in PACKINGS)
    found = [path for path in paths if path.is_file()]
    part = re.compile(rf"{split}(?:ation)?([0-9]+)\.jsonl?(?:{'|'.join(map(re.escape, PACKINGS))})")
    numbered = sorted(
        (int(x[1]), path) for path in folder.glob(f"{split}*") if (x := part.fullmatch(path.name))
    )
    if not (found or numbered):
        raise InputError(
            f"{folder}: has no {split}.json. Give a folder with train.json and valid.json, plain "
            "or compressed; or for tables, train.csv and valid.csv."
        )
    if len(found) > 1 and found[1].name.startswith("validation") != found[0].name.startswith(
        "validation"
    ):
        del found[1:]  # A folder that was read before `validation` was known stays as it was.
    twice = [[a[1], b[1]] for a, b in itertools.pairwise(numbered) if a[0] == b[0] and not found]
    for first, second in ([found[:2]] if len(found) > 1 else twice)[:1]:
        raise InputError(f"{folder}: has both {first.name} and {second.name}. Keep one.")
    return found or [path for _, path in numbered]


def read_split(folder: Path, split: str) -> list[Game]:
    """Returns a split's games. Each must have a summary."""
    games: list[Game] = []
    for path in split_files(folder, split):
        found: Any = reading.read(path)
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
    """Returns a split's tables. Each must have a reference."""
    tables: Any = None
    for path in split_files(folder, split):
        found: Any = reading.read(path)
        if not isinstance(found[0], Table):
            raise InputError(f"{path}: holds games. Give a folder of ToTTo or WikiTableT tables.")
        require_references(found, str(path))
        tables = tables + found if tables else found
    return tables


def fingerprints(folder: Path) -> dict[str, str]:
    """Returns the SHA-256 of each split's files, and of WikiTableT's side files."""
    parts = {split: split_files(folder, split) for split in SPLITS}
    files = {x if len(own) == 1 else path.name: path for x, own in parts.items() for path in own}
    has_sides = any(folder.glob("infobox.json*"))  # Spares parsing a long list of games.
    for path in list(files.values()):
        if has_sides and reading.is_wikitablet(path):
            sides = side_file(path, "infobox"), side_file(path, "wikidata")
            files |= {side.name: side for side in sides}
    return {name: _digest(path) for name, path in files.items()}


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()

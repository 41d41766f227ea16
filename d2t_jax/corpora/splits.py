"""A training folder: the files `train.json` and `valid.json`, plain or compressed."""

import hashlib
from pathlib import Path

from d2t_jax.corpora.game import Game, references
from d2t_jax.corpora.rotowire import read
from d2t_jax.errors import InputError

SPLITS = ("train", "valid")
_ENDINGS = [
    kind + packing for kind in (".json", ".jsonl") for packing in ("", ".gz", ".bz2", ".xz")
]


def split_file(folder: Path, split: str) -> Path:
    found = [path for ending in _ENDINGS if (path := folder / (split + ending)).is_file()]
    if not found:
        raise InputError(
            f"{folder}: has no {split}.json. Give a folder with train.json and valid.json, plain "
            "or compressed."
        )
    if len(found) > 1:
        raise InputError(f"{folder}: has both {found[0].name} and {found[1].name}. Keep one.")
    return found[0]


def read_split(folder: Path, split: str) -> list[Game]:
    """The split's games, every one of which has a summary."""
    path = split_file(folder, split)
    games = read(path)
    references(games, str(path))
    return games


def fingerprints(folder: Path) -> dict[str, str]:
    """The SHA-256 of each split's file."""
    return {s: hashlib.sha256(split_file(folder, s).read_bytes()).hexdigest() for s in SPLITS}

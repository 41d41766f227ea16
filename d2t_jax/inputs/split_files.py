"""Finds the files of a split in a folder, under the names that corpora are published with."""

import itertools
import re
from collections.abc import Iterable
from pathlib import Path

from d2t_jax.errors import InputError
from d2t_jax.files import PACKINGS

_WORDS = {"train": ("train",), "valid": ("valid", "validation", "dev"), "test": ("test",)}
# The names in the releases of ToTTo, WikiTableT, E2E, the cleaned E2E, DART and WebNLG.
_PUBLISHED = {
    "train": (
        *("totto_train_data.jsonl", "train-trim-shuf.json", "trainset.csv"),
        *("train-fixed.no-ol.csv", "dart-v*-full-train.json", "webnlg_release_v*_train.json"),
    ),
    "valid": (
        *("totto_dev_data.jsonl", "dev-trim-shuf.json", "devset.csv"),
        *("devel-fixed.no-ol.csv", "dart-v*-full-dev.json", "webnlg_release_v*_dev.json"),
    ),
    "test": (
        *("unlabeled_totto_test_data.jsonl", "test-trim-shuf.json", "testset_w_refs.csv"),
        *("test-fixed.csv", "dart-v*-full-test.json", "webnlg_release_v*_test.json"),
        "test/rdf-to-text-generation-test-data-with-refs-*.xml",
    ),
}
_PACKING = "|".join(map(re.escape, PACKINGS))
_SHARD = re.compile(r"-([0-9]+)-of-([0-9]+)(?:-\w+)?\.parquet")  # As in -00000-of-00002.parquet.


def split_files(folder: Path, split: str) -> list[Path]:
    """Returns a split's one file, or its parts in order. `split` is "train", "valid" or "test"."""
    for find in (_whole_file, _numbered_parts, _hub_shards, _own_folder):
        if found := find(folder, split):
            return found
    raise InputError(
        f"{folder}: has no {split}.json. Give a folder with train.json and valid.json, plain or "
        "compressed; or the same as .jsonl, .csv, .parquet or .xlsx; or a corpus as published."
    )


def _whole_file(folder: Path, split: str) -> list[Path]:
    """Finds one file. `valid.json` comes before `validation.json`, and both before Parquet."""
    text_files = [[word + x for x in (".json", ".jsonl", ".csv")] for word in _WORDS[split]]
    other_files = [
        [word + x for x in (".parquet", ".xml", ".tsv", ".xlsx")] for word in _WORDS[split]
    ]
    for names in ([*text_files[0], *_PUBLISHED[split]], *text_files[1:], *other_files):
        patterns = (name + packing for name in names for packing in PACKINGS)
        found = [path for x in patterns for path in sorted(folder.glob(x)) if path.is_file()]
        if len(found) > 1:
            raise _both(folder, found[0], found[1])
        if found:
            return found
    return []


def _numbered_parts(folder: Path, split: str) -> list[Path]:
    """Finds files such as `train0.json` and `train1.json`, in which MLB is published."""
    name = re.compile(rf"{split}(?:ation)?([0-9]+)\.jsonl?(?:{_PACKING})")
    matches = ((name.fullmatch(path.name), path) for path in folder.glob(f"{split}*"))
    return _in_order(folder, ((int(match[1]), path) for match, path in matches if match))


def _hub_shards(folder: Path, split: str) -> list[Path]:
    """Finds files such as `data/train-00000-of-00002.parquet`, and refuses an incomplete set."""
    for place, word in itertools.product((folder, folder / "data"), _WORDS[split]):
        paths = place.glob(f"{word}-*.parquet")
        matches = ((_SHARD.fullmatch(path.name.removeprefix(word)), path) for path in paths)
        shards = [(int(match[1]), int(match[2]), path) for match, path in matches if match]
        if not shards:
            continue
        found = _in_order(place, ((number, path) for number, _, path in shards))
        if (count := max(total for _, total, _ in shards)) != len(found):
            raise InputError(
                f"{place}: has {len(found)} of the {count} shards of {word}. Download the others."
            )
        return found
    return []


def _own_folder(folder: Path, split: str) -> list[Path]:
    """Finds WebNLG's `train/1triples/Airport.xml`, or the Hub's converted `train/0000.parquet`."""
    for word, pattern in itertools.product(_WORDS[split], ("*triples/*.xml", "*.parquet")):
        if found := sorted((folder / word).glob(pattern)):
            return found
    return []


def _in_order(folder: Path, parts: Iterable[tuple[int, Path]]) -> list[Path]:
    ordered = sorted(parts)
    for (number, first), (next_number, second) in itertools.pairwise(ordered):
        if number == next_number:
            raise _both(folder, first, second)
    return [path for _, path in ordered]


def _both(folder: Path, first: Path, second: Path) -> InputError:
    return InputError(f"{folder}: has both {first.name} and {second.name}. Keep one.")

"""TFDS builders that read local files, and never look in a bucket."""

import contextlib
import dataclasses
import hashlib
import io
import json
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import platformdirs
import tensorflow as tf
import tensorflow_datasets as tfds

from d2t_jax.errors import InputError
from d2t_jax.files import local_path
from d2t_jax.inputs.split_files import split_files
from d2t_jax.inputs.splits import fingerprints

SPLIT_FILES = {"train": "train", "validation": "valid", "test": "test"}
SPLITS = ("train", "validation")  # These are prepared together, and "test" only if it is read.
_MARK = "files.sha256"


class _LocalInfo(tfds.core.DatasetInfo):
    def initialize_from_bucket(self) -> None:
        """Does nothing. TFDS would look in its public bucket, which never holds this dataset."""


class LocalBuilder(tfds.core.GeneratorBasedBuilder, skip_registration=True):  # type: ignore[call-arg]
    MANUAL_DOWNLOAD_INSTRUCTIONS = "Put the corpus's train.json and valid.json in `manual_dir`."
    built_splits: Sequence[str] = SPLITS

    @classmethod
    def prepared(
        cls, data_dir: Path | None, cache_dir: Path | None, config: Any, splits: Sequence[str]
    ) -> "LocalBuilder":
        """Returns a builder that has written the records of these splits, or found them cached."""
        data_dir = cls.folder(data_dir)
        digest = _digest(data_dir, splits)  # Each set of files keeps its own records.
        cache = cache_dir or platformdirs.user_cache_path("d2t-jax") / "tfds"
        builder = cls(data_dir=(cache / digest).resolve(), config=config)
        builder.built_splits = splits
        local = tfds.download.DownloadConfig(manual_dir=data_dir)
        tfds.disable_progress_bar()
        try:
            with contextlib.redirect_stdout(io.StringIO()):  # TFDS would announce a download.
                builder.download_and_prepare(download_config=local)
        except tf.errors.OpError as error:  # TensorFlow's own kind of OSError, as for a full disk.
            raise OSError(f"{cache}: cannot be written ({error.message})") from error
        return builder

    @classmethod
    def folder(cls, given: Path | None) -> Path:
        return named_folder(given, cls._variable())

    @classmethod
    def splits_in(cls, given: Path | None) -> tuple[str, ...]:
        """Returns the names of the splits, with "test" only if the folder has its files."""
        try:
            split_files(cls.folder(given), "test")
        except InputError:
            return SPLITS
        return (*SPLITS, "test")

    @classmethod
    def _variable(cls) -> str:
        return f"D2T_{cls.name.removeprefix('d2t_').upper()}_DIR"

    def is_prepared(self) -> bool:
        """Returns False, so that `tfds.load` always has `download_and_prepare` check the files."""
        return False

    def download_and_prepare(self, *, download_config: Any = None, **options: Any) -> None:
        config = download_config or tfds.download.DownloadConfig()
        folder = config.manual_dir or os.environ.get(self._variable())
        local = dataclasses.replace(config, manual_dir=folder, try_download_gcs=False)
        # TFDS would go on giving the records of files that have since changed.
        digest = folder and _digest(local_path(folder), self.built_splits)
        mark = self.data_path / _MARK
        if is_stale := digest and not (mark.exists() and mark.read_text() == digest):
            local.download_mode = tfds.GenerateMode.FORCE_REDOWNLOAD
        super().download_and_prepare(download_config=local, **options)
        if is_stale:
            mark.write_text(digest)

    def _described(self, features: dict[str, Any]) -> tfds.core.DatasetInfo:
        return _LocalInfo(
            builder=self,
            description=self.__doc__,
            features=tfds.features.FeaturesDict(features),
            disable_shuffling=True,
        )

    def in_order(self, split: str) -> Any:
        """Returns the records in the order of their file. seqio does the shuffling."""
        # Large splits have several shards, which TFDS would otherwise interleave.
        reading = tfds.ReadConfig(try_autocache=False, interleave_cycle_length=1)
        return self.as_dataset(split, read_config=reading)


def prepared_with(split: str) -> tuple[str, ...]:
    """Returns the splits that are prepared along with this one. Training never opens "test"."""
    if split not in SPLIT_FILES:
        raise InputError(f"split: {split!r} is unknown. Use one of {', '.join(SPLIT_FILES)}.")
    return SPLITS if split in SPLITS else (split,)


def _digest(folder: Path, splits: Sequence[str]) -> str:
    files = fingerprints(folder, [SPLIT_FILES[split] for split in splits])
    return hashlib.sha256(json.dumps(files).encode()).hexdigest()[:16]


def named_folder(given: Path | None, variable: str, contents: str = "train.json") -> Path:
    """Returns the given folder, or else the one that an environment variable names."""
    if not (named := given or os.environ.get(variable)):
        raise InputError(f"{variable} is not set. Set it to the folder with {contents}.")
    return local_path(named)

"""Trains one network, in a folder of the run."""

import functools
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import jax
from flax import linen as nn

from d2t_jax.files import write_whole
from d2t_jax.nn.arrays import Batch, Example
from d2t_jax.nn.devices import Devices
from d2t_jax.nn.folder import VOCABULARY
from d2t_jax.nn.training.batches import padded
from d2t_jax.nn.training.likelihood import initial_params, likelihood_loss, window_loss
from d2t_jax.nn.training.loop import train
from d2t_jax.nn.training.observer import Observer
from d2t_jax.nn.training.settings import Training
from d2t_jax.nn.vocabulary import Vocabulary


class Prepared(NamedTuple):
    folder: Path
    vocabulary: Vocabulary
    train: list[Example]
    valid: list[Example]


class Windows(NamedTuple):
    """How many tokens of the targets a step takes, and a batch's carry before the first step."""

    size: int
    first: Any


def check_pieces(pieces: int) -> None:
    if not isinstance(pieces, int) or pieces < 200:
        raise ValueError(f"pieces must be a whole number from 200, not {pieces!r}")


def vocabulary_in(
    folder: Path, texts: Callable[[], list[str]], pieces: int, symbols: Sequence[str]
) -> Vocabulary:
    """Returns the folder's vocabulary, which is learned once and kept for when the run resumes."""
    if not (path := folder / VOCABULARY).exists():
        write_whole(path, Vocabulary.train(texts(), pieces, symbols).proto)
    return Vocabulary(path.read_bytes())


def fit(
    module: nn.Module,
    settings: Training,
    data: Prepared,
    observer: Observer,
    devices: Devices,
    first: Any = None,
    *,
    windows: Windows | None = None,
    score: Callable[[Any], float] | None = None,
    sample: Callable[[Any], str] | None = None,
) -> tuple[Any, float]:
    """Returns the best parameters, with their validation loss, or their `score` if one is given.

    Without `first`, the parameters start at random. With `windows`, each window is a step.
    `sample` writes a text with the parameters at each validation, for TensorBoard.
    """
    name = data.folder.name
    observer.note(f"Training the {name} on {len(data.train)} examples.")
    if settings.batch_size < devices.data:
        observer.note(
            f"A batch of {settings.batch_size} leaves {devices.data - settings.batch_size} of "
            f"{devices.data} devices idle. A larger Training.batch_size would use them."
        )
    batches, valid = (
        padded(part, size=settings.batch_size, groups=groups, seed=settings.seed).shard(
            jax.process_index(), jax.process_count()
        )
        for part, groups in (
            (data.train, settings.shape_groups),
            (data.valid, min(2, settings.shape_groups)),
        )
    )
    batches_from: Callable[[int], Iterator[Batch]] = batches.from_step
    carrying = None
    if windows:
        batches_from = functools.partial(batches.windows_from_step, size=windows.size)
        carrying = window_loss(
            module, windows.first, per_token=settings.per_token, remat=settings.remat
        )
    return train(
        likelihood_loss(module, per_token=settings.per_token, remat=settings.remat),
        first or initial_params(module, next(iter(batches)), settings),
        batches_from,
        valid,
        settings=settings,
        folder=data.folder,
        devices=devices,
        carrying=carrying,
        score=score,
        sample=sample,
        report=functools.partial(observer.advance, name),
    )

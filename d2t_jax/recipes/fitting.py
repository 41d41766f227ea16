"""Trains one network, in a folder of the run."""

import functools
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import jax
from flax import linen as nn

from d2t_jax.arrays import Example
from d2t_jax.devices import Devices
from d2t_jax.files import write_whole
from d2t_jax.models.folder import VOCABULARY
from d2t_jax.models.vocabulary import Vocabulary
from d2t_jax.recipes.observer import Observer
from d2t_jax.training.batches import padded
from d2t_jax.training.likelihood import initial_params, likelihood_loss
from d2t_jax.training.loop import train
from d2t_jax.training.settings import Training


class Prepared(NamedTuple):
    folder: Path
    vocabulary: Vocabulary
    train: list[Example]
    valid: list[Example]


def check_pieces(pieces: int) -> None:
    if not isinstance(pieces, int) or pieces < 200:
        raise ValueError(f"pieces must be a whole number from 200, not {pieces!r}")


def vocabulary_in(
    folder: Path, texts: Callable[[], list[str]], pieces: int, symbols: Sequence[str]
) -> Vocabulary:
    """Learned once, and kept for when the run resumes."""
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
) -> tuple[Any, float]:
    """The best parameters, and their validation loss. Without `first`, they start at random."""
    name = data.folder.name
    observer.note(f"Training the {name} on {len(data.train)} examples.")
    batches, valid = (
        padded(part, size=settings.batch_size, groups=groups, seed=settings.seed).shard(
            jax.process_index(), jax.process_count()
        )
        for part, groups in (
            (data.train, settings.shape_groups),
            (data.valid, min(2, settings.shape_groups)),
        )
    )
    return train(
        likelihood_loss(module, per_token=settings.per_token, remat=settings.remat),
        first or initial_params(module, next(iter(batches)), settings),
        batches.from_step,
        valid,
        settings=settings,
        folder=data.folder,
        devices=devices,
        report=functools.partial(observer.advance, name),
    )

"""Trains one stage of a recipe with T5X's `train`, on the built-in trainer's batches.

It runs in this process, because a second one could not share a TPU with the recipe's decoding.
"""

import contextlib
import json
import shutil
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import tensorflow as tf
from t5x import models, partitioning, trainer, utils
from t5x import train as train_script
from t5x.examples.t5 import network as t5x_network

from d2t_jax.errors import Terminated
from d2t_jax.files import write_whole
from d2t_jax.nn import folder as model_folder
from d2t_jax.nn.arrays import Batch, fill_rows
from d2t_jax.nn.devices import Devices
from d2t_jax.nn.pretrained import t5x_checkpoints
from d2t_jax.nn.pretrained.model import Network
from d2t_jax.nn.training.loop import REPORT_EVERY, Status, finite
from d2t_jax.nn.training.settings import Training
from d2t_jax.nn.training.step import Params
from d2t_jax.nn.training.termination import sigterm_deferred
from d2t_jax.nn.vocabulary import PAD
from d2t_jax.proedit.t5x.optimizer import optimizer_def
from d2t_jax.proedit.t5x.trainer import Trainer
from d2t_jax.tasks.lazy_vocabulary import LazyVocabulary

_VALID, _LOSS = "valid", "loss_per_nonpadding_target_token"


def train(
    network: Network,
    batches_from: Callable[[int], Iterator[Batch]],
    valid: Iterable[Batch],
    *,
    settings: Training,
    dropout: float,
    folder: Path,
    devices: Devices,
    report: Callable[[Status], None],
    sample: Callable[[Params], str] | None = None,
) -> tuple[Params, float]:
    """Does what `training.loop.train` does. The batches of each split must have one shape."""
    work = (folder / "checkpoints").resolve()
    if t5x_checkpoints.latest(work) is None:
        t5x_checkpoints.write(work / "initial", network.params)
    watch = _Watch(work, settings, report)
    model = build_model(network, settings, dropout)
    run = _Run(model, batches_from, valid, settings, folder, work, devices, watch, sample)
    step = t5x_checkpoints.step_of(t5x_checkpoints.latest(work) or work) or 0
    if step % settings.validate_every and step < settings.steps:
        # SIGTERM came between two validations, and T5X counts its periods from where it resumes.
        until = min(step - step % settings.validate_every + settings.validate_every, settings.steps)
        run.steps(step, until, validate_first=False)
        step = until
    # A stop may have come between saving and validating.
    run.steps(step, settings.steps, validate_first=step > 0)
    losses = watch.losses()
    best = min(losses, key=losses.__getitem__)
    return t5x_checkpoints.read(watch.kept(best), network.config), losses[best]


@dataclass(frozen=True)
class _Run:
    """What T5X needs for one stage. `work` holds its checkpoints."""

    model: models.EncoderDecoderModel
    batches_from: Callable[[int], Iterator[Batch]]
    valid: Iterable[Batch]
    settings: Training
    folder: Path
    work: Path
    devices: Devices
    watch: "_Watch"
    sample: Callable[[Params], str] | None

    def steps(self, first: int, last: int, *, validate_first: bool) -> None:
        """Trains from the latest checkpoint, which is of step `first`, to step `last`."""
        with sigterm_deferred() as is_terminated, contextlib.ExitStack() as trainers:

            def make_trainer(**given: Any) -> Trainer:
                # T5X closes its trainer only if it finishes. The garbage collector would close it
                # later, perhaps while TensorFlow traces a dataset, which then cannot be read.
                made = Trainer(
                    **{**given, "summary_dir": str(self.folder / "tensorboard")},
                    learning_rate_fn=self.settings.schedule(),
                    num_microbatches=self.settings.microbatches,
                    is_terminated=is_terminated,
                    sample=self.sample,
                )
                return trainers.enter_context(made)

            try:
                self._call_t5x(make_trainer, first, last, validate_first)
            except trainer.PreemptionError:
                raise Terminated from None

    def _call_t5x(
        self, make_trainer: Callable[..., Trainer], first: int, last: int, validate_first: bool
    ) -> None:
        settings, devices = self.settings, self.devices
        multiple = devices.local_data * settings.microbatches
        train_data = _dataset(lambda: self.batches_from(first), multiple)
        valid_data = _dataset(lambda: iter(self.valid), multiple)
        own_rows = train_data.element_spec["decoder_target_tokens"].shape[0]
        # T5X reads the batch's size from this, and the data from the functions below.
        data = utils.DatasetConfig(
            "", {}, "", own_rows * devices.data // devices.local_data, False, None
        )
        partitioner = partitioning.PjitPartitioner(devices.model)
        partitioner.mesh = devices.mesh
        train_script.train(
            model=self.model,
            model_dir=str(self.work),
            train_dataset_cfg=data,
            train_eval_dataset_cfg=data,
            infer_eval_dataset_cfg=None,
            get_dataset_fn=lambda *_: train_data,
            train_eval_get_dataset_fn=lambda *_: {_VALID: valid_data},
            verify_matching_vocabs_fn=None,
            checkpoint_cfg=utils.CheckpointConfig(
                save=utils.SaveCheckpointConfig(period=settings.validate_every, keep=1),
                restore=utils.RestoreCheckpointConfig(
                    str(self.work / "initial"),
                    assignment_map=[("state/.*", None)],
                    fallback_to_scratch=True,
                ),
            ),
            partitioner=partitioner,
            trainer_cls=make_trainer,
            total_steps=last,
            eval_steps=0,
            eval_period=settings.validate_every,
            stats_period=REPORT_EVERY,
            random_seed=settings.seed,
            summarize_config_fn=lambda *_: None,
            concurrent_metrics=False,
            actions={"TRAIN": [self.watch], "TRAIN_EVAL": [self.watch]},
            run_eval_before_training=validate_first,
        )


def build_model(network: Network, settings: Training, dropout: float) -> models.EncoderDecoderModel:
    """Returns T5X's model of a network.

    Its loss is a sum over tokens, as is usual in T5X. The optimisers undo a gradient's scale.
    """
    sizes = t5x_checkpoints.network_settings(network.config)
    config = t5x_network.T5Config(**sizes, dtype=settings.precision, dropout_rate=dropout)
    vocabulary = LazyVocabulary(lambda: network.vocabulary)
    return models.EncoderDecoderModel(
        t5x_network.Transformer(config),
        vocabulary,
        vocabulary,
        optimizer_def(settings),
    )


def _dataset(batches: Callable[[], Iterator[Batch]], multiple: int) -> tf.data.Dataset:
    def features() -> Iterator[dict[str, np.ndarray]]:
        for batch in batches():
            batch = fill_rows(batch, multiple)
            targets, segments = batch["targets"], batch["target_segments"]
            follows = np.diff(segments, prepend=0) == 0
            yield {
                "encoder_input_tokens": batch["inputs"],
                "encoder_segment_ids": batch["input_segments"],
                "decoder_input_tokens": np.where(follows, np.roll(targets, 1, 1), PAD),
                "decoder_target_tokens": targets,
                "decoder_segment_ids": segments,
                "decoder_loss_weights": (segments > 0).astype(np.float32),
            }

    signature = {name: tf.TensorSpec(x.shape, x.dtype) for name, x in next(features()).items()}
    return tf.data.Dataset.from_generator(features, output_signature=signature)


class _Watch(trainer.BaseAction):
    """Reports progress, keeps the checkpoint of lowest validation loss, and stops early."""

    def __init__(self, work: Path, settings: Training, report: Callable[[Status], None]) -> None:
        self._work, self._settings, self._report = work, settings, report
        self._status: Status | None = None

    def losses(self) -> dict[int, float]:
        path = self._work / "valid_losses.json"
        return dict(json.loads(path.read_bytes())) if path.exists() else {}

    def kept(self, step: int) -> Path:
        return self._work / "best" / f"checkpoint_{step}"

    def run(self, train_state: Any, metrics_by_task: Mapping[str, Any]) -> bool:
        step = int(utils.get_local_data(train_state.step))
        ((split, metrics),) = metrics_by_task.items()
        loss = finite(float(metrics[_LOSS].value), step)
        if split != _VALID:
            speed = float(metrics["timing/steps_per_second"].value)
            self._status = Status(step, self._settings.steps, loss, speed, None)
            self._report(self._status)
            return False
        losses = {**self.losses(), step: loss}
        best = min(losses, key=losses.__getitem__)
        if not self.kept(best).exists():
            with model_folder.writing(self.kept(best)) as partial:
                shutil.copytree(self._work / self.kept(best).name, partial, dirs_exist_ok=True)
        write_whole(self._work / "valid_losses.json", json.dumps([*losses.items()]).encode())
        for beaten in losses.keys() - {best}:
            shutil.rmtree(self.kept(beaten), ignore_errors=True)
        if self._status:
            self._report(self._status._replace(valid_loss=loss))
            self._status = None
        return sum(later > best for later in losses) >= self._settings.patience

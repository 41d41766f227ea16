"""Fine-tunes a T5 or a GPT-2 on tokenised examples, whole or through a LoRA adapter."""

import dataclasses
import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import jax

from d2t_jax.nn.arrays import Example
from d2t_jax.nn.devices import Devices
from d2t_jax.nn.pretrained import lora
from d2t_jax.nn.pretrained.model import Network, module_for, split_axis
from d2t_jax.nn.pretrained.t5x_checkpoints import network_settings
from d2t_jax.nn.training.batches import Batches, padded
from d2t_jax.nn.training.likelihood import likelihood_loss, with_adapter
from d2t_jax.nn.training.loop import train
from d2t_jax.nn.training.observer import Observer
from d2t_jax.nn.training.packing import as_row, packed
from d2t_jax.nn.training.quiet import tensorflow_reading
from d2t_jax.nn.training.settings import Training
from d2t_jax.nn.training.step import Loss
from d2t_jax.proedit.decoding import Decoding
from d2t_jax.proedit.encoding import TableEncoding, shortened
from d2t_jax.proedit.model import TableModel, adapted, base_network
from d2t_jax.proedit.sources import open_adapter, open_model

TENSORFLOW_LOG = "tensorflow.log"


@dataclass(frozen=True, kw_only=True)
class Tuning:
    """What is tuned.

    Attributes:
        pretrained: A T5 or GPT-2: its name on Hugging Face, or any folder of `d2t convert`.
        pack: Put several examples in a row. A batch then holds `batch_size` only on average.
        sampled_softmax: Estimate the training loss from a part of the vocabulary.
        trainer: What takes the steps. The data, decoding and scores are the same with either.
        lora_rank: If above 0, a T5's weights are frozen, and a LoRA adapter of this rank is
            trained. If `pretrained` is an adapter, that one is trained further, at its own rank.
    """

    pretrained: str = "google-t5/t5-large"
    dropout: float = 0.1
    pack: bool = False
    sampled_softmax: bool = False
    trainer: Literal["built-in", "t5x"] = "built-in"
    lora_rank: int = 0

    def __post_init__(self) -> None:
        if not 0 <= self.dropout < 1:
            raise ValueError("dropout must be from 0 to below 1")
        if self.lora_rank < 0 or (self.lora_rank and self.trainer == "t5x"):
            raise ValueError("lora_rank cannot be negative, and needs the built-in trainer")


def open_pretrained(tuning: Tuning, encoding: TableEncoding, decoding: Decoding) -> TableModel:
    """Returns the model from which tuning starts."""
    if tuning.lora_rank:
        return adapted(open_adapter(tuning.pretrained, tuning.lora_rank), encoding, decoding, {})
    network = open_model(tuning.pretrained).network
    if tuning.trainer == "t5x":
        network_settings(network.config)  # It refuses what T5X cannot run.
    return TableModel(network, encoding, decoding, {})


@dataclass(frozen=True, kw_only=True)
class Tuner:
    """Trains one stage of the run in `out`. Its checkpoints go into the folder `name` there.

    Attributes:
        write: Returns a text of the model as it is at a validation, for TensorBoard.
    """

    out: Path
    name: str
    tuning: Tuning
    training: Training
    observer: Observer
    devices: Devices
    write: Callable[[TableModel], str]

    def tune(
        self, model: TableModel, examples: Sequence[Example], valid: Sequence[Example]
    ) -> TableModel:
        """Returns the tuned model. Each example has the ids of its `inputs` and its `targets`."""
        batches = self._batches("train", examples, model.encoding)
        valid_batches = self._batches("valid", valid, model.encoding)
        if self.tuning.trainer == "t5x":
            params, loss = self._train_on_t5x(model, batches, valid_batches)
            model = _with_params(model, params)
        elif model.adapter is None:
            params, loss = self._train_whole(model, batches, valid_batches)
            model = _with_params(model, params)
        else:
            model, loss = self._train_adapter(model, model.adapter, batches, valid_batches)
        provenance = {
            "pretrained": Path(self.tuning.pretrained).name,
            "trainer": self.tuning.trainer,
            "valid_loss": loss,
        }
        return dataclasses.replace(model, provenance=provenance)

    def _train_on_t5x(
        self, model: TableModel, batches: Batches, valid: Batches
    ) -> tuple[Any, float]:
        if self.tuning.sampled_softmax or self.training.remat:
            self.observer.note(f"{self.name}  T5X's network has no sampled_softmax and no remat.")
        with tensorflow_reading(self.out / TENSORFLOW_LOG):
            from d2t_jax.proedit.t5x import stage
        return stage.train(
            model.network,
            batches.from_step,
            valid,
            dropout=self.tuning.dropout,
            sample=lambda now: self._sample(_with_params(model, now)),
            **self._shared(),
        )

    def _train_whole(
        self, model: TableModel, batches: Batches, valid: Batches
    ) -> tuple[Any, float]:
        loss, params = self._loss(model.network), model.network.params
        return train(
            loss,
            params,
            batches.from_step,
            valid,
            split=split_axis,
            sample=lambda now: self._sample(_with_params(model, now)),
            **self._shared(),
        )

    def _train_adapter(
        self, model: TableModel, adapter: lora.Adapter, batches: Batches, valid: Batches
    ) -> tuple[TableModel, float]:
        base = base_network(adapter.base)

        def with_factors(tree: Any) -> TableModel:
            tuned = dataclasses.replace(adapter, factors=lora.from_tree(tree))
            network = dataclasses.replace(base, params=lora.merged(base.params, tuned.factors))
            return dataclasses.replace(model, network=network, adapter=tuned)

        tree, loss = train(
            with_adapter(self._loss(base)),
            lora.as_tree(adapter.factors),
            batches.from_step,
            valid,
            split=split_axis,
            frozen=base.params,
            sample=lambda now: self._sample(with_factors(now)),
            **self._shared(),
        )
        return with_factors(tree), loss

    def _sample(self, model: TableModel) -> str:
        return self.write(model.on(self.devices))

    def _loss(self, network: Network) -> Loss:
        module = module_for(network.config, self.tuning.dropout, self.tuning.sampled_softmax)
        return likelihood_loss(module, per_token=self.training.per_token, remat=self.training.remat)

    def _shared(self) -> dict[str, Any]:
        """Returns the arguments that both trainers take."""
        return {
            "settings": self.training,
            "folder": self.out / self.name,
            "devices": self.devices,
            "report": functools.partial(self.observer.advance, self.name),
        }

    def _batches(self, split: str, examples: Sequence[Example], encoding: TableEncoding) -> Batches:
        """Returns this process's share of the batches, and reports how many examples are cut."""
        kept, note = shortened(examples, encoding)
        self.observer.note(f"{self.name}  {split}: {note}")
        size, seed = self.training.batch_size, self.training.seed
        one_shape = self.tuning.trainer == "t5x"  # It compiles a single step.
        if self.tuning.pack:
            batches = packed(kept, size=size, seed=seed, one_shape=one_shape)
        else:
            rows = [as_row([example]) for example in kept]
            groups = 1 if one_shape else self.training.shape_groups
            batches = padded(rows, size=size, groups=groups, seed=seed)
        return batches.shard(jax.process_index(), jax.process_count())


def _with_params(model: TableModel, params: Any) -> TableModel:
    return dataclasses.replace(model, network=dataclasses.replace(model.network, params=params))

"""The steps of a ProEdit run. Each leaves its result in a stage's folder, and resumes from it."""

import dataclasses
import functools
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import jax
import numpy as np

from d2t_jax.data.tables.table import Table
from d2t_jax.files import write_whole
from d2t_jax.inputs.splits import SPLITS, read_tables
from d2t_jax.nn import processes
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
from d2t_jax.nn.training.run_folder import require_same_weights
from d2t_jax.nn.training.settings import Training
from d2t_jax.proedit import results
from d2t_jax.proedit.decoding import Decoding
from d2t_jax.proedit.encoding import TableEncoding, cut
from d2t_jax.proedit.model import TableModel, adapted, base_network, load_model, save_model
from d2t_jax.proedit.parts import Rates
from d2t_jax.proedit.sources import open_adapter, open_model
from d2t_jax.proedit.written import StageOutput, written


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


@dataclass
class Stages:
    """One run's data and folder."""

    data: Path
    out: Path
    tuning: Tuning
    encoding: TableEncoding
    decoding: Decoding
    observer: Observer
    devices: Devices

    def __post_init__(self) -> None:
        self.tables = {split: read_tables(self.data, split) for split in SPLITS}

    @functools.cached_property
    def pretrained(self) -> TableModel:
        if rank := self.tuning.lora_rank:
            adapter = open_adapter(self.tuning.pretrained, rank)
            return adapted(adapter, self.encoding, self.decoding, {})
        network = open_model(self.tuning.pretrained).network
        if self.tuning.trainer == "t5x":
            network_settings(network.config)  # It refuses what T5X cannot run.
        return TableModel(network, self.encoding, self.decoding, {})

    def fit(self, name: str, training: Training, rates: Rates, start: str | None = None) -> None:
        """Trains the stage's model, from the pretrained one or from that of the stage `start`."""
        folder = self.out / name
        if not (folder / "model").exists():
            model = self.pretrained if start is None else load_model(self.out / start / "model")
            if start is None:
                require_same_weights(self.out, self.tuning.pretrained, model.network.params)
            model, loss = self._train(name, model, training, rates)
            provenance = {
                "pretrained": Path(self.tuning.pretrained).name,
                "trainer": self.tuning.trainer,
                "valid_loss": loss,
            }
            model = dataclasses.replace(model, provenance=provenance)
            processes.once(save_model, folder / "model", model)
            jax.clear_caches()  # The next stage has other shapes.
        # They are twice its size or more.
        processes.once(lambda: shutil.rmtree(folder / "checkpoints", ignore_errors=True))

    def validate(
        self, name: str, *, in_parts: bool = True, guarded: bool = False
    ) -> list[results.ResultRow]:
        """The scores of the stage's model: of its first and second parts, or of its one text."""
        tables = self.tables["valid"]
        outputs = self.decode(name, "valid", tables, guarded)
        label = "guarded" if guarded else "first" if in_parts else "whole"
        rows = [results.row(name, label, tables, [output.first for output in outputs])]
        if label == "first":
            rows.append(results.row(name, "second", tables, [output.second for output in outputs]))
        self.observer.note(
            f"{name}  validation PARENT F {rows[0].f:.2f}; {sum(x.cut for x in outputs)} texts "
            f"stop at the length limit, and {sum(x.listed for x in outputs)} only list their cells."
        )
        return rows

    def write_first_parts(
        self, name: str, source: str, count: int | None, seed: int, guarded: bool
    ) -> bool:
        """Gives the round `name` the first parts that the model of `source` writes, if any."""
        for split, tables in self.tables.items():
            order = np.random.default_rng(seed).permutation(len(tables))
            chosen = np.sort(order[: count if split == "train" else None]).tolist()
            outputs = self.decode(source, split, [tables[index] for index in chosen], guarded)
            firsts = {index: x.editable for index, x in zip(chosen, outputs, strict=True)}
            if unused := sum(not first for first in firsts.values()):
                verb = "leaves out" if split == "train" else "repeats the reference of"
                self.observer.note(
                    f"{name}  {split}: {verb} {unused} tables whose first part is empty, "
                    "unfinished or refused."
                )
            if unused == len(firsts):
                self.observer.note(
                    f"{name}  has nothing to edit, so the rounds end. Another run could train "
                    f"{source} for longer, or raise Search.max_length."
                )
                return False
            text = "".join(firsts.get(index, "") + "\n" for index in range(len(tables)))
            path = self.out / name / "first_parts" / f"{split}.txt"
            processes.once(write_whole, path, text.encode())
        return True

    def decode(
        self, name: str, split: str, tables: Sequence[Table], guarded: bool = False
    ) -> list[StageOutput]:
        decoding = self.decoding if guarded else self.decoding.unguarded()
        return self.decode_with(decoding, name, split + ".guarded" * guarded, tables)

    def decode_with(
        self, decoding: Decoding, name: str, label: str, tables: Sequence[Table]
    ) -> list[StageOutput]:
        """What the stage's model writes, kept in its folder under `label`."""

        def placed() -> TableModel:
            model = load_model(self.out / name / "model").on(self.devices)
            return dataclasses.replace(model, decoding=decoding)

        return written(
            self.out / name / f"{label}.json",
            tables,
            placed,
            lambda done: self.observer.note(f"{name}  decoding {label}: {done}/{len(tables)}"),
        )

    def _train(
        self, name: str, model: TableModel, training: Training, rates: Rates
    ) -> tuple[TableModel, float]:
        """Returns the tuned model and its validation loss."""
        network, adapter = model.network, model.adapter
        if adapter is None:
            params, loss = self._optimise(name, network, training, rates)
        else:
            network = base_network(adapter.base)
            tree, loss = self._optimise(name, network, training, rates, adapter)
            adapter = dataclasses.replace(adapter, factors=lora.from_tree(tree))
            params = lora.merged(network.params, adapter.factors)
        network = dataclasses.replace(network, params=params)
        return dataclasses.replace(model, network=network, adapter=adapter), loss

    def _optimise(
        self,
        name: str,
        network: Network,
        training: Training,
        rates: Rates,
        adapter: lora.Adapter | None = None,
    ) -> tuple[Any, float]:
        """Trains the adapter's factors if there is one, and otherwise the network's parameters."""
        batches, valid = (
            whole.shard(jax.process_index(), jax.process_count())
            for whole in self._batches(name, network, training, rates)
        )
        tuning = self.tuning
        shared: dict[str, Any] = {
            "settings": training,
            "folder": self.out / name,
            "devices": self.devices,
            "report": functools.partial(self.observer.advance, name),
        }
        if tuning.trainer == "t5x":
            if tuning.sampled_softmax or training.remat:
                self.observer.note(f"{name}  T5X's network has no sampled_softmax and no remat.")
            with tensorflow_reading(self.out / "tensorflow.log"):
                from d2t_jax.proedit.t5x import stage
            return stage.train(network, batches.from_step, valid, dropout=tuning.dropout, **shared)
        module = module_for(network.config, tuning.dropout, tuning.sampled_softmax)
        loss = likelihood_loss(module, per_token=training.per_token, remat=training.remat)
        params = network.params
        if adapter:
            loss, shared["frozen"], params = (
                with_adapter(loss),
                params,
                lora.as_tree(adapter.factors),
            )
        return train(loss, params, batches.from_step, valid, split=split_axis, **shared)

    def _batches(
        self, name: str, network: Network, training: Training, rates: Rates
    ) -> list[Batches]:
        with processes.first_ahead(), tensorflow_reading(self.out / "tensorflow.log"):
            from d2t_jax.tasks import examples, lazy_vocabulary, local_builder, tables

            first = self.tables["train"][0]  # CSV follows ToTTo's rules.
            corpus = tables.Corpus(
                name="wikitablet" if first.corpus == "wikitablet" else "totto",
                encoding=self.encoding,
                data_dir=self.data,
                first_parts=self.out / name / "first_parts",
                cache_dir=self.out / "tfds",
            )
            vocabulary = lazy_vocabulary.LazyVocabulary(lambda: network.vocabulary)
            mixture = tables.mixture(corpus.name, corpus, vocabulary, rates)
            splits = [examples.for_tuning(mixture, s, training.seed) for s in local_builder.SPLITS]
        size, seed = training.batch_size, training.seed
        rows = [self._cut(f"{name}  {s}", found) for s, found in zip(SPLITS, splits, strict=True)]
        one_shape = self.tuning.trainer == "t5x"  # It compiles a single step.
        if self.tuning.pack:
            return [packed(part, size=size, seed=seed, one_shape=one_shape) for part in rows]
        groups = 1 if one_shape else training.shape_groups
        rows = [[as_row([example]) for example in part] for part in rows]
        return [padded(part, size=size, groups=groups, seed=seed) for part in rows]

    def _cut(self, what: str, examples: Sequence[Example]) -> list[Example]:
        limits = {"inputs": self.encoding.input_length, "targets": self.encoding.target_length}
        counts = (
            f"{sum(len(example[side]) > limit for example in examples)} {side} cut at {limit}"
            for side, limit in limits.items()
        )
        self.observer.note(f"{what}: {len(examples)} examples; {' and '.join(counts)} tokens.")
        return [
            {side: np.array(cut(example[side].tolist(), limit)) for side, limit in limits.items()}
            for example in examples
        ]

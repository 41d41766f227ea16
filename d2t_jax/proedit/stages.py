"""The steps of a ProEdit run. Each leaves its result in a stage's folder, and resumes from it."""

import copy
import dataclasses
import functools
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import jax
import numpy as np

from d2t_jax.data.tables.table import Table
from d2t_jax.files import write_whole
from d2t_jax.inputs.splits import SPLITS, read_tables
from d2t_jax.nn import processes
from d2t_jax.nn.arrays import Example
from d2t_jax.nn.devices import Devices
from d2t_jax.nn.pretrained.model import Network
from d2t_jax.nn.training.observer import Observer
from d2t_jax.nn.training.quiet import tensorflow_reading
from d2t_jax.nn.training.run_folder import require_same_weights
from d2t_jax.nn.training.settings import Training
from d2t_jax.proedit import results
from d2t_jax.proedit.decoding import Decoding
from d2t_jax.proedit.encoding import TableEncoding
from d2t_jax.proedit.model import TableModel, load_model, save_model
from d2t_jax.proedit.parts import Rates, joined
from d2t_jax.proedit.tuning import TENSORFLOW_LOG, Tuner, Tuning, open_pretrained
from d2t_jax.proedit.written import StageOutput, written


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
        return open_pretrained(self.tuning, self.encoding, self.decoding)

    def fit(self, name: str, training: Training, rates: Rates, start: str | None = None) -> None:
        """Trains the stage's model, from the pretrained one or from that of the stage `start`."""
        folder = self.out / name
        if not (folder / "model").exists():
            if start is None:
                model = self.pretrained
                require_same_weights(self.out, self.tuning.pretrained, model.network.params)
            else:
                model = load_model(self.out / start / "model")
            tuner = Tuner(
                out=self.out,
                name=name,
                tuning=self.tuning,
                training=training,
                observer=self.observer,
                devices=self.devices,
                write=self._sample,
            )
            examples, valid = self._examples(name, model.network, rates, training.seed)
            processes.once(save_model, folder / "model", tuner.tune(model, examples, valid))
            jax.clear_caches()  # The next stage has other shapes.
        # The checkpoints take at least twice the model's space, and are no longer needed.
        processes.once(lambda: shutil.rmtree(folder / "checkpoints", ignore_errors=True))

    def validate(
        self, name: str, *, in_parts: bool = True, guarded: bool = False
    ) -> list[results.ResultRow]:
        """Returns the scores of the stage's first and second parts, or of its one text."""
        tables = self.tables["valid"]
        outputs = self.decode(name, "valid", tables, guarded)
        unguarded_label = "first" if in_parts else "whole"
        label = "guarded" if guarded else unguarded_label
        rows = [results.row(name, label, tables, [output.first for output in outputs])]
        if label == "first":
            rows.append(results.row(name, "second", tables, [output.second for output in outputs]))
        self.observer.note(
            f"{name}  validation PARENT F {rows[0].f:.2f}; {sum(x.cut for x in outputs)} texts "
            f"stop at the length limit, and {sum(x.listed for x in outputs)} only list their cells."
        )
        return rows

    def write_first_parts(
        self, name: str, source: str, count: int | None, seed: int, guarded: bool, int8: bool
    ) -> bool:
        """Gives the round `name` the first parts that the model of `source` writes.

        It edits `count` training tables, drawn by `seed`, and with `int8` it decodes those in
        bytes. Returns whether any can be edited.
        """
        in_bytes = copy.copy(self)  # `dataclasses.replace` would read the tables again.
        in_bytes.devices = dataclasses.replace(self.devices, int8=True)
        for split, tables in self.tables.items():
            order = np.random.default_rng(seed).permutation(len(tables))
            chosen = np.sort(order[: count if split == "train" else None]).tolist()
            stages = in_bytes if int8 and split == "train" else self
            outputs = stages.decode(source, split, [tables[index] for index in chosen], guarded)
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
        """Returns what the stage's model writes for some tables of a split."""
        if guarded:
            return self.decode_with(self.decoding, name, f"{split}.guarded", tables)
        return self.decode_with(self.decoding.unguarded(), name, split, tables)

    def decode_with(
        self, decoding: Decoding, name: str, label: str, tables: Sequence[Table]
    ) -> list[StageOutput]:
        """Returns what the stage's model writes, and keeps that in its folder under `label`."""

        def placed() -> TableModel:
            model = load_model(self.out / name / "model").on(self.devices)
            return dataclasses.replace(model, decoding=decoding)

        return written(
            self.out / name / f"{label}.json",
            tables,
            placed,
            lambda done: self.observer.note(f"{name}  decoding {label}: {done}/{len(tables)}"),
        )

    def _sample(self, model: TableModel) -> str:
        """Returns both parts of what a model writes for the first validation table."""
        (sample,) = model.generate(self.tables["valid"][:1], unguarded=True)
        if sample.second_part in (None, sample.text):
            return sample.text
        return joined(sample.text, sample.second_part or "")

    def _examples(
        self, name: str, network: Network, rates: Rates, seed: int
    ) -> list[list[Example]]:
        """Returns the stage's training and validation examples, from its seqio mixture."""
        with processes.first_ahead(), tensorflow_reading(self.out / TENSORFLOW_LOG):
            from d2t_jax.tasks import examples, lazy_vocabulary, tables

            first = self.tables["train"][0]
            corpus = tables.Corpus(
                name="totto" if first.is_row else first.corpus,
                encoding=self.encoding,
                data_dir=self.data,
                first_parts=self.out / name / "first_parts",
                cache_dir=self.out / "tfds",
            )
            vocabulary = lazy_vocabulary.LazyVocabulary(lambda: network.vocabulary)
            mixture = tables.mixture(corpus.name, corpus, vocabulary, rates)
            return [examples.for_tuning(mixture, split, seed) for split in ("train", "validation")]

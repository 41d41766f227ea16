"""Trains PlanGen from raw tables. Both of its networks learn from the references' own plans."""

import dataclasses
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from d2t_jax.data.tables.table import Table
from d2t_jax.inputs.splits import SPLITS, fingerprints, read_tables
from d2t_jax.nn import processes
from d2t_jax.nn.arrays import Example
from d2t_jax.nn.devices import Devices
from d2t_jax.nn.training import run_folder
from d2t_jax.nn.training.fitting import Prepared, check_pieces, fit, vocabulary_in
from d2t_jax.nn.training.observer import Observer
from d2t_jax.nn.training.settings import Training
from d2t_jax.nn.vocabulary import Vocabulary
from d2t_jax.proedit import results
from d2t_jax.proedit.baselines.cell_plans import Order, Slot, order_in, planned_source, slots_of
from d2t_jax.proedit.baselines.order_network import (
    OrderConfig,
    OrderNetwork,
    labels_of,
    planner_inputs,
)
from d2t_jax.proedit.baselines.plangen import PlanGen, save_model
from d2t_jax.proedit.decoding import Decoding
from d2t_jax.proedit.encoding import TableEncoding, example_of
from d2t_jax.proedit.model import TableModel
from d2t_jax.proedit.t5x import require_t5x
from d2t_jax.proedit.tuning import Tuner, Tuning, open_pretrained

_PLANNER, _WRITER = "planner", "writer"  # The folders of the two stages.


class _Planned(NamedTuple):
    """A reference, with its table and its own plan."""

    table: Table
    reference: str
    slots: Sequence[Slot]
    order: Order


@dataclass(frozen=True, kw_only=True)
class PlanGenRecipe:
    """The settings of a whole run.

    Attributes:
        planner: The training of the planner, whose sizes are in `network`.
        writer: The tuning of the pretrained model.
        pieces: The size of the planner's vocabulary, beside its bytes and numbers.
    """

    network: OrderConfig
    tuning: Tuning
    encoding: TableEncoding
    decoding: Decoding
    planner: Training
    writer: Training
    pieces: int = 2000

    def __post_init__(self) -> None:
        check_pieces(self.pieces)
        if self.decoding.drafting:
            raise ValueError("PlanGen plans for itself, so it takes no Decoding.drafting")

    def run(self, data: Path, out: Path, observer: Observer, devices: Devices = Devices()) -> Path:
        """Starts or resumes the run in `out`, and returns its model folder."""
        if self.tuning.trainer == "t5x":
            require_t5x()
        # Bad data, or a model that cannot be had, is refused before anything is written.
        tables = {split: read_tables(data, split) for split in SPLITS}
        pretrained = open_pretrained(self.tuning, self.encoding, self.decoding)
        settings = dataclasses.asdict(self)

        def train(folder: Path, provenance: dict[str, Any]) -> None:
            run_folder.require_same_weights(out, self.tuning.pretrained, pretrained.network.params)
            planned = [self._planned(tables[split]) for split in SPLITS]
            vocabulary, params = self._train_planner(planned, out, observer, devices)
            model = PlanGen(
                planner=self.network, params=params, vocabulary=vocabulary, tuned=pretrained
            )
            model = self._tune_writer(model, planned, out, observer, devices)
            observer.note("Decoding the validation split.")
            placed = dataclasses.replace(model, tuned=model.tuned.on(devices))
            texts = [each.text for each in placed.generate(tables["valid"])]
            row = results.row("plangen", "whole", tables["valid"], texts)
            processes.once(results.write, out, [row], row.stage)
            trainings = {name: settings[name] for name in (_PLANNER, _WRITER)}
            processes.once(save_model, folder, model, provenance | trainings)
            # The writer's checkpoints take at least twice its space, and are no longer needed.
            processes.once(lambda: shutil.rmtree(out / _WRITER / "checkpoints", ignore_errors=True))

        parts = (_PLANNER, _WRITER, *results.FILES)
        return run_folder.finish(out, settings, fingerprints(data), parts, observer, train)

    def _planned(self, tables: Sequence[Table]) -> list[_Planned]:
        planned = []
        for table in tables:
            slots = slots_of(table)
            for reference in self.encoding.targets(table):
                planned.append(_Planned(table, reference, slots, order_in(reference, slots)))
        return planned

    def _train_planner(
        self, splits: Sequence[Sequence[_Planned]], out: Path, observer: Observer, devices: Devices
    ) -> tuple[Vocabulary, Any]:
        def texts() -> list[str]:
            return [f"{slot.key}: {slot.value}" for each in splits[0] for slot in each.slots]

        def example(each: _Planned) -> Example:
            labels = np.array(labels_of(each.order, len(each.slots)))
            return planner_inputs(each.slots, vocabulary) | {"targets": labels}

        with processes.first_ahead():
            vocabulary = vocabulary_in(out / _PLANNER, texts, self.pieces, ())
        train, valid = ([example(each) for each in split] for split in splits)
        module = OrderNetwork(self.network, len(vocabulary))
        prepared = Prepared(out / _PLANNER, vocabulary, train, valid)
        return vocabulary, fit(module, self.planner, prepared, observer, devices)[0]

    def _tune_writer(
        self,
        model: PlanGen,
        splits: Sequence[Sequence[_Planned]],
        out: Path,
        observer: Observer,
        devices: Devices,
    ) -> PlanGen:
        def example(each: _Planned) -> Example:
            keys = [each.slots[index].key for index in each.order]
            source = planned_source(self.encoding.source(each.table), keys)
            return example_of(model.tuned.network.vocabulary, source, each.reference)

        def write(tuned: TableModel) -> str:
            so_far = dataclasses.replace(model, tuned=tuned)
            return so_far.generate([splits[1][0].table], unguarded=True)[0].text

        tuner = Tuner(
            out=out,
            name=_WRITER,
            tuning=self.tuning,
            training=self.writer,
            observer=observer,
            devices=devices,
            write=write,
        )
        train, valid = ([example(each) for each in split] for split in splits)
        return dataclasses.replace(model, tuned=tuner.tune(model.tuned, train, valid))

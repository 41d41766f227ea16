"""PlanGen (Su et al., 2021): a planner orders the cells, and a pretrained writer follows it."""

import dataclasses
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import jax
import jax.numpy as jnp
import pydantic

from d2t_jax.data.tables.table import Table
from d2t_jax.errors import InputError
from d2t_jax.nn import folder as model_folder
from d2t_jax.nn.arrays import Batch, bucket
from d2t_jax.nn.devices import Devices
from d2t_jax.nn.search.batched import decode_all
from d2t_jax.nn.search.beam import Hypotheses, Search, beam_search
from d2t_jax.nn.search.variety import Variety
from d2t_jax.nn.vocabulary import END, PAD, Vocabulary
from d2t_jax.proedit import model as table_model
from d2t_jax.proedit.baselines.cell_plans import MOST_SLOTS, planned_source, slots_of
from d2t_jax.proedit.baselines.order_network import (
    LEFT_OUT,
    OrderConfig,
    OrderNetwork,
    order_of,
    planner_inputs,
)
from d2t_jax.proedit.beams import only_tables
from d2t_jax.proedit.decoding import Decoding
from d2t_jax.proedit.describers import describer_of
from d2t_jax.proedit.encoding import TableEncoding
from d2t_jax.proedit.model import TableModel
from d2t_jax.writing.tables.description import Description

_WRITER = "writer"  # The folder of the writer, inside the model's.
_SEARCH = Search(beam_size=16, max_length=MOST_SLOTS)
_ROWS = (1, 32)  # The sizes that a search's batch may have.
_SHORTEST_PADDING = 64


class _Config(pydantic.BaseModel):
    kind: Literal["plangen"]
    planner: OrderConfig
    sha256: dict[str, str]
    provenance: dict[str, Any]


@dataclass(frozen=True, kw_only=True)
class PlanGen:
    """Plans and describes tables. Get one from `d2t_jax.load`.

    Attributes:
        planner: The planner's sizes. `params` and `vocabulary` are also the planner's.
        tuned: The pretrained model, tuned to read a plan and then a table.
    """

    planner: OrderConfig
    params: Any = dataclasses.field(repr=False)
    vocabulary: Vocabulary
    tuned: TableModel

    @property
    def encoding(self) -> TableEncoding:
        return self.tuned.encoding

    @property
    def decoding(self) -> Decoding:
        return self.tuned.decoding

    def plan(self, tables: Iterable[Table]) -> list[list[str]]:
        """Returns each table's plan: "page", "section" and headers, in the order to tell them."""
        slots, devices = [slots_of(table) for table in only_tables(tables)], self.tuned.devices
        beams = decode_all(
            _search,
            (OrderNetwork(self.planner, len(self.vocabulary)),),
            devices.place(self.params),
            [planner_inputs(own, self.vocabulary) for own in slots],
            lambda size: bucket(size, _SHORTEST_PADDING),
            _ROWS,
            end=END,
            devices=devices,
        )
        return [
            [own[index].key for index in order_of(beam[0])]
            for own, beam in zip(slots, beams, strict=True)
        ]

    def generate(
        self,
        tables: Iterable[Table],
        plans: Iterable[Sequence[str]] | None = None,
        *,
        unguarded: bool = False,
        n_best: int = 1,
        temperature: float = 0.0,
        seed: int = 0,
    ) -> list[Description]:
        """Returns a description of each table, which follows the given plan or the predicted one.

        The options are those of `TableModel.generate`.
        """
        given = only_tables(tables)
        variety = Variety(n_best=n_best, temperature=temperature, seed=seed)
        chosen = self.plan(given) if plans is None else _checked(given, list(plans))
        # One table may come twice with different plans, so each copy is known by its identity.
        copies = [dataclasses.replace(table) for table in given]
        plan_of = dict(zip(map(id, copies), chosen, strict=True))
        decoding = self.decoding.unguarded() if unguarded else self.decoding
        beams = dataclasses.replace(
            self.tuned.beams(decoding, variety),
            source=lambda table: planned_source(self.encoding.source(table), plan_of[id(table)]),
        )
        return describer_of(beams, decoding)(copies)


def _checked(tables: Sequence[Table], plans: Sequence[Sequence[str]]) -> Sequence[Sequence[str]]:
    if len(plans) != len(tables):
        raise InputError(f"{len(plans)} plans for {len(tables)} tables. Give one for each table.")
    for number, (table, plan) in enumerate(zip(tables, plans, strict=True), 1):
        keys = list(dict.fromkeys(slot.key for slot in slots_of(table)))
        if unknown := [key for key in plan if key not in keys]:
            raise InputError(f"plan {number}: its table has no {unknown[0]!r}. Choose from {keys}.")
    return plans


def _search(module: OrderNetwork, params: Any, batch: Batch) -> Hypotheses:
    conditionals = jnp.asarray(module.apply({"params": params}, batch, method="conditionals"))
    conditionals = conditionals.at[..., LEFT_OUT].add(-module.config.omission_cost)
    rows = jnp.arange(len(conditionals))[:, None]

    def step(slot: jax.Array, previous: jax.Array) -> tuple[jax.Array, jax.Array]:
        return conditionals[rows, slot, previous], slot + 1

    return beam_search(step, jnp.zeros_like(rows), _SEARCH, start=PAD, end=END)


def save_model(folder: Path, model: PlanGen, provenance: dict[str, Any]) -> None:
    """Writes a model folder, which holds the planner's files and a folder for the writer."""
    with model_folder.writing(folder) as partial:
        table_model.save_model(partial / _WRITER, model.tuned)
        config = _Config(
            kind="plangen",
            planner=model.planner,
            sha256=model_folder.write_network(partial, model.vocabulary, model.params),
            provenance=provenance,
        )
        model_folder.write_config(partial, config)


def load_model(folder: Path, devices: Devices) -> PlanGen:
    """Returns the model that `save_model` wrote."""
    config = model_folder.read_config(folder / model_folder.CONFIG, _Config)
    vocabulary, params = model_folder.read_network(folder, config.sha256, Vocabulary)
    batch = dict.fromkeys(("inputs", "ends", "targets"), jnp.ones((1, 1), jnp.int32))
    module = OrderNetwork(config.planner, len(vocabulary))
    expected = jax.eval_shape(module.init, jax.random.key(0), batch)["params"]
    model_folder.check_shapes(folder, params, expected)
    tuned = table_model.load_model(folder / _WRITER).on(devices)
    return PlanGen(planner=config.planner, params=params, vocabulary=vocabulary, tuned=tuned)

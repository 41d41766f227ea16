"""Pointer-Generator (See et al., 2017) as a model of tables, and its folder."""

import dataclasses
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import jax
import jax.numpy as jnp
import numpy as np
import pydantic

from d2t_jax.data.tables.table import Table
from d2t_jax.nn import folder as model_folder
from d2t_jax.nn.arrays import Batch, bucket
from d2t_jax.nn.devices import Devices
from d2t_jax.nn.search.batched import decode_all
from d2t_jax.nn.search.beam import Hypotheses, Search
from d2t_jax.nn.search.sampling import decode
from d2t_jax.nn.search.variety import Variety
from d2t_jax.nn.vocabulary import END, PAD, UNKNOWN, Vocabulary
from d2t_jax.proedit.baselines.coverage_network import Carry, CoverageConfig, CoverageNetwork
from d2t_jax.proedit.beams import Beam, Candidate, only_tables
from d2t_jax.proedit.decoding import Decoding
from d2t_jax.proedit.describers.paper import Likeliest
from d2t_jax.proedit.encoding import TableEncoding, cut
from d2t_jax.writing.tables.description import Description

_ROWS = (1, 16)  # The sizes that a search's batch may have.
_SHORTEST_PADDING = 64


class _Config(pydantic.BaseModel):
    kind: Literal["pointer_generator"]
    network: CoverageConfig
    encoding: TableEncoding
    decoding: Decoding
    sha256: dict[str, str]
    provenance: dict[str, Any]


@dataclass(frozen=True, kw_only=True)
class PointerGenerator:
    """Describes tables, with no guard. Get one from `d2t_jax.load`."""

    config: CoverageConfig
    params: Any = dataclasses.field(repr=False)
    vocabulary: Vocabulary
    encoding: TableEncoding
    decoding: Decoding
    devices: Devices = dataclasses.field(default_factory=Devices)

    def generate(
        self,
        tables: Iterable[Table],
        *,
        unguarded: bool = False,
        n_best: int = 1,
        temperature: float = 0.0,
        seed: int = 0,
    ) -> list[Description]:
        """Returns a description of each table. The options are those of `TableModel.generate`."""
        variety = Variety(n_best=n_best, temperature=temperature, seed=seed)
        return Likeliest(_Beams(self, variety))(only_tables(tables))


@dataclass(frozen=True)
class _Beams:
    model: PointerGenerator
    variety: Variety

    def __call__(self, tables: Sequence[Table]) -> list[Beam]:
        model, search = self.model, self.variety.widened(self.model.decoding.search)
        sources = [model.encoding.source(table) for table in tables]
        inputs = [[*model.vocabulary.encode(source), END] for source in sources]
        limit = model.encoding.input_length
        found = decode_all(
            _search,
            (CoverageNetwork(model.config, len(model.vocabulary)), search),
            model.devices.place(model.params),
            [self.variety.seeded({"inputs": np.array(cut(ids, limit))}) for ids in inputs],
            lambda size: bucket(size, _SHORTEST_PADDING),
            _ROWS,
            end=END,
            devices=model.devices,
        )
        return [
            Beam(table, source, len(ids) > limit, [self._candidate(each) for each in beam])
            for table, source, ids, beam in zip(tables, sources, inputs, found, strict=True)
        ]

    def _candidate(self, ids: Sequence[int]) -> Candidate:
        text = " ".join(self.model.vocabulary.decode(ids).split())
        return Candidate(text, is_cut=len(ids) >= self.model.decoding.search.max_length)


def _search(module: CoverageNetwork, search: Search, params: Any, batch: Batch) -> Hypotheses:
    memory, first = module.bind({"params": params}).encode(jnp.asarray(batch["inputs"]))

    def step(carry: Carry, previous: jax.Array) -> tuple[jax.Array, Carry]:
        log_probs, carry = module.bind({"params": params}).step(memory, carry, previous)
        return log_probs.at[..., jnp.array([PAD, UNKNOWN])].set(-jnp.inf), carry

    return decode(step, first, search, batch, start=PAD, end=END)


def save_model(folder: Path, model: PointerGenerator, provenance: dict[str, Any]) -> None:
    """Writes a model folder."""
    with model_folder.writing(folder) as partial:
        config = _Config(
            kind="pointer_generator",
            network=model.config,
            encoding=model.encoding,
            decoding=model.decoding,
            sha256=model_folder.write_network(partial, model.vocabulary, model.params),
            provenance=provenance,
        )
        model_folder.write_config(partial, config)


def load_model(folder: Path, devices: Devices) -> PointerGenerator:
    """Returns the model that `save_model` wrote."""
    config = model_folder.read_config(folder / model_folder.CONFIG, _Config)
    vocabulary, params = model_folder.read_network(folder, config.sha256, Vocabulary)
    batch = dict.fromkeys(("inputs", "targets"), np.ones((1, 1), np.int32))
    module = CoverageNetwork(config.network, len(vocabulary))
    expected = jax.eval_shape(module.init, jax.random.key(0), batch)["params"]
    model_folder.check_shapes(folder, params, expected)
    return PointerGenerator(
        config=config.network,
        params=params,
        vocabulary=vocabulary,
        encoding=config.encoding,
        decoding=config.decoding,
        devices=devices,
    )

"""A tuned T5 or GPT-2 that describes tables, and its folder."""

import dataclasses
import functools
import shutil
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal

import jax
import numpy as np
import pydantic

from d2t_jax.data.tables.grid import Selection
from d2t_jax.data.tables.table import Table
from d2t_jax.errors import InputError
from d2t_jax.facts.table_facts import facts_of
from d2t_jax.nn import folder as model_folder
from d2t_jax.nn.devices import Devices
from d2t_jax.nn.hugging_face.reading import Unreachable, read_pretrained
from d2t_jax.nn.pretrained import lora
from d2t_jax.nn.pretrained.gpt2 import Gpt2Config
from d2t_jax.nn.pretrained.model import VOCABULARIES, Config, Network, parameter_shapes, split_axis
from d2t_jax.nn.pretrained.subwords import T5Vocabulary
from d2t_jax.nn.search.variety import Variety
from d2t_jax.proedit.beams import PretrainedBeams, only_tables
from d2t_jax.proedit.decoding import Decoding, Drafting
from d2t_jax.proedit.describers import describer_of
from d2t_jax.proedit.describers.drafted import brief_writer
from d2t_jax.proedit.describers.phrased import Phrasebook, Phrased
from d2t_jax.proedit.encoding import TableEncoding
from d2t_jax.proedit.parts import SEPARATOR
from d2t_jax.writing.tables.description import Description
from d2t_jax.writing.writer import Writer

TABLES_AT_ONCE = 320
_OWN_BASE = "./base"  # Where an adapter's folder keeps a base model that is not on the Hub.


class _Config(pydantic.BaseModel):
    kind: Literal["proedit"]
    network: Config = pydantic.Field(discriminator="family")
    encoding: TableEncoding
    decoding: Decoding
    sha256: dict[str, str]
    provenance: dict[str, Any]


class _AdapterConfig(pydantic.BaseModel):
    kind: Literal["adapter"]
    base: str
    encoding: TableEncoding
    decoding: Decoding
    sha256: dict[str, str]
    provenance: dict[str, Any]


@dataclasses.dataclass(frozen=True)
class TableModel:
    """Describes tables. Get one from `d2t_jax.load`, and use its `generate` or `writer`."""

    network: Network = dataclasses.field(repr=False)
    encoding: TableEncoding
    decoding: Decoding
    provenance: dict[str, Any]
    devices: Devices = dataclasses.field(default_factory=Devices)
    # If the model was tuned by LoRA, the adapter that is already merged into `network`.
    adapter: lora.Adapter | None = dataclasses.field(default=None, repr=False)

    def __post_init__(self) -> None:
        config = self.network.config
        written = max(self.encoding.target_length, self.decoding.search.max_length + 1)
        needed = self.encoding.input_length + written
        if isinstance(config, Gpt2Config) and needed > config.positions:
            raise InputError(
                f"This GPT-2 has {config.positions} positions, and input and text may take "
                f"{needed}. Lower input_length, target_length or max_length."
            )

    def on(self, devices: Devices) -> "TableModel":
        """Returns the same model, with its parameters placed for decoding."""
        params = devices.place(self.network.params, split_axis)
        network = dataclasses.replace(self.network, params=params)
        return dataclasses.replace(self, network=network, devices=devices)

    @property
    def writer(self) -> Writer:
        """The network alone, for `d2t_jax.write`. It reads any brief as a small table."""
        beams = self.beams(self.decoding, Variety())
        return brief_writer(beams, self.decoding.drafting or Drafting())

    def generate(
        self,
        tables: Iterable[Table],
        *,
        unguarded: bool = False,
        n_best: int = 1,
        temperature: float = 0.0,
        seed: int = 0,
    ) -> list[Description]:
        """Returns a description of each table's highlighted cells. No reference is looked at.

        Args:
            tables: From `d2t_jax.read`.
            unguarded: Decode as the paper does, even if the model's folder has a guard.
            n_best: The most texts for each table. Those after the first are its `alternatives`.
            temperature: If above 0, sample the texts at this temperature, and do not search.
            seed: Decides the samples. A table's texts never depend on the other tables.
        """
        given = only_tables(tables)
        variety = Variety(n_best=n_best, temperature=temperature, seed=seed)
        decoding = self.decoding.unguarded() if unguarded else self.decoding
        describe = describer_of(self.beams(decoding, variety), decoding, self._phrasebook)
        descriptions = []
        for start in range(0, len(given), TABLES_AT_ONCE):
            descriptions += describe(given[start : start + TABLES_AT_ONCE])
        return descriptions

    def phrases(self, chosen: Selection) -> dict[int, str]:
        """Returns the phrase by which `generate` tells each column that the model can word."""
        beams = self.beams(self.decoding, Variety())
        describer = describer_of(beams, self.decoding, self._phrasebook)
        if not isinstance(describer, Phrased):
            raise InputError("This model writes whole sentences, and no phrases. Use `tables`.")
        found = describer.phrases(facts_of(chosen.grid, chosen.title), chosen.columns)
        return {at: own[0] for at, own in found.items() if own}

    @functools.cached_property
    def _phrasebook(self) -> Phrasebook:
        return Phrasebook()

    def beams(self, decoding: Decoding, variety: Variety) -> PretrainedBeams:
        """Returns the network's search, for a describer to choose from."""
        return PretrainedBeams(
            network=self.network,
            source=self.encoding.source,
            input_length=self.encoding.input_length,
            search=decoding.search,
            guard=decoding.guard,
            variety=variety,
            devices=self.devices,
        )


def base_network(source: str) -> Network:
    """Returns a published T5 as adapters use it: unchanged, with one piece as the separator."""
    network = read_pretrained(source)
    try:
        if not isinstance(network.vocabulary, T5Vocabulary):
            raise ValueError("it is a GPT-2")
        vocabulary = network.vocabulary.with_separator(SEPARATOR, network.config.vocabulary)
    except ValueError as error:
        raise InputError(f"{source}: cannot take an adapter, as {error}. Give a T5.") from error
    return dataclasses.replace(network, vocabulary=vocabulary)


def adapted(
    adapter: lora.Adapter, encoding: TableEncoding, decoding: Decoding, provenance: dict[str, Any]
) -> TableModel:
    """Returns the adapter's base model, downloaded if need be, with the adapter merged in."""
    network = base_network(adapter.base)
    network = dataclasses.replace(network, params=lora.merged(network.params, adapter.factors))
    return TableModel(network, encoding, decoding, provenance, adapter=adapter)


def save_model(folder: Path, model: TableModel) -> None:
    """Writes a model folder. That of a LoRA model holds only the adapter."""
    if model.adapter:
        _save_adapter(folder, model, model.adapter)
        return
    network = model.network
    with model_folder.writing(folder) as partial:
        config = _Config(
            kind="proedit",
            network=network.config,
            encoding=model.encoding,
            decoding=model.decoding,
            sha256=model_folder.write_network(partial, network.vocabulary, network.params),
            provenance=model.provenance,
        )
        model_folder.write_config(partial, config)


def _save_adapter(folder: Path, model: TableModel, adapter: lora.Adapter) -> None:
    """Stores the factors in float16, which halves the file."""
    factors = jax.tree.map(lambda x: np.asarray(x, np.float16), lora.as_tree(adapter.factors))
    with model_folder.writing(folder) as partial:
        if is_local := Path(adapter.base).is_dir():
            shutil.copytree(adapter.base, partial / _OWN_BASE)
        config = _AdapterConfig(
            kind="adapter",
            base=_OWN_BASE if is_local else adapter.base,
            encoding=model.encoding,
            decoding=model.decoding,
            sha256=model_folder.write_weights(partial, factors),
            provenance=model.provenance,
        )
        model_folder.write_config(partial, config)


def _load_adapter(folder: Path) -> TableModel:
    config = model_folder.read_config(folder / model_folder.CONFIG, _AdapterConfig)
    tree = model_folder.read_weights(folder, config.sha256)
    factors = lora.from_tree(jax.tree.map(lambda x: x.astype(np.float32), tree))
    base = str(folder / _OWN_BASE) if config.base == _OWN_BASE else config.base
    adapter = lora.Adapter(base, factors)
    try:
        return adapted(adapter, config.encoding, config.decoding, config.provenance)
    except Unreachable as error:
        raise Unreachable(
            f"This model needs {base.partition('@')[0]}, which is downloaded once, and there is no "
            "connection to Hugging Face. Connect and try again, or give `--model template` for "
            "fixed sentences, which need no download."
        ) from error


def load_model(folder: Path) -> TableModel:
    """Returns the model that `save_model` wrote."""
    fields = model_folder.read_json(folder / model_folder.CONFIG)
    if isinstance(fields, dict) and fields.get("kind") == "adapter":
        return _load_adapter(folder)
    config = model_folder.read_config(folder / model_folder.CONFIG, _Config)
    kind = VOCABULARIES[config.network.family]
    vocabulary, params = model_folder.read_network(folder, config.sha256, kind)
    model_folder.check_shapes(folder, params, parameter_shapes(config.network))
    network = Network(config.network, params, vocabulary)
    return TableModel(network, config.encoding, config.decoding, config.provenance)

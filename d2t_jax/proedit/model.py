"""A tuned T5 or GPT-2 that describes tables, and its folder."""

import dataclasses
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal

import pydantic

from d2t_jax.corpora.table import Table
from d2t_jax.devices import Devices
from d2t_jax.errors import InputError
from d2t_jax.models import folder as model_folder
from d2t_jax.models.gpt2 import Gpt2Config
from d2t_jax.models.pretrained import VOCABULARIES, Config, Network, parameter_shapes, split_axis
from d2t_jax.proedit.decoding import Decoding, Describer, Description
from d2t_jax.proedit.encoding import TableEncoding

TABLES_AT_ONCE = 320


class _Config(pydantic.BaseModel):
    kind: Literal["proedit"]
    network: Config = pydantic.Field(discriminator="family")
    encoding: TableEncoding
    decoding: Decoding
    sha256: dict[str, str]
    provenance: dict[str, Any]


@dataclasses.dataclass(frozen=True)
class TableModel:
    """Describes tables. Get one from `d2t_jax.load`, and use only its `generate`."""

    network: Network = dataclasses.field(repr=False)
    encoding: TableEncoding
    decoding: Decoding
    provenance: dict[str, Any]
    devices: Devices = dataclasses.field(default_factory=Devices)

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
        """The same model, with its parameters placed for decoding."""
        params = devices.place(self.network.params, split_axis)
        network = dataclasses.replace(self.network, params=params)
        return dataclasses.replace(self, network=network, devices=devices)

    def generate(self, tables: Iterable[Table], *, unguarded: bool = False) -> list[Description]:
        """A description of each table's highlighted cells. No reference is looked at.

        Args:
            tables: From `d2t_jax.read`.
            unguarded: Decode as the paper does, even if the model's folder has a guard.
        """
        tables = list(tables)
        if not all(isinstance(table, Table) for table in tables):
            raise InputError("This model describes tables, not games. Load a model of games.")
        decoding = self.decoding.unguarded() if unguarded else self.decoding
        describe = Describer(self.network, self.encoding, decoding, self.devices)
        starts = range(0, len(tables), TABLES_AT_ONCE)
        return [x for start in starts for x in describe(tables[start : start + TABLES_AT_ONCE])]


def save_model(folder: Path, model: TableModel) -> None:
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


def load_model(folder: Path) -> TableModel:
    config = model_folder.read_config(folder / model_folder.CONFIG, _Config)
    kind = VOCABULARIES[config.network.family]
    vocabulary, params = model_folder.read_network(folder, config.sha256, kind)
    model_folder.check_shapes(folder, params, parameter_shapes(config.network))
    network = Network(config.network, params, vocabulary)
    return TableModel(network, config.encoding, config.decoding, config.provenance)

"""A T5X folder: checkpoints, beside what they lack to be a table model.

`d2t convert --to t5x` writes one, and `proedit.gin` makes T5X's own output folder one.
"""

import dataclasses
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pydantic
from etils import epath

from d2t_jax.data.json_records import parse_values
from d2t_jax.errors import InputError
from d2t_jax.nn import folder as model_folder
from d2t_jax.nn.pretrained import t5x_checkpoints
from d2t_jax.nn.pretrained.model import Network
from d2t_jax.nn.pretrained.subwords import T5Vocabulary
from d2t_jax.nn.pretrained.t5 import T5Config
from d2t_jax.nn.search.beam import Search
from d2t_jax.proedit.decoding import Decoding
from d2t_jax.proedit.encoding import TableEncoding
from d2t_jax.proedit.linearise import Style
from d2t_jax.proedit.model import TableModel

SETTINGS, NETWORK_GIN = "d2t.json", "network.gin"


class Settings(pydantic.BaseModel):
    network: T5Config
    encoding: TableEncoding
    decoding: Decoding
    provenance: dict[str, Any]


@dataclasses.dataclass(frozen=True)
class Folder:
    """All of a T5X folder but the weights."""

    settings: Settings
    vocabulary: T5Vocabulary

    def tuned(self, style: Style | None, lengths: Mapping[str, int], search: Search) -> "Folder":
        """Returns the folder of a run which starts from this one, with these settings."""
        encoding = TableEncoding(
            style=style or self.settings.encoding.style,
            input_length=lengths["inputs"],
            target_length=lengths["targets"],
        )
        search = dataclasses.replace(search, max_length=lengths["targets"] - 1)
        provenance = {"pretrained": self.settings.provenance.get("pretrained"), "trainer": "t5x"}
        decoding = dataclasses.replace(self.settings.decoding, search=search)
        changes = {"encoding": encoding, "decoding": decoding, "provenance": provenance}
        return Folder(self.settings.model_copy(update=changes), self.vocabulary)

    def write(self, path: epath.PathLike) -> None:
        sizes = t5x_checkpoints.network_settings(self.settings.network)
        gin = (
            "# The sizes of this folder's T5.",
            "from __gin__ import dynamic_registration",
            "from t5x.examples.t5 import network",
            *(f"network.T5Config.{name} = {value!r}" for name, value in sizes.items()),
        )
        folder = epath.Path(path)
        (folder / self.vocabulary.FILE).write_bytes(self.vocabulary.proto)
        (folder / NETWORK_GIN).write_text("\n".join(gin) + "\n")
        (folder / SETTINGS).write_bytes(model_folder.config_json(self.settings))


def folder_of(path: epath.PathLike) -> epath.Path:
    """Returns the T5X folder, given it or one of its checkpoints."""
    path = epath.Path(path)
    return path if t5x_checkpoints.step_of(path) is None else path.parent


def is_t5x(path: epath.PathLike) -> bool:
    folder = folder_of(path)
    return folder.is_dir() and (
        t5x_checkpoints.latest(folder) is not None or (folder / SETTINGS).exists()
    )


def checkpoint_of(path: epath.PathLike) -> epath.Path:
    """Returns the checkpoint that `path` names, or else the folder's latest."""
    path = epath.Path(path)
    found = t5x_checkpoints.latest(path) if path == folder_of(path) else path
    if found is None or not found.is_dir():
        raise InputError(
            f"{path}: holds no T5X checkpoint. Give a folder that `d2t convert --to t5x` or "
            "t5x/train.py wrote, or a checkpoint_N in it."
        )
    return found


def read(path: epath.PathLike) -> Folder:
    folder = folder_of(checkpoint_of(path))
    try:
        text = (folder / SETTINGS).read_text()
        vocabulary = T5Vocabulary((folder / T5Vocabulary.FILE).read_bytes())
    except (OSError, RuntimeError, ValueError) as error:
        raise InputError(
            f"{folder}: lacks a sound {SETTINGS} and {T5Vocabulary.FILE}. Give `d2t convert` the "
            "model that it was tuned from, with --like."
        ) from error
    where = str(folder / SETTINGS)
    (fields, *_) = parse_values(text, where) or [None]
    return Folder(model_folder.parse_config(fields, where, Settings), vocabulary)


def load_model(path: epath.PathLike) -> TableModel:
    found, checkpoint = read(path), checkpoint_of(path)
    settings = found.settings
    params = t5x_checkpoints.read(checkpoint, settings.network)
    provenance = {**settings.provenance, "t5x_step": t5x_checkpoints.step_of(checkpoint)}
    network = Network(settings.network, params, found.vocabulary)
    return TableModel(network, settings.encoding, settings.decoding, provenance)


def save_model(path: Path, model: TableModel) -> None:
    network = model.network
    t5x_checkpoints.network_settings(network.config)  # It refuses what T5X cannot run.
    assert isinstance(network.config, T5Config) and isinstance(network.vocabulary, T5Vocabulary)
    settings = Settings(
        network=network.config,
        encoding=model.encoding,
        decoding=model.decoding,
        provenance=model.provenance,
    )
    with model_folder.writing(path) as partial:
        Folder(settings, network.vocabulary).write(partial)
        t5x_checkpoints.write(partial, network.params)

"""The folders of macro models and of the recap model."""

import dataclasses
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal, NamedTuple

import jax
import numpy as np
import pydantic

from d2t_jax.errors import InputError
from d2t_jax.files import PathLike
from d2t_jax.macro.arrays import planner_arrays
from d2t_jax.macro.coverage import Coverage
from d2t_jax.macro.examples import Encoding
from d2t_jax.macro.generating import Writing
from d2t_jax.macro.model import MacroModel
from d2t_jax.macro.plain import network_of
from d2t_jax.macro.planner import PlannerConfig
from d2t_jax.macro.planning import Planning
from d2t_jax.macro.recap import trained_recap
from d2t_jax.nn import folder as model_folder
from d2t_jax.nn.devices import Devices
from d2t_jax.nn.lstm.generator import GeneratorConfig
from d2t_jax.nn.search.beam import Search
from d2t_jax.nn.vocabulary import Vocabulary
from d2t_jax.sports import sport_named
from d2t_jax.sports.recaps import RecapModel

_ONLY_FOR_TRAINING = ("dropout", "truncation", "plain")


class _PlannerEntry(pydantic.BaseModel):
    network: PlannerConfig
    search: Search
    coverage: Coverage
    sha256: dict[str, str]


class _GeneratorEntry(pydantic.BaseModel):
    network: GeneratorConfig
    search: Search
    sha256: dict[str, str]


class _Config(pydantic.BaseModel):
    kind: Literal["macro"]
    corpus: str
    encoding: Encoding
    planner: _PlannerEntry | None
    generator: _GeneratorEntry
    provenance: dict[str, Any]

    @pydantic.model_validator(mode="before")
    @classmethod
    def _from_format_1(cls, fields: Any) -> Any:
        """Adds the brief format, which a folder of format 1 does not state."""
        if fields.get("format_version") == 1 and isinstance(fields.get("encoding"), dict):
            return fields | {"encoding": fields["encoding"] | {"brief_format": 1}}
        return fields


class _RecapConfig(pydantic.BaseModel):
    kind: Literal["recap"]
    generator: _GeneratorEntry
    provenance: dict[str, Any]


def load_recap(folder: Path, devices: Devices = Devices()) -> RecapModel:
    config = model_folder.read_config(folder / model_folder.CONFIG, _RecapConfig)
    batch = {"inputs": np.ones((1, 1), np.int32)}
    return trained_recap(
        Writing(**_load_stage(folder / "generator", config.generator, batch, devices))
    )


def save_model(
    folder: Path,
    corpus: str,
    encoding: Encoding,
    planning: Planning | None,
    writing: Writing,
    provenance: dict[str, Any],
    dtype: type[np.floating] = np.float32,
) -> None:
    """Writes a model folder, with its weights stored as `dtype`."""
    with model_folder.writing(folder) as partial:
        entries: dict[str, Any] = {
            name: {
                "network": stage.module.config,
                "search": stage.search,
                "sha256": model_folder.write_network(
                    partial / name, stage.vocabulary, _as_type(stage.params, dtype)
                ),
            }
            for name, stage in (("planner", planning), ("generator", writing))
            if stage
        }
        entries["planner"] = planning and {**entries["planner"], "coverage": planning.coverage}
        config = _Config(
            kind="macro", corpus=corpus, encoding=encoding, provenance=provenance, **entries
        )
        model_folder.write_config(partial, config)


def _as_type(params: Any, dtype: type[np.floating]) -> Any:
    return jax.tree.map(lambda leaf: np.asarray(leaf, dtype), params)


def _read_network(folder: Path, sha256: Mapping[str, str]) -> tuple[Vocabulary, Any]:
    """Returns the weights as float32, however they are stored, since a network computes in it."""
    vocabulary, params = model_folder.read_network(folder, sha256, Vocabulary)
    return vocabulary, _as_type(params, np.float32)


def load_model(folder: Path, devices: Devices = Devices()) -> MacroModel:
    config = model_folder.read_config(folder / model_folder.CONFIG, _Config)
    planning = None
    if entry := config.planner:
        arrays = planner_arrays([[1]], [[0]], plain=entry.network.plain)
        batch = {name: array[None] for name, array in arrays.items()}
        stage = _load_stage(folder / "planner", entry, batch, devices)
        planning = Planning(**stage, coverage=entry.coverage)
    batch = {"inputs": np.ones((1, 1), np.int32)}
    stage = _load_stage(folder / "generator", config.generator, batch, devices)
    return MacroModel(config.corpus, config.encoding, planning, Writing(**stage))


def _load_stage(
    folder: Path,
    entry: _PlannerEntry | _GeneratorEntry,
    inputs: dict[str, Any],
    devices: Devices,
) -> dict[str, Any]:
    vocabulary, params = _read_network(folder, entry.sha256)
    module = network_of(entry.network, len(vocabulary))
    batch = {**inputs, "targets": np.ones((1, 1), np.int32)}
    if not folder.is_relative_to(model_folder.BUNDLED):  # It takes a tenth of one game's time.
        expected = jax.eval_shape(lambda: module.init(jax.random.key(0), batch))["params"]
        model_folder.check_shapes(folder, params, expected)
    return {
        "module": module,
        "params": devices.place(params),
        "vocabulary": vocabulary,
        "search": entry.search,
        "devices": devices,
    }


class Trained(NamedTuple):
    vocabulary: Vocabulary
    params: Any
    sha256: dict[str, str]
    brief_format: int


def read_for_tuning(
    model: PathLike,
    corpus: str,
    encoding: Encoding,
    networks: Mapping[str, PlannerConfig | GeneratorConfig],
) -> dict[str, Trained]:
    """Returns each of a model's networks. Refuses one of another sport, encoding or size."""
    folder = model_folder.find(model)
    config = model_folder.read_config(folder / model_folder.CONFIG, _Config)
    if config.corpus != corpus:
        raise InputError(
            f"{model}: writes about {sport_named(config.corpus).name}, and the games are of "
            f"{sport_named(corpus).name}. Start from a model of that sport."
        )
    brief_format = config.encoding.brief_format
    _require_same(model, config.encoding, dataclasses.replace(encoding, brief_format=brief_format))
    found = {}
    for name, network in networks.items():
        entry = getattr(config, name)
        _require_same(model, entry.network, network)
        vocabulary, params = _read_network(folder / name, entry.sha256)
        found[name] = Trained(vocabulary, params, entry.sha256, brief_format)
    return found


def _require_same(model: PathLike, its: Any, wanted: Any) -> None:
    for name, value in dataclasses.asdict(its).items():
        if name not in _ONLY_FOR_TRAINING and getattr(wanted, name) != value:
            raise InputError(
                f"{model}: has {type(its).__name__}.{name} = {value!r}, and the recipe "
                f"{getattr(wanted, name)!r}. Use the settings that it was trained with."
            )

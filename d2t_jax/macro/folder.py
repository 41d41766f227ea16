"""Writes and opens the folder of a macro model, and opens that of a trained recap writer."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal, NamedTuple

import jax
import numpy as np
import pydantic
from flax import linen as nn

from d2t_jax.errors import InputError
from d2t_jax.files import PathLike
from d2t_jax.macro.architectures import (
    AnyGeneratorConfig,
    check_networks,
    generator_of,
    planner_of,
    smallest_inputs,
)
from d2t_jax.macro.arrays import planner_arrays
from d2t_jax.macro.consensus import Consensus
from d2t_jax.macro.coverage import Coverage
from d2t_jax.macro.generating import Writing
from d2t_jax.macro.model import MacroModel
from d2t_jax.macro.networks import Networks
from d2t_jax.macro.planner import PlannerConfig
from d2t_jax.macro.planning import Planning
from d2t_jax.macro.recap import TrainedRecap
from d2t_jax.macro.stand_ins import FamiliarNames
from d2t_jax.macro.systems import AnySystem
from d2t_jax.macro.systems.briefs import Briefs
from d2t_jax.nn import folder as model_folder
from d2t_jax.nn.arrays import Example
from d2t_jax.nn.devices import Devices
from d2t_jax.nn.search.beam import Search
from d2t_jax.nn.vocabulary import Vocabulary
from d2t_jax.sports import sport_named
from d2t_jax.sports.recaps import RecapModel

NAMES = "names.json"
_ONLY_FOR_TRAINING = ("dropout", "truncation", "plain")


class _PlannerEntry(pydantic.BaseModel):
    network: PlannerConfig
    search: Search
    coverage: Coverage
    consensus: Consensus | None = None
    sha256: dict[str, str]


class _GeneratorEntry(pydantic.BaseModel):
    network: AnyGeneratorConfig
    search: Search
    sha256: dict[str, str]


class _Config(pydantic.BaseModel):
    kind: Literal["macro"]
    corpus: str
    system: AnySystem
    planner: _PlannerEntry | None
    generator: _GeneratorEntry
    provenance: dict[str, Any]

    @pydantic.model_validator(mode="after")
    def _has_its_networks(self) -> "_Config":
        planner = self.planner.network if self.planner else None
        check_networks(self.system, planner, self.generator.network)
        return self


class _RecapConfig(pydantic.BaseModel):
    kind: Literal["recap"]
    generator: _GeneratorEntry
    provenance: dict[str, Any]


def load_recap(folder: Path, devices: Devices = Devices()) -> RecapModel:
    config = model_folder.read_config(folder / model_folder.CONFIG, _RecapConfig)
    return TrainedRecap(_load_generator(folder / "generator", config.generator, devices))


def save_model(
    folder: Path,
    system: AnySystem,
    networks: Networks,
    provenance: dict[str, Any],
    dtype: type[np.floating] = np.float32,
) -> None:
    """Writes a model folder, with its weights stored as `dtype`."""
    planning, writing = networks.planning, networks.writing
    with model_folder.writing(folder) as partial:
        sha256 = _write_network(partial / "generator", writing, dtype)
        if networks.names:
            names = networks.names.model_dump_json().encode()
            sha256 |= model_folder.write_files(partial / "generator", {NAMES: names})
        generator = _GeneratorEntry.model_validate(
            {"network": writing.module.config, "search": writing.search, "sha256": sha256}
        )
        planner = None
        if planning:
            planner = _PlannerEntry(
                network=planning.module.config,
                search=planning.search,
                coverage=planning.coverage,
                consensus=planning.consensus,
                sha256=_write_network(partial / "planner", planning, dtype),
            )
        config = _Config(
            kind="macro",
            corpus=networks.corpus,
            system=system,
            planner=planner,
            generator=generator,
            provenance=provenance,
        )
        model_folder.write_config(partial, config)


def load_model(folder: Path, devices: Devices = Devices()) -> MacroModel:
    """Opens the folder of a macro model, and places its weights on the devices."""
    config = model_folder.read_config(folder / model_folder.CONFIG, _Config)
    planning = None
    if config.planner:
        planning = _load_planner(folder / "planner", config.planner, devices)
    networks = Networks(
        corpus=config.corpus,
        planning=planning,
        writing=_load_generator(folder / "generator", config.generator, devices),
        names=_read_names(folder / "generator", config.generator.sha256),
    )
    return MacroModel(config.system, networks)


def _load_planner(folder: Path, entry: _PlannerEntry, devices: Devices) -> Planning:
    vocabulary, params = _read_network(folder, entry.sha256)
    module = planner_of(entry.network, len(vocabulary))
    _check_shapes(folder, module, params, planner_arrays([[1]], [[0]], plain=entry.network.plain))
    return Planning(
        module=module,
        params=devices.place(params),
        vocabulary=vocabulary,
        search=entry.search,
        coverage=entry.coverage,
        consensus=entry.consensus,
        devices=devices,
    )


def _load_generator(folder: Path, entry: _GeneratorEntry, devices: Devices) -> Writing:
    vocabulary, params = _read_network(folder, entry.sha256)
    module = generator_of(entry.network, len(vocabulary))
    _check_shapes(folder, module, params, {"inputs": smallest_inputs(entry.network)})
    return Writing(
        module=module,
        params=devices.place(params),
        vocabulary=vocabulary,
        search=entry.search,
        devices=devices,
    )


def _check_shapes(folder: Path, module: nn.Module, params: Any, example: Example) -> None:
    """Refuses weights that do not fit the network. `example` is any that the network can read."""
    if folder.is_relative_to(model_folder.BUNDLED):  # The check takes a tenth of one game's time.
        return
    batch = {name: array[None] for name, array in example.items()}
    batch["targets"] = np.ones((1, 1), np.int32)
    expected = jax.eval_shape(lambda: module.init(jax.random.key(0), batch))["params"]
    model_folder.check_shapes(folder, params, expected)


def _write_network(
    folder: Path, stage: Planning | Writing, dtype: type[np.floating]
) -> dict[str, str]:
    return model_folder.write_network(folder, stage.vocabulary, _as_type(stage.params, dtype))


def _read_network(folder: Path, sha256: Mapping[str, str]) -> tuple[Vocabulary, Any]:
    """Returns the weights as float32, however they are stored, since a network computes in it."""
    vocabulary, params = model_folder.read_network(folder, sha256, Vocabulary)
    return vocabulary, _as_type(params, np.float32)


def _as_type(params: Any, dtype: type[np.floating]) -> Any:
    return jax.tree.map(lambda leaf: np.asarray(leaf, dtype), params)


def _read_names(folder: Path, sha256: Mapping[str, str]) -> FamiliarNames | None:
    """Returns the names that a generator has seen. Only one of whole reports keeps them."""
    if NAMES not in sha256:
        return None
    return FamiliarNames.model_validate_json(model_folder.read_checked(folder / NAMES, sha256))


class Trained(NamedTuple):
    """One network of a stored model."""

    vocabulary: Vocabulary
    params: Any
    sha256: dict[str, str]


class Start(NamedTuple):
    """A stored model from which a run begins. `stages` has its planner and its generator."""

    system: AnySystem
    stages: dict[str, Trained]
    names: FamiliarNames | None


def read_for_tuning(
    model: PathLike,
    corpus: str,
    system: AnySystem,
    networks: Mapping[str, PlannerConfig | AnyGeneratorConfig],
) -> Start:
    """Returns a model to fine-tune. Refuses one of another sport, system or size."""
    folder = model_folder.find(model)
    config = model_folder.read_config(folder / model_folder.CONFIG, _Config)
    if config.corpus != corpus:
        raise InputError(
            f"{model}: writes about {sport_named(config.corpus).name}, and the games are of "
            f"{sport_named(corpus).name}. Start from a model of that sport."
        )
    if isinstance(system, Briefs) and isinstance(config.system, Briefs):
        system = system.in_format(config.system.encoding.brief_format)
    _require_same(model, config.system, system)
    stages = {}
    for name, network in networks.items():
        entry = getattr(config, name)
        _require_same(model, entry.network, network)
        stages[name] = Trained(*_read_network(folder / name, entry.sha256), entry.sha256)
    return Start(config.system, stages, _read_names(folder / "generator", config.generator.sha256))


def _require_same(model: PathLike, stored: Any, wanted: Any) -> None:
    """Refuses a stored dataclass of settings that differs from the recipe's."""
    kind = type(stored).__name__
    remedy = "Use the settings that it was trained with."
    if type(stored) is not type(wanted):
        raise InputError(f"{model}: has {kind}, and the recipe {type(wanted).__name__}. {remedy}")
    for name, value in vars(stored).items():
        if name not in _ONLY_FOR_TRAINING and getattr(wanted, name) != value:
            raise InputError(
                f"{model}: has {kind}.{name} = {value!r}, and the recipe "
                f"{getattr(wanted, name)!r}. {remedy}"
            )

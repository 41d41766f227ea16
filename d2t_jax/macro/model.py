"""A trained macro model: planner and generator together, and their folder."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, Literal

import jax
import numpy as np
import pydantic

from d2t_jax.corpora.game import Corpus, Game
from d2t_jax.decoding.beam import Search
from d2t_jax.devices import Devices
from d2t_jax.errors import InputError
from d2t_jax.macro import reports
from d2t_jax.macro.arrays import planner_arrays
from d2t_jax.macro.coverage import Coverage
from d2t_jax.macro.examples import Encoding, fixed_plan
from d2t_jax.macro.planning import Planning
from d2t_jax.macro.summary import Summary, listed, refuse_plans, summary_of
from d2t_jax.macro.writing import Writing
from d2t_jax.models import folder as model_folder
from d2t_jax.models.generator import Generator, GeneratorConfig
from d2t_jax.models.planner import Planner, PlannerConfig
from d2t_jax.models.vocabulary import Vocabulary
from d2t_jax.plans.gold import Plan
from d2t_jax.plans.resolve import resolve_plan

_GAMES_AT_ONCE = 512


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
    corpus: Corpus
    encoding: Encoding
    planner: _PlannerEntry | None
    generator: _GeneratorEntry
    provenance: dict[str, Any]


class MacroModel:
    """Plans and writes game reports. Get one from `d2t_jax.load`."""

    def __init__(
        self, corpus: str, encoding: Encoding, planning: Planning | None, writing: Writing
    ) -> None:
        self._corpus = corpus
        self._encoding, self._planning, self._writing = encoding, planning, writing

    def plan(self, games: Iterable[Game]) -> list[Plan]:
        """The macro plan that the planner predicts for each game."""
        games = listed(games, self._corpus)
        if self._planning is None:
            return [fixed_plan(game, self._encoding) for game in games]
        return [plan for chunk in _chunks(games) for plan in self._planning(chunk, self._encoding)]

    def generate(
        self,
        games: Iterable[Game],
        plans: Iterable[Sequence[Sequence[str]]] | None = None,
        *,
        unguarded: bool = False,
    ) -> list[Summary]:
        """A report for each game, following the given plans or else the predicted ones.

        With `unguarded`, each paragraph is the search's likeliest text, as in the paper.

        Raises:
            InputError: if the plans differ from the games in number, or name someone else.
        """
        games = listed(games, self._corpus)
        if self._planning is None:
            refuse_plans(plans)
        given = self.plan(games) if plans is None else list(plans)
        if len(given) != len(games):
            raise InputError(f"{len(given)} plans for {len(games)} games. Give one for each game.")
        resolved = (
            given
            if plans is None
            else [
                resolve_plan(game, plan, f"plan {number}")
                for number, (game, plan) in enumerate(zip(games, given, strict=True), 1)
            ]
        )
        chunks = zip(_chunks(games), _chunks(resolved), strict=True)
        return [summary for chunk in chunks for summary in self._write(*chunk, unguarded)]

    def _write(
        self, games: Sequence[Game], plans: Sequence[Plan], unguarded: bool
    ) -> Iterator[Summary]:
        if self._encoding.by_paragraph:
            guarded = self._encoding.supported_only and not unguarded
            written = reports.write_by_paragraph(
                self._writing, games, plans, guarded=guarded, devices=self._writing.devices
            )
        else:
            written = reports.write_whole(self._writing, games, plans)
        return map(summary_of, written, plans)


def _chunks(items: Sequence[Any]) -> Iterator[Sequence[Any]]:
    return (items[start : start + _GAMES_AT_ONCE] for start in range(0, len(items), _GAMES_AT_ONCE))


def save_model(
    folder: Path,
    corpus: Corpus,
    encoding: Encoding,
    planning: Planning | None,
    writing: Writing,
    provenance: dict[str, Any],
) -> None:
    with model_folder.writing(folder) as partial:
        entries: dict[str, Any] = {
            name: {
                "network": stage.module.config,
                "search": stage.search,
                "sha256": model_folder.write_network(
                    partial / name, stage.vocabulary, stage.params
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


def load_model(folder: Path, devices: Devices = Devices()) -> MacroModel:
    config = model_folder.read_config(folder / model_folder.CONFIG, _Config)
    planning = None
    if entry := config.planner:
        batch = {name: array[None] for name, array in planner_arrays([[1]], [[0]]).items()}
        stage = _load_stage(folder / "planner", entry, Planner, batch, devices)
        planning = Planning(**stage, coverage=entry.coverage)
    batch = {"inputs": np.ones((1, 1), np.int32)}
    stage = _load_stage(folder / "generator", config.generator, Generator, batch, devices)
    return MacroModel(config.corpus, config.encoding, planning, Writing(**stage))


def _load_stage(
    folder: Path,
    entry: _PlannerEntry | _GeneratorEntry,
    network: Any,
    inputs: dict[str, Any],
    devices: Devices,
) -> dict[str, Any]:
    vocabulary, params = model_folder.read_network(folder, entry.sha256, Vocabulary)
    module = network(entry.network, len(vocabulary))
    batch = {**inputs, "targets": np.ones((1, 1), np.int32)}
    expected = jax.eval_shape(lambda: module.init(jax.random.key(0), batch))["params"]
    model_folder.check_shapes(folder, params, expected)
    return {
        "module": module,
        "params": devices.place(params),
        "vocabulary": vocabulary,
        "search": entry.search,
        "devices": devices,
    }

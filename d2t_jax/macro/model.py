"""A trained macro model: planner and generator together, and their folder."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import jax
import numpy as np
import pydantic

from d2t_jax.corpora.game import Game
from d2t_jax.corpora.tokens import detokenize
from d2t_jax.decoding.beam import Search
from d2t_jax.devices import Devices
from d2t_jax.errors import InputError
from d2t_jax.macro import reports
from d2t_jax.macro.arrays import planner_arrays
from d2t_jax.macro.coverage import Coverage
from d2t_jax.macro.examples import Encoding
from d2t_jax.macro.planning import Planning
from d2t_jax.macro.writing import Writing
from d2t_jax.models import folder as model_folder
from d2t_jax.models.generator import Generator, GeneratorConfig
from d2t_jax.models.planner import Planner, PlannerConfig
from d2t_jax.models.vocabulary import Vocabulary
from d2t_jax.plans.gold import Plan
from d2t_jax.plans.resolve import resolve_plan

_GAMES_AT_ONCE = 128


@dataclass(frozen=True, kw_only=True)
class Summary:
    """One game's report.

    Attributes:
        text: For people: ordinary spacing, and a blank line between paragraphs.
        line: The same words on one line, tokenised as the corpus is.
        plan: What it was written from: for each paragraph, the names of its teams and players.
        plain_paragraphs: The paragraphs of `text`, counted from 0, that hold a fixed sentence
            because the generator offered no sound one.
    """

    text: str
    line: str
    plan: Plan
    plain_paragraphs: tuple[int, ...]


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
    corpus: Literal["rotowire"]
    encoding: Encoding
    planner: _PlannerEntry
    generator: _GeneratorEntry
    provenance: dict[str, Any]


class MacroModel:
    """Plans and writes game reports. Get one from `d2t_jax.load`."""

    def __init__(self, encoding: Encoding, planning: Planning, writing: Writing) -> None:
        self._encoding, self._planning, self._writing = encoding, planning, writing

    def plan(self, games: Iterable[Game]) -> list[Plan]:
        """The macro plan that the planner predicts for each game."""
        chunks = _chunks(_listed(games))
        return [plan for chunk in chunks for plan in self._planning(chunk, self._encoding)]

    def generate(
        self, games: Iterable[Game], plans: Iterable[Sequence[Sequence[str]]] | None = None
    ) -> list[Summary]:
        """A report for each game, following the given plans or else the predicted ones.

        Raises:
            InputError: if the plans differ from the games in number, or name someone else.
        """
        games = _listed(games)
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
        return [summary for chunk in chunks for summary in self._write(*chunk)]

    def _write(self, games: Sequence[Game], plans: Sequence[Plan]) -> Iterator[Summary]:
        if self._encoding.by_paragraph:
            written = reports.write_by_paragraph(
                self._writing, games, plans, supported_only=self._encoding.supported_only
            )
        else:
            written = reports.write_whole(self._writing, games, plans)
        for report, plan in zip(written, plans, strict=True):
            yield Summary(
                text="\n\n".join(map(detokenize, report.paragraphs)),
                line=" ".join(map(" ".join, report.paragraphs)),
                plan=plan,
                plain_paragraphs=tuple(dict.fromkeys(report.plain)),
            )


def _listed(games: Iterable[Game]) -> list[Game]:
    listed = list(games)
    if not all(isinstance(game, Game) for game in listed):
        raise InputError("This model writes about games, not tables. Load a model of tables.")
    return listed


def _chunks(items: Sequence[Any]) -> Iterator[Sequence[Any]]:
    return (items[start : start + _GAMES_AT_ONCE] for start in range(0, len(items), _GAMES_AT_ONCE))


def save_model(
    folder: Path,
    encoding: Encoding,
    planning: Planning,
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
        }
        entries["planner"]["coverage"] = planning.coverage
        config = _Config(
            kind="macro", corpus="rotowire", encoding=encoding, provenance=provenance, **entries
        )
        model_folder.write_config(partial, config)


def load_model(folder: Path, devices: Devices = Devices()) -> MacroModel:
    config = model_folder.read_config(folder / model_folder.CONFIG, _Config)
    one = np.ones((1, 1), np.int32)
    planner_batch = {name: array[None] for name, array in planner_arrays([[1]], [[0]]).items()}
    planning = _load_stage(folder / "planner", config.planner, Planner, planner_batch)
    writing = _load_stage(folder / "generator", config.generator, Generator, {"inputs": one})
    for stage in (planning, writing):
        stage.update(params=devices.place(stage["params"]), devices=devices)
    planning["coverage"] = config.planner.coverage
    return MacroModel(config.encoding, Planning(**planning), Writing(**writing))


def _load_stage(
    folder: Path, entry: _PlannerEntry | _GeneratorEntry, network: Any, inputs: dict[str, Any]
) -> dict[str, Any]:
    vocabulary, params = model_folder.read_network(folder, entry.sha256, Vocabulary)
    module = network(entry.network, len(vocabulary))
    batch = {**inputs, "targets": np.ones((1, 1), np.int32)}
    expected = jax.eval_shape(lambda: module.init(jax.random.key(0), batch))["params"]
    model_folder.check_shapes(folder, params, expected)
    return {"module": module, "params": params, "vocabulary": vocabulary, "search": entry.search}

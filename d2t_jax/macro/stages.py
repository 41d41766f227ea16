"""Trains the generator and the planner of one run, each on its own seqio task."""

import dataclasses
import functools
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from flax import linen as nn

from d2t_jax.data.games.game import Game, references
from d2t_jax.errors import InputError
from d2t_jax.files import write_whole
from d2t_jax.inputs.splits import read_split
from d2t_jax.macro.architectures import (
    AnyGeneratorConfig,
    generator_inputs,
    generator_of,
    planner_of,
)
from d2t_jax.macro.candidates import Candidates
from d2t_jax.macro.consensus import Consensus
from d2t_jax.macro.coverage import Coverage
from d2t_jax.macro.folder import Start
from d2t_jax.macro.generating import Writing
from d2t_jax.macro.inning_judge import InningJudge
from d2t_jax.macro.planner import PlannerConfig
from d2t_jax.macro.planning import Planning
from d2t_jax.macro.stand_ins import FamiliarNames
from d2t_jax.macro.systems import AnySystem
from d2t_jax.macro.task_records import SEPARATOR
from d2t_jax.metrics.content import plan_scores
from d2t_jax.nn import processes
from d2t_jax.nn.arrays import Example
from d2t_jax.nn.devices import Devices
from d2t_jax.nn.folder import VOCABULARY
from d2t_jax.nn.lstm.generator import GeneratorConfig, empty_carry
from d2t_jax.nn.search.beam import Search
from d2t_jax.nn.training.fitting import Prepared, Windows, check_pieces, fit, vocabulary_in
from d2t_jax.nn.training.observer import Observer
from d2t_jax.nn.training.quiet import tensorflow_reading
from d2t_jax.nn.training.settings import Training
from d2t_jax.nn.vocabulary import TAG
from d2t_jax.sports import plans_of

if TYPE_CHECKING:
    from d2t_jax.tasks.games import Files

_Network = TypeVar("_Network")
_Trained = TypeVar("_Trained", Planning, Writing)


@dataclass(frozen=True, kw_only=True)
class Stage(Generic[_Network]):
    """The settings of one network. `pieces` is the most that its vocabulary's BPE may learn."""

    network: _Network
    pieces: int
    training: Training
    search: Search

    def __post_init__(self) -> None:
        check_pieces(self.pieces)


@dataclass(frozen=True, kw_only=True)
class Run:
    """Trains the stages of one run in the folder `out`, and notes in `provenance` how each went."""

    system: AnySystem
    corpus: str
    data: Path
    out: Path
    start: Start | None
    observer: Observer
    devices: Devices
    provenance: dict[str, Any]

    def generator(self, stage: Stage[AnyGeneratorConfig], *, update_each_window: bool) -> Writing:
        """Trains the generator, and returns it with the weights of its lowest valid loss."""
        pairs = self.prepared("generator", stage)
        network, vocabulary = stage.network, pairs.vocabulary
        module = generator_of(network, len(vocabulary))
        writing = Writing(module=module, params=None, vocabulary=vocabulary, search=stage.search)

        def as_read(pair: Example) -> Example:
            return {**pair, "inputs": generator_inputs(network, pair["inputs"], vocabulary)}

        def sample(params: Any) -> str:
            source = vocabulary.decode(pairs.valid[0]["inputs"].tolist())
            return self._with(writing, params)([source], tags=TAG)[0][0]

        windows = None
        if update_each_window and isinstance(network, GeneratorConfig):
            windows = Windows(network.truncation, empty_carry(network, stage.training.batch_size))
        examples = pairs._replace(
            train=[as_read(pair) for pair in pairs.train],
            valid=[as_read(pair) for pair in pairs.valid],
        )
        params, loss = self._fit(module, stage, examples, windows=windows, sample=sample)
        self.provenance["valid_loss"]["generator"] = loss
        return dataclasses.replace(writing, params=params)

    def planner(
        self,
        stage: Stage[PlannerConfig],
        candidates: Candidates,
        coverage: Coverage,
        consensus: Consensus | None,
        *,
        choose_by_plans: bool,
    ) -> Planning:
        """Trains the planner, and returns it with the weights of its best plans or lowest loss."""
        examples = self.prepared("planner", stage)
        planning = Planning(
            module=planner_of(stage.network, len(examples.vocabulary)),
            params=None,
            vocabulary=examples.vocabulary,
            search=stage.search,
            coverage=coverage,
            consensus=consensus,
        )

        def sample(params: Any) -> str:
            (plan,) = self._with(planning, params)(self._valid_games[:1], candidates)
            return "\n\n".join("; ".join(labels) for labels in plan)

        score = self._plan_score(planning, candidates) if choose_by_plans else None
        params, figure = self._fit(planning.module, stage, examples, score=score, sample=sample)
        if choose_by_plans:
            self.provenance["valid_plan_score"] = figure
        else:
            self.provenance["valid_loss"]["planner"] = figure
        return dataclasses.replace(planning, params=params)

    def prepared(self, name: str, stage: Stage[Any]) -> Prepared:
        """Returns the vocabulary and the examples of the "generator" or the "planner"."""
        prepare = _planner_examples if name == "planner" else _generator_examples
        with processes.first_ahead(), tensorflow_reading(self.out / "tensorflow.log"):
            from d2t_jax.tasks.games import Files

            if self.start:
                write_whole(self.out / name / VOCABULARY, self.start.stages[name].vocabulary.proto)
            files = Files(
                corpus=self.corpus,
                system=self.system,
                data_dir=self.data,
                cache_dir=self.out / "tfds",
            )
            return prepare(files, stage, self.out / name)

    def familiar_names(self) -> FamiliarNames:
        """Returns the names in the run's games, after any that its starting model knew."""
        names = FamiliarNames.of([*read_split(self.data, "train"), *self._valid_games])
        if self.start and self.start.names:
            return self.start.names.followed_by(names)
        return names

    @functools.cached_property
    def _valid_games(self) -> list[Game]:
        return read_split(self.data, "valid")

    def _with(self, stage: _Trained, params: Any) -> _Trained:
        """Returns a stage that decodes with the given parameters, on the run's devices."""
        return dataclasses.replace(stage, params=self.devices.place(params), devices=self.devices)

    def _plan_score(self, planning: Planning, candidates: Candidates) -> Callable[[Any], float]:
        """Returns the function that scores parameters by their plans for the valid games."""
        games = self._valid_games
        gold = plans_of(games, references(games), InningJudge())

        def score(params: Any) -> float:
            scores = plan_scores(gold, self._with(planning, params)(games, candidates))
            return (scores["cs_f"] + scores["co"]) / 2

        return score

    def _fit(
        self, module: nn.Module, stage: Stage[Any], examples: Prepared, **options: Any
    ) -> tuple[Any, float]:
        name = examples.folder.name
        self.provenance[name] = dataclasses.asdict(stage.training)
        first = self.start.stages[name].params if self.start else None
        return fit(module, stage.training, examples, self.observer, self.devices, first, **options)


def _planner_examples(files: "Files", stage: Stage[PlannerConfig], folder: Path) -> Prepared:
    from d2t_jax.tasks import examples, games
    from d2t_jax.tasks.lazy_vocabulary import LazyVocabulary
    from d2t_jax.tasks.local_builder import SPLITS

    units = vocabulary_in(folder, files.planner_texts, stage.pieces, [SEPARATOR])
    task = games.plan_task(f"{files.corpus}_plan", files, LazyVocabulary(lambda: units))
    splits = [examples.for_planner(task, split, plain=stage.network.plain) for split in SPLITS]
    return Prepared(folder, units, *splits)


def _generator_examples(files: "Files", stage: Stage[AnyGeneratorConfig], folder: Path) -> Prepared:
    from d2t_jax.tasks import examples, games
    from d2t_jax.tasks.lazy_vocabulary import LazyVocabulary
    from d2t_jax.tasks.local_builder import SPLITS

    symbols = files.system.symbols(files.corpus)
    words = vocabulary_in(folder, files.generator_texts, stage.pieces, symbols)
    task = games.summary_task(f"{files.corpus}_summary", files, LazyVocabulary(lambda: words))
    splits = [examples.for_generator(task, split) for split in SPLITS]
    if not all(splits):
        raise InputError(
            f"{files.data_dir}: field summary: a split has no sentence that its game's box score "
            "supports. Check that summaries and games match."
        )
    return Prepared(folder, words, *splits)

"""Macro planning from raw games to a model folder."""

import dataclasses
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import numpy as np

from d2t_jax.data.games.game import references
from d2t_jax.errors import InputError
from d2t_jax.files import write_whole
from d2t_jax.inputs.splits import census, fingerprints, read_split
from d2t_jax.macro.brief_tokens import SLOTS
from d2t_jax.macro.coverage import Coverage
from d2t_jax.macro.examples import Encoding
from d2t_jax.macro.folder import Trained, read_for_tuning, save_model
from d2t_jax.macro.generating import Writing
from d2t_jax.macro.inning_judge import InningJudge
from d2t_jax.macro.plain import network_of
from d2t_jax.macro.planner import PlannerConfig
from d2t_jax.macro.planning import Planning
from d2t_jax.metrics.content import plan_scores
from d2t_jax.nn import processes
from d2t_jax.nn.devices import Devices
from d2t_jax.nn.folder import VOCABULARY
from d2t_jax.nn.lstm.generator import GeneratorConfig, empty_carry
from d2t_jax.nn.search.beam import Search
from d2t_jax.nn.training import run_folder
from d2t_jax.nn.training.fitting import Prepared, Windows, check_pieces, fit, vocabulary_in
from d2t_jax.nn.training.observer import Observer
from d2t_jax.nn.training.quiet import tensorflow_reading
from d2t_jax.nn.training.settings import Training
from d2t_jax.sports import corpus_named, plans_of

if TYPE_CHECKING:
    from d2t_jax.tasks.games import Files

_Network = TypeVar("_Network", PlannerConfig, GeneratorConfig)
_Prepare = Callable[["Files", "Stage[Any]", Path], Prepared]


@dataclass(frozen=True, kw_only=True)
class Stage(Generic[_Network]):
    """One of the two models. `pieces` is the most that its BPE may learn."""

    network: _Network
    pieces: int
    training: Training
    search: Search

    def __post_init__(self) -> None:
        check_pieces(self.pieces)


@dataclass(frozen=True, kw_only=True)
class MacroRecipe:
    """Trains the generator, then the planner.

    Only the generator can find a corpus unusable, so it goes first and such a run fails at once.

    Attributes:
        start_from: A bundled name or a model folder, whose vocabularies and weights to fine-tune.
        update_each_window: The generator is updated after every `GeneratorConfig.truncation`
            tokens of a batch, as in the authors' code, and its steps count those windows.
        choose_by_plans: The planner's checkpoint is the one whose plans for the valid games have
            the highest mean of CS-F and CO. Otherwise it is the one of lowest loss.
        half_precision: The model folder stores its weights as float16.
    """

    encoding: Encoding
    planner: Stage[PlannerConfig] | None
    generator: Stage[GeneratorConfig]
    coverage: Coverage
    start_from: str | None = None
    update_each_window: bool = False
    choose_by_plans: bool = False
    half_precision: bool = False

    def __post_init__(self) -> None:
        if (self.planner is None) != bool(self.encoding.unplanned):
            raise ValueError("MacroRecipe.planner must be None exactly when unplanned is set")
        if self.choose_by_plans and self.encoding.by_record:
            raise ValueError("choose_by_plans needs plans of paragraphs, not by_record")
        composes = bool(self.planner and self.planner.network.member_places)
        if self.encoding.compose_candidates != composes:
            raise ValueError("compose_candidates needs member_places above 0, and only it does")

    def run(self, data: Path, out: Path, observer: Observer, devices: Devices = Devices()) -> Path:
        """Starts or resumes the run in `out`, and returns its model folder."""
        corpus, games = census(data)  # Bad data is refused before it leaves anything in `out`.
        corpus_named(corpus)
        if self.encoding.by_record and corpus != "rotowire":
            raise InputError(f"{data}: holds no basketball games, which Encoding.by_record needs.")
        starts = self._starts(corpus)
        begun = {name: start.sha256 for name, start in starts.items()}
        settings = dataclasses.asdict(self) | {"start_from": begun or None}
        recipe = self._as_begun(run_folder.format_of(out), starts)

        def train(model: Path, provenance: dict[str, Any]) -> None:
            observer.note(
                f"Preparing {games['train']} games to train on and {games['valid']} to validate on."
            )
            provenance |= {"games": games, "valid_loss": {}}
            if begun:
                provenance["start_from"] = begun
            run = _Run(recipe, corpus, data, out, starts, observer, devices, provenance)
            writing = run.generator()
            planning = run.planner(recipe.planner) if recipe.planner else None
            stored = np.float16 if recipe.half_precision else np.float32
            processes.once(
                save_model, model, corpus, recipe.encoding, planning, writing, provenance, stored
            )

        parts = ("planner", "generator", "tfds")
        return run_folder.finish(
            out, settings, fingerprints(data), parts, observer, train, self._free(out)
        )

    def _as_begun(self, run_format: int, starts: Mapping[str, Trained]) -> "MacroRecipe":
        """Returns the recipe as a stored run, or the weights that it starts from, must go on."""
        formats = [run_format, *(start.brief_format for start in starts.values())]
        brief_format = min(self.encoding.brief_format, *formats)
        recipe = dataclasses.replace(
            self, encoding=dataclasses.replace(self.encoding, brief_format=brief_format)
        )
        if run_format < 3:  # Its checkpoints count whole batches, and were judged by their loss.
            return dataclasses.replace(recipe, update_each_window=False, choose_by_plans=False)
        return recipe

    def _free(self, out: Path) -> list[str]:
        """Returns the settings that an unfinished run may change, as nothing rests on them yet."""
        free = ["generator.search", "half_precision"]
        if self.planner and not (out / "planner").exists():
            free += ["planner", "coverage", "choose_by_plans"]
        return free

    def _starts(self, corpus: str) -> dict[str, Trained]:
        if self.start_from is None:
            return {}
        stages = {"planner": self.planner, "generator": self.generator}
        networks = {name: stage.network for name, stage in stages.items() if stage}
        return read_for_tuning(self.start_from, corpus, self.encoding, networks)


@dataclass(frozen=True)
class _Run:
    """Trains the stages of one run, and notes in `provenance` how each went."""

    recipe: MacroRecipe
    corpus: str
    data: Path
    out: Path
    starts: Mapping[str, Trained]
    observer: Observer
    devices: Devices
    provenance: dict[str, Any]

    def generator(self) -> Writing:
        stage, windows = self.recipe.generator, None
        examples = self._prepared("generator", stage, _generator_examples)
        module = network_of(stage.network, len(examples.vocabulary))
        if self.recipe.update_each_window:
            first = empty_carry(stage.network, stage.training.batch_size)
            windows = Windows(stage.network.truncation, first)
        params, loss = self._fit("generator", module, stage, examples, windows=windows)
        self.provenance["valid_loss"]["generator"] = loss
        return Writing(
            module=module, params=params, vocabulary=examples.vocabulary, search=stage.search
        )

    def planner(self, stage: Stage[PlannerConfig]) -> Planning:
        examples = self._prepared("planner", stage, _planner_examples)
        planning = Planning(
            module=network_of(stage.network, len(examples.vocabulary)),
            params=None,
            vocabulary=examples.vocabulary,
            search=stage.search,
            coverage=self.recipe.coverage,
        )
        score = self._plan_score(planning) if self.recipe.choose_by_plans else None
        params, figure = self._fit("planner", planning.module, stage, examples, score=score)
        if score:
            self.provenance["valid_plan_score"] = figure
        else:
            self.provenance["valid_loss"]["planner"] = figure
        return dataclasses.replace(planning, params=params)

    def _plan_score(self, planning: Planning) -> Callable[[Any], float]:
        """Returns the function that scores parameters by their plans for the valid games."""
        games = read_split(self.data, "valid")
        gold = plans_of(games, references(games), InningJudge())

        def score(params: Any) -> float:
            trial = dataclasses.replace(
                planning, params=self.devices.place(params), devices=self.devices
            )
            scores = plan_scores(gold, trial(games, self.recipe.encoding))
            return (scores["cs_f"] + scores["co"]) / 2

        return score

    def _prepared(self, name: str, stage: Stage[Any], prepare: _Prepare) -> Prepared:
        with processes.first_ahead(), tensorflow_reading(self.out / "tensorflow.log"):
            from d2t_jax.tasks.games import Files

            if self.starts:
                write_whole(self.out / name / VOCABULARY, self.starts[name].vocabulary.proto)
            files = Files(
                corpus=self.corpus,
                encoding=self.recipe.encoding,
                data_dir=self.data,
                cache_dir=self.out / "tfds",
            )
            return prepare(files, stage, self.out / name)

    def _fit(
        self, name: str, module: Any, stage: Stage[Any], examples: Prepared, **options: Any
    ) -> tuple[Any, float]:
        self.provenance[name] = dataclasses.asdict(stage.training)
        first = self.starts[name].params if self.starts else None
        return fit(module, stage.training, examples, self.observer, self.devices, first, **options)


def _planner_examples(files: "Files", stage: Stage[PlannerConfig], folder: Path) -> Prepared:
    from d2t_jax.tasks import examples, games
    from d2t_jax.tasks.lazy_vocabulary import LazyVocabulary
    from d2t_jax.tasks.local_builder import SPLITS

    units = vocabulary_in(folder, files.planner_texts, stage.pieces, [games.SEPARATOR])
    task = games.plan_task(f"{files.corpus}_plan", files, LazyVocabulary(lambda: units))
    splits = [examples.for_planner(task, split, plain=stage.network.plain) for split in SPLITS]
    return Prepared(folder, units, *splits)


def _generator_examples(files: "Files", stage: Stage[GeneratorConfig], folder: Path) -> Prepared:
    from d2t_jax.tasks import examples, games
    from d2t_jax.tasks.lazy_vocabulary import LazyVocabulary
    from d2t_jax.tasks.local_builder import SPLITS

    symbols = (*SLOTS, *corpus_named(files.corpus).symbols) if files.encoding.by_paragraph else ()
    words = vocabulary_in(folder, files.generator_texts, stage.pieces, symbols)
    task = games.summary_task(f"{files.corpus}_summary", files, LazyVocabulary(lambda: words))
    splits = [examples.for_generator(task, split) for split in SPLITS]
    if not all(splits):
        raise InputError(
            f"{files.data_dir}: field summary: a split has no sentence that its game's box score "
            "supports. Check that summaries and games match."
        )
    return Prepared(folder, words, *splits)

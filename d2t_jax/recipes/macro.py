"""Macro planning from raw games to a model folder."""

import dataclasses
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from d2t_jax import processes
from d2t_jax.decoding.beam import Search
from d2t_jax.devices import Devices
from d2t_jax.errors import InputError
from d2t_jax.files import write_whole
from d2t_jax.inputs.splits import census
from d2t_jax.macro.brief_tokens import SLOTS
from d2t_jax.macro.coverage import Coverage
from d2t_jax.macro.examples import Encoding
from d2t_jax.macro.folder import Trained, read_for_tuning, save_model
from d2t_jax.macro.planning import Planning
from d2t_jax.macro.writing import Writing
from d2t_jax.models.folder import VOCABULARY
from d2t_jax.models.generator import GeneratorConfig
from d2t_jax.models.plain import network_of
from d2t_jax.models.planner import PlannerConfig
from d2t_jax.recipes import run_folder
from d2t_jax.recipes.fitting import Prepared, check_pieces, fit, vocabulary_in
from d2t_jax.recipes.observer import Observer
from d2t_jax.recipes.quiet import tensorflow_reading
from d2t_jax.sports import corpus_named
from d2t_jax.training.settings import Training

_Network = TypeVar("_Network", PlannerConfig, GeneratorConfig)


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
    """Trains the planner, then the generator.

    Attributes:
        start_from: A bundled name or a model folder, whose vocabularies and weights to fine-tune.
    """

    encoding: Encoding
    planner: Stage[PlannerConfig] | None
    generator: Stage[GeneratorConfig]
    coverage: Coverage
    start_from: str | None = None

    def __post_init__(self) -> None:
        if (self.planner is None) != bool(self.encoding.unplanned):
            raise ValueError("MacroRecipe.planner must be None exactly when unplanned is set")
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
        # Weights go on reading briefs in the format that they first learned.
        formats = [run_folder.format_of(out), *(x.brief_format for x in starts.values())]
        encoding = dataclasses.replace(
            self.encoding, brief_format=min(self.encoding.brief_format, *formats)
        )
        begun = {name: start.sha256 for name, start in starts.items()}

        def train(model: Path, provenance: dict[str, Any]) -> None:
            observer.note(
                f"Preparing {games['train']} games to train on and {games['valid']} to validate on."
            )
            with processes.first_ahead(), tensorflow_reading(out / "tensorflow.log"):
                for name, start in starts.items():
                    write_whole(out / name / VOCABULARY, start.vocabulary.proto)
                prepared = self._prepare(corpus, encoding, data, out)
            provenance |= {"games": games, "valid_loss": {}}
            provenance |= {"start_from": begun} if begun else {}

            def trained(name: str, stage: Stage[Any]) -> dict[str, Any]:
                examples, first = prepared.pop(name), starts[name].params if starts else None
                module = network_of(stage.network, len(examples.vocabulary))
                params, loss = fit(module, stage.training, examples, observer, devices, first)
                provenance[name] = dataclasses.asdict(stage.training)
                provenance["valid_loss"][name] = loss
                return {
                    "module": module,
                    "params": params,
                    "vocabulary": examples.vocabulary,
                    "search": stage.search,
                }

            planning = self.planner and Planning(
                **trained("planner", self.planner), coverage=self.coverage
            )
            writing = Writing(**trained("generator", self.generator))
            processes.once(save_model, model, corpus, encoding, planning, writing, provenance)

        settings = dataclasses.asdict(self) | {"start_from": begun or None}
        parts = ("planner", "generator", "tfds")
        return run_folder.finish(out, settings, data, parts, observer, train)

    def _starts(self, corpus: str) -> dict[str, Trained]:
        if self.start_from is None:
            return {}
        stages = {"planner": self.planner, "generator": self.generator}
        networks = {name: stage.network for name, stage in stages.items() if stage}
        return read_for_tuning(self.start_from, corpus, self.encoding, networks)

    def _prepare(
        self, corpus: str, encoding: Encoding, data: Path, out: Path
    ) -> dict[str, Prepared]:
        """Returns both stages' examples, so that a corpus which either cannot use fails at once."""
        from d2t_jax.tasks import examples, games
        from d2t_jax.tasks.lazy_vocabulary import LazyVocabulary
        from d2t_jax.tasks.local_builder import SPLITS

        files = games.Files(corpus=corpus, encoding=encoding, data_dir=data, cache_dir=out / "tfds")
        prepared = {}
        if self.planner:
            folder = out / "planner"
            units = vocabulary_in(
                folder, files.planner_texts, self.planner.pieces, [games.SEPARATOR]
            )
            task = games.plan_task(f"{corpus}_plan", files, LazyVocabulary(lambda: units))
            prepared["planner"] = Prepared(
                folder,
                units,
                *(examples.for_planner(task, x, plain=self.planner.network.plain) for x in SPLITS),
            )

        folder = out / "generator"
        symbols = (*SLOTS, *corpus_named(corpus).symbols) if encoding.by_paragraph else ()
        words = vocabulary_in(folder, files.generator_texts, self.generator.pieces, symbols)
        task = games.summary_task(f"{corpus}_summary", files, LazyVocabulary(lambda: words))
        splits = [examples.for_generator(task, split) for split in SPLITS]
        if not all(splits):
            raise InputError(
                f"{data}: field summary: a split has no sentence that its game's box score "
                "supports. Check that summaries and games match."
            )
        return {**prepared, "generator": Prepared(folder, words, *splits)}

"""Macro planning from raw games to a model folder."""

import dataclasses
import functools
import importlib.metadata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, Protocol, TypeVar

import gin

from d2t_jax.corpora.splits import SPLITS, fingerprints, read_split
from d2t_jax.decoding.beam import Search
from d2t_jax.errors import InputError
from d2t_jax.files import write_whole
from d2t_jax.macro.examples import Encoding
from d2t_jax.macro.model import save_model
from d2t_jax.macro.planning import Planning
from d2t_jax.macro.writing import Writing
from d2t_jax.models.folder import VOCABULARY
from d2t_jax.models.generator import Generator, GeneratorConfig
from d2t_jax.models.planner import Planner, PlannerConfig
from d2t_jax.models.vocabulary import Vocabulary
from d2t_jax.plans.brief import SLOTS
from d2t_jax.recipes import run_folder
from d2t_jax.training.batches import Batches, Example
from d2t_jax.training.likelihood import initial_params, likelihood_loss
from d2t_jax.training.loop import Status, train
from d2t_jax.training.settings import Training

_Network = TypeVar("_Network", PlannerConfig, GeneratorConfig)


class Observer(Protocol):
    """Is told how a run is going."""

    def note(self, message: str) -> None: ...

    def advance(self, stage: str, status: Status) -> None: ...


@dataclass(frozen=True, kw_only=True)
class Stage(Generic[_Network]):
    """One of the two models. `pieces` is the most that its BPE may learn."""

    network: _Network
    pieces: int
    training: Training
    search: Search

    def __post_init__(self) -> None:
        if not isinstance(self.pieces, int) or self.pieces < 200:
            raise ValueError(f"pieces must be a whole number from 200, not {self.pieces!r}")


@dataclass(frozen=True, kw_only=True)
class MacroRecipe:
    """Trains the planner, then the generator. `Planning` explains `single_penalty`."""

    encoding: Encoding
    planner: Stage[PlannerConfig]
    generator: Stage[GeneratorConfig]
    single_penalty: float = 0.0

    def __post_init__(self) -> None:
        if self.encoding.compose_candidates != bool(self.planner.network.member_places):
            raise ValueError("compose_candidates needs member_places above 0, and only it does")

    def run(self, data: Path, out: Path, observer: Observer) -> Path:
        """Starts or resumes the run in `out`, and returns its model folder."""
        # Bad data is refused here, before it leaves anything in `out`.
        games = {split: len(read_split(data, split)) for split in SPLITS}
        identity = {"settings": dataclasses.asdict(self), "data_sha256": fingerprints(data)}
        model = out / "model"
        with run_folder.claimed(out, identity):
            if model.exists():
                observer.note("This run has already finished.")
                return model
            write_whole(out / "config.gin", gin.config_str().encode())
            observer.note(
                f"Preparing {games['train']} games to train on and {games['valid']} to validate on."
            )
            planning, writing, losses = self._train(data, out, observer)
            provenance = {
                "release": importlib.metadata.version("d2t-jax"),
                "data_sha256": identity["data_sha256"],
                "games": games,
                "planner": dataclasses.asdict(self.planner.training),
                "generator": dataclasses.asdict(self.generator.training),
                "valid_loss": losses,
            }
            save_model(model, self.encoding, planning, writing, provenance)
        return model

    def _train(
        self, data: Path, out: Path, observer: Observer
    ) -> tuple[Planning, Writing, dict[str, float]]:
        # TensorFlow takes seconds to import, so it waits until the settings and data are accepted.
        import tensorflow as tf
        import tensorflow_datasets as tfds

        from d2t_jax.tasks import examples, rotowire

        tf.config.set_visible_devices([], "GPU")  # It only reads data; the accelerators are JAX's.
        tfds.disable_progress_bar()
        corpus = rotowire.Corpus(data_dir=data, cache_dir=out / "tfds", encoding=self.encoding)
        planner_file, generator_file = (
            out / name / VOCABULARY for name in ("planner", "generator")
        )
        slots = SLOTS if self.encoding.by_paragraph else ()
        vocabularies = {
            "planner": _vocabulary(
                planner_file, corpus.planner_texts, self.planner.pieces, ["<P>"]
            ),
            "generator": _vocabulary(
                generator_file, corpus.generator_texts, self.generator.pieces, slots
            ),
        }
        # Both are read first, so that a corpus which one stage cannot use fails at once.
        plan_task = rotowire.plan_task("rotowire_plan", corpus, planner_file)
        summary_task = rotowire.summary_task("rotowire_summary", corpus, generator_file)
        read = {
            "planner": [examples.for_planner(plan_task, split) for split in rotowire.SPLITS],
            "generator": [examples.for_generator(summary_task, split) for split in rotowire.SPLITS],
        }
        if not all(read["generator"]):
            raise InputError(
                f"{data}: field summary: a split has no paragraph about its games' teams and "
                "players that the box scores support. Check that summaries and games match."
            )
        trained, losses = {}, {}
        for name, stage, network in (
            ("planner", self.planner, Planner),
            ("generator", self.generator, Generator),
        ):
            observer.note(f"Training the {name} on {len(read[name][0])} examples.")
            module = network(stage.network, len(vocabularies[name]))
            report = functools.partial(observer.advance, name)
            params, losses[name] = _fit(module, *read.pop(name), stage.training, out / name, report)
            trained[name] = {
                "module": module,
                "params": params,
                "vocabulary": vocabularies[name],
                "search": stage.search,
            }
        planning = Planning(**trained["planner"], single_penalty=self.single_penalty)
        return planning, Writing(**trained["generator"]), losses


def _vocabulary(
    path: Path, texts: Callable[[], list[str]], pieces: int, symbols: Sequence[str]
) -> Vocabulary:
    if not path.exists():
        write_whole(path, Vocabulary.train(texts(), pieces, symbols).proto)
    return Vocabulary(path.read_bytes())


def _fit(
    module: Any,
    train_examples: Sequence[Example],
    valid_examples: Sequence[Example],
    settings: Training,
    folder: Path,
    report: Callable[[Status], None],
) -> tuple[Any, float]:
    batches, valid = (
        Batches(part, size=settings.batch_size, groups=settings.shape_groups, seed=settings.seed)
        for part in (train_examples, valid_examples)
    )
    loss = likelihood_loss(module, per_token=settings.per_token)
    params = initial_params(module, next(iter(batches)), settings)
    return train(
        loss, params, batches.from_step, valid, settings=settings, folder=folder, report=report
    )

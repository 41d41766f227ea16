"""Macro planning from raw games to a model folder."""

import dataclasses
import functools
import importlib.metadata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

import jax
from flax import linen as nn

from d2t_jax import processes
from d2t_jax.arrays import Example
from d2t_jax.corpora.splits import SPLITS, fingerprints, read_split
from d2t_jax.decoding.beam import Search
from d2t_jax.devices import Devices
from d2t_jax.errors import InputError
from d2t_jax.files import write_whole
from d2t_jax.macro.coverage import Coverage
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
from d2t_jax.recipes.observer import Observer
from d2t_jax.recipes.quiet import tensorflow_reading
from d2t_jax.training.batches import padded
from d2t_jax.training.likelihood import initial_params, likelihood_loss
from d2t_jax.training.loop import train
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
        if not isinstance(self.pieces, int) or self.pieces < 200:
            raise ValueError(f"pieces must be a whole number from 200, not {self.pieces!r}")


@dataclass(frozen=True, kw_only=True)
class MacroRecipe:
    """Trains the planner, then the generator."""

    encoding: Encoding
    planner: Stage[PlannerConfig]
    generator: Stage[GeneratorConfig]
    coverage: Coverage

    def __post_init__(self) -> None:
        if self.encoding.compose_candidates != bool(self.planner.network.member_places):
            raise ValueError("compose_candidates needs member_places above 0, and only it does")

    def run(self, data: Path, out: Path, observer: Observer, devices: Devices = Devices()) -> Path:
        """Starts or resumes the run in `out`, and returns its model folder."""
        # Bad data is refused here, before it leaves anything in `out`.
        games = {split: len(read_split(data, split)) for split in SPLITS}
        identity = {"settings": dataclasses.asdict(self), "data_sha256": fingerprints(data)}
        model = out / "model"
        with run_folder.claimed(out, identity, ("model", "planner", "generator", "tfds")):
            if model.exists():
                observer.note("This run has already finished.")
                return model
            observer.note(
                f"Preparing {games['train']} games to train on and {games['valid']} to validate on."
            )
            with processes.first_ahead(), tensorflow_reading(out / "tensorflow.log"):
                planner, generator = self._prepare(data, out)
            planned, planner_loss = _fit(Planner, self.planner, planner, observer, devices)
            written, generator_loss = _fit(Generator, self.generator, generator, observer, devices)
            provenance = {
                "release": importlib.metadata.version("d2t-jax"),
                "data_sha256": identity["data_sha256"],
                "games": games,
                "planner": dataclasses.asdict(self.planner.training),
                "generator": dataclasses.asdict(self.generator.training),
                "valid_loss": {"planner": planner_loss, "generator": generator_loss},
            }
            planning = Planning(**planned, coverage=self.coverage)
            processes.once(
                save_model, model, self.encoding, planning, Writing(**written), provenance
            )
        return model

    def _prepare(self, data: Path, out: Path) -> tuple["_Prepared", "_Prepared"]:
        """Both stages' examples, so that a corpus which either cannot use fails at once."""
        from d2t_jax.tasks import examples, rotowire
        from d2t_jax.tasks.lazy_vocabulary import LazyVocabulary
        from d2t_jax.tasks.local_builder import SPLITS as TASK_SPLITS

        corpus = rotowire.Corpus(data_dir=data, cache_dir=out / "tfds", encoding=self.encoding)

        path = out / "planner" / VOCABULARY
        symbols: Sequence[str] = [rotowire.SEPARATOR]
        units = _vocabulary(path, corpus.planner_texts, self.planner.pieces, symbols)
        task = rotowire.plan_task("rotowire_plan", corpus, LazyVocabulary(lambda: units))
        splits = (examples.for_planner(task, split) for split in TASK_SPLITS)
        planner = _Prepared(path.parent, units, *splits)

        path = out / "generator" / VOCABULARY
        # Split, "3Pt" would start with a number, which a brief must hold before it is written.
        symbols = (*SLOTS, "3Pt", "3PT") if self.encoding.by_paragraph else ()
        words = _vocabulary(path, corpus.generator_texts, self.generator.pieces, symbols)
        task = rotowire.summary_task("rotowire_summary", corpus, LazyVocabulary(lambda: words))
        splits = (examples.for_generator(task, split) for split in TASK_SPLITS)
        generator = _Prepared(path.parent, words, *splits)
        if not (generator.train and generator.valid):
            raise InputError(
                f"{data}: field summary: a split has no sentence that its game's box score "
                "supports. Check that summaries and games match."
            )
        return planner, generator


class _Prepared(NamedTuple):
    folder: Path
    vocabulary: Vocabulary
    train: list[Example]
    valid: list[Example]


def _vocabulary(
    path: Path, texts: Callable[[], list[str]], pieces: int, symbols: Sequence[str]
) -> Vocabulary:
    if not path.exists():
        write_whole(path, Vocabulary.train(texts(), pieces, symbols).proto)
    return Vocabulary(path.read_bytes())


def _fit(
    network: Callable[[_Network, int], nn.Module],
    stage: Stage[_Network],
    data: _Prepared,
    observer: Observer,
    devices: Devices,
) -> tuple[dict[str, Any], float]:
    """The fields of the trained stage, and its validation loss."""
    name, settings = data.folder.name, stage.training
    observer.note(f"Training the {name} on {len(data.train)} examples.")
    module = network(stage.network, len(data.vocabulary))
    batches, valid = (
        padded(part, size=settings.batch_size, groups=groups, seed=settings.seed).shard(
            jax.process_index(), jax.process_count()
        )
        for part, groups in (
            (data.train, settings.shape_groups),
            (data.valid, min(2, settings.shape_groups)),
        )
    )
    params, loss = train(
        likelihood_loss(module, per_token=settings.per_token, remat=settings.remat),
        initial_params(module, next(iter(batches)), settings),
        batches.from_step,
        valid,
        settings=settings,
        folder=data.folder,
        devices=devices,
        report=functools.partial(observer.advance, name),
    )
    return {
        "module": module,
        "params": params,
        "vocabulary": data.vocabulary,
        "search": stage.search,
    }, loss

"""Trains any system of this package, from raw games to a model folder."""

import dataclasses
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from d2t_jax import migrations
from d2t_jax.inputs.splits import census, fingerprints
from d2t_jax.macro.architectures import AnyGeneratorConfig, check_networks
from d2t_jax.macro.candidates import ParagraphCandidates
from d2t_jax.macro.consensus import Consensus
from d2t_jax.macro.coverage import Coverage
from d2t_jax.macro.folder import Start, read_for_tuning, save_model
from d2t_jax.macro.generating import Writing
from d2t_jax.macro.networks import Networks
from d2t_jax.macro.planner import PlannerConfig
from d2t_jax.macro.planning import Planning
from d2t_jax.macro.stages import Run, Stage
from d2t_jax.macro.systems import AnySystem
from d2t_jax.macro.systems.briefs import Briefs
from d2t_jax.nn import processes
from d2t_jax.nn.devices import Devices
from d2t_jax.nn.lstm.generator import GeneratorConfig
from d2t_jax.nn.training import run_folder
from d2t_jax.nn.training.observer import Observer
from d2t_jax.sports import corpus_named


@dataclass(frozen=True, kw_only=True)
class MacroRecipe:
    """Trains the generator, then the planner.

    Only the generator can find a corpus unusable, so it goes first and such a run fails at once.

    Attributes:
        system: One of the classes in `macro/systems`, which says what the networks read and write.
        consensus: If given, it decides whom a plan names, and in what order.
        start_from: A bundled name or a model folder, whose vocabularies and weights to fine-tune.
        update_each_window: The generator is updated after every `GeneratorConfig.truncation`
            tokens of a batch, as in the authors' code, and its steps count those windows.
        choose_by_plans: The planner's checkpoint is the one whose plans for the valid games have
            the highest mean of CS-F and CO. Otherwise it is the one of lowest loss.
        half_precision: The model folder stores its weights as float16.
    """

    system: AnySystem
    planner: Stage[PlannerConfig] | None
    generator: Stage[AnyGeneratorConfig]
    coverage: Coverage
    consensus: Consensus | None = None
    start_from: str | None = None
    update_each_window: bool = False
    choose_by_plans: bool = False
    half_precision: bool = False

    def __post_init__(self) -> None:
        planner = self.planner.network if self.planner else None
        check_networks(self.system, planner, self.generator.network)
        has_paragraphs = isinstance(self.system.candidates, ParagraphCandidates)
        for name in ("choose_by_plans", "consensus"):
            if getattr(self, name) and self.planner and not has_paragraphs:
                raise ValueError(f"{name} needs a system that plans paragraphs")
        if self.update_each_window and not isinstance(self.generator.network, GeneratorConfig):
            raise ValueError("update_each_window needs the network of GeneratorConfig")

    def run(self, data: Path, out: Path, observer: Observer, devices: Devices = Devices()) -> Path:
        """Starts or resumes the run in `out`, and returns its model folder."""
        corpus, games = census(data)  # Bad data is refused before it leaves anything in `out`.
        corpus_named(corpus)
        start = self._start(corpus)
        begun = {name: x.sha256 for name, x in start.stages.items()} if start else None
        recipe = self._as_begun(run_folder.format_of(out), start)

        def train(model: Path, provenance: dict[str, Any]) -> None:
            observer.note(
                f"Preparing {games['train']} games to train on and {games['valid']} to validate on."
            )
            provenance |= {"games": games, "valid_loss": {}}
            if begun:
                provenance["start_from"] = begun
            run = Run(
                system=recipe.system,
                corpus=corpus,
                data=data,
                out=out,
                start=start,
                observer=observer,
                devices=devices,
                provenance=provenance,
            )
            recipe.write_model(run, model)

        settings = dataclasses.asdict(self) | {"start_from": begun}
        parts = ("planner", "generator", "tfds")
        return run_folder.finish(
            out, settings, fingerprints(data), parts, observer, train, self._free(out)
        )

    def write_model(self, run: Run, folder: Path) -> None:
        """Trains whatever the run has left to train, and writes the model folder."""
        writing, planning = self.trained_generator(run), self.trained_planner(run)
        # A writer of briefs reads slots in place of names, so no name is unfamiliar to it.
        names = run.familiar_names() if self.system.writes_whole_reports else None
        networks = Networks(corpus=run.corpus, planning=planning, writing=writing, names=names)
        stored = np.float16 if self.half_precision else np.float32
        processes.once(save_model, folder, self.system, networks, run.provenance, stored)

    def trained_generator(self, run: Run) -> Writing:
        return run.generator(self.generator, update_each_window=self.update_each_window)

    def trained_planner(self, run: Run) -> Planning | None:
        if not (self.planner and (candidates := self.system.candidates)):
            return None
        return run.planner(
            self.planner,
            candidates,
            self.coverage,
            self.consensus,
            choose_by_plans=self.choose_by_plans,
        )

    def _as_begun(self, run_format: int, start: Start | None) -> "MacroRecipe":
        """Returns the recipe as a stored run, or the weights that it starts from, must go on."""
        system = self.system
        if isinstance(system, Briefs):
            formats = [system.encoding.brief_format, migrations.latest_brief_format(run_format)]
            if start and isinstance(start.system, Briefs):
                formats.append(start.system.encoding.brief_format)
            system = system.in_format(min(formats))
        return dataclasses.replace(self, system=system, **migrations.settings_as_begun(run_format))

    def _free(self, out: Path) -> list[str]:
        """Returns the settings that an unfinished run may change, as nothing rests on them yet."""
        free = ["generator.search", "half_precision"]
        if self.planner and not (out / "planner").exists():
            free += ["planner", "coverage", "consensus", "choose_by_plans"]
        return free

    def _start(self, corpus: str) -> Start | None:
        if self.start_from is None:
            return None
        stages = {"planner": self.planner, "generator": self.generator}
        networks = {name: stage.network for name, stage in stages.items() if stage}
        return read_for_tuning(self.start_from, corpus, self.system, networks)

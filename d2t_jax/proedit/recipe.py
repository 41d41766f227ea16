"""ProEdit from raw tables to a model folder: the baseline, repeated targets, then the rounds."""

import dataclasses
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from d2t_jax.inputs.splits import fingerprints
from d2t_jax.nn import processes
from d2t_jax.nn.devices import Devices
from d2t_jax.nn.training import run_folder
from d2t_jax.nn.training.observer import Observer
from d2t_jax.nn.training.settings import Training
from d2t_jax.proedit import results
from d2t_jax.proedit.decoding import Decoding
from d2t_jax.proedit.encoding import TableEncoding
from d2t_jax.proedit.model import load_model, save_model
from d2t_jax.proedit.parts import Rates
from d2t_jax.proedit.stages import Stages
from d2t_jax.proedit.systems.edited import Edited
from d2t_jax.proedit.systems.plain import PLAIN, Plain
from d2t_jax.proedit.systems.repeated import REPEATED, Repeated
from d2t_jax.proedit.systems.system import System
from d2t_jax.proedit.t5x import require_t5x
from d2t_jax.proedit.tuning import Tuning

_PARTS = ("tfds", PLAIN, REPEATED, "proedit-*", *results.FILES)


@dataclass(frozen=True, kw_only=True)
class ProEditRecipe:
    """The settings of a whole ProEdit run. The defaults are the paper's.

    Attributes:
        plain: The training of the baseline, on references alone.
        repeated: The training on each reference twice.
        edited: Each round's training, on the last model's first part and then the reference.
        rates: The mixture that a round trains on.
        rounds: The most rounds. They stop sooner if one does not raise validation PARENT F.
        warm_start: Start each stage from the last one's weights, not from the pretrained ones.
        decoded_tables: A round decodes, and so edits, only this many training tables.
        guarded_rounds: A round's first parts come from guarded decoding.
        int8_rounds: A round decodes its training tables as `--int8` does, which is faster on a
            CPU. The valid tables are still decoded in float32.
    """

    tuning: Tuning
    encoding: TableEncoding
    decoding: Decoding
    plain: Training
    repeated: Training
    edited: Training
    rates: Rates = Rates(proedit=1.0)  # noqa: RUF009
    rounds: int = 5
    warm_start: bool = False
    decoded_tables: int | None = None
    guarded_rounds: bool = False
    int8_rounds: bool = False

    def __post_init__(self) -> None:
        if self.rounds < 0 or (self.decoded_tables is not None and self.decoded_tables < 1):
            raise ValueError("rounds cannot be negative, and decoded_tables must be positive")
        if self.guarded_rounds and self.decoding.guard is None:
            raise ValueError("guarded_rounds needs Decoding.guard = @Guard()")

    def run(self, data: Path, out: Path, observer: Observer, devices: Devices = Devices()) -> Path:
        """Starts or resumes the run in `out`, and returns its model folder."""
        if self.tuning.trainer == "t5x":
            require_t5x()
        # Bad data is refused here, before it leaves anything in `out`.
        stages = self.stages(data, out, observer, devices)
        settings = dataclasses.asdict(self)
        if not run_folder.has_begun(out):
            stages.pretrained  # noqa: B018  (So is a model that cannot be had.)

        def train(model: Path, provenance: dict[str, Any]) -> None:
            rows = self.run_systems(stages)
            best = max((row for row in rows if row.part != "second"), key=lambda row: row.f)
            if self.decoding.guard:
                rows += stages.validate(best.stage, guarded=True)
            processes.once(results.write, out, rows, best.stage)
            kept = load_model(out / best.stage / "model")
            provenance |= {
                "stage": best.stage,
                **kept.provenance,
                # The folder holds the last two anyway, and the first may name a local path.
                **{k: settings[k] for k in settings if k not in ("tuning", "encoding", "decoding")},
            }
            kept = dataclasses.replace(kept, decoding=self.decoding, provenance=provenance)
            processes.once(save_model, model, kept)

        return run_folder.finish(out, settings, fingerprints(data), _PARTS, observer, train)

    def stages(
        self, data: Path, out: Path, observer: Observer, devices: Devices = Devices()
    ) -> Stages:
        return Stages(data, out, self.tuning, self.encoding, self.decoding, observer, devices)

    def training_of(self, round_number: int) -> Training:
        """Returns a round's training. It has its own seed, and so its own tables and order."""
        return dataclasses.replace(self.edited, seed=self.edited.seed + round_number)

    def run_systems(self, stages: Stages) -> list[results.ResultRow]:
        """Runs every stage and returns its scores. What an earlier call finished is only read.

        The rounds go on for as long as the first part's PARENT F rises (section 3).
        """
        plain: System = Plain(self.plain)
        repeated: System = Repeated(self.repeated, self.warm_start)
        rows = plain.run(stages, None)
        last = repeated.run(stages, plain.name)
        rows += last
        for number in range(1, self.rounds + 1):
            scores = self._round(number).run(stages, last[0].stage)
            rows += scores
            if not scores or scores[0].f <= last[0].f:
                break
            last = scores
        return rows

    def _round(self, number: int) -> System:
        return Edited(
            number=number,
            training=self.training_of(number),
            rates=self.rates,
            warm_start=self.warm_start,
            decoded_tables=self.decoded_tables,
            guarded=self.guarded_rounds,
            int8=self.int8_rounds,
        )

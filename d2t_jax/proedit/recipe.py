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
from d2t_jax.proedit.stages import Stages, Tuning
from d2t_jax.proedit.t5x import require_t5x

PLAIN, REPEATED = "plain", "repeated"
_PARTS = ("tfds", PLAIN, REPEATED, "proedit-*", results.TABLE, results.PLOT, results.SCORES)


@dataclass(frozen=True, kw_only=True)
class ProEditRecipe:
    """The defaults are the paper's.

    Attributes:
        plain: The training of the baseline, on references alone.
        repeated: The training on each reference twice.
        edited: Each round's training, on the last model's first part and then the reference.
        rates: The mixture that a round trains on.
        rounds: The most rounds. They stop sooner if one does not raise validation PARENT F.
        warm_start: Start each stage from the last one's weights, not from the pretrained ones.
        decoded_tables: A round decodes, and so edits, only this many training tables.
        guarded_rounds: A round's first parts come from guarded decoding.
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
            rows = self._train(stages)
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
        """Each round has its own seed, and so its own tables and order."""
        return dataclasses.replace(self.edited, seed=self.edited.seed + round_number)

    def _train(self, stages: Stages) -> list[results.ResultRow]:
        """Every stage, with its scores. What an earlier call finished is only read."""
        stages.fit(PLAIN, self.plain, Rates(plain=1.0))
        rows = stages.validate(PLAIN, in_parts=False)
        stages.fit(REPEATED, self.repeated, Rates(repeated=1.0), PLAIN if self.warm_start else None)
        rows += (last := stages.validate(REPEATED))
        for number in range(1, self.rounds + 1):
            name, source = f"proedit-{number}", last[0].stage
            training = self.training_of(number)
            if not stages.write_first_parts(
                name, source, self.decoded_tables, training.seed, self.guarded_rounds
            ):
                break
            stages.fit(name, training, self.rates, source if self.warm_start else None)
            rows += (scores := stages.validate(name))
            if scores[0].f <= last[0].f:
                break
            last = scores
        return rows

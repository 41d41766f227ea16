"""The training loop: steps, validation, checkpoints, early stopping and exact resumption."""

import math
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np

from d2t_jax.errors import Terminated
from d2t_jax.nn.arrays import Batch
from d2t_jax.nn.devices import Devices, Split, gather, unsplit
from d2t_jax.nn.training import checkpoints
from d2t_jax.nn.training.board import Board, open_board
from d2t_jax.nn.training.settings import Training
from d2t_jax.nn.training.step import Carrying, Loss, Params, Progress, Steps, Total
from d2t_jax.nn.training.termination import sigterm_deferred

REPORT_EVERY = 10


class DivergedError(RuntimeError):
    """The loss is no longer a number. The last checkpoint is still good."""


class Status(NamedTuple):
    """How far a stage has come."""

    step: int
    steps: int
    loss: float
    steps_per_second: float
    valid_loss: float | None  # Only at a step that was validated.
    valid_score: float | None = None  # Only there, and only if a score chooses the checkpoint.


class _Run(NamedTuple):
    """All that a checkpoint holds."""

    params: Params
    optimizer: Any
    best_params: Params
    best_loss: np.ndarray  # If a score chooses the checkpoint, minus that score.
    since_best: np.ndarray

    @property
    def is_validated(self) -> bool:
        return bool(self.best_loss < np.inf or self.since_best > 0)


def train(
    loss: Loss,
    params: Params,
    batches_from: Callable[[int], Iterator[Batch]],
    valid: Iterable[Batch],
    *,
    settings: Training,
    folder: Path,
    devices: Devices = Devices(),
    split: Split = unsplit,
    frozen: Params = None,
    carrying: Carrying | None = None,
    score: Callable[[Params], float] | None = None,
    sample: Callable[[Params], str] | None = None,
    report: Callable[[Status], None] = lambda status: None,
) -> tuple[Params, float]:
    """Trains, or resumes from `folder`. Returns the best parameters, with their loss or score.

    Args:
        loss: The model.
        params: Its initial parameters.
        batches_from: Gives the training batches from a step on; the same ones on every call.
            With several processes, each gives only its own rows, and each as many.
        valid: The validation batches, iterated once for each validation.
        settings: Steps, optimiser and stopping.
        folder: Where checkpoints and TensorBoard scalars go.
        devices: The layout, which may differ from that of the checkpoint.
        split: Which matrices the mesh's model axis may divide.
        frozen: Parameters that are not trained. The loss is then given `(frozen, params)`.
        carrying: The loss to train by, if its steps hand arrays on. `loss` then only validates.
        score: Judges parameters at each validation. The highest score then chooses the best
            parameters and stops the run, where otherwise the lowest validation loss does.
        sample: Writes a text with the parameters at each validation, for TensorBoard.
        report: Told of progress every few steps.

    Raises:
        Terminated: after SIGTERM, once a checkpoint of the current step is saved.
        DivergedError: if the loss is not a number.
    """
    steps = Steps(loss, settings, devices, split, frozen, carrying)
    params, state = steps.start(params)
    run = _Run(params, state, params, np.array(np.inf), np.array(0))

    def validate(run: _Run, step: int, board: Board) -> tuple[_Run, float, float | None]:
        valid_loss = _mean([steps.total(run.params, batch) for batch in valid], step)
        board.scalars(step, {"valid/loss": valid_loss})
        if sample:
            board.text(step, "valid/sample", sample(gather(run.params)))
        if score is None:
            return _judge(run, valid_loss), valid_loss, None
        valid_score = score(gather(run.params))
        board.scalars(step, {"valid/score": valid_score})
        return _judge(run, -valid_score), valid_loss, valid_score

    with checkpoints.manager_of(folder) as manager:
        step, run = checkpoints.resumed(manager, run)
        batches, meter = batches_from(step), _Meter(settings)
        with (
            open_board(folder / "tensorboard", step + 1) as board,
            sigterm_deferred() as is_terminated,
        ):
            while not _is_over(run, step, settings):
                params, state, progress = steps.update(
                    run.params, run.optimizer, next(batches), step
                )
                run, step = run._replace(params=params, optimizer=state), step + 1
                meter.add(progress)
                is_validating = step % settings.validate_every == 0 or step >= settings.steps
                is_reporting = is_validating or step % REPORT_EVERY == 0
                # Several processes must wait for one another to answer, so they ask less often.
                is_stopping = (is_reporting or jax.process_count() == 1) and is_terminated()
                if not (is_reporting or is_stopping):
                    continue
                status = meter.record(step, board)
                if is_validating:
                    run, valid_loss, valid_score = validate(run, step, board)
                    status = status._replace(valid_loss=valid_loss, valid_score=valid_score)
                if is_validating or is_stopping:
                    checkpoints.save(manager, step, steps.savable(_with_best(run)))
                report(status)
                if is_stopping:
                    raise Terminated
                meter.restart()
    return gather(run.best_params), float(-run.best_loss if score else run.best_loss)


class _Meter:
    """Averages what the steps since the last report measured."""

    def __init__(self, settings: Training) -> None:
        self._steps, self._schedule = settings.steps, settings.schedule()
        self.restart()

    def restart(self) -> None:
        self._measured: list[Progress] = []
        self._start = time.perf_counter()

    def add(self, progress: Progress) -> None:
        jax.block_until_ready(self._measured[-1:])  # One step waits while another runs.
        self._measured.append(progress)

    def record(self, step: int, board: Board) -> Status:
        totals, norms = zip(*jax.device_get(self._measured), strict=True)
        loss, speed = _mean(totals, step), len(totals) / (time.perf_counter() - self._start)
        scalars = {
            "train/loss": loss,
            "train/gradient_norm": float(np.mean(norms)),
            "train/learning_rate": float(self._schedule(step - 1)),  # Optax counts from 0.
            "train/steps_per_second": speed,
        }
        board.scalars(step, scalars)
        return Status(step, max(step, self._steps), loss, speed, None)


def _is_over(run: _Run, step: int, settings: Training) -> bool:
    """Returns whether to stop. There are no best parameters before the first validation."""
    return run.is_validated and (step >= settings.steps or int(run.since_best) >= settings.patience)


def _with_best(run: _Run) -> _Run:
    """Until a validation, `best_params` are arrays whose memory the first update has taken."""
    return run if run.is_validated else run._replace(best_params=run.params)


def finite(loss: float, step: int) -> float:
    if not math.isfinite(loss):
        raise DivergedError(
            f"The loss is {loss} at step {step}, so training has stopped. Any checkpoint is from "
            "before that. Train into another --out, with a lower Training.learning_rate."
        )
    return loss


def _mean(totals: Sequence[Total], step: int) -> float:
    total, count = np.array(jax.device_get(totals), np.float64).sum(0)
    return finite(float(total / count), step)


def _judge(run: _Run, valid_loss: float) -> _Run:
    if valid_loss < run.best_loss:
        kept = jax.tree.map(jnp.copy, run.params)  # The next update takes their memory.
        return run._replace(
            best_params=kept, best_loss=np.array(valid_loss), since_best=np.array(0)
        )
    return run._replace(since_best=np.array(run.since_best + 1))

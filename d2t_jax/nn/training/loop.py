"""The training loop: steps, validation, checkpoints, early stopping and exact resumption."""

import math
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import orbax.checkpoint as ocp

from d2t_jax.nn.arrays import Batch
from d2t_jax.nn.devices import Devices, Split, gather, unsplit
from d2t_jax.nn.training.checkpoints import manager_of, resumed
from d2t_jax.nn.training.scalars import scalars
from d2t_jax.nn.training.settings import Training
from d2t_jax.nn.training.step import Carrying, Loss, Params, Steps, Total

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
        report: Told of progress every few steps.
    """
    steps = Steps(loss, settings, devices, split, frozen, carrying)
    params, state = steps.start(params)
    run = _Run(params, state, params, np.array(np.inf), np.array(0))
    with manager_of(folder) as checkpoints:
        step, run = resumed(checkpoints, run)
        batches, clock = batches_from(step), time.perf_counter()
        totals: list[Total] = []
        with scalars(folder / "tensorboard", step + 1) as record:
            while step < settings.steps and run.since_best < settings.patience:
                params, state, total = steps.update(run.params, run.optimizer, next(batches), step)
                run, step = run._replace(params=params, optimizer=state), step + 1
                jax.block_until_ready(totals[-1:])  # One step waits while another runs.
                totals.append(total)
                validating = step % settings.validate_every == 0 or step == settings.steps
                if step % REPORT_EVERY and not validating:
                    continue
                mean = _mean(totals, step)
                speed = len(totals) / (time.perf_counter() - clock)
                record(step, {"train/loss": mean, "train/steps_per_second": speed})
                valid_loss = valid_score = None
                if validating:
                    valid_loss = _mean([steps.total(params, batch) for batch in valid], step)
                    record(step, {"valid/loss": valid_loss})
                    if score:
                        valid_score = score(gather(params))
                        record(step, {"valid/score": valid_score})
                    run = _judge(run, valid_loss if valid_score is None else -valid_score)
                    saving = ocp.args.StandardSave(steps.savable(run))
                    checkpoints.save(step, args=saving, force=True)
                report(Status(step, settings.steps, mean, speed, valid_loss, valid_score))
                totals, clock = [], time.perf_counter()
    return gather(run.best_params), float(-run.best_loss if score else run.best_loss)


def finite(loss: float, step: int) -> float:
    if not math.isfinite(loss):
        raise DivergedError(
            f"The loss is {loss} at step {step}, so training has stopped. Any checkpoint is from "
            "before that. Train into another --out, with a lower Training.learning_rate."
        )
    return loss


def _mean(totals: list[Total], step: int) -> float:
    total, count = np.array(jax.device_get(totals), np.float64).sum(0)
    return finite(float(total / count), step)


def _judge(run: _Run, valid_loss: float) -> _Run:
    if valid_loss < run.best_loss:
        kept = jax.tree.map(jnp.copy, run.params)  # The next update takes their memory.
        return run._replace(
            best_params=kept, best_loss=np.array(valid_loss), since_best=np.array(0)
        )
    return run._replace(since_best=np.array(run.since_best + 1))

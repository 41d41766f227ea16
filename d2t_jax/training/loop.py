"""The training loop: steps, validation, checkpoints, early stopping and exact resumption."""

import functools
import math
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import jax
import numpy as np
import optax
import orbax.checkpoint as ocp
from jax import Array
from tensorboardX import SummaryWriter

from d2t_jax.arrays import Batch
from d2t_jax.training.settings import Training

Params = Any
# Gives a batch's summed loss and what to divide it by. Without a key, there is no dropout.
Loss = Callable[[Params, Batch, Array | None], tuple[Array, Array]]
_REPORT_EVERY = 10


class DivergedError(RuntimeError):
    """The loss is no longer a number. The last checkpoint is still good."""


class Status(NamedTuple):
    """How far a stage has come."""

    step: int
    steps: int
    loss: float
    steps_per_second: float
    valid_loss: float | None  # Only at a step that was validated.


class _Run(NamedTuple):
    """All that a checkpoint holds."""

    params: Params
    optimizer: Any
    best_params: Params
    best_loss: np.ndarray
    since_best: np.ndarray


def train(
    loss: Loss,
    params: Params,
    batches_from: Callable[[int], Iterator[Batch]],
    valid: Iterable[Batch],
    *,
    settings: Training,
    folder: Path,
    report: Callable[[Status], None] = lambda status: None,
) -> tuple[Params, float]:
    """Trains, or resumes from `folder`. Returns the parameters of lowest validation loss, and it.

    Args:
        loss: The model.
        params: Its initial parameters.
        batches_from: Gives the training batches from a step on; the same ones on every call.
        valid: The validation batches, iterated once for each validation.
        settings: Steps, optimiser and stopping.
        folder: Where checkpoints and TensorBoard scalars go.
        report: Told of progress every few steps.
    """
    optimizer = settings.transformation()
    update = jax.jit(functools.partial(_update, loss, optimizer, settings.seed))
    evaluate = jax.jit(lambda params, batch: loss(params, batch, None))
    run = _Run(params, optimizer.init(params), params, np.array(np.inf), np.array(0))
    options = ocp.CheckpointManagerOptions(max_to_keep=1, enable_async_checkpointing=False)
    with ocp.CheckpointManager((folder / "checkpoints").resolve(), options=options) as checkpoints:
        if step := checkpoints.latest_step() or 0:
            run = checkpoints.restore(step, args=ocp.args.StandardRestore(run))
        batches, clock = batches_from(step), time.perf_counter()
        totals: list[tuple[Array, Array]] = []
        with SummaryWriter(str(folder / "tensorboard"), purge_step=step + 1) as board:
            while step < settings.steps and run.since_best < settings.patience:
                params, state, total = update(run.params, run.optimizer, next(batches), step)
                run, step = run._replace(params=params, optimizer=state), step + 1
                # One step waits while another runs. Each in the queue holds its own parameters.
                jax.block_until_ready(totals[-1:])
                totals.append(total)
                validating = step % settings.validate_every == 0 or step == settings.steps
                if step % _REPORT_EVERY and not validating:
                    continue
                mean = _mean(totals, step)
                speed = len(totals) / (time.perf_counter() - clock)
                board.add_scalar("train/loss", mean, step)
                board.add_scalar("train/steps_per_second", speed, step)
                valid_loss = None
                if validating:
                    valid_loss = _mean([evaluate(params, batch) for batch in valid], step)
                    run = _judge(run, valid_loss)
                    board.add_scalar("valid/loss", valid_loss, step)
                    board.flush()
                    checkpoints.save(step, args=ocp.args.StandardSave(run), force=True)
                report(Status(step, settings.steps, mean, speed, valid_loss))
                totals, clock = [], time.perf_counter()
    return run.best_params, float(run.best_loss)


def _update(
    loss: Loss,
    optimizer: optax.GradientTransformation,
    seed: int,
    params: Params,
    state: Any,
    batch: Batch,
    step: int,
) -> tuple[Params, Any, tuple[Array, Array]]:
    def mean_loss(params: Params) -> tuple[Array, tuple[Array, Array]]:
        total, count = loss(params, batch, jax.random.fold_in(jax.random.key(seed), step))
        return total / count, (total, count)

    gradients, total = jax.grad(mean_loss, has_aux=True)(params)
    updates, state = optimizer.update(gradients, state, params)
    return optax.apply_updates(params, updates), state, total


def _mean(totals: list[tuple[Array, Array]], step: int) -> float:
    total, count = np.array(jax.device_get(totals), np.float64).sum(0)
    if not math.isfinite(total):
        raise DivergedError(
            f"The loss is {total} at step {step}. Train again with a lower learning rate."
        )
    return float(total / count)


def _judge(run: _Run, valid_loss: float) -> _Run:
    if valid_loss < run.best_loss:
        return run._replace(
            best_params=run.params, best_loss=np.array(valid_loss), since_best=np.array(0)
        )
    return run._replace(since_best=np.array(run.since_best + 1))

"""Takes a model's outputs through `seqio.Evaluator`."""

from collections.abc import Sequence
from pathlib import Path

import seqio

from d2t_jax.data.games.game import Game
from d2t_jax.data.games.gold import Plan
from d2t_jax.errors import InputError
from d2t_jax.macro.planner import FIRST_CANDIDATE
from d2t_jax.nn.arrays import matrix
from d2t_jax.sports import corpus_of


def pointers(game: Game, plan: Plan) -> list[int]:
    """Returns a predicted plan in the form of a plan task's targets."""
    choices = corpus_of(game).candidates(game)
    if not set(plan) <= set(choices):
        raise InputError("This model has no planner to evaluate. Name the task of summaries.")
    return [FIRST_CANDIDATE + choices.index(paragraph) for paragraph in plan]


def evaluate(
    name: str, outputs: Sequence[str | list[int]], log_dir: Path | None
) -> dict[str, float]:
    """Returns the metrics for an output, text or ids, of each example of the validation split.

    A mixture's tasks have the same inputs and references, and so the same figures.
    """
    vocabulary = seqio.get_mixture_or_task(name).output_features["targets"].vocabulary
    encoded = (vocabulary.encode(x) if isinstance(x, str) else x for x in outputs)
    ids = matrix([[*row, vocabulary.eos_id] for row in encoded])
    evaluator = seqio.Evaluator(
        name,
        seqio.EncDecFeatureConverter(pack=False),
        logger_cls=() if log_dir is None else (seqio.JSONLogger, seqio.TensorBoardLogger),
        log_dir=log_dir and str(log_dir),
        async_compute_metrics=False,
    )
    metrics, _ = evaluator.evaluate(
        compute_metrics=True, step=0, predict_fn=lambda dataset: list(enumerate(ids))
    )
    return dict(next(iter(metrics.result().values())))

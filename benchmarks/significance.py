"""Whether two systems differ by more than the choice of examples explains."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

_RESAMPLES = 300


class Interval(NamedTuple):
    difference: float
    low: float
    high: float


def paired_interval(
    a: Sequence[float], b: Sequence[float], *, resamples: int = 10_000, seed: int = 0
) -> Interval:
    """The mean of `a - b`, with its 95% percentile interval from a paired bootstrap.

    `a` and `b` hold two systems' scores for the same examples, in the same order.
    """
    if len(a) != len(b) or len(a) == 0:
        raise ValueError(f"{len(a)} scores against {len(b)}. Give both for the same examples.")
    differences, rng = np.subtract(a, b, dtype=np.float64), np.random.default_rng(seed)
    means = [rng.choice(differences, len(differences)).mean() for _ in range(resamples)]
    low, high = np.percentile(means, [2.5, 97.5])
    return Interval(float(differences.mean()), float(low), float(high))


def with_margins(
    figures: Callable[[np.ndarray], Sequence[float]], examples: Sequence[int]
) -> list[str]:
    """Returns the figures of some examples, each with half the width of its 95% interval."""
    draws = np.random.default_rng(0).choice(examples, (_RESAMPLES, len(examples)))
    low, high = np.percentile(list(map(figures, draws)), [2.5, 97.5], axis=0)
    pairs = zip(figures(np.array(examples)), (high - low) / 2, strict=True)
    return [f"{figure:.1f} ± {half:.1f}" for figure, half in pairs]

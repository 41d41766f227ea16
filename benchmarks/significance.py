"""Whether two systems differ by more than the choice of examples explains."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np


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

"""Whether systems differ by more than the choice of examples explains.

This is the paired bootstrap of Koehn (2004). The examples are drawn again with replacement, many
times, and every system is scored on the same draws.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from d2t_jax.errors import InputError
from d2t_jax.metrics.tally import Scores, Tally

RESAMPLES = 1000
_PERCENTILES = (2.5, 97.5)


class Interval(NamedTuple):
    """A figure of the whole corpus, and the range that holds it in 95% of the draws."""

    value: float
    low: float
    high: float

    @property
    def excludes_zero(self) -> bool:
        """For a difference, this says that it is significant at the 5% level."""
        return self.low > 0 or self.high < 0


@dataclass(frozen=True)
class Comparison:
    """One system's results, beside those of the first system.

    Attributes:
        scores: Each score, by its name.
        differences: Each score less the first system's. It is empty for the first system.
        examples: The scores of each example by itself.
    """

    scores: dict[str, Interval]
    differences: dict[str, Interval]
    examples: list[Scores]


def compare(
    tallies: Sequence[Tally], *, resamples: int = RESAMPLES, seed: int = 0
) -> list[Comparison]:
    """Returns each system's scores and its differences from the first, with 95% intervals."""
    if resamples < 1:
        raise InputError(f"resamples: {resamples}. Give at least 1.")
    if len({len(tally) for tally in tallies}) != 1:
        raise ValueError("Systems can be compared only on the same examples.")
    whole = [tally.scores() for tally in tallies]
    drawn = [_resampled(tally, resamples, seed) for tally in tallies]
    comparisons = []
    for at, tally in enumerate(tallies):
        scores = {name: _interval(value, drawn[at][name]) for name, value in whole[at].items()}
        differences = {
            name: _interval(value - whole[0][name], drawn[at][name] - drawn[0][name])
            for name, value in whole[at].items()
            if at > 0 and name in whole[0]
        }
        comparisons.append(Comparison(scores, differences, tally.each()))
    return comparisons


def _resampled(tally: Tally, resamples: int, seed: int) -> dict[str, np.ndarray]:
    """Returns each score in each draw. One seed gives every system the same draws."""
    rng, size = np.random.default_rng(seed), len(tally)
    draws = [
        tally.scores(np.bincount(rng.integers(size, size=size), minlength=size).astype(float))
        for _ in range(resamples)
    ]
    return {name: np.array([scores[name] for scores in draws]) for name in draws[0]}


def _interval(value: float, draws: np.ndarray) -> Interval:
    low, high = np.percentile(draws, _PERCENTILES)
    return Interval(value, float(low), float(high))

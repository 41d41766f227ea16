"""What each example adds to the scores of a corpus.

Every metric here is a function of counts that are summed over the examples. Keeping each example's
counts lets us score any subset or resample of a corpus without reading its texts again.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

Scores = dict[str, float]


@dataclass(frozen=True)
class Metric:
    """One metric's counts, with the formula that turns them into scores.

    Attributes:
        counts: A row for each example.
        of_corpus: Is given the sum of some rows, and returns those examples' scores.
        of_example: The formula for a single row, where it differs, as BLEU's does.
    """

    counts: np.ndarray
    of_corpus: Callable[[Sequence[float]], Scores]
    of_example: Callable[[Sequence[float]], Scores] | None = None


@dataclass(frozen=True)
class Tally:
    """One system's counts for some metrics, on the same examples."""

    metrics: Sequence[Metric]

    def __len__(self) -> int:
        return len(self.metrics[0].counts)

    def __add__(self, other: "Tally") -> "Tally":
        return Tally([*self.metrics, *other.metrics])

    def scores(self, weights: np.ndarray | None = None) -> Scores:
        """Returns the corpus's scores. `weights` says how many times each example counts."""
        if weights is None:
            weights = np.ones(len(self))
        scores: Scores = {}
        for metric in self.metrics:
            scores |= metric.of_corpus((weights @ metric.counts).tolist())
        return scores

    def each(self) -> list[Scores]:
        """Returns the scores of each example by itself."""
        found: list[Scores] = [{} for _ in range(len(self))]
        for metric in self.metrics:
            formula = metric.of_example or metric.of_corpus
            for scores, row in zip(found, metric.counts.tolist(), strict=True):
                scores.update(formula(row))
        return found

    def only(self, examples: Sequence[int]) -> Self:
        """Returns the tally of the examples at those positions."""
        rows = list(examples)
        return type(self)([Metric(x.counts[rows], x.of_corpus, x.of_example) for x in self.metrics])


def means(values: Mapping[str, Sequence[float]]) -> Tally:
    """Returns the tally of scores that are plain means, given each one's value for each example."""
    columns = np.array(list(values.values()), dtype=float).T
    names = list(values)

    def of_corpus(sums: Sequence[float]) -> Scores:
        examples, *totals = sums
        return {name: total / examples for name, total in zip(names, totals, strict=True)}

    return Tally([Metric(np.column_stack([np.ones(len(columns)), columns]), of_corpus)])

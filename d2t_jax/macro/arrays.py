"""Token sequences as the arrays that the networks read."""

from collections.abc import Sequence

import numpy as np

from d2t_jax.arrays import Batch


def matrix(rows: Sequence[Sequence[int] | np.ndarray]) -> np.ndarray:
    """Rows of any lengths, padded with zeros."""
    padded = np.zeros((len(rows), max(1, *map(len, rows))), np.int32)
    for target, row in zip(padded, rows, strict=True):
        target[: len(row)] = row
    return padded


def planner_arrays(
    units: Sequence[Sequence[int] | np.ndarray], members: Sequence[Sequence[int]]
) -> Batch:
    """One game, as `Planner` reads it."""
    return {
        "units": matrix(units),
        "members": matrix([[unit + 1 for unit in row] for row in members]),
        "candidates": np.ones(len(members), np.int32),
    }

"""Token sequences as the arrays that the networks read."""

import heapq
from collections.abc import Sequence

import numpy as np

from d2t_jax.arrays import Batch
from d2t_jax.models.planner import LANES
from d2t_jax.models.vocabulary import PAD

Row = Sequence[int] | np.ndarray


def planner_arrays(units: Sequence[Row], members: Sequence[Sequence[int]]) -> Batch:
    """One game, as `Planner` reads it. Each unit, longest first, joins the shortest lane."""
    lanes: list[list[Row]] = [[] for _ in range(LANES)]
    shortest, numbers = [(0, lane) for lane in range(LANES)], {}
    for index, unit in sorted(enumerate(units), key=lambda pair: -len(pair[1])):
        filled, lane = shortest[0]
        heapq.heapreplace(shortest, (filled + len(unit) + 1, lane))
        numbers[index] = len(lanes[lane]) * LANES + lane + 1
        lanes[lane].append(unit)
    joined = ([part for unit in lane for part in ([PAD], unit)] for lane in lanes)
    return {
        "lanes": _matrix([np.concatenate(parts)[1:] if parts else [] for parts in joined]),
        "lengths": _matrix([list(map(len, lane)) for lane in lanes]).T,
        "members": _matrix([[numbers[unit] for unit in row] for row in members]),
        "candidates": np.ones(len(members), np.int32),
    }


def _matrix(rows: Sequence[Row]) -> np.ndarray:
    """Rows of any lengths, padded with zeros."""
    padded = np.zeros((len(rows), max(1, *map(len, rows))), np.int32)
    for target, row in zip(padded, rows, strict=True):
        target[: len(row)] = row
    return padded

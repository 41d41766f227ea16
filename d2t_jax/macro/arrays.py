"""Token sequences as the arrays that the networks read."""

from collections.abc import Sequence

import numpy as np

from d2t_jax.macro.lanes import laid_out
from d2t_jax.nn.arrays import Batch, matrix


def planner_arrays(
    units: Sequence[Sequence[int] | np.ndarray],
    members: Sequence[Sequence[int]],
    *,
    plain: bool = False,
) -> Batch:
    """Returns one game as `Planner` reads it, or with `plain` as `PlainPlanner` does."""
    return {
        **({"units": matrix([list(unit) for unit in units])} if plain else laid_out(units)),
        "members": matrix([[unit + 1 for unit in row] for row in members]),
        "candidates": np.ones(len(members), np.int32),
    }

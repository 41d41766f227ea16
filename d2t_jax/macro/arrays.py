"""Token sequences as the arrays that the networks read, and decoding them in batches."""

from collections import defaultdict
from collections.abc import Callable, Sequence

import jax
import numpy as np

from d2t_jax.decoding.beam import Hypotheses
from d2t_jax.models.vocabulary import END
from d2t_jax.training.batches import Batch, Example, stack

_BATCH_ROWS = 16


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


def decode_all(
    decode: Callable[[Batch], Hypotheses],
    examples: Sequence[Example],
    pad_to: Callable[[int], int],
    rows: int = _BATCH_ROWS,
) -> list[list[list[int]]]:
    """Each example's finished hypotheses, best first and without the end symbol.

    Examples that `pad_to` gives the same shapes share batches of `rows`; a lone one goes alone.
    """
    groups = defaultdict(list)
    for index, example in enumerate(examples):
        groups[tuple((k, tuple(map(pad_to, v.shape))) for k, v in example.items())].append(index)
    results: list[list[list[int]]] = [[] for _ in examples]
    for shapes, indices in groups.items():
        for start in range(0, len(indices), rows):
            chosen = indices[start : start + rows]
            size = rows if len(chosen) > 1 else 1
            # Spare rows repeat an example, since an empty row might never reach its end.
            filled = [examples[index] for index in (chosen * size)[:size]]
            found = jax.device_get(decode(stack(filled, size, dict(shapes))))
            for index, beams, scores in zip(chosen, found.tokens, found.scores, strict=False):
                finished = beams[np.isfinite(scores)].tolist()
                results[index] = [tokens[: tokens.index(END)] for tokens in finished]
    return results

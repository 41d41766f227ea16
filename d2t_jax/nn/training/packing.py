"""Batches whose rows each hold several examples, so that little of a step goes on padding."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from d2t_jax.nn.arrays import Example
from d2t_jax.nn.training.batches import Batches, Group

_SIDES = {"inputs": "input_segments", "targets": "target_segments"}
_INPUT_WIDTH = 128  # Of the narrowest rows. Each wider kind doubles both sides.
_OPEN_ROWS = 200


def as_row(examples: Sequence[Example]) -> Example:
    """Examples end to end, with the number of its example, from 1, beside each token."""
    row = {}
    for side, segments in _SIDES.items():
        parts = [example[side] for example in examples]
        row[side] = np.concatenate(parts)
        row[segments] = np.repeat(np.arange(1, len(parts) + 1), list(map(len, parts)))
    return row


def packed(
    examples: Sequence[Example], *, size: int, seed: int, one_shape: bool = False
) -> Batches:
    """Batches with as many tokens as `size` average examples have, in a few shapes."""
    lengths = np.array([[len(example[side]) for side in _SIDES] for example in examples])
    mean = lengths.mean(0)
    narrowest = np.array([_INPUT_WIDTH, np.ceil(_INPUT_WIDTH * mean[1] / mean[0] / 8) * 8], int)
    scales = 2 ** np.ceil(np.log2((lengths / narrowest).max(1))).clip(0).astype(int)
    if one_shape:
        scales[:] = scales.max()
    # Wide rows are filled first, with room left for the shorter examples that follow.
    order = np.random.default_rng(seed).permutation(len(examples))
    order = order[np.argsort(-scales[order], kind="stable")]
    filled: list[list[Example]] = []
    room, kinds = np.zeros_like(lengths), defaultdict(list)
    for index in order:
        first = max(0, len(filled) - _OPEN_ROWS)
        fits = np.flatnonzero((room[first : len(filled)] >= lengths[index]).all(1))
        if len(fits):
            row = first + fits[0]
        else:
            row = len(filled)
            filled.append([])
            room[row] = narrowest * scales[index]
            kinds[int(scales[index])].append(row)
        filled[row].append(examples[index])
        room[row] -= lengths[index]
    groups = []
    for scale, members in kinds.items():
        widths = dict(zip(_SIDES, narrowest * scale, strict=True))
        shapes = {name: (widths[side],) for side in _SIDES for name in (side, _SIDES[side])}
        rows = max(1, round(size * mean[0] / widths["inputs"]))
        groups.append(Group(np.array(members), min(rows, len(members)), shapes))
    return Batches(list(map(as_row, filled)), groups, seed=seed)

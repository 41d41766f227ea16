"""Attention-pooled BiLSTM encodings of many short units that begin or end alike.

Most candidates are two entities, so one direction has read their first half before. A unit is
therefore the start of a *stem*, then a *tail* that goes on from the stem's state there. Stems lie
end to end in a few lanes, with padding between them, and no length is padded to the longest.
"""

import heapq
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import jax.numpy as jnp
import numpy as np
from jax import Array, lax
from jaxtyping import Float, Int

from d2t_jax.nn.arrays import Batch, largest, matrix, stack
from d2t_jax.nn.economy import masked_softmax
from d2t_jax.nn.lstm.layers import LSTM, BiLSTM
from d2t_jax.nn.vocabulary import PAD

_LANES, _LEAST_SHARED, _LONGEST_TAIL = 8, 20, 48
_Table = Float[Array, "vocabulary width"]


def laid_out(units: Sequence[Sequence[int] | np.ndarray]) -> Batch:
    """Returns the units as the arrays `lanes`, `tails` and `spans`, each for both directions."""
    listed = [np.asarray(unit).tolist() for unit in units]
    both = [_one_way(listed), _one_way([unit[::-1] for unit in listed])]
    return stack(both, 2, largest(both))


def _one_way(units: list[list[int]]) -> Batch:
    """Returns those arrays for one direction.

    A unit's span holds its stem's lane, where the stem starts, how many tokens the unit takes from
    it, and the unit's length.
    """
    trie: dict[int, Any] = {}  # From a token to a stem that goes on with it, and what may follow.
    stems, shared = [], {}
    for index in sorted(range(len(units)), key=lambda index: len(units[index])):
        unit, node, stem, common = units[index], trie, index, 0
        while common < len(unit) and unit[common] in node:
            (stem, node), common = node[unit[common]], common + 1
        if common < _LEAST_SHARED or len(unit) - common > _LONGEST_TAIL:
            for token in unit[common:]:
                node = node.setdefault(token, (index, {}))[1]
            stems.append(stem := index)
            common = len(unit)
        shared[index] = stem, common
    lanes: list[list[int]] = [[] for _ in range(_LANES)]
    shortest, starts = [(0, lane) for lane in range(_LANES)], {}
    for stem in reversed(stems):
        filled, lane = shortest[0]
        heapq.heapreplace(shortest, (filled + len(units[stem]) + 1, lane))
        starts[stem] = lane, filled
        lanes[lane] += [*units[stem], PAD]
    parts = [(unit, *shared[index]) for index, unit in enumerate(units)]
    return {
        "lanes": matrix(lanes),
        "tails": matrix([unit[common:] for unit, _, common in parts]),
        "spans": matrix([(*starts[stem], common, len(unit)) for unit, stem, common in parts]),
    }


class _Read(NamedTuple):
    """One direction's outputs, and where each unit is in them."""

    stems: Float[Array, "time batch lane half"]
    tails: Float[Array, "tail batch unit half"]
    lane: Int[Array, "batch unit 1"]
    start: Int[Array, "batch unit 1"]
    common: Int[Array, "batch unit 1"]

    def scores(self, query: Array, steps: Int[Array, "batch unit step"]) -> Array:
        """Returns the query's score for the output that lies that many steps into each unit."""
        games = jnp.arange(len(steps))[:, None, None]
        of_stems = (self.stems @ query).at[self.start + steps, games, self.lane].get(mode="clip")
        of_tails = _taken(jnp.moveaxis(self.tails @ query, 0, -1), steps - self.common)
        return jnp.where(steps < self.common, of_stems, of_tails)

    def summed(self, weights: Float[Array, "batch unit step"]) -> Float[Array, "batch unit half"]:
        steps = jnp.arange(len(self.stems)) - self.start
        own = jnp.where(steps < self.common, _taken(weights, steps), 0)
        of_stems = own[..., None] * (self.lane == jnp.arange(_LANES))[:, :, None]
        of_tails = _taken(weights, jnp.arange(len(self.tails)) + self.common)
        # As one product, this would transpose the tails, and then their gradient.
        each = jnp.moveaxis(of_tails, -1, 0)[..., None], self.tails
        tails, _ = lax.scan(lambda total, x: (total + x[0] * x[1], None), self.tails[0] * 0, each)
        return jnp.einsum("butl,tblh->buh", of_stems, self.stems) + tails


def pooled(
    encoder: BiLSTM, table: _Table, query: Float[Array, " hidden"], batch: Mapping[str, Array]
) -> Float[Array, "batch unit hidden"]:
    """Equations 1 and 2: returns the vector of each unit that was `laid_out`."""
    ahead, behind = (
        _read(lstm, table, *(batch[name][:, way] for name in ("lanes", "tails", "spans")))
        for way, lstm in enumerate((encoder.forward, encoder.backward))
    )
    lengths = batch["spans"][:, 0, :, 3:4]
    back = lengths - 1 - jnp.arange(len(ahead.stems) + len(ahead.tails))
    first, second = jnp.split(query, 2)
    scores = ahead.scores(first, lengths - 1 - back) + behind.scores(second, back)
    alpha = jnp.where(back >= 0, masked_softmax(scores, back >= 0), 0).astype(table.dtype)
    return jnp.concatenate([ahead.summed(alpha), behind.summed(_taken(alpha, back))], -1)


def _read(lstm: LSTM, table: _Table, lanes: Array, tails: Array, spans: Array) -> _Read:
    lane, start, common = (spans[..., column, None] for column in range(3))
    projected = lstm.by_token(table)
    stems = lstm.look_up(projected, jnp.moveaxis(lanes[:, :_LANES], -1, 0))
    at = ((start + common - 1)[..., 0], jnp.arange(len(spans))[:, None], lane[..., 0])
    outputs, _ = lstm.look_up(projected, jnp.moveaxis(tails, -1, 0), (stems[0][at], stems[1][at]))
    return _Read(stems[0], outputs, lane, start, common)


def _taken(rows: Array, places: Array) -> Array:
    """Returns each row's values at those places, and zero for a place outside the row."""
    return jnp.take_along_axis(
        rows, places, -1, mode="fill", fill_value=0, wrap_negative_indices=False
    )

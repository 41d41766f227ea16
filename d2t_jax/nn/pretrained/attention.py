"""Dot-product attention for T5 and GPT-2: over whole sequences, and over a beam search's cache.

The cache is never reordered. Each beam writes to a slot of its own at every position, and carries
only its lineage: the slot that holds each token of its prefix.
"""

from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
from jax import Array, lax
from jaxtyping import Bool, Float, Int

from d2t_jax.nn import kernels
from d2t_jax.nn.devices import is_on_cpu
from d2t_jax.nn.economy import key_scores
from d2t_jax.nn.search.beam import InPlace

Heads = Float[Array, "batch head time size"]
Segments = Int[Array, "batch time"]  # Which of a row's examples each token is in; 0 is padding.
_MASKED = -1e30  # Finite, so that a row of padding gives numbers.
_CHUNK = 8  # A CPU reads the cache this many positions at a time, and only as far as it is written.


class KeyValues(NamedTuple):
    """What is attended to. In a search, those of the input are `packed`."""

    keys: Any
    values: Any

    def packed(self) -> "KeyValues":
        """Returns them packed, with the keys transposed, or as they are if that gains nothing."""
        keys, values = kernels.pack(self.keys.mT), kernels.pack(self.values)
        return KeyValues(keys, values) if isinstance(keys, kernels.Packed) else self

    def scores(self, queries: Heads) -> Float[Array, "batch head query key"]:
        if isinstance(self.keys, kernels.Packed):
            return queries @ self.keys
        return key_scores(queries, self.keys)

    def mixed(self, shares: Float[Array, "batch head query key"]) -> Heads:
        return shares @ self.values


class Past(NamedTuple):
    """What a decoder has written so far: a beam search's carry."""

    lineage: Int[Array, "batch beam time"]
    position: InPlace
    layers: InPlace  # Each layer's KeyValues, in chunks whose `time` is positions, then slots.

    @classmethod
    def empty(cls, batch: int, beams: int, length: int, sizes: tuple[int, int, int]) -> "Past":
        """Returns room for `length` tokens. `sizes` are layers, heads and a head's width."""
        # An accelerator would wait for its host at each turn of a loop, so it has a single chunk.
        chunk = _CHUNK if is_on_cpu() else length
        (layers, heads, size), chunks = sizes, -(-length // chunk)
        zeros = jnp.zeros((chunks, batch, heads, chunk * beams, size))
        return cls(
            jnp.full((batch, 1, chunks * chunk), -1),
            InPlace(jnp.int32(0)),
            InPlace([KeyValues(zeros, zeros)] * layers),
        )

    def claim(self) -> "Past":
        """Gives each beam its slot at the present position."""
        slots = jnp.arange(self.lineage.shape[1])
        return self._replace(lineage=self.lineage.at[:, :, self.position.value].set(slots))

    def advance(self, layers: list[KeyValues]) -> "Past":
        return Past(self.lineage, InPlace(self.position.value + 1), InPlace(layers))


def split_heads(x: Float[Array, "batch time width"], heads: int) -> Heads:
    return x.reshape(*x.shape[:2], heads, -1).swapaxes(1, 2)


def join_heads(x: Heads) -> Float[Array, "batch time width"]:
    return x.swapaxes(1, 2).reshape(len(x), x.shape[2], -1)


def visible(queries: Segments, keys: Segments, *, causal: bool = False) -> Array:
    """Returns a bias, `[batch, 1, query, key]`, that keeps each token within its example."""
    allowed: Bool[Array, "batch query key"] = queries[:, :, None] == keys[:, None, :]
    return jnp.where(jnp.tril(allowed) if causal else allowed, 0.0, _MASKED)[:, None]


def weights(queries: Heads, source: KeyValues, bias: Array) -> Float[Array, "batch head query key"]:
    return jax.nn.softmax(source.scores(queries) + bias).astype(queries.dtype)


def attend_to_past(
    queries: Float[Array, "batch head beam size"],
    new: KeyValues,
    past: Past,
    layer: int,
    *,
    bias: Float[Array, "head time"] | None = None,
    prompt: tuple[KeyValues, Array] | None = None,
) -> tuple[Float[Array, "batch head beam size"], KeyValues]:
    """Returns each beam's attention over its prefix, and the layer's cache with `new` in it.

    `prompt` holds keys and values that come before every beam's prefix, with their bias.
    """
    (batch, _, beams, _), position = queries.shape, past.position.value
    chunks, _, _, slots, _ = past.layers.value[layer].keys.shape
    size = slots // beams
    last, place = lax.div(position, size), lax.rem(position, size) * beams
    cache = jax.tree.map(
        lambda old, part: lax.dynamic_update_slice(
            old, part[None], (last, 0, 0, place, 0), allow_negative_indices=False
        ),
        past.layers.value[layer],
        new,
    )

    def absorb(sums: tuple[Array, ...], part: KeyValues, bias: Array) -> tuple[Array, ...]:
        """Adds a part to a softmax's largest score, its divisor and its weighted values."""
        scores = part.scores(queries) + bias
        peak = jnp.maximum(sums[0], scores.max(-1, keepdims=True))
        shares, fade = jnp.exp(scores - peak), jnp.exp(sums[0] - peak)
        total = sums[1] * fade + shares.sum(-1, keepdims=True)
        return peak, total, sums[2] * fade + part.mixed(shares)

    def absorb_chunk(index: Array, sums: tuple[Array, ...]) -> tuple[Array, ...]:
        def chunk(x: Array, axis: int, size: int = size) -> Array:
            return lax.dynamic_slice_in_dim(
                x, index * size, size, axis, allow_negative_indices=False
            )

        own = chunk(past.lineage, 2)[:, None, :, :, None] == jnp.arange(beams)
        added = jnp.where(own, 0.0 if bias is None else chunk(bias, 1)[:, None, :, None], _MASKED)
        part = jax.tree.map(lambda x: chunk(x, 0, 1)[0], cache)
        return absorb(sums, part, added.reshape(batch, -1, beams, slots))

    nothing = jnp.zeros_like(queries[..., :1])
    sums: tuple[Array, ...] = (nothing + _MASKED, nothing, jnp.zeros_like(queries))
    if prompt is not None:
        sums = absorb(sums, *prompt)
    if chunks == 1:
        _, total, values = absorb_chunk(jnp.int32(0), sums)
    else:
        _, total, values = lax.fori_loop(0, last + 1, absorb_chunk, sums)
    return values / total, cache

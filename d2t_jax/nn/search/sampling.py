"""Sampling with the beam search's step function, settings and constraints."""

from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
from jax import Array, lax
from jaxtyping import Bool, Float, Int

from d2t_jax.nn.arrays import Batch
from d2t_jax.nn.search.beam import Hypotheses, Search, Step, beam_search, constrain, for_each_beam


class _Loop(NamedTuple):
    length: Array
    previous: Int[Array, "batch beam"]
    carry: Any
    drawn: Hypotheses
    ended: Bool[Array, "batch beam"]


def decode(
    step: Step, carry: Any, search: Search, batch: Batch, *, start: int, end: int
) -> Hypotheses:
    """Returns samples if `Variety.seeded` has prepared the batch, and else the best hypotheses."""
    if "random_key" not in batch:
        return beam_search(step, carry, search, start=start, end=end)
    keys = jax.vmap(jax.random.key)(jnp.asarray(batch["random_key"]))
    temperatures = lax.bitcast_convert_type(jnp.asarray(batch["temperature"]), jnp.float32)
    return sample(step, carry, search, keys, temperatures, start=start, end=end)


def sample(
    step: Step,
    carry: Any,
    search: Search,
    keys: Array,
    temperatures: Float[Array, " batch"],
    *,
    start: int,
    end: int,
) -> Hypotheses:
    """Returns `search.beam_size` independent samples of each row, with their log-probabilities.

    They are in the order in which they were drawn, so a wider beam only adds samples. Each row has
    its own random key in `keys`. The other arguments are those of `beam_search`.
    """
    shape = (len(keys), search.beam_size)
    beam_keys = jax.vmap(_keys_of_beams, (0, None))(keys, jnp.arange(search.beam_size))

    def extend(loop: _Loop) -> _Loop:
        log_probs, carry = step(loop.carry, loop.previous)
        log_probs = constrain(log_probs, loop.drawn.tokens, loop.length, search, end)

        def draw(key: Array, logits: Float[Array, " vocabulary"]) -> Array:
            return jax.random.categorical(jax.random.fold_in(key, loop.length), logits)

        tokens = jax.vmap(jax.vmap(draw))(beam_keys, log_probs / temperatures[:, None, None])
        tokens = jnp.where(loop.length >= search.max_length, end, tokens)
        gained = jnp.take_along_axis(log_probs, tokens[..., None], -1)[..., 0]
        drawn = Hypotheses(
            loop.drawn.tokens.at[:, :, loop.length].set(jnp.where(loop.ended, 0, tokens)),
            loop.drawn.scores + jnp.where(loop.ended, 0.0, gained),
        )
        return _Loop(loop.length + 1, tokens, carry, drawn, loop.ended | (tokens == end))

    first = _Loop(
        length=jnp.int32(0),
        previous=jnp.full(shape, start, jnp.int32),
        carry=for_each_beam(carry, search.beam_size),
        drawn=Hypotheses(
            jnp.zeros((*shape, search.max_length + 1), jnp.int32), jnp.zeros(shape, jnp.float32)
        ),
        ended=jnp.zeros(shape, bool),
    )
    return lax.while_loop(lambda loop: ~loop.ended.all(), extend, first).drawn


def _keys_of_beams(key: Array, beams: Int[Array, " beam"]) -> Array:
    return jax.vmap(jax.random.fold_in, (None, 0))(key, beams)

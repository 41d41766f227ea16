"""This project's beam search as a T5X `decode_fn`, since T5X's own blocks no n-grams."""

import dataclasses
from collections.abc import Callable
from typing import Any

import jax
import jax.numpy as jnp
from jax import Array
from jaxtyping import Float, Int
from t5x.decoding import DecodingState

from d2t_jax.nn.search.beam import InPlace, Search, beam_search
from d2t_jax.nn.vocabulary import PAD


def decode(
    inputs: Int[Array, "batch time"],
    cache: Any,
    tokens_to_logits: Callable[[DecodingState], tuple[Array, Any]],
    eos_id: int,
    num_decodes: int = 1,
    *,
    search: Search,
    pieces: int,
    **unused: Any,
) -> tuple[Int[Array, "batch beam time"], Float[Array, "batch beam"]]:
    """Sequences and their scores, best last. T5X gives the beam's width and the longest length.

    Args:
        inputs: The decoder's prompt, of which only the shape is read.
        cache: The decoder's empty cache, for one beam.
        tokens_to_logits: One step of the decoder, for the beams of all rows.
        eos_id: The end symbol.
        num_decodes: The beam's width.
        search: The other settings.
        pieces: The vocabulary's size. The embedding's spare rows spell nothing.
        unused: T5X's random key and cache offset.
    """
    batch, length = inputs.shape
    search = dataclasses.replace(search, beam_size=num_decodes, max_length=length - 1)

    def by_beam(tree: Any, beams: int) -> Any:
        """The cache's position is a scalar that the beams share."""
        return jax.tree.map(
            lambda x: x.reshape(batch, beams, *x.shape[1:]) if x.ndim else InPlace(x), tree
        )

    def flat(leaf: Any) -> Array:
        return leaf.value if isinstance(leaf, InPlace) else leaf.reshape(-1, *leaf.shape[2:])

    def step(carry: tuple[Array, Any], tokens: Array) -> tuple[Array, Any]:
        position, cache = jax.tree.map(flat, carry, is_leaf=lambda x: isinstance(x, InPlace))
        sequences = jnp.zeros((tokens.size, length), jnp.int32)  # T5's decoder does not read them.
        state = DecodingState(position, sequences, tokens.reshape(-1, 1), cache)
        logits, cache = tokens_to_logits(state)
        log_probs = jax.nn.log_softmax(logits.astype(jnp.float32))[:, :pieces]
        return by_beam(log_probs, num_decodes), by_beam((position + 1, cache), num_decodes)

    first = by_beam((jnp.zeros(batch, jnp.int32), cache), 1)
    found = beam_search(step, first, search, start=PAD, end=eos_id)
    return found.tokens[:, ::-1], found.scores[:, ::-1]

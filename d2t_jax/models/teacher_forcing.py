"""Scoring given targets, in rows that may hold several examples."""

import jax
import jax.numpy as jnp
from jax import Array
from jaxtyping import Float, Int

from d2t_jax.models.attention import Segments


def shift_right(
    targets: Int[Array, "batch time"], segments: Segments, start: int
) -> Int[Array, "batch time"]:
    """The token before each target: `start` for the first of each example."""
    follows = (segments == jnp.roll(segments, 1, 1)) & (jnp.arange(segments.shape[1]) > 0)
    return jnp.where(follows, jnp.roll(targets, 1, 1), start)


def chosen_log_probs(
    logits: Float[Array, "batch time vocabulary"], targets: Int[Array, "batch time"]
) -> Float[Array, "batch time"]:
    # A comparison fuses with the softmax's gradient, where a gather would need a scatter.
    chosen = jnp.where(jnp.arange(logits.shape[-1]) == targets[..., None], logits, 0.0).sum(-1)
    return chosen - jax.nn.logsumexp(logits, -1)

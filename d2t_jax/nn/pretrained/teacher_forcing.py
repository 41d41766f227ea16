"""Scoring given targets, in rows that may hold several examples."""

from collections.abc import Callable, Mapping

import jax
import jax.numpy as jnp
from jax import Array
from jaxtyping import Float, Int

from d2t_jax.nn.pretrained.attention import Segments

_COMMON = 2048  # Pretrained vocabularies list their commonest pieces first.
_STRIDE = 24


def shift_right(
    targets: Int[Array, "batch time"], segments: Segments, start: int
) -> Int[Array, "batch time"]:
    """Returns the token before each target, which is `start` for the first of each example."""
    follows = (segments == jnp.roll(segments, 1, 1)) & (jnp.arange(segments.shape[1]) > 0)
    return jnp.where(follows, jnp.roll(targets, 1, 1), start)


def chosen_log_probs(
    logits: Float[Array, "batch time vocabulary"], targets: Int[Array, "batch time"]
) -> Float[Array, "batch time"]:
    logits = logits.astype(jnp.float32)
    # A comparison fuses with the softmax's gradient, where a gather would need a scatter.
    chosen = jnp.where(jnp.arange(logits.shape[-1]) == targets[..., None], logits, 0.0).sum(-1)
    return chosen - jax.nn.logsumexp(logits, -1)


def sampled_log_probs(
    logits_of: Callable[[Array], Float[Array, "batch time piece"]],
    size: int,
    batch: Mapping[str, Array],
    key: Array,
) -> Float[Array, "batch time"]:
    """Estimates the targets' log-probabilities, from about a sixth of the vocabulary.

    The softmax's divisor counts the common pieces and the batch's own exactly. One in every
    `_STRIDE` of the others stands for its neighbours too (Jean et al., 2015). `logits_of` gives
    the logits of chosen pieces, of a vocabulary that has `size`.
    """
    targets = batch["targets"]
    common = jnp.arange(min(_COMMON, size))
    own = jnp.concatenate([batch["inputs"].ravel(), targets.ravel()])
    own = jnp.unique(own, size=own.size, fill_value=0)
    drawn = jnp.arange(len(common), size, _STRIDE) + jax.random.randint(key, (), 0, _STRIDE)
    counts = (
        jnp.ones(len(common)),
        own >= len(common),
        _STRIDE * ((drawn < size) & ~jnp.isin(drawn, own)),
    )
    pieces, log_counts = jnp.concatenate([common, own, drawn]), jnp.log(jnp.concatenate(counts))
    logits = logits_of(jnp.minimum(pieces, size - 1)).astype(jnp.float32) + log_counts
    is_target = (pieces == targets[..., None]) & (log_counts == 0)
    return jnp.where(is_target, logits, 0.0).sum(-1) - jax.nn.logsumexp(logits, -1)

"""What a hypothesis may not say next. Each constraint masks log-probabilities."""

import jax.numpy as jnp
from jax import Array
from jaxtyping import Bool, Float, Int

LogProbs = Float[Array, "batch beam vocabulary"]
Prefixes = Int[Array, "batch beam time"]  # Meaningful up to `length`.


def block_ngrams(log_probs: LogProbs, prefixes: Prefixes, length: Array, n: int) -> LogProbs:
    """Forbids each token that would complete an n-gram which the prefix already holds."""
    repeats = jnp.broadcast_to(_between(prefixes, n - 1, length), prefixes.shape)
    for back in range(1, n):
        latest = prefixes[..., jnp.maximum(length - back, 0), None]
        repeats &= jnp.roll(prefixes, back, -1) == latest
    return _forbid(log_probs, prefixes, repeats)


def cap_repeats(log_probs: LogProbs, prefixes: Prefixes, length: Array, most: int) -> LogProbs:
    """Forbids each token that the prefix already holds `most` times."""
    written = _between(prefixes, 0, length)
    counts = ((prefixes[..., None] == prefixes[..., None, :]) & written).sum(-1)
    return _forbid(log_probs, prefixes, written & (counts >= most))


def _between(prefixes: Prefixes, start: int, end: Array) -> Array:
    positions = jnp.arange(prefixes.shape[-1])
    return (positions >= start) & (positions < end)


def _forbid(
    log_probs: LogProbs, tokens: Prefixes, where: Bool[Array, "batch beam time"]
) -> LogProbs:
    rows, beams, _ = jnp.indices(tokens.shape, sparse=True)
    return log_probs.at[rows, beams, tokens].add(jnp.where(where, -jnp.inf, 0.0))

"""Teacher forcing with input feeding, where attention must stay inside the loop."""

from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
from jax import Array, lax
from jaxtyping import Bool, Float

from d2t_jax.nn.economy import masked_softmax, scan_steps
from d2t_jax.nn.lstm import deferred
from d2t_jax.nn.lstm.layers import State, advance

Outputs = Float[Array, "time batch hidden"]
Weights = Float[Array, "time batch source"]


class Shared(NamedTuple):
    """What every step multiplies by."""

    recur: Float[Array, "2*hidden 4*hidden"]  # For the attentional output, then the LSTM's.
    query: Float[Array, "hidden hidden"]
    combine: Float[Array, "2*hidden hidden"]
    memory: Float[Array, "batch source hidden"]


class Fixed(NamedTuple):
    """What has no gradient."""

    visible: Bool[Array, "batch source"]
    keep: Outputs  # The outputs' dropout mask, already scaled.
    cut: Bool[Array, " time"]  # The steps from which no gradient flows to the one before.
    fed: Float[Array, "batch hidden"]  # The attentional output that the first step is given.


def feed(
    shared: Shared, state: State, projected: Float[Array, "time batch 4*hidden"], fixed: Fixed
) -> tuple[Outputs, Weights, State]:
    """Returns the attentional outputs, the attention and the last state.

    The embeddings are already projected.
    """
    ready = [deferred.ready_of(matrix) for matrix in shared]
    ready.append(ready[-1].swapped())
    shape = projected.shape[:2]
    slots = [deferred.slots_of(matrix, shape) for matrix in shared[:3]]
    slots += [deferred.slots_of(x, (*shape, 1)) for x in (shared.memory, shared.memory.mT)]

    def step(carry: tuple[State, Array], now: tuple[Any, ...]) -> tuple[Any, Any]:
        own, embedded, keep, cut = now
        recur, query, combine, memory, keys = map(deferred.Deferred, ready, own)
        state, output = jax.tree.map(lambda x: jnp.where(cut, lax.stop_gradient(x), x), carry)
        state = advance(jnp.concatenate([output, state[0]], -1) @ recur + embedded, state[1])
        weights = masked_softmax(((state[0] @ query)[:, None] @ keys)[:, 0], fixed.visible)
        context = (weights.astype(output.dtype)[:, None] @ memory)[:, 0]
        output = jnp.tanh(jnp.concatenate([context, state[0]], -1) @ combine) * keep
        return (state, output), (output, weights)

    each = (slots, projected, fixed.keep, fixed.cut)
    (last, _), (outputs, weights) = scan_steps(step, (state, fixed.fed), each)
    return outputs, weights, last

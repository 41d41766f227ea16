"""The textbook LSTM, over the parameters of the tuned layers in `layers.py`."""

from collections.abc import Callable
from typing import Any

import jax
import jax.numpy as jnp
from flax import linen as nn
from jax import Array
from jaxtyping import Bool, Float

from d2t_jax.nn.lstm.layers import LSTM, BiLSTM, State

_Inputs = Float[Array, "batch time width"]
_Mask = Bool[Array, "batch time"]


def lstm_step(layer: LSTM, inputs: Float[Array, "*batch width"], state: State) -> State:
    """Returns the output and the cell after one input."""
    output, cell = state
    i, f, g, o = jnp.split(layer.project(inputs) + output @ layer.kernel, 4, -1)
    cell = nn.sigmoid(f) * cell + nn.sigmoid(i) * jnp.tanh(g)
    return (nn.sigmoid(o) * jnp.tanh(cell)).astype(output.dtype), cell


def over_time(step: Callable[..., Any], in_axes: Any = 1) -> Callable[..., Any]:
    """Returns a loop of `step(module, carry, inputs)` over axis 1, with shared parameters."""
    return nn.scan(
        step, variable_broadcast="params", split_rngs={"params": False}, in_axes=in_axes, out_axes=1
    )


def unroll(layer: LSTM, inputs: _Inputs, mask: _Mask, first: State) -> tuple[Array, State]:
    """Returns the output at each position, and the last state. Padding leaves the state alone."""

    def step(layer: LSTM, state: State, now: tuple[Array, Array]) -> tuple[State, Array]:
        after = lstm_step(layer, now[0], state)
        state = jax.tree.map(lambda new, old: jnp.where(now[1][:, None], new, old), after, state)
        return state, state[0]

    last, outputs = over_time(step)(layer, first, (inputs, mask))
    return outputs, last


def bilstm(layers: BiLSTM, inputs: _Inputs, mask: _Mask) -> tuple[Array, State]:
    """Returns both directions' outputs side by side, and their last states."""
    zeros = jnp.zeros((len(inputs), layers.hidden // 2))
    first = (zeros.astype(inputs.dtype), zeros)
    ahead, last_ahead = unroll(layers.forward, inputs, mask, first)
    behind, last_behind = unroll(layers.backward, inputs[:, ::-1], mask[:, ::-1], first)
    last = jax.tree.map(lambda *both: jnp.concatenate(both, -1), last_ahead, last_behind)
    return jnp.concatenate([ahead, behind[:, ::-1]], -1), last

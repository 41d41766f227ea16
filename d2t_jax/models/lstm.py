"""LSTMs whose loops hold only what must be sequential.

The input projection is one product before the loop. The recurrent weight's gradient is one product
after it, where differentiating `lax.scan` would add to the whole matrix at every step.
"""

from typing import Any

import jax
import jax.numpy as jnp
from flax import linen as nn
from jax import Array, lax
from jaxtyping import Bool, Float

State = tuple[Float[Array, "*batch hidden"], Float[Array, "*batch hidden"]]  # Output and cell.


def _activate(gates: Array) -> tuple[Array, Array, Array, Array]:
    write, forget, candidate, read = jnp.split(gates, 4, axis=-1)
    return nn.sigmoid(write), nn.sigmoid(forget), jnp.tanh(candidate), nn.sigmoid(read)


def advance(gates: Float[Array, "*batch 4*hidden"], cell: Float[Array, "*batch hidden"]) -> State:
    """One step, from the gates' pre-activations. The cell is a long sum, so it stays float32."""
    write, forget, candidate, read = _activate(gates.astype(cell.dtype))
    cell = forget * cell + write * candidate
    return (read * jnp.tanh(cell)).astype(gates.dtype), cell


@jax.custom_vjp
def recur(
    inputs: Float[Array, "time batch 4*hidden"],
    kernel: Float[Array, "hidden 4*hidden"],
    state: State,
) -> State:
    """The outputs and cells at every step, from inputs that are already projected."""
    return _recur_forward(inputs, kernel, state)[0]


def _recur_forward(inputs: Array, kernel: Array, state: State) -> tuple[State, Any]:
    def step(state: State, projected: Array) -> tuple[State, tuple[State, Array]]:
        gates = projected + state[0] @ kernel
        state = advance(gates, state[1])
        return state, (state, gates)

    states, gates = lax.scan(step, state, inputs)[1]
    return states, (kernel, state, states, gates)


def _recur_backward(saved: Any, cotangents: State) -> tuple[Array, Array, State]:
    kernel, first, states, gates = saved
    outputs_before, cells_before = (
        jnp.concatenate([start[None], later[:-1]])
        for start, later in zip(first, states, strict=True)
    )
    transposed = kernel.T

    def step(carried: State, now: tuple[Array, ...]) -> tuple[State, Array]:
        gates, cell_before, d_output, d_cell = now
        _, pull_back = jax.vjp(advance, gates, cell_before)
        d_gates, d_cell = pull_back((d_output + carried[0], d_cell + carried[1]))
        return (d_gates @ transposed, d_cell), d_gates

    zeros = jax.tree.map(jnp.zeros_like, first)
    d_first, d_gates = lax.scan(step, zeros, (gates, cells_before, *cotangents), reverse=True)
    return d_gates, jnp.einsum("tbh,tbg->hg", outputs_before, d_gates), d_first


recur.defvjp(_recur_forward, _recur_backward)


def _open_forget_gate(key: Array, shape: tuple[int, ...], dtype: Any = jnp.float32) -> Array:
    return jnp.repeat(jnp.array([0, 1, 0, 0], dtype), shape[0] // 4)


class LSTM(nn.Module):
    """One layer in one direction."""

    hidden: int

    def setup(self) -> None:
        self.project = nn.Dense(4 * self.hidden, bias_init=_open_forget_gate)
        self.kernel = self.param(
            "kernel", nn.initializers.lecun_normal(), (self.hidden, 4 * self.hidden)
        )

    def __call__(self, inputs: Float[Array, "time batch width"], state: State) -> State:
        return recur(self.project(inputs), self.kernel, state)

    def step(self, inputs: Float[Array, "*batch width"], state: State) -> State:
        return advance(self.project(inputs) + state[0] @ self.kernel, state[1])


class BiLSTM(nn.Module):
    """Both directions, each half of `hidden` wide, over sequences padded on the right."""

    hidden: int

    @nn.compact
    def __call__(
        self, inputs: Float[Array, "batch time width"], mask: Bool[Array, "batch time"]
    ) -> tuple[Float[Array, "batch time hidden"], State]:
        """The output at each position, and the two directions' final states."""
        half = self.hidden // 2
        inputs = inputs.swapaxes(0, 1)
        zeros = jnp.zeros((len(mask), half), inputs.dtype), jnp.zeros((len(mask), half))
        forward = LSTM(half, name="forward")(inputs, zeros)
        # Going backwards the padding comes first; shut gates keep the state at zero through it.
        reverse = LSTM(half, name="backward")
        gates = jnp.where(mask.T[::-1, :, None], reverse.project(inputs[::-1]), -1e4)
        backward = recur(gates, reverse.kernel, zeros)
        last = (jnp.maximum(mask.sum(-1) - 1, 0), jnp.arange(len(mask)))
        output, cell = (
            jnp.concatenate([ahead[last], behind[-1]], -1)
            for ahead, behind in zip(forward, backward, strict=True)
        )
        return jnp.concatenate([forward[0], backward[0][::-1]], -1).swapaxes(0, 1), (output, cell)

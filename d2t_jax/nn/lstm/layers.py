"""LSTMs whose loops hold only what must be sequential.

The input projection is one product before the loop. The recurrent weight's gradient is one product
after it, where differentiating `lax.scan` would add to the whole matrix at every step. Only with
many rows is a step's product large enough to pay for that.
"""

from collections.abc import Callable, Sequence
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from flax import linen as nn
from jax import Array, lax
from jaxtyping import Bool, Float, Int

from d2t_jax.nn import kernels
from d2t_jax.nn.devices import is_on_cpu
from d2t_jax.nn.economy import apart_on_cpu, dense, kernel_gradient, scan_steps
from d2t_jax.nn.kernels import rounding
from d2t_jax.nn.vocabulary import PAD

State = tuple[Float[Array, "*batch hidden"], Float[Array, "*batch hidden"]]  # Output and cell.
_MANY_ROWS = 128
_SHUT = -1e4  # As every gate's input, it leaves a state of zero.


def _activate(gates: Float[Array, "*batch 4*hidden"]) -> Float[Array, "*batch 4*hidden"]:
    """Applies sigmoid to the gates and tanh to the candidate, as one tanh that XLA vectorises."""
    scale = np.repeat(np.array([0.5, 0.5, 1, 0.5], np.float32), gates.shape[-1] // 4)
    return jnp.tanh(gates * scale) * scale + (1 - scale)


def _update(activated: Array, cell: Array, dtype: Any) -> State:
    write, forget, candidate, read = jnp.split(activated, 4, axis=-1)
    cell = forget * cell + write * candidate
    return (read * jnp.tanh(cell)).astype(dtype), cell


def advance(gates: Float[Array, "*batch 4*hidden"], cell: Float[Array, "*batch hidden"]) -> State:
    """Takes a step from the gates' inputs. The cell is a long sum, so it stays float32."""
    return _update(apart_on_cpu(_activate(gates)), cell, gates.dtype)


@jax.custom_vjp
def recur(
    inputs: Float[Array, "*places 4*hidden"],
    kernel: Float[Array, "hidden 4*hidden"],
    state: State,
    tokens: Int[Array, "time batch"] | None = None,
) -> State:
    """Returns the outputs and cells at every step, from inputs that are already projected.

    The inputs are by time and row or, given `tokens`, a table in which each step looks them up.
    """
    return _recur_forward(inputs, kernel, state, tokens)[0]


def _for_steps(matrix: Array, rows: int) -> kernels.Matrix:
    """Packs a matrix if the steps have few rows. With many, XLA is as quick in float32."""
    return kernels.pack(matrix) if rows < _MANY_ROWS or rounding.is_on() else matrix


def _scan_for(rows: int) -> Callable[..., Any]:
    return scan_steps if rows < _MANY_ROWS else lax.scan


def _recur_forward(
    inputs: Array, kernel: Array, state: State, tokens: Array | None = None
) -> tuple[State, Any]:
    packed, scan = _for_steps(kernel, rows=len(state[0])), _scan_for(rows=len(state[0]))

    def step(state: State, now: Array) -> tuple[State, tuple[State, Array]]:
        projected = now if tokens is None else inputs.at[now].get(mode="promise_in_bounds")
        activated = _activate(projected + state[0] @ packed)
        state = _update(activated, state[1], inputs.dtype)
        return state, (state, activated)

    states, activated = scan(step, state, inputs if tokens is None else tokens)[1]
    table = None if tokens is None else inputs
    return states, (kernel, state, states, activated, table, tokens)


def _recur_backward(saved: Any, cotangents: State) -> tuple[Array, Array, State, None]:
    kernel, first, (outputs, cells), activated, table, tokens = saved
    transposed = lax.optimization_barrier(_for_steps(kernel.T, rows=len(first[0])))
    in_loop, scan = len(first[0]) >= _MANY_ROWS, _scan_for(rows=len(first[0]))

    def step(carried: tuple[State, Array, Any], now: tuple[Array, ...]) -> tuple[Any, Array]:
        ((d_output, d_cell), d_kernel, d_table), (time, gates, cell, *own) = carried, now
        before = (
            jnp.where(time, outputs[time - 1], first[0]),
            jnp.where(time, cells[time - 1], first[1]),
        )
        gates, before = apart_on_cpu((gates, before))
        write, forget, candidate, read = jnp.split(gates, 4, axis=-1)
        d_output, squashed = d_output + own[0], jnp.tanh(cell)
        d_cell += own[1] + d_output * read * (1 - squashed**2)
        d_cell, d_read = apart_on_cpu((d_cell, d_output * squashed))
        parts = (
            d_cell * candidate * write * (1 - write),
            d_cell * before[1] * forget * (1 - forget),
            d_cell * write * (1 - candidate**2),
            d_read * read * (1 - read),
        )
        d_gates = jnp.concatenate(parts, -1).astype(kernel.dtype)
        if in_loop:
            d_kernel += kernel_gradient(before[0], d_gates)
        if tokens is not None:
            d_table = d_table.at[tokens[time]].add(d_gates, mode="promise_in_bounds")
        return ((d_gates @ transposed, d_cell * forget), d_kernel, d_table), d_gates

    d_first, d_table = jax.tree.map(jnp.zeros_like, (first, table))
    each = (jnp.arange(len(cells)), activated, cells, *cotangents)
    zeros = d_first, jnp.zeros(kernel.shape), d_table
    (d_first, d_kernel, d_table), d_gates = scan(step, zeros, each, reverse=True)
    if not in_loop:
        d_kernel = kernel_gradient(jnp.concatenate([first[0][None], outputs[:-1]]), d_gates)
    return d_gates if tokens is None else d_table, d_kernel.astype(kernel.dtype), d_first, None


recur.defvjp(_recur_forward, _recur_backward)


def _recur_each(inputs: Sequence[Array], matrices: Sequence[Array], state: State) -> list[State]:
    """Runs several LSTMs of one shape. An accelerator takes a step of all in the time of one."""
    if is_on_cpu():
        return [recur(x, kernel, state) for x, kernel in zip(inputs, matrices, strict=True)]
    together = jax.vmap(recur, in_axes=(1, 0, None), out_axes=1)
    outputs, cells = together(jnp.stack(inputs, 1), jnp.stack(matrices), state)
    return [(outputs[:, index], cells[:, index]) for index in range(len(inputs))]


def _open_forget_gate(key: Array, shape: tuple[int, ...], dtype: Any = jnp.float32) -> Array:
    return jnp.repeat(jnp.array([0, 1, 0, 0], dtype), shape[0] // 4)


def _zeros(rows: int, hidden: int, dtype: Any) -> State:
    return jnp.zeros((rows, hidden), dtype), jnp.zeros((rows, hidden))


class LSTM(nn.Module):
    """One layer in one direction."""

    hidden: int

    def setup(self) -> None:
        self.project = dense(4 * self.hidden, use_bias=True, bias_init=_open_forget_gate)
        self.kernel = self.param(
            "kernel", nn.initializers.lecun_normal(), (self.hidden, 4 * self.hidden)
        )

    def __call__(self, inputs: Float[Array, "time batch width"], state: State) -> State:
        return recur(self.project(inputs), self.kernel, state)

    def step(self, inputs: Float[Array, "*batch width"], state: State) -> State:
        return advance(self.project(inputs) + self.recurrent(state[0]), state[1])

    def recurrent(self, output: Float[Array, "*batch hidden"]) -> Float[Array, "*batch 4*hidden"]:
        return output @ self.kernel

    def by_token(self, table: Float[Array, "vocabulary width"]) -> Array:
        """Returns every embedding projected, which saves work where tokens outnumber embeddings.

        The row of PAD resets the state.
        """
        return self.project(table).at[PAD].set(_SHUT)

    def look_up(
        self, by_token: Array, tokens: Int[Array, "time batch row"], state: State | None = None
    ) -> State:
        flat = tokens.reshape(len(tokens), -1)
        state = state or _zeros(flat.shape[1], self.hidden, by_token.dtype)
        first = jax.tree.map(lambda x: x.reshape(-1, self.hidden), state)
        states = recur(by_token, self.kernel, first, flat)
        return jax.tree.map(lambda x: x.reshape(*tokens.shape, -1), states)


class BiLSTM(nn.Module):
    """Both directions, each half of `hidden` wide, over sequences padded on the right."""

    hidden: int

    def setup(self) -> None:
        self.forward, self.backward = LSTM(self.hidden // 2), LSTM(self.hidden // 2)

    def __call__(
        self, inputs: Float[Array, "batch time width"], mask: Bool[Array, "batch time"]
    ) -> tuple[Float[Array, "batch time hidden"], State]:
        """Returns the output at each position, and the two directions' final states."""
        inputs = inputs.swapaxes(0, 1)
        zeros = _zeros(len(mask), self.hidden // 2, inputs.dtype)
        gates = (
            self.forward.project(inputs),
            jnp.where(mask.T[::-1, :, None], self.backward.project(inputs[::-1]), _SHUT),
        )
        forward, backward = _recur_each(gates, (self.forward.kernel, self.backward.kernel), zeros)
        last = (jnp.maximum(mask.sum(-1) - 1, 0), jnp.arange(len(mask)))
        output, cell = (
            jnp.concatenate([ahead[last], behind[-1]], -1)
            for ahead, behind in zip(forward, backward, strict=True)
        )
        return jnp.concatenate([forward[0], backward[0][::-1]], -1).swapaxes(0, 1), (output, cell)

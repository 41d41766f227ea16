"""Teacher forcing with input feeding, where attention must stay inside the loop.

Differentiating the loop would add to the gradient of every matrix, and of the memory, at every
step. Here it yields only the gradient of each product's result. One large product after the loop
then gives each matrix its own.
"""

import functools
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
from jax import Array, lax
from jaxtyping import Bool, Float

from d2t_jax.nn import kernels
from d2t_jax.nn.economy import masked_softmax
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


class _Results(NamedTuple):
    """A term for each product of a step. Adding zeros there shows the product's gradient."""

    gates: Array
    query: Array
    scores: Array
    context: Array
    combined: Array


@jax.custom_vjp
def feed(
    shared: Shared, state: State, projected: Float[Array, "time batch 4*hidden"], fixed: Fixed
) -> tuple[Outputs, Weights, State]:
    """Returns the attentional outputs, the attention and the last state.

    The embeddings are already projected.
    """
    return _steps(shared, fixed, state, _terms(shared, projected))[0]


def _terms(shared: Shared, projected: Array) -> _Results:
    wide, long = (
        jnp.zeros((*projected.shape[:2], shared.memory.shape[axis]), projected.dtype)
        for axis in (2, 1)
    )
    return _Results(projected, wide, long, wide, wide)


def _steps(shared: Shared, fixed: Fixed, state: State, terms: _Results) -> tuple[Any, Any]:
    recur, query, combine = (
        lax.optimization_barrier((kernels.pack(x), kernels.pack(x.T))) for x in shared[:3]
    )

    def step(carry: tuple[State, Array], now: tuple[_Results, Array, Array]) -> tuple[Any, Any]:
        term, keep, cut = now
        state, output = jax.tree.map(lambda x: jnp.where(cut, lax.stop_gradient(x), x), carry)
        read = jnp.concatenate([output, state[0]], -1)
        state = advance(_times(read, *recur) + term.gates, state[1])
        asked = _times(state[0], *query) + term.query
        scores = jnp.einsum("bsh,bh->bs", shared.memory, asked) + term.scores
        weights = masked_softmax(scores, fixed.visible)
        context = jnp.einsum("bs,bsh->bh", weights.astype(asked.dtype), shared.memory)
        both = jnp.concatenate([context + term.context, state[0]], -1)
        output = jnp.tanh(_times(both, *combine) + term.combined) * keep
        return (state, output), ((output, weights), (read, state[0], asked, both))

    each = (terms, fixed.keep, fixed.cut)
    (last, _), (found, factors) = lax.scan(step, (state, fixed.fed), each)
    return (*found, last), factors


def _forward(shared: Shared, state: State, projected: Array, fixed: Fixed) -> tuple[Any, Any]:
    run = functools.partial(_steps, shared, fixed)
    found, pull_back, factors = jax.vjp(run, state, _terms(shared, projected), has_aux=True)
    return found, (pull_back, found[1].astype(projected.dtype), *factors)


def _backward(saved: Any, cotangents: Any) -> tuple[Shared, State, Array, None]:
    pull_back, weights, read, hidden, asked, both = saved
    d_state, d = pull_back(cotangents)
    matrix = functools.partial(jnp.einsum, "tbi,tbo->io")
    memory = functools.partial(jnp.einsum, "tbs,tbh->bsh")
    d_shared = Shared(
        matrix(read, d.gates),
        matrix(hidden, d.query),
        matrix(both, d.combined),
        memory(d.scores, asked) + memory(weights, d.context),
    )
    return d_shared, d_state, d.gates, None


feed.defvjp(_forward, _backward)


@jax.custom_vjp
def _times(rows: Array, matrix: kernels.Matrix, transposed: kernels.Matrix) -> Array:
    """`rows @ matrix`, with a gradient for the rows alone."""
    return rows @ matrix


_times.defvjp(
    lambda rows, *pair: (_times(rows, *pair), pair),
    lambda pair, cotangent: (_times(cotangent, *pair[::-1]), None, None),
)

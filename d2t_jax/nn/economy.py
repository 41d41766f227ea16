"""What lets a network run in less time and memory.

A network computes in the type of its parameters, so its constants must take that type too.
"""

from collections.abc import Callable
from typing import Any

import jax
import jax.numpy as jnp
from flax import linen as nn
from jax import Array, lax
from jaxtyping import Float

MASKED = -1e9


def masked_softmax(scores: Array, allowed: Array) -> Array:
    """In float32, whatever the type of the scores."""
    return nn.softmax(jnp.where(allowed, scores.astype(jnp.float32), MASKED))


def key_scores(
    queries: Float[Array, "*batch query size"], keys: Float[Array, "*batch key size"]
) -> Float[Array, "*batch query key"]:
    """In float32. A CPU repacks a product's right side, so the smaller one goes there."""
    if 2 * queries.shape[-2] > keys.shape[-2]:
        return jnp.matmul(queries, keys.mT, preferred_element_type=jnp.float32)
    right = lax.optimization_barrier(queries.mT)
    return lax.optimization_barrier(jnp.matmul(keys, right, preferred_element_type=jnp.float32)).mT


def dense(features: int, name: str | None = None) -> nn.Dense:
    """A layer without a bias, whose gradient is quicker than `nn.Dense`'s on a CPU."""
    return nn.Dense(
        features, use_bias=False, name=name, dot_general=lambda x, w, *_, **__: product(x, w)
    )


@jax.custom_vjp
def product(inputs: Array, kernel: Array) -> Array:
    """Returns `inputs @ kernel`, with a gradient that is quicker on a CPU."""
    return inputs @ kernel


def _product_backward(saved: tuple[Array, Array], cotangent: Array) -> tuple[Array, Array]:
    """XLA would fuse the transposition with dropout or a norm, and then vectorise neither."""
    inputs, kernel = saved
    rows, d_rows = (x.reshape(-1, x.shape[-1]) for x in (inputs, cotangent))
    columns = lax.optimization_barrier(lax.optimization_barrier(rows).T)
    return cotangent @ kernel.T, columns @ d_rows


product.defvjp(lambda *factors: (product(*factors), factors), _product_backward)


def recomputed(function: Callable[..., Any], remat: bool) -> Callable[..., Any]:
    """A function of a module and arrays. With `remat`, its gradient runs it again."""
    return nn.remat(function) if remat else function

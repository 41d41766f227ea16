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

from d2t_jax.nn import kernels
from d2t_jax.nn.devices import is_on_cpu

MASKED = -1e9
_UNROLLED = 10


def scan_steps(step: Callable[..., Any], first: Any, each: Any, *, reverse: bool = False) -> Any:
    """Returns `lax.scan` over steps that are each too small to keep an accelerator busy.

    There a turn of the loop costs more than its arithmetic, so each turn takes several steps.
    """
    return lax.scan(step, first, each, reverse=reverse, unroll=1 if is_on_cpu() else _UNROLLED)


def apart_on_cpu(arrays: Any) -> Any:
    """Keeps XLA from fusing across `arrays` on a CPU, where it would then vectorise neither side.

    An accelerator gains by every fusion, since each saves starting a kernel.
    """
    return lax.optimization_barrier(arrays) if is_on_cpu() else arrays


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


def dense(features: int, *, use_bias: bool = False, **options: Any) -> nn.Dense:
    """Returns an `nn.Dense` that multiplies by `product`, and so trains more quickly on a CPU."""
    return nn.Dense(
        features, use_bias=use_bias, dot_general=lambda x, w, *_, **__: product(x, w), **options
    )


@jax.custom_vjp
def product(inputs: Array, kernel: Array) -> Array:
    """Returns `inputs @ kernel`, with a gradient that is quicker on a CPU."""
    return kernels.times(inputs, kernel)


def kernel_gradient(
    inputs: Float[Array, "*batch inner"], cotangent: Float[Array, "*batch columns"]
) -> Float[Array, "inner columns"]:
    """Returns the gradient of a product's right side, summed over all its rows."""
    rows, d_rows = (x.reshape(-1, x.shape[-1]) for x in (inputs, cotangent))
    # XLA would fuse the transposition with dropout or a norm, and then vectorise neither.
    columns = lax.optimization_barrier(lax.optimization_barrier(rows).T)
    return kernels.times(columns, d_rows)


def _product_backward(saved: tuple[Array, Array], cotangent: Array) -> tuple[Array, Array]:
    inputs, kernel = saved
    return kernels.times(cotangent, kernel.T), kernel_gradient(inputs, cotangent)


product.defvjp(lambda *factors: (product(*factors), factors), _product_backward)


def recomputed(function: Callable[..., Any], remat: bool) -> Callable[..., Any]:
    """A function of a module and arrays. With `remat`, its gradient runs it again."""
    return nn.remat(function) if remat else function

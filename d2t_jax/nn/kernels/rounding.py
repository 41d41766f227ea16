"""Products whose factors are rounded to bfloat16, while all else stays float32.

This is what training in bfloat16 means on a CPU. Such a processor can multiply in that type, at
twice the rate, but has to convert a value back for any other arithmetic.
"""

import contextlib
from collections.abc import Iterator

import jax
import jax.numpy as jnp
from jax import Array, lax
from jaxtyping import Float

from d2t_jax.nn.kernels import native

_PRECISION = "bfloat16"


@contextlib.contextmanager
def rounded_products() -> Iterator[None]:
    """Lets `pack` and `times` round their factors in the functions that are traced meanwhile.

    The choice is held in JAX's own setting, so that it is a part of every key in JAX's caches.
    """
    with jax.default_matmul_precision(_PRECISION):
        yield


def is_on() -> bool:
    """Returns whether factors are rounded here. A processor that would gain nothing keeps them."""
    is_asked = jax.default_matmul_precision.value == _PRECISION
    return is_asked and native.why_off() is None and native.tiling_for("bfloat16") is not None


def times(
    rows: Float[Array, "*batch inner"], matrix: Float[Array, "inner columns"]
) -> Float[Array, "*batch columns"]:
    """Returns `rows @ matrix`, for a matrix that is used once and so is not worth packing."""
    if not is_on():
        return rows @ matrix
    flat = rows.reshape(-1, rows.shape[-1])
    product = jnp.matmul(_rounded(flat), _rounded(matrix), preferred_element_type=jnp.float32)
    # XLA would fold a later transposition into the product, and then have no kernel for it.
    return lax.optimization_barrier(product).reshape(*rows.shape[:-1], -1)


def _rounded(matrix: Array) -> Array:
    """Flattening hides a transposition, on seeing which XLA would multiply in float32 again."""
    return lax.optimization_barrier(matrix.ravel().astype(jnp.bfloat16)).reshape(matrix.shape)


def in_pairs(values: Array, axis: int) -> Array:
    """Returns 32-bit words, each of which holds two values in bfloat16.

    The axis is folded in half, so that a word's values lie half of it apart. A product may add
    its terms in any order, and XLA reads two runs more quickly than every second value.
    """
    spare = [(0, size % 2 if index == axis else 0) for index, size in enumerate(values.shape)]
    bits = lax.bitcast_convert_type(jnp.pad(values, spare), jnp.uint32)
    halves = (bits + 0x8000) >> 16  # A bfloat16 is the upper half of a float32.
    first, second = jnp.split(halves, 2, axis)
    return first | second << 16

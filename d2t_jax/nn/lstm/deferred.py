"""Products within a loop, whose matrix gets its gradient by one large product after the loop.

Differentiating a loop would add to the whole matrix's gradient at every step. Here each step has a
slot, which is a pair of arrays of zeros. The gradient of a step's product hands its two factors
back in that slot, and the gradient of making the slots multiplies those of all steps at once.

    ready, slots = ready_of(matrix), slots_of(matrix, shape)  # Before a loop over the slots.
    rows @ Deferred(ready, slot)                              # In it, once a step.
"""

import dataclasses
import functools
from typing import NamedTuple

import jax
import jax.numpy as jnp
from jax import Array, lax
from jaxtyping import Float

from d2t_jax.nn import kernels
from d2t_jax.nn.economy import kernel_gradient


class Ready(NamedTuple):
    """A matrix in the forms that a product and its gradient need. It takes no gradient itself."""

    matrix: kernels.Matrix
    transposed: kernels.Matrix

    def swapped(self) -> "Ready":
        """Returns the transposed matrix, which shares this one's memory."""
        return Ready(self.transposed, self.matrix)


class Slot(NamedTuple):
    """Zeros in the shapes of a product's left side and of its result."""

    rows: Array
    result: Array


@dataclasses.dataclass(frozen=True)
class Deferred:
    """What stands on the right of `@` in one step."""

    ready: Ready
    slot: Slot

    __array_ufunc__ = None  # So NumPy's arrays, like JAX's, leave `rows @ self` to this class.

    def __rmatmul__(self, rows: Array) -> Array:
        return _times(rows, self.ready, self.slot)


def ready_of(matrix: Float[Array, "*batch inner columns"]) -> Ready:
    fixed = lax.stop_gradient(matrix)
    return lax.optimization_barrier(Ready(kernels.pack(fixed), kernels.pack(fixed.mT)))


@functools.partial(jax.custom_vjp, nondiff_argnums=(1,))
def slots_of(matrix: Float[Array, "*batch inner columns"], shape: tuple[int, ...]) -> Slot:
    """Returns a slot for each step, through which the matrix gets its gradient.

    `shape` is the number of steps, and then the shape of a step's left side without its last axis.
    For a batch of matrices, that is `(steps, batch, rows)`.
    """
    return Slot(*(jnp.zeros((*shape, size), matrix.dtype) for size in matrix.shape[-2:]))


def _slots_backward(shape: tuple[int, ...], matrix: Array, factors: Slot) -> tuple[Array]:
    if matrix.ndim == 3:
        return (jnp.einsum("tbri,tbro->bio", *factors),)
    return (kernel_gradient(*factors),)


slots_of.defvjp(lambda matrix, shape: (slots_of(matrix, shape), matrix), _slots_backward)


@jax.custom_vjp
def _times(rows: Array, ready: Ready, slot: Slot) -> Array:
    return rows @ ready.matrix


def _times_backward(saved: tuple[Array, Ready], cotangent: Array) -> tuple[Array, None, Slot]:
    rows, ready = saved
    return cotangent @ ready.transposed, None, Slot(rows, cotangent)


_times.defvjp(lambda rows, ready, slot: (rows @ ready.matrix, (rows, ready)), _times_backward)

"""A matrix that is prepared once for many products of few rows, as in a search or a recurrence.

XLA's CPU product copies its right side into narrow panels every time, which costs as much as the
arithmetic when there are few rows. `pack` makes those panels once, and `times` multiplies by them.
Wherever the native kernel cannot run, both fall back to plain JAX, which is also its reference.
"""

import dataclasses
from typing import TYPE_CHECKING, Any

import jax
import jax.numpy as jnp
from jax import Array
from jaxtyping import Float

from d2t_jax.nn.kernels import native

if TYPE_CHECKING:
    from d2t_jax.nn.kernels.tiles import Tiling

# x86 adds two products of bytes in 16 bits, and 2 * 255 * 63 is the most that fits.
_LARGEST_WEIGHT, _LARGEST_VALUE = 63, 255
_LEAST_PACKED = 1 << 17  # A smaller matrix stays in the cache, and XLA's copy of it is cheap.


@jax.tree_util.register_dataclass
@dataclasses.dataclass(frozen=True)
class Packed:
    """A matrix, or a batch of them.

    Attributes:
        values: Its panels if it has a `tiling`, and otherwise the matrix as it is.
        scales: For int8, what each column's integers are multiplied by.
        sums: For int8, the sum of each column.
    """

    values: Array
    scales: Array | None
    sums: Array | None
    columns: int = dataclasses.field(metadata={"static": True})
    tiling: "Tiling | None" = dataclasses.field(metadata={"static": True})


def pack(matrix: Float[Array, "*batch inner columns"], *, int8: bool = False) -> Packed:
    """Returns a matrix as `times` takes it. With `int8`, its values are rounded to seven bits."""
    is_worthwhile = matrix.size >= _LEAST_PACKED and matrix.dtype == jnp.float32
    tiling = native.tiling_for(is_int8=int8) if is_worthwhile and native.is_available() else None
    return pack_as(matrix, tiling, int8=int8)


def pack_as(matrix: Any, tiling: "Tiling | None", *, int8: bool) -> Packed:
    """Does what `pack` does, for a given tiling. It takes NumPy's arrays as well as JAX's."""
    xp, columns, scales, sums = matrix.__array_namespace__(), matrix.shape[-1], None, None
    if int8:
        scales = xp.maximum(abs(matrix).max(-2, keepdims=True), 1e-30) / _LARGEST_WEIGHT
        matrix = xp.rint(matrix / scales).astype(xp.int8)
        sums = matrix.sum(-2, keepdims=True, dtype=xp.float32) * scales
    if tiling:
        group, matrix = 4 if int8 else 1, matrix.reshape(-1, *matrix.shape[-2:])
        spare = ((0, 0), (0, -matrix.shape[1] % group), (0, -columns % tiling.width))
        matrix = xp.pad(matrix, spare) if any(map(any, spare)) else matrix
        cut = matrix.reshape(len(matrix), -1, group, matrix.shape[2] // tiling.width, tiling.width)
        matrix = cut.transpose(0, 3, 1, 4, 2).reshape(len(cut), cut.shape[3], -1)
    return Packed(matrix, scales, sums, columns, tiling)


def times(rows: Float[Array, "*batch row inner"], matrix: Packed) -> Array:
    """Returns `rows @ matrix`. It has no gradient."""
    if matrix.scales is None or matrix.sums is None:
        return _product(rows, matrix, rows.dtype)
    # Each row is rounded to a byte over its own range, so no row affects another.
    least = rows.min(-1, keepdims=True)
    step = jnp.maximum(rows.max(-1, keepdims=True) - least, 1e-30) / _LARGEST_VALUE
    whole = _product(((rows - least) / step + 0.5).astype(jnp.uint8), matrix, jnp.int32)
    return whole * matrix.scales * step + least * matrix.sums


def _product(rows: Array, matrix: Packed, dtype: Any) -> Array:
    if matrix.tiling is None:
        return jnp.matmul(rows, matrix.values, preferred_element_type=dtype)
    left = rows.reshape(len(matrix.values), -1, rows.shape[-1])
    if matrix.tiling.is_int8:
        left = jnp.pad(left, ((0, 0), (0, 0), (0, -left.shape[-1] % 4)))
        left = jax.lax.bitcast_convert_type(left.reshape(*left.shape[:2], -1, 4), jnp.int32)
    width = matrix.values.shape[1] * matrix.tiling.width
    result = jax.ShapeDtypeStruct((*left.shape[:2], width), dtype)
    out: Any = jax.ffi.ffi_call(native.target_of(matrix.tiling), result)(left, matrix.values)
    return out[..., : matrix.columns].reshape(*rows.shape[:-1], -1)

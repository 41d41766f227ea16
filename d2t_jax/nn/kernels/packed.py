"""A matrix that is prepared once for many products of few rows, as in a search or a recurrence.

XLA's CPU product copies its right side into narrow panels every time, which costs as much as the
arithmetic when there are few rows. `pack` makes those panels once.
"""

import dataclasses
from typing import TYPE_CHECKING, Any

import jax
import jax.numpy as jnp
from jax import Array
from jaxtyping import Float

from d2t_jax.nn.kernels import native, rounding

if TYPE_CHECKING:
    from d2t_jax.nn.kernels.tiles import Kind, Tiling

# x86 adds two products of bytes in 16 bits, and 2 * 255 * 63 is the most that fits.
_LARGEST_WEIGHT, _LARGEST_VALUE = 63, 255
LEAST_PACKED = 1 << 17  # A smaller matrix stays in the cache, and XLA's copy of it is cheap.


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

    __array_ufunc__ = None  # So NumPy's arrays, like JAX's, leave `rows @ packed` to this class.

    def __rmatmul__(self, rows: Float[Array, "*batch row inner"]) -> Array:
        """Returns `rows @ self`. It has no gradient."""
        if self.scales is None or self.sums is None:
            return _product(rows, self, rows.dtype)
        # Each row is rounded to a byte over its own range, so no row affects another.
        least = rows.min(-1, keepdims=True)
        step = jnp.maximum(rows.max(-1, keepdims=True) - least, 1e-30) / _LARGEST_VALUE
        whole = _product(((rows - least) / step + 0.5).astype(jnp.uint8), self, jnp.int32)
        return whole * self.scales * step + least * self.sums


Matrix = Array | Packed  # What may stand on the right of `@`.


def pack(matrix: Float[Array, "*batch inner columns"], *, int8: bool = False) -> Matrix:
    """Returns the matrix in the form that is quickest for many products `rows @ matrix`.

    That is the matrix itself if it is small or the kernels are off. With `int8`, its values are
    rounded to seven bits in any case. Within `rounded_products`, they are rounded to bfloat16.
    """
    is_worthwhile = matrix.size >= LEAST_PACKED and matrix.dtype == jnp.float32
    if is_worthwhile and native.why_off() is None:
        floats: Kind = "bfloat16" if rounding.is_on() else "float32"
        return pack_as(matrix, native.tiling_for("int8" if int8 else floats), int8=int8)
    return pack_as(matrix, None, int8=True) if int8 else matrix


def pack_as(matrix: Any, tiling: "Tiling | None", *, int8: bool) -> Packed:
    """Packs a matrix of NumPy's or JAX's for a given tiling, or with None for plain JAX."""
    xp, columns, scales, sums = matrix.__array_namespace__(), matrix.shape[-1], None, None
    if int8:
        scales = xp.maximum(abs(matrix).max(-2, keepdims=True), 1e-30) / _LARGEST_WEIGHT
        matrix = xp.rint(matrix / scales).astype(xp.int8)
        sums = matrix.sum(-2, keepdims=True, dtype=xp.float32) * scales
    return Packed(_panels(matrix, tiling) if tiling else matrix, scales, sums, columns, tiling)


def _panels(matrix: Any, tiling: "Tiling") -> Any:
    """Cuts each matrix of a batch into the panels that `tiles.py` describes."""
    in_a_word = tiling.in_a_word
    matrix = matrix.reshape(-1, *matrix.shape[-2:])
    if tiling.kind == "bfloat16":
        matrix, in_a_word = rounding.in_pairs(matrix, axis=1), 1
    spare_rows, spare_columns = -matrix.shape[1] % in_a_word, -matrix.shape[2] % tiling.width
    if spare_rows or spare_columns:
        widths = ((0, 0), (0, spare_rows), (0, spare_columns))
        matrix = matrix.__array_namespace__().pad(matrix, widths)
    batch, panels = len(matrix), matrix.shape[2] // tiling.width
    cut = matrix.reshape(batch, -1, in_a_word, panels, tiling.width)
    return cut.transpose(0, 3, 1, 4, 2).reshape(batch, panels, -1)


def _product(rows: Array, matrix: Packed, dtype: Any) -> Array:
    if matrix.tiling is None:
        return jnp.matmul(rows, matrix.values, preferred_element_type=dtype)
    left = rows.reshape(len(matrix.values), -1, rows.shape[-1])
    if matrix.tiling.kind == "bfloat16":
        left = rounding.in_pairs(left, axis=2)
    if matrix.tiling.kind == "int8":
        left = jnp.pad(left, ((0, 0), (0, 0), (0, -left.shape[-1] % 4)))
        left = jax.lax.bitcast_convert_type(left.reshape(*left.shape[:2], -1, 4), jnp.int32)
    width = matrix.values.shape[1] * matrix.tiling.width
    result = jax.ShapeDtypeStruct((*left.shape[:2], width), dtype)
    out: Any = jax.ffi.ffi_call(native.target_of(matrix.tiling), result)(left, matrix.values)
    return out[..., : matrix.columns].reshape(*rows.shape[:-1], -1)

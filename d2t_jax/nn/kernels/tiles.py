"""The arithmetic of a product: a few rows times one panel of a matrix, held in registers.

A panel is two vectors wide, and lies row after row in memory. Everything is counted in 32-bit
words, which hold one float32, or two bfloat16 or four int8 values of one row or column.
"""

from typing import Any, Literal, NamedTuple

from llvmlite import ir

from d2t_jax.nn.kernels.ir import BYTE, HALF, VOID, Function, Number

WORD = 4
Kind = Literal["float32", "bfloat16", "int8"]
_ROWS_AT_ONCE = 80  # So many rows stay in the cache while the panels pass.
# By lanes: the instructions that multiply bytes and add them in pairs, then in fours.
_BYTE_PRODUCTS = {
    8: ("llvm.x86.avx2.pmadd.ub.sw", "llvm.x86.avx2.pmadd.wd"),
    16: ("llvm.x86.avx512.pmaddubs.w.512", "llvm.x86.avx512.pmaddw.d.512"),
}


class Tiling(NamedTuple):
    """How a product is cut up for one processor.

    Attributes:
        lanes: The words of a vector.
        rows: The most that are multiplied at once.
        kind: The type of the factors.
        has_vnni: One instruction multiplies bytes and adds them in fours, where others take three.
    """

    lanes: int
    rows: int
    kind: Kind
    has_vnni: bool = False

    @property
    def width(self) -> int:
        return 2 * self.lanes

    @property
    def in_a_word(self) -> int:
        return {"float32": 1, "bfloat16": 2, "int8": 4}[self.kind]


class Product(NamedTuple):
    """The addresses and sizes of `[batch, rows, inner] @ [batch, panels, inner, width]`."""

    left: Number
    right: Number
    out: Number
    batch: Number
    rows: Number
    inner: Number
    panels: Number

    def units(self) -> Number:
        """Returns into how many parts `multiply_unit` divides the work."""
        return self.batch * self.rows.parts(_ROWS_AT_ONCE) * self.panels


def multiply_unit(f: Function, tiling: Tiling, product: Product, unit: Number) -> None:
    """Emits the product of one group of rows with one panel."""
    groups, panel = product.rows.parts(_ROWS_AT_ONCE), unit % product.panels
    matrix, group = unit // product.panels // groups, unit // product.panels % groups
    start = product.rows * group // groups
    rows, first = product.rows * (group + 1) // groups - start, matrix * product.rows + start
    line = tiling.width * WORD
    right = product.right + (matrix * product.panels + panel) * product.inner * line
    blocks, out_stride = rows.parts(tiling.rows), product.panels * line
    with f.each(0, blocks) as block:  # The blocks are as even as can be: 25 rows are 5 times 5.
        row = first + rows * block // blocks
        count = first + rows * (block + 1) // blocks - row
        # Each block fetches its share of the next panel, so that memory and arithmetic overlap.
        pace = (blocks + (line - 1)) // blocks
        ahead = right + product.inner * (pace * block + line)
        left, out = product.left + row * product.inner * WORD, product.out + row * out_stride
        for size in range(1, tiling.rows + 1):
            with f.if_then(count.equals(size)):
                places = (left, right, out + panel * line, product.inner, out_stride, ahead, pace)
                f.invoke_named(_tile(f.module, tiling, size), VOID, *places)


def _tile(module: ir.Module, tiling: Tiling, rows: int) -> str:
    """Defines the function that multiplies so many rows by a panel, and returns its name."""
    f = Function(module, f"tile_{rows}", 7)
    f.function.attributes.add("noinline")  # Its loop needs all the registers.
    left, right, out, inner, out_stride, ahead, pace = f.arguments
    word = ir.FloatType() if tiling.kind == "float32" else HALF
    vector, size = ir.VectorType(word, tiling.lanes), tiling.lanes * WORD
    totals = ir.VectorType(HALF if tiling.kind == "int8" else ir.FloatType(), tiling.lanes)
    sums = [[f.variable(ir.Constant(totals, None)) for _ in range(2)] for _ in range(rows)]
    with f.each(0, inner) as k:
        for offset in range(0, 2 * size, 64):
            wanted = (ahead + k * pace + offset).pointer
            f.invoke_named("llvm.prefetch.p0", VOID, wanted, HALF(0), HALF(2), HALF(1))
        weights = [f.read(right + (k * 2 + half) * size, vector) for half in range(2)]
        for row, places in enumerate(sums):
            value = f.read(left + (inner * row + k) * WORD, word)
            one = f.insert_element(ir.Constant(vector, None), value, HALF(0))
            spread = f.shuffle_vector(
                one, one, ir.Constant(ir.VectorType(HALF, tiling.lanes), None)
            )
            for place, own in zip(places, weights, strict=True):
                f.store(_multiply_add(f, tiling, spread, own, f.load(place)), place)
    for row, places in enumerate(sums):
        for half, place in enumerate(places):
            f.write(out + out_stride * row + half * size, f.load(place))
    f.ret_void()
    return f.function.name


def _multiply_add(f: Function, tiling: Tiling, values: Any, weights: Any, total: Any) -> Any:
    lanes = tiling.lanes
    if tiling.kind == "float32":
        return f.invoke_named(f"llvm.fmuladd.v{lanes}f32", total.type, values, weights, total)
    if tiling.kind == "bfloat16":
        by_twos = "llvm.x86.avx512bf16.dpbf16ps.512"
        return f.invoke_named(by_twos, total.type, total, values, weights)
    if tiling.has_vnni:
        return f.invoke_named("llvm.x86.avx512.vpdpbusd.512", total.type, total, values, weights)
    by_pairs, by_fours = _BYTE_PRODUCTS[lanes]
    shorts, octets = ir.VectorType(ir.IntType(16), 2 * lanes), ir.VectorType(BYTE, 4 * lanes)
    pairs = f.invoke_named(by_pairs, shorts, f.bitcast(values, octets), f.bitcast(weights, octets))
    ones = ir.Constant(shorts, [1] * (2 * lanes))
    return f.add(total, f.invoke_named(by_fours, total.type, pairs, ones))

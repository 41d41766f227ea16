"""A little structure over llvmlite's builder, so that a kernel reads like a loop nest."""

import contextlib
from collections.abc import Callable, Iterator
from typing import Any

from llvmlite import ir

INT, HALF, BYTE, POINTER, VOID = (
    *(ir.IntType(bits) for bits in (64, 32, 8)),
    ir.PointerType(),
    ir.VoidType(),
)


class Function(ir.IRBuilder):
    """Builds one function. Its arguments are 64-bit integers, and so are addresses."""

    def __init__(self, module: ir.Module, name: str, arguments: int, returns: Any = VOID) -> None:
        function = ir.Function(module, ir.FunctionType(returns, [INT] * arguments), name)
        super().__init__(function.append_basic_block())
        self.arguments = [Number(self, argument) for argument in function.args]

    def read(self, address: "Number", kind: Any = INT) -> Any:
        value = self.load(address.pointer, typ=kind, align=4)
        return Number(self, value) if kind is INT else value

    def write(self, address: "Number", value: Any) -> None:
        self.store(plain(value), address.pointer, align=4)

    def variable(self, first: Any) -> Any:
        """Returns the place of a local variable, which LLVM will keep in a register."""
        with self.goto_block(self.function.entry_basic_block):
            self.position_at_start(self.block)
            place = self.alloca(plain(first).type)
        self.store(plain(first), place)
        return place

    def on_stack(self, *words: Any) -> "Number":
        """Returns the address of a structure of 64-bit words, which lasts until the return."""
        place = self.variable(ir.Constant(ir.ArrayType(INT, len(words)), None))
        address = Number(self, self.ptrtoint(place, INT))
        for index, word in enumerate(words):
            self.write(address + 8 * index, word)
        return address

    def invoke_named(self, name: str, returns: Any, *arguments: Any) -> Any:
        """Calls a function of this module, of the C library or of LLVM."""
        values = [plain(argument) for argument in arguments]
        kind = ir.FunctionType(returns, [value.type for value in values])
        result = self.call(
            self.module.globals.get(name) or ir.Function(self.module, kind, name), values
        )
        return Number(self, result) if returns is INT else result

    def invoke_at(self, address: "Number", argument: "Number") -> "Number":
        function = self.inttoptr(address.value, ir.FunctionType(INT, [INT]).as_pointer())
        return Number(self, self.call(function, [argument.value]))

    def increase(self, address: "Number", by: Any) -> "Number":
        """Adds to a word that threads share, and returns what it was."""
        return Number(self, self.atomic_rmw("add", address.pointer, plain(by), "acq_rel"))

    @contextlib.contextmanager
    def repeat(self, condition: Callable[[], Any]) -> Iterator[None]:
        """A `while` loop."""
        test, body, after = (self.append_basic_block() for _ in range(3))
        self.branch(test)
        self.position_at_end(test)
        self.cbranch(condition(), body, after)
        self.position_at_end(body)
        yield
        self.branch(test)
        self.position_at_end(after)

    @contextlib.contextmanager
    def each(self, start: Any, stop: Any) -> Iterator["Number"]:
        """A `for` loop over a range."""
        place = self.variable(start)
        with self.repeat(lambda: Number(self, self.load(place)) < stop):
            yield (index := Number(self, self.load(place)))
            self.store((index + 1).value, place)


class Number:
    """A 64-bit integer of a function, with Python's operators."""

    def __init__(self, function: Function, value: Any) -> None:
        self._function, self.value = function, value

    def __add__(self, other: Any) -> "Number":
        return self._with(self._function.add, other)

    def __sub__(self, other: Any) -> "Number":
        return self._with(self._function.sub, other)

    def __mul__(self, other: Any) -> "Number":
        return self._with(self._function.mul, other)

    def __floordiv__(self, other: Any) -> "Number":
        return self._with(self._function.udiv, other)

    def __mod__(self, other: Any) -> "Number":
        return self._with(self._function.urem, other)

    def __lt__(self, other: Any) -> Any:
        return self._function.icmp_signed("<", self.value, plain(other))

    def __gt__(self, other: Any) -> Any:
        return self._function.icmp_signed(">", self.value, plain(other))

    def equals(self, other: Any) -> Any:
        return self._function.icmp_signed("==", self.value, plain(other))

    def at_most(self, other: Any) -> "Number":
        return Number(self._function, self._function.select(self < other, self.value, plain(other)))

    def parts(self, size: Any) -> "Number":
        """Returns the quotient, rounded up."""
        return (self + size - 1) // size

    def word(self, index: int) -> "Number":
        """Returns a 64-bit field of the structure at this address."""
        return self._function.read(self + 8 * index)

    @property
    def pointer(self) -> Any:
        return self._function.inttoptr(self.value, POINTER)

    def _with(self, operation: Callable[..., Any], other: Any) -> "Number":
        return Number(self._function, operation(self.value, plain(other)))


def plain(value: Any) -> Any:
    return value.value if isinstance(value, Number) else INT(value) if type(value) is int else value

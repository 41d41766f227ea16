"""The function that XLA calls for a product. It shares the work among XLA's own threads.

It follows the C interface in jaxlib's `xla/ffi/api/c_api.h`, whose structures are read here as
64-bit words. No thread waits for another to start: each takes the next part until none is left,
so the caller does it all if the others are busy.
"""

from llvmlite import ir

from d2t_jax.nn.kernels.ir import HALF, INT, VOID, Function, Number
from d2t_jax.nn.kernels.tiles import Product, Tiling, multiply_unit

NAME = "multiply"
_EXTENSION, _API, _CONTEXT, _ARGUMENTS, _RESULTS = 1, 2, 3, 9, 14  # In XLA_FFI_CallFrame.
_DATA, _DIMENSIONS = 3, 5  # In XLA_FFI_Buffer.
_SCHEDULE, _COUNT_THREADS = 17, 18  # In XLA_FFI_Api.
_METADATA, _VERSION = 3, 3  # In XLA_FFI_Metadata_Extension, and in XLA_FFI_Metadata.
# A job is a `Product`, and then these words.
_GRAIN, _NEXT, _DONE, _USERS, _JOB_WORDS = range(len(Product._fields), len(Product._fields) + 5)
_WORK_OF_A_PART = 1 << 15  # In rows times inner words: some tens of microseconds.


def module_of(tiling: Tiling, version: tuple[int, ...]) -> ir.Module:
    """Returns the code of a handler, which tells XLA that it follows that interface version."""
    module = ir.Module()
    _define_work(module, tiling)
    _define_handler(module, version, _define_helper(module))
    return module


def _define_work(module: ir.Module, tiling: Tiling) -> None:
    f = Function(module, "work", 1)
    (job,) = f.arguments
    product = Product(*map(job.word, range(len(Product._fields))))
    grain, units, taken = job.word(_GRAIN), product.units(), f.variable(0)

    def take() -> ir.Value:
        f.store((start := f.increase(job + 8 * _NEXT, grain)).value, taken)
        return start < units

    with f.repeat(take):
        start = Number(f, f.load(taken))
        stop = (start + grain).at_most(units)
        with f.each(start, stop) as unit:
            multiply_unit(f, tiling, product, unit)
        f.increase(job + 8 * _DONE, stop - start)
    f.ret_void()


def _define_helper(module: ir.Module) -> ir.Function:
    f = Function(module, "help", 1)
    f.invoke_named("work", VOID, *f.arguments)
    _leave(f, *f.arguments)
    f.ret_void()
    return f.function


def _leave(f: Function, job: Number) -> None:
    """A helper may start after the product is done, so the last thread to leave frees the job."""
    with f.if_then(f.increase(job + 8 * _USERS, -1).equals(1)):
        f.invoke_named("free", VOID, job.pointer)


def _define_handler(module: ir.Module, version: tuple[int, ...], helper: ir.Function) -> None:
    f = Function(module, NAME, 1, INT)
    (frame,) = f.arguments
    _answer_version(f, frame.word(_EXTENSION), version)
    left, right = (frame.word(_ARGUMENTS).word(index) for index in range(2))
    addresses = (buffer.word(_DATA) for buffer in (left, right, frame.word(_RESULTS).word(0)))
    sizes = map(left.word(_DIMENSIONS).word, range(3))
    product = Product._make((*addresses, *sizes, right.word(_DIMENSIONS).word(1)))
    api, context, threads = frame.word(_API), frame.word(_CONTEXT), f.on_stack(1)
    error = f.invoke_at(api.word(_COUNT_THREADS), f.on_stack(32, 0, context, threads))
    with f.if_then(error > 0):
        f.ret(error.value)
    units = product.units()
    work = product.batch * product.rows * product.inner * product.panels
    parts = work.parts(_WORK_OF_A_PART).at_most(threads.word(0) * 16).at_most(units)
    users = parts.at_most(threads.word(0))
    job = Number(f, f.ptrtoint(f.invoke_named("malloc", ir.PointerType(), 8 * _JOB_WORDS), INT))
    for index, word in enumerate((*product, units.parts(parts), 0, 0, users)):
        f.write(job + 8 * index, word)
    request = f.on_stack(40, 0, context, f.ptrtoint(helper, INT), job)
    with f.each(1, users):
        f.invoke_at(api.word(_SCHEDULE), request)
    f.invoke_named("work", VOID, job)
    done = (job + 8 * _DONE).pointer
    with f.repeat(lambda: Number(f, f.load_atomic(done, "acquire", 8, typ=INT)) < units):
        f.invoke_named("sched_yield", HALF)  # A helper in mid-part may be waiting for this core.
    _leave(f, job)
    f.ret(INT(0))


def _answer_version(f: Function, extension: Number, version: tuple[int, ...]) -> None:
    """XLA's first call has an extension, and only asks which interface the handler follows."""
    with (
        f.if_then(extension > 0),
        f.if_then(f.icmp_signed("==", f.read(extension + 8, HALF), HALF(1))),
    ):
        metadata = extension.word(_METADATA)
        words = (24, 0, version[0] | version[1] << 32, 0, 0)  # Then no traits, and no state.
        for index, word in enumerate(words, _VERSION - 2):
            f.write(metadata + 8 * index, word)
        f.ret(INT(0))

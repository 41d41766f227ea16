"""The most arithmetic that the machine can do in a second, for each number type.

No library's matrix product is the limit of a CPU, since another may be faster. So on x86-64 every
core runs a loop of nothing but independent multiply-adds on registers. Elsewhere, as on an
accelerator, a large product stands for the limit.
"""

import ctypes
import os
import platform
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import jax
import jax.numpy as jnp

from d2t_jax.nn.kernels import native
from speed.measure import Work

_SUMS = 12  # So many are in flight that no instruction waits for an earlier one.
_TURNS = 30_000_000  # About a tenth of a second.
# Each adds products of the registers 14 and 15 to one sum. `r` is a register's kind, such as %zmm.
_FLOATS = ["vfmadd231ps {r}14, {r}15, {r}{sum}"]
_BYTES_WITH_VNNI = ["vpdpbusd {r}14, {r}15, {r}{sum}"]
_BYTES = [
    "vpmaddubsw {r}14, {r}15, {r}13",
    "vpmaddwd {r}13, {r}15, {r}13",
    "vpaddd {r}13, {r}{sum}, {r}{sum}",
]
_FUNCTION = """
define void @spin() {{
  call void asm sideeffect "{assembly}", "~{{rcx}},~{{flags}}"()
  ret void
}}
"""


def float32(folder: Path) -> Work:
    return _on_registers(jnp.float32) or _large_product(jnp.float32, jnp.float32)


def int8(folder: Path) -> Work:
    return _on_registers(jnp.int8) or _large_product(jnp.int8, jnp.int32)


def _on_registers(dtype: type) -> Work | None:
    """Returns the loop, or None if the device is no x86-64 processor with AVX2."""
    if jax.default_backend() != "cpu" or platform.machine() != "x86_64":
        return None
    from llvmlite import binding

    has = binding.get_host_cpu_features()
    if not (has["avx2"] and has["fma"]):
        return None
    register, width = ("%zmm", 64) if has["avx512bw"] else ("%ymm", 32)  # In bytes.
    if dtype == jnp.float32:
        instructions = _FLOATS
    else:
        instructions = _BYTES_WITH_VNNI if has["avx512vnni"] else _BYTES
    body = [line.format(r=register, sum=sum_) for sum_ in range(_SUMS) for line in instructions]
    loop = ["vzeroall", f"mov $${_TURNS}, %rcx", "1:", *body, "dec %rcx", "jnz 1b", "vzeroupper"]

    machine = native.machine_for(binding.get_host_cpu_name(), has.flatten())
    binding.initialize_native_asmparser()
    module = binding.parse_assembly(_FUNCTION.format(assembly="; ".join(loop)))
    engine = binding.create_mcjit_compiler(module, machine)
    engine.finalize_object()
    cores = len(os.sched_getaffinity(0))

    def run() -> str:
        spin = ctypes.CFUNCTYPE(None)(engine.get_function_address("spin"))
        with ThreadPoolExecutor(cores) as pool:
            list(pool.map(lambda _: spin(), range(cores)))
        return f"multiply-adds on the registers of {cores} cores"

    products = width // jnp.dtype(dtype).itemsize
    return Work(run, operations=2.0 * products * _SUMS * _TURNS * cores)


def _large_product(dtype: type, sums: type) -> Work:
    size = 2048 if jax.default_backend() == "cpu" else 16384
    square = jnp.ones((size, size), dtype)
    multiply = jax.jit(lambda x: jnp.matmul(x, x, precision="highest", preferred_element_type=sums))

    def run() -> str:
        multiply(square).block_until_ready()
        return f"a large matrix product on {jax.devices()[0].device_kind}"

    return Work(run, operations=2.0 * size**3)

"""The native product against NumPy, in every tiling that it has."""

from concurrent.futures import ThreadPoolExecutor

import jax
import jax.numpy as jnp
import numpy as np
import pytest

from d2t_jax.nn.kernels import native, packed
from d2t_jax.nn.kernels.packed import pack, pack_as, times

pytest.importorskip("llvmlite", reason="the kernels are for Linux on x86-64")
if not (native.is_available() and native.tiling_for(is_int8=False)):
    pytest.skip("the kernels do not run on this machine", allow_module_level=True)

from d2t_jax.nn.kernels.tiles import Tiling

# LLVM splits wide float vectors for a narrower processor, so both run on any that has AVX2.
FLOAT_TILINGS = [Tiling(8, 5, False), Tiling(16, 7, False)]


def factors(seed):
    chance = np.random.default_rng(seed)
    batch, rows, inner, columns = (int(chance.integers(1, most)) for most in (4, 200, 300, 150))
    rows = (1, 7, 80, 81, rows)[min(seed, 4)]
    return (
        chance.normal(size=(batch, rows, inner)).astype(np.float32),
        chance.normal(size=(batch, inner, columns)).astype(np.float32),
    )


@pytest.mark.parametrize("tiling", [*FLOAT_TILINGS, None])
@pytest.mark.parametrize("seed", range(8))
def test_any_shape_gives_numpys_product(tiling, seed):
    rows, matrix = factors(seed)
    found = jax.jit(times)(rows, pack_as(matrix, tiling, int8=False))
    np.testing.assert_allclose(found, rows @ matrix, atol=2e-4)


@pytest.mark.parametrize("seed", range(8))
def test_int8_gives_plain_jaxs_integers_and_is_near_the_product(seed):
    rows, matrix = factors(seed)
    ours, plain = (
        jax.jit(times)(rows, pack_as(matrix, tiling, int8=True))
        for tiling in (native.tiling_for(is_int8=True), None)
    )
    np.testing.assert_allclose(ours, plain, atol=1e-3)
    assert np.linalg.norm(ours - rows @ matrix) < 0.03 * np.linalg.norm(rows @ matrix)


def test_the_largest_bytes_do_not_overflow():
    rows, matrix = np.ones((1, 64), np.float32), np.ones((64, 3), np.float32)
    rows[0, 0] = 0
    found = times(jnp.array(rows), pack_as(matrix, native.tiling_for(is_int8=True), int8=True))
    np.testing.assert_allclose(found, 63, rtol=1e-5)


@pytest.mark.parametrize(
    ("is_int8", "instruction"), [(False, "vfmadd231ps"), (True, "vpmaddubsw")], ids=str
)
def test_avx_512_keeps_its_sums_in_wide_registers(is_int8, instruction):
    machine = native.machine_for("skylake-avx512")
    lines = machine.emit_assembly(native.optimised(Tiling(16, 7, is_int8), machine)).splitlines()
    assert sum(instruction in line and "%zmm" in line for line in lines) >= 2 * sum(range(8))
    assert not any("%zmm" in line and "(%rsp)" in line for line in lines)


def test_threads_and_loops_share_the_kernel():
    chance = np.random.default_rng(0)
    matrix = chance.normal(0, 0.04, (512, 512)).astype(np.float32)
    starts = chance.normal(size=(8, 25, 512)).astype(np.float32)

    @jax.jit
    def power(rows):
        ready = pack(jnp.array(matrix))
        assert ready.tiling
        return jax.lax.fori_loop(0, 20, lambda _, x: times(x, ready), rows)

    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda rows: np.asarray(power(rows)), starts))
    np.testing.assert_allclose(found, starts @ np.linalg.matrix_power(matrix, 20), atol=1e-4)


def test_the_environment_keeps_products_in_plain_jax(monkeypatch):
    matrix = jnp.ones((packed._LEAST_PACKED, 1))
    assert pack(matrix).tiling
    monkeypatch.setenv("D2T_KERNELS", "0")
    assert pack(matrix).tiling is None

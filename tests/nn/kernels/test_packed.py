"""The native product against NumPy, in every tiling that it has."""

import operator
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import jax
import jax.numpy as jnp
import numpy as np
import pytest

from d2t_jax.nn import kernels
from d2t_jax.nn.kernels import native
from d2t_jax.nn.kernels.packed import pack_as

if kernels.why_off():
    pytest.skip(f"the kernels are off, because {kernels.why_off()}", allow_module_level=True)

from d2t_jax.nn.kernels.tiles import Tiling

# LLVM splits wide float vectors for a narrower processor, so both run on any that has AVX2.
FLOAT_TILINGS = [Tiling(8, 5, "float32"), Tiling(16, 7, "float32")]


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
    found = jax.jit(operator.matmul)(rows, pack_as(matrix, tiling, int8=False))
    np.testing.assert_allclose(found, rows @ matrix, atol=2e-4)


@pytest.mark.parametrize("seed", range(8))
def test_int8_gives_plain_jaxs_integers_and_is_near_the_product(seed):
    rows, matrix = factors(seed)
    ours, plain = (
        jax.jit(operator.matmul)(rows, pack_as(matrix, tiling, int8=True))
        for tiling in (native.tiling_for("int8"), None)
    )
    np.testing.assert_allclose(ours, plain, atol=1e-3)
    assert np.linalg.norm(ours - rows @ matrix) < 0.03 * np.linalg.norm(rows @ matrix)


def test_the_largest_bytes_do_not_overflow():
    rows, matrix = np.ones((1, 64), np.float32), np.ones((64, 3), np.float32)
    rows[0, 0] = 0
    found = rows @ pack_as(matrix, native.tiling_for("int8"), int8=True)
    np.testing.assert_allclose(found, 63, rtol=1e-5)


@pytest.mark.parametrize(
    ("processor", "tiling", "instruction"),
    [
        ("skylake-avx512", Tiling(16, 7, "float32"), "vfmadd231ps"),
        ("skylake-avx512", Tiling(16, 7, "int8"), "vpmaddubsw"),
        ("cascadelake", Tiling(16, 7, "int8", has_vnni=True), "vpdpbusd"),
        ("cooperlake", Tiling(16, 7, "bfloat16"), "vdpbf16ps"),
    ],
    ids=str,
)
def test_avx_512_keeps_its_sums_in_wide_registers(processor, tiling, instruction):
    machine = native.machine_for(processor)
    lines = machine.emit_assembly(native.optimised(tiling, machine)).splitlines()
    assert sum(instruction in line and "%zmm" in line for line in lines) >= 2 * sum(range(8))
    assert not any("%zmm" in line and "(%rsp)" in line for line in lines)


def test_threads_and_loops_share_the_kernel():
    chance = np.random.default_rng(0)
    matrix = chance.normal(0, 0.04, (512, 512)).astype(np.float32)
    starts = chance.normal(size=(8, 25, 512)).astype(np.float32)

    @jax.jit
    def power(rows):
        ready = kernels.pack(jnp.array(matrix))
        assert isinstance(ready, kernels.Packed)
        return jax.lax.fori_loop(0, 20, lambda _, x: x @ ready, rows)

    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda rows: np.asarray(power(rows)), starts))
    np.testing.assert_allclose(found, starts @ np.linalg.matrix_power(matrix, 20), atol=1e-4)


def test_a_small_matrix_stays_as_it_is():
    matrix = jnp.ones((64, 64))
    assert kernels.pack(matrix) is matrix


def test_the_user_can_turn_them_off_and_see_it(d2t, monkeypatch):
    assert "CPU kernels: on" in d2t("devices").stdout
    monkeypatch.setenv("D2T_KERNELS", "0")
    assert "CPU kernels: off, because D2T_KERNELS is 0" in d2t("devices").stdout
    matrix = jnp.ones((512, 512))
    assert kernels.pack(matrix) is matrix


def test_an_unknown_jax_turns_them_off_with_a_warning(tmp_path):
    (header := tmp_path / "xla/ffi/api/c_api.h").parent.mkdir(parents=True)
    header.write_text("#define XLA_FFI_API_MAJOR 9\n#define XLA_FFI_API_MINOR 0\n")
    program = f"import jax.ffi; jax.ffi.include_dir = lambda: {str(tmp_path)!r}; "
    program += "from d2t_jax.cli import main; main(['devices'])"
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert "off, because they do not know the C interface of JAX" in result.stdout
    assert result.stderr.startswith("Warning: The CPU kernels are off")

"""Products in bfloat16 on a CPU, against NumPy and against float32."""

import jax
import jax.numpy as jnp
import numpy as np
import pytest

from d2t_jax.nn import kernels
from d2t_jax.nn.kernels import rounding
from d2t_jax.nn.lstm.generator import Generator, GeneratorConfig
from d2t_jax.nn.training.likelihood import likelihood_loss

with kernels.rounded_products():
    needs_bfloat16 = pytest.mark.skipif(
        not rounding.is_on(), reason="the kernels are off, or the processor lacks AVX-512 BF16"
    )


def as_bfloat16(values):
    return np.asarray(values).astype(jnp.bfloat16).astype(np.float32)


def factors(seed):
    chance = np.random.default_rng(seed)
    rows, inner, columns = chance.integers(1, 200), 380 + seed, chance.integers(350, 450)
    shapes = (2, rows, inner), (inner, columns)
    # An odd last bit keeps each value off the ties, where ways of rounding differ.
    return [(chance.normal(size=x).astype("f4").view("u4") | 1).view("f4") for x in shapes]


def test_a_word_holds_two_rounded_values_and_an_odd_axis_is_padded():
    values = np.array([[1.0, -2.51, 1e-3]], np.float32)
    halves = np.asarray(rounding.in_pairs(values, axis=1)).view(jnp.bfloat16).astype(np.float32)
    assert halves.tolist() == as_bfloat16([[1.0, 1e-3, -2.51, 0.0]]).tolist()


@needs_bfloat16
@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("multiply", [kernels.times, lambda x, y: x @ kernels.pack(y)])
def test_a_product_is_that_of_the_rounded_factors(multiply, seed):
    rows, matrix = factors(seed)
    with kernels.rounded_products():
        found = jax.jit(multiply)(rows, matrix)
    assert found.dtype == np.float32
    np.testing.assert_allclose(found, as_bfloat16(rows) @ as_bfloat16(matrix), atol=2e-4)
    np.testing.assert_allclose(jax.jit(multiply)(rows, matrix), rows @ matrix, atol=2e-4)


@needs_bfloat16
def test_a_product_may_be_transposed_as_the_gradient_of_tied_embeddings_is():
    rows, matrix = factors(0)
    with kernels.rounded_products():
        found = jax.jit(lambda x, y: kernels.times(x, y).T)(rows[0], matrix)
    np.testing.assert_allclose(found, (as_bfloat16(rows[0]) @ as_bfloat16(matrix)).T, atol=2e-4)


def test_without_the_kernels_nothing_is_rounded(monkeypatch):
    monkeypatch.setenv("D2T_KERNELS", "0")
    rows, matrix = factors(0)
    with kernels.rounded_products():
        found = kernels.times(jnp.array(rows), jnp.array(matrix))
    np.testing.assert_allclose(found, rows @ matrix, atol=2e-4)


@needs_bfloat16
def test_a_generators_gradient_is_near_that_in_float32():
    module = Generator(GeneratorConfig(embedding=192, hidden=384), vocabulary_size=400)
    chance = np.random.default_rng(0)
    batch = {
        "inputs": chance.integers(3, 400, (3, 129)),
        "targets": chance.integers(3, 400, (3, 65)),
    }
    params = jax.jit(module.init)(jax.random.key(0), batch)["params"]
    loss = likelihood_loss(module, per_token=True)
    gradient = jax.jit(jax.grad(lambda params: loss(params, batch, None)[0]))
    exact = gradient(params)
    with kernels.rounded_products():
        rounded = gradient(params)
    for ours, theirs in zip(*map(jax.tree.leaves, (rounded, exact)), strict=True):
        assert 0 < np.linalg.norm(ours - theirs) < 0.02 * np.linalg.norm(theirs)

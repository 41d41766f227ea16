import jax
import jax.numpy as jnp
import numpy as np
import pytest

from d2t_jax.nn.lstm.layers import BiLSTM, recur


def textbook(inputs, kernel, state):
    states = []
    for projected in inputs:
        i, f, g, o = jnp.split(projected + state[0] @ kernel, 4, -1)
        cell = jax.nn.sigmoid(f) * state[1] + jax.nn.sigmoid(i) * jnp.tanh(g)
        states.append(state := (jax.nn.sigmoid(o) * jnp.tanh(cell), cell))
    return tuple(map(jnp.stack, zip(*states, strict=True)))


@pytest.mark.parametrize("rows", [2, 128])
def test_values_and_gradients_equal_the_textbook_lstm(rows):
    normal = np.random.default_rng(0).normal
    arguments = (
        normal(size=(5, rows, 12)),
        normal(size=(3, 12)),
        (normal(size=(rows, 3)), normal(size=(rows, 3))),
    )
    weights = normal(size=(2, 5, rows, 3))

    def value_and_gradients(lstm):
        total = jax.value_and_grad(lambda *a: (jnp.stack(lstm(*a)) * weights).sum(), (0, 1, 2))
        return jax.tree.leaves(jax.jit(total)(*arguments))

    for ours, expected in zip(
        value_and_gradients(recur), value_and_gradients(textbook), strict=True
    ):
        np.testing.assert_allclose(ours, expected, rtol=1e-4, atol=1e-5)


def test_the_loops_for_an_accelerator_give_the_cpus_values_and_gradients(monkeypatch):
    random = np.random.default_rng(0)
    inputs, mask = random.normal(size=(2, 23, 5)), np.arange(23) < np.array([[23], [4]])
    module = BiLSTM(6)
    params = jax.jit(module.init)(jax.random.key(0), inputs, mask)

    def value_and_gradients():
        def total(params, inputs):
            results = jax.tree.leaves(module.apply(params, inputs, mask))
            return sum(jnp.sin(result).sum() for result in results)

        return jax.tree.leaves(jax.jit(jax.value_and_grad(total, (0, 1)))(params, inputs))

    expected = value_and_gradients()
    monkeypatch.setattr(jax, "default_backend", lambda: "gpu")
    for found, value in zip(value_and_gradients(), expected, strict=True):
        np.testing.assert_allclose(found, value, rtol=1e-4, atol=1e-5)

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from jax import lax

from d2t_jax.nn.lstm import deferred


@pytest.mark.parametrize("shape", [(6, 6), (400, 400), (3, 6, 6)], ids=str)
def test_the_gradient_is_that_of_a_plain_loop(shape):
    chance, steps = np.random.default_rng(0), 4
    matrix = chance.normal(0, shape[-1] ** -0.5, shape).astype(np.float32)
    first = chance.normal(size=(3, 2, shape[-1])).astype(np.float32)

    def plain(matrix, first):
        return lax.scan(lambda x, _: (jnp.tanh(x @ matrix), None), first, length=steps)[0].sum()

    def ours(matrix, first):
        ready, slots = deferred.ready_of(matrix), deferred.slots_of(matrix, (steps, 3, 2))

        def step(x, slot):
            return jnp.tanh(x @ deferred.Deferred(ready, slot)), None

        return lax.scan(step, first, slots)[0].sum()

    found, expected = (jax.jit(jax.grad(f, (0, 1)))(matrix, first) for f in (ours, plain))
    for one, other in zip(found, expected, strict=True):
        np.testing.assert_allclose(one, other, atol=1e-4)

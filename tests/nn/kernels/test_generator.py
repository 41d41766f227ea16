"""A generator that is wide enough to be packed gives the same results with the kernels off."""

import jax
import numpy as np
import pytest

from d2t_jax.macro import generating
from d2t_jax.nn import kernels
from d2t_jax.nn.lstm.generator import Generator, GeneratorConfig
from d2t_jax.nn.search.beam import Search
from d2t_jax.nn.training.likelihood import initial_params, likelihood_loss
from d2t_jax.nn.training.settings import Training

PIECES = 40
RANDOM = np.random.default_rng(0)
BATCH = {side: RANDOM.integers(4, PIECES, (2, 6), np.int32) for side in ("inputs", "targets")}


def results(module, params):
    """Returns the gradient, how often its program calls a kernel, and a search's tokens."""
    loss = likelihood_loss(module, per_token=True)
    gradient = jax.jit(jax.grad(lambda params: loss(params, BATCH, None)[0])).lower(params)
    example = {"inputs": BATCH["inputs"][0], "banned": np.zeros(PIECES, bool)}
    search = Search(beam_size=2, min_length=5, max_length=170)
    beams = generating.search_all(module, params, [example], search)
    return gradient.compile()(params), gradient.as_text().count("d2t_multiply"), beams[0][0][:5]


@pytest.mark.slow
def test_its_gradient_and_its_search(monkeypatch):
    if reason := kernels.why_off():
        pytest.skip(f"the kernels are off, because {reason}")
    module = Generator(GeneratorConfig(embedding=8, hidden=384), PIECES)
    params = initial_params(module, BATCH, Training())
    gradient, calls, tokens = results(module, params)
    monkeypatch.setenv("D2T_KERNELS", "0")
    jax.clear_caches()
    plain_gradient, plain_calls, plain_tokens = results(module, params)
    assert calls > 0 and plain_calls == 0
    assert tokens == plain_tokens
    jax.tree.map(lambda x, y: np.testing.assert_allclose(x, y, atol=1e-4), gradient, plain_gradient)

"""Each tuned network against its plain path, which reads like the paper's equations."""

import dataclasses

import jax
import numpy as np
import pytest

from d2t_jax.macro.arrays import planner_arrays
from d2t_jax.macro.extraction.classifier import CHOSEN, Classifier, ExtractorConfig
from d2t_jax.macro.plain import PlainGenerator, PlainPlanner
from d2t_jax.nn.economy import key_scores, product
from tests.nn.networks.test_networks import CASES, UNITS, batched


def assert_same(tuned, plain, batch, plain_batch):
    """Compares the parameters' names and shapes, the values and the gradients."""
    params = jax.jit(tuned.init)(jax.random.key(0), batch)["params"]
    own = jax.eval_shape(plain.init, jax.random.key(0), plain_batch)["params"]
    assert jax.tree.map(np.shape, own) == jax.tree.map(np.shape, params)

    def outcome(module, given):
        def total(params):
            found = module.apply({"params": params}, given) * (given["targets"] > 0)
            return found.sum(), found

        return jax.jit(jax.grad(total, has_aux=True))(params)

    ours, expected = outcome(tuned, batch), outcome(plain, plain_batch)
    assert np.abs(expected[1]).max() > 0.1
    jax.tree.map(lambda x, y: np.testing.assert_allclose(x, y, atol=3e-5), ours, expected)


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("paper planner", PlainPlanner),
        ("composing planner", PlainPlanner),
        ("paper generator", PlainGenerator),
        ("fast generator", PlainGenerator),
    ],
)
def test_the_planner_and_the_generator_equal_their_equations(name, kind):
    tuned, examples = CASES[name]
    plain = kind(dataclasses.replace(tuned.config, plain=True), tuned.vocabulary_size)
    units = (planner_arrays(x, [[0]], plain=True)["units"] for x in (UNITS, UNITS[:0:-1]))
    unpacked = [{**example, "units": rows} for example, rows in zip(examples, units, strict=True)]
    assert_same(tuned, plain, batched(examples), batched(unpacked))


def test_the_extractor_equals_one_of_textbook_lstms():
    tuned = Classifier(ExtractorConfig(embedding=8, hidden=12), 210, 4)
    labels = np.array([[[0], [2], [3], [0]], [[0], [1], [0], [0]]])
    batch = {
        "inputs": np.array([[205, 7, 9, 206], [205, 4, 0, 0]]),
        "places": np.array([[CHOSEN, 6, 6, 6], [CHOSEN, 6, 0, 0]]),
        "labels": labels,
        "targets": labels[..., 0],
    }
    assert_same(tuned, tuned.clone(plain=True), batch, batch)


@pytest.mark.parametrize(
    ("tuned", "plain"), [(product, lambda x, y: x @ y), (key_scores, lambda x, y: x @ y.T)]
)
def test_the_transformers_tuned_products_equal_plain_ones(tuned, plain):
    factors = [np.random.default_rng(0).normal(size=shape) for shape in ((2, 6), (6, 6))]
    ours, expected = (
        jax.value_and_grad(lambda x, y, f=f: (f(x, y) ** 2).sum(), (0, 1))(*factors)
        for f in (tuned, plain)
    )
    jax.tree.map(lambda x, y: np.testing.assert_allclose(x, y, rtol=1e-4), ours, expected)

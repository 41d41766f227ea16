"""Every network on a GPU or TPU, against the CPU. CONTRIBUTING.md says how to run it."""

import functools

import jax
import numpy as np
import optax
import pytest

from d2t_jax.macro.extraction.classifier import CHOSEN, Classifier, ExtractorConfig
from d2t_jax.nn.devices import Devices, gather, unsplit
from d2t_jax.nn.pretrained.model import module_for
from d2t_jax.nn.training.likelihood import likelihood_loss
from d2t_jax.nn.training.packing import as_row
from d2t_jax.nn.training.settings import Training
from d2t_jax.nn.training.step import Steps
from d2t_jax.nn.vocabulary import END
from d2t_jax.proedit.baselines.coverage_network import CoverageConfig, CoverageNetwork
from d2t_jax.proedit.baselines.order_network import LEFT_OUT, OrderConfig, OrderNetwork
from tests import tiny_models
from tests.nn.networks.test_networks import CASES, SIZE, SMALL, batched

pytestmark = pytest.mark.skipif(
    jax.default_backend() == "cpu", reason="it needs an accelerator, and D2T_TEST_PLATFORM"
)

TOKENS = np.arange(5, 30)
PAIRS = [{"inputs": TOKENS, "targets": TOKENS[::-1]}, {"inputs": TOKENS[:3], "targets": TOKENS[:2]}]
SLOTS = {"inputs": TOKENS, "ends": np.array([2, 25, 0]), "targets": np.array([4, LEFT_OUT, END])}
VALUES = {
    "inputs": TOKENS[:2],
    "places": np.array([CHOSEN, CHOSEN + 1]),
    "labels": np.array([[1], [2]]),
    "targets": np.array([1, 1]),
}
LSTMS = {
    **CASES,
    "paper generator": (CASES["paper generator"][0], PAIRS),
    "Pointer-Generator": (CoverageNetwork(CoverageConfig(**SMALL), SIZE), PAIRS),
    "PlanGen's planner": (OrderNetwork(OrderConfig(**SMALL), SIZE), [SLOTS]),
    "extractor": (Classifier(ExtractorConfig(**SMALL), SIZE, classes=3), [VALUES]),
}
NAMES = [*LSTMS, "t5", "gpt2"]


@functools.cache
def case(name):
    """Returns a network's loss, some weights and a batch."""
    if name in LSTMS:
        module, examples = LSTMS[name]
    else:
        module = module_for(tiny_models.network(name, layers=1).config, dropout=0.3)
        examples = [as_row([pair]) for pair in PAIRS]
    batch = batched(examples)
    return likelihood_loss(module, per_token=True), tiny_models.random_params(module, batch), batch


@functools.cache
def updated_on_the_cpu(name):
    """Returns the first loss, and the weights after the first update."""
    (loss, params, batch), settings = case(name), Training()

    def mean(params):
        total, count = loss(params, batch, jax.random.fold_in(jax.random.key(settings.seed), 0))
        return total / count

    def update(params):
        value, gradients = jax.value_and_grad(mean)(params)
        optimizer = settings.transformation()
        changes, _ = optimizer.update(gradients, optimizer.init(params), params)
        return value, optax.apply_updates(params, changes)

    with jax.default_device(jax.devices("cpu")[0]):
        return jax.device_get(jax.jit(update)(params))


@pytest.mark.parametrize(
    ("layout", "precision", "tolerance"),
    [("all", "float32", 1e-4), ("pmap", "float32", 1e-4), ("all", "bfloat16", 0.03)],
)
@pytest.mark.parametrize("name", NAMES)
def test_an_update_is_the_cpus(name, layout, precision, tolerance):
    loss, params, batch = case(name)
    steps = Steps(loss, Training(precision=precision), Devices.named(layout), unsplit)
    params, _, ((total, count), _) = steps.update(*steps.start(params), batch, 0)
    expected_loss, expected = updated_on_the_cpu(name)
    assert float(total / count) == pytest.approx(expected_loss, rel=tolerance)
    close = functools.partial(np.testing.assert_allclose, atol=tolerance)
    jax.tree.map(close, gather(params), expected)

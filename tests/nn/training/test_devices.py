"""Every layout of four simulated devices against one device, with dropout and uneven batches."""

import dataclasses
import functools

import jax
import numpy as np
import pytest

from d2t_jax.errors import InputError
from d2t_jax.macro.arrays import planner_arrays
from d2t_jax.macro.planner import Planner, PlannerConfig
from d2t_jax.nn import kernels
from d2t_jax.nn.devices import Devices, gather
from d2t_jax.nn.kernels import rounding
from d2t_jax.nn.lstm.generator import Generator, GeneratorConfig
from d2t_jax.nn.pretrained.model import module_for, split_axis
from d2t_jax.nn.training.batches import padded
from d2t_jax.nn.training.likelihood import likelihood_loss
from d2t_jax.nn.training.loop import train
from d2t_jax.nn.training.packing import as_row
from d2t_jax.nn.training.settings import Training
from d2t_jax.nn.training.step import Steps
from tests import tiny_models

SETTINGS = Training(steps=4, validate_every=2, learning_rate=0.1, per_token=True)
SMALL = {"embedding": 8, "hidden": 12, "dropout": 0.3, "number_sizes": True}
NETWORKS = ("planner", "generator", "t5")


@functools.cache
def case(name):
    """A module, its parameters, and seven examples in batches of five."""
    random = np.random.default_rng(0)

    def tokens(below=90):
        return random.integers(2, below, random.integers(2, 7))

    examples = [{"inputs": tokens(), "targets": tokens()} for _ in range(7)]
    if name == "planner":
        module = Planner(PlannerConfig(**SMALL, context_width=4, member_places=2), 210)
        games = (planner_arrays([tokens(), tokens()], [[0], [1], [1, 0]]) for _ in examples)
        examples = [{**game, "targets": tokens(5)} for game in games]
    elif name.endswith("generator"):
        config = GeneratorConfig(**SMALL, input_feeding=name == "generator", truncation=3)
        module = Generator(config, 210)
    else:
        module = module_for(tiny_models.network(name, layers=1).config, dropout=0.3)
        examples = [as_row([example]) for example in examples]
    batches = padded(examples, size=5, groups=1, seed=0)
    return module, tiny_models.random_params(module, next(iter(batches))), batches


def steps_of(name, layout, **options):
    settings = dataclasses.replace(SETTINGS, **options)
    loss = likelihood_loss(case(name)[0], per_token=True, remat=settings.remat)
    return Steps(loss, settings, Devices.named(layout), split_axis)


@functools.cache
def trained(name, layout, **options):
    """The losses of three updates, and the parameters after them."""
    (_, params, batches), steps = case(name), steps_of(name, layout, **options)
    (params, state), losses = steps.start(params), []
    for step, batch in zip(range(3), batches.from_step(0), strict=False):
        params, state, ((total, count), _) = steps.update(params, state, batch, step)
        losses.append(float(total) / float(count))
    return losses, gather(params)


def assert_close(found, expected, tolerance=2e-5):
    jax.tree.map(functools.partial(np.testing.assert_allclose, atol=tolerance), found, expected)


@pytest.mark.parametrize(
    "layout", [*(pytest.param(x, marks=pytest.mark.slow) for x in ("pmap", "4x1")), "2x2"]
)
@pytest.mark.parametrize("name", NETWORKS)
def test_a_layout_gives_one_devices_losses_and_weights(name, layout):
    assert_close(trained(name, layout), trained(name, "1"))


@pytest.mark.parametrize(
    ("name", "layout"), [("planner", "pmap"), ("generator", "1"), ("t5", "2x2"), ("gpt2", "1x2")]
)
@pytest.mark.slow
def test_accumulation_and_remat_change_nothing(name, layout):
    assert_close(trained(name, layout, microbatches=2, remat=True), trained(name, "1"))


@pytest.mark.parametrize("name", [*NETWORKS, "fast generator", "gpt2"])
def test_bfloat16_reaches_every_product_and_remat_keeps_less(name):
    module, params, batches = case(name)
    halved = jax.tree.map(lambda leaf: leaf.astype(jax.numpy.bfloat16), params)

    def kept(remat):
        loss = likelihood_loss(module, per_token=True, remat=remat)
        forward = functools.partial(jax.vjp, lambda p: loss(p, next(iter(batches)), None)[0])
        traced = jax.jit(forward).trace(halved)
        return traced, sum(leaf.size for leaf in jax.tree.leaves(traced.out_info))

    (traced, size), (_, smaller) = kept(False), kept(True)
    products = [line for line in traced.lower().as_text().splitlines() if "dot_general" in line]
    assert products
    assert not [line for line in products if "f32" in line.partition(" : (")[2].split("->")[0]]
    assert traced.out_info[0].dtype == np.float32
    assert smaller < size


@pytest.mark.parametrize("name", NETWORKS)
@pytest.mark.slow
def test_bfloat16_is_near_float32_and_keeps_float32_weights(name):
    losses, params = trained(name, "1", precision="bfloat16")
    assert losses == pytest.approx(trained(name, "1")[0], rel=0.02)
    with kernels.rounded_products():
        is_rounded = rounding.is_on() or jax.default_backend() != "cpu"
    assert (losses != trained(name, "1")[0]) == is_rounded
    assert {leaf.dtype for leaf in jax.tree.leaves(params)} == {np.dtype(np.float32)}


def test_the_model_axis_divides_parameters_and_the_optimisers_state():
    _, params, batches = case("t5")
    steps = steps_of("t5", "2x2", optimizer="adam")
    *kept, _ = steps.update(*steps.start(params), next(iter(batches)), 0)
    leaves = {jax.tree_util.keystr(path): x for path, x in jax.tree.leaves_with_path(kept)}
    inner = [x for name, x in leaves.items() if "'wi'" in name]
    assert len(inner) == 6  # In two layers: the matrix and Adam's two moments.
    assert {x.addressable_shards[0].data.shape for x in inner} == {(32, 24)}


@pytest.mark.slow
def test_a_checkpoint_resumes_on_another_layout(tmp_path):
    module, params, batches = case("t5")

    def run(folder, layout, steps):
        return train(
            likelihood_loss(module, per_token=True),
            params,
            batches.from_step,
            batches,
            settings=dataclasses.replace(SETTINGS, steps=steps, validate_every=1),
            folder=tmp_path / folder,
            devices=Devices.named(layout),
            split=split_axis,
            report=lambda status: seen.append(status.step),
        )

    seen = []
    moved = [run("moved", layout, n + 1) for n, layout in enumerate(["2x2", "pmap", "4x1"])]
    assert seen == [1, 2, 3]
    assert moved[-1][1] < moved[0][1]
    assert_close(moved[-1], run("whole", "1", 3))


@pytest.mark.parametrize(
    ("layout", "message"), [("8", "JAX finds 4"), ("4x2", "needs 8"), ("0", "not a layout")]
)
def test_a_layout_that_cannot_be_is_refused(layout, message):
    with pytest.raises(InputError, match=message):
        Devices.named(layout)

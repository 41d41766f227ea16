"""The speed benchmark's peers must be the same networks as ours."""

import jax
import numpy as np
import pytest
from flax import traverse_util
from speed.measure import Measured
from speed.ratios import same_work

from d2t_jax.macro.arrays import planner_arrays
from d2t_jax.macro.planner import Planner, PlannerConfig
from d2t_jax.nn.lstm.generator import Generator, GeneratorConfig
from d2t_jax.nn.training.likelihood import initial_params, likelihood_loss
from d2t_jax.nn.training.settings import Training
from tests.nn.networks.test_networks import PAIRS, SIZE, SMALL, batched

torch = pytest.importorskip("torch", reason="the `peers` extra is not installed")
peers = pytest.importorskip("speed.torch_networks")


def our_loss(module, batch):
    """And the weights, as PyTorch's."""
    params = initial_params(module, batch, Training(init_range=0.5))
    total, count = jax.jit(likelihood_loss(module, per_token=False))(params, batch, None)
    flat = traverse_util.flatten_dict(params, sep=".")
    return float(total / count), {name: torch.tensor(np.array(x)) for name, x in flat.items()}


def test_the_generators_have_one_loss():
    batch = batched(PAIRS)
    ours, weights = our_loss(Generator(GeneratorConfig(**SMALL), SIZE), batch)
    theirs = peers.Generator(weights, 0.0, 100)(*(torch.tensor(x).long() for x in batch.values()))
    assert theirs.item() == pytest.approx(ours, rel=1e-5)


def test_the_planners_have_one_loss():
    units, targets = [[5, 6, 7], [8], [9, 10, 11]], [4, 2, 1]
    batch = batched([{**planner_arrays(units, [[0], [1], [2]]), "targets": np.array(targets)}])
    ours, weights = our_loss(Planner(PlannerConfig(**SMALL), SIZE), batch)
    groups = [torch.tensor([units[1]]), torch.tensor(units[::2])]
    theirs = peers.Planner(weights)(groups, torch.tensor([[1, 0, 2]]), torch.tensor([targets]))
    assert theirs.item() == pytest.approx(ours, rel=1e-5)


@pytest.mark.parametrize(("output", "loss"), [(11, 2.0), (12, 2.1)])
def test_different_work_is_noticed(output, loss):
    ours = Measured(1.0, 1.0, 0.0, 1.0, 12, 2.0, 0.0)
    assert same_work(ours, ours) == (True, "tokens, loss")
    assert not same_work(ours, ours._replace(output=output, loss=loss))[0]


def test_texts_are_compared_one_by_one():
    ours = Measured(1.0, 1.0, 0.0, 1.0, [[4, 5], [6]], None, 0.0)
    assert same_work(ours, ours._replace(output=[[4, 5], [7]])) == (False, "1 of 2 texts")

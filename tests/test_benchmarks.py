"""The speed benchmark's peers must be the same networks as ours."""

import tomllib

import jax
import numpy as np
import pytest
from flax import traverse_util
from paper_tables import OUTPUTS, bleu_counts, bleu_of
from run import same_work
from significance import paired_interval
from speed.measure import Measured

from d2t_jax.files import read_lines
from d2t_jax.macro.arrays import planner_arrays
from d2t_jax.metrics.bleu import bleu
from d2t_jax.models.generator import Generator, GeneratorConfig
from d2t_jax.models.planner import Planner, PlannerConfig
from d2t_jax.training.likelihood import initial_params, likelihood_loss
from d2t_jax.training.settings import Training
from tests import made_up
from tests.models.test_networks import PAIRS, SIZE, SMALL, batched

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
    ours = Measured(1.0, 0.0, 1.0, 12, 2.0, 0.0)
    assert same_work(ours, ours) == (True, "tokens, loss")
    assert not same_work(ours, ours._replace(output=output, loss=loss))[0]


def test_texts_are_compared_one_by_one():
    ours = Measured(1.0, 0.0, 1.0, [[4, 5], [6]], None, 0.0)
    assert same_work(ours, ours._replace(output=[[4, 5], [7]])) == (False, "1 of 2 texts")


def test_the_bootstrap_is_paired_seeded_and_as_wide_as_theory_says():
    base = [float(n) for n in range(400)]
    assert paired_interval([x + 2 for x in base], base, resamples=50) == (2, 2, 2)
    noisy = [x + 2 + (-1) ** n for n, x in enumerate(base)]
    found = paired_interval(noisy, base, resamples=2000)
    assert found == pytest.approx((2, 2 - 1.96 / 20, 2 + 1.96 / 20), abs=0.01)
    assert found == paired_interval(noisy, base, resamples=2000)
    with pytest.raises(ValueError, match="400 scores against 1"):
        paired_interval(base, [1.0])


def test_bleu_from_each_texts_counts_is_the_corpus_score():
    games = [made_up.game(seed) for seed in range(4)]
    texts = [game.summary for game in (*games[1:], games[0])]
    expected = bleu([game.summary for game in games], texts)
    assert 0 < bleu_of(bleu_counts(games, texts)) == pytest.approx(expected)


def test_each_stored_output_has_its_run_and_a_line_for_every_test_game():
    corpora = tomllib.loads((OUTPUTS / "systems.toml").read_text())
    games = {"rotowire": 728, "mlb": 200}
    runs = {x["ours"]: games[k] for k, own in corpora.items() for x in own.values() if "run" in x}
    found = {path.name.split(".")[0]: len(read_lines(path)) for path in OUTPUTS.glob("*.txt.gz")}
    assert found == runs

import dataclasses
import json

import jax
import numpy as np
import pytest

import d2t_jax
from d2t_jax.nn.devices import Devices
from d2t_jax.nn.hugging_face.exporting import write_pretrained
from d2t_jax.nn.pretrained import lora
from d2t_jax.nn.pretrained.model import module_for, split_axis
from d2t_jax.nn.search.beam import Search
from d2t_jax.nn.training.likelihood import likelihood_loss, with_adapter
from d2t_jax.nn.training.settings import Training
from d2t_jax.nn.training.step import Steps
from tests import tiny_models
from tests.made_up import EXAMPLE
from tests.proedit.test_recipe import TINY

NETWORK = tiny_models.network("t5", layers=1)
_IDS = np.random.default_rng(0).integers(3, 50, (2, 4, 6), np.int32)
BATCH = {"inputs": _IDS[0], "targets": _IDS[1]} | dict.fromkeys(
    ("input_segments", "target_segments"), np.ones((4, 6), np.int32)
)


@pytest.mark.parametrize("remat", [False, True])
def test_training_beside_the_kernels_equals_merging_into_them(remat):
    first = lora.initial_factors(NETWORK.params, 2)
    factors = {name: x._replace(b=x.b + 0.1) for name, x in first.items()}
    loss = likelihood_loss(module_for(NETWORK.config), per_token=True, remat=remat)
    beside = jax.jit(with_adapter(loss))((NETWORK.params, lora.as_tree(factors)), BATCH, None)[0]
    merged, before = (
        jax.jit(loss)(lora.merged(NETWORK.params, x), BATCH, None)[0] for x in (factors, first)
    )
    assert float(beside) == pytest.approx(float(merged), rel=1e-5) and abs(merged - before) > 0.01


@pytest.mark.parametrize("layout", ["1", "pmap", pytest.param("2x2", marks=pytest.mark.slow)])
def test_steps_lower_the_loss_through_the_adapter_alone(layout):
    loss = with_adapter(likelihood_loss(module_for(NETWORK.config), per_token=True))
    settings = Training(optimizer="adam", learning_rate=0.02)
    steps = Steps(loss, settings, Devices.named(layout), split_axis, NETWORK.params)
    tree, state = steps.start(lora.as_tree(lora.initial_factors(NETWORK.params, 2)))
    losses = []
    for step in range(10):
        tree, state, (total, _) = steps.update(tree, state, BATCH, step)
        losses.append(float(total[0]))
    assert losses[-1] < 0.95 * losses[0]
    assert {path[-1].key for path, _ in jax.tree.leaves_with_path(tree)} == {"a", "b"}


def tiny_base(folder):
    """A T5 that has spare embeddings, as published ones have for their sentinels."""
    rows = NETWORK.params["token_embedder"]["embedding"]
    params = {**NETWORK.params, "token_embedder": {"embedding": np.concatenate([rows, -rows[:4]])}}
    config = dataclasses.replace(NETWORK.config, vocabulary=len(rows) + 4)
    write_pretrained(folder, dataclasses.replace(NETWORK, config=config, params=params), Search())
    return folder


@pytest.mark.slow
def test_an_adapter_is_tuned_on_a_csv_and_tuned_again(d2t, tmp_path):
    data, start = EXAMPLE.with_name("bridge_texts"), tiny_base(tmp_path / "base")
    for name in ("first", "second"):
        settings = [
            f"--gin.Tuning.pretrained='{start}'",
            "--gin.Tuning.lora_rank=2",
            *TINY,
            "--gin.Training.steps=4",
            "--gin.ProEditRecipe.rounds=0",
        ]
        result = d2t(
            "train",
            "--gin_file=tables_tune.gin",
            "--data",
            data,
            "--out",
            start := tmp_path / name,
            *settings,
        )
        assert result.exit_code == 0, result.stderr
    config = (start / "model" / "config.json").read_text()
    assert json.loads(config)["kind"] == "adapter" and str(tmp_path) not in config
    first, second = (d2t_jax.load(tmp_path / name) for name in ("first", "second"))
    layer = "encoder/layers_0/attention/query"
    assert 0 < np.abs(first.adapter.factors[layer].b - second.adapter.factors[layer].b).max() < 1
    # So little training writes nothing sound, and the row is still told whole.
    (written,) = second.generate(d2t_jax.read(data / "valid.csv", rows="1"))
    assert written.plain and all(cell.value in written.text for cell in written.covered)

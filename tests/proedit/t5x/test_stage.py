"""T5X in place of the built-in trainer."""

import gc
import json
import signal
import sys

import jax
import numpy as np
import pytest

from d2t_jax.errors import Terminated
from d2t_jax.nn.devices import Devices
from d2t_jax.nn.pretrained.model import module_for
from d2t_jax.nn.training import loop
from d2t_jax.nn.training.batches import padded
from d2t_jax.nn.training.likelihood import likelihood_loss
from d2t_jax.nn.training.packing import as_row, packed
from d2t_jax.nn.training.settings import Training
from d2t_jax.proedit.sources import open_model
from tests import made_up_tables, tiny_models
from tests.proedit.test_recipe import TINY

ON_T5X = ("train", "--gin_file=proedit_cpu.gin", "--gin.Tuning.trainer='t5x'")
RANDOM = np.random.default_rng(0)
ROWS = [
    as_row(
        [{side: RANDOM.integers(2, 90, n) for side in ("inputs", "targets")} for n in (k, 40 - k)]
    )
    for k in range(10, 20)
]
BATCHES = padded(ROWS, size=5, groups=1, seed=0)


def on_t5x(folder, settings, layout="1", report=lambda status: None, valid=BATCHES, **options):
    from d2t_jax.proedit.t5x import stage

    options |= {"folder": folder, "devices": Devices.named(layout), "report": report}
    network = tiny_models.network("t5", layers=1)
    return stage.train(network, BATCHES.from_step, valid, settings=settings, dropout=0, **options)


@pytest.mark.t5x
def test_t5x_on_a_mesh_stopped_and_resumed_ends_as_the_built_in_trainer_does(tmp_path):
    settings = Training(
        steps=4,
        validate_every=2,
        optimizer="adam",
        learning_rate=1e-3,
        per_token=True,
        clip_norm=0.1,  # Always reached, so a sum and a mean of the loss give one gradient.
    )

    def stop(status):
        if status.step == 4:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        on_t5x(tmp_path / "t5x", settings, "2x2", stop)
    params, loss = on_t5x(tmp_path / "t5x", settings)
    network = tiny_models.network("t5", layers=1)
    own = likelihood_loss(module_for(network.config), per_token=True)
    expected = loop.train(
        own, network.params, BATCHES.from_step, BATCHES, settings=settings, folder=tmp_path / "own"
    )
    assert loss == pytest.approx(expected[1], abs=1e-5)
    jax.tree.map(lambda x, y: np.testing.assert_allclose(x, y, atol=1e-4), params, expected[0])


@pytest.mark.t5x
def test_sigterm_saves_and_the_next_run_in_the_process_goes_on_as_if_unbroken(tmp_path):
    import tensorflow as tf
    from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

    settings, seen = Training(steps=50, validate_every=25, learning_rate=0.01), []

    def collecting(number):
        gc.collect()  # A trainer that was left open would write into the traced function.
        return number

    gc.disable()
    try:
        with pytest.raises(Terminated):
            on_t5x(tmp_path, settings, report=lambda status: signal.raise_signal(signal.SIGTERM))
        assert list(tf.data.Dataset.range(2).map(collecting).as_numpy_iterator()) == [0, 1]
    finally:
        gc.enable()
    assert (tmp_path / "checkpoints" / "checkpoint_20").exists()

    _, loss = on_t5x(tmp_path, settings, report=seen.append, sample=lambda params: "A text.")
    assert [status.step for status in seen if status.valid_loss] == [25, 50]
    assert loss == pytest.approx(on_t5x(tmp_path / "whole", settings)[1])
    tags = EventAccumulator(str(tmp_path / "tensorboard" / "train")).Reload().Tags()["tensors"]
    assert {"learning_rate", "gradient_norm", "sample"} <= set(tags)


@pytest.mark.t5x
def test_it_stops_early_and_keeps_the_best(tmp_path):
    unlike = packed([{"inputs": np.full(9, 1), "targets": np.full(9, 1)}], size=1, seed=0)
    settings, seen = Training(steps=50, validate_every=2, patience=2, microbatches=2), []
    _, loss = on_t5x(tmp_path, settings, report=seen.append, valid=unlike)
    losses = [status.valid_loss for status in seen if status.valid_loss]
    assert len(losses) < 25
    assert loss == min(losses) == losses[-3]


@pytest.mark.t5x
def test_the_recipe_runs_a_round(d2t, tmp_path):
    model = f"--gin.Tuning.pretrained='{tiny_models.write('t5', tmp_path / 't5')}'"
    data, out = made_up_tables.write_totto(tmp_path / "data"), tmp_path / "run"
    result = d2t(*ON_T5X, "--data", data, "--out", out, model, *TINY)
    assert result.exit_code == 0, result.stderr
    assert "proedit-1, second" in result.stdout
    assert json.loads((out / "model" / "config.json").read_text())["provenance"]["trainer"] == "t5x"


@pytest.mark.t5x
@pytest.mark.parametrize("name", ["google-t5/t5-small", "google/flan-t5-small"])
def test_logits_agree_in_transformers_t5x_and_here(name, download, d2t, tmp_path):
    from t5x import partitioning, utils

    from d2t_jax.proedit.t5x import stage
    from tests.nn.networks.test_transformers import PROMPTS, our_logits, peer, their_logits

    assert d2t("convert", download(name), "--to=t5x", "--out", tmp_path / "t5x").exit_code == 0
    assert d2t("convert", tmp_path / "t5x", "--to=d2t", "--out", tmp_path / "own").exit_code == 0
    network = open_model(tmp_path / "own").network
    inputs, targets = ([*network.vocabulary.encode(text), 1] for text in PROMPTS)
    model = stage.build_model(network, Training(), 0.0)
    batch = {
        "encoder_input_tokens": np.array([inputs]),
        "decoder_input_tokens": np.array([[0, *targets[:-1]]]),
        "decoder_target_tokens": np.array([targets]),
    }
    partitioner = partitioning.PjitPartitioner(1)
    partitioner.mesh = Devices().mesh
    shapes = {key: array.shape for key, array in batch.items()}
    initializer = utils.TrainStateInitializer(
        None, model.get_initial_variables, shapes, partitioner
    )
    path = str(tmp_path / "t5x" / "checkpoint_0")
    state, _ = utils.create_checkpoint_manager_and_restore(
        initializer, partitioner, utils.RestoreCheckpointConfig(path), path, None, use_orbax=True
    )
    in_t5x = jax.jit(model._compute_logits)(state.params, batch)[0]
    published = their_logits(peer(download(name), network), network, inputs, targets).numpy()
    here = our_logits(network, inputs, targets)
    np.testing.assert_allclose(in_t5x, here, atol=1e-4, rtol=0)
    for logits in (in_t5x, here):  # The added pieces take the sentinels' place, from 32,000.
        np.testing.assert_allclose(logits[:, :32000], published[:, :32000], atol=1e-4, rtol=0)


def test_without_t5x_one_message_says_what_is_missing(d2t, tmp_path, monkeypatch):
    for name in ("t5x", "jestimator", "fiddle"):
        monkeypatch.setitem(sys.modules, name, None)
    result = d2t(*ON_T5X, "--data", tmp_path, "--out", tmp_path / "run", "--devices=1")
    assert (result.exit_code, list(tmp_path.iterdir())) == (2, [])
    (message,) = result.stderr.splitlines()
    assert all(word in message for word in ("PYTHONPATH: t5x", "jestimator", "`t5x`", "fiddle"))


def test_d2t_train_points_away_from_t5xs_own_gin_file(d2t, tmp_path):
    result = d2t("train", "--gin_file=proedit.gin", "--data", tmp_path, "--out", tmp_path / "run")
    assert result.exit_code == 2
    assert "is for T5X's own scripts" in result.stderr

"""Updates after each window of the targets, against a plain loop over the paper's equations."""

import dataclasses
import functools
import itertools

import jax
import jax.numpy as jnp
import numpy as np
import optax
import pytest
from hypothesis import given
from hypothesis import strategies as st

from d2t_jax.macro.architectures import generator_of
from d2t_jax.nn.devices import Devices, unsplit
from d2t_jax.nn.lstm.generator import GeneratorConfig, empty_carry
from d2t_jax.nn.training.batches import padded
from d2t_jax.nn.training.likelihood import initial_params, likelihood_loss, window_loss
from d2t_jax.nn.training.loop import train
from d2t_jax.nn.training.settings import Training
from d2t_jax.nn.training.step import Steps

WINDOW, PIECES, ROWS = 3, 12, 3
CONFIG = GeneratorConfig(embedding=6, hidden=8, dropout=0.0, truncation=WINDOW)
SETTINGS = Training(batch_size=ROWS, clip_norm=1.0, decay_rate=0.5, decay_start=2, decay_every=2)


def examples_of(lengths):
    random = np.random.default_rng(0)
    return [
        {"inputs": random.integers(3, PIECES, 2 + at % 3), "targets": random.integers(1, PIECES, n)}
        for at, n in enumerate(lengths)
    ]


BATCHES = padded(examples_of([8, 4, 2]), size=ROWS, groups=1, seed=0)
UPDATES = 5  # The three windows of one batch, and two of the next.


@functools.cache
def first_params(config):
    return initial_params(generator_of(config, PIECES), next(iter(BATCHES)), SETTINGS)


@functools.cache
def plain_loop(config):
    """Decodes a token at a time, and updates after each window as the authors' trainer does."""
    module = generator_of(dataclasses.replace(config, plain=True), PIECES)
    optimizer = SETTINGS.transformation()

    @jax.jit
    @functools.partial(jax.grad, has_aux=True)
    def gradient(params, inputs, tokens, carried):
        apply = functools.partial(module.apply, {"params": params})
        memory, first = apply(inputs, method="encode")
        carry, loss = carried or first, 0.0
        for at in range(WINDOW):
            log_probs, carry = apply(memory, carry, tokens[:, at, None], method="step")
            target = tokens[:, at + 1]
            loss -= jnp.sum(log_probs[jnp.arange(ROWS), 0, target] * (target > 0))
        return loss / ROWS, carry

    params = first_params(config)
    state, done = optimizer.init(params), 0
    for batch in BATCHES.from_step(0):
        tokens, carry = np.pad(batch["targets"], ((0, 0), (1, WINDOW))), None
        for start in range(0, batch["targets"].shape[1], WINDOW):
            window = tokens[:, start : start + WINDOW + 1]
            gradients, carry = gradient(params, batch["inputs"], window, carry)
            updates, state = optimizer.update(gradients, state, params)
            params, done = optax.apply_updates(params, updates), done + 1
            if done == UPDATES:
                return params


def losses(config):
    module = generator_of(config, PIECES)
    carrying = window_loss(module, empty_carry(config, ROWS), per_token=False)
    return likelihood_loss(module, per_token=False), carrying


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "layout", "microbatches"),
    [
        ({}, "1", 1),
        ({"input_feeding": False}, "1", 1),
        ({"plain": True}, "2", 2),
        ({}, "pmap", 1),
    ],
    ids=str,
)
def test_window_updates_equal_a_plain_loop(options, layout, microbatches):
    config = dataclasses.replace(CONFIG, **options)
    loss, carrying = losses(config)
    settings = dataclasses.replace(SETTINGS, microbatches=microbatches)
    steps = Steps(loss, settings, Devices.named(layout), unsplit, carrying=carrying)
    params, state = steps.start(first_params(config))
    for step, batch in zip(range(UPDATES), BATCHES.windows_from_step(0, WINDOW), strict=False):
        params, state, _ = steps.update(params, state, batch, step)
    expected = plain_loop(dataclasses.replace(config, plain=False))
    assert np.abs(expected["words"]["bias"] - first_params(config)["words"]["bias"]).max() > 0.05
    jax.tree.map(lambda x, y: np.testing.assert_allclose(x, y, atol=1e-5), params, expected)


@pytest.mark.slow
def test_a_run_that_stops_between_two_windows_resumes_exactly(tmp_path):
    loss, carrying = losses(CONFIG)

    def run(steps):
        return train(
            loss,
            first_params(CONFIG),
            functools.partial(BATCHES.windows_from_step, size=WINDOW),
            BATCHES,
            settings=dataclasses.replace(SETTINGS, steps=steps),
            folder=tmp_path,
            carrying=carrying,
            score=lambda params, counter=itertools.count(steps): next(counter),  # noqa: B008
        )[0]

    run(2)
    jax.tree.map(
        lambda x, y: np.testing.assert_allclose(x, y, atol=1e-5), run(UPDATES), plain_loop(CONFIG)
    )


@given(st.lists(st.integers(1, 9), min_size=1, max_size=7), st.integers(0, 20))
def test_windows_hold_each_target_once_and_resume_at_any_step(lengths, step):
    batches = padded(examples_of(lengths), size=2, groups=1, seed=0)
    windows = batches.windows_from_step(0, WINDOW)
    for batch in batches:
        count = -(-np.count_nonzero(batch["targets"], 1).max() // WINDOW)
        own = list(itertools.islice(windows, count))
        joined = np.concatenate([window["targets"] for window in own], 1)
        assert joined[joined > 0].tolist() == batch["targets"][batch["targets"] > 0].tolist()
        assert not own[0]["previous"].any()
        for earlier, later in itertools.pairwise(own):
            assert later["previous"].tolist() == earlier["targets"][:, -1].tolist()
    expected = next(itertools.islice(batches.windows_from_step(0, WINDOW), step, None))
    resumed = next(batches.windows_from_step(step, WINDOW))
    assert all((resumed[name] == expected[name]).all() for name in expected)

import itertools
import signal

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

from d2t_jax import InputWarning
from d2t_jax.errors import Terminated
from d2t_jax.nn.training.batches import padded
from d2t_jax.nn.training.board import open_board
from d2t_jax.nn.training.loop import DivergedError, train
from d2t_jax.nn.training.settings import Training

EXAMPLES = [{"inputs": np.array([n]), "targets": np.array([3 * n])} for n in range(1, 12)]
BATCHES = padded(EXAMPLES, size=3, groups=1, seed=0)


def noisy_loss(params, batch, key):
    noise = 0 if key is None else jax.random.normal(key)
    errors = (params["slope"] + 0.1 * noise) * batch["inputs"] - batch["targets"]
    return (errors**2).sum(), (batch["targets"] > 0).sum()


def run(folder, report=lambda status: None, loss=noisy_loss, valid=BATCHES, **options):
    settings = Training(**{"steps": 40, "validate_every": 5, "learning_rate": 0.5, **options})
    start = {"slope": jnp.zeros(())}
    return train(
        loss, start, BATCHES.from_step, valid, settings=settings, folder=folder, report=report
    )


@pytest.mark.parametrize("optimizer", ["adagrad", "adamw"])
def test_a_stopped_run_resumes_to_the_same_weights(optimizer, tmp_path):
    def stop(status):
        if status.step == 10:
            raise KeyboardInterrupt

    whole, resumed = [], []
    expected = run(tmp_path / "whole", whole.append, optimizer=optimizer)
    with pytest.raises(KeyboardInterrupt):
        run(tmp_path / "stopped", stop, optimizer=optimizer)
    assert run(tmp_path / "stopped", resumed.append, optimizer=optimizer) == expected
    assert [(s.step, s.loss) for s in resumed] == [(s.step, s.loss) for s in whole[2:]]
    assert expected[0]["slope"] == pytest.approx(3, abs=0.2)


@pytest.mark.parametrize(
    ("last", "origin"), [(10, "the one before, at step 5"), (5, "its beginning")]
)
def test_a_truncated_checkpoint_resumes_from_the_one_before(last, origin, tmp_path):
    def stop(status):
        if status.step == last:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run(tmp_path / "stopped", stop)
    for path in (tmp_path / "stopped" / "checkpoints" / str(last)).glob("default/**/d/*"):
        path.write_bytes(path.read_bytes()[:20])
    with pytest.warns(InputWarning, match=f"damaged, .* resumes from {origin}"):
        assert run(tmp_path / "stopped") == run(tmp_path / "whole")


class SignalledBatches:
    """The usual batches. SIGTERM comes while that of one step is made."""

    def __init__(self, at_step):
        self.at_step = at_step

    def __call__(self, first):
        for step, batch in enumerate(BATCHES.from_step(first), first + 1):
            if step == self.at_step:
                signal.raise_signal(signal.SIGTERM)
            yield batch


def terminated(folder, step):
    settings = Training(steps=40, validate_every=5, learning_rate=0.5)
    start, batches = {"slope": jnp.zeros(())}, SignalledBatches(step)
    with pytest.raises(Terminated):
        train(noisy_loss, start, batches, BATCHES, settings=settings, folder=folder)


def test_sigterm_saves_the_step_that_it_came_in_and_changes_nothing(tmp_path):
    usual = signal.getsignal(signal.SIGTERM)
    for step in (3, 5, 13):  # Before, at and after a validation.
        terminated(tmp_path / "stopped", step)
        assert (tmp_path / "stopped" / "checkpoints" / str(step)).exists()
    assert signal.getsignal(signal.SIGTERM) == usual
    assert run(tmp_path / "stopped") == run(tmp_path / "whole")


def test_a_run_that_is_cut_short_before_any_validation_still_validates(tmp_path):
    terminated(tmp_path, 3)
    params, loss = run(tmp_path, steps=2)
    assert params["slope"] > 0 and np.isfinite(loss)


def test_tensorboard_gets_the_rate_the_gradients_norm_and_a_sample(tmp_path):
    def loss(params, batch, key):
        return 3 * params["x"] + 4 * params["y"], 1

    settings = Training(steps=4, validate_every=2, decay_rate=0.5, decay_start=2, decay_every=9)
    start = {"x": jnp.zeros(()), "y": jnp.zeros(())}
    options = {"settings": settings, "folder": tmp_path, "sample": lambda params: "*é* <SEP>"}
    train(loss, start, BATCHES.from_step, BATCHES, **options)
    events = EventAccumulator(str(tmp_path / "tensorboard")).Reload()
    assert [x.value for x in events.Scalars("train/gradient_norm")] == [5, 5]
    assert [x.value for x in events.Scalars("train/learning_rate")] == pytest.approx([0.15, 0.075])
    assert events.SummaryMetadata("valid/sample").plugin_data.plugin_name == "text"
    samples = [
        (x.step, x.tensor_proto.string_val[0].decode()) for x in events.Tensors("valid/sample")
    ]
    assert samples == [(2, "    *é* <SEP>"), (4, "    *é* <SEP>")]


def test_early_stopping_keeps_the_best_weights(tmp_path):
    seen, valid = [], [{"inputs": np.array([1]), "targets": np.array([1])}]
    params, loss = run(tmp_path, seen.append, valid=valid, patience=2)
    assert [status.step for status in seen] == [5, 10, 15]
    assert loss == seen[0].valid_loss == pytest.approx((params["slope"] - 1) ** 2)
    events = b"".join(path.read_bytes() for path in (tmp_path / "tensorboard").iterdir())
    assert events.count(b"valid/loss") == events.count(b"train/loss") == 3


def test_a_loss_that_is_no_number_stops_the_run(tmp_path):
    with pytest.raises(DivergedError, match="nan at step 5"):
        run(tmp_path, loss=lambda params, batch, key: (params["slope"] * jnp.nan, 1))


def test_the_papers_rate_decay():
    rate = Training(decay_rate=0.97, decay_start=2720, decay_every=680).schedule()
    expected = [0.15, 0.15 * 0.97, 0.15 * 0.97, 0.15 * 0.97**2]
    assert [rate(step) for step in (2719, 2720, 3399, 3400)] == pytest.approx(expected)


@given(st.lists(st.integers(1, 30), min_size=1, max_size=90), st.integers(1, 5), st.integers(0, 99))
def test_a_pass_holds_every_example_whole_and_any_step_can_be_resumed(lengths, size, step):
    examples = [
        {"inputs": np.ones(n), "targets": np.full(31 - n, i + 1)} for i, n in enumerate(lengths)
    ]
    batches = padded(examples, size=size, groups=3, seed=1)
    rows = [row[row > 0].tolist() for batch in batches for row in batch["targets"] if row.any()]
    assert sorted(rows) == [example["targets"].tolist() for example in examples]
    skipped = next(itertools.islice(batches.from_step(0), step, None))
    np.testing.assert_array_equal(next(batches.from_step(step))["targets"], skipped["targets"])


def test_a_loss_that_turns_to_no_number_leaves_the_checkpoint_before_it(tmp_path):
    def failing(params, batch, key):
        total, count = noisy_loss(params, batch, key)
        return total * jnp.where(params["slope"] > 2, jnp.nan, 1), count

    with pytest.raises(DivergedError):
        run(tmp_path / "failed", loss=failing, validate_every=2)
    assert any((tmp_path / "failed" / "checkpoints").iterdir())
    assert run(tmp_path / "failed", validate_every=2) == run(tmp_path / "whole", validate_every=2)


def test_tensorboard_reads_the_scalars_and_forgets_those_after_a_resumption(tmp_path):
    for first, steps in ((1, (10, 20, 30)), (11, (20,))):
        with open_board(tmp_path, first) as board:
            for step in steps:
                board.scalars(step, {"valid/loss": step + first})
    events = EventAccumulator(str(tmp_path)).Reload().Scalars("valid/loss")
    assert [(event.step, event.value) for event in events] == [(10, 11), (20, 31)]


def test_a_score_chooses_the_checkpoint_and_stops_the_run(tmp_path):
    slopes, scores = [], iter([1.0, 3.0, 2.0, 2.5, 9.0])

    def score(params):
        slopes.append(float(params["slope"]))
        return next(scores)

    settings = Training(steps=40, validate_every=5, patience=2)
    start = {"slope": jnp.zeros(())}
    params, best = train(
        noisy_loss,
        start,
        BATCHES.from_step,
        BATCHES,
        settings=settings,
        folder=tmp_path,
        score=score,
    )
    assert (len(slopes), best, params["slope"]) == (4, 3.0, slopes[1])

"""The benchmark that scores a run's checkpoints."""

import pytest

pytest.importorskip("tensorboard", reason="TensorBoard is not installed on this platform")

from papers.learning_curves import hours_until, share_of_three

from d2t_jax.nn.training.board import open_board


def test_only_spelled_assists_count_towards_the_share_of_three():
    texts = ["three rebounds and three assists", "five assists, 11 assists", "two assists"]
    assert share_of_three(texts) == pytest.approx(100 / 3)
    assert share_of_three(["no figures"]) == 0


def test_hours_leave_out_the_steps_that_a_resumed_run_took_again(tmp_path):
    for first, rates in ((1, {10: 0.01, 20: 5.0}), (11, {20: 0.02, 30: 9.0})):
        with open_board(tmp_path / "tensorboard", first) as board:
            for step, rate in rates.items():
                board.scalars(step, {"train/steps_per_second": rate})
    assert hours_until(tmp_path, 20) == pytest.approx((1000 + 500) / 3600)

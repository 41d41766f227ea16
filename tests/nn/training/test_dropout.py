import jax
import numpy as np
import pytest
from flax import linen as nn

from d2t_jax.nn.training.likelihood import likelihood_loss
from d2t_jax.nn.training.step import ROW

RATE, SHAPE = 0.3, (8, 4096)


class Dropping(nn.Module):
    remat: bool = False

    @nn.compact
    def __call__(self, batch, train):
        return -nn.Dropout(RATE)(batch["x"], not train)


def scales(seed, first_row=0):
    """What dropout multiplies each place by."""
    loss, ones = likelihood_loss(Dropping(), per_token=True), np.ones(SHAPE, np.float32)
    batch = {"targets": ones, ROW: first_row + np.arange(len(ones))}
    return np.asarray(
        jax.grad(lambda x: loss({}, {**batch, "x": x}, jax.random.key(seed))[0])(ones)
    )


def test_dropout_keeps_its_share_and_the_mean():
    assert (scales(0) == 0).mean() == pytest.approx(RATE, abs=0.01)
    assert scales(0).mean() == pytest.approx(1, abs=0.015)


def test_masks_are_unrelated_across_places_rows_and_keys():
    mask = scales(0)
    for other in (np.roll(mask, 1, 0), np.roll(mask, 1, 1), np.roll(mask, 64, 1), scales(1)):
        assert abs(np.corrcoef(mask.ravel(), other.ravel())[0, 1]) < 0.02


def test_a_row_has_its_mask_in_any_part_of_the_batch():
    np.testing.assert_array_equal(scales(0, first_row=3)[:5], scales(0)[3:])

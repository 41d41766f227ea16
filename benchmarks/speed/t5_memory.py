"""T5-large's training memory on each device, from its shapes: see docs/how-to/scale.md."""

import functools
import math
from typing import Any

import click
import jax
import numpy as np

from d2t_jax.nn.devices import Devices
from d2t_jax.nn.pretrained.model import module_for, parameter_shapes, split_axis
from d2t_jax.nn.pretrained.t5 import T5Config
from d2t_jax.nn.training.likelihood import likelihood_loss
from d2t_jax.nn.training.settings import Training

LARGE = T5Config(vocabulary=32384, width=1024, heads=16, inner=4096, encoder_layers=24, layers=24)
LENGTH = 512  # Of inputs and of targets.
ROWS = 3  # No other axis has this size, so it marks what grows with the batch.
GIB = 2**30


def on_one_device(tree: Any, devices: Devices) -> float:
    def size(leaf: Any, sharding: Any) -> int:
        return math.prod(sharding.shard_shape(leaf.shape)) * leaf.dtype.itemsize

    return sum(jax.tree.leaves(jax.tree.map(size, tree, devices.shardings(tree, split_axis)))) / GIB


def kept_for_a_row(params: Any, precision: str, remat: bool) -> float:
    """All that differentiation keeps from the forward pass, before XLA fuses any of it away."""
    loss = likelihood_loss(module_for(LARGE, dropout=0.1), per_token=True, remat=remat)
    names = ("inputs", "input_segments", "targets", "target_segments")
    batch = dict.fromkeys(names, np.ones((ROWS, LENGTH), np.int32))
    typed = jax.tree.map(lambda leaf: jax.ShapeDtypeStruct(leaf.shape, precision), params)
    forward = functools.partial(jax.vjp, lambda p: loss(p, batch, jax.random.key(0))[0])
    kept = [x for x in jax.tree.leaves(jax.eval_shape(forward, typed)) if x.shape[:1] == (ROWS,)]
    return sum(x.size * x.dtype.itemsize for x in kept) / ROWS / GIB


@click.command(help=__doc__)
def main() -> None:
    jax.config.update("jax_platforms", "cpu")
    jax.config.update("jax_num_cpu_devices", 4)
    params = parameter_shapes(LARGE)
    state = jax.eval_shape(Training(optimizer="adam").transformation().init, params)
    print(f"{sum(leaf.size for leaf in jax.tree.leaves(params)):,} parameters. In GiB:")
    for model in (1, 2, 4):
        weights, moments = (on_one_device(x, Devices(model=model)) for x in (params, state))
        print(
            f"model axis {model}: weights {weights:.2f}, with gradients and Adam "
            f"{2 * weights + moments:.2f}, with the best weights too {3 * weights + moments:.2f}"
        )
    for precision in ("float32", "bfloat16"):
        plain, less = (kept_for_a_row(params, precision, remat) for remat in (False, True))
        print(f"a row in {precision}: {plain:.2f}, with remat {less:.2f}")

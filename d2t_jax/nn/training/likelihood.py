"""Maximum likelihood for any module that gives its targets' log-probabilities."""

import functools
from collections.abc import Callable
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from flax import linen as nn
from jax import Array

from d2t_jax.nn.arrays import Batch
from d2t_jax.nn.pretrained import lora
from d2t_jax.nn.training.settings import Training
from d2t_jax.nn.training.step import ROW, Carrying, Loss, Params, Total
from d2t_jax.nn.vocabulary import PAD


def likelihood_loss(module: nn.Module, *, per_token: bool, remat: bool = False) -> Loss:
    """The negative log-likelihood of `batch["targets"]` (section 4.3).

    A packed batch tells targets from padding by `target_segments`, since GPT-2's id 0 is a token.
    """
    module = module.clone(remat=remat)

    def loss(params: Params, batch: Batch, key: Array | None) -> tuple[Array, Array]:
        rngs = None if key is None else {"dropout": key}
        rows = batch.get(ROW, np.arange(len(batch["targets"])))
        with nn.intercept_methods(functools.partial(_drop_by_row, rows)):
            log_probs = jnp.asarray(
                module.apply({"params": params}, batch, train=key is not None, rngs=rngs)
            )
        real = jnp.asarray(batch.get("target_segments", batch["targets"])) != PAD
        return -log_probs.sum(where=real), (real if per_token else real.any(-1)).sum()

    return loss


def window_loss(module: nn.Module, first: Any, *, per_token: bool, remat: bool = False) -> Carrying:
    """The same for one window of the targets, where the decoder goes on from the last window.

    `first` is a carry of zeros for the whole batch. As in the authors' code, a loss that is not
    per token is divided by all the batch's examples, also those whose targets have ended.
    """
    module = module.clone(remat=remat)

    def loss(params: Params, batch: Batch, key: Array, carried: Any) -> tuple[Total, Any]:
        rows, is_example = batch[ROW], jnp.any(batch["inputs"] != PAD, -1)
        own = jax.tree.map(lambda whole: jnp.take(whole, rows, 0, mode="clip"), carried)
        with nn.intercept_methods(functools.partial(_drop_by_row, rows)):
            log_probs, left = module.apply(
                {"params": params}, batch, own, train=True, rngs={"dropout": key}, method="window"
            )

        def in_place(whole: Array, part: Array) -> Array:
            places = jnp.where(is_example, rows, len(whole))  # Padding rows fall outside.
            return jnp.zeros_like(whole).at[places].set(part.astype(whole.dtype), mode="drop")

        real = batch["targets"] != PAD
        total = -jnp.sum(log_probs, where=real), jnp.sum(real if per_token else is_example)
        return total, jax.tree.map(in_place, carried, left)

    return Carrying(loss, first)


def with_adapter(loss: Loss) -> Loss:
    """Returns `loss` as a function of a pair: frozen parameters, and a tree of LoRA factors."""

    def adapted(params: Params, batch: Batch, key: Array | None) -> tuple[Array, Array]:
        frozen, factors = params
        with lora.applied(lora.from_tree(factors)):
            return loss(frozen, batch, key)

    return adapted


def _drop_by_row(
    rows: Any, call: Callable[..., Any], arguments: Any, options: Any, context: Any
) -> Any:
    """A mask is a hash of key, row and place, so no way of dividing a batch changes it.

    JAX's own generator would take ten times the arithmetic.
    """
    layer = context.module
    if not (isinstance(layer, nn.Dropout) and context.method_name == "__call__" and layer.rate):
        return call(*arguments, **options)
    x, deterministic = arguments
    if deterministic:
        return x
    seed, salt = jax.random.key_data(layer.make_rng("dropout"))[-2:]
    firsts = _mixed(jnp.asarray(rows, jnp.uint32) + seed).reshape(-1, *[1] * (x.ndim - 1))
    places = jnp.arange(x[0].size, dtype=jnp.uint32).reshape(x.shape[1:])
    kept = _mixed((firsts + places * np.uint32(0x9E3779B9)) ^ salt) >= np.uint32(layer.rate * 2**32)
    return jnp.where(kept, x * (1 / (1 - layer.rate)), 0)


def _mixed(bits: Array) -> Array:
    """MurmurHash3's finaliser: each bit of the result depends on all of these."""
    for shift, factor in ((16, 0x85EBCA6B), (13, 0xC2B2AE35)):
        bits = (bits ^ (bits >> shift)) * np.uint32(factor)
    return bits ^ (bits >> 16)


def initial_params(module: nn.Module, batch: Batch, settings: Training) -> Params:
    params = jax.jit(module.init)(jax.random.key(settings.seed), batch)["params"]
    if not (limit := settings.init_range):
        return params
    random = np.random.default_rng(settings.seed)
    return jax.tree.map(
        lambda leaf: jnp.asarray(random.uniform(-limit, limit, leaf.shape), leaf.dtype), params
    )

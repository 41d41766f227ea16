"""What lets a network train in less memory: bfloat16, and activations that are not kept.

A network computes in the type of its parameters, so its constants must take that type too.
"""

from collections.abc import Callable
from typing import Any

import jax.numpy as jnp
from flax import linen as nn
from jax import Array

MASKED = -1e9


def masked_softmax(scores: Array, allowed: Array) -> Array:
    """In float32, whatever the type of the scores."""
    return nn.softmax(jnp.where(allowed, scores.astype(jnp.float32), MASKED))


def recomputed(function: Callable[..., Any], remat: bool) -> Callable[..., Any]:
    """A function of a module and arrays. With `remat`, its gradient runs it again."""
    return nn.remat(function) if remat else function

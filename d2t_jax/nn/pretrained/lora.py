"""Low-rank adapters for T5 (LoRA; Hu et al., 2022).

An adapter leaves each pretrained kernel as it is, and learns two thin matrices whose product is
added to it. Training applies them beside the kernel. Decoding adds them in once, beforehand.
"""

import re
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from flax import linen as nn
from flax import traverse_util

from d2t_jax.errors import InputError
from d2t_jax.nn.economy import product

_ADAPTED = re.compile(r"(.*/(?:query|key|value|out|wi|wi_[01]|wo))/kernel")


class Factors(NamedTuple):
    """One layer's kernel becomes `kernel + a @ b`. Any scale is already folded in."""

    a: Any  # [inputs, rank]
    b: Any  # [rank, outputs]


@dataclass(frozen=True)
class Adapter:
    """The factors of each adapted layer, by its path, and the model that they change.

    Attributes:
        base: A Hugging Face model, as `NAME@COMMIT` or as a folder.
    """

    base: str
    factors: dict[str, Factors]


def initial_factors(params: Any, rank: int, seed: int = 0) -> dict[str, Factors]:
    """Returns factors for every attention and feed-forward matrix, whose products are zero."""
    random, factors = np.random.default_rng(seed), {}
    for name, kernel in traverse_util.flatten_dict(params, sep="/").items():
        if layer := _ADAPTED.fullmatch(name):
            inputs, outputs = kernel.shape
            a = random.normal(0, inputs**-0.5, (inputs, rank)).astype(np.float32)
            factors[layer[1]] = Factors(a, np.zeros((rank, outputs), np.float32))
    return factors


def merged(params: Any, factors: Mapping[str, Factors]) -> Any:
    """Returns the parameters with each adapter's product added to its kernel."""
    flat = traverse_util.flatten_dict(params, sep="/")
    for layer, (a, b) in factors.items():
        kernel = flat.get(f"{layer}/kernel")
        if kernel is None or kernel.shape != (len(a), b.shape[1]) or a.shape[1] != len(b):
            raise InputError(
                f"The adapter's layer {layer} does not fit its base model. Use the model that the "
                "adapter was trained on."
            )
        change = np.asarray(a, np.float32) @ np.asarray(b, np.float32)
        flat[f"{layer}/kernel"] = np.add(change, kernel, out=change)
    return traverse_util.unflatten_dict(flat, sep="/")


def applied(factors: Mapping[str, Factors]) -> AbstractContextManager[None]:
    """Returns a context in which each dense layer adds its adapter's output to its own."""

    def call_with_adapter(
        call: Callable[..., Any], arguments: Any, options: Any, context: Any
    ) -> Any:
        outputs, layer = call(*arguments, **options), context.module
        is_dense = isinstance(layer, nn.Dense) and context.method_name == "__call__"
        if not is_dense or (own := factors.get("/".join(layer.path))) is None:
            return outputs
        return outputs + product(product(arguments[0], own.a), own.b)

    return nn.intercept_methods(call_with_adapter)


def as_tree(factors: Mapping[str, Factors]) -> Any:
    """Returns the factors as nested dictionaries, the form that is trained and stored."""
    return traverse_util.unflatten_dict({k: x._asdict() for k, x in factors.items()}, sep="/")


def from_tree(tree: Any) -> dict[str, Factors]:
    flat = traverse_util.flatten_dict(tree, is_leaf=lambda _, node: "a" in node, sep="/")
    return {layer: Factors(**pair) for layer, pair in flat.items()}

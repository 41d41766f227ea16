"""Runs a network's layers on packed matrices, without a change to the network itself."""

import re
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from typing import Any

from flax import linen as nn
from flax import traverse_util

from d2t_jax.nn import kernels
from d2t_jax.nn.lstm.layers import LSTM

PackedLayers = Mapping[str, kernels.Packed]  # By each layer's path.
# The method by which each kind of layer multiplies by its matrix.
_PRODUCTS = {nn.Dense: "__call__", nn.Embed: "attend", LSTM: "recurrent"}


def packed_layers(params: Any, pattern: str, *, int8: bool = False) -> PackedLayers:
    """Returns, by layer, those matrices whose paths match a pattern and that gain by packing."""
    found = {}
    for path, matrix in traverse_util.flatten_dict(params, sep="/").items():
        layer, _, name = path.rpartition("/")
        if re.fullmatch(pattern, path):
            packed = kernels.pack(matrix.T if name == "embedding" else matrix, int8=int8)
            if isinstance(packed, kernels.Packed):
                found[layer] = packed
    return found


def multiplying_by(layers: Mapping[str, Any]) -> AbstractContextManager[None]:
    """Returns a context in which those layers multiply by what is given, and not by their own."""

    def call_packed(call: Callable[..., Any], arguments: Any, options: Any, context: Any) -> Any:
        layer = context.module
        is_product = _PRODUCTS.get(type(layer)) == context.method_name
        if not is_product or (matrix := layers.get("/".join(layer.path))) is None:
            return call(*arguments, **options)
        product, bias = arguments[0] @ matrix, layer.variables["params"].get("bias")
        return product if bias is None else product + bias

    return nn.intercept_methods(call_packed)

"""A T5 or GPT-2 with its weights and vocabulary."""

import dataclasses
import functools
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import jax
import numpy as np
from flax import traverse_util

from d2t_jax.nn import kernels
from d2t_jax.nn.devices import Devices, gather
from d2t_jax.nn.prepared import PackedLayers, packed_layers
from d2t_jax.nn.pretrained.gpt2 import Gpt2, Gpt2Config
from d2t_jax.nn.pretrained.subwords import Gpt2Vocabulary, Subwords, T5Vocabulary
from d2t_jax.nn.pretrained.t5 import T5, T5Config

Config = T5Config | Gpt2Config
VOCABULARIES: dict[str, type[Subwords]] = {"t5": T5Vocabulary, "gpt2": Gpt2Vocabulary}
_ROWS = 128  # Embeddings come in multiples of this, which shard evenly.
# The parameters that have a part for each piece, and the axis that runs over the pieces.
_BY_PIECE = {"token_embedder/embedding": 0, "decoder/logits_dense/kernel": 1}


def module_for(config: Config, dropout: float = 0.0, sampled_softmax: bool = False) -> T5 | Gpt2:
    if isinstance(config, T5Config):
        return T5(config, dropout, sampled_softmax)
    return Gpt2(config, dropout, sampled_softmax)


def split_axis(path: str) -> int | None:
    """Returns the axis along which a matrix is sharded: heads, inner units or pieces, as in T5X."""
    if re.search(r"/(query|key|value|wi|wi_[01]|logits_dense)/kernel$", path):
        return 1
    return 0 if re.search(r"/(out|wo)/kernel$|token_embedder/embedding$", path) else None


def parameter_shapes(config: Config) -> Any:
    names = ("inputs", "input_segments", "targets", "target_segments")
    batch = dict.fromkeys(names, np.ones((1, 1), np.int32))
    return jax.eval_shape(module_for(config).init, jax.random.key(0), batch)["params"]


@dataclass(frozen=True)
class Network:
    config: Config
    params: Any
    vocabulary: Subwords

    def packed_for(self, devices: Devices) -> PackedLayers:
        """Returns the matrices that a search multiplies by, packed on first use.

        On a mesh with a model axis none is packed, unless int8 is asked for.
        """
        if devices not in self._packed:
            paths = ".*/kernel"
            if isinstance(self.config, Gpt2Config) or self.config.tied:
                paths += "|token_embedder/embedding"  # It also gives the logits.
            is_wanted = devices.int8 or (devices.model == 1 and not kernels.why_off())
            layers = (
                packed_layers(gather(self.params), paths, int8=devices.int8) if is_wanted else {}
            )
            self._packed[devices] = devices.place(layers)
        return self._packed[devices]

    @functools.cached_property
    def _packed(self) -> dict[Devices, PackedLayers]:
        return {}

    def extended(self, symbols: Sequence[str]) -> "Network":
        """Returns the network with a vocabulary that spells any text and has each symbol.

        New pieces start as draws from the distribution of the rarest old ones. In T5 they take
        the place of the sentinels, which only pretraining uses.
        """
        vocabulary, old = self.vocabulary.extended(symbols), len(self.vocabulary)
        if len(vocabulary) == old:
            return self
        size = -(-len(vocabulary) // _ROWS) * _ROWS
        flat, random = traverse_util.flatten_dict(self.params, sep="/"), np.random.default_rng(0)
        for name, axis in _BY_PIECE.items():
            if name in flat:
                rows = np.moveaxis(np.asarray(flat[name]), axis, 0)[:old]
                rare = rows[-(old // 10) :]
                new = random.normal(rare.mean(0), rare.std(0), (size - old, rows.shape[1]))
                flat[name] = np.moveaxis(np.concatenate([rows, new], dtype=np.float32), 0, axis)
        config = dataclasses.replace(self.config, vocabulary=size)
        return Network(config, traverse_util.unflatten_dict(flat, sep="/"), vocabulary)

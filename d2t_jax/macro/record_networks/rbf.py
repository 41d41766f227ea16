"""RBF-2020, from *A Hierarchical Model for Data-to-Text Generation* (Rebuffel et al., 2020).

One Transformer reads each entity's records, and another reads the entities. Neither is told of any
order. The decoder attends to the entities, and then to the records of each by their types alone,
which is the paper's key-guided attention.
"""

from dataclasses import dataclass
from typing import Literal

import jax.numpy as jnp
from flax import linen as nn
from jax import Array
from jaxtyping import Bool, Float

from d2t_jax.macro.record_networks.decoder import (
    Attention,
    Carry,
    Hidden,
    Memory,
    RecordConfig,
    RecordDecoder,
    Table,
    flat,
    mean_of,
)
from d2t_jax.macro.record_networks.table import PLACE, SIDE, TYPE, VALUE
from d2t_jax.nn.economy import masked_softmax
from d2t_jax.nn.vocabulary import PAD


@dataclass(frozen=True, kw_only=True)
class RbfConfig(RecordConfig):
    """The sizes and options of `Rbf`.

    Attributes:
        encoder_layers: The depth of each of the two Transformers.
        heads: The number of their attention heads.
        inner: The width of their feed-forward layers.
        key_width: The width of a record's type where attention scores it.
    """

    family: Literal["rbf"] = "rbf"
    embedding: int = 300
    hidden: int = 300
    layers: int = 2
    dropout: float = 0.5
    encoder_layers: int = 2
    heads: int = 2
    inner: int = 1024
    key_width: int = 20

    def __post_init__(self) -> None:
        super().__post_init__()
        if min(self.encoder_layers, self.heads, self.inner, self.key_width) < 1:
            raise ValueError("sizes must be positive")
        if self.hidden % self.heads:
            raise ValueError("heads must divide hidden")


class SetTransformer(nn.Module):
    """A Transformer encoder without positions, so that its inputs are a set."""

    config: RbfConfig

    @nn.compact
    def __call__(
        self,
        x: Float[Array, "*batch item hidden"],
        is_real: Bool[Array, "*batch item"],
        train: bool,
    ) -> Float[Array, "*batch item hidden"]:
        config, visible = self.config, is_real[..., None, None, :]
        for _ in range(config.encoder_layers):
            attention = nn.MultiHeadDotProductAttention(config.heads, force_fp32_for_softmax=True)
            attended = attention(nn.LayerNorm()(x), mask=visible).astype(x.dtype)
            x += nn.Dropout(config.dropout)(attended, not train)
            inner = nn.relu(nn.Dense(config.inner)(nn.LayerNorm()(x)))
            x += nn.Dropout(config.dropout)(nn.Dense(config.hidden)(inner), not train)
        return nn.LayerNorm()(x)


class Rbf(RecordDecoder):
    """Below, d is the decoder's state, e an entity's vector and k the vector of a record's type."""

    config: RbfConfig

    def setup(self) -> None:
        super().setup()
        config = self.config
        self.entity_token = self.param("entity_token", nn.initializers.normal(1), (config.hidden,))
        self.low_level = SetTransformer(config)
        self.high_level = SetTransformer(config)
        self.embed_key = nn.Dense(config.key_width, use_bias=False)
        self.w_alpha = nn.Dense(config.hidden, use_bias=False)
        self.w_beta = nn.Dense(config.key_width, use_bias=False)

    def encode(self, table: Table, *, train: bool = False) -> tuple[Memory, Carry]:
        """Reads each entity's records after a token of its own, whose output stands for it."""
        values = table[..., VALUE]
        is_record = values != PAD
        is_entity = is_record.any(-1)
        records = self.embed_records(table, (VALUE, TYPE, SIDE))
        token = jnp.broadcast_to(self.entity_token, records[:, :, :1].shape)
        visible = jnp.pad(is_record, ((0, 0), (0, 0), (1, 0)), constant_values=True)
        read = self.low_level(jnp.concatenate([token, records], 2), visible, train)
        entities = self.high_level(read[:, :, 0], is_entity, train)
        # The pieces of one name have the same type, so their place is a part of the key.
        keys = self.embed_key(
            self.embed_source(table[..., TYPE]) + self.embed_place(table[..., PLACE])
        )
        first = self.first_carry(mean_of(entities, is_entity, 1))
        return Memory(values, flat(records), flat(keys), entities), first

    def attend(self, memory: Memory, carry: Carry, hidden: Hidden) -> tuple[Attention, Carry]:
        """Weighs an entity by exp(d W_alpha e), and a record within it by exp(d W_beta k)."""
        assert memory.entities is not None
        # Layer-normed vectors are long, and unscaled scores would saturate the softmax at first.
        query = self.w_alpha(hidden) * self.config.hidden**-0.5
        entity_scores = jnp.einsum("bnh,beh->bne", query, memory.entities)
        record_scores = memory.scores(self.w_beta(hidden))
        alpha = masked_softmax(entity_scores, memory.is_entity[:, None])
        beta = masked_softmax(record_scores, memory.is_record[:, None])
        return alpha[..., None] * beta, carry

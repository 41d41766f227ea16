"""ENT, from *Data-to-text Generation with Entity Modeling* (Puduppully, Dong and Lapata, 2019).

The decoder keeps a memory of each entity, and updates it at every step. It attends to the entities
by those memories, and then to the records of each entity.
"""

from dataclasses import dataclass
from typing import Literal

import jax.numpy as jnp
from flax import linen as nn
from jax import Array
from jaxtyping import Float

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
from d2t_jax.macro.record_networks.table import VALUE
from d2t_jax.nn.economy import masked_softmax
from d2t_jax.nn.vocabulary import PAD

_Memories = Float[Array, "batch beam entity width"]


@dataclass(frozen=True, kw_only=True)
class EntConfig(RecordConfig):
    """The sizes and options of `Ent`.

    Attributes:
        entity_width: The width of an entity's memory.
    """

    family: Literal["ent"] = "ent"
    entity_width: int = 300

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.entity_width < 1:
            raise ValueError("entity_width must be positive")


class Ent(RecordDecoder):
    """Below, d is the decoder's state, u an entity's memory and g a record's vector."""

    config: EntConfig

    def setup(self) -> None:
        super().setup()
        width = self.config.entity_width
        self.w_i = nn.Dense(width, use_bias=False)
        self.w_d = nn.Dense(width)
        self.w_e = nn.Dense(width)
        self.w_f = nn.Dense(width)
        self.w_g = nn.Dense(width, use_bias=False)
        self.w_h = nn.Dense(width, use_bias=False)
        self.w_a = nn.Dense(self.config.hidden, use_bias=False)

    def encode(self, table: Table, *, train: bool = False) -> tuple[Memory, Carry]:
        """Starts the decoder at the mean of all records, and each u at the mean of its own."""
        values, records = table[..., VALUE], self.embed_records(table)
        first = self.first_carry(mean_of(records, values != PAD, (1, 2)))
        memories = self.w_i(mean_of(records, values != PAD, 2))
        return Memory(values, flat(records)), first._replace(entities=memories[:, None])

    def attend(self, memory: Memory, carry: Carry, hidden: Hidden) -> tuple[Attention, Carry]:
        """Weighs an entity by exp(d W_h u), and a record within its entity by exp(d W_a g)."""
        assert carry.entities is not None
        memories = self._updated(carry.entities, hidden)
        entity_scores = jnp.einsum("bnw,bnew->bne", self.w_h(hidden), memories)
        record_scores = memory.scores(self.w_a(hidden))
        psi = masked_softmax(entity_scores, memory.is_entity[:, None])
        alpha = masked_softmax(record_scores, memory.is_record[:, None])
        return psi[..., None] * alpha, carry._replace(entities=memories)

    def _updated(self, memories: _Memories, hidden: Hidden) -> _Memories:
        """Moves each memory towards W_g d.

        The gate gamma says whether this step updates anything, and delta how far each entity moves.
        """
        hidden = hidden[:, :, None]
        gamma = nn.sigmoid(self.w_d(hidden))
        delta = gamma * nn.sigmoid(self.w_e(hidden) + self.w_f(memories))
        return (1 - delta) * memories + delta * self.w_g(hidden)

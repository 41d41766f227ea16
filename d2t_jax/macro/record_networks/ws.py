"""WS-2017, from *Challenges in Data-to-Document Generation* (Wiseman, Shieber and Rush, 2017).

Each record is embedded alone, and the decoder attends to all of them at once. `EdCc` differs in
that a BiLSTM reads the records as one sequence.
"""

from dataclasses import dataclass
from typing import Literal

from flax import linen as nn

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


@dataclass(frozen=True, kw_only=True)
class WsConfig(RecordConfig):
    """The sizes and options of `Ws`."""

    family: Literal["ws"] = "ws"
    layers: int = 2
    dropout: float = 0.5


class Ws(RecordDecoder):
    """Attends to a flat set of records."""

    config: WsConfig

    def setup(self) -> None:
        super().setup()
        self.w_a = nn.Dense(self.config.hidden, use_bias=False)

    def encode(self, table: Table, *, train: bool = False) -> tuple[Memory, Carry]:
        values, records = table[..., VALUE], self.embed_records(table)
        first = self.first_carry(mean_of(records, values != PAD, (1, 2)))
        return Memory(values, flat(records)), first

    def attend(self, memory: Memory, carry: Carry, hidden: Hidden) -> tuple[Attention, Carry]:
        scores = memory.scores(self.w_a(hidden))
        is_record = memory.is_record.reshape(len(scores), 1, -1)
        weights = masked_softmax(scores.reshape(*hidden.shape[:2], -1), is_record)
        return weights.reshape(scores.shape), carry

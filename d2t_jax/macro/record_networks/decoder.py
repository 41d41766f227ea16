"""The decoder of the baselines that read records: an LSTM with input feeding, which copies."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
from flax import linen as nn
from flax import traverse_util
from jax import Array, lax
from jaxtyping import Bool, Float, Int

from d2t_jax.macro.record_networks.table import ENTITY, PLACE, PLACES, SIDE, TYPE, VALUE
from d2t_jax.nn import kernels
from d2t_jax.nn.economy import dense, recomputed
from d2t_jax.nn.lstm import deferred
from d2t_jax.nn.lstm.embedding import Embedding
from d2t_jax.nn.lstm.generator import TINY
from d2t_jax.nn.lstm.layers import LSTM, State
from d2t_jax.nn.lstm.plain_lstm import over_time
from d2t_jax.nn.prepared import multiplying_by
from d2t_jax.nn.pretrained.teacher_forcing import chosen_log_probs
from d2t_jax.nn.vocabulary import PAD

Table = Int[Array, "batch entity record feature"]
Hidden = Float[Array, "batch beam hidden"]
Attention = Float[Array, "batch beam entity record"]
# The large matrices, each of which multiplies one row of every text once a step.
AT_EACH_STEP = r"(decoder_\d+(/project)?|combine|w_a|w_alpha)/kernel"


@dataclass(frozen=True, kw_only=True)
class RecordConfig:
    """The sizes and options that the three networks share.

    Attributes:
        hidden: The width of a record's vector and of the decoder.
        layers: The number of the decoder's LSTMs.
        number_sizes: See `Embedding`.
        truncation: Gradients flow back through at most this many decoder steps.
    """

    embedding: int = 600
    hidden: int = 600
    layers: int = 1
    dropout: float = 0.3
    number_sizes: bool = False
    truncation: int = 100

    def __post_init__(self) -> None:
        if min(self.embedding, self.hidden, self.layers, self.truncation) < 1:
            raise ValueError("sizes must be positive")
        if not 0 <= self.dropout < 1:
            raise ValueError("dropout must be in [0, 1)")


class Memory(NamedTuple):
    """The encoded table. Beams share it.

    Attributes:
        values: The piece that each record lets the decoder copy.
        records: The records' vectors, with each entity's after the last one's. Products with this
            flat form are four times as fast on a CPU.
        keys: What attention scores each record by, if that is not its vector in `records`.
        entities: A vector for each entity, if the network has one that never changes.
        prepared: If given, what stands for the two `matrices` in products.
    """

    values: Int[Array, "batch entity record"]
    records: Float[Array, "batch entity*record hidden"]
    keys: Float[Array, "batch entity*record key"] | None = None
    entities: Float[Array, "batch entity hidden"] | None = None
    prepared: Sequence[Any] | None = None

    @property
    def is_record(self) -> Bool[Array, "batch entity record"]:
        return self.values != PAD

    @property
    def is_entity(self) -> Bool[Array, "batch entity"]:
        return self.is_record.any(-1)

    @property
    def matrices(self) -> tuple[Array, Array]:
        """The right sides of the products in `scores` and in `context`."""
        return (self.records if self.keys is None else self.keys).mT, self.records

    def for_long_search(self) -> "Memory":
        return self._replace(prepared=[kernels.pack(matrix) for matrix in self.matrices])

    def scores(self, query: Float[Array, "batch beam key"]) -> Attention:
        """Returns the product of each beam's query with each record's key."""
        scores = query @ (self.prepared or self.matrices)[0]
        return scores.reshape(*query.shape[:2], *self.values.shape[1:])

    def context(self, weights: Attention) -> Hidden:
        """Returns the weighted sum of the records' vectors."""
        shares = weights.reshape(*weights.shape[:2], -1).astype(self.records.dtype)
        return shares @ (self.prepared or self.matrices)[1]


class Carry(NamedTuple):
    """What each beam takes from one step to the next.

    Attributes:
        states: The state of each LSTM.
        output: The last attentional output, which the next step is fed.
        entities: A memory of each entity, if the network updates one as it writes.
    """

    states: tuple[State, ...]
    output: Hidden
    entities: Float[Array, "batch beam entity width"] | None = None


class RecordDecoder(nn.Module):
    """Reads a batch of `inputs` from `record_array`, and `targets`.

    A subclass gives `encode` and `attend`. With `remat`, the gradient runs each step again.
    """

    config: RecordConfig
    vocabulary_size: int
    remat: bool = False

    def setup(self) -> None:
        config = self.config
        self.embed_source = Embedding(self.vocabulary_size, config.embedding, config.number_sizes)
        self.embed_target = Embedding(self.vocabulary_size, config.embedding, config.number_sizes)
        self.embed_place = nn.Embed(PLACES, config.embedding)
        self.w_r = nn.Dense(config.hidden)
        self.decoder = [LSTM(config.hidden) for _ in range(config.layers)]
        self.combine = nn.Dense(config.hidden, use_bias=False)
        self.words = dense(self.vocabulary_size, use_bias=True)
        self.gate = nn.Dense(1)
        self.drop = nn.Dropout(config.dropout)

    def encode(self, table: Table, *, train: bool = False) -> tuple[Memory, Carry]:
        """Returns the memory, and the decoder's first carry for a single beam."""
        raise NotImplementedError

    def attend(self, memory: Memory, carry: Carry, hidden: Hidden) -> tuple[Attention, Carry]:
        """Returns weights that sum to 1 over all records, and the carry with any update."""
        raise NotImplementedError

    def embed_records(
        self, table: Table, features: tuple[int, ...] = (VALUE, TYPE, ENTITY, SIDE)
    ) -> Float[Array, "batch entity record hidden"]:
        """Returns ReLU(W_r [features] + b_r) for each record."""
        embedded = [self.embed_source(table[..., feature]) for feature in features]
        embedded[0] += self.embed_place(table[..., PLACE])
        return nn.relu(self.w_r(jnp.concatenate(embedded, -1)))

    def first_carry(self, start: Float[Array, "batch hidden"]) -> Carry:
        """Returns a carry in which every LSTM begins at `start`."""
        output = start[:, None]
        state = (output, output.astype(jnp.float32))
        return Carry((state,) * self.config.layers, jnp.zeros_like(output))

    def _advance(
        self, memory: Memory, carry: Carry, embedded: Array, keep: Array | int = 1
    ) -> tuple[Carry, Attention]:
        """Takes one step, up to the attentional output. `keep` is a scaled dropout mask."""
        hidden, states = jnp.concatenate([embedded, carry.output], -1), []
        for layer, state in zip(self.decoder, carry.states, strict=True):
            states.append(layer.step(hidden, state))
            hidden = states[-1][0]
        weights, carry = self.attend(memory, carry, hidden)
        context = memory.context(weights)
        output = jnp.tanh(self.combine(jnp.concatenate([context, hidden], -1))) * keep
        return carry._replace(states=tuple(states), output=output), weights

    def step(
        self, memory: Memory, carry: Carry, previous: Int[Array, "batch beam"]
    ) -> tuple[Float[Array, "batch beam vocabulary"], Carry]:
        """Returns the log-probability of each next token, and the carry after this step."""
        carry, weights = self._advance(memory, carry, self.embed_target(previous))
        generated = nn.softmax(self.words(carry.output).astype(jnp.float32))
        rows, beams, _, _ = jnp.indices(weights.shape, sparse=True)
        copied = jnp.zeros_like(generated).at[rows, beams, memory.values[:, None]].add(weights)
        return self._mixed(carry.output, generated, copied), carry

    def __call__(
        self, batch: Mapping[str, Array], *, train: bool = False
    ) -> Float[Array, "batch time"]:
        """Returns the log-probability of each token in `batch["targets"]`, generated or copied."""
        memory, first = self.encode(batch["inputs"], train=train)
        targets = batch["targets"]
        embedded = self.embed_target(jnp.pad(targets[:, :-1], ((0, 0), (1, 0))))
        keep = self.drop(jnp.ones((*targets.shape, self.config.hidden), embedded.dtype), not train)
        is_cut = jnp.arange(1, targets.shape[1] + 1)[None] % self.config.truncation == 0

        if self.is_initializing():  # The loop needs the parameters that a step creates.
            self._advance(memory, first, embedded[:, :1])
        rows, steps = targets.shape
        layers = traverse_util.flatten_dict(self.variables["params"], sep="/")
        paths = [x.removesuffix("/kernel") for x in layers if re.fullmatch(AT_EACH_STEP, x)]
        matrices = [*memory.matrices, *(layers[f"{path}/kernel"] for path in paths)]
        ready = [deferred.ready_of(matrix) for matrix in matrices]
        if memory.keys is None:
            ready[0] = ready[1].swapped()
        slots = [deferred.slots_of(matrix, (steps, rows, 1)) for matrix in matrices]

        def forced(
            network: RecordDecoder, carry: Carry, now: tuple[Array, ...], slots: Sequence[Any]
        ) -> tuple[Carry, tuple[Array, Array]]:
            before, target, kept, cut = now
            keys, records, *own_layers = map(deferred.Deferred, ready, slots)
            own = memory._replace(prepared=(keys, records))
            with multiplying_by(dict(zip(paths, own_layers, strict=True))):
                carry, weights = network._advance(own, carry, before[:, None], kept[:, None])
            is_target = memory.values == target[:, None, None]
            found = carry.output[:, 0], jnp.sum(weights[:, 0], (1, 2), where=is_target)
            return jax.tree.map(lambda x: jnp.where(cut, lax.stop_gradient(x), x), carry), found

        loop = over_time(recomputed(forced, self.remat), in_axes=(1, 0))
        _, (outputs, copied) = loop(self, first, (embedded, targets, keep, is_cut), slots)
        generated = jnp.exp(chosen_log_probs(self.words(outputs), targets))
        return self._mixed(outputs, generated[..., None], copied[..., None])[..., 0]

    def _mixed(self, output: Array, generated: Array, copied: Array) -> Array:
        """Returns the log-probability of a token by either route, as the gate weighs the two."""
        gate = nn.sigmoid(self.gate(output).astype(jnp.float32))
        return jnp.log((1 - gate) * generated + gate * copied + TINY)


def flat(vectors: Float[Array, "batch entity record width"]) -> Array:
    """Returns the records' vectors as `Memory` holds them."""
    return vectors.reshape(len(vectors), -1, vectors.shape[-1])


def mean_of(vectors: Array, is_real: Array, axis: int | tuple[int, ...]) -> Array:
    """Returns the mean of the vectors that are not padding, or zeros if all are."""
    weights = is_real[..., None].astype(vectors.dtype)
    return (vectors * weights).sum(axis) / jnp.maximum(weights.sum(axis), 1)

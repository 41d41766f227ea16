"""The pointer-generator network with coverage. The equations are those of See et al. (2017)."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import jax.numpy as jnp
from flax import linen as nn
from jax import Array, lax
from jaxtyping import Float, Int

from d2t_jax.nn.economy import masked_softmax
from d2t_jax.nn.lstm.layers import LSTM, BiLSTM, State
from d2t_jax.nn.pretrained.teacher_forcing import chosen_log_probs
from d2t_jax.nn.vocabulary import PAD

_TINY = 1e-20  # It keeps the logarithm of a probability finite.
Attention = Float[Array, "batch n source"]  # `n` counts beams in a search, and steps in training.


@dataclass(frozen=True, kw_only=True)
class CoverageConfig:
    """The network's sizes. The defaults are the paper's.

    Attributes:
        hidden: The width of the decoder, and of each direction of the encoder.
        coverage_weight: The weight of the coverage loss, which is lambda in equation 13.
    """

    embedding: int = 128
    hidden: int = 256
    dropout: float = 0.0
    coverage_weight: float = 1.0

    def __post_init__(self) -> None:
        if min(self.embedding, self.hidden) < 1 or self.coverage_weight < 0:
            raise ValueError("sizes must be positive, and coverage_weight not negative")
        if not 0 <= self.dropout < 1:
            raise ValueError("dropout must be from 0 to below 1")


class Memory(NamedTuple):
    """The encoded source, which all beams share."""

    tokens: Int[Array, "batch source"]
    states: Float[Array, "batch source width"]
    keys: Float[Array, "batch source width"]


class Carry(NamedTuple):
    state: State
    coverage: Attention  # The sum of all earlier attention (equation 10).


class CoverageNetwork(nn.Module):
    """Reads a batch of `inputs` and `targets`, which are ids in one vocabulary.

    Attributes:
        with_coverage: Attention sees the coverage, and training pays for attending twice. The
            paper turns this on only for the last steps of training.
        remat: The trainer sets it on every network. This one is too small to need it.
    """

    config: CoverageConfig
    vocabulary_size: int
    with_coverage: bool = True
    remat: bool = False

    def setup(self) -> None:
        hidden, width = self.config.hidden, 2 * self.config.hidden
        self.embed = nn.Embed(self.vocabulary_size, self.config.embedding)
        self.encoder, self.decoder = BiLSTM(width), LSTM(hidden)
        self.first_output, self.first_cell = nn.Dense(hidden), nn.Dense(hidden)
        self.key, self.query = nn.Dense(width, use_bias=False), nn.Dense(width)
        self.w_c = self.param("w_c", nn.initializers.zeros, (width,))
        self.v = self.param("v", nn.initializers.normal(width**-0.5), (width,))
        self.combine, self.words = nn.Dense(hidden), nn.Dense(self.vocabulary_size)
        self.gate = nn.Dense(1)
        self.drop = nn.Dropout(self.config.dropout)

    def encode(self, tokens: Int[Array, "batch source"]) -> tuple[Memory, Carry]:
        """Returns the memory, and the decoder's first carry for a single beam."""
        states, (output, cell) = self.encoder(self.embed(tokens), tokens != PAD)
        state = (jnp.tanh(self.first_output(output))[:, None], self.first_cell(cell)[:, None])
        coverage = jnp.zeros((len(tokens), 1, tokens.shape[1]))
        return Memory(tokens, states, self.key(states)), Carry(state, coverage)

    def _attention(
        self, memory: Memory, queries: Float[Array, "batch n width"], coverage: Attention
    ) -> Attention:
        features = memory.keys[:, None] + queries[:, :, None]  # Equation 1.
        if self.with_coverage:
            features += coverage[..., None] * self.w_c  # Equation 11.
        scores = jnp.tanh(features) @ self.v
        return masked_softmax(scores, memory.tokens[:, None] != PAD)  # Equation 2.

    def _outputs(
        self, memory: Memory, attention: Attention, hidden: Array, embedded: Array, train: bool
    ) -> tuple[Float[Array, "batch n vocabulary"], Float[Array, "batch n 1"]]:
        """Returns the logits of the vocabulary, and the probability of generating from it."""
        context = attention.astype(hidden.dtype) @ memory.states  # Equation 3.
        combined = self.combine(jnp.concatenate([hidden, context], -1))
        logits = self.words(self.drop(combined, not train))  # Equation 4.
        gate = self.gate(jnp.concatenate([context, hidden, embedded], -1))  # Equation 8.
        return logits, nn.sigmoid(gate.astype(jnp.float32))

    def __call__(
        self, batch: Mapping[str, Array], *, train: bool = False
    ) -> Float[Array, "batch time"]:
        """Returns each target's log-probability, less its weighted coverage loss (equation 13)."""
        targets = batch["targets"]
        memory, first = self.encode(batch["inputs"])
        previous = jnp.pad(targets[:, :-1], ((0, 0), (1, 0)), constant_values=PAD)
        embedded = self.drop(self.embed(previous), not train)
        state = (first.state[0][:, 0], first.state[1][:, 0])
        hidden = self.decoder(embedded.swapaxes(0, 1), state)[0].swapaxes(0, 1)

        def attend(coverage: Attention, query: Array) -> tuple[Attention, tuple[Array, Array]]:
            attention = self._attention(memory, query[:, None], coverage)
            overlap = jnp.minimum(attention, coverage).sum(-1)  # Equation 12.
            return coverage + attention, (attention[:, 0], overlap[:, 0])

        _, by_step = lax.scan(attend, first.coverage, self.query(hidden).swapaxes(0, 1))
        attention, overlap = (steps.swapaxes(0, 1) for steps in by_step)
        logits, gate = self._outputs(memory, attention, hidden, embedded, train)
        generated = jnp.exp(chosen_log_probs(logits, targets))
        copied = attention.sum(-1, where=memory.tokens[:, None] == targets[..., None])
        log_probs = _mixed(gate[..., 0], generated, copied)
        if self.with_coverage:
            return log_probs - self.config.coverage_weight * overlap
        return log_probs

    def step(
        self, memory: Memory, carry: Carry, previous: Int[Array, "batch beam"]
    ) -> tuple[Float[Array, "batch beam vocabulary"], Carry]:
        """Returns the log-probability of each next token, and the carry after this step."""
        embedded = self.embed(previous)
        state = self.decoder.step(embedded, carry.state)
        attention = self._attention(memory, self.query(state[0]), carry.coverage)
        logits, gate = self._outputs(memory, attention, state[0], embedded, train=False)
        rows, beams, _ = jnp.indices(attention.shape, sparse=True)
        copied = jnp.zeros_like(logits).at[rows, beams, memory.tokens[:, None]].add(attention)
        return _mixed(gate, nn.softmax(logits), copied), Carry(state, carry.coverage + attention)


def _mixed(gate: Array, generated: Array, copied: Array) -> Array:
    """Returns the log-probability of a token that may be generated or copied (equation 9)."""
    return jnp.log(gate * generated + (1 - gate) * copied + _TINY)

"""The text generator: a BiLSTM encoder and an attention LSTM decoder that copies (section 4.2).

This is the tuned path. `macro/plain.py` has the same network in the form of its equations.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import jax
import jax.numpy as jnp
from flax import linen as nn
from jax import Array, lax
from jaxtyping import Bool, Float, Int

from d2t_jax.nn import kernels
from d2t_jax.nn.economy import dense, key_scores, masked_softmax, product, recomputed
from d2t_jax.nn.lstm import feeding
from d2t_jax.nn.lstm.embedding import Embedding
from d2t_jax.nn.lstm.layers import LSTM, BiLSTM, State
from d2t_jax.nn.pretrained.teacher_forcing import chosen_log_probs
from d2t_jax.nn.vocabulary import PAD

TINY = 1e-20


@dataclass(frozen=True, kw_only=True)
class GeneratorConfig:
    """Sizes and options. The defaults are the paper's for RotoWire.

    Attributes:
        input_feeding: The decoder's input includes its last attentional output, as in the paper.
            Otherwise it includes the encoder's states where the last token stands in the source,
            which says as much about what was copied and lets training attend outside the loop.
        truncation: Gradients flow back through at most this many decoder steps.
        plain: Use `PlainGenerator`, which is slower and easier to change.
    """

    embedding: int = 300
    hidden: int = 600
    dropout: float = 0.3
    input_feeding: bool = True
    number_sizes: bool = False
    truncation: int = 100
    plain: bool = False

    def __post_init__(self) -> None:
        if min(self.embedding, self.hidden, self.truncation) < 1 or self.hidden % 2:
            raise ValueError("sizes must be positive, and hidden even")
        if not 0 <= self.dropout < 1:
            raise ValueError("dropout must be in [0, 1)")


class Memory(NamedTuple):
    """The encoded source. Beams share it."""

    tokens: Int[Array, "batch source"]
    states: Float[Array, "batch source hidden"]
    firsts: Int[Array, "batch source"]  # Where each position's token first occurs.
    packed: tuple[kernels.Matrix, kernels.Matrix] | None = None  # `states` transposed, and as is.

    def for_long_search(self) -> "Memory":
        return self._replace(packed=(kernels.pack(self.states.mT), kernels.pack(self.states)))


class Carry(NamedTuple):
    state: State
    output: Float[Array, "batch beam hidden"]


def empty_carry(config: GeneratorConfig, rows: int) -> Carry:
    """Returns a carry of zeros, with a single beam in each row."""
    output, cell, fed = (jnp.zeros((rows, 1, config.hidden)) for _ in range(3))
    return Carry((output, cell), fed)


class _Forced(NamedTuple):
    outputs: Float[Array, "batch time hidden"]
    weights: Float[Array, "batch time source"]
    last: State


class Generator(nn.Module):
    """Reads a batch of `inputs` and `targets`, ids in one joint vocabulary.

    With `remat`, the gradient runs the encoder and the decoder again.
    """

    config: GeneratorConfig
    vocabulary_size: int
    remat: bool = False

    def setup(self) -> None:
        config = self.config
        self.embed_source = Embedding(self.vocabulary_size, config.embedding, config.number_sizes)
        self.embed_target = Embedding(self.vocabulary_size, config.embedding, config.number_sizes)
        self.encoder = BiLSTM(config.hidden)
        self.decoder = LSTM(config.hidden)
        self.read_copied = nn.Dense(config.embedding, use_bias=False)
        self.query = nn.Dense(config.hidden, use_bias=False)
        self.combine = nn.Dense(config.hidden, use_bias=False)
        self.words = dense(self.vocabulary_size, use_bias=True)
        self.gate = nn.Dense(1)
        self.drop = nn.Dropout(config.dropout)

    def encode(self, tokens: Int[Array, "batch source"]) -> tuple[Memory, Carry]:
        """Returns the memory, and the decoder's first carry for a single beam."""
        return self._start(tokens, *self.encoder(self.embed_source(tokens), tokens != PAD))

    def _start(self, tokens: Array, states: Array, final: State) -> tuple[Memory, Carry]:
        state = (final[0][:, None], final[1][:, None])
        firsts = (tokens[:, None] == tokens[..., None]).argmax(-1)
        return Memory(tokens, states, firsts), Carry(state, jnp.zeros_like(state[0]))

    def _inputs(self, memory: Memory, previous: Int[Array, "batch n"]) -> Array:
        embedded = self.embed_target(previous)
        if self.config.input_feeding:
            return embedded
        same = _occurrences(memory, previous).astype(embedded.dtype)
        copied = (same / jnp.maximum(same.sum(-1, keepdims=True), 1)) @ memory.states
        return embedded + self.read_copied(copied)

    def _attend(
        self, memory: Memory, hidden: Float[Array, "batch n hidden"]
    ) -> tuple[Array, Array]:
        """Returns the attentional output and the weights of Luong's bilinear attention."""
        queries, packed = self.query(hidden), memory.packed
        scores = queries @ packed[0] if packed else key_scores(queries, memory.states)
        weights = masked_softmax(scores, memory.tokens[:, None] != PAD)
        shares = weights.astype(hidden.dtype)
        context = shares @ (packed[1] if packed else memory.states)
        return jnp.tanh(self.combine(jnp.concatenate([context, hidden], -1))), weights

    def _advance(self, memory: Memory, carry: Carry, inputs: Array) -> tuple[Carry, Array]:
        if self.config.input_feeding:
            inputs = jnp.concatenate([inputs, carry.output], -1)
        state = self.decoder.step(inputs, carry.state)
        output, weights = self._attend(memory, state[0])
        return Carry(state, output), weights

    def _window(
        self, memory: Memory, state: State, inputs: Array
    ) -> tuple[State, tuple[Array, Array]]:
        hidden, cells = self.decoder(inputs.swapaxes(0, 1), state)
        return (hidden[-1], cells[-1]), self._attend(memory, hidden.swapaxes(0, 1))

    def _unfed(self, memory: Memory, carry: Carry, inputs: Array, keep: Array) -> _Forced:
        """Runs the decoder under teacher forcing. `keep` is dropout's mask."""
        state = (carry.state[0][:, 0], carry.state[1][:, 0])
        windows, run = [], recomputed(Generator._window, self.remat)
        for start in range(0, inputs.shape[1], self.config.truncation):
            state, window = run(self, memory, state, inputs[:, start:][:, : self.config.truncation])
            state = lax.stop_gradient(state)
            windows.append(window)
        outputs, weights = (jnp.concatenate(parts, 1) for parts in zip(*windows, strict=True))
        return _Forced(outputs * keep, weights, state)

    def _fed(self, memory: Memory, carry: Carry, inputs: Array, keep: Array) -> _Forced:
        """Does the same for a decoder with input feeding."""
        params, width = self.variables["params"], self.config.embedding
        project, steps = params["decoder"]["project"], jnp.arange(inputs.shape[1])
        shared = feeding.Shared(
            jnp.concatenate([project["kernel"][width:], params["decoder"]["kernel"]]),
            params["query"]["kernel"],
            params["combine"]["kernel"],
            memory.states,
        )
        cut = (steps > 0) & (steps % self.config.truncation == 0)
        projected = product(inputs.swapaxes(0, 1), project["kernel"][:width]) + project["bias"]
        fixed = feeding.Fixed(memory.tokens != PAD, keep.swapaxes(0, 1), cut, carry.output[:, 0])
        state = (carry.state[0][:, 0], carry.state[1][:, 0])
        outputs, weights, last = feeding.feed(shared, state, projected, fixed)
        return _Forced(outputs.swapaxes(0, 1), weights.swapaxes(0, 1), last)

    def __call__(
        self, batch: Mapping[str, Array], *, train: bool = False
    ) -> Float[Array, "batch time"]:
        """Returns the log-probability of each token in `batch["targets"]`, generated or copied."""
        memory, carry = recomputed(type(self).encode, self.remat)(self, batch["inputs"])
        start = jnp.full(len(batch["targets"]), PAD)
        return self.force(memory, carry, start, batch["targets"], train)[0]

    def window(
        self, batch: Mapping[str, Array], carried: Carry, *, train: bool = False
    ) -> tuple[Float[Array, "batch time"], Carry]:
        """Returns the same for one window of longer targets, and the carry for the next window.

        `batch["previous"]` is the token before the window, or PAD in a text's first window. The
        source is encoded again, since the parameters have changed since the last window.
        """
        memory, first = recomputed(type(self).encode, self.remat)(self, batch["inputs"])
        is_first = (batch["previous"] == PAD)[:, None, None]
        carry = jax.tree.map(
            lambda new, old: jnp.where(is_first, new, old.astype(new.dtype)), first, carried
        )
        return self.force(memory, carry, batch["previous"], batch["targets"], train)

    def force(
        self,
        memory: Memory,
        carry: Carry,
        previous: Int[Array, " batch"],
        targets: Int[Array, "batch time"],
        train: bool,
    ) -> tuple[Float[Array, "batch time"], Carry]:
        """Returns the targets' log-probabilities under teacher forcing, and the last carry."""
        inputs = self._inputs(memory, jnp.concatenate([previous[:, None], targets[:, :-1]], 1))
        keep = self.drop(jnp.ones((*targets.shape, self.config.hidden), inputs.dtype), not train)
        if self.is_initializing():  # `_fed` reads the layers' parameters without calling them.
            self._advance(memory, carry, inputs[:, :1])
        run = Generator._unfed
        if self.config.input_feeding:
            run = recomputed(Generator._fed, self.remat)
        outputs, weights, (hidden, cell) = run(self, memory, carry, inputs, keep)
        gate = nn.sigmoid(self.gate(outputs).astype(jnp.float32))[..., 0]
        generated = jnp.exp(chosen_log_probs(self.words(outputs), targets))
        copied = (weights * _occurrences(memory, targets)).sum(-1)
        log_probs = jnp.log((1 - gate) * generated + gate * copied + TINY)
        return log_probs, Carry((hidden[:, None], cell[:, None]), outputs[:, -1:])

    def step(
        self, memory: Memory, carry: Carry, previous: Int[Array, "batch beam"]
    ) -> tuple[Float[Array, "batch beam vocabulary"], Carry]:
        """Returns the log-probability of each next token, and the carry after this step."""
        carry, weights = self._advance(memory, carry, self._inputs(memory, previous))
        gate = self.gate(carry.output)
        generated = nn.log_softmax(self.words(carry.output)) + nn.log_sigmoid(-gate)
        # Only the source's tokens can be copied, so only they need a logarithm of their own.
        rows, beams, _ = jnp.indices(weights.shape, sparse=True)
        pooled = jnp.zeros_like(weights).at[rows, beams, memory.firsts[:, None]].add(weights)
        places = (rows, beams, memory.tokens[:, None])
        either = jnp.log(jnp.exp(generated[places]) + nn.sigmoid(gate) * pooled + TINY)
        return generated.at[places].max(either), carry


def _occurrences(memory: Memory, tokens: Int[Array, "batch n"]) -> Bool[Array, "batch n source"]:
    source = memory.tokens[:, None]
    return (source == tokens[..., None]) & (source != PAD)

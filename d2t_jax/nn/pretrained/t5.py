"""T5 1.0 and 1.1 (Raffel et al., 2020). The parameter tree is that of T5X's network."""

import functools
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

import jax
import jax.numpy as jnp
import numpy as np
from flax import linen as nn
from jax import Array
from jaxtyping import Float, Int

from d2t_jax.nn.economy import dense, product, recomputed
from d2t_jax.nn.pretrained import attention
from d2t_jax.nn.pretrained.attention import KeyValues, Past, Segments
from d2t_jax.nn.pretrained.teacher_forcing import chosen_log_probs, sampled_log_probs, shift_right

States = Float[Array, "batch time width"]
TokenIds = Int[Array, "batch time"]
Memory = tuple[list[KeyValues], Array]  # What each decoder layer reads of the input, and its bias.


@dataclass(frozen=True, kw_only=True)
class T5Config:
    """The defaults are t5-small's.

    Attributes:
        gated: The gated GELU of T5 1.1 and Flan, in place of 1.0's ReLU.
        tied: Logits come from the embedding, scaled down, as in 1.0.
        start: The token that the decoder is given first.
    """

    family: Literal["t5"] = "t5"
    vocabulary: int = 32128
    width: int = 512
    heads: int = 8
    head_size: int = 64
    inner: int = 2048
    encoder_layers: int = 6
    layers: int = 6
    gated: bool = False
    tied: bool = True
    buckets: int = 32
    max_distance: int = 128
    epsilon: float = 1e-6
    start: int = 0


class T5(nn.Module):
    """With `sampled_softmax`, training estimates its loss from a part of the vocabulary.

    With `remat`, it keeps each layer's input for the gradient, and nothing within the layer.
    """

    config: T5Config
    dropout: float = 0.0
    sampled_softmax: bool = False
    remat: bool = False

    def setup(self) -> None:
        self.token_embedder = nn.Embed(self.config.vocabulary, self.config.width)
        self.encoder = _Encoder(self.config, self.dropout, self.remat)
        self.decoder = _Decoder(self.config, self.dropout, self.remat)

    def __call__(self, batch: Mapping[str, Array], train: bool = False) -> Array:
        """Returns the log-probability of each target of a packed batch."""
        if not (train and self.sampled_softmax):
            return chosen_log_probs(self.logits(batch, train), batch["targets"])
        logits_of = functools.partial(self._project_onto, self._states(batch, train))
        return sampled_log_probs(logits_of, self.config.vocabulary, batch, self.make_rng("dropout"))

    def logits(self, batch: Mapping[str, Array], train: bool = False) -> Array:
        return self._project(self._states(batch, train))

    def _states(self, batch: Mapping[str, Array], train: bool) -> States:
        sources, segments = batch["input_segments"], batch["target_segments"]
        memory = self.encode(batch["inputs"], sources, train)[0]
        previous = self.token_embedder(shift_right(batch["targets"], segments, self.config.start))
        return self.decoder(
            previous, segments, (memory, attention.visible(segments, sources)), train
        )

    def encode(self, inputs: TokenIds, segments: Segments, train: bool = False) -> Memory:
        encoded = self.encoder(self.token_embedder(inputs), segments, train)
        bias = attention.visible(jnp.ones_like(segments[:, :1]), segments)
        return self.decoder.read(encoded), bias

    def step(self, memory: Memory, past: Past, tokens: TokenIds) -> tuple[Array, Past]:
        """Returns the logits of each beam's next token. Beams take the axis of positions."""
        states, past = self.decoder.step(self.token_embedder(tokens), memory, past.claim())
        return self._project(states), past

    def _project(self, states: States) -> Array:
        if self.config.tied:
            return self.token_embedder.attend(states * self.config.width**-0.5)
        return self.decoder.logits_dense(states)

    def _project_onto(self, states: States, pieces: Array) -> Array:
        if self.config.tied:
            return product(states * self.config.width**-0.5, self.token_embedder(pieces).T)
        kernel = self.decoder.variables["params"]["logits_dense"]["kernel"]
        # To take whole columns, and again for their gradient, XLA would transpose the kernel.
        starts = jnp.arange(self.config.width)[:, None] * self.config.vocabulary
        return product(states, jnp.ravel(kernel)[starts + pieces])


class _Part(nn.Module):
    config: T5Config
    dropout: float

    @nn.nowrap
    def _norm(self) -> nn.Module:
        return nn.RMSNorm(epsilon=self.config.epsilon)


class _Encoder(_Part):
    remat: bool

    def setup(self) -> None:
        self.relpos_bias = _RelativeBias(self.config, both_ways=True)
        self.layers = [
            _EncoderLayer(self.config, self.dropout) for _ in range(self.config.encoder_layers)
        ]
        self.encoder_norm, self.drop = self._norm(), nn.Dropout(self.dropout)

    def __call__(self, x: States, segments: Segments, train: bool) -> States:
        positions = jnp.arange(x.shape[1])
        bias = self.relpos_bias(positions, x.shape[1]) + attention.visible(segments, segments)
        x = self.drop(x, not train)
        run = recomputed(lambda layer, x: layer(x, bias, train), self.remat)
        for layer in self.layers:
            x = run(layer, x)
        return self.drop(self.encoder_norm(x), not train)


class _EncoderLayer(_Part):
    def setup(self) -> None:
        self.pre_attention_layer_norm, self.pre_mlp_layer_norm = self._norm(), self._norm()
        self.attention = _Attention(self.config, self.dropout)
        self.mlp, self.drop = _Mlp(self.config, self.dropout), nn.Dropout(self.dropout)

    def __call__(self, x: States, bias: Array, train: bool) -> States:
        normed = self.pre_attention_layer_norm(x)
        x += self.drop(self.attention(normed, self.attention.read(normed), bias, train), not train)
        return x + self.drop(self.mlp(self.pre_mlp_layer_norm(x), train), not train)


class _Decoder(_Part):
    remat: bool

    def setup(self) -> None:
        self.relpos_bias = _RelativeBias(self.config, both_ways=False)
        self.layers = [_DecoderLayer(self.config, self.dropout) for _ in range(self.config.layers)]
        self.decoder_norm, self.drop = self._norm(), nn.Dropout(self.dropout)
        self.logits_dense = dense(self.config.vocabulary)

    def read(self, encoded: States) -> list[KeyValues]:
        return [layer.encoder_decoder_attention.read(encoded) for layer in self.layers]

    def __call__(self, x: States, segments: Segments, memory: Memory, train: bool) -> States:
        bias = self.relpos_bias(jnp.arange(x.shape[1]), x.shape[1])
        bias = bias + attention.visible(segments, segments, causal=True)

        def run(layer: _DecoderLayer, x: States, source: KeyValues) -> States:
            normed, own = layer.pre_self_attention_layer_norm(x), layer.self_attention
            return layer(x, own(normed, own.read(normed), bias, train), source, memory[1], train)

        x = self.drop(x, not train)
        for layer, source in zip(self.layers, memory[0], strict=True):
            x = recomputed(run, self.remat)(layer, x, source)
        return self.drop(self.decoder_norm(x), not train)

    def step(self, x: States, memory: Memory, past: Past) -> tuple[States, Past]:
        bias = self.relpos_bias(past.position.value[None], past.lineage.shape[-1])[0, :, 0]
        caches = []
        for index, (layer, source) in enumerate(zip(self.layers, memory[0], strict=True)):
            normed, own = layer.pre_self_attention_layer_norm(x), layer.self_attention
            heads, cache = attention.attend_to_past(
                own.ask(normed), own.read(normed), past, index, bias=bias
            )
            x = layer(x, own.out(attention.join_heads(heads)), source, memory[1], False)
            caches.append(cache)
        return self.decoder_norm(x), past.advance(caches)


class _DecoderLayer(_Part):
    def setup(self) -> None:
        self.pre_self_attention_layer_norm = self._norm()
        self.pre_cross_attention_layer_norm, self.pre_mlp_layer_norm = self._norm(), self._norm()
        self.self_attention = _Attention(self.config, self.dropout)
        self.encoder_decoder_attention = _Attention(self.config, self.dropout)
        self.mlp, self.drop = _Mlp(self.config, self.dropout), nn.Dropout(self.dropout)

    def __call__(
        self, x: States, attended: States, source: KeyValues, bias: Array, train: bool
    ) -> States:
        """Applies the part of the layer after self-attention, which a cache does not change."""
        x += self.drop(attended, not train)
        normed = self.pre_cross_attention_layer_norm(x)
        x += self.drop(self.encoder_decoder_attention(normed, source, bias, train), not train)
        return x + self.drop(self.mlp(self.pre_mlp_layer_norm(x), train), not train)


class _Attention(_Part):
    """Scores are not scaled: T5 folds that into the queries' weights."""

    def setup(self) -> None:
        size = self.config.heads * self.config.head_size
        self.query, self.key, self.value = (dense(size) for _ in range(3))
        self.out, self.drop = dense(self.config.width), nn.Dropout(self.dropout)

    def ask(self, x: States) -> Array:
        return attention.split_heads(self.query(x), self.config.heads)

    def read(self, x: States) -> KeyValues:
        parts = (self.key(x), self.value(x))
        return KeyValues(*(attention.split_heads(part, self.config.heads) for part in parts))

    def __call__(self, x: States, source: KeyValues, bias: Array, train: bool) -> States:
        weights = self.drop(attention.weights(self.ask(x), source, bias), not train)
        return self.out(attention.join_heads(source.mixed(weights)))


class _Mlp(_Part):
    @nn.compact
    def __call__(self, x: States, train: bool) -> States:
        def inner(name: str) -> Array:
            return dense(self.config.inner, name=name)(x)

        if self.config.gated:
            hidden = jax.nn.gelu(inner("wi_0"), approximate=True) * inner("wi_1")
        else:
            hidden = jax.nn.relu(inner("wi"))
        hidden = nn.Dropout(self.dropout)(hidden, not train)
        return dense(self.config.width, name="wo")(hidden)


class _RelativeBias(nn.Module):
    config: T5Config
    both_ways: bool

    @nn.compact
    def __call__(self, queries: Array, keys: int) -> Float[Array, "1 head query key"]:
        shape = (self.config.heads, self.config.buckets)
        table = self.param("rel_embedding", nn.initializers.normal(), shape)
        by_offset = table[:, self._buckets(np.arange(1 - keys, keys))].astype(jnp.float32)
        return by_offset[None, :, jnp.arange(keys) - queries[:, None] + keys - 1]

    def _buckets(self, offsets: np.ndarray) -> np.ndarray:
        """Returns each distance's bucket. Half hold one distance each, and the rest widen."""
        count = self.config.buckets // 2 if self.both_ways else self.config.buckets
        distances = np.abs(offsets) if self.both_ways else np.maximum(-offsets, 0)
        exact = count // 2
        share = np.log(np.maximum(distances, 1) / exact) / np.log(self.config.max_distance / exact)
        # The small term keeps a distance that lies on a boundary out of the bucket below.
        far = np.minimum(exact + (share * (count - exact) + 1e-9).astype(int), count - 1)
        buckets = np.where(distances < exact, distances, far)
        if self.both_ways:  # Keys after the query have the second half of the buckets.
            return np.where(offsets > 0, buckets + count, buckets)
        return buckets

"""GPT-2 (Radford et al., 2019), which reads the input as a prompt and then writes the target."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

import jax
import jax.numpy as jnp
from flax import linen as nn
from jax import Array

from d2t_jax.nn.economy import dense, product, recomputed
from d2t_jax.nn.pretrained import attention
from d2t_jax.nn.pretrained.attention import KeyValues, Past, Segments
from d2t_jax.nn.pretrained.t5 import States, TokenIds
from d2t_jax.nn.pretrained.teacher_forcing import chosen_log_probs, sampled_log_probs, shift_right

Memory = tuple[list[KeyValues], Segments]  # Each layer's view of the prompt.


@dataclass(frozen=True, kw_only=True)
class Gpt2Config:
    """The defaults are those of the smallest GPT-2.

    Attributes:
        positions: The most tokens of input and target together.
        start: The token between input and target: a line break.
    """

    family: Literal["gpt2"] = "gpt2"
    vocabulary: int = 50257
    width: int = 768
    heads: int = 12
    inner: int = 3072
    layers: int = 12
    positions: int = 1024
    epsilon: float = 1e-5
    start: int = 198

    @property
    def head_size(self) -> int:
        return self.width // self.heads


class Gpt2(nn.Module):
    """Its settings and methods are those of `T5`."""

    config: Gpt2Config
    dropout: float = 0.0
    sampled_softmax: bool = False
    remat: bool = False

    def setup(self) -> None:
        config = self.config
        self.token_embedder = nn.Embed(config.vocabulary, config.width)
        self.position_embedder = nn.Embed(config.positions, config.width)
        self.layers = [_Layer(config, self.dropout) for _ in range(config.layers)]
        self.norm, self.drop = _norm(config), nn.Dropout(self.dropout)

    def __call__(self, batch: Mapping[str, Array], train: bool = False) -> Array:
        if not (train and self.sampled_softmax):
            return chosen_log_probs(self.logits(batch, train), batch["targets"])
        states, key = self._states(batch, train), self.make_rng("dropout")
        return sampled_log_probs(
            lambda pieces: product(states, self.token_embedder(pieces).T),
            self.config.vocabulary,
            batch,
            key,
        )

    def logits(self, batch: Mapping[str, Array], train: bool = False) -> Array:
        return self.token_embedder.attend(self._states(batch, train))

    def next_logits(self, tokens: TokenIds, segments: Segments) -> Array:
        """Returns the logits of the token after each row, which is padded on the left."""
        return self.token_embedder.attend(self.norm(self._run(tokens, segments, False)[0][:, -1]))

    def _states(self, batch: Mapping[str, Array], train: bool) -> States:
        previous = shift_right(batch["targets"], batch["target_segments"], self.config.start)
        tokens = jnp.concatenate([batch["inputs"], previous], 1)
        segments = jnp.concatenate([batch["input_segments"], batch["target_segments"]], 1)
        return self.norm(self._run(tokens, segments, train)[0][:, batch["inputs"].shape[1] :])

    def encode(self, inputs: TokenIds, segments: Segments, train: bool = False) -> Memory:
        return self._run(inputs, segments, train)[1], segments

    def step(self, memory: Memory, past: Past, tokens: TokenIds) -> tuple[Array, Past]:
        (prompts, segments), past = memory, past.claim()
        bias = attention.visible(jnp.ones_like(segments[:, :1]), segments)
        positions = segments.sum(1, keepdims=True) + past.position.value
        x, caches = self.token_embedder(tokens) + self.position_embedder(positions), []
        for index, (layer, prompt) in enumerate(zip(self.layers, prompts, strict=True)):
            heads, cache = attention.attend_to_past(
                *layer.project(x), past, index, prompt=(prompt, bias)
            )
            x = layer(x, heads, False)
            caches.append(cache)
        return self.token_embedder.attend(self.norm(x)), past.advance(caches)

    def _run(
        self, tokens: TokenIds, segments: Segments, train: bool
    ) -> tuple[States, list[KeyValues]]:
        bias = attention.visible(segments, segments, causal=True)
        positions = jnp.where(segments > 0, (bias[:, 0] == 0).sum(-1) - 1, 0)
        x = self.drop(self.token_embedder(tokens) + self.position_embedder(positions), not train)

        def run(layer: _Layer, x: States) -> tuple[States, KeyValues]:
            queries, source = layer.project(x)
            weights = layer.drop(attention.weights(queries, source, bias), not train)
            return layer(x, source.mixed(weights), train), source

        sources = []
        for layer in self.layers:
            x, source = recomputed(run, self.remat)(layer, x)
            sources.append(source)
        return x, sources


class _Layer(nn.Module):
    config: Gpt2Config
    dropout: float

    def setup(self) -> None:
        config = self.config
        self.attention_norm, self.mlp_norm = _norm(config), _norm(config)
        self.qkv = dense(3 * config.width, use_bias=True)
        self.out = dense(config.width, use_bias=True)
        self.wi = dense(config.inner, use_bias=True)
        self.wo = dense(config.width, use_bias=True)
        self.drop = nn.Dropout(self.dropout)

    def project(self, x: States) -> tuple[Array, KeyValues]:
        parts = jnp.split(self.qkv(self.attention_norm(x)), 3, -1)
        queries, keys, values = (attention.split_heads(p, self.config.heads) for p in parts)
        return queries * self.config.head_size**-0.5, KeyValues(keys, values)

    def __call__(self, x: States, heads: Array, train: bool) -> States:
        """Applies the part of the layer that follows its attention."""
        x += self.drop(self.out(attention.join_heads(heads)), not train)
        hidden = jax.nn.gelu(self.wi(self.mlp_norm(x)), approximate=True)
        return x + self.drop(self.wo(hidden), not train)


def _norm(config: Gpt2Config) -> nn.Module:
    return nn.LayerNorm(epsilon=config.epsilon, use_fast_variance=False)

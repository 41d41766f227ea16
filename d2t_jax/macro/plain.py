"""The planner and the generator, written as the paper's equations and with no concern for speed.

This is the place to change a network. These classes have the parameters of the tuned ones and give
the same values and gradients, but JAX differentiates them by itself. A recipe trains and decodes
with them if it sets `PlannerConfig.plain` or `GeneratorConfig.plain`.
"""

from collections.abc import Mapping
from typing import Any

import jax
import jax.numpy as jnp
from flax import linen as nn
from jax import Array, lax
from jaxtyping import Float, Int

from d2t_jax.macro.planner import Planner
from d2t_jax.nn.economy import masked_softmax
from d2t_jax.nn.lstm.generator import TINY, Carry, Generator, Memory
from d2t_jax.nn.lstm.layers import State
from d2t_jax.nn.lstm.plain_lstm import bilstm, lstm_step, over_time, unroll
from d2t_jax.nn.vocabulary import PAD


class PlainPlanner(Planner):
    """Reads each unit from `units`, a row of tokens. Equations 3 to 6 are as in `Planner`."""

    def _units(self, batch: Mapping[str, Array]) -> Float[Array, "batch unit hidden"]:
        """Equations 1 and 2: returns the attention-weighted sum of each unit's BiLSTM states."""
        tokens = batch["units"].reshape(-1, batch["units"].shape[-1])
        states, _ = bilstm(self.encoder, self.embed(tokens), tokens != PAD)
        alpha = masked_softmax(states @ self.query_map(self.query), tokens != PAD)  # Equation 1.
        units = jnp.einsum("ut,uth->uh", alpha.astype(states.dtype), states)  # Equation 2.
        return units.reshape(*batch["units"].shape[:2], -1)

    def _decode(self, inputs: Float[Array, "batch time hidden"], state: State) -> Array:
        return unroll(self.decoder, inputs, jnp.ones(inputs.shape[:2], bool), state)[0]


class PlainGenerator(Generator):
    """Takes the same step in training and in decoding (section 4.2)."""

    def encode(self, tokens: Int[Array, "batch source"]) -> tuple[Memory, Carry]:
        states, final = bilstm(self.encoder, self.embed_source(tokens), tokens != PAD)
        return self._start(tokens, states, final)

    def attend(
        self, memory: Memory, hidden: Float[Array, "batch beam hidden"]
    ) -> tuple[Float[Array, "batch beam hidden"], Float[Array, "batch beam source"]]:
        """Returns the attentional output and the weights of Luong's bilinear attention."""
        scores = jnp.einsum("bnh,bsh->bns", self.query(hidden), memory.states)
        weights = masked_softmax(scores, memory.tokens[:, None] != PAD)
        context = weights.astype(hidden.dtype) @ memory.states
        return jnp.tanh(self.combine(jnp.concatenate([context, hidden], -1))), weights

    def step(
        self, memory: Memory, carry: Carry, previous: Int[Array, "batch beam"], keep: Any = 1
    ) -> tuple[Float[Array, "batch beam vocabulary"], Carry]:
        """Returns the log-probability of each next token. `keep` is a scaled dropout mask."""
        inputs = self._inputs(memory, previous)
        if self.config.input_feeding:
            inputs = jnp.concatenate([inputs, carry.output], -1)
        state = lstm_step(self.decoder, inputs, carry.state)
        output, weights = self.attend(memory, state[0])
        output = output * keep
        generated = nn.softmax(self.words(output).astype(jnp.float32))
        copied = weights @ nn.one_hot(memory.tokens, self.vocabulary_size)
        gate = nn.sigmoid(self.gate(output).astype(jnp.float32))
        return jnp.log((1 - gate) * generated + gate * copied + TINY), Carry(state, output)

    def force(
        self,
        memory: Memory,
        carry: Carry,
        previous: Int[Array, " batch"],
        targets: Int[Array, "batch time"],
        train: bool,
    ) -> tuple[Float[Array, "batch time"], Carry]:
        """Returns the targets' log-probabilities under teacher forcing, and the last carry."""
        previous = jnp.concatenate([previous[:, None], targets[:, :-1]], 1)[..., None]
        targets = targets[..., None]  # For a single beam.
        keep = self.drop(
            jnp.ones((*targets.shape, self.config.hidden), carry.output.dtype), not train
        )
        is_cut = jnp.arange(1, targets.shape[1] + 1)[None] % self.config.truncation == 0

        def forced(network: PlainGenerator, carry: Carry, now: Any) -> tuple[Carry, Array]:
            before, target, kept, cut = now
            log_probs, carry = network.step(memory, carry, before, kept)
            carry = jax.tree.map(lambda x: jnp.where(cut, lax.stop_gradient(x), x), carry)
            return carry, jnp.take_along_axis(log_probs[:, 0], target, -1)[:, 0]

        last, log_probs = over_time(forced)(self, carry, (previous, targets, keep, is_cut))
        return log_probs, last

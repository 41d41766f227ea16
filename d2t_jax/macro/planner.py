"""The macro planner: a pointer network over candidate paragraph plans (section 4.1).

Each of the paper's equations has a method here. Equations 1 and 2 go through `lanes.py`, which is
faster, and `plain.py` has them as the paper writes them.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import jax.numpy as jnp
from flax import linen as nn
from jax import Array
from jaxtyping import Bool, Float, Int

from d2t_jax.macro import lanes
from d2t_jax.nn.economy import MASKED, masked_softmax, recomputed
from d2t_jax.nn.lstm.embedding import Embedding
from d2t_jax.nn.lstm.layers import LSTM, BiLSTM, State
from d2t_jax.nn.vocabulary import END, PAD

# Pointers share the vocabulary's ids for padding (which also starts a plan) and for the end.
FIRST_CANDIDATE = END + 1
_Choices = Float[Array, "batch choice hidden"]


@dataclass(frozen=True, kw_only=True)
class PlannerConfig:
    """Sizes and options. The defaults are the paper's for RotoWire.

    Attributes:
        context_width: Of the projection in which candidates attend to each other.
        member_places: With 0, a candidate is one encoded unit. Otherwise it is composed of several,
            with one matrix for each place in the paragraph; later members share the last.
        number_sizes: See `Embedding`.
        plain: Use `PlainPlanner`, which is slower and easier to change.
    """

    embedding: int = 384
    hidden: int = 384
    context_width: int = 64
    member_places: int = 0
    number_sizes: bool = False
    dropout: float = 0.0
    plain: bool = False

    def __post_init__(self) -> None:
        if min(self.embedding, self.hidden, self.context_width) < 1 or self.hidden % 2:
            raise ValueError("sizes must be positive, and hidden even")
        if not 0 <= self.dropout < 1 or self.member_places < 0:
            raise ValueError("dropout must be in [0, 1), and member_places at least 0")


class Planner(nn.Module):
    """Reads a batch of units that are `lanes.laid_out`, `members` and `candidates`.

    `members[b, c]` lists the units of candidate `c`, counted from 1 and padded with 0.
    `candidates[b, c]` is 1 for a real candidate and 0 for padding.
    With `remat`, the gradient encodes the units again.
    """

    config: PlannerConfig
    vocabulary_size: int
    remat: bool = False

    def setup(self) -> None:
        config, normal = self.config, nn.initializers.normal(0.1)
        self.embed = Embedding(self.vocabulary_size, config.embedding, config.number_sizes)
        self.encoder = BiLSTM(config.hidden)
        self.query = self.param("query", normal, (config.hidden,))
        self.query_map = nn.Dense(config.hidden, use_bias=False)
        self.symbols = self.param("symbols", normal, (FIRST_CANDIDATE, config.hidden))
        self.compose = nn.Dense(config.hidden)
        self.narrow = nn.Dense(config.context_width)
        self.w_a = nn.Dense(config.context_width, use_bias=False)
        self.w_g = nn.Dense(config.hidden, use_bias=False)
        self.w_b = nn.Dense(config.hidden, use_bias=False)
        self.decoder = LSTM(config.hidden)
        self.drop = nn.Dropout(config.dropout)

    def encode(
        self, batch: Mapping[str, Array], *, train: bool = False
    ) -> tuple[Float[Array, "batch choice hidden"], Bool[Array, "batch choice"], State]:
        """Returns the gated vector of each choice, their mask, and the decoder's first state."""
        units = recomputed(type(self)._units, self.remat)(self, batch)
        plans = self._candidates(self.drop(units, not train), batch["members"])
        symbols = jnp.broadcast_to(self.symbols, (len(plans), *self.symbols.shape))
        plans = jnp.concatenate([symbols, plans], 1)
        mask = jnp.pad(
            batch["candidates"] > 0, ((0, 0), (FIRST_CANDIDATE, 0)), constant_values=True
        )
        gated = self._gated(plans, self._contextualised(plans, mask))
        mean = jnp.mean(gated, 1, where=mask[..., None])
        return gated, mask, (mean, mean.astype(jnp.float32))

    def _units(self, batch: Mapping[str, Array]) -> Float[Array, "batch unit hidden"]:
        """Equations 1 and 2: returns the attention-weighted sum of each unit's BiLSTM states."""
        table = self.embed(jnp.arange(self.vocabulary_size))
        return lanes.pooled(self.encoder, table, self.query_map(self.query), batch)

    def _contextualised(self, plans: _Choices, mask: Bool[Array, "batch choice"]) -> _Choices:
        """Equation 3: returns each choice's vector together with what it attends to in the others.

        The choices score one another in a narrow projection, as in the authors' code.
        """
        narrow = nn.elu(self.narrow(plans), alpha=0.1)
        others = mask[:, None] & ~jnp.eye(mask.shape[1], dtype=bool)
        beta = masked_softmax(self.w_a(narrow) @ narrow.swapaxes(1, 2), others).astype(plans.dtype)
        return self.w_g(jnp.concatenate([plans, beta @ plans], -1))

    def _gated(self, plans: _Choices, attended: _Choices) -> _Choices:
        """Equation 4: returns each choice's vector after the gate that selects content."""
        return nn.sigmoid(attended) * plans

    def _candidates(
        self, units: Float[Array, "batch unit hidden"], members: Int[Array, "batch candidate place"]
    ) -> Float[Array, "batch candidate hidden"]:
        """Returns each candidate's vector: that of its one unit, or one composed of several."""
        if not (places := self.config.member_places):
            return jnp.take_along_axis(units, jnp.maximum(members[..., :1] - 1, 0), 1)
        chosen = nn.one_hot(members - 1, units.shape[1], dtype=units.dtype)
        positions = jnp.minimum(jnp.arange(members.shape[-1]), places - 1)
        place = nn.one_hot(positions, places, dtype=units.dtype)
        placed = jnp.einsum("bcpu,buh->bcph", jnp.einsum("bcmu,mp->bcpu", chosen, place), units)
        return jnp.tanh(self.compose(placed.reshape(*members.shape[:2], -1)))

    def _decode(self, inputs: Float[Array, "batch time hidden"], state: State) -> Array:
        return self.decoder(inputs.swapaxes(0, 1), state)[0].swapaxes(0, 1)

    def _point(self, outputs: Array, plans: Array, mask: Array) -> Float[Array, "batch n choice"]:
        """Equation 6: returns the log-probability of pointing at each choice."""
        scores = (self.w_b(outputs) @ plans.swapaxes(1, 2)).astype(jnp.float32)
        return nn.log_softmax(jnp.where(mask.at[:, PAD].set(False)[:, None], scores, MASKED))

    def __call__(
        self, batch: Mapping[str, Array], *, train: bool = False
    ) -> Float[Array, "batch time"]:
        """Equation 5: returns the log-probability of each pointer in `batch["targets"]`."""
        plans, mask, state = self.encode(batch, train=train)
        targets = batch["targets"]
        previous = jnp.pad(targets[:, :-1], ((0, 0), (1, 0)))
        inputs = jnp.take_along_axis(plans, previous[..., None], 1)
        log_probs = self._point(self.drop(self._decode(inputs, state), not train), plans, mask)
        return jnp.take_along_axis(log_probs, targets[..., None], -1)[..., 0]

    def step(
        self, plans: Array, mask: Array, state: State, previous: Int[Array, "batch beam"]
    ) -> tuple[Float[Array, "batch beam choice"], State]:
        """Takes one step of decoding, for beams that share their game's `encode` results."""
        state = self.decoder.step(jnp.take_along_axis(plans, previous[..., None], 1), state)
        return jnp.where(mask[:, None], self._point(state[0], plans, mask), -jnp.inf), state

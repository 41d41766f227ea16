"""PlanGen's content planner: an encoder, and a CRF that gives each slot its place in the plan."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain

import jax
import jax.numpy as jnp
import numpy as np
from flax import linen as nn
from jax import Array, lax
from jaxtyping import Float

from d2t_jax.nn.lstm.layers import BiLSTM
from d2t_jax.nn.vocabulary import END, PAD, Vocabulary
from d2t_jax.proedit.baselines.cell_plans import MOST_SLOTS, Order, Slot

# The labels follow the padding and the end symbol: one for a slot that is left out, then places.
LEFT_OUT, FIRST_PLACE = 2, 3
LABELS = FIRST_PLACE + MOST_SLOTS
_SLOT_TOKENS = 16  # The planner reads only the start of a longer slot.
_IMPOSSIBLE = -1e9  # It is finite, so that no gradient is NaN.


@dataclass(frozen=True, kw_only=True)
class OrderConfig:
    """The planner's settings.

    Attributes:
        hidden: The width of both directions together.
        omission_cost: The search takes this from a plan's log-probability for each slot that the
            plan leaves out. Training does not use it.
    """

    embedding: int = 128
    hidden: int = 256
    dropout: float = 0.2
    omission_cost: float = 0.0

    def __post_init__(self) -> None:
        if min(self.embedding, self.hidden) < 1 or self.hidden % 2:
            raise ValueError("sizes must be positive, and hidden even")
        if not 0 <= self.dropout < 1:
            raise ValueError("dropout must be from 0 to below 1")


def planner_inputs(slots: Sequence[Slot], vocabulary: Vocabulary) -> dict[str, np.ndarray]:
    """Returns the slots' tokens, each slot closed by the end symbol, and where each one ends."""
    encoded = [[*vocabulary.encode(f"{x.key}: {x.value}")[:_SLOT_TOKENS], END] for x in slots]
    return {
        "inputs": np.array([*chain(*encoded), END]),
        "ends": np.array([*accumulate(map(len, encoded)), 0]),  # The last step has no slot.
    }


def labels_of(order: Order, count: int) -> list[int]:
    """Returns the label of each of `count` slots, and then the end symbol."""
    labels = (FIRST_PLACE + order.index(x) if x in order else LEFT_OUT for x in range(count))
    return [*labels, END]


def order_of(labels: Sequence[int]) -> Order:
    """Returns the plan that labels give. Slots with the same place keep the table's order."""
    told = (index for index, label in enumerate(labels) if label != LEFT_OUT)
    return tuple(sorted(told, key=labels.__getitem__))


class OrderNetwork(nn.Module):
    """A linear-chain CRF over the slots, written as one distribution for each step.

    A sequence of labels scores the sum of each slot's own score and of each transition. Summing
    over all that may follow turns those scores into the exact probability of each label, given the
    one before. So the trainer and the search of the other networks serve this one too.
    """

    config: OrderConfig
    vocabulary_size: int
    remat: bool = False  # The trainer sets it on every network. This one is too small to need it.

    def setup(self) -> None:
        self.embed = nn.Embed(self.vocabulary_size, self.config.embedding)
        self.encoder = BiLSTM(self.config.hidden)
        self.emit = nn.Dense(LABELS)
        self.transitions = self.param("transitions", nn.initializers.zeros, (LABELS, LABELS))
        self.drop = nn.Dropout(self.config.dropout)

    def emissions(
        self, batch: Mapping[str, Array], train: bool = False
    ) -> Float[Array, "batch slot label"]:
        """Returns each slot's own scores. After the last slot, only the end symbol is possible."""
        tokens, ends = batch["inputs"], batch["ends"]
        states, _ = self.encoder(self.drop(self.embed(tokens), not train), tokens != PAD)
        starts = jnp.pad(ends[:, :-1], ((0, 0), (1, 0)))
        rows = jnp.arange(len(tokens))[:, None]
        slots = jnp.concatenate([states[rows, starts], states[rows, jnp.maximum(ends - 1, 0)]], -1)
        scores = self.emit(self.drop(slots, not train)).astype(jnp.float32)
        labels = jnp.arange(LABELS)
        in_a_slot = jnp.where(labels >= LEFT_OUT, scores, _IMPOSSIBLE)
        return jnp.where(ends[..., None] > 0, in_a_slot, jnp.where(labels == END, 0, _IMPOSSIBLE))

    def conditionals(
        self, batch: Mapping[str, Array], train: bool = False
    ) -> Float[Array, "batch slot previous label"]:
        """Returns the log-probability of each label of a slot, given that of the slot before."""
        transitions = self.transitions.astype(jnp.float32)

        def backwards(ahead: Float[Array, "batch label"], own: Array) -> tuple[Array, Array]:
            scores = transitions + (own + ahead)[:, None]
            return jax.nn.logsumexp(scores, -1), nn.log_softmax(scores)

        by_slot = self.emissions(batch, train).swapaxes(0, 1)
        _, steps = lax.scan(backwards, jnp.zeros_like(by_slot[0]), by_slot, reverse=True)
        return steps.swapaxes(0, 1)

    def __call__(
        self, batch: Mapping[str, Array], *, train: bool = False
    ) -> Float[Array, "batch slot"]:
        """Returns the log-probability of each target. Their sum is the CRF's log-likelihood."""
        targets = batch["targets"]
        previous = jnp.pad(targets[:, :-1], ((0, 0), (1, 0)), constant_values=PAD)
        rows, slots = jnp.indices(targets.shape, sparse=True)
        return self.conditionals(batch, train)[rows, slots, previous, targets]

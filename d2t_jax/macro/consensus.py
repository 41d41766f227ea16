"""Chooses whom a plan names, and in what order, from what the planner's samples agree on.

The likeliest plan is only one of very many, and its choice of players is noisy. A player whom most
samples name somewhere is a better bet, wherever each of them puts him.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import jax.numpy as jnp
from jax import Array
from jaxtyping import Float, Int
from rapidfuzz.distance import OSA
from rapidfuzz.process import cdist

from d2t_jax.data.games.gold import Plan, first_mentions
from d2t_jax.nn.vocabulary import END

# It outweighs any probability, yet leaves a plan where the search's own limits forbid all else.
_PENALTY = 1e3


@dataclass(frozen=True, kw_only=True)
class Consensus:
    """The settings of that choice. The paper has none, and takes the likeliest plan.

    Attributes:
        samples: How many plans are drawn for a game. Their seed is fixed.
        share: An entity is named if at least this share of the samples names it.
    """

    samples: int = 128
    share: float = 0.5

    def __post_init__(self) -> None:
        if self.samples < 1 or not 0 < self.share <= 1:
            raise ValueError("samples must be positive, and share in (0, 1]")

    def order(self, plans: Sequence[Plan]) -> list[str]:
        """Returns the entities that enough plans name, in the order most like the plans' own.

        The commonest goes first, and each next one is put where it leaves the fewest edits.
        """
        mentions = [first_mentions(plan) for plan in plans]
        counts = Counter(label for labels in mentions for label in labels)
        order: list[str] = []
        for label, count in counts.most_common():
            if count < self.share * len(plans):
                break
            options = [[*order[:at], label, *order[at:]] for at in range(len(order) + 1)]
            likeness = cdist(options, mentions, scorer=OSA.normalized_similarity).mean(1)
            order = options[likeness.argmax()]
        return order


def out_of_turn(
    turns: Int[Array, "batch entity"],
    names: Float[Array, "batch choice entity"],
    named: Float[Array, "batch beam entity"],
) -> Float[Array, "batch beam choice"]:
    """Returns a cost for each choice that names someone before his turn, or ends the plan early.

    Args:
        turns: Each entity's place in the order, counted from 1. It is 0 for one who is left out.
        names: Whom each choice names.
        named: How often each beam has named each entity.
    """
    is_new = (names[:, None] > 0) & (named[:, :, None] == 0)
    last_turn = (named > 0).sum(-1)[..., None] + is_new.sum(-1)
    own = turns[:, None, None]
    is_early = (is_new & ((own == 0) | (own > last_turn[..., None]))).any(-1)
    is_unfinished = ((turns[:, None] > 0) & (named == 0)).any(-1)
    return _PENALTY * jnp.asarray(is_early).at[..., END].set(is_unfinished)

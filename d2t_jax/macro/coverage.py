"""Rewards that lead the planner's search to name as many entities as writers do.

The likeliest plan is a cautious one: it names a few stars, and the teams half as often as usual.
"""

from dataclasses import dataclass

import jax.numpy as jnp
from jax import Array
from jaxtyping import Float

_TEAMS = 2  # A game's first entities.


@dataclass(frozen=True, kw_only=True)
class Coverage:
    """What is added to a candidate's log-probability. The defaults add nothing, as in the paper.

    Attributes:
        team_reward: For each of a team's first `team_mentions` paragraphs.
        player_reward: For the first paragraph of a player or an event.
        repeat_penalty: Taken off for each later paragraph of that player or event.
        teams_only_penalty: Taken off for a paragraph that names only teams.
    """

    team_reward: float = 0.0
    team_mentions: int = 4
    player_reward: float = 0.0
    repeat_penalty: float = 0.0
    teams_only_penalty: float = 0.0

    def __post_init__(self) -> None:
        if not all(value >= 0 for value in vars(self).values()):
            raise ValueError("rewards, penalties and mentions cannot be negative")

    def __call__(
        self, names: Float[Array, "batch choice entity"], named: Float[Array, "batch beam entity"]
    ) -> Float[Array, "batch beam choice"]:
        """Returns each choice's adjustment, from whom it names and how often each was named."""
        gains = jnp.where(
            jnp.arange(names.shape[-1]) < _TEAMS,
            jnp.where(named < self.team_mentions, self.team_reward, 0.0),
            jnp.where(named < 1, self.player_reward, -self.repeat_penalty),
        )
        anyone, no_player = names.any(-1), ~names[..., _TEAMS:].any(-1)
        # The most that a choice can gain is taken off again, since search needs scores to fall.
        most = names.sum(-1).max(-1, keepdims=True)
        costs = most * max(self.team_reward, self.player_reward)
        costs += jnp.where(no_player, self.teams_only_penalty, 0.0)
        return gains @ names.swapaxes(1, 2) - jnp.where(anyone, costs, 0.0)[:, None]

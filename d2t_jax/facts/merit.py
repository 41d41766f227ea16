"""How well a player played, by the thresholds in the sport's vocabulary."""

from d2t_jax.data.games.game import Player
from d2t_jax.facts.fact import Fact
from d2t_jax.facts.game_facts import GameFacts


def merit(facts: GameFacts, player: Player) -> float:
    """Returns the sum of a player's notable figures, each as a multiple of its threshold."""
    return sum(x.number / (facts.measures[x.measure].notable or 1) for x in notable(facts, player))


def notable(facts: GameFacts, player: Player) -> list[Fact]:
    """Returns the figures of a player's that reach the vocabulary's thresholds."""
    least = {key: x.notable for key, x in facts.measures.items() if x.notable is not None}
    found = (facts.get(measure, player) for measure in least)
    return [fact for fact in found if fact and player.played and fact.number >= least[fact.measure]]

"""The baseline for planners: a plan that needs only the result and who scored most."""

from d2t_jax.data.games.game import Game
from d2t_jax.data.games.gold import Plan

_SCORERS = (4, 3)  # Of the winner and of the loser. They suit RotoWire's training summaries best.


def baseline_plan(game: Game) -> Plan:
    """Returns both teams, then each team and its top scorers, and then each team once more."""
    teams = tuple(team.label for team in game.teams)
    labels = []
    for team, count in zip(game.teams, _SCORERS, strict=True):
        labels += [team.label, *[x.label for x in game.roster(team) if x.played][:count]]
    return (teams, *((label,) for label in (*labels, *teams)))

"""The paragraph plans that a planner chooses among (section 3.3)."""

from itertools import combinations

from d2t_jax.corpora.game import Game
from d2t_jax.plans.gold import ParagraphPlan

# As in the authors' code. Only a side's lowest scorers and non-players can fall beyond it.
PLAYERS_PER_SIDE = 13


def candidates(game: Game) -> list[ParagraphPlan]:
    """Nobody; the teams; each player, alone and with the team; and each pair of team-mates."""
    winner, loser = game.winner.label, game.loser.label
    rosters = {
        team.label: [player.label for player in game.roster(team)[:PLAYERS_PER_SIDE]]
        for team in (game.home, game.visitors)
    }
    return [
        (),
        (winner, loser),
        (winner,),
        (loser,),
        *((player,) for roster in rosters.values() for player in roster),
        *((team, player) for team, roster in rosters.items() for player in roster),
        *(pair for roster in rosters.values() for pair in combinations(roster, 2)),
    ]

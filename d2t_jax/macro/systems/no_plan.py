"""-Plan, the paper's ablation: its generator, with a fixed selection in place of a plan."""

from dataclasses import dataclass
from typing import Literal

from d2t_jax.data.games.game import Game
from d2t_jax.data.games.gold import Plan
from d2t_jax.macro.systems.verbalising import Verbalising
from d2t_jax.macro.systems.whole_reports import Unplanned
from d2t_jax.sports import corpus_of

_PLAYERS_PER_SIDE = 4


@dataclass(frozen=True, kw_only=True)
class NoPlan(Verbalising, Unplanned):
    """The generator reads the teams, each side's four best players and the scoring events."""

    name: Literal["no_plan"] = "no_plan"

    def selection(self, game: Game) -> Plan:
        teams = (game.home, game.visitors)
        players = [x.label for team in teams for x in game.roster(team)[:_PLAYERS_PER_SIDE]]
        return (
            (game.home.label, game.visitors.label, *players, *corpus_of(game).notable_events(game)),
        )

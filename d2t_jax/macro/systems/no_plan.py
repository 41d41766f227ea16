"""-Plan, the paper's ablation: its generator, with a fixed selection in place of a plan."""

from dataclasses import dataclass
from typing import Literal

from d2t_jax.data.games.game import Game
from d2t_jax.data.games.gold import Plan
from d2t_jax.macro.systems.whole_reports import Unplanned, verbalised
from d2t_jax.sports import corpus_of

_PLAYERS_PER_SIDE = 4


@dataclass(frozen=True, kw_only=True)
class NoPlan(Unplanned):
    """The generator reads the teams, each side's four best players and the scoring events.

    Attributes:
        abridged: See `Macro`.
    """

    name: Literal["no_plan"] = "no_plan"
    abridged: bool = False

    def selection(self, game: Game) -> Plan:
        teams = (game.home, game.visitors)
        players = [x.label for team in teams for x in game.roster(team)[:_PLAYERS_PER_SIDE]]
        return (
            (game.home.label, game.visitors.label, *players, *corpus_of(game).notable_events(game)),
        )

    def source(self, game: Game, plan: Plan) -> str:
        return verbalised(game, plan, abridged=self.abridged)

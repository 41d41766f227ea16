"""ED+CC, an encoder-decoder with attention and copying, which reads all of a game."""

from dataclasses import dataclass
from typing import Literal

from d2t_jax.data.games.game import Game
from d2t_jax.data.games.gold import Plan
from d2t_jax.macro.systems.verbalising import Verbalising
from d2t_jax.macro.systems.whole_reports import Unplanned


@dataclass(frozen=True, kw_only=True)
class EdCc(Verbalising, Unplanned):
    """The generator reads both teams, every player and every event."""

    name: Literal["ed_cc"] = "ed_cc"

    def selection(self, game: Game) -> Plan:
        teams = (game.home, game.visitors)
        players = [player.label for team in teams for player in game.roster(team)]
        events = [label for label in game.labels if label not in game.entities]
        return ((game.home.label, game.visitors.label, *players, *events),)

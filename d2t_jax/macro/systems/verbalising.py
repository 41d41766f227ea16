"""What Macro, -Plan and ED+CC share: a generator that reads a verbalised plan."""

from dataclasses import dataclass

from d2t_jax.data.games.game import Game
from d2t_jax.data.games.gold import Plan
from d2t_jax.macro.systems.whole_reports import WholeReports, numbered
from d2t_jax.sports import corpus_of


@dataclass(frozen=True, kw_only=True)
class Verbalising(WholeReports):
    """The defaults are the paper's (sections 3.1 and 4.2). Each option is a departure.

    Attributes:
        abridged: The generator reads only the cells and plays that reports usually tell. It is for
            baseball, where the paper's verbalisation is very long.
        in_context: An abridged plan opens with both teams, and each of its events comes with the
            outs and its pitchers' lines. Reports tell them there, so the generator would guess.
    """

    abridged: bool = False
    in_context: bool = False

    def __post_init__(self) -> None:
        if self.in_context and not self.abridged:
            raise ValueError("in_context needs abridged")

    def source(self, game: Game, plan: Plan) -> str:
        if self.in_context and plan:
            teams = (team.label for team in game.teams)
            plan = (tuple(dict.fromkeys([*teams, *plan[0]])), *plan[1:])
        source = numbered(self.verbalised(game, labels).split() for labels in plan)
        return self.with_slots(game, source)

    def verbalised(self, game: Game, labels: tuple[str, ...]) -> str:
        """Returns what the generator reads for one paragraph, with real names."""
        corpus = corpus_of(game)
        if self.abridged:
            return corpus.abridged(game, labels, in_context=self.in_context)
        return corpus.verbalise(game, labels, for_planner=False)

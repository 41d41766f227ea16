"""A trained model of games: a system and its networks."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from d2t_jax.data.games.game import Game
from d2t_jax.data.games.gold import Plan
from d2t_jax.errors import InputError
from d2t_jax.macro.networks import Networks
from d2t_jax.macro.systems.interface import System
from d2t_jax.nn.search.variety import Variety
from d2t_jax.sports.reports import only_games
from d2t_jax.writing.games.summary import GAMES_AT_ONCE, Summary, resolved
from d2t_jax.writing.writer import Writer


@dataclass(frozen=True, eq=False)
class MacroModel:
    """Plans and writes game reports. Get one from `d2t_jax.load`."""

    system: System
    networks: Networks = field(repr=False)

    @property
    def writes_whole_reports(self) -> bool:
        """Whether it writes as the paper's systems do, with no briefs and no guard."""
        return self.system.writes_whole_reports

    @property
    def writer(self) -> Writer:
        """The generator alone, for `d2t_jax.write`."""
        return self.system.writer(self.networks)

    def plan(self, games: Iterable[Game]) -> list[Plan]:
        """Returns the macro plan that the planner predicts for each game."""
        games = only_games(games, self.networks.corpus)
        plans = []
        for chunk in _chunks(len(games)):
            plans += self.system.plan(self.networks, games[chunk])
        return plans

    def generate(
        self,
        games: Iterable[Game],
        plans: Iterable[Sequence[Sequence[str]]] | None = None,
        *,
        unguarded: bool = False,
        n_best: int = 1,
        temperature: float = 0.0,
        seed: int = 0,
    ) -> list[Summary]:
        """Returns a report for each game, following the given plans or else the predicted ones.

        With `unguarded`, each sentence is the search's likeliest text, as in the paper. With
        `n_best`, a report's `alternatives` are the generator's next best for the same plan. With a
        `temperature` above 0 the generator samples its texts, as `seed` decides.

        Raises:
            InputError: if the plans differ from the games in number, or name someone else.
        """
        games = only_games(games, self.networks.corpus)
        if plans is not None and not self.system.follows_plans:
            raise InputError(
                "This model has no planner of paragraphs, so it follows no plans. Leave them out."
            )
        given = None if plans is None else resolved(games, plans)
        variety = Variety(n_best=n_best, temperature=temperature, seed=seed)
        networks = replace(self.networks, writing=replace(self.networks.writing, variety=variety))
        summaries = []
        for chunk in _chunks(len(games)):
            own = None if given is None else given[chunk]
            summaries += self.system.generate(networks, games[chunk], own, unguarded=unguarded)
        return summaries


def _chunks(count: int) -> Iterator[slice]:
    return (slice(start, start + GAMES_AT_ONCE) for start in range(0, count, GAMES_AT_ONCE))

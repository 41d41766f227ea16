"""The two kinds of model that `load` returns: one writes about games, and one describes tables."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from d2t_jax.data.games.game import Game
from d2t_jax.data.games.gold import Plan
from d2t_jax.data.tables.table import Table
from d2t_jax.writing.games.summary import Summary
from d2t_jax.writing.tables.description import Description


class ModelOfGames(Protocol):
    """Plans and writes reports of games."""

    @property
    def writes_whole_reports(self) -> bool:
        """Whether it writes as the paper's systems do, with no briefs and no guard."""

    def plan(self, games: Iterable[Game], /) -> list[Plan]:
        """Returns the macro plan that the model would follow for each game."""

    def generate(
        self,
        games: Iterable[Game],
        /,
        plans: Iterable[Sequence[Sequence[str]]] | None = None,
        *,
        unguarded: bool = False,
    ) -> list[Summary]:
        """Returns a report of each game, which follows the given plan or else the model's own."""


class ModelOfTables(Protocol):
    """Describes tables, or the rows of a file."""

    def generate(self, tables: Iterable[Table], /, *, unguarded: bool = False) -> list[Description]:
        """Returns a description of each table's highlighted cells."""

"""Whose figures some words give, and the measure that a statement takes of them."""

from dataclasses import dataclass

from d2t_jax.checking.patterns import UnreadError
from d2t_jax.checking.statements import Filter, Measure
from d2t_jax.data.games.game import Player, Team

MATES = "mates"


@dataclass(frozen=True)
class Owner:
    """Some players, one or both teams, or a group of a team's players.

    Attributes:
        group: A group of the vocabulary, or `MATES` for the team without `players`.
        span: Where a single player is named, in the plain form.
        is_guessed: It comes from a pronoun that could also mean someone else.
    """

    players: tuple[Player, ...] = ()
    teams: tuple[Team, ...] = ()
    group: str = ""
    span: tuple[int, int] | None = None
    is_guessed: bool = False

    @property
    def is_team(self) -> bool:
        return len(self.teams) == 1 and not (self.players or self.group)

    @property
    def are_players(self) -> bool:
        return bool(self.players) and not self.group

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(x.label for x in (self.players if self.are_players else self.teams))

    def measure(self, column: str, period: str = "", *, combined: bool = False) -> Measure:
        """Returns this owner's cell, or several owners' cells or their total."""
        labels = self.labels
        where = [Filter("name", labels[0] if len(labels) == 1 else labels)]
        if self.group and period:
            raise UnreadError
        if self.group == MATES:
            others = Filter("name", tuple(x.label for x in self.players), "!=")
            return Measure("total", column, (Filter("team", labels[0]), others), table="players")
        table = "players" if self.are_players else "teams"
        if self.group:
            table, where = "groups", [*where, Filter("group", self.group)]
        elif period:
            table = "player_periods" if self.are_players else "periods"
            where.append(Filter("period", period))
        if combined and len(labels) > 1:
            return Measure("total", column, tuple(where), table=table)
        return Measure("value", column, tuple(where), table=table)

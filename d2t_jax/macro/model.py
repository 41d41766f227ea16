"""A trained macro model: planner and generator together."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from d2t_jax.corpora.game import Game
from d2t_jax.errors import InputError
from d2t_jax.macro import reports
from d2t_jax.macro.examples import Encoding, fixed_plan
from d2t_jax.macro.planning import Planning
from d2t_jax.macro.summary import Summary, listed, refuse_plans, summary_of
from d2t_jax.macro.writing import Writing
from d2t_jax.plans.gold import Plan
from d2t_jax.plans.resolve import resolve_plan

GAMES_AT_ONCE = 512


class MacroModel:
    """Plans and writes game reports. Get one from `d2t_jax.load`."""

    def __init__(
        self, corpus: str, encoding: Encoding, planning: Planning | None, writing: Writing
    ) -> None:
        self._corpus = corpus
        self._encoding, self._planning, self._writing = encoding, planning, writing

    def plan(self, games: Iterable[Game]) -> list[Plan]:
        """The macro plan that the planner predicts for each game."""
        games = listed(games, self._corpus)
        if self._planning is None:
            return [fixed_plan(game, self._encoding) for game in games]
        return [plan for chunk in _chunks(games) for plan in self._planning(chunk, self._encoding)]

    def generate(
        self,
        games: Iterable[Game],
        plans: Iterable[Sequence[Sequence[str]]] | None = None,
        *,
        unguarded: bool = False,
    ) -> list[Summary]:
        """A report for each game, following the given plans or else the predicted ones.

        With `unguarded`, each paragraph is the search's likeliest text, as in the paper.

        Raises:
            InputError: if the plans differ from the games in number, or name someone else.
        """
        games = listed(games, self._corpus)
        if self._planning is None:
            refuse_plans(plans)
        given = self.plan(games) if plans is None else list(plans)
        if len(given) != len(games):
            raise InputError(f"{len(given)} plans for {len(games)} games. Give one for each game.")
        resolved = (
            given
            if plans is None
            else [
                resolve_plan(game, plan, f"plan {number}")
                for number, (game, plan) in enumerate(zip(games, given, strict=True), 1)
            ]
        )
        chunks = zip(_chunks(games), _chunks(resolved), strict=True)
        return [summary for chunk in chunks for summary in self._write(*chunk, unguarded)]

    def _write(
        self, games: Sequence[Game], plans: Sequence[Plan], unguarded: bool
    ) -> Iterator[Summary]:
        if self._encoding.by_paragraph:
            guarded = self._encoding.supported_only and not unguarded
            written = reports.write_by_paragraph(
                self._writing, games, plans, guarded=guarded, devices=self._writing.devices
            )
        else:
            written = reports.write_whole(self._writing, games, plans)
        return map(summary_of, written, plans)


def _chunks(items: Sequence[Any]) -> Iterator[Sequence[Any]]:
    return (items[start : start + GAMES_AT_ONCE] for start in range(0, len(items), GAMES_AT_ONCE))

"""A trained macro model: planner and generator together."""

import dataclasses
import functools
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from d2t_jax.data.games.game import Game
from d2t_jax.data.games.gold import Plan
from d2t_jax.errors import InputError
from d2t_jax.macro import reports
from d2t_jax.macro.brief_tokens import brief_tokens
from d2t_jax.macro.examples import Encoding, document_source, unplanned_input
from d2t_jax.macro.generating import Writing
from d2t_jax.macro.lstm_writer import LstmWriter
from d2t_jax.macro.planning import Planning
from d2t_jax.macro.record_plans import entities_of, record_source
from d2t_jax.sports.reports import only_games, write_from_briefs
from d2t_jax.writing.games.summary import GAMES_AT_ONCE, Summary, refuse_plans, resolved
from d2t_jax.writing.guard import is_sound


class MacroModel:
    """Plans and writes game reports. Get one from `d2t_jax.load`."""

    def __init__(
        self, corpus: str, encoding: Encoding, planning: Planning | None, writing: Writing
    ) -> None:
        self._corpus = corpus
        self._encoding, self._planning, self._writing = encoding, planning, writing

    @property
    def writes_whole_reports(self) -> bool:
        """Whether it writes as the paper's systems do, with no briefs and no guard."""
        return not self._encoding.by_paragraph

    @property
    def writer(self) -> LstmWriter:
        """The generator alone, for `d2t_jax.write`."""
        if not self._encoding.by_paragraph:
            raise InputError("This model writes whole reports, not briefs. Use its `generate`.")
        tokens = functools.partial(brief_tokens, brief_format=self._encoding.brief_format)
        return LstmWriter(self._writing, self._corpus, tokens)

    def plan(self, games: Iterable[Game]) -> list[Plan]:
        """Returns the macro plan that the planner predicts for each game."""
        plans = self._planned(only_games(games, self._corpus))
        return list(map(entities_of, plans)) if self._encoding.by_record else plans

    def _planned(self, games: Sequence[Game]) -> list[Plan]:
        if self._planning is None:
            return [unplanned_input(game, self._encoding) for game in games]
        return [plan for chunk in _chunks(games) for plan in self._planning(chunk, self._encoding)]

    def generate(
        self,
        games: Iterable[Game],
        plans: Iterable[Sequence[Sequence[str]]] | None = None,
        *,
        unguarded: bool = False,
    ) -> list[Summary]:
        """Returns a report for each game, following the given plans or else the predicted ones.

        With `unguarded`, each sentence is the search's likeliest text, as in the paper.

        Raises:
            InputError: if the plans differ from the games in number, or name someone else.
        """
        games = only_games(games, self._corpus)
        if self._planning is None:
            refuse_plans(plans)
        if self._encoding.by_record and plans is not None:
            raise InputError("This model plans single records, not paragraphs. Give no plans.")
        given = self._planned(games) if plans is None else resolved(games, plans)
        chunks = zip(_chunks(games), _chunks(given), strict=True)
        return [summary for chunk in chunks for summary in self._write(*chunk, unguarded)]

    def _write(
        self, games: Sequence[Game], plans: Sequence[Plan], unguarded: bool
    ) -> list[Summary]:
        if self._encoding.by_record:
            sources = list(map(record_source, games, plans))
            return reports.write_documents(self._writing, sources, list(map(entities_of, plans)))
        if not self._encoding.by_paragraph:
            paired = zip(games, plans, strict=True)
            sources = [document_source(game, plan, self._encoding) for game, plan in paired]
            return reports.write_documents(self._writing, sources, plans)
        if self._encoding.supported_only and not unguarded:
            return write_from_briefs(self.writer, games, plans, is_sound)
        writer = dataclasses.replace(self.writer, any_numbers=True)
        return write_from_briefs(writer, games, plans, lambda text, brief: True)


def _chunks(items: Sequence[Any]) -> Iterator[Sequence[Any]]:
    return (items[start : start + GAMES_AT_ONCE] for start in range(0, len(items), GAMES_AT_ONCE))

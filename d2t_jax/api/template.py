"""The model that needs no training: fixed sentences for every sport and any table."""

import dataclasses
from collections.abc import Iterable, Sequence
from typing import Any

from d2t_jax.data.games.game import Game
from d2t_jax.data.games.gold import Plan
from d2t_jax.data.tables.table import Table
from d2t_jax.sports import facts_of, sport_of
from d2t_jax.sports.reports import only_games, plain_text, write_from_briefs
from d2t_jax.writing.games.brief import GameBrief
from d2t_jax.writing.games.summary import Summary, refuse_plans, resolved, summary_of_tokens
from d2t_jax.writing.guard import accepts_all
from d2t_jax.writing.tables.description import describe_plainly


class TemplateModel:
    """Has the methods of `MacroModel`. Get it from `d2t_jax.load("template")`.

    For a sport of the paper it is the paper's baseline, Templ, which follows no plan. Any other
    sport gets its own fixed plan, or one that is given, in the plain sentences of its wording.
    """

    writes_whole_reports = False

    def plan(self, games: Iterable[Game]) -> list[Plan]:
        return [summary.plan for summary in self.generate(only_games(games))]

    def generate(
        self,
        games: Iterable[Any],
        plans: Iterable[Sequence[Sequence[str]]] | None = None,
        *,
        unguarded: bool = False,
    ) -> list[Any]:
        """Returns a `Summary` of each game, or a `Description` of each table."""
        if (given := list(games)) and all(isinstance(each, Table) for each in given):
            refuse_plans(plans)
            return describe_plainly(given)
        if any(sport_of(game).corpus for game in only_games(given)):
            refuse_plans(plans)
        chosen = [None] * len(given) if plans is None else resolved(given, plans)
        return [_summary(game, plan) for game, plan in zip(given, chosen, strict=True)]


def _plain_texts(briefs: Sequence[GameBrief]) -> list[str]:
    return [plain_text(brief) for brief in briefs]


def _summary(game: Game, plan: Plan | None) -> Summary:
    if corpus := (sport := sport_of(game)).corpus:
        labels, sentences = zip(*corpus.template(game), strict=True)
        return summary_of_tokens([x.split() for x in sentences], labels, is_plain=True)
    plans = [sport.plan(facts_of(game)) if plan is None else plan]
    (summary,) = write_from_briefs(_plain_texts, [game], plans, accepts_all)
    everything = tuple(range(len(summary.plan) - len(summary.unwritten)))
    return dataclasses.replace(summary, plain_paragraphs=everything)

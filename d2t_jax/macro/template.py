"""The baseline Templ, which needs no training and serves every sport and any table."""

from collections.abc import Iterable
from typing import Any

from d2t_jax.corpora.game import Game
from d2t_jax.corpora.table import Table
from d2t_jax.macro.summary import Summary, listed, refuse_plans, summary_of
from d2t_jax.plans.gold import Plan
from d2t_jax.sports import sport_of
from d2t_jax.sports.sport import Report
from d2t_jax.tables.description import describe_plainly


class TemplateModel:
    """Has the methods of `MacroModel`. Get it from `d2t_jax.load("template")`."""

    def plan(self, games: Iterable[Game]) -> list[Plan]:
        return [summary.plan for summary in self.generate(listed(games))]

    def generate(
        self, games: Iterable[Any], plans: object = None, *, unguarded: bool = False
    ) -> list[Any]:
        """Returns a `Summary` of each game, or a `Description` of each table."""
        refuse_plans(plans)
        if (given := list(games)) and all(isinstance(each, Table) for each in given):
            return describe_plainly(given)
        summaries: list[Summary] = []
        for game in listed(given):
            plan, sentences = zip(*sport_of(game).template(game), strict=True)
            report = Report([x.split() for x in sentences], list(range(len(sentences))))
            summaries.append(summary_of(report, plan))
        return summaries

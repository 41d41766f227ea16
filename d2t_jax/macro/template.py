"""The baseline Templ, which needs no training and serves every sport."""

from collections.abc import Iterable

from d2t_jax.corpora.game import Game
from d2t_jax.macro.summary import Summary, listed, refuse_plans, summary_of
from d2t_jax.plans.gold import Plan
from d2t_jax.sports import sport_of
from d2t_jax.sports.sport import Report


class TemplateModel:
    """Has the methods of `MacroModel`. Get it from `d2t_jax.load("template")`."""

    def plan(self, games: Iterable[Game]) -> list[Plan]:
        return [summary.plan for summary in self.generate(games)]

    def generate(
        self, games: Iterable[Game], plans: object = None, *, unguarded: bool = False
    ) -> list[Summary]:
        refuse_plans(plans)
        summaries = []
        for game in listed(games):
            plan, sentences = zip(*sport_of(game).template(game), strict=True)
            report = Report([x.split() for x in sentences], list(range(len(sentences))))
            summaries.append(summary_of(report, plan))
        return summaries

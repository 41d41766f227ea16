"""Chooses each paragraph of a report from what the generator offers."""

from collections.abc import Generator

from d2t_jax.corpora.game import Game
from d2t_jax.plans.gold import ParagraphPlan, Plan
from d2t_jax.sports.basketball import slots, style, support
from d2t_jax.sports.basketball.brief import Brief, History, news
from d2t_jax.sports.basketball.cells import Cell
from d2t_jax.sports.basketball.plain import plain_sentence
from d2t_jax.sports.sport import Drafting, Report, Request

# Few training paragraphs name more entities, so a longer one is written in parts.
_MOST_ENTITIES = 3


class Draft:
    """One report in the making. Its methods yield a request and are sent its beam."""

    def __init__(self, game: Game, supported_only: bool) -> None:
        self._game, self._supported_only = game, supported_only
        self._history = History()
        self._written: list[tuple[Brief, list[str]]] = []
        self.report = Report([], [])

    def write(self, plan: Plan) -> Drafting:
        """An empty paragraph plan has no facts, so no text."""
        for labels in filter(None, plan):
            self.report.paragraphs.append([])
            yield from self._part(labels)
        return self.report

    def _part(self, labels: ParagraphPlan) -> Generator[Request, list[str], None]:
        """Takes the best sound text; failing that asks for less, then for half the entities."""
        brief = Brief(game=self._game, plan=labels, history=self._history)
        # Human reports give a reason for an absence, which no box score holds.
        if len(labels) <= _MOST_ENTITIES and all(player.played for player in brief.players):
            with_day = not self._history.last_plan and self._game.date is not None
            wanted = brief.worth_telling()
            counts = [wanted, -(-wanted * 2 // 3), wanted // 2, 2 * brief.opens_report]
            for facts in filter(None, dict.fromkeys(counts)):
                source = brief.source(facts=facts, with_day=with_day)
                beam = yield Request(source, style.words_to_avoid(brief, self._written))
                offers = [(tokens, support.told(tokens, brief)) for tokens in map(str.split, beam)]
                for tokens, told in sorted(offers, key=lambda offer: -_headlines(offer[1])):
                    if self._is_sound(tokens, told, brief):
                        self._keep(tokens, brief)
                        return
        if len(labels) == 1 or (brief.opens_report and not brief.players):
            self._keep(plain_sentence(brief), brief)
            self.report.plain.append(len(self.report.paragraphs) - 1)
        else:
            middle = (len(labels) + 1) // 2
            yield from self._part(labels[:middle])
            yield from self._part(labels[middle:])

    def _is_sound(self, tokens: list[str], told: list[Cell], brief: Brief) -> bool:
        if set(slots.named(tokens, brief)) != set(brief.plan):
            return False
        if not self._supported_only:
            return True
        complete = set(told) >= brief.essentials() and len(set(map(news, told))) == len(told) > 0
        return complete and style.reads_well(tokens, brief) and support.is_supported(tokens, brief)

    def _keep(self, tokens: list[str], brief: Brief) -> None:
        self._written.append((brief, tokens))
        self.report.paragraphs[-1] += slots.fill(tokens, brief)
        self._history = self._history.after(brief.plan, tokens, support.told(tokens, brief))


def _headlines(told: list[Cell]) -> int:
    """How many are double figures in rebounds or assists, which a reader would miss."""
    return sum(cell.field in ("REB", "AST") and cell.values[0] >= 10 for cell in told)

"""The recap that any sport gets: the result, the scoring plays, and each side's best players."""

from collections.abc import Iterator

from d2t_jax.data.games.game import Player
from d2t_jax.data.games.gold import ParagraphPlan
from d2t_jax.facts.fact import Fact
from d2t_jax.facts.merit import merit, notable
from d2t_jax.writing.games.brief import GameBrief, light
from d2t_jax.writing.games.selection import fixed_plan
from d2t_jax.writing.games.story import Story

_FIGURES_IN_THE_LEAD = 2


class GeneralStory(Story):
    """Chooses by the vocabulary's `notable` thresholds and `topics`, and by the sport's events.

    Its topics are "headline", "lead", "play", "line", "each", "figures" and "records".
    """

    def outline(self) -> Iterator[ParagraphPlan]:
        teams, *others = fixed_plan(self.facts)
        star = self._star()
        yield (star.label, *teams) if star else teams
        yield from others
        yield teams

    def may_join(self, first: ParagraphPlan, second: ParagraphPlan) -> bool:
        """Joins only paragraphs about plays, or about one team each."""
        return len(self.named(first)[0]) == len(self.named(second)[0]) < 2

    def _star(self) -> Player | None:
        """Returns the winner's player whose figures are the most notable. A draw has none."""
        winners = [player for player in self.game.players if self.game.won(player)]
        best = max(winners, key=lambda player: merit(self.facts, player), default=None)
        return best if best and notable(self.facts, best) else None

    def _deed(self, player: Player) -> list[Fact]:
        """Returns the counts of a player's that are notable, the most striking first."""
        least = {key: x.notable for key, x in self.facts.measures.items() if x.notable}
        return [x for x in self.at_least(player, least) if not isinstance(x.value, bool)]

    def _overtime(self) -> Fact | None:
        return self.facts.get("overtime") if self.facts.value("overtime") else None

    def headline(self) -> GameBrief:
        return self.tell("headline", [*self.score(), light(self._overtime())], *self.game.teams)

    def lead(self, labels: ParagraphPlan) -> GameBrief:
        stars = [player for player in self.named(labels)[1] if self.game.won(player)]
        deed = self._deed(stars[0])[:_FIGURES_IN_THE_LEAD] if stars else []
        facts = [*map(light, deed), *self.score(), self._overtime(), *self.occasion()]
        return self.tell("lead", facts, *self.game.teams)

    def body(self, labels: ParagraphPlan, *, is_lead: bool) -> Iterator[GameBrief]:
        teams, players = self.named(labels)
        for label in labels:
            if label not in self.game.entities:
                yield from self._scoring(label)
        unnamed = [] if is_lead else list(teams)
        for player in self.unmentioned(players) if is_lead else players:
            facts, team = self.untold(self.line(player)), self.game.team(player)
            if facts and team in unnamed:
                unnamed.remove(team)
                yield self.tell("line", facts, team)
            else:
                yield self.tell("line", facts)
        if teams and not players and not is_lead:
            for brief in self.teams(teams):
                yield self.tell("figures", brief.facts, *teams)
            yield from self.records(teams)

    def _scoring(self, label: str) -> Iterator[GameBrief]:
        """Yields a period's scoring plays. The first names the period, and a new lead its team."""
        is_dated = False
        for event in self.facts.events.values():
            if event.label != label or not event.detail("score") or not self.untold([event.head]):
                continue
            details = [x for x in event.details if not self.facts.measures[x.measure].is_colour]
            facts = [event.head, *(light(x) for x in details if x.measure != "period")]
            if not is_dated:
                facts += event.detail("period")
                is_dated = True
            if event.detail("go_ahead"):
                yield self.tell("play", facts, self.game.home if event.home else self.game.visitors)
            else:
                yield self.tell("play", facts)

"""Chooses the facts that each paragraph of a plan tells. No fact is chosen twice."""

import dataclasses
from collections.abc import Iterable, Iterator, Sequence

from d2t_jax.data.games.game import Entity, Player, Team
from d2t_jax.data.games.gold import ParagraphPlan, Plan
from d2t_jax.facts.fact import Fact
from d2t_jax.facts.game_facts import NAME, GameFacts, Key, key_of
from d2t_jax.facts.merit import merit, notable
from d2t_jax.writing.games.brief import GameBrief, brief_of, light

_PLAYERS_A_SIDE = 3


def fixed_plan(facts: GameFacts) -> Plan:
    """Returns a plan that needs no model: the result, the scoring, and each side's best players."""
    game = facts.game
    scoring = dict.fromkeys(event.label for event in facts.events.values() if event.detail("score"))
    plan: list[ParagraphPlan] = [tuple(team.label for team in game.teams)]
    plan += [(label,) for label in scoring]
    for team in game.teams:
        merits = {x.label: merit(facts, x) for x in facts.lineup(team)}
        best = sorted(filter(merits.get, merits), key=lambda label: -merits[label])
        plan += [(team.label, *best[:_PLAYERS_A_SIDE])] if best else []
    return tuple(plan)


def _about(brief: GameBrief) -> list[Entity]:
    """Returns the one player or team that a pronoun after this brief would mean, if it is clear."""
    players: list[Entity] = [x for x in brief.entities if isinstance(x, Player)]
    return found if len(found := players or brief.entities) == 1 else []


class FactSelection:
    """Turns one plan into briefs. A sport may override any method to choose otherwise."""

    def __init__(self, facts: GameFacts, plan: Plan) -> None:
        self.facts, self.game, self._plan = facts, facts.game, plan
        self.told: set[Key] = set()

    def briefs(self) -> list[list[GameBrief]]:
        """Returns the briefs of each paragraph. One with nothing left to tell has none."""
        paragraphs: list[list[GameBrief]] = []
        for labels in self._plan:
            own: list[GameBrief] = []
            paragraphs.append(own)
            for brief in (brief for brief in self.paragraph(labels) if brief.facts):
                self.told.update(map(key_of, brief.facts))
                subject = _about(own[-1]) if own else []
                continues = bool(subject) and brief.entities == subject
                own.append(dataclasses.replace(brief, continues=continues))
        return paragraphs

    def paragraph(self, labels: ParagraphPlan) -> Iterator[GameBrief]:
        """Yields a paragraph's briefs. Each one's facts count as told before the next is chosen."""
        named = [self.game.entities[label] for label in labels if label in self.game.entities]
        teams = [entity for entity in named if isinstance(entity, Team)]
        players = [entity for entity in named if isinstance(entity, Player)]
        if len(teams) == 2 and (result := self.result()):
            yield self.brief(result)
        if teams and not players:
            yield from self.teams(teams)
        for label in (label for label in labels if label not in self.game.entities):
            yield from self.plays(label)
        if players:
            yield from self.players(
                players, [x for x in teams if x.home in (y.home for y in players)]
            )
        for team in (x for x in teams if players and x.home not in (y.home for y in players)):
            yield from self.teams([team])

    def brief(self, facts: Iterable[Fact | None], names: Iterable[Fact | None] = ()) -> GameBrief:
        """Returns a brief of the facts that exist and are untold. It also names `names`."""
        return brief_of(self.facts, self.untold(facts), filter(None, names))

    def untold(self, facts: Iterable[Fact | None]) -> list[Fact]:
        return [fact for fact in facts if fact and key_of(fact) not in self.told]

    def result(self) -> list[Fact]:
        """Returns the result with the final score, overtime and the day, unless it is told."""
        facts, teams = self.facts, self.game.teams
        final = self.untold(facts.get(facts.vocabulary.score, team) for team in teams)
        overtime = facts.get("overtime") if facts.value("overtime") else None
        others = [facts.get("result", teams[0]), *final, overtime, facts.get("day")]
        return self.untold(others) if len(final) == 2 else []

    def teams(self, teams: Sequence[Team]) -> Iterator[GameBrief]:
        """Yields the first of the vocabulary's topics that is known and untold for these teams."""
        for topic in self.facts.vocabulary.topics:
            found = self.untold(self.facts.get(x, team) for team in teams for x in topic)
            if len(found) == len(topic) * len(teams):
                yield self.brief(found)
                return

    def players(self, players: Sequence[Player], teams: Sequence[Team]) -> Iterator[GameBrief]:
        """Yields each player's line. Each team is named with the first of its players."""
        left = list(teams)
        for player in players:
            own = [left.pop(left.index(team)) for team in left if team.home == player.home]
            yield self.brief(self.line(player), (self.facts.get(NAME, team) for team in own))

    def line(self, player: Player) -> Sequence[Fact | None]:
        """Returns a player's notable figures, or failing those what he scored."""
        if not player.played:
            return [self.facts.get("absent", player)]
        if figures := notable(self.facts, player):
            return figures
        return [self.facts.get(self.facts.vocabulary.score, player)]

    def plays(self, label: str) -> Iterator[GameBrief]:
        """Yields each scoring play of one part of the game."""
        for event in self.facts.events.values():
            if event.label == label and event.detail("score") and self.untold([event.head]):
                measures = self.facts.measures
                details = [x for x in event.details if not measures[x.measure].is_colour]
                team = self.game.home if event.home else self.game.visitors
                kept = (x if x.measure == "period" else light(x) for x in details)
                yield self.brief([event.head, *kept], [self.facts.get(NAME, team)])

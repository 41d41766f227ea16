"""A brief about a game, whose facts fall into groups: a play, a player's line, or the result."""

import dataclasses
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from d2t_jax.data.games.game import Entity, Player, Team
from d2t_jax.facts.fact import Fact
from d2t_jax.facts.game_facts import NAME, PLAY, GameFacts, key_of
from d2t_jax.writing.games.plain_facts import fact_lines
from d2t_jax.writing.writer import Brief

RESULT = "result"


class Context(NamedTuple):
    """What is known of a text before it is read.

    Attributes:
        subject: Whom a pronoun at its start means.
        expected: The scopes or labels of the plays that it is likely to tell.
    """

    subject: Entity | None = None
    expected: frozenset[str] = frozenset()


@dataclass(frozen=True)
class GameBrief(Brief[GameFacts]):
    """`subject` holds the name of each team and player that the text is to mention.

    With `continues`, the sentence before was about the first of them alone.

    Attributes:
        variant: A number that differs between neighbouring briefs, for a writer to vary its words.
        is_part: It was cut from a larger brief, so it may lack what its topic usually has.
    """

    variant: int = 0
    is_part: bool = False

    @property
    def entities(self) -> list[Entity]:
        return [self.source.game.entities[fact.subjects[0]] for fact in self.subject]

    @property
    def context(self) -> Context:
        plays = frozenset(fact.scope for fact in self.facts if fact.measure == PLAY)
        return Context(self.entities[0] if self.continues else None, plays)

    @cached_property
    def groups(self) -> dict[object, list[Fact]]:
        """The facts of each group. The result's key is `RESULT`.

        A team's record comes first, and the rest is in the vocabulary's order. Trained generators
        rely on this order.
        """
        order = {x: at for at, x in enumerate(self.source.measures)} | {"WINS": -2, "LOSSES": -1}
        entities, found = self.source.game.entities, dict[object, list[Fact]]()
        for fact in self.facts:
            found.setdefault(self._group(fact), []).append(fact)

        def place(fact: Fact) -> tuple[object, ...]:
            lost = [x != self.source.game.teams[0].label for x in fact.subjects if x in entities]
            side = (not lost, any(lost)) if self._group(fact) == RESULT else ()
            return *side, fact.measure != PLAY, order[fact.measure], fact.operation != "value"

        return {group: sorted(facts, key=place) for group, facts in found.items()}

    def _group(self, fact: Fact) -> object:
        source = self.source
        events = [source.events[x.scope] for x in self.facts if x.measure == PLAY]
        if event := next((x for x in events if fact.scope in (x.head.scope, x.label)), None):
            return event.head.scope
        who = [source.game.entities[label] for label in fact.subjects]
        if fact.scope not in source.events and who and isinstance(who[0], Player):
            return fact.subjects
        scores = [x for x in self.facts if x.measure == source.vocabulary.score and not x.scope]
        has_final = sum(
            isinstance(source.game.entities[y], Team) for x in scores for y in x.subjects
        )
        is_result = has_final == 2 and not fact.scope
        return RESULT if is_result else (fact.subjects, fact.scope)

    def label(self, fact: Fact) -> str:
        """Returns a fact's name for people, such as "Herons, points, first half"."""
        if fact.measure == NAME:
            return "team" if isinstance(self.source.game.entities[fact.subjects[0]], Team) else NAME
        is_of_play = fact.scope in self.source.events or fact.measure == "period"
        key = key_of(fact)._replace(scope="") if is_of_play else key_of(fact)
        return self.source.describe(key).removeprefix("game: ").replace(": ", ", ")

    def pairs(self, facts: Sequence[Fact]) -> list[tuple[str, str]]:
        return [(self.label(fact), _value_text(fact)) for fact in facts]

    def lines(self) -> list[str]:
        """Returns the facts in plain words, and then whom the sentence is to name."""
        lines = fact_lines(self.source, self.facts)
        names = [fact.text for fact in self.subject]
        return [*lines, f"To be named: {', '.join(names)}"] if names else lines

    def less(self) -> Sequence["GameBrief"]:
        """Returns this brief without its lightest facts, or else in two parts, or else nothing."""
        if (least := min(fact.weight for fact in (*self.subject, *self.facts))) < 1:
            return [self._only([fact for fact in self.facts if fact.weight > least], least)]
        *earlier, last = self.groups.values()
        if not earlier or self.topic == "headline":  # A headline cannot be two sentences.
            return []
        first = self._only([fact for group in earlier for fact in group])
        return [
            dataclasses.replace(first, is_part=True),
            dataclasses.replace(self._only(last), is_part=True, continues=False),
        ]

    def _only(self, facts: Sequence[Fact], over: float = 0.0) -> "GameBrief":
        """Returns a brief of some facts. A team that is only to be named stays with the first."""
        is_first = facts[0] in next(iter(self.groups.values()))
        owners = {label for fact in self.facts for label in fact.subjects}
        named = [x for x in self.subject if x.weight > over and x.subjects[0] not in owners]
        brief = brief_of(self.source, facts, named if is_first else ())
        had = {name.subjects for name in self.subject}
        subject = tuple(name for name in brief.subject if name.subjects in had)
        return dataclasses.replace(self, subject=subject, facts=brief.facts)


def brief_of(
    source: GameFacts, facts: Iterable[Fact | None], names: Iterable[Fact] = ()
) -> GameBrief:
    """Returns a brief of the facts that exist. It names their subjects, and then `names`."""
    known = tuple(fact for fact in facts if fact)
    entities = (source.game.entities[label] for fact in known for label in fact.subjects)
    owners = [name for entity in entities if (name := source.get(NAME, entity))]
    subject: dict[object, Fact] = {}
    for name in (*owners, *names):
        subject.setdefault(name.subjects, name)
    return GameBrief(source, tuple(subject.values()), known)


def brief_told(source: GameFacts, told: Iterable[Fact], subject: Entity | None = None) -> GameBrief:
    """Returns the brief of a text that tells some facts, and may call `subject` by a pronoun."""
    own = [source.get(NAME, subject)] if subject else []
    facts = {key_of(x): x for x in (*own, *told) if x and not source.measures[x.measure].is_colour}
    names = tuple(fact for fact in facts.values() if fact.measure == NAME)
    others = tuple(fact for fact in facts.values() if fact.measure != NAME)
    return GameBrief(source, names, others, continues=subject is not None)


def light(fact: Fact | None, weight: float = 0.5) -> Fact | None:
    """Returns a fact that its brief may lose when a writer is asked for less."""
    return fact and dataclasses.replace(fact, weight=weight)


def _value_text(fact: Fact) -> str:
    if isinstance(fact.value, bool):
        return "yes" if fact.value else "no"
    return str(fact.value) if fact.operation == "rank" or fact.measure == PLAY else fact.text

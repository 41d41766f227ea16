"""Judges a sentence's statements against the facts. It reads none of the words."""

import dataclasses
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from d2t_jax.facts.claims import Claim, Verdict
from d2t_jax.facts.fact import Fact
from d2t_jax.facts.game_facts import PLAY, Event, GameFacts, cells_of, key_of, stated
from d2t_jax.facts.reader.games import doubts, guesses
from d2t_jax.facts.reader.games.sentence import GameSentence
from d2t_jax.facts.reader.games.statements import (
    OTHER_GAME,
    Lack,
    PlayDetail,
    PlayStatement,
    Said,
    Sense,
    Span,
    Statement,
)

_NO_PLAY = Lack("a play that the table lacks", "absent")


class Told(NamedTuple):
    """A fact that the words at a position state rightly."""

    position: int
    fact: Fact
    is_loose: bool


def fits(said: Said, fact: Fact) -> bool:
    value: Any = said.value
    if isinstance(fact.value, frozenset):
        return bool(fact.value <= value)
    if said.bound == "exact" or not isinstance(fact.value, int):
        return value == fact.value or value in fact.also
    slack = {"rounded": 0.5, "about": max(1, 0.1 * value)}.get(said.bound)
    if slack is not None:
        return bool(abs(fact.value - value) <= slack)
    return bool(fact.value >= value if said.bound == "least" else fact.value <= value)


def _judged(values: Sequence[Said], facts: Sequence[list[Fact]]) -> list[tuple[Said, list[Fact]]]:
    """Pairs values with their facts. Beside a wrong figure, as in "seven scoreless", no flag is."""
    pairs = list(zip(values, facts, strict=True))
    figures = [(said, own) for said, own in pairs if said.value is not True]
    return pairs if all(fits(said, x) for said, own in figures for x in own) else figures


class SentenceJudge:
    """Gives verdicts on one sentence. Words that have a verdict get no second one.

    Attributes:
        claims: The verdicts so far.
        told: The facts behind those that are supported.
        explained: The index of each word that a supported statement accounts for.
        doubted: The index of each word that got no verdict, but does not fit the facts.
    """

    def __init__(
        self,
        facts: GameFacts,
        sentence: GameSentence,
        earlier: Sequence[Fact],
        expected: frozenset[str],
    ) -> None:
        self._facts, self._sentence, self._expected = facts, sentence, expected
        self._earlier, self._known = earlier, set(map(key_of, earlier))
        self._taken: set[int] = set()
        self.claims: list[Claim] = []
        self.told: list[Told] = []
        self.explained: set[int] = set()
        self.doubted: set[int] = set()

    def judge(self, statement: Statement | PlayStatement) -> None:
        if isinstance(statement, PlayStatement):
            (self._play if statement.kinds else self._running_score)(statement)
        elif all(self._is_free(said.span) for said in statement.said):
            self._figures(statement)

    def _figures(self, statement: Statement) -> None:
        known = [(x, facts) for x in statement.senses if (facts := self._facts_of(x))]

        def misfits(option: tuple[Sense, list[list[Fact]]]) -> list[tuple[Said, Fact]]:
            pairs = _judged(statement.said, option[1])
            return [(said, x) for said, each in pairs for x in each if not fits(said, x)]

        fitting = next((option for option in known if not misfits(option)), None)
        sure = min((x for x in known if x[0].is_sure), key=lambda x: len(misfits(x)), default=None)
        lack = statement.lack
        if not fitting and sure and (doubt := self._doubt(statement, misfits(sure), sure[1])):
            sure, lack = None, lack and doubt
        # A figure with a known owner and measure may be doubted, but is not read afresh.
        is_read = bool(sure or (lack and known and known[0][0].keys[0].operation == "value"))
        if not fitting and self._guess(statement, is_read=is_read, lack=lack):
            return
        if chosen := fitting or sure:
            for said, own in _judged(statement.said, chosen[1]):
                self._verdict(said, own, is_loose=chosen[0].is_loose)
            self._explain(statement.cues if fitting else ())
        elif lack and not (statement.unless_marked and self._is_marked(statement.unless_marked)):
            for span in (
                [statement.takes] if statement.takes and known else (x.span for x in statement.said)
            ):
                self._add(span, "unsupported", lack.about, reason=lack.reason)
        elif known:
            self.doubted.update(at for said in statement.said for at in self._indices(said.span))
        if statement.takes and (chosen or lack):
            self._taken.update(self._indices(statement.takes))

    def _guess(self, statement: Statement, *, is_read: bool, lack: Lack | None) -> bool:
        """Supports the statement by another reading, if it would be marked and one fits."""
        sentence, said = self._sentence, statement.said
        if is_read:
            readings = guesses.for_wrong(sentence, statement)
        elif lack and lack.is_figure and not sentence.is_elsewhere(said[0].span[0]):
            readings = guesses.for_unread(sentence, (said[0].span[0], said[-1].span[1]))
        else:
            return False
        for values, sense in readings:
            found = self._facts_of(sense)
            if found and all(fits(x, own[0]) for x, own in zip(values, found, strict=True)):
                for value, own in zip(values, found, strict=True):
                    self._verdict(value, own, is_loose=True, is_new=True)
                self._taken.update(self._indices((said[0].span[0], said[-1].span[1])))
                return True
        return False

    def _facts_of(self, sense: Sense) -> list[list[Fact]]:
        """Returns the facts behind each value of a sense, or nothing unless all are known."""
        found = []
        for key in sense.keys:
            is_each = sense.is_each and key.subjects
            keys = [key._replace(subjects=(x,)) for x in key.subjects] if is_each else [key]
            found.append([fact for each in keys if (fact := self._facts.find(each))])
            if len(found[-1]) < len(keys):
                return []
        return found

    def _doubt(
        self, statement: Statement, wrong: Sequence[tuple[Said, Fact]], facts: list[list[Fact]]
    ) -> Lack | None:
        """Returns why values that differ from the facts may yet be true, if they may."""
        if statement.only_if_new and key_of(facts[0][0]) in self._known:
            return OTHER_GAME
        return doubts.doubt(self._sentence, statement, wrong)

    def _verdict(
        self, said: Said, facts: Sequence[Fact], *, is_loose: bool = False, is_new: bool = False
    ) -> None:
        wrong = next((fact for fact in facts if not fits(said, fact)), None)
        about, cells = self._facts.describe(key_of(wrong or facts[0])), cells_of(*facts)
        if wrong:
            self._add(said.span, "contradicted", about, cells=cells, correct=wrong.text)
            return
        is_repeated = not is_new and any(map(self._is_repeated, facts))
        self._add(said.span, "supported", about, cells=cells, repeated=is_repeated)
        self._explain([said.span])
        for fact in facts:
            self.told.append(Told(said.span[0], fact, is_loose or said.value != fact.value))
            self._known.add(key_of(fact))

    def _is_repeated(self, fact: Fact) -> bool:
        """Returns whether a fact was told before.

        A player's plays of one kind are easily mixed up, so they repeat only once all are used up.
        """
        if key_of(fact) not in self._known or not self._facts.is_news(fact):
            return False
        if fact.measure != PLAY:
            return True

        def alike(facts: Iterable[Fact]) -> int:
            return sum((x.subjects, x.value) == (fact.subjects, fact.value) for x in facts)

        told = alike((*self._earlier, *(x.fact for x in self.told)))
        return told >= alike(event.head for event in self._facts.events.values())

    def _play(self, statement: PlayStatement) -> None:
        actor, span = statement.actor, statement.span
        if not self._is_free(span) and not any(x.position == span[0] for x in self.told):
            return
        kinds = [kind.lower() for kind in statement.kinds]
        own = [x for x in self._facts.events.values() if not actor or actor in x.head.subjects]
        if events := [event for event in own if str(event.head.value).lower() in kinds]:
            event = max(events, key=lambda x: self._likelihood(x, statement))
            kind = event.head.value
            # A text may come back to a play, to give the score that it left.
            scores = (x for x in event.detail("score") if key_of(x) not in self._known)
            says = [x.said for x in statement.details if x.measure == "score"]
            is_new = statement.is_guess or any(fits(x, y) for y in scores for x in says)
            is_loose = statement.is_guess or kind != statement.kinds[0]
            self._verdict(Said(span, kind), [event.head], is_loose=is_loose, is_new=is_new)
            earlier = set(self.explained)
            for detail in statement.details:
                self._detail(detail, event)
            # In "a 2-1 lead", a right score does not account for a wrong "lead".
            self.explained -= self.doubted - earlier - self._taken
        elif any(statement.kinds[0] in event.head.also for event in own):
            self._add(span, "unsupported", _NO_PLAY.about, reason=_NO_PLAY.reason)
        elif statement.is_guess and not statement.is_sure:
            return
        elif statement.is_sure and actor and self._facts.events and not self._sentence.strays:
            truth = ", ".join(event.head.text for event in own) or "no play"
            cells = cells_of(*(event.head for event in own))
            self._add(
                span, "contradicted", f"{actor}: {statement.kinds[0]}", cells=cells, correct=truth
            )
            numbers = (x.said for x in statement.details if type(x.said.value) is int)
            self._taken.update(at for said in numbers for at in self._indices(said.span))
        else:
            self._add(span, "unsupported", _NO_PLAY.about, reason=_NO_PLAY.reason)

    def _likelihood(self, event: Event, statement: PlayStatement) -> tuple[float, ...]:
        """Ranks a play by the details that fit, and then by what the text has told so far."""
        fitting = [
            x for x in statement.details if any(fits(x.said, y) for y in event.detail(x.measure))
        ]
        told = [*self._earlier, *(x.fact for x in self.told)]
        last = next(
            (x.scope for x in reversed(told) if x.measure == PLAY or x.scope.isdecimal()), ""
        )
        events = self._facts.events
        is_same = (
            events[last].label == event.label
            if last in events
            else event.label.startswith(f"{last}-")
        )
        return (
            sum(1 + detail.is_sure for detail in fitting),
            event.head.value == statement.kinds[0],
            key_of(event.head) not in self._known,
            event.head.scope in self._expected or event.label in self._expected,
            is_same,
            event.head.weight,
        )

    def _detail(self, detail: PlayDetail, event: Event) -> None:
        facts = event.detail(detail.measure)
        if fitting := [fact for fact in facts if fits(detail.said, fact)]:
            self._verdict(detail.said, fitting[:1])
            self._explain([detail.cue])
        elif facts and detail.is_sure and not self._sentence.strays:
            truth = " and ".join(fact.text for fact in facts)
            self._verdict(detail.said, [dataclasses.replace(facts[0], text=truth)])
        else:
            self.doubted.update(self._indices(detail.said.span))

    def _running_score(self, statement: PlayStatement) -> None:
        (score, *leaders), facts = statement.details, self._facts
        scores = {x.head.scope: fact for x in facts.events.values() for fact in x.detail("score")}
        fitting = [facts.events[scope] for scope, fact in scores.items() if fits(score.said, fact)]
        final = tuple(facts.value(facts.vocabulary.score, team) for team in facts.game.teams)
        # Plays that do not lead to the final score are incomplete, and refute nothing.
        is_whole = bool(scores) and [*scores.values()][-1].value == final
        if fitting:
            for leader in (
                leaders if self._is_free(leaders[0].said.span if leaders else score.cue) else ()
            ):
                self._leader(leader, fitting)
            if self._is_free(statement.span):
                self._detail(score, fitting[0])
        elif is_whole and not self._sentence.strays:
            truth = f"the score went {', '.join(fact.text for fact in scores.values())}"
            cells = cells_of(*scores.values())
            self._add(
                statement.span, "contradicted", "the score at some time", cells=cells, correct=truth
            )

    def _leader(self, leader: PlayDetail, events: Iterable[Event]) -> None:
        game, facts = self._facts.game, []
        for event in (event for event in events if not event.detail("level")):
            team = game.home if event.home == bool(event.detail("ahead")) else game.visitors
            facts.append(stated("leader", None, team.label, event.head.cells, team.name))
        if any(fits(leader.said, fact) for fact in facts):
            self._verdict(leader.said, [fact for fact in facts if fits(leader.said, fact)][:1])
            self._explain([leader.cue])
        elif facts and not self._sentence.strays:
            self._verdict(leader.said, facts[:1])

    def _indices(self, span: Span) -> range:
        words = self._sentence.words
        return range(words.index(span[0]), words.index(span[1] - 1) + 1)

    def _is_free(self, span: Span) -> bool:
        return self._taken.isdisjoint(self._indices(span))

    def _is_marked(self, span: Span) -> bool:
        words = self._sentence.words
        start, end = words.at(span[0]).start, words.at(span[1] - 1).end
        return any(x.verdict == "unsupported" and start <= x.start < end for x in self.claims)

    def _explain(self, cues: Iterable[Span]) -> None:
        self.explained.update(index for cue in cues for index in self._indices(cue))

    def _add(self, span: Span, verdict: Verdict, about: str, **fields: Any) -> None:
        if self._is_free(span) and (text := self._sentence.written(span)):
            self._taken.update(self._indices(span))
            start = self._sentence.words.at(span[0]).start
            self.claims.append(
                Claim(
                    start=start,
                    end=start + len(text),
                    text=text,
                    verdict=verdict,
                    about=about,
                    **fields,
                )
            )

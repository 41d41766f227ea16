"""Reads plays. Their details may stand in other predicates of the sentence than the play itself.

A play becomes a chain of statements. The first says that the player made such a play, and each
later one that some play with all the details so far has one more. So the first wrong detail is the
one that is contradicted.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from d2t_jax.checking.patterns import UnreadError
from d2t_jax.checking.patterns.games.idioms import stated_value
from d2t_jax.checking.patterns.games.phrases import Phrase, Reading
from d2t_jax.checking.patterns.games.predicate import Predicate, Span
from d2t_jax.checking.statements import Filter, Measure
from d2t_jax.corpora.game import Player

_OF_THE_SCORE = ("score", "ahead", "level", "behind", "loads")
_LATE = (*_OF_THE_SCORE, "team", "half", "period")  # These end a chain, in this order.


class _Detail(NamedTuple):
    predicate: Predicate
    span: Span
    column: str
    value: str
    is_sure: bool = True


@dataclass(eq=False)
class _Play:
    predicate: Predicate
    phrase: Phrase
    actors: Sequence[str] = ()
    details: list[_Detail] = field(default_factory=list)


class Plays:
    """The plays of one sentence."""

    def __init__(self, predicates: Sequence[Predicate], source: str) -> None:
        self._source = source
        self._plays = [_Play(own, x) for own in predicates for x in own.phrases if x.is_a("event")]

    def read(self, own: Predicate) -> None:
        """Takes a predicate's plays and details. Their statements wait for `finish`."""
        if not self._plays:
            return
        is_of_play = any(x.predicate is own for x in self._plays) or any(
            own.free("detail", "gives")
        )
        for phrase in own.free("detail", "gives") if is_of_play else ():
            if not (own.period and own.period.phrase is phrase and any(own.free("count"))):
                self._detail(own, phrase)
        for play in (x for x in self._plays if x.predicate is own):
            own.taken.add(play.phrase)
            play.actors = self._actors(play)
        if is_of_play and own.period and own.period.phrase not in own.taken:
            self._period(own)
        if is_of_play and own.subject and own.subject.is_team:
            self._team(own)

    def _target(self, own: Predicate, position: int, place: str) -> _Play | None:
        """Returns the play that a detail is about."""
        earlier = [x for x in self._plays if x.phrase.start <= position]
        later = [x for x in self._plays if x.phrase.start > position]
        if place in ("modify", "next"):
            is_near = later and (place == "next" or later[0].predicate is own)
            return later[0] if is_near else None
        same = [x for x in earlier[-1:] + later[:1] if x.predicate is own]
        if place == "own" or (same and same[0] in earlier):
            return same[0] if same else None
        # "Homered to tie it" looks back, and "tied it when Quill homered" looks ahead.
        if earlier and not same and (earlier[-1].predicate.clause == own.clause or not own.subject):
            return earlier[-1]
        first = later[0].predicate if later else None
        if not first or not (first.opener.endswith("when") or first.clause == own.clause):
            return None
        # Of the plays that led to a score, it stood after the last.
        return [x for x in later if x.predicate.clause == first.clause][-1]

    def _detail(self, own: Predicate, phrase: Phrase) -> None:
        if phrase.is_a("gives"):
            if play := self._target(own, phrase.start, "result"):
                span = phrase.match("gives").span("team")
                (team,) = own.words.entities(*span)
                play.details.append(_Detail(own, span, "team", team.label))
                own.taken.add(phrase)
            return
        for reading in phrase.readings["detail"]:
            if play := self._target(own, phrase.start, reading.key.place):
                play.details += self._details(own, reading)
                own.taken.add(phrase)
                return

    def _details(self, own: Predicate, reading: Reading) -> Iterator[_Detail]:
        match, detail = reading
        for name, words in match.groupdict().items():
            if not words:
                continue
            measure, span = own.cast.vocabulary.measures[name], match.span(name)
            if measure.kind != "player":
                value = stated_value(measure, words, detail.value, words)
                if measure.kind == "score":
                    value = "-".join(sorted(value.split("-"), key=int, reverse=True))
                yield _Detail(own, span, name, value, detail.is_sure)
            elif "@p" in words:
                for found in re.compile("@p").finditer(match.string, *span):
                    (player,) = own.words.entities(*found.span())
                    yield _Detail(own, found.span(), name, player.label, detail.is_sure)
            elif own.owner().are_players:  # Such as "scored on", which is said of the subject.
                at = own.owner().span or span
                yield from (_Detail(own, at, name, x, detail.is_sure) for x in own.owner().labels)
            elif not measure.of:
                yield _Detail(own, span, "team", own.team().label)
            else:
                raise UnreadError(words)

    def _actors(self, play: _Play) -> Sequence[str]:
        """Returns who made a play: who owns it, who follows it, or else the subject."""
        own, before = play.predicate, play.predicate.near(play.phrase, -1)
        while before.is_a("detail") and not before.is_a("event"):
            before = own.near(before, -1)
        if before.is_a("owns") and isinstance((name := own.near(before, -1)).entity, Player):
            own.taken.add(name)
            return [name.entity.label]
        if before.is_a("he"):
            own.taken.add(before)
        is_anothers = any(
            x.predicate is own and x.value in own.owner().labels and x.column != "team"
            for x in play.details
            if own.subject
        )
        for name in own.free("player"):
            link = own.near(name, -1)
            is_after = name.start > play.phrase.start and link.text in ("by", "from", "to")
            if name.entity and (
                (
                    is_after
                    and link.text in ("by", "from")
                    and not (own.subject and own.subject.are_players and link.text == "from")
                )
                or is_anothers
                or (is_after and not own.owner().are_players)
            ):
                own.taken.add(name)
                return [name.entity.label]
        kind = own.cast.vocabulary.events[play.phrase.readings["event"][0].key]
        if is_anothers or kind.by_defence or not own.owner().are_players:
            if own.subject is None or not (is_anothers or own.subject.is_team or kind.by_defence):
                raise UnreadError(play.phrase.text)
            return ()
        own.is_ambiguous |= own.owner().is_guessed
        if own.cast.roles.keys() & {*own.owner().labels}:
            own.is_ambiguous = True  # "He walked" is seldom said of a pitcher's own turn at bat.
        own.take("each")
        return own.owner().labels

    def _period(self, own: Predicate) -> None:
        assert own.period
        phrase, vocabulary = own.period.phrase, own.cast.vocabulary
        own_plays = [x for x in self._plays if x.predicate is own]
        target = self._target(own, phrase.start, "period")
        for detail in (x for x in vocabulary.details if x.place == "period"):
            pattern = vocabulary.pattern(f"(?<= )(?:{detail.words})(?= )")
            match = pattern.search(own.words.text, phrase.start)
            if match and match.start() < phrase.end:
                for play in own_plays or filter(None, [target]):
                    play.details += self._details(own, Reading(match, detail))
                    own.taken.add(phrase)

    def _team(self, own: Predicate) -> None:
        """A team that is the subject made its predicate's play, as in "tied it on Quill's homer"."""
        for play in self._plays:
            is_own = play.predicate is own or any(x.predicate is own for x in play.details)
            if (
                is_own
                and play.actors
                and own.names
                and not any(x.column == "team" for x in play.details)
            ):
                play.details.append(
                    _Detail(
                        own,
                        own.names[-1].span,
                        "team",
                        own.team().label,
                        not own.owner().is_guessed,
                    )
                )

    def has_read(self, own: Predicate) -> bool:
        """Returns whether a predicate tells of a play."""
        return any(
            x.predicate is own or any(y.predicate is own for y in x.details) for x in self._plays
        )

    def finish(self) -> None:
        """States each play. What describes a play that was not read is not read either."""
        for play in self._plays:
            for detail in play.details if play.predicate.unread is not None else ():
                if detail.predicate.unread is None:
                    detail.predicate.unread = ""
        for play in (x for x in self._plays if x.predicate.unread is None):
            details = [x for x in play.details if x.predicate.unread is None]
            details.sort(key=lambda x: _LATE.index(x.column) if x.column in _LATE else -1)
            own = play.predicate
            starts = [Filter("name", actor) for actor in play.actors]
            for start in starts or [Filter("team", own.team().label)]:
                # Where several made such a play, the score is that after the last of them.
                is_last = start in starts[-1:] or not starts
                own_details = [x for x in details if is_last or x.column not in _OF_THE_SCORE]
                if start in starts[1:]:
                    own_details = [x for x in own_details if x.column != "leadoff"]
                if not play.actors and any(x.column == "pitcher" for x in details):
                    start = Filter("team", own.cast.game.opponent(own.team()).label)
                self._chain(play, [start], own_details)

    def _chain(self, play: _Play, where: list[Filter], details: Sequence[_Detail]) -> None:
        kind = play.phrase.readings["event"][0].key
        is_sure = play.predicate.cast.vocabulary.events[kind].is_sure
        head = _Detail(play.predicate, play.phrase.span, "kind", kind, is_sure)
        for detail in (head, *details):
            figure = Measure("value", detail.column, tuple(where), table="plays")
            is_ambiguous = not detail.is_sure or play.predicate.is_ambiguous
            detail.predicate.say(
                detail.span, figure, detail.value, quantifier="some", is_ambiguous=is_ambiguous
            )
            where.append(Filter(detail.column, detail.value))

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
from d2t_jax.data.games.game import Player
from d2t_jax.facts.game_vocabulary import EventKind

_OF_THE_SCORE = ("score", "ahead", "level", "behind", "loads")
_LATE = (*_OF_THE_SCORE, "team", "half", "period")  # These end a chain, in this order.
_PLAYER = re.compile("@p")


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

    @property
    def kind(self) -> EventKind:
        return self.predicate.vocabulary.events[self.phrase.key("event")]

    def is_told_by(self, own: Predicate) -> bool:
        return self.predicate is own or any(x.predicate is own for x in self.details)


class Plays:
    """The plays of one sentence."""

    def __init__(self, predicates: Sequence[Predicate]) -> None:
        self._predicates = predicates
        self._plays = [_Play(own, x) for own in predicates for x in own.phrases if x.is_a("event")]

    def read(self, own: Predicate) -> None:
        """Takes a predicate's plays and details. Their statements wait for `finish`."""
        if not (self._plays and own.holds("event", "detail", "gives")):
            return
        for phrase in own.free("detail", "gives"):
            is_period_of_count = own.period and own.period.phrase is phrase and own.holds("count")
            if not is_period_of_count:
                self._read_detail(own, phrase)
        for play in self._plays_of(own):
            own.taken.add(play.phrase)
            play.actors = _take_actors(play)
        if own.period and own.period.phrase not in own.taken:
            self._read_period(own, own.period.phrase)
        for idiom in own.free("idiom"):  # As in "singled in a three-run sixth".
            if self._plays_of(own) and idiom.readings["idiom"][0].key.who == "either":
                self._read_period(own, idiom)
                own.taken.discard(idiom)
        if own.is_about_a_team and own.names:
            self._read_team(own)

    def has_read(self, own: Predicate) -> bool:
        """Returns whether a predicate tells of a play."""
        return any(play.is_told_by(own) for play in self._plays)

    def finish(self) -> None:
        """States each play. What describes a play that was not read is not read either."""
        for play in self._plays:
            if play.predicate.is_unread:
                for detail in play.details:
                    detail.predicate.leave_unread("")
        for play in self._plays:
            if not play.predicate.is_unread:
                _say_play(play)

    def _plays_of(self, own: Predicate) -> list[_Play]:
        return [play for play in self._plays if play.predicate is own]

    def _target(self, own: Predicate, position: int, place: str) -> _Play | None:
        """Returns the play that a detail is about. `place` is the field of a `Detail`."""
        earlier = [x for x in self._plays if x.phrase.start <= position]
        later = [x for x in self._plays if x.phrase.start > position]
        own_later = [x for x in later if x.predicate is own]
        if place == "modify":
            return own_later[0] if own_later and _modifies(position, own_later[0]) else None
        if place == "next":
            return later[0] if later else None
        if earlier and earlier[-1].predicate is own:
            return earlier[-1]
        if own_later:  # Of the plays that led to a score, it stood after the last.
            return own_later[-1] if place == "result" else own_later[0]
        if place == "own":
            return None
        # "Homered to tie it" looks back, and "tied it when Quill homered" looks ahead.
        if earlier and (earlier[-1].predicate.clause == own.clause or own.subject is None):
            return earlier[-1]
        if not later:
            return None
        first = later[0].predicate
        if not (first.opener.endswith("when") or first.clause == own.clause):
            return None
        return [x for x in later if x.predicate.clause == first.clause][-1]

    def _read_detail(self, own: Predicate, phrase: Phrase) -> None:
        if phrase.is_a("gives"):
            if play := self._target(own, phrase.start, "result"):
                match = phrase.match("gives")
                team = own.team_in(match, "team")
                play.details.append(_Detail(own, match.span("team"), "team", team.label))
                own.taken.add(phrase)
            return
        # "A go-ahead double" says more than that the side was ahead after it.
        for reading in sorted(phrase.readings["detail"], key=lambda x: x.key.place != "modify"):
            if reading.key.place == "period" and own.before(phrase).is_a("link", "when"):
                continue  # "After the third" is not when a play was made.
            if play := self._target(own, phrase.start, reading.key.place):
                details = list(_details(own, reading))
                if reading.key.place == "result" and self._may_be_anothers(play, own, phrase):
                    details = [x._replace(is_sure=False) for x in details]
                play.details += details
                own.taken.add(phrase)
                return

    def _may_be_anothers(self, play: _Play, own: Predicate, score: Phrase) -> bool:
        """Returns whether a score may have come from more than the play that it goes with."""
        following = self._predicates[self._predicates.index(play.predicate) + 1 :][:1]
        if play.phrase.start > score.start:  # The score comes first, and a list may follow it.
            is_own = play.predicate is own
            is_listed = any(x.opener in (",", "and", ", and") for x in following)
            return is_listed and (not is_own or any(x.holds("event") for x in following))
        # In "homered in a five-run fifth that made it 7-2", the whole inning did.
        is_of_the_inning = any(own.before(x).is_a("idiom") for x in own.phrases if x.is_a("who"))
        return is_of_the_inning or (play.predicate.opener == "who" and play.predicate is not own)

    def _read_period(self, own: Predicate, phrase: Phrase) -> None:
        """Gives a predicate's period to its plays, or else to the play that it is about."""
        target = self._target(own, phrase.start, "period")
        plays = self._plays_of(own) or ([target] if target else [])
        for detail in (x for x in own.vocabulary.details if x.place == "period"):
            pattern = own.vocabulary.pattern(f"(?<= )(?:{detail.words})(?= )")
            match = pattern.search(own.words.text, phrase.start)
            if match is None or match.start() >= phrase.end:
                continue
            for play in plays:
                # In "hit a homer and a single in the eighth", the homer may have come earlier.
                first, last = sorted((play.phrase.start, phrase.start))
                is_listed = " and " in own.words.plain((first, last))
                is_fronted = all(x.phrase.start > phrase.start for x in plays)
                is_his_other = target is not None and play.actors == target.actors
                is_sure = is_fronted or not (is_listed and is_his_other)
                for found in _details(own, Reading(match, detail)):
                    play.details.append(found._replace(is_sure=found.is_sure and is_sure))
                own.taken.add(phrase)

    def _read_team(self, own: Predicate) -> None:
        """A team that is the subject made the play, as in "tied it on Quill's homer"."""
        is_sure = not own.owner().is_guessed
        for play in self._plays:
            has_team = any(x.column == "team" for x in play.details)
            if play.is_told_by(own) and play.actors and not has_team:
                detail = _Detail(own, own.names[-1].span, "team", own.team().label, is_sure)
                play.details.append(detail)


def _modifies(position: int, play: _Play) -> bool:
    """Returns whether a phrase stands in one noun phrase with the play after it."""
    own = play.predicate
    between = (x for x in own.phrases if position < x.start < play.phrase.start)
    return not any(x.is_a("link", "when", "player") for x in between)


def _details(own: Predicate, reading: Reading) -> Iterator[_Detail]:
    """Yields what each named group of a detail's words says."""
    match, detail = reading
    for name, words in match.groupdict().items():
        if not words:
            continue
        measure, span = own.vocabulary.measures[name], match.span(name)
        if measure.kind != "player":
            value = stated_value(measure, words, detail.value, words)
            if measure.kind == "score":
                value = "-".join(sorted(value.split("-"), key=int, reverse=True))
            yield _Detail(own, span, name, value, detail.is_sure)
        elif "@p" in words:
            for found in _PLAYER.finditer(match.string, *span):
                (player,) = own.words.entities(*found.span())
                yield _Detail(own, found.span(), name, player.label, detail.is_sure)
        elif own.is_about_players:  # Such as "scored on", which is said of the subject.
            owner = own.owner()
            is_sure = detail.is_sure and not owner.is_guessed
            yield from (_Detail(own, owner.span or span, name, x, is_sure) for x in owner.labels)
        elif not measure.of:
            yield _Detail(own, span, "team", own.team().label)
        else:
            raise UnreadError(words)


def _take_actors(play: _Play) -> Sequence[str]:
    """Returns who made a play: who owns it, who follows it, or else the subject."""
    own = play.predicate
    if own.after(play.phrase).is_a("event"):
        raise UnreadError(play.phrase.text)  # As in "a double error".
    if name := _possessor(play) or _named_beside(play):
        assert name.entity
        names = [name, *_listed_after(play, name)]
        own.taken.update(names)
        return [x.entity.label for x in names if x.entity]
    owner = own.owner()
    is_a_lapse = play.kind.by_defence and own.has("{commits}")
    if is_a_lapse and not owner.are_players:
        raise UnreadError(play.phrase.text)  # Such a play is listed with the other side's.
    is_the_others = play.kind.by_defence and not is_a_lapse
    if _is_done_to_the_subject(play) or is_the_others or owner.is_team:
        own.team()  # The subject must be of one team, which stands in for the actor.
        return ()
    if not owner.are_players:
        raise UnreadError(play.phrase.text)
    # "He walked" is seldom said of a pitcher's own turn at bat.
    if owner.is_guessed or any(label in own.cast.roles for label in owner.labels):
        own.is_ambiguous = True
    is_plural = play.phrase.text.endswith("s") and own.holds("verb")
    if is_plural and len(owner.players) == 1:
        raise UnreadError(play.phrase.text)  # One play would not bear out "hit solo homers".
    own.take("each")
    return owner.labels


def _possessor(play: _Play) -> Phrase | None:
    """Returns the name in "Quill's two-run homer", and takes the pronoun of "his homer"."""
    own = play.predicate
    before = own.before(play.phrase)
    while before.is_a("detail") and not before.is_a("event"):
        before = own.before(before)
    if before.is_a("he"):
        own.taken.add(before)
    name = own.before(before)
    return name if before.is_a("owns") and isinstance(name.entity, Player) else None


def _named_beside(play: _Play) -> Phrase | None:
    """Returns the name in "a single by Quill", "gave up a single to Quill" or "fanned Quill"."""
    own = play.predicate
    links = ("by",) if own.is_about_players else ("by", "from", "to")
    later = (x.start for x in own.phrases if x.is_a("event") and x.start > play.phrase.start)
    end = next(later, len(own.words.text))
    for name in own.free("player"):
        is_after = play.phrase.start < name.start < end and own.before(name).text in links
        if is_after or _is_done_to_the_subject(play):
            return name
    return None


def _listed_after(play: _Play, first: Phrase) -> Iterator[Phrase]:
    """Yields the later names in "RBI singles by Quill, Vane and Reed"."""
    own, last = play.predicate, first
    if not play.phrase.text.endswith("s") or own.before(first).text not in ("by", "from"):
        return
    while (joint := own.after(last)).is_a("comma", "and"):
        last = own.after(joint)
        if not last.is_a("player") or own.after(last).is_a("owns"):
            return
        yield last


def _is_done_to_the_subject(play: _Play) -> bool:
    """Returns whether the subject is a detail of the play, as a pitcher or a runner is."""
    own = play.predicate
    labels = own.subject.labels if own.subject else ()
    details = (x for x in play.details if x.predicate is own and x.column != "team")
    return any(detail.value in labels for detail in details)


def _say_play(play: _Play) -> None:
    """States a chain for each actor of a play, or else one for the team that made it."""
    own = play.predicate
    details = [x for x in play.details if not x.predicate.is_unread]
    details.sort(key=lambda x: _LATE.index(x.column) if x.column in _LATE else -1)
    if not play.actors:
        team = own.team()
        if any(x.column == "pitcher" for x in details):
            team = own.cast.game.opponent(team)
        _say_chain(play, Filter("team", team.label), details)
    for at, actor in enumerate(play.actors):
        # Of several who made such a play, the first led off, and the score is that after the last.
        kept = [x for x in details if at == 0 or x.column != "leadoff"]
        if at < len(play.actors) - 1:
            kept = [x for x in kept if x.column not in _OF_THE_SCORE]
        _say_chain(play, Filter("name", actor), kept)


def _say_chain(play: _Play, start: Filter, details: Sequence[_Detail]) -> None:
    own, where = play.predicate, [start]
    head = _Detail(own, play.phrase.span, "kind", play.phrase.key("event"), play.kind.is_sure)
    is_sure = not own.is_ambiguous
    for detail in (head, *details):
        figure = Measure("value", detail.column, tuple(where), table="plays")
        is_ambiguous = not (is_sure and detail.is_sure)
        detail.predicate.say(
            detail.span, figure, detail.value, quantifier="some", is_ambiguous=is_ambiguous
        )
        where.append(Filter(detail.column, detail.value))

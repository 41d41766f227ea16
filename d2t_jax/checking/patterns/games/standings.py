"""Reads who was ahead: at a break, in a count, or at some moment of the running score."""

import re
from collections.abc import Sequence

from d2t_jax.checking.patterns import UnreadError
from d2t_jax.checking.patterns.games import contests
from d2t_jax.checking.patterns.games.leaders import say_team
from d2t_jax.checking.patterns.games.owners import Owner
from d2t_jax.checking.patterns.games.phrases import Phrase
from d2t_jax.checking.patterns.games.predicate import Predicate, Span
from d2t_jax.checking.statements import Filter, Measure, Test

_TESTS: dict[str, Test] = {"ahead": ">", "behind": "<", "level": "="}
_NUMBER = re.compile(r"\d+")


def read_standing(own: Predicate) -> None:
    """Reads "led 58-52 at halftime", "held a 45-40 edge on the boards" and "trailed by 12"."""
    if own.is_about_players and not any(own.free("gives", "detail")):
        return
    words = [*own.free(*_TESTS), *filter(_is_of_the_score, own.free("detail"))]
    if not words:
        return
    own.taken.update(words)
    said = {kind: span for x in reversed(words) for kind in _TESTS if (span := _says(x, kind))}
    if len(said) > 1:
        raise UnreadError(words[-1].text)
    kind, span = next(iter(said.items()), ("", None))
    side = _side(own, kind)
    if side.is_team:
        contests.take_opponent(own, side, words[0])
    scores = _take_scores(own, words, kind)
    topic = own.take("topic")
    if not (topic or (own.period and own.period.is_break)):
        _at_some_moment(own, side, kind, span, scores)
        return
    if span is None:
        raise UnreadError(words[0].text)
    if topic:
        own.take("contest")
    measure = topic.key("topic") if topic else own.vocabulary.score
    side = side if side.is_team else Owner(teams=(own.cast.game.home,))
    other = contests.rival(own, side)
    contests.compare(own, span, side, other, measure, _TESTS[kind])
    first, second = (x.measure(measure, own.use_period()) for x in (side, other))
    if len(scores) == 2:
        contests.say_scores(own, scores, first, second)
    elif scores:
        own.say(scores[0], first, own.words.plain(scores[0]))


def _is_of_the_score(phrase: Phrase) -> bool:
    return any(reading.key.place == "result" for reading in phrase.readings["detail"])


def _says(phrase: Phrase, kind: str) -> Span | None:
    """Returns the words of a phrase that say "ahead", "behind" or "level", if it has them."""
    if phrase.is_a(kind):
        return phrase.span
    matches = (x.match for x in phrase.readings.get("detail", ()))
    return next((x.span(kind) for x in matches if x.groupdict().get(kind)), None)


def _side(own: Predicate, kind: str) -> Owner:
    """Returns the team that stood so, or both teams for a score that is nobody's lead."""
    if gives := own.take("gives"):
        match = gives.match("gives")
        team = own.team_in(match, "team")
        if own.is_about_players:
            say_team(own, match.span("team"), own.owner(), team)
        return Owner(teams=(team,))
    has_one_subject = own.subject is not None and len(own.subject.labels) == 1
    if kind in ("", "level") and not has_one_subject:
        return Owner(teams=(own.cast.game.home, own.cast.game.visitors))
    if not own.is_about_a_team:
        raise UnreadError
    return own.owner()


def _take_scores(own: Predicate, words: Sequence[Phrase], kind: str) -> list[Span]:
    """Takes and returns the two numbers of a score, or the one of a tie."""
    for match in (x.match for phrase in words for x in phrase.readings.get("detail", ())):
        if match.groupdict().get("score"):
            return [x.span() for x in _NUMBER.finditer(match.string, *match.span("score"))]
    if score := contests.take_score(own):
        return score
    for number in own.free("number"):
        if kind == "level" and number.text.isdecimal() and own.before(number).text == "at":
            own.taken.add(number)
            return [number.span]
    return []


def _at_some_moment(
    own: Predicate, side: Owner, kind: str, span: Span | None, scores: Sequence[Span]
) -> None:
    """States that the running score was once as the words have it, as a chain like a play's."""
    where = [Filter("team", side.labels[0])] if side.is_team else []

    def say(at: Span, column: str, value: str, test: Test = "=") -> None:
        figure = Measure("value", column, tuple(where), table="moments")
        own.say(at, figure, value, relation=test, quantifier="some", is_ambiguous=side.is_guessed)
        where.append(Filter(column, value, test))

    margin = contests.take_margin(own)
    if not (scores or margin or own.period) or (margin and kind not in ("ahead", "behind")):
        raise UnreadError
    if scores:
        numbers = [int(own.words.plain(x)) for x in scores]
        say((scores[0][0], scores[-1][1]), "score", f"{max(numbers)}-{min(numbers)}")
    if margin:
        size = own.words.plain(margin)
        say(margin, "lead", size if kind == "ahead" else f"-{size}")
    if span:
        say(span, "lead", "0", _TESTS[kind])
    if own.period:
        say(own.period.phrase.span, "period", own.use_period())
        own.doubt_last()  # A score may have stood since an earlier period.

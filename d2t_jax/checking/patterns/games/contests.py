"""Reads what sets two sides against each other: the result, the standing and comparisons."""

import dataclasses
import re
from collections.abc import Sequence

from d2t_jax.checking.patterns import UnreadError
from d2t_jax.checking.patterns.games.clauses import Discourse, noun_phrase
from d2t_jax.checking.patterns.games.leaders import say_team
from d2t_jax.checking.patterns.games.owners import Owner
from d2t_jax.checking.patterns.games.phrases import Phrase
from d2t_jax.checking.patterns.games.predicate import Predicate, Span
from d2t_jax.checking.statements import Arithmetic, Filter, Measure
from d2t_jax.corpora.game import Team

_RESULTS = {"won": "won", "win": "won", "lost": "lost", "loss": "lost", "drew": "drew"}
_RELATIONS = {"ahead": ">", "behind": "<", "level": "="}


def read_scoreline(own: Predicate) -> None:
    """Reads "Herons 118, Foxes 107"."""
    if phrase := own.take("scoreline"):
        match = phrase.match("scoreline")
        for team, number in ("ax", "by"):
            (named,) = own.entities(match, team)
            assert isinstance(named, Team)
            figure = Owner(teams=(named,)).measure(own.cast.vocabulary.score, own.use_period())
            own.say(match.span(number), figure, match[number])


def read_result(own: Predicate) -> None:
    """Reads who won, with the score or the margin."""
    phrase = own.take(*_RESULTS)
    if phrase and phrase.is_a("won") and (noun := own.take("win")):
        phrase = noun  # As in "cruised to a win".
    if not phrase and own.phrases and own.phrases[0].is_a("helps"):
        phrase = next((x for x in own.phrases if x.text in ("past", "over")), None)
    if not phrase:
        return
    own.taken.add(phrase)
    result = next((x for kind, x in _RESULTS.items() if phrase.is_a(kind)), "won")
    is_noun = phrase.is_a("win", "loss") and not phrase.is_a("won", "lost")
    side = _possessor(own, phrase) if is_noun else None
    if side is None:
        if not (own.owner().is_team or (is_noun and own.has("in") and own.owner().are_players)):
            raise UnreadError(phrase.text)
        side = Owner(teams=(own.team(),), is_guessed=own.owner().is_guessed)
    _opponent(own, side, phrase)
    topic = own.take("topic")
    if topic or (own.period and not is_noun and not own.period.is_break):
        if topic or not own.period or not own.period.phrase.is_a("idiom"):  # Not "in overtime".
            own.take("contest")
            measure = topic.readings["topic"][0].key if topic else own.cast.vocabulary.score
            relation = {"won": ">", "lost": "<", "drew": "="}[result]
            _compare(own, phrase.span, side, _rival(own, side), measure, relation)
            return
    negated = own.take("not") is not None
    figure = side.measure("result")
    own.say(phrase.span, figure, result, negated=negated, is_ambiguous=side.is_guessed)
    _figures(own, side, _rival(own, side), own.cast.vocabulary.score, "")
    for city in own.free("team"):  # As in "beat the Foxes in Granite Falls".
        if own.near(city, -1).text in ("in", "at") and isinstance(city.entity, Team):
            own.taken.add(city)
            host = Owner(teams=(city.entity,)).measure("side")
            own.say(city.span, host, "home", is_ambiguous=True)
    own.measures.append("result")


def _possessor(own: Predicate, noun: Phrase) -> Owner | None:
    """Takes and returns the team of "the Herons' 118-107 win"."""
    before = own.near(noun, -1)
    while before.is_a("pair", "margin", "side", "period", "idiom"):
        before = own.near(before, -1)
    if before.is_a("they"):
        own.taken.add(before)
    name = own.near(before, -1) if before.is_a("owns") else before
    if not (before.is_a("owns") and isinstance(name.entity, Team)):
        return None
    own.taken.add(name)
    if own.subject and own.subject.are_players and own.has("in"):
        own.is_ambiguous |= own.team() != name.entity
    return Owner(teams=(name.entity,))


def _opponent(own: Predicate, side: Owner, verb: Phrase) -> None:
    """Takes the other team's name after a verb. A team that meets itself gets a statement."""
    for phrase in own.free("team", "rivals", "they"):
        before = own.near(phrase, -1)
        is_object = before is verb or before.text in ("over", "against", "to", "by", "with", "past")
        if phrase.start > verb.start and is_object and not own.near(phrase, 1).is_a("owns"):
            own.taken.add(phrase)
            if phrase.entity == own.team(side):
                own.say(phrase.span, side.measure("opponent"), own.team(side).label)
            return


def _rival(own: Predicate, side: Owner) -> Owner:
    """Returns the other team, or its like group."""
    if side.are_players:
        raise UnreadError
    return dataclasses.replace(side, teams=(own.cast.game.opponent(own.team(side)),))


def read_comparison(own: Predicate, discourse: Discourse) -> None:
    """Reads "outscored the Foxes 33-24 in the second" and "had more assists than Vane"."""
    if not (verb := own.take("outdoes", "more")):
        return
    side = own.owner()
    if verb.is_a("more"):
        options = own.cast.vocabulary.counted_in(verb.match("more")["noun"])
        roles = {own.cast.roles.get(label, "") for label in side.labels}
        fitting = [x for x in options if own.cast.vocabulary.measures[x].of in roles]
        if not (fitting or options):
            raise UnreadError(verb.text)
        measure, is_less = (fitting or options)[0], verb.match("more")["more"] == "fewer"
    else:
        measure = verb.readings["outdoes"][0].key
        is_less = bool(re.match("(?:were|was|got|being|getting) ", verb.text))
    by = next((x for x in own.phrases if x.text == "by" and x.start > verb.start), verb)
    first = own.near(by if is_less and not verb.is_a("more") else verb, 1)
    name = (
        noun_phrase(own.phrases, own.phrases.index(first), discourse, own.cast)
        if first.text
        else None
    )
    is_pronoun = name and first.is_a("they", "rivals") and name.end == name.start + 1
    other = name.owner if name and not is_pronoun else None
    if name and (other or is_pronoun):
        own.taken.update(own.phrases[name.start : name.end])
    if other and other.is_team and not side.are_players:
        if other.teams == side.teams:
            own.say(first.span, Owner(teams=side.teams).measure("opponent"), other.labels[0])
        is_like_group = own.near(first, 1).is_a("owns")
        other = None if is_like_group or not side.group else other
    if other and other.are_players and other.players == side.players:
        raise UnreadError(first.text)
    if len(side.labels) > 1 or (other and len(other.labels) > 1 and not own.take("combined")):
        raise UnreadError
    difference = own.near(verb, -1)
    _compare(own, verb.span, side, other or _rival(own, side), measure, "<" if is_less else ">")
    if verb.is_a("more") and difference.is_a("number") and other:
        own.taken.add(difference)
        gap = Arithmetic(
            "gap", *(x.measure(measure, own.use_period(), combined=True) for x in (side, other))
        )
        own.say(difference.span, gap, difference.text)


def _compare(
    own: Predicate, span: Span, side: Owner, other: Owner, measure: str, relation: str
) -> None:
    period = own.use_period()
    first, second = (x.measure(measure, period, combined=True) for x in (side, other))
    negated = own.take("not") is not None
    is_guessed = side.is_guessed and relation != "="
    own.say(span, first, other=second, relation=relation, negated=negated, is_ambiguous=is_guessed)
    _figures(own, side, other, measure, period)
    own.measures.append(measure)
    if not period:
        own.totals.append(measure)


def _figures(own: Predicate, side: Owner, other: Owner, measure: str, period: str) -> None:
    """Reads the score and the margin of a contest. Whose each number is, its verb has said."""
    first, second = (x.measure(measure, period, combined=True) for x in (side, other))
    pairs = (x for x in own.free("pair") if x.match("pair")["link"] in ("-", "to"))
    pairs = (x for x in pairs if not own.near(x, 1).is_a("kind", "tries"))
    if pair := next(pairs, None):
        own.taken.add(pair)
        say_scores(own, [pair.match("pair").span(x) for x in ("first", "second")], first, second)
    if margin := own.take("margin"):
        match = margin.match("margin")
        group = "number" if match["number"] else "size"
        own.say(match.span(group), Arithmetic("gap", first, second), match[group])


def say_scores(own: Predicate, spans: Sequence[Span], first: Measure, second: Measure) -> None:
    """States that the higher of two numbers is the higher of two figures, and likewise the lower."""
    numbers = sorted(spans, key=lambda span: -int(own.words.text[slice(*span)]))
    if (first.op, first.table, first.where[1:]) != (second.op, second.table, second.where[1:]):
        raise UnreadError
    both = Filter("name", (str(first.where[0].value), str(second.where[0].value)))
    where = (
        first.where[1:]
        if first.table in ("teams", "periods", "groups")
        else (both, *first.where[1:])
    )
    high, low = (Measure(op, first.column, where, table=first.table) for op in ("max", "min"))
    for span, figure in zip(numbers, (high, low), strict=True):
        own.say(span, figure, own.words.text[slice(*span)])


def read_standing(own: Predicate) -> None:
    """Reads who was ahead at a break, or at some moment of a game whose every score is known."""
    if own.subject and own.subject.are_players and not any(own.free("gives", "detail")):
        return
    words = list(own.free(*_RELATIONS)) + [x for x in own.free("detail") if _is_of_score(x)]
    if not words:
        return
    own.taken.update(words)
    kinds = {kind for x in words for kind in _RELATIONS if _says(x, kind)}
    if len(kinds) > 1:
        raise UnreadError(words[-1].text)
    side, kind = _standing_side(own, kinds), "".join(kinds)
    _opponent(own, side, words[0]) if side.is_team else None
    scores = _score_spans(own, words, kind)
    span = next((_says(x, kind) for x in words if kind and _says(x, kind)), None)
    if topic := own.take("topic"):
        own.take("contest")
        if not span:
            raise UnreadError(topic.text)
        measure, period = topic.readings["topic"][0].key, ""
    else:
        measure, period = own.cast.vocabulary.score, own.period.key if own.period else ""
    if not (topic or (own.period and own.period.is_break)):
        _at_some_moment(own, side, kind, span, scores)
        return
    if not span:
        raise UnreadError(words[0].text)
    side = side if side.is_team else Owner(teams=(own.cast.game.home,))
    _compare(own, span, side, _rival(own, side), measure, _RELATIONS[kind])
    first, second = (x.measure(measure, period) for x in (side, _rival(own, side)))
    if len(scores) == 2:
        say_scores(own, scores, first, second)
    elif scores:
        own.say(scores[0], first, own.words.text[slice(*scores[0])])


def _is_of_score(phrase: Phrase) -> bool:
    return any(reading.key.place == "result" for reading in phrase.readings["detail"])


def _says(phrase: Phrase, kind: str) -> Span | None:
    """Returns the words of a phrase that say "ahead", "behind" or "level", if it has them."""
    if phrase.is_a(kind):
        return phrase.span
    matches = (x.match for x in phrase.readings.get("detail", ()))
    return next((x.span(kind) for x in matches if x.groupdict().get(kind)), None)


def _standing_side(own: Predicate, kinds: set[str]) -> Owner:
    if gives := own.take("gives"):
        (team,) = own.entities(gives.match("gives"), "team")
        assert isinstance(team, Team)
        if own.subject and own.subject.are_players:
            say_team(own, gives.match("gives").span("team"), own.subject, team)
        return Owner(teams=(team,))
    if kinds <= {"level"} and not (own.subject and len(own.subject.labels) == 1):
        return Owner(teams=(own.cast.game.home, own.cast.game.visitors))
    if not own.owner().is_team:
        raise UnreadError
    return own.owner()


def _score_spans(own: Predicate, words: Sequence[Phrase], kind: str) -> list[Span]:
    """Takes and returns the two numbers of a score, or the one of a tie."""
    for match in (x.match for phrase in words for x in phrase.readings.get("detail", ())):
        if match.groupdict().get("score"):
            return [
                x.span() for x in re.compile(r"\d+").finditer(match.string, *match.span("score"))
            ]
    if pair := next((x for x in own.free("pair") if x.match("pair")["link"] in ("-", "to")), None):
        own.taken.add(pair)
        return [pair.match("pair").span(x) for x in ("first", "second")]
    number = next((x for x in own.free("number") if own.near(x, -1).text == "at"), None)
    if kind == "level" and number and number.text.isdecimal():
        own.taken.add(number)
        return [number.span]
    return []


def _at_some_moment(
    own: Predicate, side: Owner, kind: str, span: Span | None, scores: Sequence[Span]
) -> None:
    """States that the running score was once as the words have it."""
    where: list[Filter] = []

    def say(at: Span, column: str, value: str, relation: str = "=") -> None:
        figure = Measure("value", column, tuple(where), table="moments")
        own.say(
            at, figure, value, relation=relation, quantifier="some", is_ambiguous=side.is_guessed
        )
        where.append(Filter(column, value, relation))  # type: ignore[arg-type]

    margin = own.take("margin")
    if not (scores or margin or own.period):
        raise UnreadError
    if side.is_team:
        where.append(Filter("team", side.labels[0]))
    if scores:
        numbers = sorted((int(own.words.text[slice(*x)]) for x in scores), reverse=True)
        say((scores[0][0], scores[-1][1]), "score", f"{numbers[0]}-{numbers[-1]}")
    if margin and kind in ("ahead", "behind"):
        match = margin.match("margin")
        group = "number" if match["number"] else "size"
        say(match.span(group), "lead", match[group] if kind == "ahead" else f"-{match[group]}")
    elif margin:
        raise UnreadError(margin.text)
    if span:
        say(span, "lead", "0", _RELATIONS[kind])
    if own.period:
        say(own.period.phrase.span, "period", own.use_period())
        # A score may have stood since an earlier period.
        own.said[-1] = own.said[-1]._replace(is_ambiguous=True)

"""Reads what sets two sides against each other: the result, and comparisons of their figures."""

import dataclasses
import re
from collections.abc import Sequence

from d2t_jax.checking.patterns import UnreadError
from d2t_jax.checking.patterns.games.counted import in_role
from d2t_jax.checking.patterns.games.discourse import Discourse
from d2t_jax.checking.patterns.games.nouns import noun_phrase
from d2t_jax.checking.patterns.games.owners import Owner
from d2t_jax.checking.patterns.games.phrases import Phrase
from d2t_jax.checking.patterns.games.predicate import Predicate, Span
from d2t_jax.checking.statements import Arithmetic, Filter, Measure, Relation
from d2t_jax.data.games.game import Team

_RESULTS = {"won": "won", "win": "won", "lost": "lost", "loss": "lost", "drew": "drew"}
_RELATIONS: dict[str, Relation] = {"won": ">", "lost": "<", "drew": "="}
_BEFORE_AN_OPPONENT = ("over", "against", "to", "by", "with", "past")
_PASSIVE = re.compile("(?:were|was|got|being|getting) ")


def read_scoreline(own: Predicate) -> None:
    """Reads "Herons 118, Foxes 107"."""
    if phrase := own.take("scoreline"):
        match = phrase.match("scoreline")
        for team, number in (("a", "x"), ("b", "y")):
            owner = Owner(teams=(own.team_in(match, team),))
            figure = owner.measure(own.vocabulary.score, own.use_period())
            own.say(match.span(number), figure, match[number])


def read_result(own: Predicate) -> None:
    """Reads who won the game, a period or a count, with the score or the margin."""
    if tie := own.take("tie"):
        _read_tie(own, tie)
        return
    if not (phrase := _take_result(own)):
        return
    result = next((x for kind, x in _RESULTS.items() if phrase.is_a(kind)), "won")
    is_noun = phrase.is_a("win", "loss") and not phrase.is_a("won", "lost")
    if phrase.is_a("won") and own.before(phrase).text in ("was", "were", "got"):
        raise UnreadError(phrase.text)  # "Were stifled" is no win, and may be no loss.
    side = _side_of_result(own, phrase, is_noun=is_noun)
    take_opponent(own, side, phrase)
    topic = own.take("topic")
    if topic or (not is_noun and _is_of_one_period(own)):
        own.take("contest")
        measure = topic.key("topic") if topic else own.vocabulary.score
        compare(own, phrase.span, side, rival(own, side), measure, _RELATIONS[result])
        return
    negated = own.take("not") is not None
    figure = side.measure("result")
    if own.has("{shuts_out}"):
        loser = rival(own, side) if result == "won" else side
        figure, result = loser.measure(own.vocabulary.score), "0"
    own.say(phrase.span, figure, result, negated=negated, is_ambiguous=side.is_guessed)
    if not (is_noun and own.holds("outdoes")):  # As in "outscored them 21-20 in the loss".
        _read_figures(own, side, rival(own, side), own.vocabulary.score, "")
    for city in own.free("team"):  # As in "beat the Foxes in Granite Falls".
        if own.before(city).text in ("in", "at") and isinstance(city.entity, Team):
            own.taken.add(city)
            host = Owner(teams=(city.entity,)).measure("side")
            own.say(city.span, host, "home", is_ambiguous=True)
    own.measures.append("result")


def _read_tie(own: Predicate, tie: Phrase) -> None:
    """Reads "the Keels and the Miners played to a 2-2 tie"."""
    owner = own.owner()
    if not owner.teams or owner.group or own.period:
        raise UnreadError(tie.text)
    side, match = Owner(teams=owner.teams[:1]), tie.match("tie")
    take_opponent(own, side, tie)
    own.say((match.end("second") + 1, tie.end), side.measure("result"), "drew")
    scores = _both(side, rival(own, side), own.vocabulary.score, "")
    say_scores(own, [match.span("first"), match.span("second")], *scores)
    own.measures.append("result")


def _take_result(own: Predicate) -> Phrase | None:
    phrase = own.take(*_RESULTS)
    if phrase and phrase.is_a("won"):
        return own.take("win") or phrase  # As in "cruised to a win".
    if phrase is None and own.opens_with("helps"):  # As in "led the Herons past the Foxes".
        phrase = next((x for x in own.phrases if x.text in ("past", "over")), None)
        if phrase:
            own.taken.add(phrase)
    return phrase


def _is_of_one_period(own: Predicate) -> bool:
    """Returns whether what was won is a period. "Won in overtime" is about the game."""
    return own.period is not None and not (own.period.is_break or own.period.phrase.is_a("idiom"))


def _side_of_result(own: Predicate, phrase: Phrase, *, is_noun: bool) -> Owner:
    if is_noun and (side := _possessor(own, phrase)):
        return side
    owner = own.owner()
    is_in_it = is_noun and own.has("in") and not own.has("{either_result}")  # "In the win".
    if not (owner.is_team or (is_in_it and owner.are_players)):
        raise UnreadError(phrase.text)
    if is_noun and own.phrases[0] is phrase:
        raise UnreadError(phrase.text)  # "A Herons win" may only be hoped for.
    return Owner(teams=(own.team(),), is_guessed=owner.is_guessed)


def _possessor(own: Predicate, noun: Phrase) -> Owner | None:
    """Takes and returns the team of "the Herons' 118-107 win"."""
    before = own.before(noun)
    while before.is_a("pair", "margin", "side", "period", "idiom"):
        before = own.before(before)
    if before.is_a("they"):
        own.taken.add(before)
    name = own.before(before)
    if not (before.is_a("owns") and isinstance(name.entity, Team)):
        return None
    own.taken.add(name)
    if own.is_about_players and own.has("in") and own.team() != name.entity:
        own.is_ambiguous = True
    return Owner(teams=(name.entity,))


def take_opponent(own: Predicate, side: Owner, verb: Phrase) -> None:
    """Takes the other team's name after a verb. A team that meets itself gets a statement."""
    for phrase in own.free("team", "rivals", "they"):
        before = own.before(phrase)
        is_object = before is verb or before.text in _BEFORE_AN_OPPONENT
        if phrase.start > verb.start and is_object and not own.after(phrase).is_a("owns"):
            own.taken.add(phrase)
            if phrase.entity == own.team(side):
                figure, label = side.measure("opponent"), own.team(side).label
                own.say(phrase.span, figure, label, is_ambiguous=side.is_guessed)
            return


def rival(own: Predicate, side: Owner) -> Owner:
    """Returns the other team, or its like group."""
    if side.are_players:
        raise UnreadError
    return dataclasses.replace(side, teams=(own.cast.game.opponent(own.team(side)),))


def read_comparison(own: Predicate, discourse: Discourse) -> None:
    """Reads "outscored the Foxes 33-24 in the second" and "had two more assists than Vane"."""
    if not (verb := own.take("outdoes", "more")):
        _read_period_score(own)
        return
    side = own.owner()
    if len(side.labels) > 1:
        raise UnreadError
    first = own.after(verb)
    if verb.is_a("more"):
        noun = verb.match("more")["noun"]
        measure = in_role(own, own.vocabulary.counted_in(noun), side, noun)
        is_less = verb.match("more")["more"] == "fewer"
        if side.are_players:
            own.take("allows")
    else:
        measure, is_less = verb.key("outdoes"), "worse" in verb.text.split()
        if _PASSIVE.match(verb.text):
            by = next((x for x in own.phrases if x.text == "by" and x.start > verb.start), verb)
            first, is_less = own.after(by), True
    other = _take_other(own, side, first, discourse) or rival(own, side)
    compare(own, _span_of_verb(verb), side, other, measure, "<" if is_less else ">")
    if verb.is_a("more") and (match := verb.match("more"))["gap"]:
        gap = Arithmetic("gap", *_both(side, other, measure, own.use_period()))
        own.say(match.span("gap"), gap, match["gap"], is_ambiguous=side.is_guessed)


def _span_of_verb(verb: Phrase) -> Span:
    return (verb.match("more").start("more"), verb.end) if verb.is_a("more") else verb.span


def _take_other(own: Predicate, side: Owner, first: Phrase, discourse: Discourse) -> Owner | None:
    """Takes whom a side is compared with. None stands for its like in the other team."""
    if first.is_a("counterpart"):
        match = first.match("counterpart")
        if match["team"] and own.team_in(match, "team") == own.team(side):
            raise UnreadError(first.text)
        own.taken.add(first)
        return None
    if not first.text:
        return None
    name = noun_phrase(own.phrases, own.phrases.index(first), discourse, own.cast)
    if name and first.is_a("they", "rivals") and name.end == name.start + 1:
        own.taken.add(first)
        return None
    if not (name and name.owner):
        return None
    own.taken.update(own.phrases[name.start : name.end])
    other = name.owner
    if other.is_team and not side.are_players:
        if other.teams == side.teams:
            figure = Owner(teams=side.teams).measure("opponent")
            own.say(first.span, figure, other.labels[0], is_ambiguous=side.is_guessed)
        # A bench outscores the other bench in "outscored the Foxes'", and else the whole team.
        is_like = own.after(first).is_a("owns") or not side.group
        return None if is_like else other
    if other.are_players and other.players == side.players:
        raise UnreadError(first.text)
    if len(other.labels) > 1 and not own.take("combined"):
        raise UnreadError
    return other


def _read_period_score(own: Predicate) -> None:
    """Reads "with a 31-22 second quarter", which the subject won."""
    if own.period is None or own.period.is_break or not own.is_about_a_team:
        return
    pair = own.before(own.period.phrase)
    is_theirs = own.before(pair).text == "with" or own.before(pair).is_a("verb")
    if not (is_theirs and is_a_score(own, pair)) or pair in own.taken:
        return
    match = pair.match("pair")
    if own.period.phrase.first_word == "in" or int(match["first"]) <= int(match["second"]):
        return
    own.taken.add(pair)
    side, period, score = own.owner(), own.use_period(), own.vocabulary.score
    figures = _both(side, rival(own, side), score, period)
    for group, figure in zip(("first", "second"), figures, strict=True):
        own.say(match.span(group), figure, match[group], is_ambiguous=side.is_guessed)
    own.measures.append(score)


def _both(side: Owner, other: Owner, measure: str, period: str) -> tuple[Measure, Measure]:
    first = side.measure(measure, period, combined=True)
    return first, other.measure(measure, period, combined=True)


def compare(
    own: Predicate, span: Span, side: Owner, other: Owner, measure: str, relation: Relation
) -> None:
    """States how two sides' figures stand to each other, and reads their numbers."""
    period = own.use_period()
    first, second = _both(side, other, measure, period)
    negated = own.take("not") is not None
    is_guessed = (side.is_guessed or other.is_guessed) and relation != "="
    own.say(span, first, other=second, relation=relation, negated=negated, is_ambiguous=is_guessed)
    _read_figures(own, side, other, measure, period)
    own.measures.append(measure)
    if not period:
        own.totals.append(measure)


def is_a_score(own: Predicate, phrase: Phrase) -> bool:
    """Returns whether a phrase is two sides' numbers, and not made and tried attempts."""
    if not phrase.is_a("pair") or own.after(phrase).is_a("kind", "tries"):
        return False
    return phrase.match("pair")["link"] in ("-", "to", "percent to")


def take_score(own: Predicate) -> list[Span]:
    """Takes the first score of a predicate, and returns where its two numbers stand."""
    for phrase in own.free("pair"):
        if is_a_score(own, phrase):
            own.taken.add(phrase)
            return [phrase.match("pair").span(group) for group in ("first", "second")]
    return []


def take_margin(own: Predicate) -> Span | None:
    """Takes "by 11" or "11-point", and returns where its number stands."""
    if not (phrase := own.take("margin")):
        return None
    match = phrase.match("margin")
    return match.span("number" if match["number"] else "size")


def _read_figures(own: Predicate, side: Owner, other: Owner, measure: str, period: str) -> None:
    """Reads the score and the margin of a contest. Whose each number is, its verb has said."""
    first, second = _both(side, other, measure, period)
    if score := take_score(own):
        say_scores(own, score, first, second)
    if margin := take_margin(own):
        own.say(margin, Arithmetic("gap", first, second), own.words.plain(margin))


def say_scores(own: Predicate, spans: Sequence[Span], first: Measure, second: Measure) -> None:
    """States that the higher of two numbers is the higher of two figures, and so the lower."""
    (name, *scope), (other_name, *other_scope) = first.where, second.where
    if (first.op, first.table, scope) != (second.op, second.table, other_scope):
        raise UnreadError
    if first.table not in ("teams", "periods", "groups"):
        scope.insert(0, Filter("name", (str(name.value), str(other_name.value))))
    low, high = sorted(spans, key=lambda span: int(own.words.plain(span)))
    highest = Measure("max", first.column, tuple(scope), table=first.table)
    own.say(high, highest, own.words.plain(high))
    own.say(low, dataclasses.replace(highest, op="min"), own.words.plain(low))

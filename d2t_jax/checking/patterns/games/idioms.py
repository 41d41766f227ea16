"""Reads the idioms of a sport's vocabulary, such as "double-double" and "(27-14)"."""

import re
from fractions import Fraction

from d2t_jax.checking.patterns import UnreadError
from d2t_jax.checking.patterns.games.leaders import say_team
from d2t_jax.checking.patterns.games.owners import Owner
from d2t_jax.checking.patterns.games.phrases import Phrase, Reading
from d2t_jax.checking.patterns.games.predicate import Predicate, Quantifier
from d2t_jax.checking.statements import Measure
from d2t_jax.data.games.game import Player, Team
from d2t_jax.facts import english
from d2t_jax.facts.game_vocabulary import GameMeasure, Idiom

_WORDS = {
    "a": 1,
    "an": 1,
    "once": 1,
    "twice": 2,
    "pair": 2,
    "double": 2,
    "triple": 3,
    "unearned": 0,
}
# As in "5 2/3", "5.2", "5 and 2 thirds" and "2/3".
_THIRDS = re.compile(r"(?:(?P<whole>\d+)(?:\.| and | ))?(?P<thirds>[012])(?:/3| - 3| thirds?)")
_DECIMAL_THIRDS = re.compile(r"(?P<whole>\d+)\.(?P<thirds>[012])")


def number_in(words: str) -> int | None:
    """Returns the first count or ordinal in some words."""
    for word in words.split():
        if digits := re.fullmatch(r"(\d+)(?:st|nd|rd|th)?", word):
            return int(digits[1])
        if (number := _WORDS.get(word, english.ORDINALS.get(word))) is not None:
            return number
    return None


def stated_value(measure: GameMeasure, words: str, fixed: object, written: str) -> str:
    """Returns the value that an idiom's or a detail's words give one measure."""
    if measure.kind == "flag":
        return "no" if fixed is False else "yes"
    if measure.kind == "text":
        return fixed if isinstance(fixed, str) else written
    if type(fixed) is int:
        return str(fixed)
    if measure.kind == "score":
        numbers = re.findall(r"\d+", words)
        return f"{numbers[0]}-{numbers[-1]}"
    if length := _THIRDS.fullmatch(words) or _DECIMAL_THIRDS.fullmatch(words):
        return str(int(length["whole"] or 0) + Fraction(int(length["thirds"]), 3))
    if (number := number_in(words)) is None:
        raise UnreadError(words)
    return str(number)


def read_idioms(own: Predicate, source: str) -> None:
    """Reads a predicate's idioms, but for those that describe a name."""
    for phrase in own.free("idiom"):
        if own.period and own.period.phrase is phrase:
            if "result" not in own.measures and (own.said or any(own.free("count"))):
                continue  # In "scored 12 points in overtime", these words are a period.
            own.period = None
        own.taken.add(phrase)
        readings = phrase.readings["idiom"]
        fitting = [x for x in readings if (x.key.who == "subject") == own.is_about_players]
        reading = (fitting or readings)[0]
        if reading.key.needs_result and "result" not in own.measures:
            raise UnreadError(phrase.text)
        _say_idiom(own, reading, _owner(own, phrase, reading.key), source)


def _owner(own: Predicate, phrase: Phrase, idiom: Idiom) -> Owner | None:
    """Returns whose figures an idiom gives, or None for the game's."""
    if idiom.who == "game":
        return None
    if idiom.who == "either" and _is_the_subjects(own, phrase):
        return Owner(teams=(own.team(),), is_guessed=own.owner().is_guessed)
    if idiom.who in ("either", "both"):
        return Owner(teams=(own.cast.game.home, own.cast.game.visitors))
    if idiom.who == "team":
        return _team(own, phrase)
    before = own.before(phrase)
    name = own.before(before)
    if before.is_a("owns") and isinstance(name.entity, Player):
        own.taken.add(name)
        return Owner((name.entity,))
    if isinstance(before.entity, Player) and name.text == "from":
        return Owner((before.entity,))  # As in "got 11 points from Quill off the bench".
    if before.is_a("he"):
        own.taken.add(before)
    if not own.is_about_players:
        raise UnreadError(phrase.text)
    return own.owner()


def _is_the_subjects(own: Predicate, idiom: Phrase) -> bool:
    """Returns whether "a three-run sixth" is that of the subject's side, and not done to it."""
    if own.subject is None or own.holds("allows"):
        return False
    if own.is_about_players:
        return own.holds("event") and own.cast.roles.keys().isdisjoint(own.subject.labels)
    before = own.before(idiom)
    return own.is_about_a_team and (before.is_a("verb") or before.text in ("with", "behind"))


def _team(own: Predicate, idiom: Phrase) -> Owner:
    """Returns the team that an idiom or the words beside it name, or else the subject's."""
    for entity in own.words.entities(*idiom.span):
        if isinstance(entity, Team):
            return Owner(teams=(entity,))
    if (gives := own.before(idiom)).is_a("gives"):  # As in "giving the Herons five such players".
        own.taken.add(gives)
        match = gives.match("gives")
        if own.is_about_players:
            say_team(own, match.span("team"), own.owner(), own.team_in(match, "team"))
        return Owner(teams=(own.team_in(match, "team"),))
    for name in own.free("team"):
        is_for = own.before(name).text == "for"
        if is_for and own.subject is None and isinstance(name.entity, Team):
            own.taken.add(name)
            return Owner(teams=(name.entity,))
    if own.is_about_players and not own.has("for"):
        raise UnreadError(idiom.text)
    return Owner(teams=(own.team(),), is_guessed=own.owner().is_guessed)


def _say_idiom(own: Predicate, reading: Reading, owner: Owner | None, source: str) -> None:
    match, idiom = reading
    if owner and idiom.scope in own.vocabulary.groups:
        owner = Owner(teams=(own.team(owner),), group=idiom.scope, is_guessed=owner.is_guessed)
    period = _period(own, reading)
    groups = {name: words for name, words in match.groupdict().items() if words}
    follows_not = any(x.start < match.start() for x in own.free("not"))
    negated = len(groups) == 1 and follows_not and own.take("not") is not None
    for name, words in groups.items():
        measure, span = own.vocabulary.measures[name], match.span(name)
        is_guessed = owner is not None and owner.is_guessed
        own.say(
            span,
            owner.measure(name, period) if owner else Measure("value", name, table="game"),
            stated_value(measure, words, idiom.value, own.written(span, source)),
            negated=negated,
            quantifier=_quantifier(own, idiom, owner, measure),
            is_ambiguous=not idiom.is_sure or is_guessed or measure.has_other_names,
        )
        if idiom.may_be_part:
            own.totals.append(name)


def _period(own: Predicate, reading: Reading) -> str:
    """Returns the period that an idiom's words give by its ordinal or its name, or else ""."""
    (match, idiom), vocabulary = reading, own.vocabulary
    if idiom.scope == "nth":
        nth = vocabulary.pattern(" ({nth}) ").search(match.string, match.start() - 1)
        return str(number_in(nth[1])) if nth else ""
    if idiom.scope == "period":
        periods = {key: x.words for key, x in vocabulary.periods.items()}
        named = vocabulary.named(periods, match.string, match.start(), match.end() + 1)
        return next((key for key, _ in named), "")
    return ""


def _quantifier(
    own: Predicate, idiom: Idiom, owner: Owner | None, measure: GameMeasure
) -> Quantifier | None:
    """Returns of how many of several owners an idiom holds. A count of players needs "each"."""
    if owner is None or len(owner.labels) == 1:
        return None
    if idiom.who == "either":
        return "some"
    if idiom.who == "subject":
        own.take("each")
        is_of_each = own.holds("each") or own.is_of_each
        if measure.kind != "flag" and not is_of_each:
            raise UnreadError
    return "all"


def read_tags(own: Predicate, source: str, *, only_anywhen: bool = False) -> None:
    """Reads what stands beside each name: its record, its role, its team or its side.

    With `only_anywhen`, that is only what holds whatever the rest of the predicate means.
    """
    for name in (*own.names, *own.phrases):
        _read_tags_of(own, name, source, only_anywhen=only_anywhen)


def _read_tags_of(own: Predicate, name: Phrase, source: str, *, only_anywhen: bool) -> None:
    if name.entity is None:
        return
    entity = name.entity
    owner = Owner((entity,)) if isinstance(entity, Player) else Owner(teams=(entity,))
    for tag in name.tags:
        readings = [x for x in tag.readings.get("idiom", ()) if x.key.who in ("named", "next")]
        if readings and (readings[0].key.anywhen or not only_anywhen):
            _say_idiom(own, readings[0], owner, source)
        elif only_anywhen:
            continue
        elif tag.is_a("side"):
            own.say(tag.span, owner.measure("side"), tag.match("side").lastgroup)
        elif isinstance(tag.entity, Team):
            say_team(own, tag.span, owner, tag.entity)
            _read_tags_of(own, tag, source, only_anywhen=False)

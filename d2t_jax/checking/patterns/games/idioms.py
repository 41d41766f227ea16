"""Reads a vocabulary's idioms, and what all sports say of a game's setting and of who played."""

import re
from fractions import Fraction

from d2t_jax.checking.patterns import UnreadError
from d2t_jax.checking.patterns.games.leaders import say_team
from d2t_jax.checking.patterns.games.owners import Owner
from d2t_jax.checking.patterns.games.phrases import Phrase, Reading
from d2t_jax.checking.patterns.games.predicate import Predicate
from d2t_jax.checking.stated import as_date
from d2t_jax.checking.statements import Measure
from d2t_jax.corpora.game import Player, Team
from d2t_jax.facts import english
from d2t_jax.facts.game_vocabulary import GameMeasure, Idiom

_WORDS = {"a": 1, "an": 1, "once": 1, "twice": 2, "pair": 2, "double": 2, "triple": 3}
_GAME = "game"


def number_in(words: str) -> int | None:
    """Returns the first count or ordinal in some words."""
    for word in words.split():
        if digits := re.fullmatch(r"(\d+)(?:st|nd|rd|th)?", word):
            return int(digits[1])
        if number := _WORDS.get(word) or english.ORDINALS.get(word):
            return number
    return None


def stated_value(measure: GameMeasure, words: str, fixed: object, written: str) -> str:
    """Returns the value that an idiom's or a detail's words give one measure."""
    if fixed is not None and (measure.kind == "flag") == isinstance(fixed, bool):
        return {True: "yes", False: "no"}[fixed] if isinstance(fixed, bool) else str(fixed)
    if measure.kind == "flag":
        return "yes"
    if measure.kind == "score":
        numbers = re.findall(r"\d+", words)
        return f"{numbers[0]}-{numbers[-1]}"
    if measure.kind == "text":
        return written
    # Thirds, as in "5 2/3", "5.2" and "five and two thirds".
    if thirds := re.fullmatch(
        r"(?:(\d+)(?:\.| and | ))?([012])(?:/3| - 3| thirds?)|(\d+)\.([012])", words
    ):
        return str(int(thirds[1] or thirds[3] or 0) + Fraction(int(thirds[2] or thirds[4]), 3))
    if (number := number_in(words)) is None:
        raise UnreadError(words)
    return str(number)


def read_idioms(own: Predicate, source: str) -> None:
    for phrase in own.free("idiom"):
        is_period = own.period and own.period.phrase is phrase
        if is_period and "result" not in own.measures and (own.said or any(own.free("count"))):
            continue  # In "scored 12 points in overtime", these words are a period.
        own.taken.add(phrase)
        own.period = None if is_period else own.period
        is_players = own.subject is not None and own.subject.are_players
        fitting = (x for x in phrase.readings["idiom"] if (x.key.who == "subject") == is_players)
        reading = next(fitting, phrase.readings["idiom"][0])
        _say_idiom(own, reading, _owner(own, phrase, reading.key), source)


def _owner(own: Predicate, phrase: Phrase, idiom: Idiom) -> Owner | None:
    """Returns whose figures an idiom gives, or None for the game's."""
    teams = (own.cast.game.home, own.cast.game.visitors)
    if idiom.who in ("game", "either", "both"):
        return None if idiom.who == "game" else Owner(teams=teams)
    if idiom.who == "team":
        named = [x for x in own.words.entities(*phrase.span) if isinstance(x, Team)]
        for other in own.free("team") if own.subject is None else ():
            if own.near(other, -1).text == "for":
                own.taken.add(other)
                named += [other.entity] if isinstance(other.entity, Team) else []
        if named:
            return Owner(teams=(named[0],))
        if own.owner().are_players and not own.has("for"):
            raise UnreadError(phrase.text)
        return Owner(teams=(own.team(),), is_guessed=own.owner().is_guessed)
    before = own.near(phrase, -1)
    if before.is_a("owns") and isinstance((name := own.near(before, -1)).entity, Player):
        own.taken.add(name)
        return Owner((name.entity,))
    if isinstance(before.entity, Player) and own.near(before, -1).text == "from":
        return Owner((before.entity,))  # As in "got 11 points from Quill off the bench".
    if before.is_a("he"):
        own.taken.add(before)
    if not own.owner().are_players:
        raise UnreadError(phrase.text)
    return own.owner()


def _say_idiom(own: Predicate, reading: Reading, owner: Owner | None, source: str) -> None:
    match, idiom = reading
    vocabulary, period = own.cast.vocabulary, ""
    if idiom.scope == "nth":
        nth = vocabulary.pattern(" ({nth}) ").search(match.string, match.start() - 1)
        period = str(number_in(nth[1])) if nth else ""
    elif idiom.scope == "period":
        periods = {key: x.words for key, x in vocabulary.periods.items()}
        period = next(
            vocabulary.named(periods, match.string, match.start(), match.end() + 1), [""]
        )[0]
    if owner and idiom.scope in vocabulary.groups:
        owner = Owner(teams=(own.team(owner),), group=idiom.scope, is_guessed=owner.is_guessed)
    groups = {name: words for name, words in match.groupdict().items() if words}
    negated = (
        own.take("not") is not None
        if len(groups) == 1 and match.start() > _last_not(own) > 0
        else False
    )
    for name, words in groups.items():
        measure = vocabulary.measures[name]
        value = stated_value(measure, words, idiom.value, own.written(match.span(name), source))
        figure = owner.measure(name, period) if owner else Measure("value", name, table=_GAME)
        is_several = owner is not None and len(owner.labels) > 1
        if is_several and idiom.who == "subject":
            is_counted = measure.kind != "flag"
            if not own.take("each") and is_counted and not own.is_of_each:
                raise UnreadError(words)
        own.say(
            match.span(name),
            figure,
            value,
            negated=negated,
            quantifier=("some" if idiom.who == "either" else "all") if is_several else None,
            is_ambiguous=not idiom.is_sure or bool(owner and owner.is_guessed),
        )
        if idiom.may_be_part:
            own.totals.append(name)


def _last_not(own: Predicate) -> int:
    return max((x.start for x in own.free("not")), default=0)


def read_tags(own: Predicate, name: Phrase, source: str, *, only_anywhen: bool = False) -> None:
    """Reads what stands beside a name: its record, its role, its team or its side."""
    entity = name.entity
    owner = (
        Owner((entity,)) if isinstance(entity, Player) else Owner(teams=(entity,) if entity else ())
    )
    for tag in name.tags:
        readings = [x for x in tag.readings.get("idiom", ()) if x.key.who in ("named", "next")]
        if readings and (readings[0].key.anywhen or not only_anywhen):
            _say_idiom(own, readings[0], owner, source)
        elif only_anywhen:
            continue
        elif tag.is_a("side"):
            own.say(tag.span, owner.measure("side"), tag.match("side").lastgroup)
        else:
            say_team(own, tag.span, owner, tag.entity)
            read_tags(own, tag, source)


def read_setting(own: Predicate, source: str) -> None:
    """Reads the day, the date, the venue, the round, and who was at home."""
    for phrase in own.free("day", "date", "round", "venue"):
        kind = next(x for x in ("date", "day", "round", "venue") if phrase.is_a(x))
        span = phrase.match(kind).span(kind)
        words = re.sub(r" (?=,)", "", own.written(span, source))
        if phrase.is_a("round") and not re.search(
            r"Game \d|Final|Series|Round|Card|Tournament", words
        ):
            kind, span = "venue", (phrase.end - len("@x"), phrase.end)
            words = own.written(span, source)
        if kind == "date" and not as_date(words):
            raise UnreadError(words)
        own.taken.add(phrase)
        if kind == "venue":
            own.say(
                span,
                Measure("value", kind, table="venues"),
                words,
                quantifier="some",
                is_ambiguous=True,
            )
        else:
            own.say(span, Measure("value", kind, table=_GAME), words)
    for phrase in own.free("side"):
        own.taken.add(phrase)
        side = Owner(teams=(own.team(),)).measure("side")
        own.say(
            phrase.span, side, phrase.match("side").lastgroup, is_ambiguous=own.owner().is_guessed
        )


def read_membership(own: Predicate, *, has_play: bool) -> None:
    """Reads the team that a player was for or against, and that he did not play."""
    owner = own.subject
    if phrase := own.take("absent"):
        if not own.owner().are_players:
            raise UnreadError(phrase.text)
        own.say(phrase.span, own.owner().measure("absent"), "yes", quantifier="all")
    if own.helper and (verb := own.take("helps")):
        if own.helper.are_players:
            say_team(own, own.names[-1].span, own.helper, own.team())
        elif not own.helper.teams:
            raise UnreadError(verb.text)
    for phrase in own.free("team", "they", "rivals"):
        link = own.near(phrase, -1).text
        if not owner or not (own.said or has_play) or link not in ("for", "against"):
            continue
        if not isinstance(team := phrase.entity, Team):
            own.taken.update([phrase] if phrase.is_a("they") == (link == "for") else [])
            continue
        own.taken.add(phrase)
        if link == "against":
            opponent = Owner(teams=(own.team(),)).measure("opponent")
            own.say(phrase.span, opponent, team.label, is_ambiguous=True)
        elif owner.are_players:
            say_team(own, phrase.span, owner, team)
        elif owner.teams != (team,):
            raise UnreadError

"""Reads what all sports say of a game's setting, and of who played for whom."""

import calendar
import re

from d2t_jax.checking.patterns import UnreadError
from d2t_jax.checking.patterns.games.leaders import say_team
from d2t_jax.checking.patterns.games.owners import Owner
from d2t_jax.checking.patterns.games.phrases import Phrase
from d2t_jax.checking.patterns.games.predicate import Predicate, Span
from d2t_jax.checking.stated import as_date
from d2t_jax.checking.statements import Measure
from d2t_jax.data.games.game import Team

_KINDS = ("date", "day", "round", "venue")
_ROUND = re.compile(
    r"Game \d|[Ff]inal|Series|[Rr]ound|Card|[Tt]ournament|playoffs|Sweet|Elite|First Four|All-Star"
    r"|\b(?:Classic|Invitational|Showdown|Cup|Championship|NIT|[AN]L[DC]S)\b"
)


def read_setting(own: Predicate, source: str) -> None:
    """Reads the day, the date, the venue, the round, and who was at home."""
    _read_round(own, source)
    for phrase in own.free(*_KINDS):
        own.taken.add(phrase)
        kind = next(x for x in _KINDS if phrase.is_a(x))
        span = phrase.match(kind).span(kind)
        words = own.written(span, source).replace(" ,", ",")
        if kind == "round" and not _ROUND.search(words):  # Then it is a name, as "in the Garden".
            _say_venue(own, phrase, (span[0] + len("the "), span[1]), source)
        elif kind == "venue":
            _say_venue(own, phrase, span, source)
        elif kind == "date" and not as_date(words):
            raise UnreadError(words)
        else:
            own.say(span, Measure("value", kind, table="game"), words)
    for phrase in own.free("side"):
        own.taken.add(phrase)
        side, stated = Owner(teams=(own.team(),)).measure("side"), phrase.match("side").lastgroup
        # In "beat the Foxes on their home court", the court may be either team's.
        may_be_theirs = own.before(phrase).is_a("team") and phrase.text.startswith("on their")
        if phrase.text in ("hosted", "visited"):  # Its object is the other team.
            rivals = [x for x in own.free("team") if x.entity is not own.team()]
            own.taken.update(rivals[:1])
        own.say(phrase.span, side, stated, is_ambiguous=own.owner().is_guessed or may_be_theirs)


def _read_round(own: Predicate, source: str) -> None:
    """Reads "in the final of the Harbor Classic" and "in Game 5", beside a result.

    Such words often look back at an earlier round, unless they stand with the text's final score.
    """
    for phrase in own.free("stage", "bare_round"):
        match = phrase.match("stage" if phrase.is_a("stage") else "bare_round")
        words = own.written(phrase.span, source)
        if "result" not in own.measures or not _ROUND.search(words):
            raise UnreadError(words)
        own.taken.add(phrase)
        own.is_ambiguous = own.is_ambiguous or not own.is_the_result
        for measure in match.groupdict():
            span = match.span(measure)
            own.say(span, Measure("value", measure, table="game"), own.written(span, source))


def _say_venue(own: Predicate, phrase: Phrase, span: Span, source: str) -> None:
    """States a venue. A name that may be none, as "in Duluth" is, may be where they met before."""
    words = own.written(span, source)
    if words in calendar.month_name:
        raise UnreadError(words)
    is_a_venue = own.vocabulary.fits("{venue_noun}", words.split()[-1].lower())
    if not (is_a_venue or own.is_the_result or own.before(phrase).is_a("venue", "round")):
        own.is_ambiguous = True
    figure = Measure("value", "venue", table="venues")
    own.say(span, figure, words, quantifier="some", is_ambiguous=True)


def read_membership(own: Predicate, *, has_play: bool) -> None:
    """Reads the team that a player was for or against, and that he did not play."""
    if phrase := own.take("absent"):
        if not own.is_about_players:
            raise UnreadError(phrase.text)
        own.say(phrase.span, own.owner().measure("absent"), "yes", quantifier="all")
    if own.helper and (verb := own.take("helps")):
        if own.helper.are_players:
            say_team(own, own.names[-1].span, own.helper, own.team())
        elif not own.helper.teams:
            raise UnreadError(verb.text)
    if own.subject is None or not (own.said or has_play):
        return
    for phrase in own.free("team", "they", "rivals"):
        link = own.before(phrase).text
        if link == "for":
            _read_own_team(own, phrase)
        elif link == "against" or (link == "on" and own.has("hung")):
            _read_opponent(own, phrase)


def _read_own_team(own: Predicate, phrase: Phrase) -> None:
    owner, team = own.owner(), phrase.entity
    if isinstance(team, Team) and owner.are_players:
        say_team(own, phrase.span, owner, team)
    elif not (phrase.is_a("they") or owner.teams == (team,)):
        return
    own.taken.add(phrase)


def _read_opponent(own: Predicate, phrase: Phrase) -> None:
    if isinstance(phrase.entity, Team):
        opponent = Owner(teams=(own.team(),)).measure("opponent")
        own.say(phrase.span, opponent, phrase.entity.label, is_ambiguous=True)
    elif not phrase.is_a("rivals"):
        return
    own.taken.add(phrase)

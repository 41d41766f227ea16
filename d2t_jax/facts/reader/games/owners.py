"""Whose figure a number is, and of which group and part of the game."""

from collections.abc import Sequence
from typing import NamedTuple

from d2t_jax.corpora.game import Entity, Player, Team
from d2t_jax.facts.reader.games.sentence import GameSentence, spans
from d2t_jax.facts.reader.games.statements import Span

_PART = r",|\(|\)|including|(?:to go (?:along )?)?with|while|but|after|before|finish\w+|en route"
# As in "29 points [and 8 assists off the bench from the Foxes' Perišić]".
_MORE_FIGURES = r"(?:{unit} )?(?:(?:,|and|, and) \d+ {unit} )*(?:efforts? |performances? )?"
_HOW = r"(?:off the {group} |in \d+ minutes )?"
_KIND = "(?:(?!and |but |while |to )[a-z]+ ){0,3}?"
_WHO = rf"(?:the )?(?:@p 's? )?{_KIND}(?P<who>@[pt])(?:(?: , @p)* and @p)?"
_SOURCE = f"{_MORE_FIGURES}{_HOW}(?P<link>from|by|for) {_WHO}"
_A_SHARE_OF = r"\d+ of (?:the|their)(?: (?:[a-z]+ ){1,2}'s?)?"  # As in "[two of the team's] five".


class Scoped(NamedTuple):
    """A period or a group, or an empty name, with the words that say so."""

    name: str = ""
    cues: Sequence[Span] = ()

    def __bool__(self) -> bool:
        return bool(self.name)


def phrase(s: GameSentence, span: Span) -> Span:
    """Returns the stretch around a number that no comma or "including" parts from it."""
    start, end = s.scope.clause(span[0])
    earlier = [x for x in s.all(_PART) if start <= x.start() and x.end() < span[0]]
    later = s.within((span[1], end), _PART)
    return (earlier[-1].start() if earlier else start, later.start() - 1 if later else end)


def is_beyond(s: GameSentence, span: Span) -> bool:
    """Returns whether a number is of another game, or of something that no box score holds."""
    start, end = phrase(s, span)
    near = (max(start, span[0] - 29), min(end, span[1] + 39))
    return s.is_elsewhere(span[0]) or bool(s.within(near, "{not_in_table}"))


def period_near(s: GameSentence, position: int, within: Span) -> Scoped:
    """Returns the part of the game that is named nearest to a position."""
    found = s.periods(within)
    between = s.vocabulary.pattern(r"\d+(?: - \d+| {unit})? (?:in the )?")
    own = [x for x in found if between.fullmatch(s.text, position, x[1].start())]
    if not found:
        return Scoped()
    # A period that a comma parts from the position is meant only if no other follows.
    later = [x for x in found if x[1].start() > position]
    near = [x for x in found if not (later and "," in s.text[x[1].end() : position])]
    name, match = own[0] if own else min(near, key=lambda x: abs(x[1].start() - position))
    return Scoped(name, [match.span()])


def is_partial(s: GameSentence, span: Span) -> bool:
    """Returns whether a number is of a period, for which only the teams' scores are known."""
    if not s.vocabulary.periods:
        return False
    leading = s.after(0, r"(?:in|by|at|during) [^,@]* ,")
    period = period_near(s, span[0], phrase(s, span)) or (
        leading and period_near(s, 1, leading.span())
    )
    return bool(period and s.vocabulary.periods[period.name].columns)


def group_of(s: GameSentence, position: int) -> Scoped:
    """Returns the group, such as the bench, whose figure a team's is."""
    found = s.named(s.vocabulary.groups, s.scope.clause(position))
    if not found or s.before(position, r"(?:@t|team) 's?"):
        return Scoped()
    name, match = min(found, key=lambda x: list(s.vocabulary.groups).index(x[0]))
    return Scoped(name, [match.span()])


def category(s: GameSentence, at: int) -> Scoped:
    """Returns what a contest is in, if not the score. "That battle" looks further back."""
    start, end = s.scope.clause(at)
    topics = {key: x.topic for key, x in s.vocabulary.measures.items()}
    found = s.named(topics, (0 if s.in_clause(at, "that battle") else start, end))
    if not found:
        return Scoped()
    measure, cue = min(found, key=lambda x: abs(x[1].end() - at))
    return Scoped(measure, [cue.span()])


def is_of_a_group(s: GameSentence, position: int) -> bool:
    """Returns whether a figure is a group's, as in "34 points and 26 points from the bench"."""
    return s.text.startswith("from the", position) and bool(
        s.before(position, r"(?P<unit>{unit}) and \d+ (?P=unit)")
    )


def owners(s: GameSentence, span: Span) -> tuple[Sequence[Entity], Sequence[Span]]:
    """Returns whose figure a number is, and the words that turn it to the opponent, if any."""
    at, end = span
    subjects = s.subjects(at)
    about_players = bool(subjects) and isinstance(subjects[0], Player)
    if source := s.after(end, _SOURCE):
        named = s.words.entities(source.start("who"), source.end())
        if isinstance(named[0], Player) and (source["link"] != "for" or not subjects):
            return named, ()
        if isinstance(named[0], Team) and not about_players:
            return named[:1], ()
    if subjects and is_of_a_group(s, end + 1):
        return [s.game.team(subjects[0])], ()
    team = s.team(at)
    if team and s.before(at, _A_SHARE_OF) and not s.before(at, "@t 's?"):
        return [team], ()
    if team and s.before(at, r"to (?:the|their) (?:{opponent}|\w+ (?:team|side)) 's?"):
        return [s.game.opponent(team)], ()
    if s.before(at, r"@p \((?: [^()]*)?"):
        return s.words.entities(0, at)[-1:], ()
    if owner := s.before(at, r"(?P<who>@[pt]|team) 's?(?: [a-z]+)?"):
        named = s.words.entities(0, at)[-1:] if owner["who"] != "team" else []
        return named or [x for x in [s.team(at)] if x], ()
    if about_players or not subjects:
        return subjects, ()
    turned = _turning(s, span)
    return ([s.game.opponent(subjects[0])], turned) if turned else (subjects, ())


def _turning(s: GameSentence, span: Span) -> Sequence[Span]:
    """Returns the words, such as "forced", by which a team's sentence gives the other's figure."""
    at, end = span
    if compared := s.before(at, r"\d+ percent to(?: just| only)?"):
        return spans(compared)
    if s.after(end, r"(?:\w+ )?(?:of their own|themselves)"):
        return ()
    cues = [x for x in s.all("(?P<other>{allows})|{achieves}") if at - 150 < x.start() < at]
    turned = next((cue for cue in reversed(cues) if cue["other"]), None)
    # In "forced them to commit", the last verb is the opponent's too.
    if not turned or not (cues[-1] is turned or s.before(cues[-1].start(), "to|into|percent")):
        return ()
    is_passive = s.before(turned.start(), "were|was|being|been") or s.after(
        turned.start() - 1, "(?:held|limited) to"
    )
    return () if is_passive or s.subjects(turned.start()) != s.subjects(at) else spans(turned)

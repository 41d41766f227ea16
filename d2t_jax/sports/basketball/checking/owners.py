"""Whose figure a number is, and whether a box score could hold it."""

import re
from collections.abc import Sequence

from d2t_jax.corpora.game import Entity, Player, Team
from d2t_jax.facts.reading import Reading, Span
from d2t_jax.sports.basketball.checking.figures import UNIT, period_near

_AGAINST = re.compile(
    r" (?:(?P<other>forc\w+|allow\w+|held|holding|hold|limit\w+|g[ai]v\w+ up|surrender\w+|elicit\w+"
    r"|caus\w+|compared|yield\w+|harass\w+|opponents?)|commit\w+|shot|shooting|scor\w+|record\w+"
    r"|finish\w+|went|going|mak\w+|made|hit|hitting|turn\w+|post\w+|had|dish\w+|draining)(?= )"
)
_PART = re.compile(r" (?:,|\(|\)|including|with|while|but|after|before|finish\w+|en route)(?= )")
_NOT_IN_TABLE = re.compile(
    r" (?:in the paint|fast ?break|second chance|in transition|off (?:of )?(?:\d+ )?"
    r"(?:\S+ )?turnovers|(?<=\d )(?:straight|consecutive)"
    r"|run|spurt|unanswered|remaining|left|to (?:go|play)(?! (?:along|with))"
    r"|seconds|(?<=\d )second(?! half| quarter)|down the stretch|as many as|at 1 point|shy|short"
    r"|away from"
    r"|(?:first|final|last|opening) (?:\d+(?! quarters)(?<!12)(?<!24))|2 point (?:shot|range)s?"
    r"|in (?:the|that|each) (?:period|quarter|frame|half)|midway|each of) "
)


_IN_PLAY = re.compile(
    r" (?:seconds|\d second|left|remaining|run|to (?:go|play)(?! (?:along|with))|tied?|late"
    r"|cut|within|deficit|stretch|possessions?|quarter|period|half|overtime|miss\w+) "
)


def narrates(reading: Reading) -> bool:
    """Whether the sentence tells of the course of play, so that its counts may be partial."""
    return bool(_IN_PLAY.search(reading.text))


def phrase(reading: Reading, span: Span) -> Span:
    """The stretch around a number that no comma or "including" parts from it."""
    start, end = reading.scope.clause(span[0])
    earlier = list(_PART.finditer(reading.text, start - 1, span[0]))
    later = _PART.search(reading.text, span[1], end + 1)
    return (earlier[-1].start() + 1 if earlier else start, later.start() if later else end)


def is_beyond(reading: Reading, span: Span) -> bool:
    start, end = phrase(reading, span)
    near = reading.text[max(start - 1, span[0] - 30) : min(end + 1, span[1] + 40)]
    return reading.scope.is_elsewhere(span[0]) or bool(_NOT_IN_TABLE.search(near))


def is_partial(reading: Reading, span: Span) -> bool:
    """Whether a number is of part of the game, for which the table has only the teams' points."""
    within = phrase(reading, span)
    period = period_near(reading, span[0], within)
    leading = re.match(r" (?:in|by|at|during) [^,@]* , ", reading.text)
    opening = leading and period_near(reading, 1, (1, leading.end()))
    return (period or opening or (5,)) != (5,)


def is_of_the_bench(reading: Reading, at: int) -> bool:
    """Whether "from the bench" here ends a second subject: "X's 34 points and 26 points from"."""
    return reading.text.startswith("from", at) and bool(
        reading.before(at, r"points and \d+ points")
    )


def owners(reading: Reading, span: Span) -> Sequence[Entity]:
    game, text, (at, end) = reading.game, reading.text, span
    source = re.compile(
        rf"(?: (?:{UNIT}))?(?:(?: ,| and| , and) \d+ (?:{UNIT}))*(?: efforts?| performances?)?"
        r"(?: off the bench| in \d+ minutes)? (?P<link>from|by|for) (?:the )?"
        r"(?:@p 's? )?(?:[a-z]+ ){0,3}?(?P<who>@[pt])(?: and @p)? "
    ).match(text, end)
    subjects = reading.subjects(at)
    about_players = bool(subjects) and isinstance(subjects[0], Player)
    if source:
        named = reading.words.entities(source.start("who"), source.end())
        if isinstance(named[0], Player) and (source["link"] != "for" or not subjects):
            return named
        if isinstance(named[0], Team) and not about_players:
            return named[:1]
    if subjects and is_of_the_bench(reading, end + 1):
        return [game.team(subjects[0])]
    if reading.before(at, r"@p \((?: [^()]*)?"):
        return reading.words.entities(0, at)[-1:]
    if owner := reading.before(at, r"(?P<who>@[pt]|team) 's?(?: [a-z]+)?"):
        named = reading.words.entities(0, at)[-1:] if owner["who"] != "team" else []
        team = reading.team(at)
        return named or ([team] if team else [])
    if about_players or not subjects:
        return subjects
    if reading.before(at, r"\d+ percent to(?: just| only)?"):
        return [game.opponent(subjects[0])]
    cues = list(_AGAINST.finditer(text, max(0, at - 150), at))
    own = reading.after(end, r"(?:\w+ )?(?:of their own|themselves)")
    if not cues or own:
        return subjects
    turned = next((cue for cue in reversed(cues) if cue["other"]), None)
    # In "forced them to commit", the last verb is the opponent's too.
    if not turned or not (
        cues[-1] is turned or reading.before(cues[-1].start() + 1, "to|into|percent")
    ):
        return subjects
    passive = reading.before(turned.start() + 1, "were|was|being|been")
    if passive or reading.subjects(turned.start()) != subjects:
        return subjects
    return [game.opponent(subjects[0])]


def group_of(reading: Reading, span: Span) -> str:
    """Whether a team's figure is that of its "bench" or "starters"."""
    clause = reading.scope.words(span[0])
    if reading.before(span[0], r"(?:@t|team) 's?"):
        return ""
    if re.search(r" (?:bench|reserves|second unit) ", clause):
        return "bench"
    return "starters" if re.search(r" (?:starters|starting (?:5|unit|lineup)) ", clause) else ""

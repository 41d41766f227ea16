"""Rules for what no table holds. They come last, and take what the others have left."""

import re

from d2t_jax.facts.reading import Match, Reading, rule

_LEAGUE = re.compile(r"NBA|MLB|[AN]L(?: \w+)?|East|West|.*(?:Conference|Division|League)")
_ORDINAL = r"first|second|third|[a-z]+th|\d+(?:st|nd|rd|th)"


@rule(r"@x(?: (?:in|'s|of|,|\d) @x)*")
def outside_name(reading: Reading, match: Match) -> None:
    dateline = reading.after(match.end(), r"(?:\( @x \) |\) )?--")
    if not dateline and not _LEAGUE.fullmatch(reading.written(match.span())):
        reading.unsupported(match.span(), "a name that the table lacks")


@rule(r"(?:against|host|hosts|face|play|take on|to|with|await|visit) (?:the )?(?P<team>@t)")
def next_opponent(reading: Reading, match: Match) -> None:
    if reading.scope.is_future(match.start()):
        reading.unsupported(match.span("team"), "another game")


@rule(r"at home|on the road|(?:home|road)(?= (?:matchup|game|contest|date))|back home|travels?")
def next_venue(reading: Reading, match: Match) -> None:
    if reading.scope.is_future(match.start()):
        reading.unsupported(match.span(), "another game")


@rule(
    r"\d+ (?:of|out of) (?:\w+ ){0,2}(?:last|past|first) \d+|(?:(?:last|past|previous|final|first)"
    r" (?P<period>\d+) (?:games|contests|outings|starts|minutes))|(?P<n>\d+(?:(?: -| of| for) \d+)?"
    r"|\d*\.\d+|\d+(?:,\d{3})+|\d+:\d\d)"
)
def other_number(reading: Reading, match: Match) -> None:
    at, end = match.span()
    pronoun = match[0] == "1" and not reading.after(end, r"(?:point|run|hit|game|minute)s?")
    sides = match[0] == "2" and reading.after(
        end, r"(?:\w+ )?(?:teams|squads|sides|clubs|of the [a-z]+)"
    )
    shot = match[0] == "3" and (reading.after(end, r"point\w*|pt") or reading.before(at, "from"))
    if not (match["period"] or pronoun or sides or shot or reading.before(at, "the|these|those")):
        elsewhere = reading.scope.is_elsewhere(at)
        reading.unsupported(
            match.span(), "other games" if elsewhere else "a figure that the table lacks"
        )


@rule(
    r"(?:season|career|franchise|league|personal) (?:high|best|low|worst|record|leading)"
    rf"|(?:{_ORDINAL}|last) (?:place|seed)|(?:{_ORDINAL}) (?:straight|consecutive)"
    rf"|(?:{_ORDINAL})(?= (?:\S+ ){{1,3}}in a row)|in a row"
    r"|back to back(?! (?:homers|home|doubles|singles))|(?:winning|losing|win) streak|playoffs?"
    r"|postseason|standings|averag\w+|(?:this|the|last) (?:season|year)|career|debut|recently"
    r"|lately"
    r"|continues? to \w+|bounce back|favorites?|underdogs?|expected to|(?:best|worst) teams?"
    r"|struggling teams|injur\w+|sidelined|ejected|suspen\w+|traded?|disabled list|illness|sore\w*"
    r"|sprain\w*|strain\w*|surgery|said|will|'ll|next game|on deck|up next"
)
def other_matters(reading: Reading, match: Match) -> None:
    cue(reading, match, "beyond this game's table")


def cue(reading: Reading, match: Match, about: str) -> None:
    """Marks words as unsupported, unless their clause already has such a claim."""
    at = match.start()
    # What lies ahead, or goes on from before, adds nothing to the rest of its sentence.
    follows = reading.scope.is_future(at) or match[0].startswith("continue")
    whole = (1, len(reading.text) - 1) if follows else reading.scope.clause(at)
    if not reading.has_unsupported(whole):
        reading.unsupported(match.span(), about)


RULES = (outside_name, next_opponent, next_venue, other_number, other_matters)

"""Rules for two numbers together: records, shooting lines and scores."""

import re

from d2t_jax.corpora.game import Player, Team
from d2t_jax.facts.claims import Figure, cell
from d2t_jax.facts.outcome import BEAT, final_score, judge_pair
from d2t_jax.facts.reading import Match, Reading, rule
from d2t_jax.sports.basketball.checking import figures, owners
from d2t_jax.sports.basketball.checking.figures import period_near, shot_in

_PAIR = r"(?P<n>\d+) - (?P<m>\d+)"
_RESULT = re.compile(rf" (?:{BEAT}|win|won|victory|loss|lost|fell|final|prevail\w*|decision) ")
_CATEGORIES = {
    "REB": r"out ?rebound\w+|rebound\w*|boards|glass",
    "AST": r"out ?assist\w+|assists?",
    "TO": r"turnovers?",
    "STL": r"steals?",
}
_BREAKS = ((1,), (1, 2), (1, 2, 3), (1, 2, 3, 4))


@rule(
    rf"(?P<team>@t) \( {_PAIR}(?= [),])|(?:improved?|improving|moved?|moving|f[ae]ll|falling"
    rf"|drop\w*|record|now|sit at) (?:(?:their record )?to |of )?(?P<wins>\d+) - (?P<losses>\d+)"
    r"(?! (?:at|on the road|in|against|versus|when|over|since))"
)
def record(reading: Reading, match: Match) -> None:
    if not match["team"] and " to " not in match[0] and not re.match("record|now|sit", match[0]):
        return  # "Fell 98-110" is a score.
    team = reading.entity(match, "team") or reading.team(match.start())
    groups = ("n", "m") if match["team"] else ("wins", "losses")
    for group, column in zip(groups, ("WINS", "LOSSES"), strict=True):
        reading.count(match.span(group), int(match[group]), cell(team, column) if team else None)


@rule(
    r"(?P<n>\d+) (?P<link>-|/|for|(?:out )?of(?: his| their| its)?|(?:\w+ ){1,2}on"
    r"(?= \d+ (?:att|tries)))"
    r" (?P<m>\d+)"
)
def shooting(reading: Reading, match: Match) -> None:
    span, text = match.span(), reading.text
    following = (
        re.split(
            r" (?:and|,|while|to|for|with|on an?|\)|(?<!from )\d+ (?!point|pt)\S+) ",
            text[span[1] :][:70],
        )[0]
        + " "
    )
    shot = shot_in(following) or shot_in(f" {match['link']} ")
    cued = shot or re.match(r" (?:shooting|shots|attempts)", following)
    if not reading.is_free(span) or re.match(
        rf" (?:{figures.UNITS['PTS']}|starters|games|made)", following
    ):
        return
    who = owners.owners(reading, span) if not reading.before(span[0], r"miss\w+") else []
    if match["link"] in ("-", "/") and not cued:
        verb = reading.before(span[0], r"(?:went|shot|going|shooting)(?: just| only)?")
        if not (verb and who and isinstance(who[0], Player)):
            return
    if not who or owners.is_beyond(reading, span) or owners.is_partial(reading, span):
        reading.unsupported(span, "a figure that the table lacks")
        return
    said = int(match["n"]), int(match["m"])
    lines = {
        kind: [
            figures.combined(reading.game, who, kind + x, owners.group_of(reading, span))
            for x in "MA"
        ]
        for kind in ([shot] if shot else ["FG", "FG3", "FT"])
    }
    # With no kind named after it, a line is of a kind named before, or else of field goals.
    named = [x for x in lines if x == "FG" or shot or figures.shot_in(text[: span[0]]) == x]
    fits = (x for x in named if tuple(part and part.value for part in lines[x]) == said)
    kind = next(fits, None)
    tried = lines[named[0]][1]
    of_some = isinstance(who[0], Team) and tried and said[1] < 0.5 * tried.value
    if (
        not kind
        and (of_some or owners.narrates(reading))
        and all(x and y < x.value for x, y in zip(lines[named[0]], said, strict=True))
    ):
        reading.unsupported(span, "a figure that the table lacks")
    elif kind or cued or match["link"] == "for":
        for group, count, truth in zip("nm", said, lines[kind or named[0]], strict=True):
            reading.count(match.span(group), count, truth)


@rule(r"(?P<n>\d+) (?:-|to) (?P<m>\d+)")
def score(reading: Reading, match: Match) -> None:
    game, span, at = reading.game, match.span(), match.start()
    said, clause = {int(match["n"]), int(match["m"])}, reading.scope.words(at)
    won, lost = final_score(game)
    if not reading.is_free(span):
        return
    rebounds = reading.before(at, r"out ?rebound\w* (?:the )?@t(?: ,)?")
    if said == {won.value, lost.value} and not rebounds:
        judge_pair(reading, match, won, lost)
        return
    if owners.is_beyond(reading, span) or re.search(
        " (?:paint|points off|tie|leading into) ", clause
    ):
        return
    first = reading.team(at) or game.winner
    teams = (first, game.opponent(first))
    period = period_near(reading, at, reading.scope.clause(at))
    if column := _category(reading, at):
        pair = [None if period else figures.figure(game, team, column) for team in teams]
    elif group := owners.group_of(reading, span):
        pair = [None if period else figures.figure(game, team, "PTS", group) for team in teams]
    elif re.search(r" (?:lead|led|leading|trail\w*|up|down|deficit|ahead|tied|advantage) ", clause):
        pair = _standing(reading, teams, said, period)
    elif period or (
        re.search(" out ?scor", clause) and (period := period_near(reading, at, (1, at)))
    ):
        pair = [figures.points(team, period) for team in teams]
    else:
        told = any(x.about == won.about and x.verdict == "supported" for x in reading.earlier)
        named = _RESULT.search(reading.text[:at] + clause) and max(said) > 0.5 * lost.value
        is_final = named and not told
        pair = [won, lost] if is_final else [None, None]
    if pair[0] and pair[1]:
        judge_pair(reading, match, pair[0], pair[1])


def _category(reading: Reading, at: int) -> str | None:
    """What is counted, if not points. "That battle" looks back through the sentence."""
    start, end = reading.scope.clause(at)
    near = reading.text[0 if "that battle" in reading.text[start:end] else start - 1 : end + 1]
    offset = 0 if "that battle" in reading.text[start:end] else start - 1
    found = [
        (abs(offset + cue.end() - at), column)
        for column, words in _CATEGORIES.items()
        for cue in re.finditer(f" (?:(offensive|defensive) )?(?:{words})(?= )", near)
        for column in [f"{cue[1][0].upper()}REB" if cue[1] else column]
    ]
    return min(found)[1] if found else None


def _standing(
    reading: Reading, teams: tuple[Team, Team], said: set[int], period: figures.Period | None
) -> list[Figure | None]:
    """The score at a break. A lead at any other moment is not in the table."""
    for quarters in ([period] if period else []) + list(_BREAKS):
        pair = [figures.points(team, quarters) for team in teams]
        if {figure and figure.value for figure in pair} == said and (
            not period or quarters[-1] == period[-1]
        ):
            return pair
    at_break = re.search(r" (?:after|at|into|end of|through|entering) ", reading.text)
    return [
        figures.points(team, period) if at_break and period in _BREAKS else None for team in teams
    ]


RULES = (record, shooting, score)

"""Rules for how the teams compare: margins, who was ahead, overtime."""

import re

from d2t_jax.corpora.game import Team
from d2t_jax.facts.beyond import cue
from d2t_jax.facts.claims import Figure, cell, cells_of
from d2t_jax.facts.outcome import final_score
from d2t_jax.facts.reading import Match, Reading, rule
from d2t_jax.sports.basketball.cells import went_to_overtime
from d2t_jax.sports.basketball.checking import figures, owners
from d2t_jax.sports.basketball.checking.figures import period_near

_STANDING = r"lead|led|deficit|advantage|game|edge|cushion|trail|ahead|down|up"
_COLUMNS = {"scor": "PTS", "rebound": "REB", "assist": "AST", "sho": "FG_PCT"}


def _both(reading: Reading, team: Team, column: str, at: int) -> tuple[Figure, Figure] | None:
    """A team's figure and its opponent's, for the part of the game that the clause names."""
    game, period = reading.game, period_near(reading, at, reading.scope.clause(at))
    group = owners.group_of(reading, (at, at + 1))
    own, other = (
        (figures.points(side, period) if column == "PTS" and not group else None)
        if period
        else figures.figure(game, side, column, group)
        for side in (team, game.opponent(team))
    )
    return (own, other) if own and other else None


@rule(
    r"(?P<n>\d+) point (?:\w+ ){0,2}?(?P<noun>win|victory|loss|defeat|lead|deficit|advantage"
    r"|margin|game|edge|cushion)"
    r"|(?P<verb>won|win|lost|led|lead|leading|trail\w+|ahead|down|up|out ?\w+|beat|defeat\w+)"
    r"(?: (?:the )?@t| them| the game)? by (?:just |only )?(?P<m>\d+)(?! -| point (?!s))"
)
def margin(reading: Reading, match: Match) -> None:
    group, game, at = "n" if match["n"] else "m", reading.game, match.start()
    span, word = match.span(group), match["noun"] or match["verb"]
    period = period_near(reading, at, reading.scope.clause(at))
    standing = bool(re.match(_STANDING, word)) or " and overtime " in reading.text
    final = re.match("win|victory|loss|defeat", match["noun"] or "")
    column = "REB" if "rebound" in word else "PTS"
    pair = final_score(game) if final else _both(reading, game.winner, column, at)
    at_break = re.search(
        r" (?:after|at|into|end of|through|entering|half ?time) ", reading.scope.words(at)
    )
    said = int(match[group])
    truth = pair and Figure(
        f"margin of {pair[0].about}", abs(pair[0].value - pair[1].value), cells_of(*pair)
    )
    unsure = (
        standing
        and not (period and period[0] == 1 and at_break)
        and not (truth and period and truth.value == said)
    )
    here = final and re.search(" (?:over|to) the @t ", reading.scope.words(at))
    if (
        unsure
        or (owners.is_beyond(reading, span) and not here)
        or reading.before(at, r"aveng\w+ \w+")
    ):
        reading.unsupported(span, "a moment that the table lacks")
    else:
        reading.count(span, said, truth or None)


@rule(
    r"(?P<n>\d+)(?: of (?:the |their |@t 's? )*\d+)? (?:different |other )?(?:@t )?(?:'s? )?"
    r"(?P<group>players|starters|@t|scorers|reserves|bench players)"
    r"(?= (?:\S+ ){0,5}?double (?:figure|digit)s?(?! minutes| reb| ass))|(?P<m>\d+)"
    r"(?= double (?:figure|digit) scorers)"
)
def in_double_figures(reading: Reading, match: Match) -> None:
    at, group = match.start(), "n" if match["n"] else "m"
    named = [x for x in reading.words.entities(at) if isinstance(x, Team)]
    team = reading.team(at) if reading.subjects(at) or not named else named[0]
    if (
        not team
        or reading.scope.is_elsewhere(at)
        or " other " in reading.text[max(0, at - 7) : match.end()]
    ):
        return
    kind = {"starters": "starters", "reserves": "bench", "bench players": "bench"}.get(
        match["group"], ""
    )
    kind = kind or "bench" * (" off the bench " in reading.scope.words(at))
    scorers = [x for x in figures.lineup(reading.game, team, kind) if x.stats["PTS"] >= 10]
    cells = cells_of(*(cell(player, "PTS") for player in scorers))
    truth = Figure(f"{team.label}: {kind or 'players'} in double figures", len(scorers), cells)
    known = figures.is_whole(reading.game, team) and figures.lineup(reading.game, team, kind)
    reading.count(match.span(group), int(match[group]), truth if known else None)
    if words := re.compile(r"double (?:fig|dig)\w+").search(reading.text, at):
        reading.pass_over(words.span())
    reading.pass_over(match.span())


@rule(
    r"out ?(?P<stem>scor|rebound|assist|sho)(?:e|ed|ing|t|ot|oting)?|(?:superior|better) "
    r"(?P<shoot>shooters|shooting team)"
    r"|(?:won|winning|win) (?P<battle>the rebound\w* (?:battle|margin)|that battle|the battle "
    r"(?:on|of) the (?:boards|glass))"
)
def comparison(reading: Reading, match: Match) -> None:
    at = match.start()
    subjects = reading.subjects(at)
    if not subjects or not isinstance(team := subjects[0], Team) or reading.scope.is_elsewhere(at):
        return
    if match["battle"] == "that battle" and "rebound" not in reading.text[:at]:
        return
    column = _COLUMNS[match["stem"] or ("sho" if match["shoot"] else "rebound")]
    clause = reading.scope.words(at)
    narrowed = re.search(
        r" (?:paint|break points|fast|from|line|rest of|stretch|minutes|run) ",
        clause.replace("12 minutes", ""),
    )
    unplaced = (
        column == "PTS"
        and not period_near(reading, at, reading.scope.clause(at))
        and not owners.group_of(reading, match.span())
    )
    if narrowed or unplaced or not (pair := _both(reading, team, column, at)):
        return
    passive = (
        reading.before(at, r"(?:were|was|being|been|got|getting)(?: \w+ly| also| then)?")
        and match["stem"]
    )
    own, other = pair[::-1] if passive else pair
    truth = f"{pair[0].value} to {pair[1].value}"
    reading.judge(
        match.span(),
        own.value > other.value,
        f"{pair[0].about}, against the opponent's",
        cells_of(*pair),
        truth,
    )


@rule(
    r"(?P<ahead>led|(?<=were )(?:up|ahead)|(?<=was )(?:up|ahead)|took|held|built|carried|had"
    r"|won(?= the \w+ (?:quarter|half|period)))|trailed|(?<=were )(?:down|behind)"
    r"|lost(?= the \w+ (?:quarter|half|period))"
)
def standing(reading: Reading, match: Match) -> None:
    """Who was ahead at a break, or over a period."""
    (at, end), subjects = match.span(), reading.subjects(match.start())
    if len(subjects) != 1 or not isinstance(team := subjects[0], Team):
        return
    of_period = match[0] in ("won", "lost")
    takes_a_lead = match[0] in ("took", "held", "built", "carried", "had")
    amount = r"(?:\d+ - \d+ |by \d+ (?:points )?|(?:the )?@t (?:\d+ - \d+ )?)?"
    link = r"an? (?:\S+ ){0,3}(?:lead|advantage) " if takes_a_lead else amount
    when = reading.after(end, r"the" if of_period else rf"{link}(?:at|after|into|entering)")
    period = when and period_near(reading, end, (end, min(end + 70, reading.scope.clause(at)[1])))
    if not period or reading.scope.is_elsewhere(at) or not (of_period or period[0] == 1):
        return
    if "at 1 point" not in reading.text and (pair := _both(reading, team, "PTS", at)):
        own, other = pair if match["ahead"] else pair[::-1]
        about, truth = (
            f"{pair[0].about}, against the opponent's",
            f"{pair[0].value} to {pair[1].value}",
        )
        reading.judge(match.span(), own.value > other.value, about, cells_of(*pair), truth)


@rule(r"overtime|ot")
def overtime(reading: Reading, match: Match) -> None:
    game, at = reading.game, match.start()
    pair = [figures.points(team, (1, 2, 3, 4)) for team in (game.home, game.visitors)]
    hedged = re.search(
        r" (?:would|could|chance|avoid\w*|missed|nearly|almost|not|n't) ", reading.scope.words(at)
    )
    if reading.scope.is_elsewhere(at) or hedged:
        return
    if all(pair):
        reading.judge(
            match.span(), went_to_overtime(game), "game: overtime", cells_of(*pair), "no overtime"
        )
    else:
        reading.unsupported(match.span(), "the table has no quarters")


@rule(
    r"pull\w* away|battled back|comeback|rall(?:y|ied)|wire to wire|lead changes|entirety|buzzer"
    r"|game winn\w+|in the paint|fast break|never trailed|dunks?|layups?|jumpers?"
)
def course_of_play(reading: Reading, match: Match) -> None:
    cue(reading, match, "the course of play")


RULES = (comparison, standing, overtime)

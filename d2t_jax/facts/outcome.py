"""Rules for what every sport reports: who won, where, on which day, and who plays for whom."""

import re

from d2t_jax.corpora.game import Game, Player, Team
from d2t_jax.facts.claims import Evidence, Figure, cell, cells_of
from d2t_jax.facts.reading import Match, Reading, Span, rule

THE_TEAM = r"(?:the )?(?:(?:host|visiting|rival) )?"
RECORD = r"(?: \( \d+ - \d+ \))?"
BEAT = (
    r"defeated|defeating|defeat|beat|beating|beats|topped|downed|edged(?: out)?|routed|outlasted"
    r"|t(?:ook|ake) down|h[eo]ld off|knocked off|blew out|crushed|upset|overcame|dispatched|stunned"
    r"|shut out|blanked|trounced|demolished|dominated|thrashed|won (?:against|over)|g[oe]t "
    r"(?:past|by)"
    r"|(?:[a-z]+ed|came|blew|ran)(?: back)? past|(?:rolled|triumphed|prevailed) over"
)
_MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July", "August", "September"),
    *("October", "November", "December"),
)
_AGAINST = r"much|problems?|trouble|nightmare|tough|difficult|(?:by|off|from) @p(?: \w+)?"
_PARTIAL = re.compile(r" (?:quarter|half|period|battle|glass|boards|rebound\w*|paint|category) ")


def final_score(game: Game) -> tuple[Figure, Figure]:
    """The winner's, then the loser's."""
    won, lost = (cell(team, game.SCORE) for team in (game.winner, game.loser))
    assert won and lost
    return won, lost


def judge_pair(reading: Reading, match: Match, first: Figure, second: Figure) -> None:
    """A score in groups `n` and `m`, in the order that fits best: "lost 98-110" or "110-98"."""
    said = int(match["n"]), int(match["m"])
    swapped = (said[0] == second.value) + (said[1] == first.value)
    if swapped > (said[0] == first.value) + (said[1] == second.value):
        first, second = second, first
    reading.count(match.span("n"), said[0], first)
    reading.count(match.span("m"), said[1], second)


def judge_result(reading: Reading, span: Span, team: Team, *, won: bool) -> None:
    game = reading.game
    truth = f"the {team.name} {'won' if game.won(team) else 'lost'}"
    cells = cells_of(*final_score(game))
    reading.judge(span, game.won(team) == won, f"{team.label}: result", cells, truth)


def _side(reading: Reading, span: Span, team: Team, *, home: bool) -> None:
    if not reading.game.sides_known:
        reading.unsupported(span, "the table has no home side")
        return
    side = "home" if team.home else "away"
    evidence = [Evidence(team.label, "side", side)]
    truth = f"the {team.name} were {'at home' if team.home else 'away'}"
    reading.judge(span, team.home == home, f"{team.label}: side", evidence, truth)


@rule("@day")
def weekday(reading: Reading, match: Match) -> None:
    game, at = reading.game, match.start()
    said = reading.written(match.span())
    # Later in a report, another day is more likely another game's than a mistake.
    this_game = reading.is_first or (
        reading.before(at, "in ?to")
        and reading.after(match.end(), r"(?:night )?'s (?:contest|game)")
    )
    result = rf" (?:{BEAT}|\d (?:win over|victory over|loss to)) {THE_TEAM}@t "
    this_game = this_game or re.search(result, reading.scope.words(at))
    if reading.scope.is_future(at) or not (this_game or said == game.weekday):
        reading.unsupported(match.span(), "another game")
    elif game.date is None:
        reading.unsupported(match.span(), "the table has no date")
    else:
        reading.judge(match.span(), said == game.weekday, "game: day", [_day(game)], game.weekday)


@rule(
    rf"(?:{BEAT}|out ?(?:scor|rebound|sh[oo]+t|hit)\w*|(?:win|victory) (?:over|against)"
    rf"|(?:lost|loss|fell|keep up) (?:to|with)|held|holding|forc\w+|limit\w+) {THE_TEAM}"
    r"(?P<team>@t)"
)
def own_opponent(reading: Reading, match: Match) -> None:
    subjects, team = reading.subjects(match.start()), reading.entity(match, "team")
    if [*subjects] == [team] and not reading.scope.is_elsewhere(match.start()):
        other = reading.game.opponent(team)
        evidence = cells_of(*final_score(reading.game))
        reading.judge(match.span("team"), False, f"{team.label}: opponent", evidence, other.name)


@rule(
    rf"(?P<won>{BEAT})(?= {THE_TEAM}@t(?! 's?))|(?P<lost>(?:lost|fell|falling|losing)"
    rf"(?= (?:\d+ - \d+ )?(?:at home |on the road )?to {THE_TEAM}@t| \d+ - \d+)"
    rf"|(?:were|was) (?:defeated|beaten|(?:{BEAT})(?= by)))"
    r"|(?:won|prevailed)(?= (?:\d+ - \d+|the game|by \d+|at home|on the road|on @day|\.))"
    r"|came out on top"
)
def winner(reading: Reading, match: Match) -> None:
    at, subjects = match.start(), reading.subjects(match.start())
    hedged = reading.before(at, r"(?:not|n't|unable to|failed to|enough to|nearly|almost)(?: \w+)?")
    loose = match[0] == "dominated"  # A loser, or one of its players, may dominate for a while.
    partial = bool((loose or not match["won"]) and _PARTIAL.search(reading.scope.words(at)))
    partial |= loose and not reading.after(match.end(), rf"{THE_TEAM}@t(?: ,)? \d+ -")
    standing = match["lost"] and reading.after(match.end(), r"to \d+ - \d+")
    if subjects and not (hedged or partial or standing or reading.scope.is_elsewhere(at)):
        judge_result(reading, match.span(), reading.game.team(subjects[0]), won=not match["lost"])


@rule(r"(?P<first>@t) (?P<n>\d+) , (?P<second>@t) (?P<m>\d+)(?= \.| $| \()")
def scoreline(reading: Reading, match: Match) -> None:
    """As in "Herons 118, Foxes 107"."""
    for team, count in (("first", "n"), ("second", "m")):
        truth = cell(reading.entity(match, team), reading.game.SCORE)
        reading.count(match.span(count), int(match[count]), truth)


@rule(r"(?P<won>win|victory|winning effort)|loss|(?<=the )defeat|(?<=in )defeat|losing effort")
def result_noun(reading: Reading, match: Match) -> None:
    at = match.start()
    article = reading.before(at, r"(?P<how>\w+) (?:an?|the|this|their) (?:(?!of )\S+ ){0,4}?\S*|in")
    article = article or reading.before(at, r"(?P<how>\w+) (?:an?|the|this)")
    clause = reading.scope.words(at)
    hedged = re.search(
        r" (?:not|n't|unable|failed|enough|chance|[cw]ould|looked|poised|trying|avoid|short"
        r"|hopes?) ",
        clause,
    )
    if not article or hedged or reading.scope.is_elsewhere(at):
        return
    if article["how"] in ("off", "after", "following", "from", "for", "of", "avenge", "since"):
        return
    named = re.compile(rf" (?P<link>over|against|to|for) {THE_TEAM}(?P<team>@t) ").match(
        reading.text, match.end()
    )
    if named and reading.is_free(named.span("team")):
        other = reading.entity(named, "team")
        team = other if named["link"] == "for" else reading.game.opponent(other)
    elif reading.before(at, r"@t 's?(?: \d+ - \d+)?"):
        team = reading.game.team(reading.words.entities(0, at)[-1])
    else:
        handed = re.search(r" (?:hand\w*|deal\w*|g[ia]v\w+|sen[dt]\w*) ", clause)
        team = reading.team(at) if reading.subjects(at) and not handed else None
    if team:
        judge_result(reading, match.span(), team, won=bool(match["won"]))


@rule(
    r"(?P<host>host|hosting|visiting)(?= (?P<team>@t))|(?P<home>at home|home (?:win|loss|victory"
    r"|crowd|fans|court|floor)|hosted)|on the road|road (?:win|loss|victory)|visited"
)
def side(reading: Reading, match: Match) -> None:
    at = match.start()
    if reading.scope.is_elsewhere(at):
        return
    if team := reading.entity(match, "team"):
        _side(reading, match.span(), team, home=match["host"] != "visiting")
    elif reading.subjects(at) and (team := reading.team(at)):
        if reading.before(at, r"the|@t 's?") and re.search("crowd|fans|court|floor", match[0]):
            return  # Visitors can silence the home crowd.
        _side(reading, match.span(), team, home=bool(match["home"]))


@rule(r"(?:@day|@x) (?:(?:night|evening|afternoon) )?in (?P<team>@t)(?! 's?)")
def city(reading: Reading, match: Match) -> None:
    team, game = reading.entity(match, "team"), reading.game
    if not reading.scope.is_elsewhere(match.start()):
        _side(
            reading,
            match.span("team"),
            game.home if team.city and team.city == game.home.city else team,
            home=True,
        )


@rule(
    rf"(?P<team>@t){RECORD} (?:(?:were|was) (?:\w+ )?(?:led|paced|carried|spearheaded) by"
    r"(?: (?!@)\S+){0,6}?|'s?(?: \w+)?|guard|forward|center|starter|reliever|closer|"
    r"(?P<comma>,)) (?P<player>@p)"
)
def team_then_player(reading: Reading, match: Match) -> None:
    if reading.before(match.start(), "former|ex"):
        return
    if not match["comma"] or re.fullmatch(r" for (?:the )?", reading.text[: match.start()]):
        _plays_for(reading, match, reading.entity(match, "player"))


@rule(
    r"(?:led|leading|paced|pacing|carried|lifted|lift|powered|help|helped|helping|for"
    r"|of(?<=@p of)|was(?= (?:the )?@t 's? (?:leading|top|best))) (?:the )?(?P<team>@t)"
)
def player_then_team(reading: Reading, match: Match) -> None:
    at = match.start()
    subjects = [x for x in reading.subjects(at) if isinstance(x, Player)]
    opposed = reading.before(at, _AGAINST) or reading.after(
        match.end(), r"'s?(?! leading| top| best)|fans|to \d+"
    )
    purpose = match[0].startswith("for") and reading.after(match.end(), r"to (?!an? )\w+")
    if subjects and not (opposed or purpose) and not reading.scope.is_elsewhere(at):
        _plays_for(reading, match, subjects[-1])


def _plays_for(reading: Reading, match: Match, player: Player) -> None:
    own, said = reading.game.team(player), reading.entity(match, "team")
    # A city that both teams share names neither.
    holds = own is said or reading.written(match.span("team")) == own.city
    evidence = [Evidence(player.label, "team", own.name)]
    reading.judge(match.span("team"), holds, f"{player.label}: team", evidence, own.name)


@rule(r"(?P<month>@x) (?P<day>\d\d?)(?:st|nd|rd|th)?(?: , (?P<year>\d{4}))?")
def date(reading: Reading, match: Match) -> None:
    """Another date is left to stand as unsupported: it may be another game's."""
    if truth := reading.game.date:
        month = reading.written(match.span("month")).rstrip(".")
        same = len(month) > 2 and _MONTHS[truth.month - 1].startswith(month)
        if same and (int(match["day"]), int(match["year"] or truth.year)) == (
            truth.day,
            truth.year,
        ):
            reading.judge(match.span(), True, "game: date", [_day(reading.game)], None)


def _day(game: Game) -> Evidence:
    return Evidence("game", "day", f"{game.weekday}, {game.date}")

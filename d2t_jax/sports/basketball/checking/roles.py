"""Rules for what is said of a player in words: double-doubles, leading, the bench."""

import re

from d2t_jax.corpora.game import Player
from d2t_jax.facts.claims import Evidence, cell, cells_of
from d2t_jax.facts.reading import Match, Reading, rule
from d2t_jax.sports.basketball.cells import doubles
from d2t_jax.sports.basketball.checking import owners
from d2t_jax.sports.basketball.checking.figures import lineup

_COUNTING = ("PTS", "REB", "AST", "STL", "BLK")
BENCH = r"bench|second unit|reserves?"
_NEARLY = (
    r"(?:near\w*|almost|shy of|short of|away from|flirt\w+ with|miss\w+|threat\w+|without|not"
    r"|n't|close to|toward)"
)


def players_meant(reading: Reading, match: Match) -> list[Player]:
    """Those whom the words are about, unless they speak of other games or part of this one."""
    if reading.scope.is_elsewhere(match.start()) or owners.is_partial(reading, match.span()):
        return []
    return [player for player in reading.players(match.start()) if player.played]


def _position(player: Player) -> Evidence:
    return Evidence(player.label, "position", player.position or "bench")


@rule(r"(?P<kind>double|triple) doubles?")
def double_double(reading: Reading, match: Match) -> None:
    at, least = match.start(), 2 + (match["kind"] == "triple")
    if match[0].endswith("s") and len(reading.players(at)) < 2:
        return
    streak = reading.before(at, r"was his \w+(?: straight| consecutive)?")  # This game is one too.
    who = reading.players(at) if streak else players_meant(reading, match)
    if not who or reading.before(at, rf"{_NEARLY}(?: \S+){{0,5}}"):
        return
    worst = min(who, key=doubles)
    if doubles(worst) < least <= doubles(worst) + len({"REB", "AST"} - worst.stats.keys()):
        reading.unsupported(match.span(), "a figure that the table lacks")
        return
    cells = cells_of(
        *(cell(x, c) for x in who for c in _COUNTING if c in _COUNTING[:3] or x.stats.get(c, 0) > 9)
    )
    truth = f"double figures in {doubles(worst)} of points, rebounds, assists, steals and blocks"
    reading.judge(match.span(), doubles(worst) >= least, f"{worst.label}: {match[0]}", cells, truth)


@rule(
    r"(?P<only>only (?:other )?|lone )(?:[a-z@]\S* ){0,2}?(?P<group>starters?|players?|@t"
    r"|reserves?|bench player)(?= .{0,30}double (?:fig|dig))"
)
def only_scorer(reading: Reading, match: Match) -> None:
    if not (who := players_meant(reading, match)) or min(x.stats["PTS"] for x in who) < 10:
        return
    bench = re.search(BENCH, reading.scope.words(match.start()).partition(" was @p")[0])
    group = "starters" if "starter" in match[0] else "bench" if bench else ""
    scorers = [x for x in lineup(reading.game, who[0], group) if x.stats["PTS"] >= 10]
    told = (
        {x.entity for claim in reading.earlier for x in claim.cells[:1]}
        if "other" in match[0]
        else set()
    )
    left = [x for x in scorers if x not in reading.words.entities() and x.label not in told]
    cells = cells_of(*(cell(x, "PTS") for x in scorers))
    truth = f"so did {', '.join(x.name for x in left)}"
    reading.judge(
        match.span("only"), not left, f"{who[0].label}: alone in double figures", cells, truth
    )


@rule(r"double (?:figures|digits)(?! (?:in|with) (?:reb|ass))")
def double_figures(reading: Reading, match: Match) -> None:
    at = match.start()
    negated = re.search(
        r" (?:not|n't|no|failed|\d+ \S*(?:players|starters)|by|lead) ", reading.scope.words(at)
    )
    if (who := players_meant(reading, match)) and not negated and reading.is_free(match.span()):
        worst = min(who, key=lambda player: player.stats["PTS"])
        cells = cells_of(*(cell(x, "PTS") for x in who))
        points = worst.stats["PTS"]
        reading.judge(
            match.span(), points >= 10, f"{worst.label}: double figures", cells, f"{points} points"
        )


@rule(
    r"(?P<bench>(?:off|from) (?:of )?the (?:@t 's? )?(?:bench|pine)|reserve role|(?<=the )"
    rf"(?:{BENCH})(?= with| in scoring)"
    r"|bench(?= leading))|(?<=other )starter|(?<=only )starter|started"
    r"(?= (?:in place|for|at|the game and))|starting (?:lineup|role|5)"
)
def role(reading: Reading, match: Match) -> None:
    at = match.start()
    who = players_meant(reading, match)
    by_team = not any(isinstance(x, Player) for x in reading.subjects(at)) and reading.subjects(at)
    moved = re.search(
        r" (?:from|out of|usually|normally|return\w*|mov\w+|into) the start| with @p ",
        reading.scope.words(at),
    )
    if (
        not who
        or owners.is_of_the_bench(reading, at)
        or (by_team and match["bench"])
        or moved
        or not lineup(reading.game, who[0], "starters")
    ):
        return
    wrong = [x for x in who if bool(x.position) == bool(match["bench"])]
    player = (wrong or who)[0]
    truth = "he started" if player.position else "he came off the bench"
    reading.judge(match.span(), not wrong, f"{player.label}: position", map(_position, who), truth)


@rule(
    r"(?P<how>without) (?:\w+ ){0,3}?(?P<player>@p)|(?P<absent>@p) (?P<verb>did (?:not|n't) play)"
)
def absence(reading: Reading, match: Match) -> None:
    player = reading.entity(match, "player") or reading.entity(match, "absent")
    if not reading.scope.is_elsewhere(match.start()):
        minutes = player.stats.get("MIN", "N/A")
        span = match.span("how" if match["how"] else "verb")
        evidence = [Evidence(player.label, "MIN", minutes)]
        reading.judge(span, not player.played, f"{player.label}: played", evidence, "he played")


RULES = (double_double, only_scorer, double_figures, role, absence)

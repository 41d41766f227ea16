"""Rules for what is said of a player in words: double-doubles, leading, the bench."""

import re
from collections.abc import Sequence

from d2t_jax.corpora.game import Player
from d2t_jax.facts.claims import Evidence, cell, cells_of
from d2t_jax.facts.reading import Match, Reading, Span, rule
from d2t_jax.sports.basketball.cells import doubles
from d2t_jax.sports.basketball.checking import owners
from d2t_jax.sports.basketball.checking.figures import UNIT, column_of, lineup

_COUNTING = ("PTS", "REB", "AST", "STL", "BLK")
_BENCH = r"bench|second unit|reserves?"
_NEARLY = (
    r"(?:near\w*|almost|shy of|short of|away from|flirt\w+ with|miss\w+|threat\w+|without|not"
    r"|n't|close to|toward|for)"
)
_RANKS = {"second": 1, "third": 2, "fourth": 3}


def _who(reading: Reading, match: Match) -> list[Player]:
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
    who = reading.players(at) if streak else _who(reading, match)
    if not who or reading.before(at, rf"{_NEARLY}(?: \S+){{0,5}}"):
        return
    worst = min(who, key=doubles)
    cells = cells_of(
        *(cell(x, c) for x in who for c in _COUNTING if c in _COUNTING[:3] or x.stats.get(c, 0) > 9)
    )
    truth = f"double figures in {doubles(worst)} of points, rebounds, assists, steals and blocks"
    reading.judge(match.span(), doubles(worst) >= least, f"{worst.label}: {match[0]}", cells, truth)


@rule(
    r"(?P<high>(?P<of>team|game|bench) (?:high|best|leading))|(?P<verb>led|lead|leading|paced"
    r"|pacing"
    rf"|spearheaded)(?= by (?:\S+ ){{0,6}}@p| (?:the |all |his )?(?:way|team|charge|@t|scoring"
    r"|scorers"
    rf"|players|starters|{_BENCH}) )"
    r"|high point man|top scorer"
)
def leader(reading: Reading, match: Match) -> None:
    who, end = _who(reading, match), match.end()
    if passive := reading.after(end, r"by (?:\S+ ){0,6}?@p(?:(?: , @p)*(?: ,)? and @p)?"):
        named = reading.words.entities(end, passive.end())
        who = who and [x for x in named if isinstance(x, Player) and x.played]
    elif (
        match["verb"]
        and not any(isinstance(x, Player) for x in reading.subjects(match.start()))
        and match["verb"] != "leading"
    ):
        return
    if (
        not who
        or reading.after(end, r"(?:the )?(?:@t|team) (?:to|past|over|back)")
        or reading.before(match.start(), r"second|third|season|for the|help\w*|@x|to|while")
    ):
        return
    earlier, rest = reading.text[: match.start()], reading.text[end:][:60]
    if passive and re.search(r" (?:other|players|starters|bench|reserves|run) ", earlier):
        return
    stat = re.match(
        rf"(?: tying)?(?: of| with)? \d+ ({UNIT}) "
        if match["high"]
        else rf"(?: \S+){{0,3}} in ({UNIT}|rebounding) ",
        rest,
    )
    column = column_of(stat[1].replace("rebounding", "rebounds")) if stat else "PTS"
    group = (
        "bench"
        if match["of"] == "bench"
        or (re.match(rf"(?: (?!with|and)\S+){{0,5}} (?:{_BENCH}) ", rest) and not match["high"])
        else ""
    )
    group = group or "starters" * bool(re.match(r"(?: \S+){0,2} starters ", rest))
    everyone = match["of"] == "game" or re.match(r" all (?:scorers|players) ", rest)
    rivals = (
        [x for x in reading.game.players if x.played]
        if everyone
        else lineup(reading.game, who[0], group)
    )
    first_stat = re.search(rf" \d+ ({UNIT}) ", rest)
    if (
        not stat
        and first_stat
        and not match["high"]
        and _tops(who, rivals, column_of(first_stat[1]))
    ):
        column = column_of(first_stat[1])
    if group == "bench" and who[0].position:
        rivals = [*rivals, who[0]]
    _rank(reading, match.span(), who, rivals, column, 0)


def _tops(who: Sequence[Player], rivals: Sequence[Player], column: str, rank: int = 0) -> bool:
    """Whether they stand at that rank, from 0. Several must hold the first places between them."""

    def ahead(player: Player, level: bool) -> int:
        own = player.stats.get(column, 0)
        return sum(x.stats.get(column, 0) + level > own for x in rivals if x is not player)

    if len(who) > 1:
        return min(ahead(player, False) for player in who) <= rank
    return ahead(who[0], False) <= rank <= ahead(who[0], True)


def _rank(
    reading: Reading,
    span: Span,
    who: Sequence[Player],
    rivals: Sequence[Player],
    column: str,
    rank: int,
) -> None:
    ordered = sorted(rivals, key=lambda player: -player.stats.get(column, 0))
    if len(ordered) <= rank or column not in ordered[rank].stats:
        reading.unsupported(span, "a figure that the table lacks")
        return
    holder = ordered[rank]
    cells = cells_of(*(cell(player, column) for player in (*who, *ordered[: rank + 1])))
    about = f"{who[0].label}: rank by {column}"
    truth = f"{holder.name}, with {holder.stats[column]}"
    reading.judge(span, _tops(who, rivals, column, rank), about, cells, truth)


@rule(r"(?P<rank>second|third|fourth)(?= on the team| in scoring(?! in))")
def ranked(reading: Reading, match: Match) -> None:
    if who := _who(reading, match):
        _rank(
            reading,
            match.span(),
            who[:1],
            lineup(reading.game, who[0]),
            "PTS",
            _RANKS[match["rank"]],
        )


@rule(
    r"(?:was|were) next|(?:right|close|just) behind(?: him)?|followed(?= with| up with| him| suit)"
)
def follower(reading: Reading, match: Match) -> None:
    """One who follows a team-mate scored no more, and one who is next has nobody between."""
    who, at = _who(reading, match), match.start()
    named = [x for x in reading.words.entities(0, at) if isinstance(x, Player) and x not in who]
    last = [x for x in named or reading.previous if isinstance(x, Player) and x.played][-1:]
    if not who or not last or last[0] is who[0] or reading.after(match.end(), "@p"):
        return
    (ahead,), player = last, who[0]
    cells = list(cells_of(cell(ahead, "PTS"), cell(player, "PTS")))
    about = f"{player.label}: points beside {ahead.label}'s"
    if ahead.home != player.home:
        if not any(x is reading.game.team(player) for x in reading.words.entities()):
            own = reading.game.team(player).name
            name = reading.text.rfind("@p", 0, at)
            span = (name, name + 2) if name > 0 else match.span()
            reading.judge(
                span,
                False,
                about,
                [Evidence(player.label, "team", own)],
                f"a team-mate of {ahead.name}",
            )
    elif not match[0].startswith("followed"):
        holds = player.stats["PTS"] <= ahead.stats["PTS"]
        reading.judge(match.span(), holds, about, cells, f"he outscored {ahead.name}")


@rule(
    r"(?P<only>only (?:other )?|lone )(?:[a-z@]\S* ){0,2}?(?P<group>starters?|players?|@t"
    r"|reserves?|bench player)(?= .{0,30}double (?:fig|dig))"
)
def only_scorer(reading: Reading, match: Match) -> None:
    if not (who := _who(reading, match)) or min(x.stats["PTS"] for x in who) < 10:
        return
    group = "starters" if "starter" in match[0] else "bench" if re.search(_BENCH, match[0]) else ""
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
    if (who := _who(reading, match)) and not negated and reading.is_free(match.span()):
        worst = min(who, key=lambda player: player.stats["PTS"])
        cells = cells_of(*(cell(x, "PTS") for x in who))
        points = worst.stats["PTS"]
        reading.judge(
            match.span(), points >= 10, f"{worst.label}: double figures", cells, f"{points} points"
        )


@rule(
    r"(?P<bench>(?:off|from) (?:of )?the (?:@t 's? )?(?:bench|pine)|reserve role|(?<=the )"
    rf"(?:{_BENCH})(?= with| in scoring)"
    r"|bench(?= leading))|(?<=other )starter|(?<=only )starter|started"
    r"(?= (?:in place|for|at|the game and))|starting (?:lineup|role|5)"
)
def role(reading: Reading, match: Match) -> None:
    at = match.start()
    who = _who(reading, match)
    by_team = not any(isinstance(x, Player) for x in reading.subjects(at)) and reading.subjects(at)
    moved = re.search(
        r" (?:from|out of|usually|normally|return\w*|mov\w+|into) the start| with @p ",
        reading.scope.words(at),
    )
    if (
        not who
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


RULES = (double_double, leader, ranked, follower, only_scorer, double_figures, role, absence)

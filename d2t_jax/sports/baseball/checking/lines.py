"""Rules for the box score: batting and pitching lines, decisions and the final score."""

import re
from collections.abc import Sequence

from d2t_jax.corpora.ballgame import Ballplayer
from d2t_jax.corpora.game import Entity, Team
from d2t_jax.facts.claims import Evidence, Figure, cell, cells_of, total
from d2t_jax.facts.outcome import BEAT, final_score, judge_pair
from d2t_jax.facts.reading import Match, Reading, Span, rule
from d2t_jax.sports.baseball import course
from d2t_jax.sports.baseball.checking.innings import NTH, innings_in, number_of
from d2t_jax.sports.baseball.checking.plays import ANY_EVENT

# What a noun counts: for a pitcher, for a batter and for a team.
_NOUNS = {
    r"earned(?: runs?)?": ("p_er", "", ""),
    r"runs?(?! scor)": ("p_r", "r", "team_runs"),
    r"hits?": ("p_h", "h", "team_hits"),
    r"walks?": ("p_bb", "bb", "bb"),
    r"strikeouts?": ("p_so", "so", "so"),
    r"rbis?": ("rbi", "rbi", "rbi"),
    r"homers|home runs": ("p_hr", "hr", "hr"),
    r"doubles": ("", "d", "d"),
    r"triples": ("", "t", "t"),
    r"pitches": ("p_np", "", ""),
    r"outs": ("p_out", "", ""),
    r"errors?": ("e", "e", "team_errors"),
    r"(?:stolen )?bases|steals": ("", "sb", "sb"),
}
_VERBS = {
    r"(?:struck|striking|strike) out|fann\w+": "strikeouts",
    r"walk(?:ed|ing)": "walks",
    r"(?:drove|driving|drive|knocked) in": "rbis",
    r"homer(?:ed|ing)": "homers",
    r"doubled": "doubles",
    r"scor(?:ed|ing)": "runs",
}
_PARTIAL = re.compile(
    r" (?:through|first \d+|until|after \d|into the|straight|consecutive|last|final|next|of "
    r"(?:the|his)"
    r"|more|later|apart|with runners|in scoring|only 1|unearned|bullpen|relievers) "
)
_BATTING = r"had|with|got|went \d+ for \d+.*|scor\w+|collected|hit"


def _is_pitcher(entity: Entity) -> bool:
    return isinstance(entity, Ballplayer) and entity.pitched


def _may_be_partial(reading: Reading, at: int) -> bool:
    """Whether a count that falls short of the whole game's could be that of a part."""
    narrates = innings_in(reading) or ANY_EVENT.search(reading.text)
    return bool(narrates or _PARTIAL.search(reading.scope.words(at)))


@rule(
    r"@x|@day|(?:19|20)\d\d|season|year|career(?! high)|lifetime|since|total|league|series"
    r"|starts|outings|(?:last|first|next) (?:start|outing)"
    r"|previous|ago|earlier|prior|history|majors|needs|doubleheader|opener|last (?:week\w*|night"
    r"|month|time)|(?:day|night) (?:after|before)|giving him|gave him"
    r"|(?:rebounded|back) from|has|have|'ve"
)
def other_times(reading: Reading, match: Match) -> None:
    """Baseball writers mix a career into any sentence, in more ways than `Scope` knows."""
    this_game = match[0] == "@day" and reading.written(match.span()) == reading.game.weekday
    best = reading.after(match.end(), "high|best")
    reading.strays |= not (this_game or best or (match[0] == "@x" and reading.is_first))


@rule(r"(?P<player>@p) \( (?P<n>\d+) - (?P<m>\d+)(?= \))")
def record(reading: Reading, match: Match) -> None:
    player = reading.entity(match, "player")
    for group, column in (("n", "p_w"), ("m", "p_l")):
        reading.count(match.span(group), int(match[group]), cell(player, column))


@rule(r"(?:went|was) hitless(?= [,.]| in \d| and)")
def hitless(reading: Reading, match: Match) -> None:
    if not reading.scope.is_elsewhere(match.start()) and (who := reading.subjects(match.start())):
        reading.count(match.span(), 0, cell(who[0], "h"))


@rule(r"out ?hit (?:the )?@t (?P<n>\d+) - (?P<m>\d+)")
def outhit(reading: Reading, match: Match) -> None:
    if team := reading.team(match.start()):
        for group, side in (("n", team), ("m", reading.game.opponent(team))):
            reading.count(match.span(group), int(match[group]), cell(side, "team_hits"))


@rule(r"(?:won|lost) by (?P<n>\d+|a)(?= runs? )")
def margin(reading: Reading, match: Match) -> None:
    won, lost = final_score(reading.game)
    if not reading.scope.is_elsewhere(match.start()):
        truth = Figure("the final margin", won.value - lost.value, cells_of(won, lost))
        reading.count(match.span("n"), number_of(match["n"]), truth)


def _pair(reading: Reading, match: Match, columns: tuple[str, str]) -> None:
    who, at = reading.subjects(match.start()), match.start()
    if len(who) == 1 and isinstance(who[0], Ballplayer) and not reading.scope.is_elsewhere(at):
        for group, column in zip("nm", columns, strict=True):
            reading.count(match.span(group), int(match[group]), cell(who[0], column))


@rule(
    r"(?:went|was|going|finished|finishing) (?P<n>\d+) for (?P<m>\d)"
    r"(?! against| with runners| in (?!the (?:win|loss|victory|game)))"
)
def at_bats(reading: Reading, match: Match) -> None:
    _pair(reading, match, ("h", "ab"))


@rule(r"(?P<n>\d+) of (?:his )?(?P<m>\d+) pitches for strikes")
def strikes(reading: Reading, match: Match) -> None:
    _pair(reading, match, ("p_s", "p_np"))


@rule(
    r"(?:is (?:now )?(?:batting|hitting)|(?P<era>era) (?:of|to|is)) (?P<rate>\d*\.\d+)"
    r"(?! (?:in|with|against|over|since|at|on|during))"
)
def rate(reading: Reading, match: Match) -> None:
    who, column = reading.subjects(match.start()), "p_era" if match["era"] else "avg"
    if who and isinstance(who[0], Ballplayer) and (truth := who[0].rates.get(column)):
        about, cells = f"{who[0].label}: {column}", [Evidence(who[0].label, column, truth)]
        reading.judge(match.span("rate"), match["rate"] == truth, about, cells, truth)


@rule(r"(?P<n>\d+) - (?P<m>\d+)")
def final(reading: Reading, match: Match) -> None:
    (won, lost), at = final_score(reading.game), match.start()
    named = reading.after(
        match.end(), r"(?:\w+ )?(?:win|victory|loss|defeat|rout)"
    ) or reading.before(
        at, rf"(?:{BEAT}|past|over|lost(?: to)?|won|fell to)(?: (?:the )?(?:\w+ )?@t)?(?: ,)?"
    )
    told = any(x.about == won.about and x.verdict == "supported" for x in reading.earlier)
    right = {int(match["n"]), int(match["m"])} == {won.value, lost.value}
    dated = not reading.is_first and " @day " in reading.text
    elsewhere = told or dated or reading.scope.is_elsewhere(at)
    if named and (right or not (elsewhere or reading.before(at, "fell to"))):
        judge_pair(reading, match, won, lost)


@rule(
    r"(?P<n>\d+(?: [12]/3| [12] - 3)?|[12]/3|an)(?: plus)?(?: of an)?"
    r"(?: (?:(?P<clean>scoreless|shutout|perfect)|[a-z]+(?<!the)(?<!run)))? innings?"
)
def length(reading: Reading, match: Match) -> None:
    who, at, game = reading.subjects(match.start()), match.start(), reading.game
    said = re.sub(r"([12]) - 3", r"\1/3", match["n"].replace("an", "1"))
    if (
        reading.scope.is_elsewhere(at)
        or not game.halves
        or (reading.before(at, "runs in") and match["n"] == "an")
    ):
        return
    last = game.halves[-1]
    pitcher = (
        who[0] if len(who) == 1 and isinstance(who[0], Ballplayer) and who[0].pitched else None
    )
    if pitcher and said == course.innings_pitched(pitcher) and match["clean"]:
        cells = cells_of(*(cell(pitcher, x) for x in ("p_ip1", "p_ip2", "p_r")))
        runs, span = pitcher.stats.get("p_r"), (at, match.end("clean"))
        reading.judge(
            span, not runs, f"{pitcher.label}: innings", cells, f"he allowed {runs}", once=True
        )
    elif (
        said.isdecimal()
        and int(said) > 9
        and (int(said) == last.inning or reading.before(at, r"\d+ - \d+(?: \S+){0,6} in"))
    ):
        evidence = [Evidence(last.label, "runs", last.runs)]
        reading.judge(
            match.span("n"), int(said) == last.inning, "game: innings", evidence, last.inning
        )
    elif pitcher:
        truth = course.innings_pitched(pitcher)
        # A pitcher's scoreless innings may be only some of his.
        sure = reading.before(at, r"in|over|pitched|worked|lasted|went|threw|tossed") and (
            not match["clean"] or (said.isdecimal() and int(said) > pitcher.stats["p_ip1"])
        )
        if said == truth or (sure and not _PARTIAL.search(reading.scope.words(at))):
            cells = cells_of(cell(pitcher, "p_ip1"), cell(pitcher, "p_ip2"))
            reading.judge(
                match.span("n"), said == truth, f"{pitcher.label}: innings", cells, truth, once=True
            )


@rule(
    r"(?P<n>\d+|no|an?(?= (?:run|hit|walk|strikeout|rbi) (?:[,.]|and|in|over|on|with|while))"
    r"|pair(?= of))(?: of)?"
    rf" (?P<noun>{'|'.join(_NOUNS)})(?! (?:homer|home|single|double|triple|shot|drive|blast|ball"
    rf"|lead|deficit|rally|game|{NTH}|ground\w+|sacrifice) )"
)
def counted(reading: Reading, match: Match) -> None:
    at = match.start()
    if match["noun"] == "pitches" and reading.before(at, "on"):
        return
    if match["noun"] == "outs" and not reading.before(at, r"g[oe]t\w*|record\w+"):
        return
    if (match["noun"] == "run" and number_of(match["n"]) > 1) or reading.before(at, "without"):
        return
    noun = "rbis" if reading.before(at, r"(?:dr[oi]v\w+|knocked) in") else match["noun"]
    _count(reading, match.span("n"), number_of(match["n"]), noun)


@rule(
    rf"(?P<verb>{'|'.join(_VERBS)}) (?:just |only |a (?:season|career) high )?(?P<n>\d+|twice"
    r"|none)(?! -| of| straight| run )"
)
def did(reading: Reading, match: Match) -> None:
    noun = next(noun for verb, noun in _VERBS.items() if re.fullmatch(verb, match["verb"]))
    _count(reading, match.span("n"), number_of(match["n"]), noun)


def _count(reading: Reading, span: Span, said: int, noun: str) -> None:
    who, at = reading.subjects(span[0]), span[0]
    if reading.before(at, r"@t 's?"):
        who = reading.words.entities(0, at)[-1:]
    if not who or reading.scope.is_elsewhere(at) or not reading.is_free(span):
        return
    columns = next(x for words, x in _NOUNS.items() if re.fullmatch(words, noun))
    allowed = re.search(
        r" (?:allow\w+|g[ai]v\w+ up|held|limit\w+|issu\w+|yield\w+) ", reading.text[:at]
    )
    allowed = allowed or re.search(r" (?:pitches|(?:right|left) hander) ", reading.text[:at])
    if allowed and isinstance(who[0], Ballplayer) and not who[0].pitched:
        return
    meant = _columns(who[0], columns, reading, at)
    figures = [x for c in meant for x in _figures(reading, who, c, allowed=bool(allowed)) if x]
    if fitting := next((x for x in figures if x.value == said), None):
        reading.count(span, said, fitting)
    elif figures and said > 3 * figures[0].value + 5:
        reading.unsupported(span, "other games")
    elif figures and (said > figures[0].value or not _may_be_partial(reading, at)):
        # A team's walks and strikeouts may be its pitchers' or its batters'.
        unsure = isinstance(who[0], Team) and meant[0] not in ("team_hits", "team_errors")
        reading.count(span, said, None if unsure else figures[0])


def _columns(who: Entity, columns: tuple[str, str, str], reading: Reading, at: int) -> list[str]:
    pitching, batting, team = columns
    if isinstance(who, Team):
        return [team]
    if not _is_pitcher(who):
        return [batting] if batting != "r" or reading.before(at, r"scor(?:ed|ing)") else []
    return [pitching, batting] if reading.before(at, _BATTING) else [pitching]


def _figures(
    reading: Reading, who: Sequence[Entity], column: str, *, allowed: bool
) -> list[Figure | None]:
    """What the number may be: one's own, each of several's, or their sum."""
    first, game = who[0], reading.game
    if isinstance(first, Team):
        team = game.opponent(first) if allowed else first
        roster = (cell(x, column) for x in game.roster(team) if column in x.stats)
        return [cell(team, column) or total(f"{team.label}: players' {column}", roster)]
    each = [cell(entity, column) for entity in who]
    if len(each) == 1:
        return each
    together = total(f"{' + '.join(x.label for x in who)}: {column}", each)
    same = len({x and x.value for x in each}) == 1
    return [each[0]._replace(cells=cells_of(*each)) if same and each[0] else None, together]


@rule(
    r"(?:for|got|get|earn\w*|picked up|pick up|t(?:ook|ake)|gain\w*|record\w+) the "
    r"(?P<how>win|victory|loss|save)"
    rf"|his (?P<nth>{NTH}) (?P<save>save)(?! (?:chance|opportunity|in the|since|with|for the @x"
    r"|as))"
)
def decision(reading: Reading, match: Match) -> None:
    who, at = reading.subjects(match.start()), match.start()
    if not who or not isinstance(player := who[-1], Ballplayer) or not player.pitched:
        return
    group = "how" if match["how"] else "save"
    column = f"p_{match[group].replace('victory', 'win')}"
    holder = next((x for x in reading.game.players if x.stats.get(column)), None)
    blown = reading.before(at, r"bl[eo]w\w*(?: \w+)?") or re.search(
        r" (?:not|n't|in line|qualify\w*) ", reading.scope.words(at)
    )
    if blown or (reading.scope.is_elsewhere(at) and holder is not player):
        return
    if not holder and not any(x.stats.get("p_win") for x in reading.game.players):
        reading.unsupported(match.span(group), "a decision that the table lacks")
        return
    cells = [
        Evidence(x.label, column, x.stats.get(column, 0))
        for x in {x.label: x for x in (player, holder) if x}.values()
    ]
    truth = holder.name if holder else "nobody"
    reading.judge(
        match.span(group), holder is player, f"{player.label}: {column}", cells, truth, once=True
    )
    if match["nth"] and holder is player:
        reading.count(match.span("nth"), number_of(match["nth"]), cell(player, "p_sv"))

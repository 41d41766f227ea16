"""Rules for what happened in an inning: its runs, its pitcher and the score."""

import re

from d2t_jax.corpora.ballgame import Ballgame, Ballplayer, Half
from d2t_jax.corpora.game import Team
from d2t_jax.facts.claims import Evidence, Figure
from d2t_jax.facts.reading import Match, Reading, rule
from d2t_jax.plans.innings import ORDINALS
from d2t_jax.sports.baseball import course
from d2t_jax.sports.baseball.course import Moment
from d2t_jax.sports.counting import ordinal

NTH = rf"(?:{'|'.join(ORDINALS)}|\d\d?(?:st|nd|rd|th))"
_ENDS = (
    r"(?:[,.;]|--|and|as|before|after|but|for|to|on|off|when|with|against|while|by|that|gave"
    r"|made|put|tied|broke)"
)
_INNING = re.compile(rf"(?<= )(?:{NTH}(?= inning )|(?:(?<= the )|(?<= run )){NTH}(?= {_ENDS} ))")
COUNTS = {"a": 1, "an": 1, "once": 1, "twice": 2, "no": 0, "none": 0, "pair": 2}


def number_of(word: str) -> int:
    if word in ORDINALS:
        return ORDINALS.index(word) + 1
    return COUNTS[word] if word in COUNTS else int(word.rstrip("stndrh"))


def innings_in(reading: Reading) -> list[Match]:
    """The ordinals of a sentence that name an inning."""
    return list(_INNING.finditer(reading.text))


def half_of(game: Ballgame, inning: int, *, home: bool) -> Half | None:
    return game.events.get(f"{inning}-{'B' if home else 'T'}")


def evidence(moment: Moment) -> Evidence:
    play = moment.play
    told = f"{play.batter or 'A runner'}: {play.event}"
    return Evidence(moment.half.label, f"play {moment.place + 1}", told)


def _runs(half: Half) -> Evidence:
    return Evidence(half.label, "runs", half.runs)


@rule(
    r"(?:pitched|worked|threw|tossed|with|in|pitching|working) (?:(?:an?|the)(?<!in the)"
    r"(?<!with the)) "
    rf"(?P<claim>(?:(?P<how>perfect|scoreless|1 - 2 - 3) )?(?P<inning>{NTH}))"
    rf"(?=(?: inning)? {_ENDS} )"
)
def worked(reading: Reading, match: Match) -> None:
    who = reading.subjects(match.start())
    if (
        len(who) != 1
        or not isinstance(who[0], Ballplayer)
        or reading.scope.is_elsewhere(match.start())
    ):
        return
    player, span = who[0], match.span("claim")
    if not match["how"] and match[0].startswith(("with", "in")):
        return
    half = half_of(reading.game, number_of(match["inning"]), home=not player.home)
    threw = [x for x in reading.game.halves if any(p.pitcher == player.label for p in x.plays)]
    about = f"{player.label}: inning pitched"
    if half not in threw or not half:
        truth = (
            f"he pitched in the {', '.join(ordinal(x.inning) for x in threw)}"
            if threw
            else "he did not pitch"
        )
        reading.judge(span, False, about, map(_runs, threw), truth)
        return
    holds = not match["how"] or (
        not half.runs if match["how"] == "scoreless" else course.is_perfect(half)
    )
    truth = "he allowed a run" if half.runs else "a batter reached base"
    reading.judge(
        span, holds, f"{about}, {half.label}", map(evidence, course.moments(half)), truth, once=True
    )


@rule(
    r"(?P<n>\d+|an?|twice|once|pair(?= of))(?: of)?(?: more| unearned)?(?P<noun> runs?| times)?"
    r"(?: off @p| against @p)?"
    rf" in the (?:(?:top|bottom)(?: half)? of the )?(?P<inning>{NTH})(?= inning | {_ENDS} )"
    rf"|(?P<m>\d+) run (?P<when>{NTH})(?= inning | {_ENDS} )"
)
def runs(reading: Reading, match: Match) -> None:
    group, at, game = "n" if match["n"] else "m", match.start(), reading.game
    scored = reading.before(
        at, r"scor\w+|added|adding|got|push\w+ across|tacked on|(?:with|had|used) an?"
    )
    who = reading.subjects(at)
    if reading.scope.is_elsewhere(at) or not (match["m"] or match["noun"] or scored):
        return
    inning, said = number_of(match["inning"] or match["when"]), number_of(match[group])
    halves = [x for x in game.halves if x.inning == inning]
    # Only a team that "scored" is sure to be the batting side. Another's count may be a part.
    sure = bool(scored and who and isinstance(who[0], Team) and " more " not in match[0])
    own = [x for x in halves if not sure or x.home == who[0].home]
    half = next((x for x in own if x.runs == said), max(own, key=lambda x: x.runs, default=None))
    if half is None:
        reading.unsupported(match.span(group), "a half-inning that the table lacks")
    elif half.runs == said or sure or match["m"]:
        reading.count(
            match.span(group), said, Figure(f"{half.label}: runs", half.runs, (_runs(half),))
        )
    else:
        reading.unsupported(match.span(group), "a figure that the table lacks")
    reading.pass_over(match.span())


def says_score(reading: Reading, match: Match) -> bool:
    """Whether two numbers are a score of this game, and not a count, a record or another game's."""
    at = match.start()
    other = reading.after(
        match.end(),
        r"(?:pitch|count|fastball|slider|changeup|curve\w*|record|-|with an?|in (?:his|\d))",
    )
    before = reading.before(
        at,
        r"(?:ma[dk]\w+ it|made the score|within|lead to|deficit to|ahead|up|led|trail\w+"
        r"|leading|tied?(?: it| the game)?|down|it was)(?: at)?",
    )
    after = reading.after(match.end(), r"lead|tie|deficit|advantage|game|edge")
    return bool(before or after) and not other and not reading.scope.is_elsewhere(at)


SCORE = (
    r"(?P<n>\d+) - (?P<m>\d+)|(?:(?<=tied it at )|(?<=tie it at )|(?<=tied at )|(?<=game at )|"
    r"(?<=score at ))(?P<level>\d+)(?! -)"
)


def score_in(match: Match) -> list[int]:
    return sorted(int(match[x] or match["level"]) for x in "nm")


@rule(
    r"(?:(?:g[ai]v\w+|put\w*) (?:the )?(?P<team>@t) (?:an?|ahead|up)|(?P<own>@t) "
    r"(?:took an?|built an?"
    r"|led|(?P<trailed>trailed))) (?P<n>\d+) - (?P<m>\d+)(?! (?:series|record|win|victory))"
)
def leader(reading: Reading, match: Match) -> None:
    """Which side had the lead at a score that did stand."""
    group, at = "team" if match["team"] else "own", match.start()
    team, said = reading.entity(match, group), sorted(int(match[x]) for x in "nm")
    moments = [x for x in course.scoring(reading.game) if sorted(x.score) == said]
    if not moments or reading.scope.is_elsewhere(at):
        return
    led = any((x.standing == "AHEAD") == (x.half.home == team.home) for x in moments)
    holds, other = led != bool(match["trailed"]), reading.game.opponent(team).name
    reading.judge(match.span(group), holds, "the side ahead", map(evidence, moments), other)


@rule(SCORE)
def score(reading: Reading, match: Match) -> None:
    """A score that no play of its sentence accounts for must have stood at some time."""
    if not (
        says_score(reading, match)
        or (match["level"] and not reading.scope.is_elsewhere(match.start()))
    ):
        return
    moments = list(course.scoring(reading.game))
    fitting = [x for x in moments if sorted(x.score) == score_in(match)]
    if not moments or sorted(moments[-1].score) != sorted(
        x.stats[reading.game.SCORE] for x in (reading.game.home, reading.game.visitors)
    ):
        moments = fitting  # The plays are incomplete, so they refute nothing.
    if moments:
        truth = "the score went " + ", ".join(f"{max(x.score)}-{min(x.score)}" for x in moments)
        reading.judge(
            match.span(),
            bool(fitting),
            "the score at some time",
            map(evidence, fitting or moments),
            truth,
        )

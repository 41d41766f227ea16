"""The rule for a play: who did what, in which inning, off whom, and the score after it."""

import functools
import re
from collections.abc import Callable, Iterator, Sequence

from d2t_jax.corpora.ballgame import Ballplayer
from d2t_jax.corpora.game import Entity
from d2t_jax.facts.reading import Match, Reading, Span, rule
from d2t_jax.sports.baseball import course
from d2t_jax.sports.baseball.checking import innings
from d2t_jax.sports.baseball.checking.innings import evidence, number_of
from d2t_jax.sports.baseball.course import Moment
from d2t_jax.sports.counting import counted, ordinal

_BASE = r"off (?:first|second|third)"
# The words for each event, or for each of several that writers do not tell apart.
_EVENTS = {
    ("single",): r"singl(?:e[ds]?|ing)|base hit",
    ("double",): rf"doubl(?:e[ds]?|ing)(?! play| steal| digit| fig| switch| header| his| {_BASE})",
    ("triple",): r"tripl(?:e[ds]?|ing)(?! play| a | crown)",
    ("homer",): r"homer(?:ed|s|ing)?|home runs?|grand slam|went deep|connected"
    r"|(?:(?<=run )|(?<=solo ))(?:shot|drive|blast)s?",
    ("walk",): r"walk(?:ed)?(?! off| none| \d| a | the | \w+ly | to the)",
    ("hit by pitch",): r"was hit by a pitch",
    ("sacrifice fly",): r"sac(?:rifice)? fl(?:y|ies)",
    ("groundout", "grounder", "double play", "error"): r"groundout|grounder|ground(?:ed)? out"
    r"|fielder 's choice",
    ("double play",): r"(?:ground(?:ed)?|hit) into an? (?:inning ending )?double play",
    ("strikeout",): r"struck out(?! \d| the| a )",
    ("flyout", "popup", "lineout"): r"flyout|fl(?:y|ied) out|popup|pop(?:ped)? (?:out|up)|lineout"
    r"|lined? out|fly ?ball",
    ("wild pitch",): r"wild pitch",
}
_EVENT = "|".join(_EVENTS.values())
_HOW = (
    r"(?:\d run|(?<= a )\d rbi|solo|rbi|run scoring|\d out|leadoff|go ahead|tie ?breaking|tying"
    r"|bases loaded|bloop"
    r"|game ending|winning|infield|pinch hit|ground rule|long|line|hard|opposite field|consecutive"
    rf"|back to back|{innings.NTH} inning|,)"
)
_MAKES = r"(?:hit|hitting|with|had|drew|threw|(?<=@p )\w+ed|added|lined|belted|delivered)"
_PLAYERS = r"@p(?:(?: , @p)* and @p(?! (?:'|\w+ed |hit |had |drove |led )))?"
_RUNS, _OUTS = re.compile(r"(\d) (?:run|rbi)|solo|rbi"), re.compile(r"(\d) out ")
_OFF = re.compile(r" (?:off|against) (?:(?!and)[a-z]+ ){0,2}(@p)(?! 's)")
_SCORE = re.compile(rf"(?<= )(?:{innings.SCORE})(?= )")
_ANOTHER_MOMENT = re.compile(
    r" (?:broke|break\w*|snapp\w+|eras\w+|after|before|but|who|deficit|and \w+ed|and @\w) "
)
_LEADS_IN = re.compile(
    r"(?: inning)? (?:with an?|on @p 's?|on an?|(?:when|,) @p(?: 's?|(?: \w+){0,2})) "
)
_SCORERS = re.compile(r" (?:that |to |, )?(?:scor(?:e|ed|ing)|dr[oi]v\w+ in|home) (@p)(?! 's?)")
ANY_EVENT = re.compile(rf" (?:{_EVENT}) ")


@rule(rf"(?P<how>(?:(?!,){_HOW} )?(?:{_HOW} )*)(?P<event>{_EVENT})")
def play(reading: Reading, match: Match) -> None:
    at, span = match.start(), match.span("event")
    clause = reading.scope.words(at)
    if reading.scope.is_elsewhere(at) or not reading.is_free(span) or reading.before(at, r"\d+"):
        return
    if re.search(r" (?:not|n't|without|no|robb?\w*|[cw]ould|near\w*|shy|short of|tried) ", clause):
        return
    events = next(
        x
        for x, words in _EVENTS.items()
        if re.compile(f"(?:{words}) ").match(reading.text, span[0])
    )
    actors = _actors(reading, match, events)
    found = [(actor, _by(reading, actor, events)) for actor in actors]
    if missing := [actor for actor, moments in found if not moments]:
        own = _by(reading, missing[0], ())
        truth = ", ".join(x.play.event.lower() for x in own) or "he did not bat"
        # Only a name beside the play is surely its actor's.
        beside = reading.before(at, r"@p(?: 's?| also| then| \w+ (?:with )?an?)?") or reading.after(
            span[1], r"by @p"
        )
        if reading.game.halves and beside and events[0] not in ("groundout", "flyout"):
            reading.judge(
                span, False, f"{missing[0].label}: {events[0]}", map(evidence, own), truth
            )
        reading.unsupported(match.span(), "a play that the table lacks")
    elif found:
        # Details belong to the last of several plays, as in "singles by A and B made it 2-0".
        chosen = [moments[0] for _, moments in found[:-1]]
        chosen.append(_narrowed(reading, match, found[-1][1]))
        about = ", ".join(f"{x.half.label}: play {x.place + 1}" for x in chosen)
        span = (span[1] - len("slam"), span[1]) if match["event"] == "grand slam" else span
        reading.judge(span, True, about, map(evidence, chosen), None, once=True)


def _actors(reading: Reading, match: Match, events: Sequence[str]) -> list[Entity]:
    at, end = match.span()
    words, who = reading.words, reading.subjects(at)
    pitching = bool(who) and isinstance(who[0], Ballplayer) and who[0].pitched
    link = "" if match["event"] in ("walked", "struck out") and pitching else "(?:by|to|from) "
    aside = r"(?:(?:to|down|off|up|into) (?:the )?(?:left|right|center|middle)(?: \w+){0,3}? )?"
    if events != ("wild pitch",) and (
        named := reading.after(end, rf"{aside}{link}(?:pinch hitter )?{_PLAYERS}")
    ):
        people = words.entities(end, named.end())
        if not (" from " in named[0] and "p_ip1" in people[0].stats):  # "Drew a walk from X."
            return people
    if owner := reading.before(at, r"@p 's?(?: \w+){0,2}|@p (?:to|on an?(?: \w+)?)"):
        passive = re.search(r"@p on an?", owner[0]) and not reading.before(
            at, r"(?:got|retired|getting|retiring) @p on an?(?: \w+)?"
        )
        return [] if passive else words.entities(0, at)[-1:]
    noun = not re.search(
        r"(?:ed|ing|deep|ed out|ed up|ed into.*|struck out|hit into.*|a pitch)$", match["event"]
    )
    own = reading.before(at, rf"{_MAKES} (?:an?|his(?: \S+){{0,2}})(?: \w+)?|hit|had")
    allowed = (
        pitching
        and events != ("wild pitch",)
        and re.search(
            r" (?:surrender\w+|issu\w+|serv\w+|allow\w+|g[ai]v\w+ up|yield\w+) ", reading.text[:at]
        )
    )
    if (noun and not own) or allowed or (pitching and events[0] in ("walk", "strikeout")):
        return []
    return [x for x in who if isinstance(x, Ballplayer)]


def _by(reading: Reading, actor: Entity, events: Sequence[str]) -> list[Moment]:
    """His plays of those kinds, or all of his turns at bat."""
    moments = (x for half in reading.game.halves for x in course.moments(half))
    if events == ("wild pitch",):
        wild = (x for x in moments if "Wild Pitch" in (x.play.event, x.play.second_event))
        return [x for x in wild if x.play.pitcher == actor.label]
    return [
        x for x in moments if x.play.batter == actor.label and (not events or x.event in events)
    ]


def _narrowed(reading: Reading, match: Match, moments: list[Moment]) -> Moment:
    """The play that fits the most details. Each detail is then judged by it."""
    details = list(_details(reading, match))
    told = {claim.about for claim in (*reading.earlier, *reading.claims)}
    best = max(
        moments,
        key=lambda x: (
            sum(truth(x) is None for _, _, truth in details),
            f"{x.half.label}: play {x.place + 1}" not in told,
            x.play.runs,
        ),
    )
    for span, about, truth in details:
        wrong = truth(best)
        reading.judge(span, wrong is None, f"{best.half.label}: {about}", [evidence(best)], wrong)
    return best


# A span, what it is about, and what gives the truth if a play differs from it.
_Detail = tuple[Span, str, Callable[[Moment], str | None]]


def _details(reading: Reading, match: Match) -> Iterator[_Detail]:
    """What is said of a play before the next one is named."""
    text, (at, end) = reading.text, match.span()
    until = following.start() if (following := ANY_EVENT.search(text, end)) else len(text)
    if runs := _RUNS.search(text, at, end):
        yield runs.span(), "runs on the play", functools.partial(_runs, int(runs[1] or 1))
    if match["event"] == "grand slam":
        yield (
            (end - len("grand slam"), end - len(" slam")),
            "runs on the play",
            functools.partial(_runs, 4),
        )
    if scorer := _SCORERS.match(text, end):
        runner = reading.words.at(scorer.start(1)).entity
        yield (
            scorer.span(1),
            "who scored",
            functools.partial(_scorer, runner.label if runner else None),
        )
    if outs := _OUTS.search(text, at, end) or reading.after(end, r"(?:off @p )?with (\d) outs?"):
        yield outs.span(1), "outs", functools.partial(_outs, int(outs[1]))
    if when := _inning(reading, at, until):
        yield when.span(), "inning", functools.partial(_when, number_of(when[0]))
        if half := re.compile(r" (top|bottom)(?: half)? of the $").search(text, 0, when.start()):
            yield half.span(1), "half", functools.partial(_half, half[1])
    off = _OFF.search(text, end, min(until, end + 50))
    pitcher = reading.words.at(off.start(1)).entity if off else None
    if off and isinstance(pitcher, Ballplayer) and pitcher.pitched:
        yield off.span(1), "pitcher", functools.partial(_pitcher, pitcher.label)
    score = _SCORE.search(text, end, until)
    follows = score and not _ANOTHER_MOMENT.search(text, end, score.start())
    if score and follows and (score["level"] or innings.says_score(reading, score)):
        exact = bool(re.fullmatch(r"[^,@]* (?:to make|made|making) it ", text[end : score.start()]))
        said = innings.score_in(score)
        yield score.span(), "the score after it", functools.partial(_score, said, exact)


def _runs(said: int, moment: Moment) -> str | None:
    return None if said in (moment.play.runs, moment.play.rbi) else counted(moment.play.runs, "run")


def _outs(said: int, moment: Moment) -> str | None:
    return None if moment.outs_before in (said, None) else str(moment.outs_before)


def _when(said: int, moment: Moment) -> str | None:
    return None if moment.half.inning == said else ordinal(moment.half.inning)


def _pitcher(said: str, moment: Moment) -> str | None:
    return None if moment.play.pitcher in (said, None) else moment.play.pitcher


def _scorer(said: str | None, moment: Moment) -> str | None:
    return None if said in moment.play.scorers else " and ".join(moment.play.scorers) or "nobody"


def _half(said: str, moment: Moment) -> str | None:
    truth = "bottom" if moment.half.home else "top"
    return None if said == truth else truth


def _score(said: list[int], exact: bool, moment: Moment) -> str | None:
    """Unless the play itself "made it" so, a writer may give the score later in the inning."""
    later = [moment] if exact else course.moments(moment.half)[moment.place :]
    fits = any(sorted(x.score) == said for x in later)
    return None if fits else f"{max(moment.score)}-{min(moment.score)}"


def _inning(reading: Reading, at: int, until: int) -> Match | None:
    """The one that leads in to the play, as in "led off the fifth with", or else the next."""
    named, until = innings.innings_in(reading), min(until, reading.scope.clause(at)[1])
    leading = [x for x in named if x.end() < at and _LEADS_IN.fullmatch(reading.text, x.end(), at)]
    return next(iter(leading or [x for x in named if at <= x.start() < until]), None)

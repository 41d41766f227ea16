"""Rules for one number and what it counts."""

import re
from collections.abc import Sequence

from d2t_jax.corpora.game import Entity, Player, Team
from d2t_jax.facts.claims import Evidence, Figure, cells_of
from d2t_jax.facts.reading import Match, Reading, Span, rule
from d2t_jax.sports.basketball.checking import figures, owners
from d2t_jax.sports.basketball.checking.figures import UNIT, column_of, period_near, shot_in

_WORDS = {"a": 1, "an": 1, "no": 0, "pair": 2, "couple": 2, "trio": 3, "dozen": 12, "twice": 2}
_BOUND = r"at least|more than|over|under|less than|fewer than|nearly|almost|about|around|top\w+|sub"
_EACH = re.compile(r" (?:each|both|apiece|a piece|matching|identical|pair of \d+ point) ")
_NO_COUNT = r"final|last|first(?: of)?|opening|within|lead to|between \d+ and"
_NEGATED = r"(?:failed to|not|n't|never)(?: \w+){1,4}"
_VERBS = {"scor": "PTS", "block": "BLK", "turn": "TO", "rebound": "REB", "assist": "AST"}


@rule(rf"(?P<n>\d+)(?: , (?P<o>\d+))?(?: ,)? and (?P<m>\d+) (?P<unit>{UNIT})")
def respectively(reading: Reading, match: Match) -> None:
    groups, who = [x for x in "nom" if match[x]], owners.owners(reading, match.span())
    if len(who) == len(groups) and reading.is_free(match.span()):
        for group, entity in zip(groups, who, strict=True):
            _count(
                reading, match.span(group), int(match[group]), column_of(match["unit"]), [entity]
            )


@rule(r"(?P<n>\d+(?:\.\d+)?) (?:percent|%)")
def percentage(reading: Reading, match: Match) -> None:
    span, game = match.span("n"), reading.game
    who = owners.owners(reading, match.span())
    if len(who) != 1 or owners.is_beyond(reading, span) or owners.is_partial(reading, span):
        return
    following = re.split(r" (?:and|,|while|to|compared) ", reading.text[match.end() :][:70])[0]
    earlier = reading.text[max(0, span[0] - 150) : span[0]]
    named = [x for x in map(shot_in, re.split(r"(?<= )(?:and|,|while)(?= )", earlier)) if x]
    listed = re.search(r" (?:rates|respectively) ", reading.text)
    shot = shot_in(following + " ") or ("FG" if following.startswith(" shooting") else None)
    kinds = [
        shot or (named or ["FG"])[-1],
        *(["FG", "FG3", "FT"] if listed or (named and not shot) else []),
    ]
    options = [figures.figure(game, who[0], f"{kind}_PCT") for kind in kinds]
    said = float(match["n"])
    fits = (
        x for x in options if x and _within(reading, span, said, x.value, slack="." in match["n"])
    )
    truth = next(fits, None)
    reading.count(span, truth.value if truth else round(said), truth or options[0])


@rule(
    r"(?:(?P<n>\d+|no|an?(?= (?:steal|block|assist|rebound|turnover|3 pointer|triple(?! d)"
    r"|trey)\w* ))"
    r"|(?P<word>pair|couple|trio|dozen)(?: of)?)"
    rf" (?:(?:more|bench|team|combined|total|big|efficient|\w+ (?:quarter|half)) )?(?P<unit>{UNIT})"
)
def counted(reading: Reading, match: Match) -> None:
    group = "n" if match["n"] else "word"
    span, column = match.span(group), column_of(match["unit"])
    shot = match[0] == "3 point" and not reading.after(match.end(), r"(?:, )?\d+ \w+|effort|outing")
    if shot or reading.after(
        match.end(), r"(?:lead|deficit|game|margin|advantage|mark|play|guard|than|blocked)"
    ):
        return
    if (
        column == "FGA"
        and reading.after(match.end(), "from")
        and (kind := shot_in(reading.text[match.end() :][:25]))
    ):
        column = f"{kind}A"
    if match["unit"] == "shots" and reading.before(
        span[0], r"(?:block|swat|reject)\w*(?: \w+){0,3}"
    ):
        column = "BLK"
    if reading.before(span[0], r"miss\w+(?: all)?(?: \w+)?"):
        return
    said = _WORDS[match[group]] if match[group] in _WORDS else int(match[group])
    who = owners.owners(reading, match.span())
    if who and re.fullmatch(r"F[GT]3?[MA]", column):
        made = reading.before(
            span[0], r"(?:ma[dk]\w+|hit\w*|sank|drain\w+|nail\w+|connect\w+ on)(?: \w+)?"
        )
        tried = reading.before(span[0], r"(?:attempt\w+|shot|took|on)(?: \w+)?")
        kinds = (
            "M" if made or "made" in match[0] else "A" if tried else column[-1] + "MA"
        )  # "Ten free throws" is either.
        column = _fitting(reading, who, [column[:-1] + kind for kind in kinds], said)
    _count(reading, span, said, column, who)


def _fitting(reading: Reading, who: Sequence[Entity], columns: list[str], said: int) -> str:
    """The first column that holds the number, or else the first."""
    found = (figures.combined(reading.game, who, column) for column in columns)
    return next(
        (c for c, x in zip(columns, found, strict=True) if x and x.value == said), columns[0]
    )


@rule(
    r"(?P<verb>scor\w+|added|adding|chipp\w+ in(?: with)?|contribut\w+|with|had|for|dropp\w+"
    r"|pour\w+ in"
    r"|high(?: of)?|turn\w+ (?:it|the ball) over|commit\w+|forc\w+|to|'s?)(?: just| only)? "
    r"(?P<n>\d+)"
    r"(?= (?:[,.]|and (?!\d+ (?:points|,))|of (?:his|their) own|off the|on \d|in \d|for |each"
    r"|apiece"
    r"|times|as |while |in the|from @|by (?:the )?@))"
)
def bare(reading: Reading, match: Match) -> None:
    """A number with no noun counts what the last one did, or else points."""
    span = match.span("n")
    if (
        not reading.is_free(span)
        or match["n"] == "1"
        or reading.before(match.start(), "lead|deficit")
    ):
        return
    units = re.findall(rf" \d+ ({UNIT})(?= )", reading.text[: span[0]])
    who = owners.owners(reading, span)
    column = next((x for stem, x in _VERBS.items() if match["verb"].startswith(stem)), None)
    if column is None and (" times " in reading.text[span[1] :][:8] or not who):
        return
    if column is None and isinstance(who[0], Team) and not units:
        return
    if column is None and match["verb"] in ("to", "for") and isinstance(who[0], Player):
        return
    options = [column] if column else [*map(column_of, units[::-1]), "PTS"]
    options = options if column or isinstance(who[0], Team) else ["PTS", *options]
    _count(reading, span, int(match["n"]), _fitting(reading, who, options, int(match["n"])), who)


def _within(reading: Reading, span: Span, said: float, value: int, *, slack: bool = False) -> bool:
    """Whether a value fits a number, with any "over" or "nearly" before it."""
    bound = reading.before(span[0], rf"(?P<how>{_BOUND})")
    if reading.after(span[1], r"plus|or more|(?:\w+ )or (?:more|better)"):
        return value >= said
    if not bound or bound.string[: bound.start()].endswith(("ball", " it")):
        return abs(value - said) <= 0.5 * slack
    if bound["how"] in ("nearly", "almost", "about", "around"):
        return abs(value - said) <= max(1, 0.1 * said)
    return value <= said if re.match("under|less|fewer|sub", bound["how"]) else value >= said


def _count(reading: Reading, span: Span, said: int, column: str, who: Sequence[Entity]) -> None:
    game, clause = reading.game, reading.scope.words(span[0])
    if (
        not who
        or owners.is_beyond(reading, span)
        or reading.before(span[0], f"{_NO_COUNT}|{_NEGATED}")
    ):
        return
    group = owners.group_of(reading, span)
    if (
        isinstance(who[0], Team)
        and re.search(r" (?:players?|starters?|scorers?|no 1|nobody) ", clause)
        and group != "starters"
    ):
        return
    if owners.is_partial(reading, span):
        period = period_near(reading, span[0], owners.phrase(reading, span))
        by = reading.before(span[0], r"(?:by|down|up|than|trailing)(?: \w+){0,2}")
        if period and column == "PTS" and isinstance(who[0], Team) and not (group or by):
            reading.count(span, said, figures.points(who[0], period))
        return
    if len(who) == 1 and isinstance(who[0], Player) and not who[0].played:
        evidence = [Evidence(who[0].label, column, "N/A")]
        reading.judge(span, said == 0, f"{who[0].label}: {column}", evidence, "did not play")
        return
    truth = figures.combined(game, who, column, group)
    if len(who) > 1 and not re.search(r" combin\w+ | together | between them ", reading.text):
        each = [x for entity in who if (x := figures.figure(game, entity, column))]
        wrong = [x for x in each if not _within(reading, span, said, x.value)]
        if each and (_EACH.search(reading.text) or not wrong):
            truth = (wrong or each)[0]._replace(cells=cells_of(*each))
        elif not (truth and truth.value == said):
            truth = _one_of(each, said)
    if truth and _within(reading, span, said, truth.value):
        reading.count(span, truth.value, truth)
    elif not truth or not _may_be_partial(reading, who[0], column, said, truth.value):
        reading.count(span, said, truth)


def _may_be_partial(reading: Reading, who: Entity, column: str, said: int, whole: int) -> bool:
    """Whether a number that is too small is likelier a part's than a mistake."""
    if isinstance(who, Team) and said < 0.6 * whole:
        return column == "PTS" or bool(re.search(r" (?:none|each|no 1|nobody|from) ", reading.text))
    return said < whole and owners.narrates(reading)


def _one_of(each: Sequence[Figure], said: int) -> Figure | None:
    """Nothing says whose it is, so it is the figure of whoever has it."""
    return next((x for x in each if x.value == said), None)


RULES = (respectively, percentage, counted, bare)

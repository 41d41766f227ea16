"""Other readings of a sentence's numbers, for when its grammar gives none that fits.

A true text nearly always has a reading that fits the table. So before a number is marked, it is
tried as a figure of each player or team that the sentence is about, in each measure that the
sentence hints at. A guess can only support a number. It never contradicts one.
"""

import re
from collections.abc import Hashable, Iterator, Sequence

from d2t_jax.corpora.game import Entity, Player, Team
from d2t_jax.facts.game_facts import Key
from d2t_jax.facts.reader.games.sentence import GameSentence, number_in
from d2t_jax.facts.reader.games.statements import Said, Sense, Span, Statement, key

Reading = tuple[Sequence[Said], Sense]
_Owner = tuple[Sequence[Entity], str]  # Some players or teams together, and a group of theirs.
_NUMBER = r"\d+ [12]/3|\d*\.\d+|\d+:\d\d|\d+"
_TOGETHER = r"combin\w+|together|between them|accounted for|adds? up to"
_OF_A_PLAY = r"(?:\w+ ){0,2}?(?!{unit}){event}|{score_unit} {event}|out"  # As in "two[-run homer]".
_COUNTS = "(?!{score_unit} ){unit}"
_A_SIDE = "{group}|offense|defense|unit|team|squad|side"


def for_wrong(s: GameSentence, statement: Statement) -> Iterator[Reading]:
    """Yields other readings of a statement that the grammar has read, and that does not fit.

    One figure with a noun keeps its measure, and changes only an owner or a period that is in
    doubt. A bare one may be read afresh, and so may two together, which seldom fit by chance.
    """
    sense, said = statement.senses[0], statement.said
    about, span = sense.keys[0], (said[0].span[0], said[-1].span[1])
    if about.operation == "margin":
        changes = s.before(span[0], "(?:{changes_lead}|into) (?:an?|the|their)(?: early)?")
        periods = () if changes else _periods(s)
        yield from ((said, Sense([x])) for x in _leads(s, periods) if changes or periods)
    if about.operation != "value":
        return
    is_figure = not isinstance(said[0].value, str | bool)
    if about.subjects and all(x.subjects == about.subjects for x in sense.keys):
        meant = [s.game.entities[x] for x in about.subjects]
        for who, group in _rivals(s, said[0].span, meant) if is_figure else _namesakes(s, meant):
            labels = tuple(x.label for x in who)
            keys = [x._replace(subjects=labels, scope=group or x.scope) for x in sense.keys]
            yield said, Sense(keys)
        yield from ((said, other) for other in _other_scopes(s, span, sense) if is_figure)
    if is_figure and len(said) == 1 and _may_be_another(s, span, about.measure):
        yield from for_unread(s, span)
    elif is_figure and len(said) == 2 and not statement.is_firm:
        # Nearly any pair is some stretch of play, so one with a period of its own is not moved.
        yield from (x for x in for_unread(s, span) if len(x[0]) == 2 or not about.scope)


def for_unread(s: GameSentence, span: Span) -> Iterator[Reading]:
    """Yields readings of the one or two numbers in a span, the likeliest first."""
    found = [x for x in s.all(_NUMBER) if span[0] <= x.start() < span[1]]
    if len(found) == 1 and not (words := found[0][0]).replace(" ", "").replace("/", "").isdecimal():
        yield from _verbatim(s, found[0].span(), words)
    elif len(found) == 1 and not s.after(found[0].end(), _OF_A_PLAY):
        said = [Said(found[0].span(), number_in(found[0][0]))]
        yield from ((said, Sense([about])) for about in _figures(s, found[0].span()))
    elif len(found) == 2 and all(x[0].isdecimal() for x in found):
        values = [Said(x.span(), int(x[0])) for x in found]
        yield from ((values, Sense(keys)) for keys in _pairs(s, span))
        is_a_score = s.after(found[0].end(), "-|to")
        both = [Said(span, (values[0].value, values[1].value))]
        yield from ((both, Sense([x])) for x in _hinted(s, span, "score") if is_a_score)


def _other_scopes(s: GameSentence, span: Span, sense: Sense) -> Iterator[Sense]:
    """Yields a sense for each owner or all together, in a named period, or without a far group."""
    yield Sense(sense.keys, is_each=not sense.is_each)
    (about, *others), near = sense.keys, (span[0] - 30, span[1] + 30)
    if about.measure == s.vocabulary.score and not (about.scope or others):
        yield from (Sense([about._replace(scope=period)]) for period in _periods(s))
    if about.scope in s.vocabulary.groups and not s.within(near, "{group}"):
        yield Sense([x._replace(scope="") for x in sense.keys])


def _may_be_another(s: GameSentence, span: Span, measure: str) -> bool:
    """Returns whether a number may be a whole side's, or count something else than was read."""
    kinds = s.vocabulary.attempts
    is_plain = any(measure in (x.made, x.tried, x.percent) for x in [*kinds.values()][-1:])
    others = {name: kind.words for name, kind in [*kinds.items()][:-1]}
    is_bare = s.text[span[0]].isdecimal() and s.after(span[1], r"[,.]|apiece|each|in \d+")
    return bool(
        (
            is_bare
            and measure == s.vocabulary.ranked
            and not s.within((0, span[0]), "scor\\w+|points")
        )
        or s.before(span[0], rf"(?:{_A_SIDE}) (?:that|which)(?: \w+){{1,2}}")
        or s.after(span[1], "{unit} (?:attack|offense)")
        or (
            is_plain and s.after(span[1], r"shots|[.]|percent \)") and s.named(others, (0, span[0]))
        )
    )


def _namesakes(s: GameSentence, meant: Sequence[Entity]) -> Iterator[_Owner]:
    """Yields the other players with the same name, and each of several who were read as one."""
    same = (x for x in s.game.players if x.name == meant[0].name and x is not meant[0])
    yield from (([x], "") for x in same)
    is_listed = len(meant) > 1 and s.anywhere("@p , and @p") and not s.anywhere("@p , @p")
    yield from [(meant[-1:], "")] * bool(is_listed)


def _rivals(s: GameSentence, span: Span, meant: Sequence[Entity]) -> Iterator[_Owner]:
    """Yields those whose figure a number may be, if the grammar's choice is not named beside it."""
    at, game, first = span[0], s.game, meant[0]
    yield from _namesakes(s, meant)
    named = [(x.start(), s.words.at(x.start()).entity) for x in s.all("@[pt]")]
    own = max((start for start, x in named if x in meant and start < at), default=0)
    is_named = any(x in meant for _, x in named)
    if isinstance(first, Player):
        recent = [] if is_named else s.recent[-2 if s.anywhere("he|his") else -4 :]
        yield from (([x], "") for x in recent if isinstance(x, Player))
        yield from (([x], "") for start, x in named if x and own < start < at)
        yield from [(meant[-1:], "")] * bool(len(meant) > 1 and s.before(at, r"who \w+"))
        is_remote = s.within((own, at), r", \w+ing to \w+|that|which") or s.in_clause(at, _A_SIDE)
        yield from (([game.team(first)], x) for x in ("", *_groups(s)) if is_remote)
    elif not any(isinstance(x, Team) and start < s.scope.clause(at)[1] for start, x in named):
        yield [game.opponent(first)], ""
    if s.within((own, s.scope.clause(at)[1]), _TOGETHER):
        yield from _together(s, at)


def _groups(s: GameSentence) -> list[str]:
    return [name for name, _ in s.named(s.vocabulary.groups, (0, len(s.text)))]


def _together(s: GameSentence, at: int) -> Iterator[_Owner]:
    """Yields both teams, and the last two, three or more players who were named."""
    yield s.game.teams, ""
    players = dict.fromkeys(x.label for x in (*s.recent, *s.words.entities(0, at)))
    who = [x for x in map(s.game.entities.get, players) if isinstance(x, Player)]
    yield from ((who[-count:], "") for count in range(2, min(len(who), 5) + 1))


def _owners(s: GameSentence, span: Span) -> Iterator[_Owner]:
    """Yields whose figure a number may be, where the grammar could not say."""
    at, end = span
    subjects = [x for x in s.subjects(at) if isinstance(x, Player)]
    earlier = [x for x in s.words.entities(0, at) if isinstance(x, Player)]
    near = [*subjects, *earlier[-1:], *s.words.entities(end, end + 20)]
    if not s.within((0, at), "@[ptx]"):
        near += [x for x in s.recent if isinstance(x, Player)][-1:]
    yield from (([x], "") for x in near if isinstance(x, Player) and x.played)
    if s.anywhere(_TOGETHER):
        yield from _together(s, at)
    first = s.team(at) or s.game.teams[0]
    for team in (first, s.game.opponent(first)):
        yield from (([team], group) for group in (*_groups(s), ""))


def _measures(s: GameSentence, span: Span) -> list[str]:
    """Returns what the noun after a number counts, or else what its neighbours speak of."""
    vocabulary = s.vocabulary
    if noun := s.after(span[1], "(?:of (?:them|those|which) )?(?P<unit>{unit})"):
        return [*vocabulary.counted_in(noun["unit"])]
    cues = [(x.start(), vocabulary.counted_in(x[0])) for x in s.all("{unit}")]
    for field in ("verbs", "topic", "hints"):
        words = {name: getattr(x, field) for name, x in vocabulary.measures.items()}
        for name, cue in s.named(words, (0, len(s.text))):
            cues.append((cue.start(), tuple(x for x in words if words[x] == words[name])))
    cues.sort()
    before = [own for at, own in cues if at < span[0]][-2:]
    after = [own for at, own in cues if at > span[0]][:1]
    near = [measure for own in (*after, *reversed(before)) for measure in own]
    return [*filter(None, [vocabulary.ranked]), *near]


def _attempted(s: GameSentence) -> list[str]:
    """Returns the kinds of attempt that a sentence names, and the plainest if it has any noun."""
    kinds = s.vocabulary.attempts
    named = [x for x, _ in s.named({x: y.words for x, y in kinds.items()}, (0, len(s.text)))]
    return [*named, *[*kinds][-1:] * bool(s.anywhere("{attempt_noun}|percent|%"))]


def _periods(s: GameSentence) -> list[str]:
    """Returns the periods that a sentence names, or all of them if it only says "the period"."""
    periods = s.vocabulary.periods
    named = [x for x, _ in s.periods((0, len(s.text)))]
    # "The third" may be the quarter or the score at its end.
    ends = {periods[name].columns[-1:] for name in named}
    named += [x for x in periods if s.vocabulary.is_break(x) and periods[x].columns[-1:] in ends]
    innings = [str(number_in(x[0])) for x in s.all("{nth}") if s.vocabulary.events]
    return named + innings or [*periods] * bool(s.anywhere("{period_noun}|rest of the way"))


def _figures(s: GameSentence, span: Span) -> Iterator[Key]:
    vocabulary, measures = s.vocabulary, _measures(s, span)
    score, periods = vocabulary.score, _periods(s)
    has_noun = s.after(span[1], "{unit}") and not s.after(span[1], "{attempt_noun}")
    named = vocabulary.attempts if s.before(span[0], "{makes}") else _attempted(s)
    kinds = [] if has_noun else [vocabulary.attempts[x] for x in named]
    is_percent = s.anywhere("percent|%")
    measures += [x for y in kinds for x in ([y.percent] if is_percent else [y.made, y.tried])]
    counts = [x for x in dict.fromkeys(measures) if vocabulary.measures[x].kind == "number"]
    for who, group in _owners(s, span):
        has_role = isinstance(who[0], Player) or s.anywhere("{allows}|{group}|bullpen|staff")
        own = (x for x in counts if has_role or not vocabulary.measures[x].of)
        yield from (key(who, measure, group) for measure in own)
        if score in counts and not group and len(who) == 1:
            yield from (key(who, score, period) for period in periods)
        if s.anywhere(r"miss\w+"):
            yield from (key(who, kind.tried, group, "missed") for kind in kinds)
        if isinstance(who[0], Team) and not group and s.anywhere("none|nobody|no"):
            yield from (key(who, measure, "", "highest") for measure in counts)
    if s.within((span[0] - 30, span[1] + 20), "{standing}|{margin}") and not s.after(
        span[1], _COUNTS
    ):
        yield from _leads(s, periods if s.in_clause(span[0], "{at_break}") else ())
    if s.before(span[0], "by") or s.after(span[1], "{score_unit} game"):
        yield from (key([], score, period, "margin") for period in (*periods, ""))
    if s.after(span[1], r"(?:\w+ )?(?:more|fewer|less)"):
        yield from (key([], measure, "", "margin") for measure in counts)
    yield from _hinted(s, span, "number")


def _leads(s: GameSentence, periods: Sequence[str]) -> Iterator[Key]:
    """Yields the margins at the breaks that are named, or else at any break or moment."""
    vocabulary = s.vocabulary
    breaks = [x for x in vocabulary.periods if vocabulary.is_break(x)]
    for period in [x for x in periods if x in breaks] if periods else [*breaks, ""]:
        yield key([], vocabulary.score, period, "margin")
    yield from () if periods else [key([], "any_lead")]


def _hinted(s: GameSentence, span: Span, kind: str) -> Iterator[Key]:
    """Yields the facts of the whole game that have hints in a sentence, away from any break."""
    clause = s.scope.clause(span[0])
    periods = s.periods(clause)
    is_at_break = any(s.before(x.start(), "(?:at|after)(?: the)?") for _, x in periods)
    for name, measure in s.vocabulary.measures.items():
        if measure.kind == kind and measure.hints and s.anywhere(measure.hints):
            yield from [key([], name)] * (not is_at_break)


def _pairs(s: GameSentence, span: Span) -> Iterator[Sequence[Key]]:
    vocabulary, teams = s.vocabulary, s.game.teams
    kinds = vocabulary.attempts.values()
    for who, group in _owners(s, span):
        yield from ([key(who, x, group) for x in pair] for pair in vocabulary.pairs)
        for kind in kinds:
            yield [key(who, kind.made, group), key(who, kind.tried, group)]
            if s.anywhere(r"miss\w+"):
                yield [key(who, kind.tried, group, "missed"), key(who, kind.tried, group)]
    if len(groups := _groups(s)) == 2:
        yield from ([key(team, vocabulary.score, x) for x in groups] for team in teams)
    scopes = [*_periods(s), *groups]
    options = [(vocabulary.score, x) for x in scopes or [""] * (not _is_contest(s, span))]
    options += [
        (x, "")
        for x in _measures(s, span)
        if x != vocabulary.score and not vocabulary.measures[x].of
    ]
    for measure, scope in options:
        yield from ([key(x, measure, scope) for x in order] for order in (teams, teams[::-1]))


def _is_contest(s: GameSentence, span: Span) -> bool:
    """Returns whether a pair follows a verb such as "outrebounded", and so is no final score."""
    others = (x for name, x in s.vocabulary.measures.items() if name != s.vocabulary.score)
    return any(x.outdoes and s.in_clause(span[0], x.outdoes) for x in others)


def _verbatim(s: GameSentence, span: Span, words: str) -> Iterator[Reading]:
    """Yields readings of a number such as ".324", "58.8" or "3:37"."""
    value: Hashable = re.sub(r"^0(?=\.\d{3})", "", words)
    texts = [x for x, y in s.vocabulary.measures.items() if y.kind == "text" and y.hints]
    for who in ([], *(who for who, _ in _owners(s, span))):
        for measure in (x for x in texts if s.anywhere(s.vocabulary.measures[x].hints)):
            yield [Said(span, value)], Sense([key(who, measure)])
    if ":" not in words and s.after(span[1], "percent|%"):
        said = [Said(span, float(words), "rounded")]
        yield from ((said, Sense([about])) for about in _figures(s, span))

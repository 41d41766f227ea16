"""Finds comparisons: a margin, the team that had more, and a player's place among others."""

from collections.abc import Iterator, Sequence

from d2t_jax.corpora.game import Player, Team
from d2t_jax.facts.game_facts import WHOLE_GAME
from d2t_jax.facts.reader.games import owners
from d2t_jax.facts.reader.games.counts import kind_named
from d2t_jax.facts.reader.games.sentence import Found, GameSentence, finds, number_in, spans
from d2t_jax.facts.reader.games.statements import Lack, Said, Sense, Statement, key, single

_NO_MOMENT = Lack("a moment that the table lacks", "absent", is_figure=True)
_PASSIVE = r"(?:were|was|being|been|got|getting)(?: \w+ly| also| then)?"
_LED = r"(?:the |all |his )?(?:way|team|charge|@t|scoring|scorers|players|{group})"
_NO_RANK = r"second|third|season|for the|help\w*|@x|to|while"
_MARGIN_NOUN = (
    "(?P<noun>win|victory|loss|defeat|lead|deficit|advantage|margin|game|edge|cushion|hole)"
)
_OUTDID = r"out ?\w+(?:ed|ing|hit)"
_MARGIN_VERB = (
    rf"(?P<verb>won|win|lost|led|lead|leading|trail\w+|ahead|down|up|{_OUTDID}|beat|defeat\w+)"
)
_AMOUNT = r"(?:just |only )?(?P<m>\d+|a(?= {score_unit}))(?! -| of | point (?!s))(?: {unit})?"
_EARLIER_LEAD = (
    r" (?:by )?\d+(?: - \d+)? (?:at|after) (?:\w+ ){1,3}and"  # "led[ 9-2 at the half and]"
)
_A_MARGIN = r"(?P<n>\d+) {score_unit}(?<!s) (?:\w+ ){0,2}?" + _MARGIN_NOUN  # "a 12-point win"
_BY_A_MARGIN = (
    f"{_MARGIN_VERB}(?: (?:the )?@t| them| the game|{_EARLIER_LEAD})? by {_AMOUNT}"  # "won by 12"
)
# As in "the lead stood at 12" or "cut the deficit to 12".
_STOOD_AT = r"(?P<gap>{margin}) (?:\w+ ){0,2}?(?:was|at|to|reached) (?P<o>\d+)(?! -| to \d)"
_HAS_LEAD = "(?P<takes>took|held|built|carried|had)"
_OVER_A_PERIOD = r"(?= the (?:\w+ {period_noun}|{nth}{ends_period}))"
_AHEAD = f"(?P<ahead>led|(?:(?<=were )|(?<=was ))(?:up|ahead)|{_HAS_LEAD}|won{_OVER_A_PERIOD})"
_BEHIND = f"trailed|(?<=were )(?:down|behind)|lost{_OVER_A_PERIOD}"
_HIGH = "(?P<high>(?P<of>team|game|{group}) (?:high|best|leading))"  # "a team-high 20"
_LEADS = rf"(?P<verb>led|lead|leading|paced|pacing|spearheaded)(?= by (?:\S+ ){{0,6}}@p| {_LED} )"
_TOP_SCORER = "high point man|top scorer|(?:(?<=' )|(?<='s ))leading scorer(?! @p)"


@finds(f"{_A_MARGIN}|{_BY_A_MARGIN}|{_STOOD_AT}")
def margin(s: GameSentence, match: Found) -> Iterator[Statement]:
    """Finds how far apart the teams were, at the end or in a period."""
    group, at, vocabulary = next(x for x in "nmo" if match[x]), match.start(), s.vocabulary
    span, word = match.span(group), match.span({"n": "noun", "m": "verb", "o": "gap"}[group])
    is_final = match["noun"] in ("win", "victory", "loss", "defeat")
    near = span[0] if s.before(span[0], "and by") else at
    within = (span[0], len(s.text)) if near > at else s.scope.clause(at)
    period = owners.Scoped() if is_final else owners.period_near(s, near, within)
    scope = owners.Scoped() if is_final else period or owners.group_of(s, at)
    is_standing = s.within(word, "{standing}|{margin}|game") or s.anywhere("and overtime")
    is_at_break = (
        period and vocabulary.is_break(period.name) and s.in_clause(at, "{at_break}|half ?time")
    )
    topic = s.named({key: x.topic for key, x in vocabulary.measures.items()}, word)
    is_here = is_final and s.in_clause(at, "(?:over|to) the @t")
    is_beyond = (owners.is_beyond(s, span) and not is_here) or s.before(at, r"aveng\w+ \w+")
    about = key([], topic[0][0] if topic else vocabulary.score, scope.name, "margin")
    is_sure = not is_standing or bool(is_at_break)
    senses = [] if is_beyond or not (is_sure or period) else [Sense([about], is_sure)]
    # The word for who was ahead is left to be judged by itself.
    cues = [(at, word[0] - 1) if match["n"] else (word[1] + 1, match.end()), *scope.cues]
    yield Statement([Said(span, number_in(match[group]))], senses, cues, _NO_MOMENT)


def outdid(s: GameSentence) -> Iterator[Statement]:
    """Finds words such as "out-rebounded", by which one team had more of something."""
    words = {key: x.outdoes for key, x in s.vocabulary.measures.items()}
    battles = [
        (owners.category(s, x.start()).name, x) for x in s.all("w[io]n(?:ning)? that battle")
    ]
    for measure, match in (*s.named(words, (0, len(s.text))), *(x for x in battles if x[0])):
        at, subjects = match.start(), s.subjects(match.start())
        if not subjects or not isinstance(subjects[0], Team) or s.is_elsewhere(at):
            continue
        period, group = owners.period_near(s, at, s.scope.clause(at)), owners.group_of(s, at)
        is_unplaced = measure == s.vocabulary.score and not (period or group)
        is_unplaced = is_unplaced or bool(s.after(match.end(), "(?:its|their)(?: own)? {group}"))
        if not (is_unplaced or (period and group) or s.in_clause(at, "{narrowed}")):
            is_passive = s.before(at, _PASSIVE) and match[0].startswith("out")
            about, cues = (
                key(subjects[0], measure, (period or group).name, "edge"),
                (period or group).cues,
            )
            yield single(match.span(), -1 if is_passive else 1, about, *cues)._replace(lack=None)


@finds(f"{_AHEAD}|{_BEHIND}")
def ahead(s: GameSentence, match: Found) -> Iterator[Statement]:
    """Finds who was ahead, as in "led at halftime" or "won the third quarter"."""
    (at, end), subjects = match.span(), s.subjects(match.start())
    if len(subjects) != 1 or not isinstance(subjects[0], Team) or s.anywhere("at 1 point"):
        return
    is_over_a_period = match[0] in ("won", "lost")
    amount = r"(?:\d+ - \d+ |by \d+ (?:{unit} )?|(?:the )?@t (?:\d+ - \d+ |by \d+ (?:{unit} )?)?)?"
    link = r"an? (?:\S+ ){0,3}(?P<lead>lead|advantage) " if match["takes"] else amount
    when = s.after(end, "the" if is_over_a_period else f"{link}(?:at|after|into|entering)")
    period = when and owners.period_near(s, end, (end, min(end + 70, s.scope.clause(at)[1])))
    if not (when and period) or s.is_elsewhere(at):
        return
    if is_over_a_period or s.vocabulary.is_break(period.name):
        about = key(subjects[0], s.vocabulary.score, period.name, "edge")
        cues = [*period.cues, *([when.span("lead")] if match["takes"] else [])]
        yield single(match.span(), 1 if match["ahead"] else -1, about, *cues)._replace(lack=None)


_CONTEST = r"battle (?:on|of) the \w+|(?:\w+ ){0,3}?{a_contest}"  # "[the] rebounding battle".


@finds(rf"(?:(?P<won>{{wins_contest}})|lost|los(?:e|ing)) the (?P<what>{_CONTEST})")
def contest(s: GameSentence, match: Found) -> Iterator[Statement]:
    """Finds who had more of something, as in "lost the rebounding battle" or "owned the glass"."""
    measures = s.vocabulary.measures
    named = s.named({x: y.topic for x, y in measures.items() if y.outdoes}, match.span("what"))
    yield from _edge(s, match, named[0][0], bool(match["won"])) if named else ()


@finds(r"(?:held|had|holding|enjoyed|with|built) an? (?:\S+ ){0,5}?(?P<edge>edge|advantage)")
def advantage(s: GameSentence, match: Found) -> Iterator[Statement]:
    """Finds who had more of something, as in "held a 48-45 edge in rebounds"."""
    category = owners.category(s, match.start("edge"))
    is_beside = category and abs(category.cues[0][0] - match.start("edge")) < 22
    if is_beside and s.vocabulary.measures[category.name].outdoes:
        edges = _edge(s, match, category.name, True)
        yield from (x._replace(said=[Said(match.span("edge"), 1)]) for x in edges)


@finds(r"(?:(?P<more>more)|fewer) (?P<unit>{unit})|shot (?:(?P<better>better)|worse)")
def more_than(s: GameSentence, match: Found) -> Iterator[Statement]:
    """Finds a team with more or less of something, as in "made more threes than the Foxes"."""
    than = s.within((match.end(), len(s.text)), r"than (?:{the_team}|the(?:ir)? {opponent})")
    if than and not s.within((match.end(), than.start()), r"\d+|@p|;"):
        if match["unit"]:
            own = s.vocabulary.counted_in(match["unit"])
            measures = [x for x in own if not s.vocabulary.measures[x].of]
        else:
            kinds, kind = s.vocabulary.attempts, kind_named(s, (match.end(), than.start())).name
            measures = [x.percent for name, x in reversed(kinds.items()) if kind in ("", name)]
        for measure in measures[:1]:
            yield from _edge(s, match, measure, bool(match["more"] or match["better"]))


def _edge(s: GameSentence, match: Found, measure: str, is_more: bool) -> Iterator[Statement]:
    """Yields that the subject had more or less of a measure, if it is a team and the whole game."""
    at, subjects = match.start(), s.subjects(match.start())
    is_narrowed = owners.is_partial(s, match.span()) or s.in_clause(at, "{part_of_play}|{group}")
    is_narrowed = is_narrowed or s.before(at, r"(?:not|n't)(?: \w+){0,3}")
    is_a_team = len(subjects) == 1 and isinstance(subjects[0], Team)
    if is_a_team and not (is_narrowed or s.is_elsewhere(at)):
        about = key(subjects[0], measure, "", "edge")
        yield single(match.span(), 1 if is_more else -1, about)._replace(lack=None)


@finds(r"(?:tied|even|knotted|deadlocked|knot it|tie it) at (?P<n>\d+)(?! -)")
def level(s: GameSentence, match: Found) -> Iterator[Statement]:
    """Finds a tie at a break, as in "even at 17 after one"."""
    at = match.start()
    period = owners.period_near(s, at, s.scope.clause(at))
    if period and s.vocabulary.is_break(period.name) and not s.is_elsewhere(at):
        is_sure = bool(s.after(match.end(), "(?:apiece )?{at_break}"))
        senses = [
            Sense([key(s.game.teams, s.vocabulary.score, period.name)], is_sure, is_each=True)
        ]
        yield Statement([Said(match.span("n"), int(match["n"]))], senses, [match.span()])


def _players(s: GameSentence, match: Found) -> list[Player]:
    """Returns those whom the words are about, unless they speak of other games or of a period."""
    if (
        not s.vocabulary.ranked
        or s.is_elsewhere(match.start())
        or owners.is_partial(s, match.span())
    ):
        return []
    return [player for player in s.players(match.start()) if player.played]


@finds(f"{_HIGH}|{_LEADS}|{_TOP_SCORER}")
def leader(s: GameSentence, match: Found) -> Iterator[Statement]:
    """Finds a player who had the most, as in "led the team" or "a game-high 30 points"."""
    (at, end), who = match.span(), _players(s, match)
    if s.after(end, r"(?:the )?(?:@t|team) (?:to|past|over|back)") or s.before(at, _NO_RANK):
        return
    if passive := s.after(end, r"by (?:\S+ ){0,6}?@p(?:(?: , @p)*(?: ,)? and @p)?"):
        is_of_some = s.within((0, at), "other|players|{group}|run")
        named = s.words.entities(end, passive.end()) if who and not is_of_some else []
        who = [x for x in named if isinstance(x, Player) and x.played]
    elif match["verb"] not in (None, "leading") and who != [*s.subjects(at)]:
        return
    if who:
        scope, (measures, cues) = _rivals(s, match), _ranked_by(s, match)
        senses = [Sense([key(who, x, scope.name, "rank")], x == measures[-1]) for x in measures]
        cues = [*cues, *scope.cues, *spans(s.after(end, "the (?:way|charge|team)"))]
        yield Statement([Said(match.span(), 1)], senses, cues)


def _rivals(s: GameSentence, match: Found) -> owners.Scoped:
    (at, end), groups = match.span(), s.vocabulary.groups
    everyone = s.before(at, "game 's") or s.after(end, "all (?:scorers|players)")
    if match["of"] == "game" or everyone:
        return owners.Scoped(WHOLE_GAME, spans(everyone))
    later = match["verb"] and s.after(end, r"(?:(?!with|and)\S+ ){0,5}{group}")
    found = s.named(groups, later.span() if later else match.span())
    return owners.Scoped(found[0][0], [found[0][1].span()]) if found else owners.Scoped()


def _ranked_by(s: GameSentence, match: Found) -> tuple[Sequence[str], list[tuple[int, int]]]:
    """Returns what a lead is in: as the words say, or else what is counted first or the score."""
    (at, end), vocabulary = match.span(), s.vocabulary
    own = r"(?:tying )?(?:of |with )?\d+ " if match["high"] else r"(?:\S+ ){0,3}in "
    named = s.after(end, own + "(?P<unit>{unit})") or s.before(
        at, r"(?:'s?|his) \d+ (?P<unit>{unit})(?: were an?| was an?)?"
    )
    if named:
        return vocabulary.counted_in(named["unit"])[:1], [named.span("unit")]
    verbs = {name: x.hints for name, x in vocabulary.measures.items() if x.kind == "number"}
    if match["high"] and (hinted := s.named(verbs, (at - 16, at))):
        return [hinted[0][0]], []
    topic = s.after(end, r"(?:\S+ ){0,3}in \w+ing")
    if topic and (
        found := s.named({k: x.topic for k, x in vocabulary.measures.items()}, topic.span())
    ):
        return [found[0][0]], [found[0][1].span()]
    first = None if match["high"] else s.after(end, r"(?:\S+ ){0,8}?\d+ (?P<unit>{unit})")
    return [*(vocabulary.counted_in(first["unit"])[:1] if first else ()), vocabulary.ranked], []


@finds(r"(?P<place>second|third|fourth)(?= on the team| in scoring(?! in))")
def placed(s: GameSentence, match: Found) -> Iterator[Statement]:
    if who := _players(s, match):
        yield single(
            match.span(), number_in(match[0]), key(who[:1], s.vocabulary.ranked, "", "rank")
        )


@finds(
    r"(?:was|were) next|(?:right|close|just) behind(?: him)?|followed(?= with| up with| him| suit)"
)
def follower(s: GameSentence, match: Found) -> Iterator[Statement]:
    """Finds one who follows the last player named. They are team-mates, and he scored no more."""
    who, at = _players(s, match), match.start()
    named = [x for x in s.words.entities(0, at) if isinstance(x, Player) and x not in who]
    last = [x for x in named or s.previous if isinstance(x, Player) and x.played][-1:]
    if not who or not last or last[0] is who[0] or s.after(match.end(), "@p"):
        return
    if last[0].home != who[0].home:
        if s.game.team(who[0]) not in s.words.entities():
            name = s.text.rfind("@p", 0, at)
            span = (name, name + 2) if name > 0 else match.span()
            yield single(span, s.game.team(last[0]).label, key(who[0], "team"))
    elif not match[0].startswith("followed"):
        about = key([who[0], last[0]], s.vocabulary.ranked, "", "edge")
        yield Statement([Said(match.span(), 0, "most")], [Sense([about])])

"""Finds two numbers together: "7-of-12" attempts, the final score, or both teams' figures."""

from collections.abc import Iterator, Sequence

from d2t_jax.corpora.game import Player, Team
from d2t_jax.facts.reader.games import owners
from d2t_jax.facts.reader.games.counts import following, kind_named
from d2t_jax.facts.reader.games.plays import is_running_score
from d2t_jax.facts.reader.games.sentence import Found, GameSentence, finds, spans
from d2t_jax.facts.reader.games.statements import NO_FIGURE, Said, Sense, Statement, key

_ENDS_A_LINE = r"and|,|while|to|for|with|on an?|\)|(?<!from )\d+ (?!point|pt)\S+"
_RESULT = "{beat}|past|over|lost(?: to)?|won|winning|losing|falling|fell to|{drew}"
_AFTER_RESULT = rf"(?:{_RESULT})(?: (?:the )?(?:\w+ )?@t)?(?: ,)?"
_BEFORE_RESULT = r"(?:\w+ |walk off |\d+ inning )?(?:win|victory|loss|defeat|rout|draw)"
_LEAST_FINAL_SHARE = 0.5  # A much lower pair is some other score.


def _said(match: Found) -> list[Said]:
    return [Said(match.span(group), int(match[group])) for group in "nm"]


_OUT_OF = (
    r"-|/|for|(?:out )?of(?: his| their| its)?|(?!points)(?:\w+ ){1,2}on(?= \d+ (?:att|tries))"
)


@finds(rf"(?P<n>\d+) (?P<link>{_OUT_OF}) (?P<m>\d+)")
def attempts(s: GameSentence, match: Found) -> Iterator[Statement]:
    """Finds attempts made and tried, as in "7-of-12 from the field" or "3-5 FT"."""
    span, kinds = match.span(), s.vocabulary.attempts
    if not kinds or s.after(span[1], "{no_attempts}"):
        return
    kind = kind_named(s, following(s, span[1], _ENDS_A_LINE)) or kind_named(s, match.span("link"))
    noun = s.after(span[1], "{attempt_noun}")
    who, turned = (
        owners.owners(s, span) if not s.before(span[0], r"miss\w*(?: only| just)?") else ([], ())
    )
    is_a_players = (
        who and isinstance(who[0], Player) and s.before(span[0], "{went}(?: just| only)?")
    )
    if match["link"] in ("-", "/") and not (kind or noun or is_a_players):
        return
    if not who or owners.is_beyond(s, span) or owners.is_partial(s, span):
        yield Statement([Said(span, None)], ())
        return
    # With no kind named after it, a line is of the plainest kind, or of one named before.
    earlier = kind_named(s, (0, span[0] - 1))
    meant = [kind.name] if kind else [next(reversed(kinds)), *[earlier.name] * bool(earlier)]
    group = owners.group_of(s, span[0]) if isinstance(who[0], Team) else owners.Scoped()
    is_sure = bool(
        kind or noun or match["link"] == "for" or (is_a_players and match["link"] == "of")
    )
    senses = [
        Sense(
            [key(who, x, group.name) for x in (kinds[name].made, kinds[name].tried)], is_sure, n > 0
        )
        for n, name in enumerate(meant)
    ]
    yield Statement(
        _said(match),
        senses,
        [span, *kind.cues, *spans(noun), *group.cues, *turned],
        lack=NO_FIGURE if is_sure else None,
        takes=span,
        part_share=1.0 if s.anywhere("{in_play}") else 0.5 * isinstance(who[0], Team),
    )


@finds(r"(?:{makes}|(?P<missed>miss\w+)) all (?P<n>\d+)(?: of)?(?: his| their| its)?")
def all_attempts(s: GameSentence, match: Found) -> Iterator[Statement]:
    """Finds attempts that all went one way, as in "made all four of his free throws"."""
    span, kinds = match.span("n"), s.vocabulary.attempts
    kind = kind_named(s, following(s, match.end(), "and|,|while|to|for|in|with"))
    who = s.subjects(span[0]) if kind or s.after(match.end(), "{attempt_noun}") else ()
    if len(who) == 1 and not (owners.is_beyond(s, span) or owners.is_partial(s, span)):
        own = kinds[kind.name or next(reversed(kinds))]
        about = key(who, own.tried, "", "missed") if match["missed"] else key(who, own.made)
        senses = [Sense([about])]
        share = float(bool(s.anywhere("{in_play}") and not match["missed"]))
        yield Statement([Said(span, int(match["n"]))], senses, part_share=share)


@finds(r"(?P<n>\d+) (?:-|to) (?P<m>\d+)")
def scores(s: GameSentence, match: Found) -> Iterator[Statement]:
    """Finds a figure for each team, as in "118-107" or "a 45-40 edge in rebounds"."""
    game, (at, end), vocabulary = s.game, match.span(), s.vocabulary
    if s.after(end, "{no_score}") or is_running_score(s, match):
        return
    is_beside = s.after(end, _BEFORE_RESULT) or s.before(at, _AFTER_RESULT)
    category = owners.category(s, at)
    outdoes = category and vocabulary.measures[category.name].outdoes
    is_other = outdoes and s.before(at, f"(?:{outdoes}) (?:the )?@t(?: ,)?")
    # Low numbers equal the final score by chance, so there they must stand beside the result.
    may_be_final = not is_other and (is_beside or not vocabulary.is_low_scoring)
    guesses = _both_ways(game.teams, vocabulary.score, "", False) if may_be_final else []
    if (
        owners.is_beyond(s, match.span())
        or s.in_clause(at, "{no_pair}")
        or s.after(end, r"(?:\w+ )?tie")
    ):
        yield Statement(_said(match), guesses, lack=None)
        return
    first = s.team(at) or game.teams[0]
    teams = (first, game.opponent(first))[:: -1 if s.in_clause(at, "{is_behind}") else 1]
    period, group = owners.period_near(s, at, s.scope.clause(at)), _group(s, at)
    if period and s.within((period.cues[0][1], end + 12), "then|the rest|where"):
        period = owners.Scoped()  # The pair is of what came after it.
    cues, senses = [*period.cues], []
    is_qualified = category or group or (period and vocabulary.periods[period.name].columns)
    if is_beside and (vocabulary.is_low_scoring or not is_qualified):
        yield from _final(s, match, guesses)
        return
    if category or group:
        measure = category.name or vocabulary.score
        senses = [] if period else _both_ways(teams, measure, group.name, True)
        cues += [*category.cues, *group.cues]
    elif s.in_clause(at, "{standing}") and not s.before(at, r"in the \w+ {period_noun} ,"):
        senses = _standing(s, teams, period.name)
        cues += spans(s.before(at, "tied") if match["n"] == match["m"] else None)
    elif period or (
        s.in_clause(at, r"out ?scor\w+|which .* (?:won|lost)")
        and not s.in_clause(at, "before|then|rest of")
        and (period := owners.period_near(s, at, (1, at)))
    ):
        senses, cues = _both_ways(teams, vocabulary.score, period.name, True), [*period.cues]
    elif (s.is_first and s.before(at, "(?:@t|the @x)(?: ,)?")) or (
        not vocabulary.is_low_scoring and s.within((0, s.scope.clause(at)[1]), "{beat}|{result}")
    ):
        guesses = _both_ways(game.teams, vocabulary.score, "", False)
        yield from _final(s, match, guesses)
        return
    yield Statement(_said(match), guesses, lack=None)
    yield Statement(_said(match), senses, cues, lack=None)


def _group(s: GameSentence, at: int) -> owners.Scoped:
    """Returns the group that a pair is of. A clause such as ", outscoring" has none of its own."""
    start = s.scope.clause(at)[0]
    group = owners.group_of(s, start + 1)
    return group or owners.group_of(s, 1) if s.after(start - 1, r", out ?scoring") else group


def _final(s: GameSentence, match: Found, guesses: Sequence[Sense]) -> Iterator[Statement]:
    is_low = s.vocabulary.is_low_scoring
    is_doubtful = is_low and (
        (not s.is_first and s.anywhere("@day") and s.strays) or s.before(match.start(), "fell to")
    )
    yield Statement(
        _said(match),
        [sense._replace(is_sure=not is_doubtful) for sense in guesses],
        lack=None,
        part_share=_LEAST_FINAL_SHARE * (not is_low),
        is_firm=True,
        only_if_new=True,
    )


def _both_ways(teams: Sequence[Team], measure: str, scope: str, is_sure: bool) -> list[Sense]:
    """Returns the senses of a pair in its likely order, and then in the other."""
    keys = [key(team, measure, scope) for team in teams]
    return [Sense(keys, is_sure), Sense(keys[::-1], is_sure, is_loose=True)]


def _standing(s: GameSentence, teams: Sequence[Team], period: str) -> list[Sense]:
    """Returns the scores at each break. A lead at any other moment is in no box score."""
    periods, score = s.vocabulary.periods, s.vocabulary.score
    is_at_break = bool(period and s.vocabulary.is_break(period) and s.anywhere("{at_break}"))
    senses = _both_ways(teams, score, period, is_at_break) if period else []
    for name in filter(s.vocabulary.is_break, periods):
        if not period or periods[name].columns[-1:] == periods[period].columns[-1:]:
            senses += [x._replace(is_loose=True) for x in _both_ways(teams, score, name, False)]
    return senses

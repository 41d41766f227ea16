"""Finds single figures: "12 rebounds", "struck out six", "45 percent" and a bare "added 15"."""

import itertools
from collections.abc import Iterator, Sequence
from fractions import Fraction

from d2t_jax.corpora.game import Entity, Player, Team
from d2t_jax.facts.reader.games import owners
from d2t_jax.facts.reader.games.sentence import Found, GameSentence, finds, number_in, spans
from d2t_jax.facts.reader.games.statements import Bound, Said, Sense, Span, Statement, key

_BOUNDS: dict[Bound, str] = {
    "least": r"(?<!ball )(?<! it )(?:at least|more than|over|top\w+)",
    "most": "under|less than|fewer than|sub",
    "about": "nearly|almost|about|around",
}
_SOME_OF = "final|last|first(?: of)?|next|opening"
_NO_COUNT = rf"{_SOME_OF}|within|lead to|between \d+ and|miss\w+(?: all)?(?: \w+)?"
_NEGATED = r"(?:failed to|not|n't|never|without|neither|nobody(?! and))(?: \w+){1,4}|without"
_EACH = r"each|both|apiece|a piece|matching|identical|pair of \d+ {unit}"
_TOGETHER = r"combin\w+|together|between them"
_LEAST_TEAM_SHARE = 0.6  # A team's figure that is much too small is more likely some players'.
_GOES_ON = r"[,.]|and (?!\d+ (?:points|,))\S+|for|each|apiece|times|as|while"
_WHERE = r"of (?:his|their) own|off the|on \d+|in \d+|in the|from @\w|by (?:the )?@\w"
_ENDS_A_BARE_NUMBER = f"{_GOES_ON}|{_WHERE}"  # As in "added 15[ off the] bench".
_HOW_MANY = r"(?:(?P<n>\d+|no|an?(?= {a_count} ))|(?P<word>pair|trio|dozen)(?: of)?)"


def bounded(s: GameSentence, span: Span, value: float | Fraction) -> Said:
    """Returns a number with any "over" or "nearly" that stands beside it."""
    if s.after(span[1], r"plus|or more|\w+ or (?:more|better)"):
        return Said(span, value, "least")
    bound = next((bound for bound, words in _BOUNDS.items() if s.before(span[0], words)), None)
    return Said(span, value, bound or ("rounded" if isinstance(value, float) else "exact"))


def kind_named(s: GameSentence, span: Span) -> owners.Scoped:
    """Returns the kind of attempt, such as free throws, that some words name first."""
    found = s.named({kind: x.words for kind, x in s.vocabulary.attempts.items()}, span)
    own = [match.span() for kind, match in found if kind == found[0][0]]
    return owners.Scoped(found[0][0], own) if found else owners.Scoped()


def following(s: GameSentence, end: int, stops: str) -> Span:
    """Returns the words after a position, up to any of `stops`."""
    stop = s.within((end, end + 70), stops)
    return end, stop.start() - 1 if stop else end + 70


@finds(r"(?P<n>\d+)(?: , (?P<o>\d+))?(?: ,)? and (?P<m>\d+) (?P<unit>{unit})")
def respectively(s: GameSentence, match: Found) -> Iterator[Statement]:
    groups, (who, _) = [x for x in "nom" if match[x]], owners.owners(s, match.span())
    measures = s.vocabulary.counted_in(match["unit"])
    for group, entity in zip(groups, who, strict=True) if len(who) == len(groups) else ():
        yield from _count(s, match.span(group), measures, [entity], spans(match))


@finds(r"had (?P<n>\d+) of (?:the|their|@t)(?: [^\d ]+){0,3} \d+ (?P<unit>{unit})")
def share(s: GameSentence, match: Found) -> Iterator[Statement]:
    """Finds a player's part of a team's figure, as in "had two of the Foxes' five hits"."""
    who = [x for x in s.subjects(match.start()) if isinstance(x, Player)]
    yield from _count(s, match.span("n"), s.vocabulary.counted_in(match["unit"]), who, [])


@finds(r"(?P<n>\d+(?:\.\d+)?) (?:percent|%)")
def percentage(s: GameSentence, match: Found) -> Iterator[Statement]:
    span, attempts = match.span("n"), s.vocabulary.attempts
    who, turned = owners.owners(s, match.span())
    if len(who) != 1 or not attempts or owners.is_beyond(s, span) or owners.is_partial(s, span):
        return
    if s.before(span[0], _NEGATED) or s.after(match.end(), "of (?:his|the) (?:team|@t)"):
        return
    first = next(reversed(attempts))  # The plainest kind is listed last.
    kind = kind_named(s, following(s, match.end(), "and|,|while|to|compared"))
    is_plain = s.after(match.end(), "shooting")
    cuts = [x.start() for x in s.all("and|,|while") if span[0] - 150 < x.start() < span[0]]
    edges = [max(0, span[0] - 150), *cuts, span[0] - 1]
    earlier = [x for part in itertools.pairwise(edges) if (x := kind_named(s, part))]
    kind = kind or (owners.Scoped(first) if is_plain or not earlier else None) or earlier[-1]
    senses = [Sense([key(who, attempts[kind.name].percent)])]
    if s.anywhere("rates|respectively") or kind in earlier:
        senses += [Sense([key(who, x.percent)], False, True) for x in attempts.values()]
    said = bounded(s, span, float(match["n"]) if "." in match["n"] else int(match["n"]))
    yield Statement([said], senses, [match.span(), *kind.cues, *turned])


def did(s: GameSentence) -> Iterator[Statement]:
    """Finds a number whose verb says what it counts: "struck out six", or "blocked two shots"."""
    verbs = {key: x.verbs for key, x in s.vocabulary.measures.items()}
    number = (
        r"(?:just |only |a (?:season|career) high )?(?P<n>\d+|twice|none|an?(?= {verb_object}))"
    )
    for measure, verb in s.named(verbs, (0, len(s.text))):
        count = s.after(
            verb.end(),
            number
            + r"(?! -| of (?!his own)| for \d| straight|(?<![a1]) run | {unit} {attributive})",
        )
        if not count:
            continue
        noun = s.after(count.end(), "{verb_object}|times")
        if noun and measure == s.vocabulary.score and s.after(count.end(), "{unit}"):
            noun = None if measure not in s.vocabulary.counted_in(noun[0]) else noun
        if noun or not s.after(count.end(), r"{count_adjective} {unit}|{unit}|percent|%"):
            who, turned = owners.owners(s, count.span("n"))
            own = s.vocabulary.measures[measure].verbs
            twins = [x for x, words in verbs.items() if words == own]
            yield from _count(s, count.span("n"), twins, who, [*spans(verb, noun), *turned])


@finds(_HOW_MANY + " (?:{count_adjective} )?(?P<unit>{unit})(?! {attributive} )")
def with_noun(s: GameSentence, match: Found) -> Iterator[Statement]:
    """Finds a number whose noun says what it counts: "12 rebounds", or "a pair of steals"."""
    span, measures = (
        match.span("n" if match["n"] else "word"),
        s.vocabulary.counted_in(match["unit"]),
    )
    if s.after(match.start() - 1, "{no_count}"):
        return
    who, turned = owners.owners(s, match.span())
    kinds = [x for x in s.vocabulary.attempts.values() if measures[0] in (x.made, x.tried)]
    cues = [match.span(), *turned]
    if kinds:
        origin = s.after(match.end(), "from") and kind_named(s, (match.end(), match.end() + 25))
        kind = s.vocabulary.attempts[origin.name] if origin else kinds[0]
        made = s.before(span[0], r"{makes}(?: \w+)?") or s.within(match.span(), "made")
        tried = s.before(span[0], r"{tries}(?: \w+)?") and not s.within(match.span(), "baskets?")
        either = (kind.made,) if measures[0] == kinds[0].made else (kind.tried, kind.made)
        measures = (kind.made,) if made else (kind.tried,) if tried else either
        cues += origin.cues if origin else ()
        if not (made or tried) and s.before(span[0], r"\w+ away|\w+ back"):
            return  # They are an opponent's.
    yield from _count(s, span, measures, who, cues)


@finds(r"(?P<verb>{brings}|with|had|for|high(?: of)?|to|'s?)(?: just| only)? (?P<n>\d+)(?<! 1)")
def bare(s: GameSentence, match: Found) -> Iterator[Statement]:
    """Finds a number with no noun. It counts what the last one did, or else the score."""
    span, ranked = match.span("n"), s.vocabulary.ranked
    if not (ranked and s.after(span[1], _ENDS_A_BARE_NUMBER)) or s.after(span[1], "times"):
        return
    who, turned = owners.owners(s, span)
    units = [x["unit"] for x in s.all(r"\d+ (?P<unit>{unit})") if x.start() < span[0]]
    earlier = [s.vocabulary.counted_in(unit)[0] for unit in reversed(units)]
    if not who or s.before(match.start(), "lead|deficit"):
        return
    if isinstance(who[0], Team) and earlier:
        yield from _count(s, span, [*earlier, ranked], who, turned)
    elif isinstance(who[0], Player) and match["verb"] not in ("to", "for"):
        yield from _count(s, span, [ranked, *earlier], who, turned)


def _count(
    s: GameSentence,
    span: Span,
    measures: Sequence[str],
    who: Sequence[Entity],
    cues: Sequence[Span],
) -> Iterator[Statement]:
    """Yields the statement that a number is the first of some measures, or else one of the rest."""
    at, score = span[0], s.vocabulary.score
    if not who or owners.is_beyond(s, span) or s.before(at, f"{_NO_COUNT}|{_NEGATED}"):
        return
    said = bounded(s, span, number_in(s.text[slice(*span)]))
    is_team = isinstance(who[0], Team)
    group = owners.group_of(s, at) if is_team else owners.Scoped()
    if is_team and s.in_clause(at, "{some_players}") and not s.in_clause(at, "starters"):
        return
    if owners.is_partial(s, span):
        period = owners.period_near(s, at, owners.phrase(s, span))
        is_margin = s.before(at, r"(?:by|down|up|than|trailing)(?: \w+){0,2}")
        is_margin = is_margin or s.after(span[1], "more")
        if period and measures[0] == score and is_team and not (group or is_margin):
            yield Statement(
                [said], [Sense([key(who[0], score, period.name)])], [*cues, *period.cues]
            )
        return
    meant, is_sure = _for_role(s, at, who[0], measures)
    keys = [key(who, measure, group.name) for measure in meant]
    is_sure = is_sure and not s.after(span[1], "more")  # It adds to a count that is not said.
    senses = [Sense([x], is_sure and not n, n > 0) for n, x in enumerate(keys)]
    together, each = s.anywhere(_TOGETHER), s.anywhere(_EACH)
    if len(who) > 1 and not together and keys:
        senses = [Sense(keys[:1], is_sure and bool(each), is_each=True)]
        others = () if each else (keys[0], *(key(y, meant[0]) for y in who))
        senses += [Sense([x], False, True) for x in others]
    is_some = is_team and (measures[0] == score or s.anywhere("none|each|no 1|nobody|from"))
    start, end = s.scope.clause(at)
    is_line = s.before(at, r"charged with|\d+ (?:\w+ )?{score_unit} on")  # Such as "six runs on".
    is_in_play = s.within((start if is_line else 0, end), "{in_play}")
    share = 1.0 if is_in_play else _LEAST_TEAM_SHARE * bool(is_some)
    several = spans(together or each) if len(who) > 1 else ()
    if senses:
        yield Statement([said], senses, [*cues, *group.cues, *several], part_share=share)


def _for_role(
    s: GameSentence, at: int, owner: Entity, measures: Sequence[str]
) -> tuple[Sequence[str], bool]:
    """Returns the measures that suit an owner, and whether the first is sure.

    "Hits" are those that a pitcher allowed, but those that a batter or a team made.
    """
    known, role = s.vocabulary.measures, s.role(owner)
    own = [x for x in measures if role and known[x].of == role]
    plain = [x for x in measures if not known[x].of]
    if len(plain) == len(measures):
        return plain, True
    if isinstance(owner, Team):
        return plain, bool(plain and known[plain[0]].team)
    if own and plain and s.before(at, "{out_of_role}") and not s.within((0, at), "{allows}"):
        is_figure = known[plain[0]].team  # Teams have hits and runs, but "had 8 strikeouts" stays.
        if is_figure and owner.stats.get(plain[0]) is not None:
            return plain, True
    if own:
        return own + plain * bool(s.before(at, "{as_any_player}")), True
    named = max((x.start() for x in s.all("@p") if x.start() < at), default=0)
    is_own_clause = s.before(named, ",|and") and s.words.at(named).entity is owner
    is_anothers = s.within((named if is_own_clause else 0, at), "{allows}|{role_cue}")
    return [] if is_anothers else [x for x in plain if x != s.vocabulary.score], True

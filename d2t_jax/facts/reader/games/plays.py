"""Finds plays: who made which, and what else the sentence says of each."""

from collections.abc import Hashable, Iterator, Sequence

from d2t_jax.corpora.game import Entity, Player
from d2t_jax.facts.game_vocabulary import Detail, EventKind
from d2t_jax.facts.reader.games.sentence import Found, GameSentence, number_in
from d2t_jax.facts.reader.games.statements import PlayDetail, PlayStatement, Said

# As in "singles by [Ames, Birch and Cole]", but not "by Ames and Birch homered".
_PLAYERS = r"@p(?:(?: , @p)* and @p(?! (?:'|\w+ed |hit |had |drove |led )))?"
_MODIFIERS = r" (?:(?!and |an? |with |to |in |the |on |by |@)\S+ ){0,6}"
_DOUBTS = r"not|n't|without|no|robb?\w*|[cw]ould|near\w*|shy|short of|tried"
# After these, a play may be someone else's.
_ANOTHERS = r"{allows}|@x|after|before|when|following|rob\w*|ruled|threw"
_PROFITS = r"on|by|set\w* up|scored|aboard|ahead of"
_NEAR = 50  # A detail that is further than this from its play is not sure, in characters.


def is_running_score(s: GameSentence, match: Found) -> bool:
    """Returns whether two numbers are the score at some moment, in a sport whose plays have one."""
    is_plain = s.before(match.start(), "ahead|made it")
    if not s.vocabulary.events or (s.after(match.end(), "{no_score}") and not is_plain):
        return False
    cue = s.before(match.start(), "{before_score}") or s.after(
        match.end(), "{after_score}(?! in {unit})"
    )
    return bool(cue) and not s.is_elsewhere(match.start())


def plays(s: GameSentence) -> Iterator[PlayStatement]:
    kinds = s.vocabulary.events
    named = s.named({name: kind.words for name, kind in kinds.items()}, (0, len(s.text)))
    heads = [(name, x) for name, x in named if not s.before(x.start(), r"(?<!- )\d+")]
    details = _details(s, [head for _, head in heads]) if heads else []
    for (name, head), own in zip(heads, details, strict=True):
        at, kind = head.start(), kinds[name]
        if s.is_elsewhere(at) or s.in_clause(at, _DOUBTS):
            continue
        actors = _actors(s, head, kind, own)
        if not actors:
            yield from _guessed(s, head, (name, *kind.also), own, kind.is_sure)
        # Only a name beside the play is surely its actor's.
        is_beside = s.before(
            at, r"@p(?: 's?| also| then| \w+ (?:with )?an?)?(?: (?!and)[^@,]\S*){0,3}?"
        )
        is_own = is_beside or s.after(head.end(), "by @p") or _is_unbroken(s, at)
        # One who has a role, such as a pitcher, is named beside many plays that are not his.
        is_sure = kind.is_sure and bool(is_own) and not any(x and s.role(x) for x in actors)
        for actor in actors:
            # Details are surely of the last of several plays: "singles by A and B made it 2-0".
            shared = [x._replace(is_sure=False) for x in own if x.measure != "score"]
            mine = own if actor is actors[-1] else shared
            yield PlayStatement(
                head.span(), actor.label if actor else None, (name, *kind.also), mine, is_sure
            )


def _is_unbroken(s: GameSentence, at: int) -> bool:
    """Returns whether a play's words follow its subject's name with nobody else in between."""
    name = s.text.rfind("@p", 0, at)
    is_subject = name > 0 and s.words.at(name).entity in s.subjects(at)
    verb = max(name, s.text.rfind(" , ", 0, at - 15), s.text.rfind(" and ", 0, at))
    return is_subject and not (s.within((name, at), _ANOTHERS) or s.within((verb, at), _PROFITS))


def _guessed(
    s: GameSentence, head: Found, kinds: Sequence[str], details: Sequence[PlayDetail], is_sure: bool
) -> Iterator[PlayStatement]:
    """Yields a play that no verb gives to anyone, as the subject's and then as anybody's."""
    at = head.start()
    who = [x for x in s.subjects(at) if isinstance(x, Player) and not s.role(x)]
    is_single = s.before(at, r"(?:an?|his|the)(?: (?!and|@)\S+){0,6}") and head[0][-1] != "s"
    if len(who) == 1 and is_single and _is_unbroken(s, at):
        is_sure = is_sure and bool(details)
        yield PlayStatement(head.span(), who[0].label, kinds, details, is_sure, is_guess=True)
    elif details:
        unsure = [detail._replace(is_sure=False) for detail in details]
        actor = who[0].label if len(who) == 1 and is_single else None
        yield PlayStatement(head.span(), actor, kinds, unsure, is_sure=False, is_guess=True)


def running_scores(s: GameSentence) -> Iterator[PlayStatement]:
    """Finds scores that some play must have left, with the side that they say was ahead."""
    for match in s.all(r"(?P<score>\d+ - \d+)|{tied_at} (?P<level>\d+)(?! -)"):
        span = match.span("score" if match["score"] else "level")
        if is_running_score(s, match) or (match["level"] and s.vocabulary.events):
            score = Said(span, _score(s.text[slice(*span)]))
            details = [PlayDetail(score, "score", match.span(), True)]
            if lead := s.before(span[0], "{takes_lead}"):
                team = s.words.entities(lead.start(), lead.end())[0]
                at = s.text.index("@t", lead.start())
                ahead = s.game.opponent(team) if s.within(lead.span(), "trailed") else team
                details.append(
                    PlayDetail(Said((at, at + 2), ahead.label), "leader", lead.span(), True)
                )
            if not s.is_elsewhere(span[0]):
                yield PlayStatement(span, None, (), details, True)


def _score(words: str) -> tuple[int, int]:
    numbers = [int(word) for word in words.split() if word.isdecimal()]
    return max(numbers), min(numbers)


def _actors(
    s: GameSentence, head: Found, kind: EventKind, details: Sequence[PlayDetail]
) -> Sequence[Entity | None]:
    (at, end), who = head.span(), s.subjects(head.start())
    defends = bool(who and s.role(who[0]))
    link = "" if defends and s.within(head.span(), "{does_to}") else "{by_actor} "
    if named := s.after(end, f"(?:{{direction}} )?{link}(?:{{job}} )?{_PLAYERS}"):
        people = s.words.entities(end, named.end())
        if not (s.within(named.span(), "from") and s.role(people[0])):  # "Drew a walk from X."
            return people
    if owner := s.before(at, r"@p 's?(?: (?!and)[^@]\S*){0,6}|@p (?:to|on an?(?: \S+){0,3})"):
        is_object = s.within(owner.span(), "@p on an?") and not s.before(owner.start(), "{retires}")
        if not (is_object or (s.within(owner.span(), "{event}(?!$)") and s.before(at, "an?"))):
            return s.words.entities(0, at)[-1:]
    if kind.by_defence:
        return [None]
    is_verb = s.within(head.span(), "{event_verb}")
    is_own = s.before(at, r"{makes_play} (?:an?|his)(?: (?!and|@)\S+){0,6}|hit|had")
    if head[0].endswith("s") and len(who) > 1:  # As in "Ames and Birch hit back-to-back homers".
        is_own = s.before(at, r"(?:hit|had|added)(?: (?!and|@)\S+){0,3}")
    is_allowed = defends and (s.within((0, at), "{allows}") or s.within(head.span(), "{does_to}"))
    return (
        [x for x in who if isinstance(x, Player)] if (is_verb or is_own) and not is_allowed else []
    )


def _details(s: GameSentence, heads: Sequence[Found]) -> list[list[PlayDetail]]:
    """Returns the details of each play that the sentence names."""
    found: list[list[PlayDetail]] = [[] for _ in heads]
    for detail in s.vocabulary.details:
        for match in s.all(detail.words):
            index, is_near = _described(s, detail, match, heads)
            for measure in (name for name, words in match.groupdict().items() if words):
                is_sure = detail.is_sure and is_near
                for value in _values(s, detail, match, measure) if index is not None else ():
                    said = Said(match.span(measure), value)
                    found[index or 0].append(PlayDetail(said, measure, match.span(), is_sure))
    return found


def _described(
    s: GameSentence, detail: Detail, match: Found, heads: Sequence[Found]
) -> tuple[int | None, bool]:
    """Returns which play a detail is about, and whether it stands so near as to be sure."""
    at, end = match.span()
    count = sum(head.start() < at for head in heads)
    following = count if count < len(heads) else None
    gap = s.text[end : heads[count].start()] if following is not None else ""
    if detail.place == "modify" or (detail.place == "period" and s.after(end, "inning")):
        is_beside = following is not None and s.vocabulary.pattern(_MODIFIERS).fullmatch(gap)
        if is_beside or detail.place == "modify":
            return (following if is_beside else None), True
    if detail.place == "own":
        return next((n for n, head in enumerate(heads) if head.start() == at), None), False
    if detail.place == "next":
        return following, False
    if detail.place == "period" and following is not None:
        leads_in = s.vocabulary.pattern(r"(?: inning)? {leads_in}" + _MODIFIERS).fullmatch(gap)
        is_fresh = not count or heads[count - 1].start() < s.scope.clause(at)[0]
        if leads_in and (is_fresh or s.before(at, "{opens}")):
            return following, True
    if not count:
        return (len(heads) - 1 if detail.place == "result" else 0), False
    head = heads[count - 1]
    is_near = at - head.end() < _NEAR and not s.within((head.end(), at), "{another_moment}")
    if detail.place == "period":
        is_near = at < s.scope.clause(head.start())[1] and not s.within(
            (head.end(), at), "deficit|after|since"
        )
    return count - 1, is_near


def _values(s: GameSentence, detail: Detail, match: Found, measure: str) -> list[Hashable]:
    """Returns what a detail says. One that should name a player and does not is of the subjects."""
    kind, words = s.vocabulary.measures[measure].kind, match[measure]
    if detail.value is not None:
        return [detail.value]
    if kind == "player":
        who = s.words.entities(*match.span(measure)) or s.subjects(match.start())
        role = s.vocabulary.measures[measure].of
        return [x.label for x in who if isinstance(x, Player) and (not role or s.role(x) == role)]
    if kind == "score":
        return [_score(words)]
    return [True if kind == "flag" else words if kind == "text" else number_in(words)]

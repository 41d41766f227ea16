"""Finds the idioms that a sport's vocabulary lists, such as "went 2-for-4" or "double-double"."""

from collections.abc import Hashable, Iterator, Sequence

from d2t_jax.corpora.game import Entity, Player, Team
from d2t_jax.facts.game_vocabulary import Idiom
from d2t_jax.facts.reader.games import owners
from d2t_jax.facts.reader.games.sentence import Found, GameSentence, number_in
from d2t_jax.facts.reader.games.statements import NO_FIGURE, Said, Sense, Statement, key


def idioms(s: GameSentence) -> Iterator[Statement]:
    for idiom in s.vocabulary.idioms:
        for match in s.all(idiom.words):
            at = match.start()
            is_cancelled = (idiom.unless and s.in_clause(at, idiom.unless)) or (
                idiom.not_after and s.before(at, idiom.not_after)
            )
            if not is_cancelled and (idiom.anywhen or not s.is_elsewhere(at)):
                yield from _statement(s, idiom, match)


def _statement(s: GameSentence, idiom: Idiom, match: Found) -> Iterator[Statement]:
    measures = [name for name, words in match.groupdict().items() if words]
    nth = s.within(match.span(), "{nth}") if idiom.scope == "nth" else None
    scope = str(number_in(nth[0])) if nth else idiom.scope
    if scope == "period" and not (scope := owners.period_near(s, match.start(), match.span()).name):
        return
    is_each = not s.in_clause(match.start(), r"combin\w+")

    def is_sure(who: Sequence[Entity]) -> bool:
        """Several players' figure may be their total, unless it is said of each."""
        is_flag = s.vocabulary.measures[measures[0]].kind == "flag"
        return idiom.is_sure and bool(len(who) < 2 or is_flag or s.anywhere("each|both|neither"))

    senses = [
        Sense([key(who, x, scope) for x in measures], is_sure(who) and not n, n > 0, is_each)
        for n, who in enumerate(_owners(s, idiom, match, measures[0]))
    ]
    said = [Said(match.span(x), _value(s, idiom, match, x)) for x in measures]
    is_marked = (
        is_each
        and idiom.is_sure
        and not (idiom.needs_history or isinstance(said[0].value, frozenset))
    )
    if senses:
        yield Statement(
            said,
            senses,
            [match.span()],
            lack=NO_FIGURE if is_marked else None,
            takes=(min(x.span[0] for x in said), match.end()),
            part_share=float(idiom.may_be_part),
            is_firm=idiom.anywhen,
        )


def _value(s: GameSentence, idiom: Idiom, match: Found, measure: str) -> Hashable:
    kind = s.vocabulary.measures[measure].kind
    if idiom.value is not None:
        return idiom.value
    if kind == "score":
        return tuple(int(word) for word in match[measure].split() if word.isdecimal())
    if kind == "others":
        own = frozenset(entity.label for entity in s.words.entities())
        return own | s.named_before if "other" in match[measure] else own
    return (
        True if kind == "flag" else match[measure] if kind == "text" else number_in(match[measure])
    )


def _owners(s: GameSentence, idiom: Idiom, match: Found, measure: str) -> list[Sequence[Entity]]:
    """Returns those whom the idiom may be about, the likeliest first."""
    at, game = match.start(), s.game
    if idiom.who == "game":
        return [[]]
    if idiom.who == "both":
        return [game.teams]
    if idiom.who == "named":
        return [named[-1:]] if (named := s.words.entities(0, at)) else []
    if idiom.who == "next":
        following = s.words.entities(match.end(), match.end() + 2)
        return [who] if (who := following or s.subjects(at)) else []
    if idiom.who != "subject":
        later = [x for x in s.words.entities(at) if isinstance(x, Team)]
        if s.before(at, "@t 's?"):
            return [s.words.entities(0, at)[-1:]]
        team = s.team(at) if s.subjects(at) or not later else later[0]
        acts = team in s.subjects(at) and not s.within((0, at), "{allows}|after|but")
        if idiom.who == "team" or acts:
            return [[team]] if team else []
        first = team or game.teams[0]
        return [[first], [game.opponent(first)]]
    is_a_teams = any(isinstance(x, Team) for x in s.subjects(at))
    if (idiom.scope != "period" and owners.is_partial(s, match.span())) or owners.is_of_a_group(
        s, at
    ):
        return []
    if is_a_teams and measure in s.vocabulary.groups:
        return []  # "The Herons got 40 points off the bench" is about no one player.
    role = s.vocabulary.measures[measure].of
    who = [
        x for x in s.players(match.start(measure)) if x.played and (not role or s.role(x) == role)
    ]
    if role and not who and s.before(at, "he"):  # The last one named who has that role is meant.
        named = [*s.recent, *s.words.entities(0, at)]
        who = [x for x in named if isinstance(x, Player) and s.role(x) == role][-1:]
    return [who] if who else []

"""A brief as the copy LSTM reads it: a tag and a value for each fact, with slots for names.

"Ada Quill had 21 points off the bench" is written from
`<PLAYER0> <WON> <PTS> 21 <BENCH>`, where `<WON>` says that her team won.
"""

import dataclasses
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from d2t_jax.data.games.game import Entity, Player, Team
from d2t_jax.facts.fact import Fact
from d2t_jax.facts.game_facts import PLAY
from d2t_jax.sports import corpus_of
from d2t_jax.writing.games import slots
from d2t_jax.writing.games.brief import RESULT, GameBrief

BRIEF_FORMAT = 2
VARIANTS = 4  # How many kinds of wording a brief's `variant` chooses among.
STYLES = 12  # The same for a recap.
# The slots that are whole pieces of every generator's vocabulary.
SLOTS = (
    *(slots.DAY, "<WINNER>", "<WINNER-CITY>", "<LOSER>", "<LOSER-CITY>"),
    *(
        f"<{kind}{n}>"
        for kind, count in (("PLAYER", 10), ("INNING", 3), ("NTH", 2))
        for n in range(count)
    ),
)


def brief_tokens(brief: GameBrief, brief_format: int = BRIEF_FORMAT) -> list[str]:
    """Returns a brief's tokens. Their slots are numbered within the game."""
    if brief_format == 1:
        return corpus_of(brief.source.game).format_1(brief)
    tokens = []
    if brief.variant:
        tokens.append(f"<VARIANT{brief.variant % VARIANTS}>")
    if brief.continues:
        tokens.append("<CONTINUES>")
    for group, facts in brief.groups.items():
        tokens += _group(brief, facts, is_result=group == RESULT)
    for entity in brief.entities:
        if slots.slot(brief.source.game, entity) not in tokens:
            tokens += ["<NAME>", *_named(brief, entity)]
    return tokens


def story_tokens(brief: GameBrief) -> list[str]:
    """Returns the tokens of a recap's brief, which open with its topic and one of `STYLES`."""
    plain = dataclasses.replace(brief, variant=0)
    return [_tag("topic", brief.topic), f"<STYLE{brief.variant % STYLES}>", *brief_tokens(plain)]


def renumbering(tokens: Sequence[str]) -> dict[str, str]:
    """Maps each numbered slot to the one that the generator sees, which counts from 0."""
    counts, found = Counter[str](), {}
    for token in tokens:
        if (slot := slots.NUMBERED.fullmatch(token)) and token not in found:
            found[token] = f"<{slot[1]}{counts[slot[1]]}>"
            counts[slot[1]] += 1
    return found


def renumbered(tokens: Sequence[str], names: dict[str, str]) -> list[str]:
    return [names.get(token, token) for token in tokens]


def _group(brief: GameBrief, facts: Sequence[Fact], *, is_result: bool) -> Iterator[str]:
    """Yields the tokens of the result, a play or one entity's line, and then its colour."""
    source, game = brief.source, brief.source.game
    event = source.events.get(facts[0].scope)
    owners = [game.entities[label] for label in facts[0].subjects]
    side = (game.home if event.home else game.visitors) if event else next(iter(owners), None)
    if is_result:
        yield "<RESULT>"
    else:
        yield "<PLAY>" if event else "<LINE>"
    last: tuple[str, ...] = ()
    for fact in facts:
        if fact.subjects != last and source.measures[fact.measure].kind != "player":
            last = fact.subjects
            yield from (token for label in last for token in _named(brief, game.entities[label]))
        yield from _fact(brief, fact)
    if side and not is_result:
        yield "<WON>" if game.won(side) else "<LOST>"
    details: Iterable[Fact] = ()
    if event:
        details = event.details
    elif isinstance(side, Player) or (side and is_result):
        details = source.about(side).values()
    for fact in details:
        if source.measures[fact.measure].is_colour and fact.value is True:
            yield _tag(fact.measure)


def _named(brief: GameBrief, entity: Entity) -> list[str]:
    """Returns the slots of a player or a team, or nothing if the text is not to name it."""
    if isinstance(entity, Team) and entity not in brief.entities:
        return []
    forms = (slots.slot(brief.source.game, entity, city=city) for city in (True, False))
    return list(dict.fromkeys(forms))


def _fact(brief: GameBrief, fact: Fact) -> Iterator[str]:
    source, measure = brief.source, brief.source.measures[fact.measure]
    is_named_scope = fact.scope.isalnum() and not fact.scope.isdecimal()
    parts = [fact.measure, fact.scope if is_named_scope else ""]
    if fact.operation in ("rank", "edge"):
        yield _tag(*parts, fact.operation, str(fact.value).replace("-", "minus"))
    elif fact.measure == "day":
        yield slots.DAY
    elif measure.kind == "flag":
        yield _tag(*parts, "" if fact.value else "no")
    elif fact.measure in (PLAY, "result", "side"):
        yield _tag(fact.measure, str(fact.value))
    else:
        yield _tag(*parts, "" if fact.operation == "value" else fact.operation)
        yield from _value(brief, fact)
    if fact.scope.isdecimal():
        yield f"<INNING{fact.scope}>"
    who = [source.game.entities[label] for label in fact.subjects]
    if len(who) == 1 and isinstance(who[0], Team) and fact.operation == "value":
        other = source.get(fact.measure, source.game.opponent(who[0]), scope=fact.scope)
        if measure.kind == "number" and other and other in brief.facts:
            yield _comparison(fact.number, other.number)


def _comparison(own: float, other: float) -> str:
    if own == other:
        return "<SAME>"
    return "<MORE>" if own > other else "<LESS>"


def _value(brief: GameBrief, fact: Fact) -> list[str]:
    game, kind = brief.source.game, brief.source.measures[fact.measure].kind
    if kind == "player":
        return [slots.slot(game, game.entities[label]) for label in fact.subjects]
    if brief.source.measures[fact.measure].is_verbatim:
        return [slots.WORDS]
    if kind == "ordinal":
        return [f"<{'INNING' if fact.measure == 'period' else 'NTH'}{fact.value}>"]
    return [str(fact.value)] if isinstance(fact.value, int) else re.split("[ -]", fact.text)


def _tag(*parts: str) -> str:
    return f"<{re.sub(r'[^A-Z0-9]+', '-', ' '.join(filter(None, parts)).upper())}>"

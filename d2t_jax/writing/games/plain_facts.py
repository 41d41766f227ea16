"""Lists a game's facts in plain words, for a writer that is not trained on the corpus.

The words come from the sport's vocabulary, so a new measure needs nothing here.
"""

from collections.abc import Iterator, Sequence

from d2t_jax.data.games.game import Player
from d2t_jax.data.numerals import ordinal
from d2t_jax.facts import grammar
from d2t_jax.facts.fact import Fact
from d2t_jax.facts.game_facts import PLAY, WHOLE_GAME, Event, GameFacts


def fact_lines(source: GameFacts, facts: Sequence[Fact]) -> list[str]:
    """Returns a line for each play, and for each player or team in each part of the game."""
    labels = {source.events[x.scope].label for x in facts if x.scope in source.events}
    groups: dict[str, list[Fact]] = {}
    for fact in facts:
        if fact.scope not in labels:  # A play's line gives its period.
            key = fact.scope if fact.scope in source.events else owner(source, fact)
            groups.setdefault(key, []).append(fact)
    return [
        _play_line(source, source.events[key], own)
        if key in source.events
        else f"{key}: {'; '.join(_phrases(source, own))}"
        for key, own in groups.items()
    ]


def owner(source: GameFacts, fact: Fact) -> str:
    """Returns whose a fact is, and of when, such as "Ada Quill (Herons), in the first half"."""
    if event := source.events.get(fact.scope):
        return _play_title(source, event)
    names = grammar.listed([_name(source, label) for label in fact.subjects]) or "The game"
    if not fact.scope or fact.operation == "rank":
        return names
    if period := source.vocabulary.periods.get(fact.scope):
        return f"{names}, in the {period.name}"
    if fact.scope.isdecimal():
        return f"{names}, in the {ordinal(int(fact.scope))} {source.measures['period'].name}"
    return f"{names}, {fact.scope}"


def phrase(source: GameFacts, fact: Fact) -> str:
    """Returns what a fact says of its owner, such as "34 points" or "pitcher: Cy Reed"."""
    measure = source.measures[fact.measure]
    name = measure.name
    if fact.operation == "rank":
        among = "the game" if fact.scope == WHOLE_GAME else f"the team's {fact.scope or 'players'}"
        place = "the most" if fact.value == 1 else f"the {ordinal(int(fact.number))} most"
        return f"{'tied for ' if len(fact.also) > 1 else ''}{place} {name} of {among}"
    if fact.operation == "edge":
        return f"{name}: {fact.text} against the other side"
    if fact.operation == "margin" and not fact.subjects:
        winner, loser = source.game.teams
        edge = source.get(fact.measure, winner, scope=fact.scope, operation="edge")
        ahead = winner if edge and edge.number > 0 else loser
        return f"margin in {name}: {fact.text}, in favour of the {ahead.name}"
    if fact.operation != "value":
        return f"{name}, {fact.operation}: {fact.text}"
    if fact.measure in (PLAY, "result"):
        return str(fact.value).replace("_", " ")
    if measure.kind == "flag":
        name += f", as {measure.of}" if measure.of else ""
        return name if fact.value else f"{name}: no"
    if measure.kind == "player" and fact.value in source.game.entities:
        return f"{name}: {_name(source, str(fact.value))}"
    if measure.kind == "number" and grammar.is_plural(name) and " " not in name:
        return f"{fact.text} {grammar.singular(name) if fact.value == 1 else name}"
    return f"{name}: {fact.value if isinstance(fact.value, int) else fact.text}"


def _phrases(source: GameFacts, facts: Sequence[Fact]) -> Iterator[str]:
    """Yields the phrase of each fact. A record, and shots made and tried, are one phrase each."""
    left = {(fact.measure, fact.operation): fact for fact in facts}
    tries = {kind.made: kind.tried for kind in source.vocabulary.attempts.values()}
    while left:
        fact = left.pop(next(iter(left)))
        lost = [key for key in left if source.measures[key[0]].name == "losses"]
        if source.measures[fact.measure].name == "wins" and lost:
            losses = left.pop(lost[0])
            yield f"won-lost record after this game: {fact.text}-{losses.text}"
        elif tried := left.pop((tries.get(fact.measure, ""), fact.operation), None):
            yield f"made {fact.text} of {tried.text} {source.measures[fact.measure].name}"
        else:
            yield phrase(source, fact)


def _play_line(source: GameFacts, event: Event, facts: Sequence[Fact]) -> str:
    phrases = [phrase(source, event.head)]
    for fact in facts:
        if fact.measure == "score":
            phrases.append(f"{phrase(source, fact)}{_standing(source, event)}")
        elif fact.measure != PLAY:
            phrases.append(phrase(source, fact))
    return f"{_play_title(source, event)}: {'; '.join(phrases)}"


def _play_title(source: GameFacts, event: Event) -> str:
    team = source.game.home if event.home else source.game.visitors
    title = f"A play for the {team.name}"
    for period in event.detail("period"):
        title += f" in the {period.text} {source.measures['period'].name}"
    for actor in event.head.subjects:
        title += f", by {_name(source, actor)}"
    return title


def _standing(source: GameFacts, event: Event) -> str:
    """Returns who led after a play, since a score has the higher number first."""
    own, other = source.game.home, source.game.visitors
    if not event.home:
        own, other = other, own
    if event.detail("go_ahead"):
        return f", which put the {own.name} ahead"
    if event.detail("ahead"):
        return f", with the {own.name} further ahead"
    return f", with the {other.name} still ahead" if event.detail("behind") else ", a tie"


def _name(source: GameFacts, label: str) -> str:
    entity = source.game.entities[label]
    if isinstance(entity, Player):
        return f"{entity.name} ({source.game.team(entity).name})"
    return source.game.team(entity).full_name

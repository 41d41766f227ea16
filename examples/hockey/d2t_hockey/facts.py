"""The facts of a hockey game that are no cell of its box score."""

from collections import Counter
from collections.abc import Iterator

from d2t_hockey.game import OVERTIME, Goal, HockeyGame
from d2t_jax.sports.kit import (
    PLAY,
    Entity,
    Event,
    Evidence,
    Fact,
    GameFacts,
    Player,
    ordinal,
    standing,
    stated,
)


def derive(facts: GameFacts, subject: Entity | None) -> Iterator[Fact]:
    """Yields whether a skater had a hat trick."""
    if isinstance(subject, Player) and (goals := facts.cell(subject, "goals")):
        text = f"he scored {goals.text}"
        yield stated("hat_trick", subject.label, goals.number >= 3, goals.cells, text)


def events(game: HockeyGame) -> Iterator[Event]:
    """Yields each goal, with its details and the score that it left."""
    score = Counter[bool]()
    for number, goal in enumerate(game.goals, 1):
        scope, home = f"goal {number}", game.entities[goal.scorer].home
        cell = Evidence(goal.label, scope, goal.scorer)
        score[home] += 1
        details = [*_details(goal, scope, cell)]
        details += standing(scope, score[home], score[not home], 1, cell)
        head = stated(PLAY, goal.scorer, "goal", [cell], scope=scope)
        yield Event(goal.label, home, head, details)


def _details(goal: Goal, scope: str, cell: Evidence) -> Iterator[Fact]:
    if goal.period == OVERTIME:
        yield stated("sudden_death", None, True, [cell], scope=scope)
    else:
        yield stated("period", None, goal.period, [cell], ordinal(goal.period), scope=scope)
    if goal.power_play:
        yield stated("power_play", None, True, [cell], scope=scope)
    yield from (stated("helper", name, name, [cell], scope=scope) for name in goal.assists)

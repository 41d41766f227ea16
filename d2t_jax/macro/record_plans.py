"""Plans of single records, as NCP+CC has them (Puduppully, Dong and Lapata, 2019).

Such a plan has the form of a macro plan, but each of its items is a label and a relation type.
"""

from itertools import groupby

from d2t_jax.data.games.game import Game, Team
from d2t_jax.data.games.gold import ParagraphPlan, Plan
from d2t_jax.metrics.relations import Stated
from d2t_jax.sports import corpus_of


def _values(game: Game) -> dict[ParagraphPlan, str]:
    types = set(corpus_of(game).relation_types)
    return {
        (label, kind): str(value)
        for label, entity in game.entities.items()
        for column, value in entity.stats.items()
        if (kind := f"{'TEAM' if isinstance(entity, Team) else 'PLAYER'}-{column}") in types
    }


def records_of(game: Game) -> list[ParagraphPlan]:
    """Returns what the planner chooses among."""
    return list(_values(game))


def stated_records(game: Game, stated: Stated) -> Plan:
    """Returns a text's gold plan: the true relations that an extractor found in it, in order."""
    values = _values(game) if stated else {}
    records = ((x.entity, x.type) for x, holds in stated if holds)
    return tuple(record for record in records if record in values)


def features_of(game: Game, records: Plan) -> list[list[str]]:
    """Returns each record's value, entity, type and side, from which the planner composes it."""
    values, entities = _values(game), game.entities
    return [
        [values[label, kind], label, f"<{kind}>", "<HOME>" if entities[label].home else "<VIS>"]
        for label, kind in records
    ]


def record_source(game: Game, plan: Plan) -> str:
    """Returns the generator's input. An entity's names come before each run of its records."""
    words = []
    for label, own in groupby(features_of(game, plan), key=lambda features: features[1]):
        entity = game.entities[label]
        words += ["<HOME>" if entity.home else "<VIS>"]
        words += [entity.full_name if isinstance(entity, Team) else entity.name]
        words += [f"{kind} {value}" for value, _, kind, _ in own]
    return " ".join(["<PLAN>", *words])


def entities_of(plan: Plan) -> Plan:
    """Returns a macro plan with a paragraph for each run of one entity's records."""
    return tuple((label,) for label, _ in groupby(label for label, _ in plan))

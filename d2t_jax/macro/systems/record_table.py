"""The input of WS-2017, ENT and RBF-2020: the box score as a table of entities and their records.

These three baselines differ only in their networks, which are in `macro/record_networks`.
"""

from dataclasses import dataclass
from typing import ClassVar, Literal

from d2t_jax.data.games.game import Entity, Game, Team
from d2t_jax.data.games.gold import Plan
from d2t_jax.macro.systems.whole_reports import Unplanned

HOME, VISITING, NAME = "<HOME>", "<VIS>", "<NAME>"


@dataclass(frozen=True, kw_only=True)
class RecordTable(Unplanned):
    """The generator reads each entity's side, and then the type and value of each of its records.

    A player is read as `<HOME> <NAME> Quill <FIRST-NAME> Ada <POSITION> G <PLAYER-PTS> 21 ...`.
    """

    only_corpus: ClassVar[str | None] = "rotowire"

    name: Literal["record_table"] = "record_table"

    def symbols(self, corpus: str) -> tuple[str, ...]:
        return (HOME, VISITING, NAME)

    def selection(self, game: Game) -> Plan:
        return (tuple(game.entities),)

    def source(self, game: Game, plan: Plan) -> str:
        return " ".join(_row(game, game.entities[label]) for labels in plan for label in labels)


def _row(game: Game, entity: Entity) -> str:
    cells: dict[str, object]
    if isinstance(entity, Team):
        kind, cells = "TEAM", {"NAME": entity.name, "CITY": entity.city}
    else:
        first, _, surname = entity.name.partition(" ")
        kind, cells = "PLAYER", {"NAME": surname or first, "FIRST-NAME": first}
        cells["POSITION"] = entity.position or "N/A"
    for column, value in game.corpus_stats(entity).items():
        cells[f"{kind}-{column.replace('_', '-')}"] = value
    side = HOME if entity.home else VISITING
    return " ".join([side, *(f"<{column}> {value}" for column, value in cells.items())])

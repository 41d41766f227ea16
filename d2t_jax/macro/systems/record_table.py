"""The input of WS-2017, ENT and RBF-2020: a game as a table of entities and their records.

These three baselines differ only in their networks, which are in `macro/record_networks`.
"""

from dataclasses import dataclass
from typing import Literal

from d2t_jax.data.games.game import Game, Team
from d2t_jax.data.games.gold import Plan
from d2t_jax.macro.systems.whole_reports import Unplanned
from d2t_jax.sports import corpus_of
from d2t_jax.sports.corpus import Row

HOME, VISITING, NAME = "<HOME>", "<VIS>", "<NAME>"


@dataclass(frozen=True, kw_only=True)
class RecordTable(Unplanned):
    """The generator reads each row's side and name, and then the type and value of its records.

    A player is read as `<HOME> <NAME> Quill <FIRST-NAME> Ada <POSITION> G <PLAYER-PTS> 21 ...`.
    """

    name: Literal["record_table"] = "record_table"

    def symbols(self, corpus: str) -> tuple[str, ...]:
        return (HOME, VISITING, NAME, *super().symbols(corpus))

    def selection(self, game: Game) -> Plan:
        corpus = corpus_of(game)
        labels = (*game.entities, *corpus.notable_events(game))
        return (tuple(label for label in labels if corpus.rows(game, label)),)

    def source(self, game: Game, plan: Plan) -> str:
        rows = (row for labels in plan for x in labels for row in corpus_of(game).rows(game, x))
        return self.with_slots(game, " ".join(self._text(game, row) for row in rows))

    def _text(self, game: Game, row: Row) -> str:
        entity = game.entities[row.subject]
        if isinstance(entity, Team):
            names = [(NAME, entity.name), ("<CITY>", entity.city)]
        elif self.name_slots:
            names = [(NAME, entity.label)]
        else:
            first, _, surname = entity.name.partition(" ")
            names = [(NAME, surname or first), ("<FIRST-NAME>", first)]
        side = HOME if entity.home else VISITING
        return " ".join([side, *(f"{tag} {value}" for tag, value in (*names, *row.cells))])

"""NCP+CC (Puduppully, Dong and Lapata, 2019), whose planner chooses and orders single records.

A plan of records has the form of a macro plan, but each item is a label and a relation type.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import TYPE_CHECKING, ClassVar, Literal

from d2t_jax.data.games.game import Game, Team
from d2t_jax.data.games.gold import Judge, ParagraphPlan, Plan
from d2t_jax.macro.candidates import PlannerInput
from d2t_jax.macro.systems.interface import Aligned, paragraphs_of
from d2t_jax.macro.systems.whole_reports import WholeReports
from d2t_jax.metrics.relations import Stated
from d2t_jax.sports import corpus_of
from d2t_jax.writing.games.summary import Summary

if TYPE_CHECKING:
    from d2t_jax.macro.networks import Networks


class RecordCandidates:
    """The planner chooses among a game's records, and composes each from four features."""

    composed = True

    def offered(self, game: Game) -> list[ParagraphPlan]:
        return list(_values(game))

    def learned(self, target: Plan, offered: Sequence[ParagraphPlan]) -> list[ParagraphPlan]:
        return list(target)

    def planner_input(self, game: Game, candidates: Sequence[ParagraphPlan]) -> PlannerInput:
        records = _features(game, candidates)
        units = list(dict.fromkeys(feature for record in records for feature in record))
        positions = {unit: position for position, unit in enumerate(units)}
        return PlannerInput(units, [[positions[x] for x in record] for record in records])


@dataclass(frozen=True, kw_only=True)
class NcpCc(WholeReports):
    """The gold plan of a summary is the records that the relation extractor finds in it."""

    only_corpus: ClassVar[str | None] = "rotowire"

    name: Literal["ncp_cc"] = "ncp_cc"

    @property
    def candidates(self) -> RecordCandidates:
        return RecordCandidates()

    def align(self, games: Sequence[Game], judge: Judge) -> list[Aligned]:
        from d2t_jax.macro.extraction.model import open_extractor  # It loads JAX.

        found = open_extractor(games[0].corpus)(games, [game.summary or "" for game in games])
        aligned = []
        for game, paragraphs, stated in zip(games, paragraphs_of(games, judge), found, strict=True):
            records = stated_records(game, stated)
            aligned.append(Aligned(game, paragraphs, target=records, gold=records))
        return aligned

    def pairs(self, aligned: Aligned) -> Iterator[tuple[str, str]]:
        game = aligned.game
        yield self.source(game, aligned.target), self.target(game, aligned.paragraphs)

    def plan(self, networks: "Networks", games: Sequence[Game]) -> list[Plan]:
        return [entities_of(records) for records in networks.plan(games, self.candidates)]

    def source(self, game: Game, plan: Plan) -> str:
        """Returns the plan's records. An entity's side and name come before each run of them."""
        words = ["<PLAN>"]
        for label, records in groupby(_features(game, plan), key=lambda record: record[1]):
            entity = game.entities[label]
            words.append("<HOME>" if entity.home else "<VIS>")
            words.append(entity.full_name if isinstance(entity, Team) else entity.name)
            words += [f"{kind} {value}" for value, _, kind, _ in records]
        return " ".join(words)

    def generate(
        self,
        networks: "Networks",
        games: Sequence[Game],
        plans: Sequence[Plan] | None,
        *,
        unguarded: bool,
    ) -> list[Summary]:
        chosen = networks.plan(games, self.candidates)
        sources = [self.source(game, records) for game, records in zip(games, chosen, strict=True)]
        return networks.write_reports(games, sources, [entities_of(x) for x in chosen])


def stated_records(game: Game, stated: Stated) -> Plan:
    """Returns a text's gold plan: the true relations that an extractor found in it, in order."""
    values = _values(game)
    records = ((relation.entity, relation.type) for relation, holds in stated if holds)
    return tuple(record for record in records if record in values)


def entities_of(records: Plan) -> Plan:
    """Returns a macro plan with a paragraph for each run of one entity's records."""
    return tuple((label,) for label, _ in groupby(label for label, _ in records))


def _values(game: Game) -> dict[ParagraphPlan, str]:
    """Returns the value of each record whose type the relation extractor knows."""
    types = set(corpus_of(game).relation_types)
    values: dict[ParagraphPlan, str] = {}
    for label, entity in game.entities.items():
        owner = "TEAM" if isinstance(entity, Team) else "PLAYER"
        for column, value in game.corpus_stats(entity).items():
            if f"{owner}-{column}" in types:
                values[label, f"{owner}-{column}"] = str(value)
    return values


def _features(game: Game, records: Sequence[ParagraphPlan]) -> list[list[str]]:
    """Returns each record's value, entity, type and side."""
    values, entities = _values(game), game.entities
    return [
        [values[label, kind], label, f"<{kind}>", "<HOME>" if entities[label].home else "<VIS>"]
        for label, kind in records
    ]

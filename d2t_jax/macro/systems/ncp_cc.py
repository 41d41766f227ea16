"""NCP+CC (Puduppully, Dong and Lapata, 2019), whose planner chooses and orders single records.

A plan of records has the form of a macro plan, but each item is a `Record`.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import TYPE_CHECKING, Literal

from d2t_jax.data.games.game import Game, Team
from d2t_jax.data.games.gold import Judge, ParagraphPlan, Plan
from d2t_jax.macro.candidates import PlannerInput
from d2t_jax.macro.name_slots import NameSlots
from d2t_jax.macro.systems.interface import Aligned, paragraphs_of
from d2t_jax.macro.systems.whole_reports import WholeReports
from d2t_jax.metrics.relations import Relation, Stated
from d2t_jax.sports import corpus_of
from d2t_jax.sports.corpus import Record
from d2t_jax.writing.games.summary import Summary

if TYPE_CHECKING:
    from d2t_jax.macro.networks import Networks


@dataclass(frozen=True)
class RecordCandidates:
    """The planner chooses among a game's records, and composes each from four features.

    Attributes:
        name_slots: It reads a player's slot in place of his name.
    """

    composed = True

    name_slots: bool = False

    def offered(self, game: Game) -> list[ParagraphPlan]:
        return list(corpus_of(game).records(game))

    def learned(self, target: Plan, offered: Sequence[ParagraphPlan]) -> list[ParagraphPlan]:
        return list(target)

    def planner_input(self, game: Game, candidates: Sequence[ParagraphPlan]) -> PlannerInput:
        records = _features(game, candidates)
        units = list(dict.fromkeys(feature for record in records for feature in record))
        positions = {unit: position for position, unit in enumerate(units)}
        if self.name_slots:
            units = NameSlots(game).in_source("\n".join(units)).split("\n")
        return PlannerInput(units, [[positions[x] for x in record] for record in records])


@dataclass(frozen=True, kw_only=True)
class NcpCc(WholeReports):
    """The gold plan of a summary is the records that the relation extractor finds in it."""

    name: Literal["ncp_cc"] = "ncp_cc"

    @property
    def candidates(self) -> RecordCandidates:
        return RecordCandidates(self.name_slots)

    def align(self, games: Sequence[Game], judge: Judge) -> list[Aligned]:
        from d2t_jax.macro.extraction.model import open_extractor  # It loads JAX.

        found = open_extractor(games[0].corpus)(games, [game.summary or "" for game in games])
        aligned = []
        for game, paragraphs, stated in zip(games, paragraphs_of(games, judge), found, strict=True):
            told = {label for paragraph in paragraphs for label in paragraph.plan}
            records = stated_records(game, stated, told)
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
        return self.with_slots(game, " ".join(words))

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


def stated_records(game: Game, stated: Stated, told: Collection[str] = ()) -> Plan:
    """Returns a text's gold plan: the true relations that an extractor found in it, in order.

    A relation does not say which event it is of. If several bear it out, the best is among the
    labels `told`, then has not given it yet, and then is the event of the record before.
    """
    by_relation: dict[Relation, list[Record]] = {}
    for record in corpus_of(game).records(game):
        relation = Relation(record.entity, record.value, record.type)
        by_relation.setdefault(relation, []).append(record)
    plan: list[Record] = []

    def fit(record: Record) -> tuple[bool, bool, bool]:
        goes_on = bool(plan) and record.event == plan[-1].event
        return record.event in told, record not in plan, goes_on

    for relation, holds in stated:
        if holds and relation in by_relation:
            plan.append(max(by_relation[relation], key=fit))
    return tuple(plan)


def entities_of(records: Plan) -> Plan:
    """Returns a macro plan with a paragraph for each run of one entity's records."""
    return tuple((label,) for label, _ in groupby(Record(*record).entity for record in records))


def _features(game: Game, records: Sequence[ParagraphPlan]) -> list[list[str]]:
    """Returns each record's value, entity, type and side."""
    corpus, features = corpus_of(game), []
    for record in (Record(*fields) for fields in records):
        kind, value = corpus.worded(game, record)
        side = "<HOME>" if game.entities[record.entity].home else "<VIS>"
        features.append([value, record.entity, kind, side])
    return features

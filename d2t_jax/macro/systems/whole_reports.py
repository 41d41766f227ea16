"""What the published systems share: each reads one sequence and writes one whole report."""

import abc
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from d2t_jax.data.games.game import Game
from d2t_jax.data.games.gold import Judge, Paragraph, Plan, Sentence
from d2t_jax.errors import InputError
from d2t_jax.macro.candidates import Candidates
from d2t_jax.macro.name_slots import SLOTS, NameSlots
from d2t_jax.macro.systems.interface import Aligned, paragraphs_of
from d2t_jax.sports import corpus_of
from d2t_jax.writing.games.summary import Summary
from d2t_jax.writing.writer import Writer

if TYPE_CHECKING:
    from d2t_jax.macro.networks import Networks

MARKER = r"<P\d+>"  # It opens each paragraph of a plan or a report, as <P0> opens the first.


@dataclass(frozen=True, kw_only=True)
class WholeReports(abc.ABC):
    """The part of `System` that is the same for every writer of whole reports.

    Attributes:
        name_slots: The generator reads and writes a slot for each player. See `NameSlots`.
    """

    writes_whole_reports: ClassVar[bool] = True
    follows_plans: ClassVar[bool] = False

    name_slots: bool = False

    @abc.abstractmethod
    def plan(self, networks: "Networks", games: Sequence[Game]) -> list[Plan]:
        """Returns the macro plan that the system predicts for each game."""

    @abc.abstractmethod
    def source(self, game: Game, plan: Plan) -> str:
        """Returns what the generator reads for a plan."""

    def target(self, game: Game, paragraphs: Sequence[Paragraph]) -> str:
        """Returns a human summary as the generator learns to write it."""
        slots = NameSlots(game)

        def tokens(sentence: Sentence) -> Sequence[str]:
            return slots.in_sentence(sentence) if self.name_slots else sentence.tokens

        return numbered(
            [token for sentence in paragraph.sentences for token in tokens(sentence)]
            for paragraph in paragraphs
        )

    def with_slots(self, game: Game, source: str) -> str:
        """Returns a source with slots for its players' names, if the system has slots."""
        return NameSlots(game).in_source(source) if self.name_slots else source

    def symbols(self, corpus: str) -> Sequence[str]:
        return SLOTS if self.name_slots else ()

    def generate(
        self,
        networks: "Networks",
        games: Sequence[Game],
        plans: Sequence[Plan] | None,
        *,
        unguarded: bool,
    ) -> list[Summary]:
        if plans is None:
            plans = self.plan(networks, games)
        sources = [self.source(game, plan) for game, plan in zip(games, plans, strict=True)]
        return networks.write_reports(games, sources, plans)

    def writer(self, networks: "Networks") -> Writer:
        raise InputError("This model writes whole reports, not briefs. Use its `generate`.")


class Unplanned(WholeReports):
    """A baseline without a planner. Its generator reads a fixed selection from the game."""

    @abc.abstractmethod
    def selection(self, game: Game) -> Plan:
        """Returns what the generator is told about, as a plan of one paragraph."""

    @property
    def candidates(self) -> Candidates | None:
        return None

    def align(self, games: Sequence[Game], judge: Judge) -> list[Aligned]:
        return [
            Aligned(game, paragraphs, target=(), gold=corpus_of(game).plan(paragraphs))
            for game, paragraphs in zip(games, paragraphs_of(games, judge), strict=True)
        ]

    def pairs(self, aligned: Aligned) -> Iterator[tuple[str, str]]:
        source = self.source(aligned.game, self.selection(aligned.game))
        yield source, self.target(aligned.game, aligned.paragraphs)

    def plan(self, networks: "Networks", games: Sequence[Game]) -> list[Plan]:
        return [self.selection(game) for game in games]


def numbered(paragraphs: Iterable[Sequence[str]]) -> str:
    """Opens each paragraph with a marker, which tells the decoder its place in the plan."""
    return " ".join(" ".join([f"<P{n}>", *words]) for n, words in enumerate(paragraphs))

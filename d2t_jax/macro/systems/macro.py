"""Macro, the paper's system: a planner orders paragraph plans, and a generator writes from them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, Literal

from d2t_jax.data.games.game import Game
from d2t_jax.data.games.gold import Judge, Plan
from d2t_jax.macro.candidates import ParagraphCandidates
from d2t_jax.macro.systems.interface import Aligned, paragraphs_of
from d2t_jax.macro.systems.whole_reports import WholeReports, report_target, verbalised
from d2t_jax.sports import corpus_of

if TYPE_CHECKING:
    from d2t_jax.macro.networks import Networks


@dataclass(frozen=True, kw_only=True)
class Macro(WholeReports):
    """The defaults are the paper's. Each option is a departure that saves time.

    Attributes:
        compose_candidates: See `ParagraphCandidates`.
        enumerated_only: See `ParagraphCandidates`.
        abridged: The generator reads only the cells and plays that reports usually tell. It is for
            baseball, where the paper's verbalisation is very long.
    """

    follows_plans: ClassVar[bool] = True

    name: Literal["macro"] = "macro"
    compose_candidates: bool = False
    enumerated_only: bool = False
    abridged: bool = False

    @property
    def candidates(self) -> ParagraphCandidates:
        return ParagraphCandidates(self.compose_candidates, self.enumerated_only)

    def align(self, games: Sequence[Game], judge: Judge) -> list[Aligned]:
        aligned = []
        for game, paragraphs in zip(games, paragraphs_of(games, judge), strict=True):
            corpus = corpus_of(game)
            target = corpus.planner_target(game, paragraphs)
            aligned.append(Aligned(game, paragraphs, target, gold=corpus.plan(paragraphs)))
        return aligned

    def pairs(self, aligned: Aligned) -> Iterator[tuple[str, str]]:
        plan = tuple(paragraph.plan for paragraph in aligned.paragraphs)
        yield self.source(aligned.game, plan), report_target(aligned.paragraphs)

    def plan(self, networks: "Networks", games: Sequence[Game]) -> list[Plan]:
        return networks.plan(games, self.candidates)

    def source(self, game: Game, plan: Plan) -> str:
        return verbalised(game, plan, abridged=self.abridged)

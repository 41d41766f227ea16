"""Macro, the paper's system: a planner orders paragraph plans, and a generator writes from them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, Literal

from d2t_jax.data.games.game import Game
from d2t_jax.data.games.gold import Judge, Paragraph, Plan, named_in
from d2t_jax.macro.candidates import ParagraphCandidates
from d2t_jax.macro.systems.interface import Aligned, paragraphs_of
from d2t_jax.macro.systems.verbalising import Verbalising
from d2t_jax.sports import corpus_of

if TYPE_CHECKING:
    from d2t_jax.macro.networks import Networks


@dataclass(frozen=True, kw_only=True)
class Macro(Verbalising):
    """The defaults are the paper's. `Verbalising` has more options.

    Attributes:
        compose_candidates: See `ParagraphCandidates`.
        enumerated_only: See `ParagraphCandidates`.
        supported_only: The generator does not learn a paragraph whose plan is empty, or a sentence
            that names a player of whom its paragraph's verbalisation says nothing.
    """

    follows_plans: ClassVar[bool] = True

    name: Literal["macro"] = "macro"
    compose_candidates: bool = False
    enumerated_only: bool = False
    supported_only: bool = False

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
        game, paragraphs = aligned.game, aligned.paragraphs
        if self.supported_only:
            paragraphs = list(self._supported(game, paragraphs))
            if not paragraphs:
                return
        plan = tuple(paragraph.plan for paragraph in paragraphs)
        yield self.source(game, plan), self.target(game, paragraphs)

    def plan(self, networks: "Networks", games: Sequence[Game]) -> list[Plan]:
        return networks.plan(games, self.candidates)

    def _supported(self, game: Game, paragraphs: Sequence[Paragraph]) -> Iterator[Paragraph]:
        """Yields the planned paragraphs, without each sentence that names an unread player."""
        for labels, sentences in paragraphs:
            source = f" {self.verbalised(game, labels)} "
            unread = {x.label for x in game.players if f" {x.name} " not in source}
            kept = [x for x in sentences if unread.isdisjoint(named_in([x]))]
            if labels and kept:
                yield Paragraph(labels, kept)

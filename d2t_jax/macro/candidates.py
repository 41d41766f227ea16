"""What a planner chooses among, and how it reads those candidates (section 3.3)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Protocol

from d2t_jax.data.games.game import Game
from d2t_jax.data.games.gold import ParagraphPlan, Plan
from d2t_jax.sports import corpus_of, facts_of


@dataclass(frozen=True)
class PlannerInput:
    """The texts to encode, and for each candidate the positions of those that it is made of."""

    units: list[str]
    members: list[list[int]]


class Candidates(Protocol):
    """The choices of a planner, which are paragraph plans or single records."""

    @property
    def composed(self) -> bool:
        """Whether candidates share their units. Otherwise each is one unit of its own."""

    def offered(self, game: Game) -> list[ParagraphPlan]:
        """Returns the candidates that the planner has at inference."""

    def learned(self, target: Plan, offered: Sequence[ParagraphPlan]) -> list[ParagraphPlan]:
        """Returns the candidates that the planner learns to choose for a gold plan, in order."""

    def planner_input(self, game: Game, candidates: Sequence[ParagraphPlan]) -> PlannerInput:
        """Returns the candidates as the planner reads them."""


@dataclass(frozen=True)
class ParagraphCandidates:
    """The paragraph plans that the game's corpus enumerates. The defaults are the paper's.

    Attributes:
        composed: The planner encodes each entity once, and composes the candidates from them.
        enumerated_only: It learns gold plans restated in the enumerated candidates. Otherwise the
            gold paragraph plans join the candidates in training.
    """

    composed: bool = False
    enumerated_only: bool = False

    def offered(self, game: Game) -> list[ParagraphPlan]:
        return corpus_of(game).candidates(game)

    def learned(self, target: Plan, offered: Sequence[ParagraphPlan]) -> list[ParagraphPlan]:
        return as_candidates(target, offered) if self.enumerated_only else list(target)

    def planner_input(self, game: Game, candidates: Sequence[ParagraphPlan]) -> PlannerInput:
        corpus = corpus_of(game)
        if not self.composed:
            texts = [corpus.verbalise(game, labels, for_planner=True) for labels in candidates]
            units = [f"<SEGMENT> {text}".strip() for text in texts]
            return PlannerInput(units, [[position] for position in range(len(units))])
        # An MLB box score lists whole squads, and most of those players are in no candidate.
        used = {label for labels in candidates for label in labels}
        in_order = [label for label in game.labels if label in used]
        positions = {label: position for position, label in enumerate(in_order)}
        units = [corpus.unit(facts_of(game), label) for label in in_order]
        return PlannerInput(units, [[positions[x] for x in labels] for labels in candidates])


def as_candidates(
    plan: Sequence[ParagraphPlan], offered: Sequence[ParagraphPlan]
) -> list[ParagraphPlan]:
    """Returns a gold plan, restated in the candidates that are offered.

    A paragraph's labels may be put in another order, or split into the largest candidates that fit.
    """
    by_labels = {frozenset(candidate): candidate for candidate in offered}
    most = max(map(len, offered))
    restated = []
    for paragraph in plan:
        left = list(paragraph)
        while left:
            if candidate := _largest_with(left.pop(0), left, by_labels, most):
                restated.append(candidate)
                left = [label for label in left if label not in candidate]
    return restated


def _largest_with(
    first: str, others: Sequence[str], by_labels: Mapping[frozenset[str], ParagraphPlan], most: int
) -> ParagraphPlan | None:
    """Returns the largest candidate that holds `first`, and otherwise only labels of `others`."""
    for count in reversed(range(most)):
        for rest in combinations(others, count):
            if candidate := by_labels.get(frozenset((first, *rest))):
                return candidate
    return None

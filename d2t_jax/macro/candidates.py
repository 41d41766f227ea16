"""A gold plan, restated in the candidates that a planner is offered."""

from collections.abc import Sequence
from itertools import combinations

from d2t_jax.data.games.gold import ParagraphPlan


def as_candidates(
    plan: Sequence[ParagraphPlan], offered: Sequence[ParagraphPlan]
) -> list[ParagraphPlan]:
    """A paragraph may be put in another order, or split into the largest candidates that fit."""
    same = {frozenset(candidate): candidate for candidate in offered}
    sizes, pieces = range(max(map(len, offered)) - 1, -1, -1), []
    for paragraph in plan:
        left = list(paragraph)
        while left:
            first = left.pop(0)
            groups = (frozenset((first, *rest)) for n in sizes for rest in combinations(left, n))
            if piece := next((same[group] for group in groups if group in same), ()):
                pieces.append(piece)
                left = [label for label in left if label not in piece]
    return pieces

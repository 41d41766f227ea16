"""Content selection (CS) and content ordering (CO), of relations and of plans (section 6)."""

from collections import Counter
from collections.abc import Hashable, Sequence

from rapidfuzz.distance import OSA

from d2t_jax.data.games.gold import Plan


def content_scores(
    references: Sequence[Sequence[Hashable]], predictions: Sequence[Sequence[Hashable]]
) -> dict[str, float]:
    """Returns CS over the whole corpus, and CO as the mean over its texts. Duplicates count."""
    pairs = list(zip(references, predictions, strict=True))
    matched = sum((Counter(gold) & Counter(found)).total() for gold, found in pairs)
    precision = matched / max(1, sum(map(len, predictions)))
    recall = matched / max(1, sum(map(len, references)))
    ordering = sum(OSA.normalized_similarity(gold, found) for gold, found in pairs)
    return {
        "cs_precision": 100 * precision,
        "cs_recall": 100 * recall,
        "cs_f": 200 * precision * recall / (precision + recall) if matched else 0.0,
        "co": 100 * ordering / max(1, len(pairs)),
    }


def plan_scores(references: Sequence[Plan], predictions: Sequence[Plan]) -> dict[str, float]:
    """Returns CS and CO over the entities of plans, each counted once, at its first mention.

    The authors' plan scorer is not published. This rule is inferred from their outputs, which
    reproduce the paper's Table 3 under it.
    """
    return content_scores(
        list(map(_first_mentions, references)), list(map(_first_mentions, predictions))
    )


def _first_mentions(plan: Plan) -> list[str]:
    return list(dict.fromkeys(label for paragraph in plan for label in paragraph))

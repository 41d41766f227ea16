"""Content selection (CS) and content ordering (CO), with duplicates kept (section 6)."""

from collections import Counter
from collections.abc import Hashable, Sequence

from rapidfuzz.distance import OSA

from d2t_jax.plans.gold import Plan


def content_scores(
    references: Sequence[Sequence[Hashable]], predictions: Sequence[Sequence[Hashable]]
) -> dict[str, float]:
    """CS over the whole corpus, and CO as the mean over its texts."""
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
    """CS and CO over the entities of plans, as in the paper's Table 3."""
    return content_scores(*([sum(plan, ()) for plan in x] for x in (references, predictions)))

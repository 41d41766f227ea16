"""Content selection (CS) and content ordering (CO), of relations and of plans (section 6)."""

from collections import Counter
from collections.abc import Hashable, Sequence

import numpy as np
from rapidfuzz.distance import OSA

from d2t_jax.data.games.gold import Plan, first_mentions
from d2t_jax.metrics.tally import Metric, Scores, Tally


def content_tally(
    references: Sequence[Sequence[Hashable]],
    predictions: Sequence[Sequence[Hashable]],
    prefix: str = "",
) -> Tally:
    """Counts for CS over the whole corpus, and for CO as the mean over its texts.

    Duplicates count. Each score's name starts with `prefix`.
    """
    rows = []
    for gold, found in zip(references, predictions, strict=True):
        matched = (Counter(gold) & Counter(found)).total()
        rows.append([1, len(gold), len(found), matched, OSA.normalized_similarity(gold, found)])

    def of_corpus(sums: Sequence[float]) -> Scores:
        texts, wanted, given, matched, ordering = sums
        return {
            f"{prefix}cs_precision": 100 * matched / max(1, given),
            f"{prefix}cs_recall": 100 * matched / max(1, wanted),
            f"{prefix}cs_f": 200 * matched / max(1, given + wanted),
            f"{prefix}co": 100 * ordering / max(1, texts),
        }

    return Tally([Metric(np.array(rows, dtype=float).reshape(-1, 5), of_corpus)])


def plan_tally(references: Sequence[Plan], predictions: Sequence[Plan], prefix: str = "") -> Tally:
    """Counts for CS and CO over the entities of plans, each counted once, at its first mention.

    The authors' plan scorer is not published. This rule is inferred from their outputs, which
    reproduce the paper's Table 3 under it.
    """
    gold = [first_mentions(plan) for plan in references]
    found = [first_mentions(plan) for plan in predictions]
    return content_tally(gold, found, prefix)


def plan_scores(references: Sequence[Plan], predictions: Sequence[Plan]) -> Scores:
    """Returns the CS and CO of plans against reference plans."""
    return plan_tally(references, predictions).scores()

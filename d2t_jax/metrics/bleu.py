"""Corpus BLEU for game summaries."""

from collections.abc import Callable, Sequence

from sacrebleu.metrics import BLEU

from d2t_jax.data.tokens import tokenize

SETTINGS = "BLEU-4, case-sensitive, unsmoothed, one reference, the corpus's tokenisation"


def bleu(
    references: Sequence[str],
    predictions: Sequence[str],
    tokenize: Callable[[str], list[str]] = tokenize,
) -> float:
    """What Moses's multi-bleu gives once both sides are tokenised as the corpus is."""
    metric = BLEU(tokenize="none", smooth_method="none", force=True)
    hypotheses, targets = ([" ".join(tokenize(t)) for t in x] for x in (predictions, references))
    return min(100.0, metric.corpus_score(hypotheses, [targets]).score)

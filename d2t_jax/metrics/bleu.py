"""BLEU (Papineni et al., 2002), computed by sacrebleu on texts that we have tokenised."""

import functools
from collections.abc import Callable, Iterable, Sequence

import numpy as np
from sacrebleu.metrics import BLEU

from d2t_jax.data.tokens import tokenize
from d2t_jax.metrics.tally import Metric, Scores, Tally

SETTINGS = "BLEU-4, case-sensitive, unsmoothed, one reference, the corpus's tokenisation"

_ORDERS = 4
Tokens = Sequence[str]


def bleu(
    references: Sequence[str],
    predictions: Sequence[str],
    tokenize: Callable[[str], list[str]] = tokenize,
) -> float:
    """Returns what Moses's multi-bleu gives once both sides are tokenised as the corpus is."""
    targets = [[tokenize(reference)] for reference in references]
    return bleu_tally(map(tokenize, predictions), targets).scores()["bleu"]


def bleu_tally(
    texts: Iterable[Tokens], references: Iterable[Sequence[Tokens]], smoothing: str = "none"
) -> Tally:
    """Counts the n-grams of each text against its references.

    A single text's score is sacrebleu's sentence BLEU, which is always smoothed.
    """
    metric, rows = BLEU(tokenize="none", force=True, effective_order=True), []
    for text, own in zip(texts, references, strict=True):
        distinct = dict.fromkeys(map(" ".join, own))  # A repeated reference changes no count.
        found = metric.sentence_score(" ".join(text), list(distinct))
        rows.append([found.sys_len, found.ref_len, *found.counts, *found.totals])
    counts = np.array(rows, dtype=float).reshape(-1, 2 + 2 * _ORDERS)
    of_corpus = functools.partial(_score, smoothing=smoothing, effective_order=False)
    of_example = functools.partial(_score, smoothing="exp", effective_order=True)
    return Tally([Metric(counts, of_corpus, of_example)])


def _score(sums: Sequence[float], *, smoothing: str, effective_order: bool) -> Scores:
    length, reference_length, *ngrams = map(round, sums)
    found = BLEU.compute_bleu(
        correct=ngrams[:_ORDERS],
        total=ngrams[_ORDERS:],
        sys_len=length,
        ref_len=reference_length,
        smooth_method=smoothing,
        effective_order=effective_order,
    )
    return {"bleu": min(100.0, found.score)}

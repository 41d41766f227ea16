"""PARENT (Dhingra et al., 2019) on tokens, with the word-overlap entailment model."""

import math
from collections import Counter
from collections.abc import Container, Sequence
from typing import NamedTuple

from rapidfuzz.distance import LCSseq

Tokens = Sequence[str]

_ORDERS = (1, 2, 3, 4)
_FLOOR = 1e-5


class Parent(NamedTuple):
    """One text's scores, from 0 to 100."""

    precision: float
    recall: float
    f: float


def parent(
    prediction: Tokens,
    references: Sequence[Tokens],
    *,
    table_tokens: Container[str],
    values: Sequence[Tokens],
    smoothing: float = 0.0,
) -> Parent:
    """The scores against whichever reference gives the highest F, the first on a tie.

    Recall mixes the reference's n-grams with the table's values. The less of the table a
    reference covers, the more the table weighs.

    Args:
        table_tokens: The tokens that the table entails.
        values: The values that a text should mention.
        smoothing: As in `cover`.
    """
    predicted = _ngrams(prediction, table_tokens)
    table_recall = cover(values, prediction, smoothing) or _FLOOR
    scores = []
    for reference in dict.fromkeys(map(tuple, references)):
        orders = map(_precision_and_recall, predicted, _ngrams(reference, table_tokens))
        precisions, recalls = zip(*orders, strict=True)
        precision, reference_recall = _mean(precisions), _mean(recalls) or _FLOOR
        covered = cover(values, reference, smoothing)
        recall = reference_recall**covered * table_recall ** (1 - covered)
        f = 2 * precision * recall / (precision + recall + 1e-8)
        scores.append(Parent(100 * precision, 100 * recall, 100 * f))
    return max(scores, key=lambda score: score.f)


def cover(values: Sequence[Tokens], text: Tokens, smoothing: float = 0.0) -> float:
    """The mean share of a value that lies in its longest common subsequence with `text`.

    `smoothing` is added above and below each share. Without it, empty values do not count.
    """
    shares = [
        (LCSseq.similarity(value, text) + smoothing) / (len(value) + smoothing)
        for value in values
        if value or smoothing
    ]
    return sum(shares) / len(shares) if shares else 0.0


class _Ngrams(NamedTuple):
    """A text's n-grams of one order. One's weight is the share of its tokens in the table."""

    counts: Counter[tuple[str, ...]]
    weights: dict[tuple[str, ...], float]
    total: int
    total_weight: float


def _ngrams(text: Tokens, table_tokens: Container[str]) -> list[_Ngrams]:
    entailed = [token in table_tokens for token in text]
    found = []
    for order in _ORDERS:
        grams = list(zip(*(text[start:] for start in range(order)), strict=False))
        windows = zip(*(entailed[start:] for start in range(order)), strict=False)
        weights = [count / order for count in map(sum, windows)]
        by_gram = dict(zip(grams, weights, strict=True))
        found.append(_Ngrams(Counter(grams), by_gram, len(grams), sum(weights)))
    return found


def _precision_and_recall(predicted: _Ngrams, reference: _Ngrams) -> tuple[float, float]:
    matched, matched_weight = 0, 0.0
    for gram, count in predicted.counts.items():
        if gram in reference.counts:
            shared = min(count, reference.counts[gram])
            matched += shared
            matched_weight += shared * predicted.weights[gram]
    # An n-gram of the reference earns full credit, and any other earns its weight.
    credit = matched + (predicted.total_weight - matched_weight)
    return (
        credit / predicted.total if predicted.total else 0.0,
        matched_weight / reference.total_weight if reference.total_weight else 1.0,
    )


def _mean(by_order: Sequence[float]) -> float:
    """The geometric mean. Only a zero for unigrams makes it zero."""
    first, *rest = by_order
    return (first * math.prod(score or _FLOOR for score in rest)) ** (1 / len(by_order))

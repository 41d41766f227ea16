"""PARENT (Dhingra et al., 2019) on tokens, with the word-overlap entailment model."""

import math
from collections import Counter
from collections.abc import Sequence, Set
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
    table_tokens: Set[str],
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
        pairs = zip(_ORDERS, predicted, _ngrams(reference, table_tokens), strict=True)
        orders = (_precision_and_recall(*pair, table_tokens) for pair in pairs)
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
    """A text's n-grams of one order, and how many of all their tokens the table entails."""

    counts: Counter[tuple[str, ...]]
    total: int
    entailed: int


def _ngrams(text: Tokens, table_tokens: Set[str]) -> list[_Ngrams]:
    marks = [token in table_tokens for token in text]
    shifted = [text[start:] for start in range(max(_ORDERS))]
    found = []
    for order in _ORDERS:
        total = max(0, len(text) - order + 1)
        entailed = sum([sum(marks[start : start + total]) for start in range(order)])
        found.append(_Ngrams(Counter(zip(*shifted[:order], strict=False)), total, entailed))
    return found


def _precision_and_recall(
    order: int, predicted: _Ngrams, reference: _Ngrams, table_tokens: Set[str]
) -> tuple[float, float]:
    """An n-gram's weight is the share of its tokens that the table entails."""
    matched, matched_entailed = 0, 0
    for gram in predicted.counts.keys() & reference.counts.keys():
        shared = min(predicted.counts[gram], reference.counts[gram])
        matched += shared
        matched_entailed += shared * sum(map(table_tokens.__contains__, gram))
    # An n-gram of the reference earns full credit, and any other earns its weight.
    credit = matched + (predicted.entailed - matched_entailed) / order
    return (
        credit / predicted.total if predicted.total else 0.0,
        matched_entailed / reference.entailed if reference.entailed else 1.0,
    )


def _mean(by_order: Sequence[float]) -> float:
    """The geometric mean. Only a zero for unigrams makes it zero."""
    first, *rest = by_order
    return (first * math.prod(score or _FLOOR for score in rest)) ** (1 / len(by_order))

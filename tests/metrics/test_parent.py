import math
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from d2t_jax.metrics.parent import cover, parent

TEXTS = st.lists(st.sampled_from("abcde"), max_size=9)
VALUES = st.lists(st.lists(st.sampled_from("abc"), min_size=1, max_size=3), min_size=1, max_size=3)


def _parent(prediction, references, values):
    tokens = {token for value in values for token in value}
    return parent(prediction, references, table_tokens=tokens, values=values)


def test_a_worked_example():
    # Against "a b c d", with a, b and e in the table, "a b e x" has these precisions:
    #   unigrams (1 + 1 + 1 + 0) / 4, bigrams (1 + 1 + 1/2) / 3, trigrams (1 + 2/3) / 2, and 3/4.
    # It recalls all the unigram weight, 1 of the bigrams' 1 + 1/2, and nothing longer.
    # The reference covers one of the three values, and the prediction two.
    precision = (3 / 4 * 5 / 6 * 5 / 6 * 3 / 4) ** (1 / 4)
    recall = ((2 / 3 * 1e-5 * 1e-5) ** (1 / 4)) ** (1 / 3) * (2 / 3) ** (2 / 3)
    f = 2 * precision * recall / (precision + recall)
    found = _parent(list("abex"), [list("abcd")], [["a", "b"], ["e"], ["f"]])
    assert found == pytest.approx((100 * precision, 100 * recall, 100 * f))


def test_cover_counts_subsequences():
    assert cover([list("abc"), list("x"), []], list("cazc")) == pytest.approx((2 / 3 + 0) / 2)
    assert cover([list("x"), []], list("a"), smoothing=1e-5) == pytest.approx(0.5, abs=1e-4)


@given(TEXTS, TEXTS, VALUES)
def test_precision_equals_its_definition(prediction, reference, values):
    tokens, by_order = {token for value in values for token in value}, []
    for n in range(1, 5):
        ours, theirs = (
            Counter(tuple(text[i : i + n]) for i in range(len(text) - n + 1))
            for text in (prediction, reference)
        )
        extra = sum(count * sum(t in tokens for t in g) / n for g, count in (ours - theirs).items())
        share = ((ours & theirs).total() + extra) / max(1, ours.total())
        by_order.append(share or (1e-5 if n > 1 else 0))
    found = _parent(prediction, [reference], values).precision
    assert found == pytest.approx(100 * math.prod(by_order) ** 0.25)


@given(TEXTS, st.lists(TEXTS, min_size=1, max_size=3), VALUES)
def test_the_best_reference_gives_all_three_scores(prediction, references, values):
    each = [_parent(prediction, [reference], values) for reference in references]
    best = _parent(prediction, references, values)
    assert best in each
    assert best.f == max(score.f for score in each)
    assert all(0 <= score <= 100 for score in best)


@given(VALUES)
def test_a_reference_that_holds_every_value_is_perfect(values):
    text = [*"wxyz", *(token for value in values for token in value)]
    assert _parent(text, [text], values) == pytest.approx((100, 100, 100))

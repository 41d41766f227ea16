import math

import pytest

from d2t_jax import InputError, score
from d2t_jax.data.tokens import detokenize
from d2t_jax.metrics.bleu import bleu
from d2t_jax.metrics.content import plan_scores


def test_bleu_equals_the_formula():
    precisions = 5 / 6 * 3 / 5 * 2 / 4 * 1 / 3
    expected = 100 * math.exp(1 - 8 / 6) * precisions**0.25
    assert bleu(["a b c d e f g h"], ["a b c d X f"]) == pytest.approx(expected)


def test_predictions_may_be_tokenised_or_not(game):
    for text in (game.summary, detokenize(game.summary.split())):
        found = score([game], [text])
        assert [found[name] for name in ("bleu", "cs_f", "co")] == pytest.approx([100] * 3)


def test_a_wrong_number_of_predictions_is_refused(game):
    with pytest.raises(InputError, match="2 predictions for 1 games"):
        score([game], ["a", "b"])


def test_plan_scores_count_each_entity_once_and_a_swap_once():
    gold = [(("A", "B"), ("C",), ("A",)), (("D",),)]
    predicted = [(("B", "A"), ("C",), ("C",)), (("E",), ("F",))]
    assert plan_scores(gold, predicted) == pytest.approx(
        {"cs_precision": 60, "cs_recall": 75, "cs_f": 200 / 3, "co": 100 / 3}
    )

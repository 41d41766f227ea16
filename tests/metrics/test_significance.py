import numpy as np
import pytest
import sacrebleu
from hypothesis import given
from hypothesis import strategies as st

import d2t_jax as d2t
from d2t_jax.inputs.splits import read_tables
from d2t_jax.metrics.bleu import bleu_tally
from d2t_jax.metrics.significance import compare
from d2t_jax.metrics.summaries import relation_scores, relation_tally
from d2t_jax.metrics.tally import means
from tests import made_up_tables

sentences = st.lists(st.sampled_from("abcd"), min_size=1, max_size=9)
examples = st.lists(st.tuples(sentences, sentences, sentences), min_size=1, max_size=6)
statements = st.lists(st.tuples(st.integers(0, 5), st.booleans()), max_size=6)


def test_the_bootstrap_is_paired_seeded_and_as_wide_as_theory_says():
    base = np.arange(400.0)
    noise = np.resize([1.0, -1.0], 400)
    systems = [means({"x": values}) for values in (base, base + 2, base + 2 + noise)]
    first, shifted, noisy = compare(systems, resamples=2000)
    margin = 1.96 * base.std() / 20
    assert first.scores["x"] == pytest.approx((199.5, 199.5 - margin, 199.5 + margin), abs=0.7)
    assert first.differences == {}
    assert shifted.differences["x"] == pytest.approx((2, 2, 2))
    assert noisy.differences["x"] == pytest.approx((2, 2 - 1.96 / 20, 2 + 1.96 / 20), abs=0.01)
    assert compare(systems, resamples=2000)[2] == noisy
    assert compare(systems, resamples=2000, seed=1)[2] != noisy


def test_a_system_does_not_differ_from_itself():
    system = means({"x": [1.0, 5.0, 3.0]})
    difference = compare([system, system])[1].differences["x"]
    assert (difference, difference.excludes_zero) == ((0, 0, 0), False)


@given(examples)
def test_bleu_from_counts_is_sacrebleus(rows):
    tally = bleu_tally([row[0] for row in rows], [row[1:] for row in rows], "exp")
    texts, *references = ([" ".join(tokens) for tokens in side] for side in zip(*rows, strict=True))
    assert tally.scores()["bleu"] == pytest.approx(sacrebleu.corpus_bleu(texts, references).score)
    expected = sacrebleu.sentence_bleu(texts[0], [side[0] for side in references]).score
    assert tally.each()[0]["bleu"] == pytest.approx(expected)


@given(st.lists(st.tuples(statements, statements, st.integers(1, 3)), min_size=1, max_size=5))
def test_a_weight_is_the_same_as_repeating_the_example(rows):
    gold, found, weights = zip(*rows, strict=True)
    repeated = [row for row in rows for _ in range(row[2])]
    expected = relation_scores([row[0] for row in repeated], [row[1] for row in repeated])
    assert relation_tally(gold, found).scores(np.array(weights)) == pytest.approx(expected)


def test_compare_gives_the_figures_of_score(tmp_path):
    tables = read_tables(made_up_tables.write_totto(tmp_path), "valid")
    whole = [table.references[0] for table in tables]
    cut = [" ".join(text.split()[:-3]) for text in whole]
    found = d2t.compare(tables, {"whole": whole, "cut": cut}, resamples=50)
    assert {name: x.value for name, x in found["cut"].scores.items()} == d2t.score(tables, cut)
    assert found["cut"].differences["parent_recall"].high < 0
    assert [x["bleu"] for x in found["whole"].examples] == pytest.approx([100] * len(tables))


def test_compare_wants_named_systems(game):
    with pytest.raises(d2t.InputError, match="a dict from each system's name"):
        d2t.compare([game], [["A text."]])

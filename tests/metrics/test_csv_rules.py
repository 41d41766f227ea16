"""A CSV file has one reference for each row, and no leaderboard whose scripts it must match."""

import json
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sacrebleu import corpus_bleu

from d2t_jax import Cell, Table
from d2t_jax.metrics.tables import parent_each, score

BRIDGES = {"Alder Bridge": 1907, "Larch Viaduct": 1931, "Fenn Crossing": 1954}
FULL = [f"{name} in Ashwick opened in {year}." for name, year in BRIDGES.items()]
WORDS = ["The", "town", "'s", "£", "5", "1,200.5", "(a)", "&amp;", "@-@", "|", "<null>", "."]


def row(value, reference):
    return Table(cells=(Cell(value=value, row=1, column=0),), references=(reference,), corpus="csv")


@pytest.mark.parametrize(
    ("texts", "bleu"),
    [(FULL, 61.0), ([f"{name} in Ashwick" for name in BRIDGES], 28.7), (["", *FULL[1:]], 34.8)],
)
def test_short_and_empty_texts_pay_the_brevity_penalty(texts, bleu, d2t, tmp_path):
    rows = [f"{x},{year},{x} in Ashwick was opened in {year}." for x, year in BRIDGES.items()]
    (table := tmp_path / "table.csv").write_text("\n".join(["Bridge,Opened,target", *rows]))
    (output := tmp_path / "texts.txt").write_text("\n".join(texts))
    scores = json.loads(d2t("score", table, output, "--format", "json").stdout)
    assert scores["bleu"] == pytest.approx(bleu, abs=0.05)
    assert all("13a" in x and "ToTTo" not in x for x in scores["settings"].values())


@given(st.lists(st.lists(st.sampled_from(WORDS), max_size=12).map(" ".join), min_size=1))
def test_bleu_is_sacrebleus_in_lower_case(texts):
    references = [f"{text} The town 's £ 5" for text in texts]
    expected = corpus_bleu(texts, [references], lowercase=True).score
    assert score([row("a", x) for x in references], texts)["bleu"] == pytest.approx(expected)


def test_parent_is_against_the_rows_own_reference():
    copied, empty = parent_each([row("a b c d", "a b c d x")] * 2, ["A b c", ""])
    # The reference covers the whole table, so recall is that of its n-grams alone.
    recalls = (3 / 4, 4 / 7, 3 / 8, 1e-5)
    assert copied.recall == pytest.approx(100 * math.prod(recalls) ** 0.25)
    assert empty.f == 0

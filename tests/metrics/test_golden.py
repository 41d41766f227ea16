"""Against the outputs of ToTTo's official scripts, which are kept outside the repository."""

import json
import os
from pathlib import Path

import pytest

from d2t_jax import read
from d2t_jax.files import read_lines
from d2t_jax.metrics import totto_rules
from d2t_jax.metrics.tables import parent_each, score
from d2t_jax.proedit.linearise import linearise

GOLDEN = Path(os.environ.get("D2T_TEST_TOTTO_GOLDEN", ""))

pytestmark = pytest.mark.skipif(
    not (GOLDEN / "corpus_scores.json").is_file(),
    reason="D2T_TEST_TOTTO_GOLDEN names no folder with the official scripts' outputs",
)


@pytest.fixture(scope="module", params=["sample5", "dev55", "dev400"])
def golden(request):
    name = request.param
    expected = list(map(json.loads, read_lines(GOLDEN / f"{name}.expected.jsonl.gz")))
    systems = json.loads((GOLDEN / "corpus_scores.json").read_text())[name]
    return read(GOLDEN / f"{name}.jsonl.gz"), expected, systems


def test_inputs_and_recall_tables(golden):
    tables, expected, _ = golden
    for table, row in zip(tables, expected, strict=True):
        assert linearise(table, "tags") == row["subtable_metadata_str"]
        assert list(map(" ".join, totto_rules.recall_values(table))) == row["recall_values"]


def test_each_example(golden):
    tables, expected, systems = golden
    for system in systems:
        rows = [row["scores"][system] for row in expected]
        texts = [row["prediction"] for row in rows]
        for row, found in zip(rows, parent_each(tables, texts), strict=True):
            assert " ".join(totto_rules.text_tokens(row["prediction"])) == row["tokens"]
            assert found == pytest.approx((row["precision"], row["recall"], row["f"]), abs=1e-6)


def test_each_corpus_and_subset(golden):
    tables, expected, systems = golden
    for system, subsets in systems.items():
        official = {
            f"{subset}_{key}".removeprefix("overall_"): scores[key]
            for subset, scores in subsets.items()
            for key in ("bleu", "parent_precision", "parent_recall", "parent_f")
        }
        found = score(tables, [row["scores"][system]["prediction"] for row in expected])
        assert {key: found[key] for key in official} == pytest.approx(official, abs=1e-6)

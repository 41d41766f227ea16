"""The least that the check must achieve on the model-written sets of benchmarks/sentences."""

from pathlib import Path

import pytest
from check import llm as check_llm
from check import sentences as check_sentences

SETS = Path(__file__).parents[2] / "benchmarks" / "sentences"
SOUND = ("true sentences", "beyond sentences", "sentences of true reports")


def share(counts, group, result):
    return counts[group][result] / counts[group]["all"]


def assert_it_is_safe(counts):
    assert counts["false sentences"]["passes"] == counts["beyond sentences"]["passes"] == 0
    for group in counts.keys() & SOUND:
        assert counts[group]["contradicted"] == counts[group]["changed"] == 0


@pytest.mark.parametrize(
    ("name", "contradicted", "supported"),
    [("first", 0.7, 0.6), ("development", 0.6, 0.7), ("held_out", 0.6, 0.45)],
)
def test_the_built_in_finder(name, contradicted, supported):
    counts = check_sentences.counted(check_sentences.outcomes(SETS / name))
    assert_it_is_safe(counts)
    assert share(counts, "false sentences", "contradicted") >= contradicted
    assert share(counts, "true sentences", "passes") >= supported


def test_a_large_models_recorded_answers():
    """If a prompt has changed, record the answers again: see docs/how-to/language-models.md."""
    model = check_llm.replayed(SETS / "held_out" / "answers.jsonl.gz")
    counts = check_sentences.counted(check_llm.outcomes(SETS / "held_out", model))
    assert_it_is_safe(counts)
    assert share(counts, "false sentences", "contradicted") >= 0.9
    assert share(counts, "true sentences", "passes") >= 0.9
    assert share(counts, "errors in table reports", "contradicted") >= 0.9

import json

import pytest

from tests import made_up
from tests.made_up_tables import totto_record, write_jsonl


@pytest.fixture(autouse=True)
def _files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    records = [totto_record(seed) for seed in range(6)]
    write_jsonl(tmp_path / "dev.jsonl", records)
    texts = [record["sentence_annotations"][0]["final_sentence"] for record in records]
    (tmp_path / "a.txt").write_text("\n".join(texts), encoding="utf-8")
    (tmp_path / "b.txt").write_text("\n".join(["Nothing at all."] * 6), encoding="utf-8")


def test_several_systems_get_intervals_and_differences(d2t):
    lines = d2t("score", "dev.jsonl", "a.txt", "b.txt", "--resamples", "50").stdout.splitlines()
    assert lines[0] == "a.txt"
    assert lines[1].split() == ["BLEU", "100.00", "[100.00,", "100.00]"]
    second = lines.index("b.txt, and its difference from a.txt")
    assert lines[second + 1].endswith("] *")
    assert any(line.startswith("  Non-overlap: PARENT F") for line in lines)
    assert lines[-1] == "INTERVALS  95%, paired bootstrap over 6 examples, 50 draws, seed 0"


def test_a_comparison_in_json_has_the_figures_of_each_system_alone(d2t):
    a, b = (
        json.loads(d2t("score", "dev.jsonl", name, "--format", "json").stdout)
        for name in ("a.txt", "b.txt")
    )
    both = json.loads(d2t("score", "dev.jsonl", "a.txt", "b.txt", "--format", "json").stdout)
    second = both["systems"][1]
    assert second["system"] == "b.txt"
    assert second["scores"]["parent_f"]["value"] == b["parent_f"]
    assert second["differences"]["bleu"]["value"] == b["bleu"] - a["bleu"]


def test_each_example_gets_a_line(d2t):
    result = d2t("score", "dev.jsonl", "a.txt", "b.txt", "--each")
    rows = [json.loads(line) for line in result.stdout.splitlines()]
    assert [(row["system"], row["example"]) for row in rows[5:7]] == [("a.txt", 6), ("b.txt", 1)]
    assert rows[0]["bleu"] == pytest.approx(100)
    assert rows[6]["parent_f"] < 1


def test_plans_are_compared_too(d2t, tmp_path):
    (tmp_path / "games.json").write_text(json.dumps([made_up.record(n) for n in range(4)]))
    for kind in ("gold", "fixed"):
        plans = d2t("plan", "games.json", f"--{kind}", "--format", "jsonl").stdout
        (tmp_path / kind).write_text(plans, encoding="utf-8")
    result = d2t("score", "games.json", "--plans", "gold", "--plans", "fixed", "--format", "json")
    gold, fixed = json.loads(result.stdout)["systems"]
    assert gold["scores"]["plan_co"] == {"value": 100, "low": 100, "high": 100}
    assert fixed["differences"]["plan_co"]["high"] < 0


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["a.txt", "b.txt", "--plans", "a.txt"], "once for each file"),
        (["a.txt", "--each", "--intervals"], "--each or --intervals"),
    ],
)
def test_options_that_do_not_fit_are_refused(options, message, d2t):
    result = d2t("score", "dev.jsonl", *options)
    assert (result.exit_code, message in result.stderr) == (2, True)

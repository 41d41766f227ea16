import json

import pytest

from tests.made_up_tables import BRIDGES_CSV, totto_record, write_jsonl


@pytest.fixture(autouse=True)
def _files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    records = [totto_record(seed) for seed in range(3)]
    write_jsonl(tmp_path / "dev.jsonl", records)
    texts = [record.pop("sentence_annotations")[0]["final_sentence"] for record in records]
    write_jsonl(tmp_path / "hidden.jsonl", records)
    (tmp_path / "out.txt").write_text("\r\n".join(texts) + "\n\n", encoding="utf-8")
    (tmp_path / "short.txt").write_text("One line.\n")


def test_both_formats_show_the_subsets_and_the_settings(d2t):
    scores = json.loads(d2t("score", "dev.jsonl", "out.txt", "--format", "json").stdout)
    assert scores["bleu"] == pytest.approx(100)
    shown = d2t("score", "dev.jsonl", "out.txt").stdout
    keys = ("bleu", "parent_precision", "parent_recall", "parent_f")
    assert [line.split() for line in shown.splitlines()[1:4]] == [
        [name, count, *(f"{scores[prefix + key]:.2f}" for key in keys)]
        for name, count, prefix in (
            ("All", "3", ""),
            ("Overlap", "2", "overlap_"),
            ("Non-overlap", "1", "nonoverlap_"),
        )
    ]
    assert all(scores["settings"][metric] in shown for metric in ("bleu", "parent"))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["score", "hidden.jsonl", "out.txt"], "references are hidden"),
        (["score", BRIDGES_CSV, "out.txt"], "row 1: field target: missing or empty"),
        (["score", "dev.jsonl", "short.txt"], "short.txt: has 1 lines for the 3 tables"),
        (["plan", "dev.jsonl"], "dev.jsonl: holds tables, and only games have plans"),
        (["plan", BRIDGES_CSV, "--gold"], "only games have plans"),
    ],
)
def test_refusals(arguments, message, d2t):
    result = d2t(*arguments)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert message in result.stderr

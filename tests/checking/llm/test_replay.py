"""The benchmark's way to write prompts, pack their answers and replay them."""

import json

import pytest
from check import llm as check_llm
from click.testing import CliRunner

from d2t_jax.errors import InputError
from tests.checking.llm.made_up import SHOP, answer, cell, says


def run(*arguments):
    return CliRunner().invoke(check_llm.main, list(map(str, arguments)), catch_exceptions=False)


def test_prompts_are_written_answered_retried_and_replayed(tmp_path):
    (tmp_path / "shop.csv").write_text(SHOP)
    row = {"file": "shop.csv", "text": "The Candle sold 400 units.", "label": "false", "kind": "x"}
    (tmp_path / "sentences.jsonl").write_text(json.dumps(row))
    answers = tmp_path / "answers.jsonl.gz"
    for number, reply in enumerate(["Sorry.", answer(says("400", cell("Units", "Candle"), "400"))]):
        out = tmp_path / f"round{number}"
        run("prompts", tmp_path, answers, "--out", out)
        (written,) = out.rglob("*.prompt")
        assert written.stem == check_llm.key_of(written.read_text("utf-8"))
        assert ("# Second try" in written.read_text("utf-8")) == (number == 1)
        with pytest.raises(InputError, match=written.stem):
            check_llm.replayed(answers)(written.read_text("utf-8"))
        written.with_suffix(".answer").write_text(reply)
        run("pack", out, answers)
    assert run("prompts", tmp_path, answers).stdout == ""
    assert run("score", tmp_path, answers).stdout.startswith("1 false sentences: 1 contradicted")


def test_the_two_versions_of_a_report_go_to_different_batches(tmp_path):
    (tmp_path / "shop.csv").write_text(SHOP)
    text = "Over the whole of the period the Candle sold {{420|400|number}} units."
    (tmp_path / "reports.jsonl").write_text(json.dumps({"file": "shop.csv", "text": text}))
    run("prompts", tmp_path, tmp_path / "answers.jsonl.gz", "--out", tmp_path / "out")
    assert sorted(x.parent.name for x in tmp_path.rglob("*.prompt")) == ["batch1", "batch2"]

import json
import subprocess
import sys

import pytest

from tests import made_up
from tests.made_up_mlb import EXAMPLE


def test_the_bundled_model_tells_the_result_and_the_deciding_play_without_gpt2():
    program = (
        "import sys; from d2t_jax.cli import main; main(sys.argv[1:], standalone_mode=False); "
        "sys.exit('d2t_jax.macro.inning_judge' in sys.modules)"
    )
    command = [sys.executable, "-c", program, "generate", EXAMPLE, "--format=jsonl"]
    row = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    paragraphs = row["text"].split("\n\n")
    assert all(words in paragraphs[0] for words in ("Pike", "Gulls", "5-4", "Friday"))
    assert "6-B" in row["plan"][0] and "Whitlow" in row["text"]
    assert len(row["plain_paragraphs"]) < len(paragraphs) / 3


def test_an_edited_plan_is_followed_and_scored(d2t, tmp_path):
    (plans := tmp_path / "plan.txt").write_text("Pike; Gulls\n1-b\nmerriwell\n")
    (rows := tmp_path / "rows.jsonl").write_bytes(
        d2t("generate", EXAMPLE, "--plans", plans, "--format=jsonl").stdout_bytes
    )
    alone, both = (
        json.loads(d2t("score", EXAMPLE, "--plans", x, "--innings=rule", "--format=json").stdout)
        for x in (plans, rows)
    )
    assert (alone["plan_cs_precision"], alone["plan_cs_recall"]) == (75, 37.5)
    assert "bleu" not in alone and both["plan_co"] == alone["plan_co"]
    assert both["follows_cs_f"] == both["follows_co"] == 100
    assert both["settings"]["rg"].startswith("extractor mlb-")


def test_scores_say_whether_duplicates_count(d2t, tmp_path):
    line = d2t("generate", EXAMPLE, "--model=template", "--format=lines").stdout.strip()
    (twice := tmp_path / "twice.txt").write_text(f"{line} {line}\n")
    kept, dropped = (
        d2t("score", EXAMPLE, twice, "--format=json", *x).stdout for x in ([], ["--distinct"])
    )
    assert json.loads(kept)["rg_count"] >= 2 * json.loads(dropped)["rg_count"] > 0
    assert "duplicates kept" in kept and "duplicates dropped" in dropped


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (
            ["generate", EXAMPLE, "--model=rotowire"],
            "writes about basketball, and a game is of baseball",
        ),
        (["generate", made_up.EXAMPLE, "--model=mlb"], "writes about baseball"),
        (["generate", EXAMPLE, "--plans=ninth.txt"], "'9-B' is no event of this game"),
        (["generate", EXAMPLE, "--plans=team.txt", "--model=template"], "has no planner"),
        (["score", EXAMPLE], "Give PREDICTIONS, or --plans"),
        (["score", EXAMPLE, "team.txt", "--extractor=mlb"], "field kind: should be 'extractor'"),
    ],
)
def test_what_does_not_fit_is_refused(arguments, message, d2t, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "ninth.txt").write_text("9-B\n")
    (tmp_path / "team.txt").write_text("Pike\n")
    result = d2t(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr

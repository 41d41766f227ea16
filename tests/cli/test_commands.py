import json
import subprocess
import sys

import pytest

from tests import made_up
from tests.made_up import EXAMPLE


@pytest.mark.parametrize("form", ["text", "jsonl"])
def test_a_printed_plan_gives_the_same_report(form, d2t, tmp_path):
    (plans := tmp_path / "plans").write_bytes(d2t("plan", EXAMPLE, "--format", form).stdout_bytes)
    assert d2t("generate", EXAMPLE, "--plans", plans).stdout == d2t("generate", EXAMPLE).stdout


def test_an_edited_plan_is_followed(d2t, tmp_path):
    (plans := tmp_path / "plan.txt").write_text("Herons; Foxes\nemeka stroud\n")
    row = json.loads(d2t("generate", EXAMPLE, "--plans", plans, "--format", "jsonl").stdout)
    assert row["plan"] == [["Herons", "Foxes"], ["Emeka Stroud"]]
    assert "Emeka Stroud" in row["text"].split("\n\n")[1]


def test_a_paragraph_that_is_left_out_is_named(d2t, tmp_path):
    (plans := tmp_path / "plan.txt").write_text("Hollis Grange\n" * 6)
    assert "paragraph 6 has nothing left" in d2t("generate", EXAMPLE, "--plans", plans).stderr


def test_the_gold_plan(d2t):
    assert d2t("plan", EXAMPLE, "--gold").stdout.startswith(
        "# Game 1: Foxes at Herons\nHerons; Foxes\nMarcus Thornquist\n"
    )


def test_lines_can_be_scored(d2t, tmp_path):
    (lines := tmp_path / "out.txt").write_bytes(
        d2t("generate", EXAMPLE, "--format", "lines").stdout_bytes
    )
    bleu = json.loads(d2t("score", EXAMPLE, lines, "--format", "json").stdout)["bleu"]
    assert 5 < bleu < 100
    assert f"{bleu:.2f}" in d2t("score", EXAMPLE, lines).stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["generate", "absent.json"], "absent.json: cannot be read"),
        (["generate", "second_bad.json"], "second_bad.json: game 2: field box_score: missing"),
        (["generate", EXAMPLE, "--plans", "two.txt"], "two.txt: plan 1, line 2: 'Nobody' is not"),
        (["generate", EXAMPLE, "--model", "."], "config.json: cannot be read"),
        (["plan", "no_summary.json", "--gold"], "no_summary.json: game 1: field summary"),
        (["score", "three.json", "two.txt"], "two.txt: has 2 lines for the 3 games of"),
    ],
)
def test_bad_input_gets_one_message_and_no_output(
    arguments, message, d2t, record, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "two.txt").write_text("Herons\nNobody\n")
    made_up.write_json(tmp_path / "no_summary.json", {**record, "summary": []})
    made_up.write_json(tmp_path / "three.json", [record] * 3)
    del record["box_score"]
    made_up.write_json(tmp_path / "second_bad.json", [made_up.example_record(), record])
    result = d2t(*arguments)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert message in result.stderr


@pytest.mark.parametrize(
    ("arguments", "unwanted"), [(["--help"], "jax"), (["generate", EXAMPLE], "tensorflow")]
)
def test_a_command_loads_no_more_than_it_needs(arguments, unwanted):
    program = (
        "import sys; from d2t_jax.cli import main; main(sys.argv[1:], standalone_mode=False); "
        f"sys.exit({unwanted!r} in sys.modules)"
    )
    result = subprocess.run([sys.executable, "-c", program, *arguments], capture_output=True)
    assert (result.returncode, result.stderr) == (0, b"")

import json
import subprocess
import sys

import pytest

from tests import made_up
from tests.made_up import EXAMPLE

DRAFT = EXAMPLE.with_name("nba_draft.txt")


def test_a_false_claim_exits_1_with_its_place_cells_and_right_value(d2t):
    result = d2t("check", EXAMPLE, DRAFT, "--format=jsonl")
    false = [x for x in json.loads(result.stdout)["claims"] if x["verdict"] == "contradicted"]
    text = DRAFT.read_text(encoding="utf-8")
    assert result.exit_code == 1
    assert [text[x["start"] : x["end"]] for x in false] == ["Saturday", "nine", "off the bench"]
    assert false[1]["cells"] == [{"entity": "Marcus Thornquist", "column": "REB", "value": 8}]
    assert "added [nine] rebounds" in d2t("check", EXAMPLE, DRAFT).stdout


@pytest.mark.parametrize("form", ["text", "lines", "jsonl"])
def test_what_generate_wrote_is_read_in_every_format(form, d2t, tmp_path):
    written = d2t("generate", EXAMPLE, "--model=template", f"--format={form}").stdout_bytes
    (texts := tmp_path / "out").write_bytes(b"\xef\xbb\xbf" + written.replace(b"\n", b"\r\n"))
    result = d2t("check", EXAMPLE, texts)
    assert result.exit_code == 0 and " 0 contradicted" in result.stdout


def test_it_needs_no_jax():
    program = (
        "import sys; from d2t_jax.cli import main; main(sys.argv[1:], standalone_mode=False); "
        "sys.exit('jax' in sys.modules)"
    )
    command = [sys.executable, "-c", program, "check", EXAMPLE, "/dev/stdin"]
    result = subprocess.run(command, input=b"The Herons won.", capture_output=True, check=True)
    assert b"1 supported" in result.stdout


def test_too_many_texts_or_too_few_are_refused(d2t, tmp_path):
    (texts := tmp_path / "two.txt").write_text("One.\nTwo.\n")
    games = made_up.write_json(tmp_path / "games.json", [made_up.example_record()] * 3)
    assert "2 lines for the 3 games of" in d2t("check", games, texts).stderr
    tables = d2t("check", EXAMPLE.with_name("bridges.csv"), texts)
    assert tables.exit_code == 2 and "2 lines for the 5 rows of" in tables.stderr


def test_many_games_are_checked_in_order(d2t, tmp_path):
    records = [made_up.record(seed) for seed in range(140)]
    texts = [" ".join(record["summary"]) for record in records]
    texts[135] = texts[135].replace(" had ", " had 1", 1)
    (lines := tmp_path / "texts").write_text("\n".join(texts))
    result = d2t("check", made_up.write_json(tmp_path / "games.json", records), lines)
    headings = [line for line in result.stdout.splitlines() if line.startswith("Game ")]
    assert [line.partition(":")[0] for line in headings] == [f"Game {n + 1}" for n in range(140)]
    assert [n for n, line in enumerate(headings) if " 0 contradicted" not in line] == [135]

import json
import subprocess
import sys

import pytest

from tests import made_up
from tests.made_up import EXAMPLE

SHOP = EXAMPLE.with_name("shop_sales.csv")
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
    tables = d2t("check", EXAMPLE.with_name("bridges.csv"), texts, "--texts=rows")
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


@pytest.fixture
def run(d2t, tmp_path):
    def check(data, text, *options, encoding="utf-8"):
        (path := tmp_path / "text").write_bytes(text.encode(encoding))
        return d2t("check", data, path, *options)

    return check


@pytest.mark.parametrize(
    "layout",
    [
        "Thornquist scored {} points.",
        "\ufeff# Recap\r\n\r\nThe Herons won.\r\nThornquist scored **{}** points.  \r\n\r\n\r\n",
        "The Herons won.\r\rThornquist scored\r{} points.\r",
        "\n\n* The Herons won.\n* [Thornquist](t.html?points=31) scored {} points.\n",
        '[\r\n  {{"headline": "31", "text": "Lef\\u00e8vre won. Thornquist scored {} points."}}]',
    ],
)
def test_fix_keeps_every_other_byte(layout, run):
    assert run(EXAMPLE, layout.format(31), "--fix").stdout_bytes == layout.format(34).encode()


def test_fix_keeps_the_encoding_and_each_line_in_its_place(run, tmp_path):
    games = made_up.write_json(tmp_path / "games.json", [made_up.example_record()] * 3)
    layout = "Lefèvre scored 19 points.\r\n\r\nLefèvre scored {} points.\r\n"
    result = run(games, layout.format(21), "--fix", "--text-encoding=cp1252", encoding="cp1252")
    assert result.stdout_bytes == layout.format(19).encode("cp1252")


def test_the_output_says_how_much_was_read(run):
    text = "Thornquist scored 34 points. The crowd adored him."
    assert "1 of 2 sentences read whole" in run(EXAMPLE, text).stdout
    row = json.loads(run(EXAMPLE, text, "--format=jsonl").stdout)
    assert (row["sentences_read"], row["sentences"]) == (1, 2)
    assert [x["reason"] for x in row["claims"]] == [None, "unread"]
    assert row["claims"][0]["statement"]["value"] == "34"


def test_an_empty_file_confirms_nothing(run):
    result = run(SHOP, "")
    assert result.exit_code == 1 and "nothing was confirmed" in result.stderr


def test_approved_marks_pass_until_their_sentence_changes(run, tmp_path):
    text = "Thornquist scored 34 points. He had a career-high night."
    (approved := tmp_path / "approved").write_text(run(EXAMPLE, text, "--format=jsonl").stdout)
    assert run(EXAMPLE, text, "--strict").exit_code == 1
    moved = run(EXAMPLE, f"The Herons won. {text}", "--strict", "--accept", approved)
    assert moved.exit_code == 0 and " accepted" in moved.stdout
    changed = text.replace("He had", "Lefèvre had")
    assert run(EXAMPLE, changed, "--strict", "--accept", approved).exit_code == 1


def test_fix_leaves_an_approved_figure(run, tmp_path):
    text = "Thornquist scored 35 points and had eight rebounds."
    claim = json.loads(run(EXAMPLE, text, "--format=jsonl").stdout)["claims"][0]
    (approved := tmp_path / "approved").write_text(json.dumps(claim))
    result = run(EXAMPLE, text, "--fix", "--accept", approved)
    assert (result.exit_code, result.stdout) == (0, text)


@pytest.mark.parametrize(
    ("text", "options", "reading"),
    [
        ("It sold 420 units.\nIt sold 104 units.\n", [], "rows"),
        ("It sold 420 units.\nIt sold 104 units.\n", ["--texts=whole"], "whole"),
        ("It sold 420 units.\n\nIt sold 104 units.\n", [], "whole"),
        ("It sold 420 units.\n\nIt sold 104 units.\n", ["--texts=rows"], "rows"),
        ("- It sold 420 units.\n- It sold 104 units.\n", [], "whole"),
        ("Cedar Candle sold\nmore than 400 units.\n", [], "whole"),
    ],
)
def test_a_file_is_a_text_a_row_only_with_one_plain_line_for_each(text, options, reading, run):
    result = run(SHOP, text, "--rows=1-2", "--format=jsonl", *options)
    rows = [json.loads(line) for line in result.stdout.splitlines()]
    assert [row["reading"] for row in rows] == [reading] * (2 if reading == "rows" else 1)


def test_true_lines_in_another_order_than_the_rows_are_not_rewritten(run, d2t):
    second = d2t("generate", SHOP, "--model=template", "--rows=2", "--columns=product,units_sold")
    text = f"{second.stdout}Cedar Candle sold 420 units.\n"
    assert run(SHOP, text, "--rows=1-2", "--fix").stdout == text


def test_statements_from_a_file_are_judged(run, tmp_path):
    where = [{"column": "name", "value": "Marcus Thornquist"}]
    figure = {"op": "value", "table": "players", "column": "PTS", "where": where}
    statement = {"quote": "Thornquist torched them for 36", "figure": figure, "value": "36"}
    (path := tmp_path / "statements").write_text(json.dumps([statement]))
    result = run(EXAMPLE, "Thornquist torched them for 36.", "--statements", path, "--format=jsonl")
    assert [x["correct"] for x in json.loads(result.stdout)["claims"]] == ["34"]


def test_a_denial_is_not_cut_from_what_it_denies(run, tmp_path):
    (table := tmp_path / "shops.csv").write_text("shop,open\nAlder,no\nBirch,yes\n")
    for name, wrong in (("Alder", "contradicted"), ("Birch", "supported")):
        result = run(table, f"{name} is not yet open.", "--format=jsonl")
        assert wrong not in [x["verdict"] for x in json.loads(result.stdout)["claims"]]

"""An input may be a folder, a pattern or several paths."""

import gzip
import json
from pathlib import Path

import pytest

import d2t_jax
from tests import made_up, made_up_mlb

TEMPLATE = ("--model", "template")


@pytest.fixture(autouse=True)
def _three_games(tmp_path, monkeypatch):
    """Writes the same games as a folder, `games`, and as one file, `all.json`."""
    monkeypatch.chdir(tmp_path)
    records = [made_up.record(seed) for seed in range(3)]
    Path("games").mkdir()
    Path("games/b.json.gz").write_bytes(gzip.compress(json.dumps(records[1:]).encode()))
    made_up.write_json(Path("games/a.json"), records[0])
    made_up.write_json(Path("all.json"), records)


def rows_of(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.mark.parametrize(
    "given", ["games", "games/*", "g*/**/*.json*", ["games/a*", Path("games/b*")]]
)
def test_several_files_give_the_games_of_one(given):
    assert d2t_jax.read(given) == d2t_jax.read("all.json")


def test_paths_keep_their_order_and_each_row_names_its_file(d2t):
    whole = rows_of(d2t("generate", "all.json", "--format=jsonl"))
    rows = rows_of(d2t("generate", "games/b.json.gz", "games/a.json", "--format=jsonl"))
    assert [row.pop("file") for row in rows] == ["games/b.json.gz"] * 2 + ["games/a.json"]
    assert rows == [*whole[1:], whole[0]]


def test_what_one_command_writes_for_a_folder_serves_the_others(d2t):
    Path("plans.jsonl").write_text(d2t("plan", "games", "--format=jsonl").stdout)
    written = d2t("generate", "games", "--plans=plans.jsonl", "--format=jsonl")
    Path("out.jsonl").write_text(written.stdout)
    checked = d2t("check", "games/a.json", "games/b.json.gz", "out.jsonl")
    assert checked.exit_code == 0 and checked.stdout.count("(games/b.json.gz): ") == 2
    assert d2t("report", "games", "out.jsonl", "--out=page.html").exit_code == 0


def test_a_streak_is_found_across_files():
    Path("season").mkdir()
    for number, record in enumerate(made_up.example_record() for _ in range(2)):
        record["day"] = f"01_1{number}_26"
        record["home_line"] |= {"TEAM-WINS": number + 1, "TEAM-LOSSES": 0}
        made_up.write_json(Path(f"season/{number}.json"), record)
    assert d2t_jax.read("season")[1].history.streaks == (("Herons", 2),)


def test_skip_bad_keeps_the_place_of_a_bad_record_and_of_an_unreadable_file(d2t):
    Path("games/a2.json").write_text("")
    Path("games/a3.json").write_text('{"box_score": 1}')
    assert d2t("generate", "games").exit_code == 2
    result = d2t("generate", "games", "--skip-bad", "--format=jsonl")
    first, empty, bad, *others = rows_of(result)
    assert [x["file"] for x in (first, *others)] == ["games/a.json", *["games/b.json.gz"] * 2]
    assert empty["error"].startswith("games/a2.json: holds no games")
    assert bad["error"].startswith("games/a3.json: game 1: field")
    Path("out.jsonl").write_text(result.stdout)
    assert "Game 5: " in d2t("check", "games", "out.jsonl", "--skip-bad").stdout


def test_whatever_a_folder_holds_beside_its_data_is_named(d2t):
    for name in ("notes.txt", ".DS_Store", "~$open.xlsx"):
        Path("games", name).write_text("x")
    Path("games/older").mkdir()
    result = d2t("plan", "games")
    assert result.exit_code == 0 and "are read, and not notes.txt, older.\n" in result.stderr


def test_a_file_whose_name_looks_like_a_pattern_is_that_file():
    Path("all.json").rename("games[1].json")
    assert len(d2t_jax.read("games[1].json")) == 3


def test_each_table_is_read_by_itself(d2t):
    Path("a.csv").write_text("shop,visitors\nAlder,12\n")
    Path("b.csv").write_text("bridge,town\nLarch,Ashwick\nOak,Fenby\n")
    written = d2t("generate", "a.csv", "b.csv", *TEMPLATE).stdout
    assert written == "".join(d2t("generate", x, *TEMPLATE).stdout for x in ("a.csv", "b.csv"))
    Path("out.txt").write_text(written)
    assert "Row 2 (b.csv): " in d2t("check", "*.csv", "out.txt").stdout
    for command in ("generate *.csv --summary", "check *.csv out.txt --texts=whole"):
        assert "*.csv: is several files, not one table" in d2t(*command.split()).stderr


@pytest.mark.parametrize(
    ("paths", "message"),
    [
        (["games", "mlb.json"], "mlb.json: holds another sport or kind of table than games/a.json"),
        (["empty"], "empty: holds no file that ends in .json"),
        (["none/*.json"], "none/*.json: matches no file"),
        (["games", "none.json"], "none.json: cannot be read"),
        (["x.json", "y.json", "--skip-bad"], "x.json and 1 more: every record was refused"),
    ],
)
def test_files_that_cannot_be_read_together_are_refused(paths, message, d2t):
    made_up.write_json(Path("mlb.json"), made_up_mlb.example_record())
    Path("empty").mkdir()
    result = d2t("generate", *paths)
    assert (result.exit_code, result.stdout) == (2, "") and message in result.stderr


@pytest.mark.parametrize("given", ["parts", "parts/*.csv"])
def test_files_are_read_in_natural_order(given):
    Path("parts").mkdir()
    for number in (10, 2, 1):
        Path(f"parts/part{number}.csv").write_text(f"store,sales\nAlder,{number}\n")
    assert [table.cells[1].value for table in d2t_jax.read(given)] == ["1", "2", "10"]


@pytest.mark.parametrize(("header", "verdict"), [("sales", "unsupported"), ("staff", "supported")])
def test_the_highest_of_one_file_is_not_that_of_all_with_its_columns(header, verdict):
    Path("a.csv").write_text("store,sales\nAlder,10\nBirch,20\n")
    Path("b.csv").write_text(f"store,{header}\nCedar,90\n")
    texts = ["Alder had sales of 10.", "Birch had the highest sales.", "Cedar is a store."]
    claims = d2t_jax.check(d2t_jax.read(["a.csv", "b.csv"]), texts)
    verdicts = [{claim.verdict for claim in own} for own in claims[:2]]
    assert verdicts == [{"supported"}, {verdict}]
    assert ("join the files" in claims[1][0].about) == (verdict == "unsupported")

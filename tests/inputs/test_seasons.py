"""Large inputs: one bad record among many, corpora as they are downloaded, and their limits."""

import json
import pickle
import random
import subprocess
import sys

import pytest

import d2t_jax
from d2t_jax import files
from d2t_jax.data.tables import stored
from d2t_jax.inputs.splits import fingerprints, read_split
from tests import made_up, made_up_mlb, made_up_tables


@pytest.fixture
def season(tmp_path):
    """Five games, of which the first is no game, the third is cut short and the last is wrong."""
    wrong = made_up.record(4)
    wrong["home_line"]["TEAM-PTS"] = "1"
    lines = [
        json.dumps(x)
        for x in ({"message": "Too many requests"}, *map(made_up.record, (1, 2, 3)), wrong)
    ]
    lines[2] = lines[2][:500]
    (path := tmp_path / "season.jsonl").write_text("\n".join(lines))
    return path


def test_each_skipped_game_is_named_and_keeps_its_row(season, d2t):
    assert d2t("generate", season, "--model=template").exit_code == 2
    result = d2t("generate", season, "--model=template", "--skip-bad", "--format=jsonl")
    rows = [json.loads(line) for line in result.stdout.splitlines()]
    assert result.exit_code == 0 and result.stderr.count("Skipped: ") == 3
    assert ["error" in row for row in rows] == [True, False, True, False, True]
    assert "game 5: " in rows[4]["error"] and rows[4]["error"] in result.stderr


@pytest.mark.parametrize("form", ["text", "lines", "jsonl"])
def test_what_was_written_with_skip_bad_is_checked_scored_and_shown(form, season, d2t, tmp_path):
    texts = tmp_path / "texts"
    texts.write_text(
        d2t("generate", season, "--model=template", "--skip-bad", f"--format={form}").stdout
    )
    checked = d2t("check", season, texts, "--skip-bad")
    assert checked.exit_code == 0 and "Game 2: " in checked.stdout and "Game 4: " in checked.stdout
    assert len(d2t("check", season, texts, "--skip-bad", "--format=jsonl").stdout.splitlines()) == 5
    page = d2t("report", season, texts, "--skip-bad", "--only=4-5", "--out", tmp_path / "page.html")
    assert page.exit_code == 0


@pytest.mark.parametrize("form", ["text", "jsonl"])
def test_plans_made_with_skip_bad_are_followed(form, season, d2t, tmp_path):
    (plans := tmp_path / "plans").write_text(
        d2t("plan", season, "--gold", "--skip-bad", f"--format={form}").stdout
    )
    assert d2t("generate", season, "--skip-bad", "--plans", plans).stdout.count("---") == 1


def test_a_file_of_nothing_but_bad_games_is_refused(read):
    with (
        pytest.warns(d2t_jax.InputWarning),
        pytest.raises(d2t_jax.InputError, match="every record"),
    ):
        read([made_up.record(1) | {"home_line": {}}], skip_bad=True)


def test_a_bad_row_costs_only_its_own_game_or_table(read):
    text = "Game,Name,Team,REB,PTS\n1,Ann,Foxes,1,4\n1,Bo,Owls\n2,Ann,Foxes,2,9\n2,Bo,Owls,3,7\n"
    with pytest.warns(d2t_jax.InputWarning, match="line 3: has 3 fields"):
        assert [game.winner.stats["PTS"] for game in read(text, skip_bad=True)] == [9]
    with pytest.warns(d2t_jax.InputWarning, match="line 3: field REB: missing"):
        assert len(read(text, skip_bad=True, title="Points")) == 3


def test_a_closed_pipe_is_silent(tmp_path):
    made_up.write_json(games := tmp_path / "games.json", [made_up.record(1)] * 400)
    (texts := tmp_path / "texts").write_text(("He had 99 points. " * 30 + "\n") * 400)
    command = [sys.executable, "-c", "from d2t_jax.cli import main; main()", "check", games, texts]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert [
            x for x in process.stderr.read().splitlines() if not x.startswith(b"Checking")
        ] == []


def test_a_long_line_is_refused_before_the_rest_is_read(monkeypatch):
    monkeypatch.setattr(files, "LONGEST_LINE", 2_000_000)
    pieces = iter(["a\nb", *["c" * 900_000] * 9])
    with pytest.raises(d2t_jax.InputError, match="line 2: is over 2 MB"):
        files.joined(pieces, "texts", files.LARGEST_TEXT_FILE)
    assert len(list(pieces)) == 6


def test_mlb_from_hugging_face_has_lists(read, ballgame):
    record = made_up_mlb.example_record()
    box = record["box_score"]
    record["box_score"] = [
        {x: str(box[x].get(row, "N/A")) for x in box} for row in box["full_name"]
    ]
    record["play_by_play"] = [x | {"inning": int(n)} for n, x in record["play_by_play"].items()]
    runs = [half.runs for half in ballgame.halves if half.home]
    record["home_line"]["innings"] = [
        {"inn": n, "runs": str(x)} for n, x in enumerate([*runs, "x"], 1)
    ]
    assert read(record) == [ballgame]


def test_gems_totto_has_a_target_and_no_subset(read):
    record = made_up_tables.totto_record(1) | {"overlap_subset": "none", "target": "It is long."}
    (table,) = read(record | {"sentence_annotations": [], "references": []})
    assert (table.overlap, table.references) == (None, ("It is long.",))


def test_a_split_may_be_in_numbered_parts_or_called_validation(tmp_path):
    for name, seed in (("train0", 0), ("train10", 2), ("train2", 1), ("validation", 3)):
        made_up.write_json(tmp_path / f"{name}.json", [made_up.record(seed)])
    assert read_split(tmp_path, "train") == [made_up.game(seed) for seed in range(3)]
    assert read_split(tmp_path, "valid") == [made_up.game(3)]
    assert len(fingerprints(tmp_path)) == 4


def test_a_large_wikitablet_is_kept_on_disk_and_acts_as_a_list(tmp_path, monkeypatch):
    path = next(made_up_tables.write_wikitablet(tmp_path).glob("train*"))
    held = d2t_jax.read(path)
    monkeypatch.setattr(stored, "MOST_CELLS_HELD", 1)
    kept = d2t_jax.read(path)
    assert isinstance(held, list) and isinstance(kept, stored.StoredTables)
    assert kept == held and kept[1:3] == held[1:3] and kept + held == held + kept == held * 2
    assert pickle.loads(pickle.dumps(kept)) == held
    for tables in (held, kept):
        random.Random(0).shuffle(tables)
    assert kept == held

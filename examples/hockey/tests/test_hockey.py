"""Run these with `pytest examples/hockey`, once the package is installed."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from d2t_jax.cli import main

pytest.importorskip("d2t_hockey", reason="install it with `pip install examples/hockey`")
GAME = Path(__file__).parent.parent / "game.json"


def d2t(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def checked(text, folder):
    (folder / "text.txt").write_text(text)
    return json.loads(d2t("check", GAME, folder / "text.txt", "--format=jsonl").stdout)["claims"]


def test_the_recap_gives_the_result_and_every_goal_and_passes_the_check(tmp_path):
    text = d2t("generate", GAME).stdout
    assert text.startswith(
        "Tarvo Ellingsby had three goals and seven shots, leading the Frostmere Lynx to a 4-3 "
        "victory over the Cinder Bay Otters in overtime on Saturday.\n\n"
    )
    assert "Ellingsby scored a power-play goal from Milo Quennerstad to tie it at 1." in text
    assert text.count(" scored a ") == 7 and "hat trick" in text
    claims = checked(text, tmp_path)
    assert len(claims) > 40
    assert {(claim["verdict"], claim["repeated"]) for claim in claims} == {("supported", False)}


def test_an_edited_plan_is_followed(tmp_path):
    lines = d2t("plan", GAME).stdout.splitlines()
    assert lines[1:4] == ["Tarvo Ellingsby; Lynx; Otters", "Period 1", "Period 2"]
    (tmp_path / "plan.txt").write_text("Lynx; Otters\nMarchetto\n")
    assert d2t("generate", GAME, "--plans", tmp_path / "plan.txt").stdout.split("\n\n") == [
        "The Frostmere Lynx beat the Cinder Bay Otters 4-3 in overtime on Saturday.",
        "Pell Marchetto made 12 saves.\n",
    ]


def test_a_drawn_game_has_no_winner(tmp_path):
    record = json.loads(GAME.read_text())
    del record["goals"][-1]
    (tmp_path / "game.json").write_text(json.dumps(record))
    row = json.loads(d2t("generate", tmp_path / "game.json", "--format=jsonl").stdout)
    assert row["headline"] == "Lynx tie Otters 3-3" and row["plain_paragraphs"] == []
    assert row["text"].startswith("The Frostmere Lynx tied the Cinder Bay Otters 3-3 on Saturday.")


@pytest.mark.parametrize(
    ("text", "wrong", "correct"),
    [
        ("The Lynx beat the Otters 5-3.", "5", "4"),
        ("The Otters beat the Lynx.", "beat", "the Otters lost"),
        ("Aldergate had a hat trick.", "hat trick", "he scored 2"),
        ("Marchetto stopped 14 shots.", "14", "12"),
        ("Fenwycke scored in the second period.", "second", "third"),
        ("The Otters outscored the Lynx 3-0 in the second period.", "3", "2"),
    ],
)
def test_an_error_is_contradicted(text, wrong, correct, tmp_path):
    found = [x for x in checked(text, tmp_path) if x["verdict"] != "supported"]
    assert [(claim["text"], claim["correct"]) for claim in found] == [(wrong, correct)]


def test_the_page_shows_the_box_score_and_the_goals(tmp_path):
    assert d2t("report", GAME, "--out", tmp_path / "page.html").exit_code == 0
    page = (tmp_path / "page.html").read_text()
    assert all(words in page for words in ("Frostmere Lynx", "PIM", "Period 2", "hat trick"))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"scorer": "Dario Fenwycke"', '"scorer": "Zed"', "Zed is no skater"),
        ('"period": 4', '"period": 5', "field goals.6.period"),
    ],
)
def test_a_bad_file_is_refused(old, new, message, tmp_path):
    (tmp_path / "game.json").write_text(GAME.read_text().replace(old, new))
    result = d2t("generate", tmp_path / "game.json")
    assert result.exit_code == 2 and message in result.stderr


def test_a_model_of_another_sport_is_refused():
    result = d2t("generate", GAME, "--model=mlb")
    assert result.exit_code == 2 and "a game is of ice hockey" in result.stderr

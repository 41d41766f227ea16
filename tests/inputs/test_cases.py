"""Files as users have them, from `tests/cases`."""

import json
from pathlib import Path

import pytest

import d2t_jax
from tests.made_up import EXAMPLE

pytestmark = pytest.mark.filterwarnings("ignore::d2t_jax.InputWarning")


def case(name):
    number, _, file = name.partition("/")
    return next((Path(__file__).parent.parent / "cases").glob(f"{number}-*")) / file


def verdicts(name, text):
    text = case(text).read_text("utf-8") if text.endswith(".txt") else text
    return [claim.verdict for claim in d2t_jax.check(d2t_jax.read(case(name)), [text])[0]]


@pytest.mark.parametrize(
    "name", ["02/box.csv", "03/box.csv", "04/box.csv", "05/box.csv", "13/game.json"]
)
def test_each_export_gives_the_same_game(name):
    (game,), (clean,) = d2t_jax.read(case(name)), d2t_jax.read(case("13/unpadded.json"))
    assert [(x.full_name, x.stats["PTS"]) for x in game.teams] == [
        ("Cinder Bay Comets", 137),
        ("Brackwater Otters", 131),
    ]
    for player in (x for x in clean.players if x.played):
        own = game.entities[player.name].stats
        assert all(own[x] == player.stats[x] for x in ("MIN", "PTS", "FGA", "FG3M", "FG3A", "REB"))


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("02/box.csv", "02/text.txt", ["supported", "contradicted", "supported"]),
        ("03/renamed.csv", "03/text.txt", ["supported"] * 2),
        ("04/with_points.csv", "04/text.txt", ["supported"] * 3),
        ("08/game.json", "08/true.txt", ["supported"]),
        ("08/game.json", "08/false.txt", ["contradicted"]),
        ("08/decimal.json", "Lathrop pitched 5⅔ innings.", ["supported"]),
        ("08/decimal.json", "Lathrop pitched 5 ⅓ innings.", ["contradicted"]),
        ("10/game.json", "10/false.txt", ["contradicted"]),
        ("10/two_rows.json", "10/true.txt", ["supported"] * 2),
        ("10/two_rows.json", "Abner had two hits and allowed three hits.", ["supported"] * 2),
        ("11/game.json", "11/text.txt", ["supported"] * 2),
        ("17/game.json", "17/text.txt", ["supported"]),
        ("19/mlb_rain.json", "The Pike won 3-1 in five innings.", ["supported"] * 4),
    ],
)
def test_the_check_reads_them_rightly(name, text, expected):
    assert verdicts(name, text) == expected


@pytest.mark.parametrize("name", ["09/game.json", "09/name_as_city.json"])
def test_a_team_needs_no_city(name, d2t):
    text = d2t("generate", case(name), "--model=template").stdout
    assert text.startswith("The Athletics defeated the Dunmarsh Cranes 4-2.")


def test_totto_from_hugging_face_scores_as_the_official_form(d2t):
    scores = json.loads(
        d2t("score", case("12/valid.jsonl"), case("12/out.txt"), "--format=json").stdout
    )
    assert scores["bleu"] == pytest.approx(61.0, abs=0.05)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("14/game.json", "Comets has 131 points, but its players have 137"),
        ("18/duplicate_row.csv", "line 4: field Player: Ann Quill already has a row, on line 2"),
        ("18/points_typo.csv", "line 3: field PTS: 1 points, but the made shots come to 12"),
        ("18/player_340.json", "340 points, but the made shots come to 34"),
        ("18/mlb_runs_typo.json", "Gulls has 9 runs, but its batters have 4"),
        ("20/excel_ansi.csv", "not UTF-8 text. Give its encoding with --encoding"),
        ("20/excel_utf16.csv", "not UTF-8 text. Give its encoding with --encoding"),
    ],
)
def test_a_refusal_names_its_cause(name, message, d2t):
    result = d2t("generate", case(name))
    assert (result.exit_code, result.stdout) == (2, "") and message in result.stderr


def test_tot_is_a_total():
    (game,) = d2t_jax.read(case("18/tot_row.csv"))
    assert [(x.name, x.stats["PTS"]) for x in game.teams] == [("Herons", 12), ("Foxes", 10)]


def test_the_automatic_runner_is_counted():
    (game,) = d2t_jax.read(case("19/mlb_ghost.json"))
    assert [half.label for half in game.halves if half.has_runner] == [
        "10-T",
        "10-B",
        "11-T",
        "11-B",
    ]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("h_mm_ss.csv", None), ("excel_ansi.csv", "cp1252"), ("excel_utf16.csv", "utf-16")],
)
def test_what_a_spreadsheet_saves_is_read(name, encoding):
    (game,) = d2t_jax.read(case(f"20/{name}"), encoding=encoding)
    assert (game.home.stats["PTS"], game.entities["Tobias Wrenfield"].stats["MIN"]) == (118, 36)
    assert "Bastien Lefèvre" in game.entities


def test_the_input_and_the_texts_each_have_their_encoding(d2t, tmp_path):
    (text := tmp_path / "text").write_text("Lefèvre had 19 points.", "cp1252")
    command = ("check", case("20/excel_utf16.csv"), text, "--encoding=utf-16")
    assert "with --text-encoding" in d2t(*command).stderr
    assert ": 1 supported" in d2t(*command, "--text-encoding=cp1252").stdout
    assert "'morse' is no text encoding" in d2t(*command[:3], "--encoding=morse").stderr


def test_one_game_has_one_text_whatever_its_line_breaks(d2t):
    result = d2t("check", EXAMPLE, case("20/single_newlines.txt"))
    assert result.stdout.startswith("Game 1: Foxes at Herons: ")


@pytest.mark.parametrize("command", ["score", "check"])
def test_a_lone_surrogate_gets_one_message(command, d2t):
    result = d2t(command, EXAMPLE, case("20/lone_surrogate.json"))
    assert result.exit_code == 2 and r"\ud800 is half of a character" in result.stderr

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import d2t_jax
from d2t_jax.checking import check_game, fix_game
from tests import made_up
from tests.made_up import EXAMPLE

DRAFT = EXAMPLE.with_name("nba_draft.txt")


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("Thornquist had six rebounds.", "Thornquist had eight rebounds."),
        ("Thornquist had 6 rebounds.", "Thornquist had 8 rebounds."),
        ("Lefèvre had six rebounds and 19 points.", "Lefèvre had 14 rebounds and 19 points."),
        ("Quill had 12 points and four assists.", "Quill had seven points and four assists."),
        ("Thornquist had thirty-one points.", "Thornquist had thirty-four points."),
        ("Four Herons scored in double figures.", "Five Herons scored in double figures."),
        ("Thornquist added a steal.", "Thornquist added two steals."),
        ("Thornquist had three blocks.", "Thornquist had one block."),
        ("It was a 9-point win over the Foxes.", "It was an 11-point win over the Foxes."),
        ("The Herons won 118-105 on Sunday.", "The Herons won 118-107 on Friday."),
        (
            "Perišić scored 29 points for Port Avalon.",
            "Perišić scored 29 points for Granite Falls.",
        ),
        (
            "Wrenfield had 29 points, eight assists and four rebounds.",
            "Perišić had 29 points, eight assists and four rebounds.",
        ),
    ],
)
def test_a_wrong_number_or_name_is_replaced_in_the_texts_style(game, wrong, right):
    fixed = fix_game(game, wrong)
    assert fixed.text == right
    assert {claim.verdict for claim in fixed.claims} == {"supported"}


@pytest.mark.parametrize(
    "text",
    [
        "The Foxes beat the Herons.",
        "Bellweather scored two points.",
        "Thornquist had more than 40 points.",
        "Thornquist and Lefèvre had 20 points each.",
        "The Herons outscored the Foxes 33-24 in the first quarter.",
    ],
)
def test_what_has_no_one_right_value_is_left(game, text):
    fixed = fix_game(game, text)
    assert (fixed.text, fixed.changes) == (text, [])
    assert "contradicted" in {claim.verdict for claim in fixed.claims}


def test_a_play_is_corrected(ballgame):
    wrong = (
        "Peñaflor hit a three-run homer off Brisbin in the second. Galloway earned his 5th save."
    )
    assert fix_game(ballgame, wrong).text == (
        "Peñaflor hit a two-run homer off Merriwell in the first. Galloway earned his 3rd save."
    )


@given(st.integers(0, 500), st.integers(1, 9), st.sampled_from([" ", "\n", "\n\n", "  \t"]))
def test_fixing_restores_the_true_text_and_touches_nothing_else(seed, error, space):
    game = made_up.game(seed)
    first, second = game.players[:2]
    other = f"{second.name} had {second.stats['AST']} assists. "
    true = f"*{first.name}* had {{}} points — wow!{space}{other}"
    points = first.stats["PTS"]
    assert fix_game(game, true.format(points + error)).text == true.format(points)
    assert fix_game(game, true.format(points)).changes == []


def test_the_command_prints_the_text_and_lists_what_it_did(d2t, tmp_path):
    result = d2t("check", EXAMPLE, DRAFT, "--fix")
    draft = DRAFT.read_text(encoding="utf-8")
    assert result.stdout == draft.replace("Saturday", "Friday").replace("nine", "eight")
    assert "[nine] to [eight]" in result.stderr and "not fixed" in result.stderr
    assert result.exit_code == 1  # "Off the bench" is still false.
    row = json.loads(d2t("check", EXAMPLE, DRAFT, "--fix", "--format=jsonl").stdout)
    assert [draft[x["start"] : x["end"]] for x in row["changes"]] == ["Saturday", "nine"]
    assert row["text"] == result.stdout.rstrip("\n")


def test_a_tables_text_is_fixed(d2t, tmp_path):
    (text := tmp_path / "text").write_text("The Dot Notebook sold 690 units.\n")
    result = d2t("check", EXAMPLE.with_name("shop_sales.csv"), text, "--fix")
    assert (result.stdout, result.exit_code) == ("The Dot Notebook sold 960 units.\n", 0)


@pytest.mark.parametrize(
    ("text", "plain", "strict"), [("The Herons won.", 0, 0), ("Quill is injured.", 0, 1)]
)
def test_strict_also_fails_on_an_unsupported_claim(text, plain, strict, d2t, tmp_path):
    (path := tmp_path / "text").write_text(text)
    assert d2t("check", EXAMPLE, path).exit_code == plain
    assert d2t("check", EXAMPLE, path, "--strict").exit_code == strict


def test_what_matters_and_is_left_out_is_listed(d2t, game, tmp_path):
    (path := tmp_path / "text").write_text("The Herons won. Lefèvre had 19 points.")
    shown = d2t("check", EXAMPLE, path).stdout
    assert "the final score, 118-107" in shown and "Marcus Thornquist, with 34 points" in shown
    assert check_game(game, "Thornquist had 30 points as the Herons won 118-105.")[1] == []


def test_extra_innings_and_a_walk_off_are_missed_when_untold():
    cases = EXAMPLE.parent.parent / "tests/cases/19-rare-games"
    (game,) = d2t_jax.read(cases / "mlb_ghost.json")
    bare = [x.about for x in check_game(game, "Ivo Renwick and the Pike won 4-2.")[1]]
    assert bare == ["the extra innings", "the game-ending play"]
    assert check_game(game, "Renwick's walk-off homer in the 11th won it 4-2.")[1] == []

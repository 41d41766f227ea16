import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import d2t_jax
from d2t_jax.api.checking import basis_of
from d2t_jax.checking.omissions import omissions
from d2t_jax.sports import facts_of
from tests import made_up
from tests.checking.games import marked
from tests.made_up import EXAMPLE

DRAFT = EXAMPLE.with_name("nba_draft.txt")


def left_out(game, text):
    return [x.about for x in omissions(facts_of(game), basis_of(game).check(text))]


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("Thornquist had six rebounds.", "Thornquist had eight rebounds."),
        ("Thornquist had 6 rebounds.", "Thornquist had 8 rebounds."),
        ("Lefèvre had six rebounds and 19 points.", "Lefèvre had 14 rebounds and 19 points."),
        ("Quill had 12 points and four assists.", "Quill had seven points and four assists."),
        ("Thornquist had thirty-one points.", "Thornquist had thirty-four points."),
        ("Four Herons scored in double figures.", "Five Herons scored in double figures."),
        ("Thornquist had 34 points and a steal.", "Thornquist had 34 points and two steals."),
        ("Thornquist had three blocks.", "Thornquist had one block."),
        ("The Herons posted a 9-point win.", "The Herons posted an 11-point win."),
        ("The Herons won 118-105 on Friday.", "The Herons won 118-107 on Friday."),
        ("The Herons won 118-107 on Sunday.", "The Herons won 118-107 on Friday."),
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
    fixed = marked.fixed(game, wrong)
    assert fixed.text == right
    assert {claim.verdict for claim in fixed.claims} == {"supported"}


@pytest.mark.parametrize(
    "text",
    [
        "The Foxes beat the Herons.",
        "Bellweather scored two points.",
        "Thornquist had more than 40 points.",
        "Thornquist had 34 points in 36 minutes.",
        "Thornquist and Lefèvre had 20 points each.",
        "The Herons outscored the Foxes 33-24 in the first quarter.",
    ],
)
def test_what_has_no_one_right_value_is_left(game, text):
    fixed = marked.fixed(game, text)
    assert (fixed.text, fixed.changes) == (text, [])
    assert "contradicted" in {claim.verdict for claim in fixed.claims}


@pytest.mark.parametrize(
    "wrong",
    [
        "Peñaflor hit a three-run homer off Merriwell in the first.",
        "Peñaflor hit a two-run homer off Brisbin in the first.",
        "Peñaflor hit a two-run homer off Merriwell in the second.",
    ],
)
def test_a_plays_one_wrong_detail_is_corrected(ballgame, wrong):
    right = "Peñaflor hit a two-run homer off Merriwell in the first."
    assert marked.fixed(ballgame, wrong).text == right


@pytest.mark.parametrize(
    "text",
    [
        "Peñaflor hit a three-run homer off Brisbin in the second.",
        "Thorncastle (1-2) allowed four runs in six innings.",
    ],
)
def test_a_play_with_several_errors_and_a_pitchers_record_are_left(ballgame, text):
    fixed = marked.fixed(ballgame, text)
    assert fixed.text == text
    assert "contradicted" in {claim.verdict for claim in fixed.claims}


def test_an_ordinal_is_corrected(ballgame):
    fixed = marked.fixed(ballgame, "Galloway earned his 5th save.")
    assert fixed.text == "Galloway earned his 3rd save."


@given(st.integers(0, 500), st.integers(1, 9), st.sampled_from([" ", "\n", "\n\n", "  \t"]))
def test_fixing_restores_the_true_text_and_touches_nothing_else(seed, error, space):
    game = made_up.game(seed)
    first, second = game.players[:2]
    other = f"{second.name} had {second.stats['AST']} assists. "
    true = f"*{first.name}* had {{}} points. Wow!{space}{other}"
    points = first.stats["PTS"]
    assert marked.fixed(game, true.format(points + error)).text == true.format(points)
    assert marked.fixed(game, true.format(points)).changes == []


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
    ("text", "plain", "strict"),
    [("The Herons won.", 0, 0), ("The Herons won. Quill is injured.", 0, 1)],
)
def test_strict_also_fails_on_an_unsupported_claim(text, plain, strict, d2t, tmp_path):
    (path := tmp_path / "text").write_text(text)
    assert d2t("check", EXAMPLE, path).exit_code == plain
    assert d2t("check", EXAMPLE, path, "--strict").exit_code == strict


def test_what_matters_and_is_left_out_is_listed(d2t, game, tmp_path):
    (path := tmp_path / "text").write_text("The Herons won. Lefèvre had 19 points.")
    shown = d2t("check", EXAMPLE, path).stdout
    assert "the final score, 118-107" in shown and "Marcus Thornquist, with 34 points" in shown
    assert left_out(game, "Thornquist had 30 points as the Herons won 118-105.") == []


def test_extra_innings_and_a_walk_off_are_missed_when_untold():
    cases = EXAMPLE.parent.parent / "tests/cases/19-rare-games"
    (game,) = d2t_jax.read(cases / "mlb_ghost.json")
    bare = left_out(game, "Ivo Renwick and the Pike won 4-2.")
    assert bare == ["the extra innings", "the game-ending play"]
    assert left_out(game, "Renwick's walk-off homer in the 11th won it 4-2.") == []


def test_omissions_need_no_built_in_finder(game):
    def reads_nothing(passages):
        return []

    reads_nothing.names = ()
    text = "Thornquist's 34 decided it, 118-107."
    found = basis_of(game).check(text, lambda names, row: reads_nothing)
    assert [claim.reason for claim in found.claims] == ["unread"]
    assert list(omissions(facts_of(game), found)) == []

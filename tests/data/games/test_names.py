"""Names as people have them, in any letter case."""

import pytest

import d2t_jax as d2t
from d2t_jax.data.games.fields import clean_name
from d2t_jax.sports.basketball.files.rotowire import parse_game
from tests import made_up

DRAFT = made_up.EXAMPLE.with_name("nba_draft.txt").read_text(encoding="utf-8")


def verdicts(game, text):
    return [(x.start, x.verdict, x.cells) for x in d2t.check([game], [text])[0] if x.cells]


@pytest.mark.parametrize(
    "respell", [str.lower, str.upper, lambda x: x.replace("Marcus Thornquist", "marcus THORNQUIST")]
)
def test_a_text_in_any_case_gets_the_same_verdicts(respell, game):
    assert verdicts(game, respell(DRAFT)) == verdicts(game, DRAFT)


def test_a_common_word_is_no_name_where_the_text_has_capitals(game):
    assert made_up.plan_of(game, "The Herons signed with a quill.") == (("Herons",),)


@pytest.mark.parametrize(
    "name",
    ["Rory O'Dare", "Jean-Paul Ebb", "CJ McTarn Jr.", "Ivo Čolić III", "LA Owls", "Northby 49ers"],
)
def test_a_name_in_one_case_is_capitalised(name):
    assert clean_name(name.upper()) == clean_name(name.lower()) == name


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("Ivo Dončić", "Doncic"),
        ("Ivo O’Neal", "O'Neal"),
        ("Karl-Ivo Towns", "Karl-Ivo Towns"),
        ("Ivo Trent Jr.", "Trent Jr."),
        ("Ivo Trent Jr.", "Ivo Trent"),
        ("Nenê", "Nene"),
        ("Ivo DeTarn", "Detarn"),
        ("Ivo Quill", "Ivo Quill"),  # Dario has the same surname.
    ],
)
def test_a_name_is_found_and_written_as_the_table_spells_it(name, written, record):
    game = parse_game(made_up.renamed(record, Marcus_Thornquist=name))
    ((_, verdict, cells),) = verdicts(game, f"{written} scored 34 points.")
    assert (verdict, cells[0].entity) == ("supported", name)
    assert f"{name} scored 34" in d2t.load("template").generate([game])[0].text

import pytest

from d2t_jax.data.games.gold import align, named_in, rebuilt_paragraphs
from d2t_jax.sports.basketball.files.rotowire import parse_game
from tests import made_up
from tests.made_up import plan_of


def test_the_example_summary(game):
    assert plan_of(game, game.summary) == (
        ("Herons", "Foxes"),
        ("Marcus Thornquist",),
        ("Bastien Lefèvre", "Teo Marangoz"),
        ("Desmond Achterberg",),
        ("Luka Perišić", "Foxes"),
        (),
        ("Tobias Wrenfield",),
        ("Foxes",),
    )


def test_a_nameless_sentence_can_stay_with_its_subject(game):
    text = "Quill scored. He sat. Quill came back."
    assert plan_of(game, text) == (("Dario Quill",), (), ("Dario Quill",))
    (joined,) = rebuilt_paragraphs(align(game, text), lambda plan: True)
    assert (named_in(joined), len(joined)) == (("Dario Quill",), 3)


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("Port Avalon beat the Granite Falls Foxes.", ("Herons", "Foxes")),
        ("Perisic’s pass found Okonkwo-Reyes.", ("Luka Perišić", "Jalen Okonkwo-Reyes")),
        ("Quentin Ashby fouled O'Dare.", ("Quentin Ashby Jr.", "Rory O'Dare")),
        ("Des Achterberg and Teo ran.", ("Desmond Achterberg", "Teo Marangoz")),
        ("Marcus Elsewhere watched the foxes.", ()),
    ],
)
def test_forms_of_a_name(game, text, labels):
    assert plan_of(game, text) == (labels,)


def test_a_shared_surname_means_the_player_last_named_in_full(record):
    game = parse_game(made_up.renamed(record, Felix_Narrow="Felix Quill"))
    plan = plan_of(game, "Quill began. Felix Quill scored. The Foxes stopped Quill.")
    assert plan == ((), ("Felix Quill",), ("Foxes", "Felix Quill"))

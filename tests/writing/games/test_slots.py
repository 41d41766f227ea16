import pytest

from d2t_jax.data.games.gold import align
from d2t_jax.sports import facts_of
from d2t_jax.writing.games import slots


def test_names_go_out_and_come_back(game):
    text = "Luka Perišić had eight assists for Granite Falls on Friday."
    tokens = slots.abstract(game, align(game, text)[0])
    assert " ".join(tokens) == "<PLAYER3> had eight assists for <LOSER-CITY> on <DAY> ."
    assert slots.filled_text(facts_of(game), tokens) == text


@pytest.mark.parametrize(
    ("tokens", "text"),
    [
        (
            "a 18 - point game with 1 offensive rebounds and 2 steal .",
            "An 18-point game with one offensive rebound and two steals.",
        ),
        ("5 players had 2 steals and 12 points .", "Five players had two steals and 12 points."),
        ("He hit 3 3 - pointers .", "He hit three three-pointers."),
        ("It was ( 3 - 5 FG ) on 2 - of - 4 threes .", "It was (3-5 FG) on 2-of-4 threes."),
        ("The <LOSER> 's bench had 0 blocks .", "The Foxes' bench had no blocks."),
    ],
)
def test_counts_are_spelled_and_agree_with_their_nouns(game, tokens, text):
    assert slots.filled_text(facts_of(game), tokens.split()) == text

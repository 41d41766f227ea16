import dataclasses

import pytest

import d2t_jax as d2t
from tests.facts.marked import assert_claims


@pytest.mark.parametrize(
    "marked",
    [
        "The Herons ([27]-[14]) [beat] the Foxes ([22]-[20=19]) [118]-[107] on [Friday].",
        "The Foxes [beat=the Foxes lost] the Herons [118]-[105=107] on [Sunday=Friday].",
        "The Foxes [lost] [107]–[118] [on the road].",
        "The Herons defeated the [host=the Foxes were away] Foxes in [overtime=no overtime].",
        "The Herons outscored the [Herons=Foxes] [33]-[24] in the second quarter.",
        "The Herons led [58]-[50=52] at halftime, and won by [eleven] points.",
        "The Herons took a [13=12]-point lead into the fourth quarter.",
        "The Foxes were [outscored] [60]-[55] in the second half.",
        "The Herons [out-rebounded=45 to 45] the Foxes.",
        "The Herons held the Foxes to [46] percent shooting and forced [12=15] turnovers.",
        "The Herons shot [50]% from the field and [34=41] percent from deep.",
        "[Four=5] Herons scored in double figures.",
        "The Herons' bench scored [26] points.",
        "Marcus Thornquist had [thirty-four] points ([12]-[21] FG, [5=4]-[8] 3Pt, [6]/[7] FT).",
        "Thornquist went [12]-of-[21]. He added [eight] boards and [a=2] steal.",
        "Thornquist made [four] threes and had a [pair] of steals in [37] minutes.",
        "**Thornquist** had a [game-high] [34] points—and [five] assists.",
        "Lefèvre posted a [19]-point, [14]-rebound [double-double].",
        "Lefèvre [led=Marcus Thornquist, with 34] the [Herons] in scoring.",
        "Lefèvre grabbed a [team-high] [14] rebounds.",
        "Achterberg [led] the [bench] with [15] points.",
        "Marangoz came [off the bench=he started].",
        "Thornquist and Lefèvre combined for [53] points and [20=22] rebounds.",
        "Thornquist and Lefèvre had [34] and [19] points, respectively.",
        "The Foxes got [29] points from Perišić, while Wrenfield chipped in [23=22].",
        "Perišić scored [29] points for the [Herons=Foxes].",
        "[Wrenfield=Luka Perišić] had [29] points, [eight] assists and [four] rebounds.",
        "Bellweather scored [two=did not play] points.",
        "Thornquist is averaging [28?] points over his last five games.",
        "Thornquist scored [12?] points in the fourth quarter, and finished with [34] points.",
        "The Herons went on a [10-0?] run, and will host the [Otters?] on [Monday?].",
        "Thornquist scored [34] points. [Zed Null?] had [nine?] points. He added [two?] steals.",
    ],
)
def test_claims_get_their_verdicts(game, marked):
    assert_claims(game, marked)


def test_a_claim_has_its_cells_and_a_repeat_is_marked(game):
    text = "Thornquist and Lefèvre combined for 53 points. Lefèvre had 19. He scored 19 points."
    ((combined, first, again),) = d2t.check([game], [text])
    assert [dataclasses.astuple(cell) for cell in combined.cells] == [
        ("Marcus Thornquist", "PTS", 34),
        ("Bastien Lefèvre", "PTS", 19),
    ]
    assert (first.repeated, again.repeated, again.verdict) == (False, True, "supported")


def test_what_the_game_does_not_give_is_unsupported(game):
    home = dataclasses.replace(game.home, stats={"PTS": 118})
    bare = dataclasses.replace(game, date=None, home=home)
    assert_claims(bare, "The Herons ([27?]-[14?]) won on [Friday?] in [overtime?].")

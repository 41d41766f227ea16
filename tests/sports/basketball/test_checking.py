import dataclasses

import pytest

import d2t_jax as d2t
from tests.checking.games.marked import assert_claims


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
        "The Foxes [were outscored] [60]-[55] in the second half.",
        "The Herons [out-rebounded=45 to 45] the Foxes.",
        "The Herons held the Foxes to [46] percent shooting and forced [12=15] turnovers.",
        "The Herons shot [50]% from the field and [34=41] percent from deep.",
        "[Four=5] Herons scored in double figures.",
        "The Foxes had [52] points in the first half and [55] points in the second half.",
        "The Herons' bench scored [26] points.",
        "Marcus Thornquist had [thirty-four] points ([12]-[21] FG, [5=4]-[8] 3Pt, [6]/[7] FT).",
        "Thornquist went [12]-of-[21]. He added [eight] boards and [a=2] steal.",
        "Thornquist made [four] threes and had a [pair] of steals in [37] minutes.",
        "**Thornquist** had a [game-high] [34] points and [five] assists.",
        "Lefèvre posted a [19]-point, [14]-rebound [double-double].",
        "Lefèvre [led=Marcus Thornquist, with 34] the [Herons] in scoring.",
        "Lefèvre grabbed a [team-high] [14] rebounds.",
        "Achterberg [led] the bench with [15] points.",
        "Marangoz came [off the bench=started].",
        "Thornquist and Lefèvre combined for [53] points and [20=22] rebounds.",
        "Thornquist and Lefèvre had [34] and [19] points, respectively.",
        "The Foxes got [29] points from Perišić, while Wrenfield chipped in [23=22].",
        "Perišić scored [29] points for the [Herons=Foxes].",
        "[Wrenfield=Luka Perišić] had 29 points, eight assists and four rebounds.",
        "Bellweather scored [two=did not play] points.",
        "The Foxes [led=52 to 58] [58]-[52] at halftime.",
        "The Herons [trailed] after one quarter.",
        "The Foxes [won=25 to 31] the third quarter [31]-[25].",
        "The Foxes [cruised past=the Foxes lost] the Herons on [January 16, 2026].",
        "The Herons [were routed=the Herons won] by the Foxes.",
        "Final score: Herons [118], Foxes [109=107]. Both teams had [45] rebounds.",
        "Marangoz's [11] assists [led] the team. Lefèvre's [14] rebounds were a [game high].",
        "Achterberg was the only [player] to score in double figures off the bench.",
        "Thornquist failed to score at least [40] points.",
        "The Herons got [26] points from the bench.",
        "Thornquist shot [4]-of-[8] from three. The Herons shot [77=50] percent.",
        "Thornquist scored [38=34] points in the Herons' [third?] straight win.",
        "Thornquist scored [30=34] points as the [Herons took the lead?].",
        "Perišić [was the game's top scorer=Marcus Thornquist, with 34].",
        "For the [Foxes=Herons], Thornquist scored [34] points.",
        "Thornquist is averaging [28?] points over his last five games.",
        "Thornquist scored [12?] points in the fourth quarter, and finished with [34] points.",
        "The [Herons went on a 10-0 run?], and will host the [Otters?] on [Monday?].",
        "Thornquist scored [34] points. [Zed Null?] had [nine?] points. [He added two steals?].",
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


def test_a_percentage_may_be_rounded_from_the_attempts_where_the_box_score_cuts_it(game):
    cut = dataclasses.replace(game.home, stats={**game.home.stats, "FG3_PCT": 40})
    text = "The Herons made [13] of [32] threes ([41]%)."
    assert_claims(dataclasses.replace(game, home=cut), text)

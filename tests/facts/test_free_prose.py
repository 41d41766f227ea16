"""The reader on the kinds of sentence that people and language models write."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import d2t_jax as d2t
from d2t_jax.sports.basketball.files.rotowire import parse_game
from tests import made_up
from tests.facts.marked import assert_claims


@pytest.mark.parametrize(
    "marked",
    [
        # The core facts.
        "The Herons, who blew a lead, [outlasted] the Foxes [118]-[106=107] on [Friday].",
        "The Foxes [outslugged=the Foxes lost] the Herons [118]-[107].",
        "It ended in the Herons' [118]-[107] home [loss=the Herons won].",
        "Achterberg, [starting=came off the bench] at guard, had [15] points.",
        "[Reserve=started] Teo Marangoz had [17] points.",
        "The Herons [won] the third [31]-[24=25].",
        "The Herons climb to [27] and [15=14]. The Foxes are [22]-[19].",
        # Direction.
        "The Foxes [won the assist battle=22 to 29] [29]-[22].",
        "The Foxes made [more threes=11 to 13] than the Herons.",
        "The Herons [shot worse=50 to 46] from the field than the visitors.",
        "The Foxes held a [29]-[22] [edge=22 to 29] in assists.",
        # The table chooses among readings.
        "Achterberg had [three] assists and headlined a bench that outscored the Foxes' [26]-[22].",
        "Thornquist scored [34] points for a Port Avalon offense that shot [50] percent.",
        "Thornquist starred. He and Lefèvre combined for [53] points.",
        "Thornquist scored [34] points and Lefèvre [19]. The center had [14] rebounds.",
        "The Herons withstood [29] points from Perišić to [beat] the Foxes.",
        "Port Avalon hit [50] percent from the field to Granite Falls' [46].",
        "The Foxes, held to [24] points in the second quarter, never recovered.",
        "Neither team shot [60?] percent.",
        # Figures that no plain pattern reads.
        "Perišić needed [22] shots to get his [29].",
        "The Herons pulled away with a [31]-point third.",
        "The lead stood at [14=12] heading into the fourth.",
        "Thornquist missed [9] of his [21] shots.",
        "Okonkwo-Reyes made all [three=2] of his free throws.",
        "Lefèvre had [14] rebounds to go with [two] blocks.",
        "No Foxes player scored more than [29].",
        "Thornquist scored [34] points on [21] attempts, including [eight=4] 3-pointers.",
        "Perišić topped the Foxes with [29] points.",
        "The Herons muscled to a [118]-[107] [road=the Herons were at home] [win] over the Foxes.",
        # A figure that is nothing like the truth, far from its owner, is likelier misread.
        "Thornquist scored [34], while his fellow starters totaled [60?] points.",
        # A guess supports only what the sentence hints at.
        "Thornquist scored [34] points, and the crowd counted [37?] banners.",
    ],
)
def test_basketball(game, marked):
    assert_claims(game, marked)


@pytest.mark.parametrize(
    "marked",
    [
        "SALTMERE, Fla. (AP) — Whitlow had the go-ahead [double] in the [fifth=sixth] inning.",
        "Draskovic finished for his [third=0] save.",
        "Peñaflor answered, launching a [three-run=2 runs] [homer] off [Merriwell] in the [first].",
        "Peñaflor took [Brisbin=Lucan Merriwell] deep in the [first].",
        "Thorncastle improved to [3]-[4=5].",
        "Merriwell took a [no]-[decision=1].",
        "Okafor-Lane had [three=2] of the visitors' [12] hits.",
        "Draskovic and Galloway combined for [three] innings.",
        "After a walk to Crane, Tillery [singled] in the [sixth].",
        "Whitlow had a [two]-out [hit] in the [sixth].",
        "Denholm reached base [three] times.",
        "Whitlow gave the Pike a [5]-[3=4] walk-off victory.",
        "The Pike held a [12]-[9] [edge=9 to 12] in hits.",
    ],
)
def test_baseball(ballgame, marked):
    assert_claims(ballgame, marked)


@pytest.mark.parametrize(
    "marked",
    [
        "The Foxes led [8-5] early, and it was tied at [12] with [5:12] left.",
        "The Herons never led [99-0?].",
        "They met at [Harbour Hall], and not at [Alder Hall?].",
    ],
)
def test_a_feed_has_the_moments_and_the_venue(marked):
    assert_claims(d2t.read(made_up.EXAMPLE.with_name("espn_summary.json"))[0], marked)


def test_only_the_home_teams_usual_venue_goes_unmarked(record):
    game = parse_game(made_up.renamed(record, Herons="Celtics", Foxes="Knicks"))
    assert_claims(game, "The Celtics [won] [118]-[107] at TD Garden.")
    assert_claims(game, "The Celtics [won] [118]-[107] at [Madison Square Garden?].")


@pytest.mark.parametrize(
    ("name", "plain"), [("Đurić", "Duric"), ("Sørlie", "Sorlie"), ("Łaß", "Lass")]
)
def test_a_name_may_be_spelled_in_plain_letters(name, plain, record):
    game = parse_game(made_up.renamed(record, Thornquist=name))
    assert_claims(game, f"Marcus {plain} scored [34] points. {plain} had [nine=8] rebounds.")


def test_a_figure_may_be_either_namesakes(record):
    game = parse_game(made_up.renamed(record, Luka_Perišić="Marcus Thornquist"))
    assert_claims(game, "Marcus Thornquist had [34] points. Marcus Thornquist had [29] points.")
    assert_claims(game, "Marcus Thornquist had [29] points for the [Foxes].")


def test_a_mark_says_why_in_peoples_words(game):
    text = "The Herons had 80 points through three quarters. Quill had 99 hats. He is averaging 9."
    (claims,) = d2t.check([game], [text])
    assert [(x.about, x.reason) for x in claims] == [
        ("Herons: points, first three quarters", None),
        ("a figure that the check could not place", "unread"),
        ("another game", "other_game"),
    ]


@given(st.integers(0, 500), st.sampled_from(["PTS", "REB", "AST"]), st.integers(1, 9))
def test_no_guess_excuses_a_plain_false_figure(seed, column, error):
    game = made_up.game(seed)
    player, other = game.players[0], game.players[-1]
    noun = {"PTS": "points", "REB": "rebounds", "AST": "assists"}[column]
    text = f"{other.name} played. {player.name} had {player.stats[column] + error} {noun}."
    (claims,) = d2t.check([game], [text])
    assert [(x.verdict, x.correct) for x in claims] == [("contradicted", str(player.stats[column]))]

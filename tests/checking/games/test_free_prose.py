"""The built-in finder on the kinds of sentence that people and language models write."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import d2t_jax as d2t
from d2t_jax.sports.basketball.files.rotowire import parse_game
from tests import made_up
from tests.checking.games.marked import assert_claims


@pytest.mark.parametrize(
    "marked",
    [
        # The core facts.
        "The [Herons, who blew a lead?], [outlasted] the Foxes [118]-[106=107] on [Friday].",
        "The Foxes [outslugged=the Foxes lost] the Herons [118]-[107].",
        "Achterberg, [starting at guard=came off the bench], had [15] points.",
        "[Reserve=started] Teo Marangoz had [17] points.",
        "The Herons [won] the third [31]-[24=25].",
        "The Herons [climb] to [27] and [15=14]. The Foxes are [22]-[19].",
        "The Foxes [improved=the Foxes lost] to [22]-[19].",
        "The Herons muscled to a [118]-[107] [road=the Herons were at home] [win] over the Foxes.",
        "The home team [won] [118]-[107] in a game that [few will forget?].",
        # Comparisons.
        "The Foxes [won=22 to 29] the assist battle [29]-[22].",
        "The Foxes made [more threes than=11 to 13] the Herons.",
        "The Herons had [five=7] [more assists than] the Foxes.",
        "Marangoz had [more assists than] Perišić and Pask combined.",
        "The Herons [shot worse from the field than=50 to 46] the visitors.",
        "The Foxes held a [29]-[22] [edge=22 to 29] in assists.",
        "The Foxes' bench [outscored=22 to 26] its Port Avalon counterpart.",
        "The Herons [outscored] the Foxes by a [33]-[25=24] margin in the second quarter.",
        "Port Avalon [won] the middle two quarters by a combined [64]-[49].",
        "Port Avalon hit [50] percent from the field to Granite Falls' [46].",
        # Whose a figure is.
        "[Achterberg headlined a bench?] that [outscored] the Foxes' [26]-[22].",
        "Lefèvre scored [19] points. The center had [12=14] rebounds.",
        "Then Thornquist added [nine=8] rebounds.",
        "[Trailing] [58]-[50=52] at halftime, the Foxes shot [46] percent.",
        "The Herons got [29] points from [Perišić=Foxes].",
        # What a figure counts.
        "The Herons [pulled away?] with a [30=31]-point third.",
        "The Herons closed with a [33]-[20=24] second quarter.",
        "Thornquist missed [9] of his [21] shots.",
        "Okonkwo-Reyes made [all] [three=2] of his free throws.",
        "Thornquist made [all=6 to 7] [six] of his free throws.",
        "Thornquist attempted [four=8] 3-pointers.",
        "Thornquist made [21=12] shots.",
        "Thornquist made [four] threes on [eight] attempts.",
        "Lefèvre had [14] rebounds to go with [two] blocks.",
        "Lefèvre [led] the team in rebounding with [14].",
        "Thornquist had [eight] rebounds and over [five=5] assists.",
        "Thornquist scored [34] points on [21] attempts, including [eight=4] 3-pointers.",
        "Thornquist had [34]. Lefèvre was the [only other=2] [starter] [in double figures].",
    ],
)
def test_basketball(game, marked):
    assert_claims(game, marked)


@pytest.mark.parametrize(
    "marked",
    [
        "[SALTMERE?], [Fla.?] (AP) — Whitlow had the [go-ahead] [double] in the [fifth=sixth].",
        "Draskovic finished for his [third=0] [save=Fitz Galloway].",
        "Peñaflor took [Brisbin=Lucan Merriwell] deep in the first.",
        "Peñaflor greeted [Merriwell] with a [second=first]-inning [homer].",
        "Peñaflor [homered] to [open the scoring=no].",
        "Thorncastle improved to [3]-[4=5].",
        "Merriwell took a [no]-[decision=yes].",
        "Merriwell was the [winning pitcher=Caleb Thorncastle].",
        "Thorncastle [didn't walk a batter=6].",
        "Okafor-Lane had [three=2] of the [visitors]' [12] hits.",
        "After a [walk] to Crane, Tillery [singled] in the [sixth].",
        "Whitlow had a [two]-out [hit] in the [sixth].",
        "Whitlow [doubled] in a [three]-run [sixth].",
        "Denholm reached base [three] times.",
        "Whitlow gave the Pike a [5]-[3=4] [walk-off=no] victory.",
        "The Pike [blanked=4] the Gulls.",
        "The Pike held a [12]-[9] [edge=9 to 12] in hits.",
    ],
)
def test_baseball(ballgame, marked):
    assert_claims(ballgame, marked)


@pytest.mark.parametrize(
    "marked",
    [
        "The Foxes [led] [8-5], and it was [tied] at [12].",
        "The Herons [led=behind by 3] [8-5].",
        "The Herons [won] at [Harbour Hall].",
        "The Herons [won] at [Alder Hall?].",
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


def test_namesakes_are_told_apart_by_their_teams_and_never_by_their_figures(record):
    game = parse_game(made_up.renamed(record, Luka_Perišić="Marcus Thornquist"))
    assert_claims(game, "Marcus Thornquist of the [Foxes] had [34=29] points.")
    assert_claims(game, "Marcus Thornquist of the [Herons] had [34] points.")
    (claims,) = d2t.check([game], ["Marcus Thornquist had 34 points."])
    assert {claim.verdict for claim in claims} == {"unsupported"}


def test_a_mark_says_why_in_peoples_words(game):
    text = "The Herons had 80 points through three quarters. Quill had 99 hats. He is averaging 9."
    (claims,) = d2t.check([game], [text])
    assert [(x.about, x.reason) for x in claims] == [
        ("Herons, first three quarters: points", None),
        ('not read, because of "hats"', "unread"),
        ("beyond this game's table", "other_game"),
    ]


@given(st.integers(0, 500), st.sampled_from(["PTS", "REB", "AST"]), st.integers(1, 9))
def test_no_guess_excuses_a_plain_false_figure(seed, column, error):
    game = made_up.game(seed)
    player, other = game.players[0], game.players[-1]
    noun = {"PTS": "points", "REB": "rebounds", "AST": "assists"}[column]
    text = f"{other.name} played. {player.name} had {player.stats[column] + error} {noun}."
    (claims,) = d2t.check([game], [text])
    assert (claims[-1].verdict, claims[-1].correct) == ("contradicted", str(player.stats[column]))

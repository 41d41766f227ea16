import pytest

import d2t_jax as d2t
from d2t_jax.sports.baseball.files.mlb import parse_game
from tests import made_up_mlb
from tests.checking.games.marked import assert_claims


@pytest.mark.parametrize(
    "marked",
    [
        "The Pike [beat] the Gulls [5]-[3=4] on [Monday=Friday].",
        "Thorncastle ([3]-[5]) allowed [four] runs and [ten=9] hits in [six] innings.",
        "Thorncastle struck out [eight] and walked [five=6]. He threw [132] pitches.",
        "Merriwell lasted [5 2/3=6] innings and took the [loss].",
        "Brisbin got the [win=Caleb Thorncastle].",
        "Galloway pitched a [perfect ninth=a batter reached base] for his [third] [save].",
        "Peñaflor went [2]-for-[3] with [three=2] RBIs.",
        "The Gulls had [12] hits.",
        "Peñaflor hit a [two-run] [homer] off [Merriwell] in the [first] to tie it at [2].",
        "Peñaflor hit a [solo=2 runs] [homer] off Brisbin in the third.",
        "Whitlow's [two]-out [double] in the sixth made it [6-4=5-4].",
        "Whitlow [tripled={plays}] in the sixth.",
        "Tillery and Renwick had [RBI] [singles] in a [three]-run sixth.",
        "The Gulls scored [three=2] runs in the first.",
        "Thorncastle [struck out] Veck to end the sixth.",
        "The Gulls [led] [4-2]. The Pike [led=behind by 1] [3-2].",
        "Whitlow [doubled] in the sixth to give the [Gulls=Pike] a [5-4] lead.",
        "The Gulls [took control?] with a [three=1]-run sixth.",
        "The Gulls [rallied past=the Gulls lost] the Pike [5]-[4], and outhit the Pike [12]-[9].",
        "Peñaflor hit a [grand=2 runs] [slam].",
        "Peñaflor [homered] in the [top=bottom] of the first.",
        "In the [third=first] inning, Peñaflor smashed a [home run].",
        "Whitlow [doubled] to make it [6-4=5-4].",
        "Renwick [singled] in the sixth to tie it [4-4].",
        "Peñaflor had [two] of the Pike's [nine] hits.",
        "Birchby drew a leadoff [walk] from Thorncastle in the [first].",
        "Thorncastle struck out [ten=8] in a solid outing. He threw [seven=6] innings.",
        "Peñaflor went [3=2]-for-[3] in the win. Tillery [went hitless=2].",
        "The Pike won by [one] run.",
        "Peñaflor has hit [nine?] homers in his last 20 games.",
    ],
)
def test_claims_get_their_verdicts(ballgame, marked):
    turns = (x for half in ballgame.halves for x in half.plays if x.batter == "Jory Whitlow")
    assert_claims(ballgame, marked.format(plays=", ".join(x.event.lower() for x in turns)))


def test_a_play_is_traced_to_its_row(ballgame):
    ((claim,),) = d2t.check([ballgame], ["Peñaflor homered."])
    assert [(cell.entity, cell.column) for cell in claim.cells] == [("1-B", "play 4")]


def test_a_decision_is_not_judged_if_the_table_gives_none():
    record = made_up_mlb.example_record()
    del record["box_score"]["p_win"]
    (claims,) = d2t.check([parse_game(record)], ["Thorncastle got the win."])
    assert [claim.verdict for claim in claims] == ["unsupported"]


def test_an_innings_runs_follow_the_running_score_where_a_plays_count_is_short():
    record = made_up_mlb.example_record()
    homer = record["play_by_play"]["1"]["bottom"][3]
    homer.update(runs=1, home_team_runs=2, away_team_runs=2)
    assert_claims(parse_game(record), "The Pike scored [one=2] run in the first.")


def test_a_play_is_found_by_its_runs_batted_in_too():
    record = made_up_mlb.example_record()
    record["play_by_play"]["1"]["bottom"][3]["rbi"] = 1
    assert_claims(parse_game(record), "Peñaflor hit a [1 RBI] [homer] in the [first].")

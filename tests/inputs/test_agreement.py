"""A file must agree with itself, and what it leaves out or does not use is named."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import d2t_jax
from d2t_jax import InputError, InputWarning
from tests import made_up, made_up_mlb

pytestmark = pytest.mark.filterwarnings("error::d2t_jax.InputWarning")
BOX = made_up.EXAMPLE.with_name("nba_box_score.csv").read_text("utf-8")


def changed(record, path, value):
    *parents, last = path.split("/")
    part = record
    for key in parents:
        part = part[int(key) if isinstance(part, list) else key]
    part[last] = value
    return record


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.sampled_from(
        [
            "home_line/TEAM-PTS",
            "vis_line/TEAM-PTS",
            "vis_line/TEAM-PTS_QTR2",
            "box_score/PTS/1",
            "box_score/FTM/3",
        ]
    ),
    st.integers(-9, 40).filter(bool),
)
def test_any_slip_in_a_figure_of_the_score_is_refused(read, path, slip):
    record = figure = made_up.example_record()
    for key in path.split("/"):
        figure = figure[key]
    with pytest.raises(InputError):
        read(changed(record, path, str(int(figure) + slip)))


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        ("home_line/TEAM-PTS_QTR1", "52", "118 points, but its periods come to 145"),
        ("home_line/TEAM-AST", "9", "9 assists, but its players have"),
        ("home_line/TEAM-FG_PCT", "15", "shot 15 percent on field goals, but its players shot 50"),
        ("box_score/REB/0", "17", "17 rebounds, but the two kinds come to 7"),
    ],
)
def test_a_basketball_contradiction_names_both_figures(path, value, message, record, read):
    with pytest.raises(InputError, match=message):
        read(changed(record, path, value))


def test_team_rebounds_pass_and_missing_players_get_a_warning(record, read):
    record["home_line"]["TEAM-REB"] = "56"
    assert read(record)[0].home.stats["REB"] == 56
    for column in record["box_score"].values():
        del column["5"]
    with pytest.warns(InputWarning, match=r"Foxes have \d+ of its 107 points"):
        assert read(record)[0].visitors.stats["PTS"] == 107


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        ("play_by_play/1/top/0/o", 99, "half-inning 1-T has 99 outs, but there can be only 3"),
        ("play_by_play/1/top/0/o", 3, "has 3 outs, but goes on with"),
        ("home_line/team_hits", 3, "3 hits, but the players' rows come to 9"),
        (
            "home_line/innings",
            {"inn1": 2, "inn2": 2, "inn3": "x"},
            "5 runs, but its innings come to 4",
        ),
        ("box_score/ab/1", 0, "hits, but 0 at-bats"),
    ],
)
def test_a_baseball_contradiction_names_both_figures(path, value, message, read):
    with pytest.raises(InputError, match=message):
        read(changed(made_up_mlb.example_record(), path, value))


def test_an_unknown_event_is_named_and_refutes_nothing(read):
    record = made_up_mlb.example_record()
    next(x for x in record["play_by_play"]["1"]["bottom"] if x["event"] == "Home Run")["event"] = (
        "tater"
    )
    with pytest.warns(InputWarning, match="unknown event: 'Tater'"):
        games = read(record)
    assert [x.verdict for x in d2t_jax.check(games, ["Peñaflor homered."])[0]] == ["unsupported"]


def test_a_statistic_that_is_not_used_is_named(read):
    with pytest.warns(InputWarning, match="not used: 'Swats'"):
        read(BOX.replace("BLK", "Swats"))


def test_a_box_score_that_is_not_recognised_is_not_quietly_a_table(read):
    with pytest.raises(InputError, match="field Player: missing from this basketball box score"):
        read(BOX.replace("Player", "Who"))
    with pytest.raises(InputError, match="field Team: missing"):
        read(BOX.replace("Team,", "Squad,", 1))
    assert isinstance(read(BOX.replace("Player", "Who"), title="A game")[0], d2t_jax.Table)
    with pytest.warns(InputWarning, match="figures of a baseball box score"):
        read("Name,AB,R,H,RBI,SO\nAda Quill,4,1,2,0,1\n")


def test_a_result_or_a_score_in_a_column_must_fit_the_players(read):
    rows = "Player,Team,REB,PTS,{}\nAnn Quill,Foxes,3,10,{}\nBo Vane,Herons,4,12,{}\n"
    with pytest.raises(InputError, match="field WL: 'L', but the score is 12-10"):
        read(rows.format("WL", "W", "L"))
    with pytest.raises(InputError, match="field team_score: 9, but the players have 10"):
        read(rows.format("team_score", 9, 12))

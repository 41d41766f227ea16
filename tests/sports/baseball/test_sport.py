import pytest

from d2t_jax.macro.candidates import as_candidates
from d2t_jax.macro.systems.ed_cc import EdCc
from d2t_jax.macro.systems.no_plan import NoPlan
from d2t_jax.sports import corpus_named
from d2t_jax.sports.baseball import course
from d2t_jax.sports.baseball.files.mlb import parse_game
from tests import made_up, made_up_mlb

CORPUS = corpus_named("mlb")


def test_the_gold_plan(ballgame):
    assert made_up.plan_of(ballgame, ballgame.summary) == (
        ("6-B",),
        ("Andrés Peñaflor", "Pike"),
        ("Caleb Thorncastle",),
        ("9-T",),
        ("1-T",),
        ("Lucan Merriwell", "Gulls"),
    )


def test_candidates(ballgame):
    found = CORPUS.candidates(ballgame)
    assert len(found) == len(set(found)) == 3 + 3 * 23 + 17
    plan = [("Gulls", "Gus Tillery", "Jonah Veck", "Pike"), ("4-T", "6-T")]
    assert as_candidates(plan, found) == [
        ("Gus Tillery", "Pike", "Gulls"),
        ("Jonah Veck",),
        ("4-T",),
        ("6-T",),
    ]


def test_the_generator_reads_an_event_as_the_planner_does_after_its_teams_and_players(ballgame):
    plays, whole = (CORPUS.verbalise(ballgame, ("1-B",), for_planner=x) for x in (True, False))
    assert (
        "<INNING> 1 <BOTTOM> <BATTING> Pike <PITCHING> Gulls <PLAY> 4 <RUNS> 2 "
        "<PLAY-RBI> 2 <OUTS> 2 "
        "<BATTER> Andrés Peñaflor <PITCHER> Lucan Merriwell <SCORER> Nico Vandersloot "
        "<EVENT> Home Run <SCORE> Pike 2 Gulls 2"
    ) in plays
    assert whole.startswith("<HOME> <TEAM> Pike <CITY> Lake Verity <RESULT> win <TEAM-RUNS> 5")
    assert whole.endswith(plays) and "<PLAYER> Lucan Merriwell <TEAM> Gulls <POS> P" in whole
    assert {word for word in whole.split() if word[0] == "<"} <= set(CORPUS.tags)


@pytest.mark.parametrize(("system", "counts"), [(NoPlan(), (8, 5)), (EdCc(), (23, 17))])
def test_what_a_generator_without_a_plan_reads(ballgame, system, counts):
    (labels,) = system.selection(ballgame)
    events = sum(label in ballgame.events for label in labels)
    assert (labels[:2], len(labels) - 2 - events, events) == (("Pike", "Gulls"), *counts)


def test_without_outs_no_runners_are_counted():
    record = made_up_mlb.example_record()
    events = ("Strikeout", "Flyout", "Single")
    record["play_by_play"]["2"]["top"] = [{"event": event} for event in events]
    assert not any(x.loads_bases for x in course.moments(parse_game(record).events["2-T"]))

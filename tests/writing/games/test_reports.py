"""Reports from briefs, with no model: the choice of facts, and the fixed sentences."""

import dataclasses

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import d2t_jax as d2t
from d2t_jax.facts.game_facts import key_of
from d2t_jax.sports import sport_of
from d2t_jax.sports.basketball.files.rotowire import parse_game
from d2t_jax.sports.reports import plain_text, write_from_briefs
from d2t_jax.writing.games.reports import with_surnames
from d2t_jax.writing.guard import faults, is_sound
from tests import made_up, made_up_mlb


def report(game, plan):
    """Returns the report in the corpus's style that a writer gets which never offers a text."""
    plans = [tuple(map(tuple, plan))]
    return write_from_briefs(lambda briefs: [None] * len(briefs), [game], plans, is_sound)[0]


def paragraphs(game, *plan):
    return report(game, plan).text.split("\n\n")


@pytest.mark.parametrize("make", [made_up.game, made_up_mlb.game], ids=["basketball", "baseball"])
@given(seed=st.integers(0, 500), data=st.data())
@settings(max_examples=30)
def test_any_plan_gives_true_fixed_sentences_that_repeat_nothing(make, seed, data):
    game = make(seed)
    labels = st.lists(st.sampled_from(game.labels), min_size=1, max_size=3, unique=True)
    plan = tuple(map(tuple, data.draw(st.lists(labels, min_size=1, max_size=25))))
    briefs = [brief for paragraph in sport_of(game).briefs(game, plan) for brief in paragraph]
    chosen = [key_of(fact) for brief in briefs for fact in brief.facts]
    assert len(set(chosen)) == len(chosen) > 0
    for brief in briefs:
        text = plain_text(brief)
        assert list(faults(text, brief, any_words=True)) == [], text
    summary = report(game, plan)
    (claims,) = d2t.check([game], [summary.text])
    assert [x for x in claims if x.verdict != "supported" or x.repeated] == [], summary.text


def test_a_player_is_named_in_full_once_unless_his_surname_is_shared(game, record):
    plan = (["Dario Quill"], ["Dario Quill"])
    assert [x.split()[0] for x in paragraphs(game, *plan)] == ["Dario", "Quill"]
    shared = parse_game(made_up.renamed(record, Felix_Narrow="Felix Quill"))
    assert [x.split()[0] for x in paragraphs(shared, *plan)] == ["Dario", "Dario"]


def test_a_surname_that_loses_its_suffix_keeps_a_right_possessive(record):
    game = parse_game(made_up.renamed(record, Dario_Quill="Dario Weeks Jr."))
    texts = ["Dario Weeks Jr. scored.", "Dario Weeks Jr.'s basket won it."]
    assert with_surnames(game, texts)[1] == "Weeks' basket won it."


def test_a_surname_that_opens_a_sentence_has_a_capital_and_is_still_read(record):
    game = parse_game(made_up.renamed(record, Marcus_Thornquist="Marcus deVere"))
    texts = with_surnames(game, ["Marcus deVere scored 34 points. Marcus deVere had 9 rebounds."])
    assert texts == ["Marcus deVere scored 34 points. DeVere had 9 rebounds."]
    assert [x.correct for x in d2t.check([game], texts)[0] if x.verdict != "supported"] == ["8"]


def test_overtime_follows_from_a_tie_after_four_quarters(record):
    record["home_line"]["TEAM-PTS_QTR4"] = "18"
    assert (
        "118-107 in overtime on Friday." in paragraphs(parse_game(record), ["Herons", "Foxes"])[0]
    )


def test_totals_of_an_incomplete_roster_are_not_told(record, game):
    plan = [["Foxes"]] * 4
    assert "22 points from the bench" in " ".join(paragraphs(game, *plan))
    for column in record["box_score"].values():
        del column["5"]
    with pytest.warns(d2t.InputWarning):
        assert "bench" not in " ".join(paragraphs(parse_game(record), *plan))


def test_a_baseball_report_opens_with_the_result_and_its_extra_innings(ballgame):
    (text,) = paragraphs(dataclasses.replace(ballgame, innings=10), ["Nico Vandersloot"])
    assert text == "The Lake Verity Pike beat the Saltmere Gulls 5-4 in 10 innings on Friday."


def test_a_plan_that_returns_to_a_told_inning_leaves_that_paragraph_unwritten(ballgame):
    summary = report(ballgame, [["Gulls"], ["1-B"], ["1-B"]])
    assert "Peñaflor hit a two-run homer" in summary.text and summary.unwritten == (2,)

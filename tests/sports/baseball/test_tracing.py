import dataclasses

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import d2t_jax as d2t
from d2t_jax.corpora.mlb import parse_game
from d2t_jax.macro.reports import write_by_paragraph
from d2t_jax.plans.innings import by_rule
from d2t_jax.sports import SPORTS
from d2t_jax.sports.baseball import course, slots
from d2t_jax.sports.baseball.tracing import trace
from tests import made_up_mlb

SPORT = SPORTS["mlb"]


def traced(game, text):
    (paragraphs,) = SPORT.paragraphs([game], [text], by_rule)
    return trace(
        game, [x for p in paragraphs for s in p.sentences for x in slots.abstract(game, s)]
    )


@pytest.mark.parametrize(
    ("text", "fields", "wrong"),
    [
        ("The Pike beat the Gulls 5-4 on Friday.", "RESULT DAY", ("5-4", "6-4")),
        (
            "The Pike rallied for a 5-4 win over the Gulls.",
            "RESULT",
            ("Pike rallied", "Gulls rallied"),
        ),
        (
            "Thorncastle (3-5) allowed four runs in six innings.",
            "record p_r p_ip1",
            ("four", "five"),
        ),
        ("Gulls starter Merriwell struck out three.", "p_so", ("Gulls", "Pike")),
        (
            "Galloway pitched the ninth for his third save.",
            "WORKED p_save p_sv",
            ("the ninth", "a perfect ninth"),
        ),
        ("Tillery had two hits for the Pike.", "h", ("Pike", "Gulls")),
        ("Tillery and Renwick each went 2-for-4.", "h ab h ab", ("Renwick", "Oakes")),
        ("Peñaflor hit a two-run homer in the first.", "PLAY WHEN", ("first", "sixth")),
        (
            "Peñaflor tied it at 2 with a homer off Merriwell.",
            "PLAY SCORE OFF",
            ("Merriwell", "Brisbin"),
        ),
        ("Crane scored on Tillery's RBI single.", "PLAY SCORER", ("Crane", "Oakes")),
        ("Whitlow's go-ahead double made it 5-4.", "PLAY SCORE", ("go-ahead", "tying")),
        ("Thorncastle gave up an RBI double to Birchby.", "PLAY OFF", ("Thorncastle", "Galloway")),
        ("The Pike scored three runs in the sixth.", "RUNS", ("Pike", "Gulls")),
        ("Whitlow doubled.", "PLAY", ("doubled", "doubled for the fifth game in a row")),
    ],
)
def test_a_true_sentence_is_traced_and_a_false_one_refused(ballgame, text, fields, wrong):
    facts, sound = traced(ballgame, text)
    assert (" ".join(fact.field for fact in facts), sound) == (fields, True)
    assert not traced(ballgame, text.replace(*wrong)).sound


def test_training_keeps_the_supported_part_and_briefs_just_its_facts(ballgame):
    (paragraphs,) = SPORT.paragraphs([ballgame], [ballgame.summary], by_rule)
    supported, whole = (
        list(SPORT.pairs(ballgame, paragraphs[1:2], supported_only=only)) for only in (True, False)
    )
    source = (
        "<PLAY> <PLAYER0> <BY-HOMER> <SCORES> 2 <TIES> <WON> <LINE> <PLAYER0> <H> 2 <WON> "
        "<NAME> <WINNER-CITY> <WINNER>"
    )
    assert supported == [(source, "<PLAYER0> homered and had 2 hits for the <WINNER> .")]
    assert whole == [(source, supported[0][1][:-1] + ", who open a road trip next week .")]


def write(game, plan, *beam):
    (report,) = write_by_paragraph(
        lambda requests, copy_only: [beam] * len(requests), [game], [plan], guarded=True
    )
    return [" ".join(paragraph) for paragraph in report.paragraphs], report.plain


def test_a_report_opens_with_the_result_and_takes_only_a_sound_text(ballgame):
    beam = ("<PLAYER0> had 3 hits .", "<PLAYER1> had 2 hits .", "<PLAYER0> had 2 hits .")
    assert write(ballgame, (("Gulls",), ("Milo Prentiss",)), *beam) == (
        [
            "The Lake Verity Pike beat the Saltmere Gulls 5 - 4 on Friday .",
            "Milo Prentiss had two hits .",
        ],
        [0],
    )


@given(st.integers(0, 500), st.data())
@settings(max_examples=20)
def test_any_plan_gives_whole_sentences_that_nothing_contradicts(seed, data):
    game = made_up_mlb.game(seed)
    paragraphs = st.lists(st.sampled_from(game.labels), min_size=1, max_size=3, unique=True)
    plan = tuple(map(tuple, data.draw(st.lists(paragraphs, min_size=1, max_size=25))))
    texts, _ = write(game, plan)
    assert len(texts) == len(plan)
    assert texts[0] and all(text.endswith(" .") and "<" not in text for text in filter(None, texts))
    (claims,) = d2t.check([game], [" ".join(texts)])
    assert [claim for claim in claims if claim.verdict == "contradicted"] == []


def test_extra_innings_are_told_with_the_result(ballgame):
    longer = (*ballgame.halves, dataclasses.replace(ballgame.halves[-1], inning=10))
    (text,), _ = write(dataclasses.replace(ballgame, halves=longer), (("Nico Vandersloot",),))
    assert text.endswith("Gulls 5 - 4 in 10 innings on Friday .")


def test_a_plan_that_returns_to_a_told_inning_leaves_that_paragraph_unwritten(ballgame):
    texts, _ = write(ballgame, (("Gulls",), ("1-B",), ("1-B",)))
    assert "Peñaflor hit a two - run homer" in texts[1] and texts[2] == ""


def test_without_outs_no_runners_are_counted():
    record = made_up_mlb.example_record()
    events = ("Strikeout", "Flyout", "Single")
    record["play_by_play"]["2"]["top"] = [{"event": event} for event in events]
    assert not any(x.loads_bases for x in course.moments(parse_game(record).events["2-T"]))

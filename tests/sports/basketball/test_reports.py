"""How a report is chosen from what the generator offers, with scripted beams."""

import dataclasses

import d2t_jax as d2t
from d2t_jax.macro.examples import Encoding, generator_pairs
from d2t_jax.macro.reports import write_by_paragraph
from d2t_jax.plans.innings import by_rule
from d2t_jax.sports import sport_of


def write(game, plan, *beam, guarded=True):
    def scripted(requests, copy_only):
        return [list(beam) for _ in requests]

    (report,) = write_by_paragraph(scripted, [game], [plan], guarded=guarded)
    return [" ".join(paragraph) for paragraph in report.paragraphs], report.plain


def test_the_best_sound_text_wins_and_no_fact_is_told_twice(game):
    false, nameless, incomplete = (
        "<PLAYER0> had 9 points .",
        "He had 7 points .",
        "<PLAYER0> had 4 assists .",
    )
    beam = (false, nameless, "<PLAYER0> had 7 points and 4 assists .", incomplete)
    assert write(game, (("Dario Quill",), ("Dario Quill",)), *beam) == (
        [
            "Dario Quill had seven points and four assists .",
            "Quill had two rebounds , one steal and two turnovers .",
        ],
        [1],
    )


def test_a_verdict_on_a_team_is_passed_over(game):
    beam = ("The <LOSER> had an impressive 22 assists .", "The <LOSER> had 22 assists .")
    assert write(game, (("Foxes",),), *beam) == (["The Foxes had 22 assists ."], [])


def test_an_opening_always_gives_the_result(game):
    assert write(
        game, (("Herons", "Foxes"),), "The <WINNER> had 45 rebounds against the <LOSER> ."
    ) == (
        ["The Port Avalon Herons defeated the Granite Falls Foxes 118 - 107 on Friday ."],
        [0],
    )


def test_the_check_refuses_what_depends_on_earlier_paragraphs(game):
    plan = (("Dario Quill",), ("Isaiah Colgrove",))
    beam = (
        "<PLAYER0> had 7 points .",
        "<PLAYER0> was next with 8 points .",
        "<PLAYER0> scored 8 points .",
    )
    assert write(game, plan, *beam)[0][1] == "Isaiah Colgrove scored eight points ."


def test_every_fixed_sentence_passes_the_check(game):
    paragraphs, plain = write(game, (("Herons", "Foxes"), *[("Foxes",), ("Herons",)] * 5))
    (claims,) = d2t.check([game], [" ".join(paragraphs)])
    assert plain == [*range(7)] and not any(paragraphs[7:])  # Nothing is left to tell.
    assert {claim.verdict for claim in claims} == {"supported"}


def test_unguarded_takes_the_likeliest_text_even_if_false(game):
    beam = ("<PLAYER0> had 9 points .", "<PLAYER0> had 7 points .")
    assert write(game, (("Dario Quill",),), *beam, guarded=False) == (
        ["Dario Quill had nine points ."],
        [],
    )


def test_overtime_is_told_and_no_paragraph_opens_with_also(game):
    level = dataclasses.replace(game.home, stats={**game.home.stats, "PTS_QTR4": 18})
    plan = (("Herons", "Foxes"), ("Dario Quill",))
    beam = ("The <WINNER> beat the <LOSER> 118 - 107 on <DAY> .", "<PLAYER0> also had 7 points .")
    assert write(dataclasses.replace(game, home=level), plan, *beam) == (
        [
            "The Herons beat the Foxes 118 - 107 in overtime on Friday .",
            "Dario Quill had seven points .",
        ],
        [],
    )


def test_entities_that_cannot_be_written_together_are_written_apart(game):
    plan = (("Dario Quill", "Isaiah Colgrove"),)
    beam = ("<PLAYER0> had 7 points .", "<PLAYER0> had 8 points .")
    assert write(game, plan, *beam) == (
        ["Dario Quill had seven points . Isaiah Colgrove had eight points ."],
        [],
    )


def test_training_on_the_whole_text_keeps_what_no_table_holds(game):
    (found,) = sport_of(game).paragraphs([game], [game.summary], by_rule, join_nameless=True)
    whole, supported = (
        [
            target
            for _, target in generator_pairs(
                game, found, Encoding(by_paragraph=True, supported_only=only)
            )
        ]
        for only in (False, True)
    )
    assert whole[-1] == "<LOSER-CITY> returns home on Sunday ."
    assert supported[-1] == whole[-2] == "<PLAYER0> finished with 22 points and 7 rebounds ."

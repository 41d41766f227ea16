"""A folder of kind "recap", as release 0.1.0 stored it. Its tiny generator has random weights."""

from pathlib import Path

import pytest

import d2t_jax as d2t

FOLDER = Path(__file__).parents[1] / "format_2" / "recap_model"
PLAN = [["Herons", "Foxes"]]


def test_it_opens_and_plans_as_the_bundled_recap_does(game):
    assert d2t.load(FOLDER).plan([game]) == d2t.load("recap").plan([game])


@pytest.mark.slow
def test_its_generator_writes_and_the_templates_stand_in_for_what_the_guard_refuses(game):
    model = d2t.load(FOLDER)
    (expected,) = d2t.load("recap").generate([game], [PLAN])
    (unguarded,) = model.generate([game], [PLAN], unguarded=True)
    assert unguarded.text != expected.text and unguarded.plain_paragraphs == ()
    (guarded,) = model.generate([game], [PLAN])
    assert guarded.text == expected.text and guarded.plain_paragraphs == (0,)

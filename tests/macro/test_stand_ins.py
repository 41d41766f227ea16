"""A generator of whole reports reads familiar names, and the real ones come back."""

import dataclasses

import pytest

from d2t_jax.macro.stand_ins import FamiliarNames, StandIns
from d2t_jax.macro.systems.macro import Macro

NAMES = FamiliarNames(
    teams=(("Far North", "Owls"), ("Eastby", "Otters"), ("Weston", "Wrens")),
    players=("Ann Smith", "Bo Smith", "Marcus Vale", "Cy Dunn", "Eli Frost", "Dario Quill"),
)
PLAN = (("Herons", "Foxes"), ("Marcus Thornquist", "Luka Perišić", "Dario Quill"))


@pytest.fixture
def stand_ins(game):
    return StandIns(game, Macro().source(game, PLAN), NAMES)


def test_each_unfamiliar_name_gets_a_stand_in_that_can_mean_nobody_else(stand_ins):
    assert "<TEAM> Otters <CITY> Eastby" in stand_ins.source
    assert "<PLAYER> Cy Dunn <TEAM> Eastby Otters" in stand_ins.source
    assert "<PLAYER> Eli Frost <TEAM> Weston Wrens" in stand_ins.source
    assert "<PLAYER> Dario Quill " in stand_ins.source


@pytest.mark.parametrize(
    ("written", "restored"),
    [
        ("The Eastby Otters beat the Wrens .", "The Port Avalon Herons beat the Foxes ."),
        ("Weston trailed .", "Granite Falls trailed ."),
        (
            "Cy Dunn led , and Frost 's 29 fell short",
            "Marcus Thornquist led , and Perišić 's 29 fell short",
        ),
        ("Dario Quill meets Cy Young and the Owls", "Dario Quill meets Cy Young and the Owls"),
    ],
)
def test_a_real_name_comes_back_in_the_form_that_its_stand_in_had(stand_ins, written, restored):
    assert stand_ins.restored([written.split()]) == [restored.split()]


@pytest.mark.parametrize("has_names", [True, False])
def test_nothing_changes_if_the_model_knows_the_names_or_keeps_none(game, has_names):
    source = Macro().source(game, PLAN)
    stand_ins = StandIns(game, source, FamiliarNames.of([game]) if has_names else None)
    assert stand_ins.source == source
    assert stand_ins.restored([["Herons", "win"]]) == [["Herons", "win"]]


def test_a_team_without_a_city_does_not_get_its_stand_ins(game):
    game = dataclasses.replace(game, home=dataclasses.replace(game.home, city=""))
    stand_ins = StandIns(game, Macro().source(game, PLAN), NAMES)
    written = ["The", "Eastby", "Otters", "won"]
    assert stand_ins.restored([written]) == [["The", "Herons", "won"]]


def test_a_name_stays_as_it_is_when_the_stand_ins_run_out(game):
    few = FamiliarNames(teams=(), players=("Cy Dunn",))
    source = StandIns(game, Macro().source(game, PLAN), few).source
    assert "Cy Dunn <TEAM> Port Avalon Herons" in source and "Luka Perišić" in source

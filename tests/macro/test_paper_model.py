"""The bundled `macro`, which is the paper's own system."""

import json
import re

import pytest

from d2t_jax import load
from d2t_jax.api.configuration import load_recipe
from d2t_jax.data.games.gold import first_mentions
from d2t_jax.files import BUNDLED
from tests.made_up import EXAMPLE


@pytest.fixture(scope="module")
def written(d2t):
    return d2t("generate", EXAMPLE, "--model=macro", "--format=jsonl")


def test_it_writes_the_result_and_the_top_scorer_and_warns(written):
    text = json.loads(written.stdout)["text"]
    assert "118-107" in text.split("\n\n")[0] and "34 points" in text
    assert not re.search(r"<\S+>", text)
    assert "invents weekdays" in written.stderr and "d2t check" in written.stderr


def test_it_writes_names_that_it_has_never_seen(written):
    text = json.loads(written.stdout)["text"]
    assert text.startswith("The Port Avalon Herons (27-14) defeated the Granite Falls Foxes")
    for name in ("Marcus Thornquist", "Luka Perišić", "Tobias Wrenfield", "Bastien Lefèvre"):
        assert name in text


def test_its_plan_for_unknown_teams_opens_with_both_and_then_the_winners_star(written):
    plan = json.loads(written.stdout)["plan"]
    assert plan[0] == ["Herons", "Foxes"]
    assert first_mentions(plan)[2] == "Marcus Thornquist"


@pytest.mark.slow
def test_it_follows_a_given_plan(game):
    plan = [["Herons", "Foxes"], ["Luka Perišić"], ["Jalen Okonkwo-Reyes"]]
    (summary,) = load("macro").generate([game], [plan])
    assert "Jalen Okonkwo-Reyes" in summary.text
    assert "29 points" in summary.text.split("\n\n")[1]


def test_its_settings_are_the_quick_recipes():
    config = json.loads((BUNDLED / "macro" / "config.json").read_text())
    recipe = load_recipe(["rotowire_quick.gin"])
    for name in ("planner", "generator"):
        stage = getattr(recipe, name)
        assert config[name]["network"] == vars(stage.network)
        assert config[name]["search"] == vars(stage.search)
        assert config["provenance"][name] == vars(stage.training)
    assert config["planner"]["coverage"] == vars(recipe.coverage)
    assert config["planner"]["consensus"] == vars(recipe.consensus)

"""Whom the planner's samples agree on, and the search that follows their order."""

import jax.numpy as jnp
import pytest
from hypothesis import given
from hypothesis import strategies as st

from d2t_jax import load
from d2t_jax.api.configuration import load_recipe
from d2t_jax.data.games.gold import first_mentions
from d2t_jax.errors import InputError
from d2t_jax.macro.consensus import Consensus, out_of_turn
from d2t_jax.macro.planner import FIRST_CANDIDATE
from d2t_jax.nn.vocabulary import END


def plans(*orders):
    return [tuple((label,) for label in order) for order in orders]


def test_it_names_those_whom_enough_samples_name_in_their_usual_order():
    drawn = plans("abx", "cab", "cabb", "yca")
    assert Consensus(share=0.5).order(drawn) == list("cab")
    assert Consensus(share=1).order(drawn) == ["a"]


@given(st.lists(st.text("abcdef", max_size=8), min_size=1, max_size=9), st.floats(0.1, 1))
def test_an_order_holds_each_common_entity_once(orders, share):
    common = [x for x in "abcdef" if sum(x in order for order in orders) >= share * len(orders)]
    assert sorted(Consensus(share=share).order(plans(*orders))) == common


@given(st.permutations("abcdef"))
def test_samples_that_agree_give_their_own_order(order):
    assert Consensus().order(plans(order, order)) == order


@pytest.mark.parametrize(
    ("named", "allowed"),
    [("", ["b", "ab", ""]), ("b", ["a", "b", "ab", ""]), ("ab", ["a", "b", "ab", "", "end"])],
)
def test_only_the_next_in_turn_may_be_named_and_the_plan_ends_after_the_last(named, allowed):
    candidates = ["a", "b", "c", "ab", "bc", ""]
    names = [[x in labels for x in "abc"] for labels in [""] * FIRST_CANDIDATE + candidates]
    counts = [[[x in named for x in "abc"]]]
    costs = out_of_turn(jnp.array([[2, 1, 0]]), jnp.array([names], float), jnp.array(counts, float))
    by_choice = zip(
        [*candidates, "end"], [*costs[0, 0, FIRST_CANDIDATE:], costs[0, 0, END]], strict=True
    )
    assert [choice for choice, cost in by_choice if cost == 0] == allowed


def test_a_plan_follows_the_order_whatever_games_are_beside_it(game, monkeypatch):
    model, orders, order = load("macro"), [], Consensus.order

    def recorded(self, drawn):
        orders.append(order(self, drawn))
        return orders[-1]

    monkeypatch.setattr(Consensus, "order", recorded)
    (alone,) = model.plan([game])
    assert len(orders[0]) > 4 and first_mentions(alone) == orders[0]
    assert model.plan([game, game]) == [alone, alone]


@pytest.mark.parametrize("settings", [{"samples": 0}, {"share": 0}, {"share": 1.1}])
def test_impossible_settings_are_refused(settings):
    with pytest.raises(ValueError, match="samples must be positive"):
        Consensus(**settings)


def test_a_planner_of_records_takes_no_consensus():
    with pytest.raises(InputError, match="consensus needs a system that plans paragraphs"):
        load_recipe(["rotowire_ncp_cc_cpu.gin"], ["MacroRecipe.consensus=@Consensus()"])

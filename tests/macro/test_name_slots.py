"""A generator of whole reports may read and write slots, and the players' names come back."""

import dataclasses
import re

import pytest

from d2t_jax.data.games.gold import align
from d2t_jax.macro.name_slots import SLOT, SLOTS, NameSlots
from d2t_jax.macro.systems.ed_cc import EdCc
from d2t_jax.macro.systems.macro import Macro


@pytest.fixture(params=["game", "ballgame"])
def any_game(request):
    return request.getfixturevalue(request.param)


def test_a_source_holds_a_known_slot_for_each_player_and_no_name(any_game):
    system = EdCc(name_slots=True)
    source = system.source(any_game, system.selection(any_game))
    players = [x for team in any_game.teams for x in any_game.roster(team)]
    assert not [player.name for player in players if player.name in source]
    slots = set(re.findall(SLOT, source))
    assert len(slots) == len(players)
    assert slots <= set(system.symbols(any_game.corpus))


def test_a_name_comes_back_in_full_at_first_and_then_in_short(game):
    slots = NameSlots(game)
    (sentence,) = align(game, "Thornquist led the Herons, and Marcus Thornquist rested.")
    tokens = slots.in_sentence(sentence)
    assert tokens[0] == tokens[6] and re.fullmatch(r"<WON\d+>", tokens[0])
    first, second = slots.filled([tokens[:4], tokens[6:]])
    assert (first, second) == (
        ["Marcus", "Thornquist", "led", "the", "Herons"],
        ["Thornquist", "rested", "."],
    )


def test_the_slot_in_a_source_is_the_one_in_the_text_and_names_that_player(any_game):
    slots = NameSlots(any_game)
    for player in any_game.players:
        (sentence,) = align(any_game, f"{player.name} played")
        slot = slots.in_source(player.label)
        assert slots.in_sentence(sentence) == [slot, "played"]
        assert slots.filled([[slot]]) == [any_game.tokenize(player.name)]


def test_players_beyond_the_last_slot_keep_their_names(game):
    crowd = tuple(
        dataclasses.replace(game.players[0], label=f"Al Number{n}", name=f"Al Number{n}")
        for n in range(len(SLOTS))
    )
    slots = NameSlots(dataclasses.replace(game, players=crowd))
    assert slots.in_source("Al Number0") in SLOTS
    assert slots.in_source(crowd[-1].name) == crowd[-1].name


def test_the_papers_system_has_no_slots(game):
    assert not re.search(SLOT, Macro().source(game, ((game.players[0].label,),)))
    assert not Macro().symbols(game.corpus)

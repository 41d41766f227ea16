"""The input of WS-2017, ENT and RBF-2020, and what sets ENT and RBF-2020 apart."""

import jax
import numpy as np
import pytest

import d2t_jax
from d2t_jax.macro.record_networks.table import ENTITY, PLACE, SIDE, TYPE, VALUE, record_array
from d2t_jax.macro.systems.record_table import RecordTable
from d2t_jax.nn.vocabulary import Vocabulary
from tests.macro.test_recipe import TINY
from tests.nn.networks.test_networks import CASES, ENTITIES


def test_an_entity_is_its_side_and_then_its_records(game):
    source = RecordTable().source(game, (("Foxes", "Marcus Thornquist"),))
    assert source.startswith("<VIS> <NAME> Foxes <CITY> Granite Falls <TEAM-PTS> 107 ")
    assert "<HOME> <NAME> Thornquist <FIRST-NAME> Marcus <POSITION> " in source
    assert " <PLAYER-PTS> 34 " in source and "_" not in source


def test_each_piece_of_a_value_is_a_record_of_its_entity(game):
    system = RecordTable()
    source = system.source(game, system.selection(game))
    vocabulary = Vocabulary.train([source], 200, system.symbols("rotowire"))
    table = record_array(vocabulary.encode(source), vocabulary)
    assert len(table) == len(game.entities)

    foxes = table[list(game.entities).index("Foxes")]
    city = foxes[foxes[:, TYPE] == vocabulary.encode("<CITY>")[0]]
    assert vocabulary.decode(city[:, VALUE].tolist()) == "Granite Falls"
    assert city[:, PLACE].tolist() == list(range(len(city)))
    assert set(city[:, ENTITY]) == {vocabulary.encode("Foxes")[0]}
    assert set(city[:, SIDE]) == set(vocabulary.encode("<VIS>"))


def test_a_baseball_table_has_those_who_played_and_the_innings_with_runs(ballgame):
    (labels,) = RecordTable().selection(ballgame)
    assert labels[-5:] == ("1-T", "1-B", "4-T", "6-T", "6-B")
    assert "Caleb Thorncastle" in labels and "Perry Quillon" not in labels


def test_a_play_is_a_row_of_its_batter(ballgame):
    source = RecordTable().source(ballgame, (("Fitz Galloway", "1-B"),))
    assert source.startswith("<HOME> <NAME> Galloway <FIRST-NAME> Fitz <TEAM> Pike <RESULT> save ")
    assert source.endswith(
        "<HOME> <NAME> Peñaflor <FIRST-NAME> Andrés <INNING> first <EVENT> Home Run <PITCHER> "
        "Lucan Merriwell <OUTS> two <RUNS> two <SCORER> Nico Vandersloot <SCORE> 2 - 2"
    )


def test_a_slot_is_a_value_that_stands_for_its_player(ballgame):
    system = RecordTable(name_slots=True)
    source = system.source(ballgame, (("Andrés Peñaflor", "1-B"),))
    assert "Peñaflor" not in source and "Merriwell" not in source
    vocabulary = Vocabulary.train([source], 200, system.symbols("mlb"))
    line, _, homer = record_array(vocabulary.encode(source), vocabulary)
    assert line[0, VALUE] == line[0, ENTITY] == homer[0, ENTITY] == vocabulary.encode("<WON0>")[0]
    (pitcher,) = homer[homer[:, TYPE] == vocabulary.encode("<PITCHER>")[0], VALUE]
    assert vocabulary.decode([int(pitcher)]).startswith("<LOST")


def test_ent_moves_each_entitys_memory_in_its_own_way():
    def memories(network):
        memory, first = network.encode(ENTITIES[None])
        return first.entities, network.step(memory, first, np.zeros((1, 1), np.int32))[1].entities

    run = jax.jit(lambda key: CASES["ENT"][0].init_with_output(key, method=memories)[0])
    before, after = run(jax.random.key(0))
    first_moved, second_moved = (after - before)[0, 0]
    assert np.abs(first_moved).max() > 0.01 and np.abs(first_moved - second_moved).max() > 0.01


@pytest.mark.slow
def test_rbf_ignores_the_order_of_entities_and_of_records():
    module, targets = CASES["RBF-2020"][0], np.array([[6, 205, 7]] * 2)
    batch = {"inputs": np.stack([ENTITIES, ENTITIES[::-1, ::-1]]), "targets": targets}
    (given, reordered), _ = jax.jit(module.init_with_output)(jax.random.key(0), batch)
    np.testing.assert_allclose(given, reordered, atol=1e-5)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("recipe", "data", "given"),
    [("rotowire_ent_cpu.gin", "corpus", "game"), ("mlb_ent_cpu.gin", "mlb_corpus", "ballgame")],
)
def test_a_recipe_trains_and_its_model_writes(recipe, data, given, d2t, request, tmp_path):
    folder, game = request.getfixturevalue(data), request.getfixturevalue(given)
    sizes = [f"--gin.EntConfig.{size}=16" for size in ("embedding", "hidden", "entity_width")]
    command = ("train", f"--gin_file={recipe}", "--devices=1", *TINY, *sizes)
    assert d2t(*command, "--data", folder, "--out", tmp_path).exit_code == 0
    (summary,) = d2t_jax.load(tmp_path).generate([game])
    assert summary.plan == RecordTable().selection(game) and "<" not in summary.text

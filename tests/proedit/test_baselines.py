"""Pointer-Generator and PlanGen: their equations, and their recipes from files to texts."""

import dataclasses
import itertools
import json

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import d2t_jax
from d2t_jax.api.configuration import load_recipe
from d2t_jax.data.tables.table import Cell, Table
from d2t_jax.nn.vocabulary import END, PAD
from d2t_jax.proedit.baselines.cell_plans import order_in, slots_of
from d2t_jax.proedit.baselines.coverage_network import CoverageConfig, CoverageNetwork
from d2t_jax.proedit.baselines.order_network import (
    LABELS,
    LEFT_OUT,
    OrderConfig,
    OrderNetwork,
    labels_of,
    order_of,
)
from tests import made_up_tables, tiny_models


def random_params(module, batch):
    return {"params": jax.tree.map(jnp.asarray, tiny_models.random_params(module, batch, 0.5))}


def test_training_scores_each_step_of_the_search_less_its_coverage_loss():
    module = CoverageNetwork(CoverageConfig(embedding=4, hidden=4, coverage_weight=0.5), 9)
    batch = {"inputs": jnp.array([[5, 6, 5, END, PAD]]), "targets": jnp.array([[5, 8, 6, END]])}
    params = random_params(module, batch)
    memory, carry = module.apply(params, batch["inputs"][:, :-1], method="encode")
    step = jax.jit(lambda *state: module.apply(params, memory, *state, method="step"))
    expected = []
    for previous, target in itertools.pairwise([PAD, 5, 8, 6, END]):
        log_probs, after = step(carry, jnp.array([[previous]]))
        assert np.exp(log_probs).sum() == pytest.approx(1)
        overlap = np.minimum(after.coverage - carry.coverage, carry.coverage).sum()
        expected.append(log_probs[0, 0, target] - 0.5 * overlap)
        carry = after
    assert overlap > 0.5
    np.testing.assert_allclose(jax.jit(module.apply)(params, batch)[0], expected, atol=1e-5)


def test_the_planners_steps_multiply_to_the_crfs_probability():
    module = OrderNetwork(OrderConfig(embedding=4, hidden=4), 9)
    batch = {
        "inputs": jnp.array([[5, END, 6, 7, END, END, PAD]]),
        "ends": jnp.array([[2, 5, 0, 0]]),
        "targets": jnp.array([[4, LEFT_OUT, END, PAD]]),
    }
    params = random_params(module, batch)
    own = np.asarray(module.apply(params, batch, method="emissions")[0])
    moves = np.asarray(params["params"]["transitions"])
    scores = {
        (a, b): moves[PAD, a] + own[0, a] + moves[a, b] + own[1, b] + moves[b, END]
        for a, b in itertools.product(range(LEFT_OUT, LABELS), repeat=2)
    }
    expected = scores[4, LEFT_OUT] - np.logaddexp.reduce(list(scores.values()))
    assert float(module.apply(params, batch)[0, :3].sum()) == pytest.approx(expected, abs=1e-4)


def test_a_references_plan_has_the_slots_that_it_tells_in_its_order():
    pairs = {"Bridge": "Alder Road Bridge", "Span": "212", "Opened": "1907"}.items()
    cells = tuple(Cell(value=x, row=1, column=0, column_headers=(name,)) for name, x in pairs)
    slots = slots_of(Table(title="Ashwick", sections=("List of bridges",), cells=cells))
    order = order_in("In 1907, the Alder bridge of Ashwick opened.", slots)
    assert [slots[index].key for index in order] == ["Opened", "Bridge", "page"]


@given(st.lists(st.integers(0, 9), unique=True))
def test_labels_keep_a_plan(order):
    assert order_of(labels_of(tuple(order), 10)[:-1]) == tuple(order)


def test_plangens_writer_has_the_budget_and_the_search_of_the_plain_t5():
    plangen, proedit = load_recipe(["plangen_cpu.gin"]), load_recipe(["proedit_cpu.gin"])
    assert (plangen.tuning, plangen.encoding) == (proedit.tuning, proedit.encoding)
    assert (plangen.writer, plangen.decoding) == (proedit.plain, proedit.decoding.unguarded())
    assert load_recipe(["pointer_generator_cpu.gin"]).search.beam_size == 4


def trained(d2t, folder, recipe, *settings):
    """A run that validates on its four training tables, so that it can learn them by heart."""
    records = [made_up_tables.totto_record(seed) for seed in range(4)]
    for split in ("train", "valid"):
        path = made_up_tables.write_jsonl(folder / "data" / f"{split}.jsonl", records)
    shared = ("Training.batch_size=4", "Training.validate_every=1000", "Search.max_length=40")
    result = d2t(
        *("train", "--gin_file", recipe, "--data", path.parent, "--out", folder / "run"),
        "--devices=1",
        *(f"--gin.{setting}" for setting in (*shared, *settings)),
    )
    assert result.exit_code == 0, result.stderr
    return d2t_jax.load(folder / "run" / "model"), d2t_jax.read(path)


@pytest.mark.slow
def test_pointer_generator_learns_its_tables(d2t, tmp_path):
    model, tables = trained(
        d2t,
        tmp_path,
        "pointer_generator_cpu.gin",
        *("CoverageConfig.hidden=24", "CoverageConfig.embedding=16", "CoverageConfig.dropout=0.0"),
        *("network/Training.steps=120", "network/Training.learning_rate=0.02"),
        "coverage/Training.steps=5",
    )
    assert [each.text for each in model.generate(tables)] == [x.references[0] for x in tables]
    assert np.any(model.params["w_c"])
    (row,) = json.loads((tmp_path / "run" / "results.json").read_text())["rows"]
    assert (row["stage"], round(row["bleu"])) == ("pointer-generator", 100)
    samples = model.generate(tables, n_best=3, temperature=2.0, seed=1)
    assert len(samples[0].alternatives) == 2
    assert model.generate(tables[::-1], n_best=3, temperature=2.0, seed=1) == samples[::-1]


@pytest.mark.slow
def test_plangen_learns_its_plans_and_its_writer_reads_them(d2t, tmp_path):
    model, tables = trained(
        d2t,
        tmp_path,
        "plangen_cpu.gin",
        f"Tuning.pretrained='{tiny_models.write('t5', tmp_path / 't5')}'",
        *("OrderConfig.hidden=16", "OrderConfig.embedding=8", "OrderConfig.dropout=0.0"),
        *("planner/Training.steps=80", "planner/Training.learning_rate=0.05"),
        *("writer/Training.steps=2", "OrderConfig.omission_cost=0.0"),
    )
    plans = [[cell.headers[0] for cell in table.cells] for table in tables]
    assert model.plan(tables) == plans
    planner = dataclasses.replace(model.planner, omission_cost=1000.0)
    assert all("page" in plan for plan in dataclasses.replace(model, planner=planner).plan(tables))
    assert model.generate(tables) == model.generate(tables, plans)
    # A sample's key comes from all that the writer reads.
    first, second = model.generate([tables[0]] * 2, [plans[0], plans[0][::-1]], temperature=1.0)
    assert first.text != second.text
    with pytest.raises(d2t_jax.InputError, match="plan 1: its table has no 'Span'"):
        model.generate(tables[:1], [["Span"]])

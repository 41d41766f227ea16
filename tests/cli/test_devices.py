"""Decoding on four simulated devices, with inputs that do not divide evenly among them."""

import functools

import pytest

import d2t_jax
from tests import made_up, made_up_tables, tiny_models


@pytest.fixture(scope="module")
def generate(d2t, tmp_path_factory):
    folder = tmp_path_factory.mktemp("devices")
    tables = made_up_tables.write_totto(folder, valid=7) / "valid.jsonl"
    model = tiny_models.write_model("t5", folder / "model")

    @functools.cache
    def run(layout):
        result = d2t("generate", tables, "--model", model, "--unguarded", "--devices", layout)
        assert result.exit_code == 0, result.stderr
        return result.stdout

    return run


@functools.cache
def reports(layout):
    model = d2t_jax.load("rotowire", devices=layout)
    games = [made_up.game(seed) for seed in range(3)]
    plans = model.plan(games)
    return plans, model.generate(games, [plan[:2] for plan in plans])


@pytest.mark.parametrize("layout", ["pmap", "4x1", "2x2"])
@pytest.mark.slow
def test_a_layout_gives_one_devices_plans_and_texts(layout, generate):
    assert reports(layout) == reports("1")
    assert generate(layout) == generate("1")
    assert len(set(generate("1").splitlines())) > 1

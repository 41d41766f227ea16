"""What a CPU can show of how the commands behave on an accelerator."""

import logging
import subprocess
import sys

import jax
import jax.numpy as jnp
import numpy as np
import pytest

import d2t_jax
from d2t_jax.api import loading
from d2t_jax.nn.devices import Devices
from d2t_jax.nn.search.batched import decode_all
from d2t_jax.nn.search.beam import Hypotheses, Search
from d2t_jax.proedit.searching import search_batch
from tests import made_up, made_up_tables, tiny_models


def run(program):
    return subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)


def test_a_fall_back_to_the_cpu_is_told(monkeypatch):
    monkeypatch.delenv("JAX_PLATFORMS")
    result = run(
        "from jax._src import hardware_utils; from d2t_jax.cli import main;"
        "hardware_utils.has_visible_nvidia_gpu = lambda: True;"
        f"main(['plan', {str(made_up.EXAMPLE)!r}, '--model=rotowire'])"
    )
    assert result.returncode == 0
    assert "Falling back to cpu" in result.stderr


def test_a_device_out_of_memory_gets_a_message(d2t, monkeypatch):
    def load_too_much(*_, **__):
        return jnp.zeros(1 << 58).block_until_ready()

    monkeypatch.setattr(loading, "load_for_games", load_too_much)
    result = d2t("generate", made_up.EXAMPLE)
    assert result.exit_code == 1
    assert "out of memory" in result.stderr and "--decode-batch" in result.stderr
    assert logging.root.manager.disable


@pytest.mark.parametrize(("limit", "expected"), [(None, {16, 4}), (3, {3, 1}), (1, {1})])
def test_a_batch_size_limits_the_rows_of_a_search(limit, expected):
    shapes = set()

    def search(params, batch):
        shapes.add(len(batch["inputs"]))
        tokens = jnp.pad(batch["inputs"][:, None], ((0, 0), (0, 0), (0, 1)))
        return Hypotheses(tokens, jnp.zeros((len(tokens), 1)))

    examples, layout = [{"inputs": np.array([n])} for n in range(1, 20)], Devices(batch_size=limit)
    found = decode_all(search, (), (), examples, int, (1, 4, 16), end=0, devices=layout)
    assert found == [[[n]] for n in range(1, 20)]
    assert shapes == expected


def test_the_options_reach_a_table_model(d2t, tmp_path):
    tables = made_up_tables.write_totto(tmp_path, valid=3) / "valid.jsonl"
    model = tiny_models.write_model("t5", tmp_path / "model")
    command = ("generate", tables, "--model", model, "--unguarded")
    assert d2t(*command, "--decode-batch=1").stdout == d2t(*command).stdout
    assert d2t_jax.load(model, int8=True, batch_size=2).devices == Devices(int8=True, batch_size=2)
    assert "int8 is for tables" in d2t("generate", made_up.EXAMPLE, "--int8").stderr
    with pytest.raises(d2t_jax.InputError, match="int8 is for tables"):
        d2t_jax.load("template", int8=True)
    with pytest.raises(d2t_jax.InputError, match="batch_size 0"):
        d2t_jax.load(model, batch_size=0)


def test_an_accelerators_search_has_one_loop_and_full_precision(monkeypatch, tmp_path):
    monkeypatch.setattr(jax, "default_backend", lambda: "gpu")
    network = tiny_models.network("t5")
    settings = (network.config, Search(beam_size=2, max_length=30), 50, 1, None, 0.0)
    batch = dict.fromkeys(("inputs", "input_segments"), np.ones((1, 4), np.int32))
    jax.config.update("jax_dump_ir_to", str(tmp_path))
    try:
        Devices().map_rows(search_batch, settings, (network.params, {}), batch)
    finally:
        jax.config.update("jax_dump_ir_to", "")
    program = max((path.read_text() for path in tmp_path.glob("*.mlir")), key=len)
    lines = [line for line in program.splitlines() if not line.startswith("#loc")]
    assert sum("stablehlo.while" in line for line in lines) == 1
    products = [line for line in lines if "dot_general" in line]
    assert products and all("HIGHEST" in line for line in products)


@pytest.mark.slow
def test_importing_the_tasks_hides_the_accelerators_from_tensorflow():
    result = run(
        "import tensorflow as tf; tf.config.set_visible_devices = print; import d2t_jax.tasks"
    )
    assert result.stdout.splitlines()[:2] == ["[] GPU", "[] TPU"]

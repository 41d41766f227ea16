"""`d2t train` as two processes of two devices each, which meet on loopback."""

import json
import os
import socket
import subprocess
import sys

import jax
import numpy as np
import pytest
import safetensors.numpy

from d2t_jax.nn import processes
from d2t_jax.nn.training.batches import padded
from tests import made_up_tables, tiny_models
from tests.macro import test_recipe as test_train


def together(arguments, layout, code=0, message="Running on 4 cpu devices", meanwhile=None):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        address = "{}:{}".format(*probe.getsockname())
    env = {name: value for name, value in os.environ.items() if "_proxy" not in name.lower()}
    env["JAX_NUM_CPU_DEVICES"] = "2"
    command = [sys.executable, "-c", "from d2t_jax.cli import main; main()", *map(str, arguments)]
    command += ["--devices", layout, "--coordinator", address, "--processes", "2", "--process"]
    running = [
        subprocess.Popen([*command, index], env=env, stderr=subprocess.PIPE, text=True)
        for index in "01"
    ]
    try:
        if meanwhile:
            meanwhile(*running)
        for process in running:
            errors = process.communicate(timeout=300)[1]
            assert process.returncode == code, errors
            assert message in errors
    finally:
        for process in running:
            process.kill()


def assert_same_weights(folder, other):
    for path in (paths := list(folder.rglob("*.safetensors"))):
        expected = safetensors.numpy.load_file(other / path.relative_to(folder))
        for name, found in safetensors.numpy.load_file(path).items():
            np.testing.assert_allclose(found, expected[name], atol=1e-4, err_msg=name)
    assert paths


@pytest.mark.slow
def test_macro_planning_under_pmap_with_sigterm_to_one_process(d2t, corpus, tmp_path):
    settings = [
        *test_train.TINY,
        "--gin.Training.optimizer='adagrad'",
        "--gin.Training.batch_size=5",
        "--gin.generator/Training.steps=8",
    ]
    command = ["train", "--gin_file=rotowire_cpu.gin", "--data", corpus, *settings, "--out"]

    def terminate_the_second(first, second):
        assert any("Training the generator" in line for line in second.stderr)
        assert any(" loss " in line for line in second.stderr)
        second.terminate()

    together([*command, tmp_path / "two"], "pmap", 143, "Stopped.", terminate_the_second)
    together([*command, tmp_path / "two"], "pmap")
    assert d2t(*command, tmp_path / "one", "--devices=1").exit_code == 0
    assert_same_weights(tmp_path / "two" / "model", tmp_path / "one" / "model")


@pytest.mark.slow
def test_proedit_on_a_mesh(d2t, tmp_path):
    settings = [
        f"--gin.Tuning.pretrained='{tiny_models.write('t5', tmp_path / 't5')}'",
        *("--gin.Training.steps=3", "--gin.Training.batch_size=5", "--gin.Training.shape_groups=1"),
        *("--gin.Training.optimizer='adagrad'", "--gin.Training.learning_rate=0.1"),
        *("--gin.Search.max_length=8", "--gin.ProEditRecipe.rounds=0"),
    ]
    data = made_up_tables.write_totto(tmp_path / "data", valid=5)
    command = ["train", "--gin_file=proedit_paper.gin", "--data", data, *settings, "--out"]
    together([*command, tmp_path / "two"], "2x2")
    assert d2t(*command, tmp_path / "one", "--devices=1").exit_code == 0
    assert_same_weights(tmp_path / "two", tmp_path / "one")
    texts = [
        json.loads((tmp_path / x / "plain" / "valid.json").read_text()) for x in ("one", "two")
    ]
    assert texts[0] == texts[1]


def test_what_stops_the_first_process_stops_them_all(corpus, tmp_path):
    (tmp_path / "model").mkdir()
    command = ["train", "--gin_file=rotowire_cpu.gin", "--data", corpus, "--out", tmp_path]
    together(command, "all", 2, "exists, but is no run's")


def test_a_bucket_is_not_taken_for_a_local_folder(d2t):
    result = d2t("train", "--gin_file=rotowire_cpu.gin", "--data=.", "--out=bucket://runs/one")
    assert result.exit_code == 2
    assert "bucket://runs/one: is not on this machine" in result.stderr


def test_each_process_stacks_only_its_own_rows():
    examples = [{"inputs": np.array([n]), "targets": np.array([n])} for n in range(1, 8)]
    batches = padded(examples, size=5, groups=1, seed=0)
    for whole, *shards in zip(batches, batches.shard(0, 2), batches.shard(1, 2), strict=True):
        assert [len(shard["inputs"]) for shard in shards] == [3, 3]
        joined = np.concatenate([shard["inputs"] for shard in shards])
        assert joined.tolist() == [*whole["inputs"].tolist(), [0]]


def test_only_auto_lets_jax_look_for_a_cluster(monkeypatch):
    calls = []
    monkeypatch.setattr(jax.distributed, "initialize", lambda *_, **named: calls.append(named))
    monkeypatch.setenv("XLA_FLAGS", "--xla_dump_to=here")
    monkeypatch.delenv("SLURM_NTASKS", raising=False)
    processes.join("first:1", 2, 0)
    processes.join("auto", None, None)
    assert calls == [{"cluster_detection_method": "deactivate"}, {"local_device_ids": None}]
    assert os.environ["XLA_FLAGS"] == "--xla_dump_to=here --xla_gpu_shard_autotuning=false"


@pytest.mark.parametrize(("tasks", "expected"), [("2", [0, 1, 2]), ("6", None)])
def test_slurms_only_task_on_a_host_takes_all_its_gpus(tasks, expected, monkeypatch):
    calls = []
    monkeypatch.setattr(jax.distributed, "initialize", lambda **named: calls.append(named))
    slurm = {"SLURM_NTASKS": tasks, "SLURM_STEP_NUM_NODES": "2", "CUDA_VISIBLE_DEVICES": "4,5,7"}
    for name, value in {**slurm, "XLA_FLAGS": ""}.items():
        monkeypatch.setenv(name, value)
    processes.join("auto", None, None)
    assert calls == [{"local_device_ids": expected}]


@pytest.mark.parametrize(
    "flags",
    [
        "--processes 2 --process 0",
        "--coordinator 127.0.0.1 --processes 2 --process 0",
        "--coordinator 127.0.0.1:99999 --processes 2 --process 0",
        "--coordinator 127.0.0.1:1 --processes 2",
        "--coordinator 127.0.0.1:1 --processes 2 --process 2",
    ],
)
def test_half_a_cluster_is_refused(d2t, flags, tmp_path):
    result = d2t(
        "train", "--gin_file=rotowire_cpu.gin", "--data=.", "--out", tmp_path, *flags.split()
    )
    assert result.exit_code == 2
    assert "--coordinator" in result.stderr

"""Upstream's train.py, eval.py and infer.py, started as the manual starts them."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import d2t_jax
from d2t_jax import gin_configs
from tests import made_up_tables, tiny_models

pytestmark = pytest.mark.t5x
MESH = [
    "--gin.partitioning.PjitPartitioner.num_partitions=None",
    "--gin.partitioning.PjitPartitioner.model_parallel_submesh=(1,2)",
]
USERS_GIN = """
include 'd2t_jax/gin_configs/proedit.gin'
TRAIN_STEPS = 2
INPUT_LENGTH = 64
PACK = True
"""


@pytest.fixture(scope="module")
def work(d2t, tmp_path_factory):
    folder = tmp_path_factory.mktemp("t5x")
    made_up_tables.write_totto(folder / "data")
    d2t("convert", tiny_models.write("flan", folder / "hf"), "--to=t5x", "--out", folder / "start")
    return folder


@pytest.fixture(scope="module")
def script(t5x_dir, work):
    def run(name, gin_file, *flags, cwd=work, sizes="start/network.gin", devices=1, **macros):
        macros = {"DATA_DIR": str(work / "data"), "TARGET_LENGTH": 24, **macros}
        command = [
            *(sys.executable, t5x_dir / name, f"--gin_file={gin_file}", *flags),
            *([f"--gin_file={work / sizes}"] if sizes else []),
            *(f"--gin.{macro}={value!r}" for macro, value in macros.items()),
        ]
        env = {**os.environ, "JAX_NUM_CPU_DEVICES": str(devices)}
        return subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True)

    return run


def log_of(result):
    assert result.returncode == 0, result.stderr[-4000:]
    return result.stderr


@pytest.fixture(scope="module")
def first_stage(script, work):
    """On a 2x2 mesh, from `gin_configs/`."""
    settings = {"TRAIN_STEPS": 60, "LEARNING_RATE": 0.02, "BATCH_SIZE": 8, "INPUT_LENGTH": 64}
    folders = {"PRETRAINED_DIR": str(work / "start"), "MODEL_DIR": str(work / "run")}
    here = Path(gin_configs.__file__).parent
    options = {"cwd": here, "devices": 4, "STYLE": "compact", "BLOCK_NGRAMS": 3}
    return log_of(script("train.py", "proedit.gin", *MESH, **options, **settings, **folders))


@pytest.fixture(scope="module")
def own(first_stage, d2t, work):
    """That stage's model, in a folder of this project's."""
    assert d2t("convert", work / "run", "--to=d2t", "--out", work / "model").exit_code == 0
    return d2t_jax.load(work / "model")


def metrics(folder, task="totto_repeated"):
    return json.loads((folder / "inference_eval" / f"{task}-metrics.jsonl").read_text())


def own_texts(own, path):
    return [each.text for each in own.generate(d2t_jax.read(path))]


def test_training_logs_what_our_own_decoder_and_scorer_give(first_stage, own, work):
    assert "global_mesh devices shape: (2, 2)" in first_stage
    assert re.search(r"totto_repeated, train: \d+ of \d+ targets are cut at 24 tokens", first_stage)
    assert (own.encoding.style, own.decoding.search.block_ngrams) == ("compact", 3)
    valid = work / "data" / "valid.jsonl"
    expected = d2t_jax.score(d2t_jax.read(valid), own_texts(own, valid))
    assert metrics(work / "run") == {"step": 60, **expected}
    assert expected["parent_f"] > 0


def test_the_data_is_shuffled_by_the_seed_and_the_step_of_resuming(first_stage, work):
    from d2t_jax.proedit.t5x import bindings

    assert "and a seed of 1234" in first_stage
    assert bindings.data_seed(1234, str(work / "run")) == 1234 + 60


def test_eval_repeats_the_figures_of_training(first_stage, script, work):
    options = {"CHECKPOINT_PATH": "run/checkpoint_60", "EVAL_OUTPUT_DIR": "eval", "BLOCK_NGRAMS": 3}
    log_of(script("eval.py", "d2t_jax/gin_configs/proedit_eval.gin", INPUT_LENGTH=64, **options))
    assert metrics(work / "eval") == metrics(work / "run")


def test_infer_writes_the_first_parts_that_a_round_trains_on(own, script, work):
    options = {"CHECKPOINT_PATH": "run", "INFER_OUTPUT_DIR": "parts", "SPLIT": "train"}
    gin_file = "d2t_jax/gin_configs/proedit_infer.gin"
    log_of(script("infer.py", gin_file, INPUT_LENGTH=64, BLOCK_NGRAMS=3, **options))
    tables = d2t_jax.read(work / "data" / "train.jsonl")
    lines = (work / "parts" / "train.txt").read_text().splitlines()
    # `generate` alone gives rare letters stand-ins.
    plain = [n for n, table in enumerate(tables) if table.references[0].isascii()]
    expected = own_texts(own, work / "data" / "train.jsonl")
    assert (len(lines), [lines[n] for n in plain]) == (24, [expected[n] for n in plain])
    assert "parts: already holds predictions" in script("infer.py", gin_file, **options).stderr

    options = {"PRETRAINED_DIR": "run", "MODEL_DIR": "round", "FIRST_PARTS_DIR": "parts"}
    (work / "mine.gin").write_text(USERS_GIN)
    flags = (
        "--gin.utils.SaveCheckpointConfig.keep=3",
        "--gin.partitioning.PjitPartitioner.num_partitions=1",
    )
    log_of(script("train.py", "mine.gin", *flags, **options))
    assert metrics(work / "round", "totto_proedit")["step"] == 2


def test_weights_of_another_size_than_the_papers_are_named(script, work):
    gin_file = "d2t_jax/gin_configs/proedit.gin"
    result = script("train.py", gin_file, sizes=None, PRETRAINED_DIR="start", MODEL_DIR="none")
    assert result.returncode != 0
    assert "the gin files give 32384. Add --gin_file=start/network.gin" in result.stderr

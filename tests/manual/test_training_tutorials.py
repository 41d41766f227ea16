"""Runs the commands of docs/tutorials as they stand, with few steps and small networks."""

import json
import re
import shlex
from pathlib import Path

import numpy as np
import pytest
import safetensors.numpy

from d2t_jax.nn.folder import BUNDLED, VOCABULARY, WEIGHTS
from tests import made_up, made_up_mlb, made_up_tables, tiny_models
from tests.macro import test_recipe as test_train
from tests.proedit import test_lora
from tests.proedit import test_recipe as test_proedit

ROOT = Path(__file__).parents[2]
FEW = ["--devices=1", "--gin.Training.steps=2", "--gin.Training.batch_size=4"]


@pytest.fixture
def follow(d2t, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "examples").symlink_to(ROOT / "examples")

    def run(heading, settings):
        pages = "".join(page.read_text() for page in (ROOT / "docs" / "tutorials").glob("*.md"))
        section = pages.partition(f"## {heading}")[2]
        for line in re.search(r"```sh\n(.*?)```", section, re.DOTALL)[1].splitlines():
            command, _, saved = line.partition(" > ")
            more = settings(command) if command.startswith("d2t train") else []
            result = d2t(*shlex.split(command)[1:], *more)
            assert result.exit_code == 0, result.stderr
            Path(saved or "printed").write_bytes(result.stdout_bytes)
        return result.stdout

    return run


def tiny_t5():
    folder = tiny_models.write("t5", Path("tiny").resolve())
    return [
        f"--gin.Tuning.pretrained='{folder}'",
        *test_proedit.TINY,
        *FEW,
        "--gin.ProEditRecipe.rounds=0",
    ]


@pytest.mark.slow
def test_fine_tuning_starts_from_the_bundled_model(follow):
    made_up.write_corpus(Path("games"), valid=1)
    assert "BLEU" in follow("Fine-tuning on your games", lambda command: FEW)
    for stage in ("planner", "generator"):
        old, new = BUNDLED / "rotowire" / stage, Path("tuned/model") / stage
        assert (old / VOCABULARY).read_bytes() == (new / VOCABULARY).read_bytes()
        before, after = (safetensors.numpy.load_file(folder / WEIGHTS) for folder in (old, new))
        assert 0 < max(np.abs(after[name] - x).max() for name, x in before.items()) < 0.01
    assert "start_from" in json.loads(Path("tuned/model/config.json").read_text())["provenance"]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        (["--gin.GeneratorConfig.hidden=64"], "has GeneratorConfig.hidden = 256"),
        (["--gin.MacroRecipe.start_from='mlb'"], "writes about baseball"),
    ],
)
def test_fine_tuning_refuses_another_network(settings, message, d2t, corpus, tmp_path):
    out = tmp_path / "out"
    result = d2t("train", "--gin_file=rotowire_tune.gin", "--data", corpus, "--out", out, *settings)
    assert result.exit_code == 2 and message in result.stderr and not out.exists()


@pytest.mark.slow
def test_the_table_model_is_tuned_on_a_target_column(follow):
    base = test_lora.tiny_base(Path("base").resolve())
    settings = [*tiny_t5(), f"--gin.Tuning.pretrained='{base}'", "--gin.Tuning.lora_rank=2"]
    assert len(follow("Tuning the table model", lambda command: settings).splitlines()) == 8


@pytest.mark.slow
def test_proedit_learns_from_a_target_column(follow):
    assert "PARENT" in follow("ProEdit on your CSV", lambda command: tiny_t5())
    assert len(Path("bridges.txt").read_text().splitlines()) == 8


@pytest.mark.slow
def test_the_papers_recipes(follow, monkeypatch):
    monkeypatch.setattr("d2t_jax.macro.inning_judge.InningJudge.ranks", lambda _, x: [0] * len(x))
    made_up.write_corpus(Path("rotowire"))
    made_up_mlb.write_corpus(Path("mlb"))
    made_up_tables.write_totto(Path("totto"))
    follow(
        "The papers' recipes", lambda x: tiny_t5() if "proedit" in x else [*test_train.TINY, FEW[0]]
    )
    assert len(list(Path().glob("*_run/model/config.json"))) == 3

"""The recipes beside RotoWire's macro model, at a tiny size."""

import json

import pytest

import d2t_jax
from d2t_jax.api.configuration import load_recipe
from tests.macro.test_recipe import TINY
from tests.made_up_mlb import EXAMPLE


@pytest.mark.parametrize(
    "files",
    [
        ["mlb_cpu.gin"],
        ["mlb_paper_cpu.gin"],
        ["mlb_ncp_cc_cpu.gin"],
        ["mlb_paper.gin", "no_plan.gin"],
    ],
    ids=str,
)
@pytest.mark.slow
def test_a_model_of_baseball_trains_and_writes(files, d2t, mlb_corpus, ballgame, tmp_path):
    recipe = [f"--gin_file={name}" for name in files]
    small = ("--gin.Training.batch_size=4", "--gin.Training.microbatches=1", "--devices=1")
    result = d2t("train", *recipe, "--data", mlb_corpus, "--out", tmp_path, *TINY, *small)
    assert result.exit_code == 0, result.stderr
    (summary,) = d2t_jax.load(tmp_path).generate([ballgame])
    assert summary.text and {label for labels in summary.plan for label in labels} <= {
        *ballgame.labels
    }
    assert (tmp_path / "model" / "planner").exists() == (len(files) == 1)


def test_an_extractor_trains_and_scores_its_own_sport(d2t, mlb_corpus, game, tmp_path):
    settings = (
        "Training.steps=150",
        "Training.shape_groups=1",
        "Training.batch_size=16",
        "ExtractorConfig.hidden=32",
        "ExtractorConfig.layers=1",
        "Training.learning_rate=0.02",
    )
    options = ("--data", mlb_corpus, "--out", tmp_path / "run", "--devices=1")
    result = d2t(
        "train", "--gin_file=mlb_extractor.gin", *options, *(f"--gin.{x}" for x in settings)
    )
    assert result.exit_code == 0, result.stderr
    (texts := tmp_path / "texts").write_bytes(
        d2t("generate", EXAMPLE, "--model=template", "--format=lines").stdout_bytes
    )
    scores = json.loads(
        d2t("score", EXAMPLE, texts, "--extractor", tmp_path / "run", "--format=json").stdout
    )
    assert scores["rg_count"] > 25 and scores["rg_precision"] > 80
    with pytest.raises(d2t_jax.InputError, match="reads baseball, and the games are of basketball"):
        d2t_jax.score([game], ["A text."], extractor=tmp_path / "run")


@pytest.mark.parametrize(
    ("files", "system", "has_planner"),
    [
        (["rotowire_paper.gin"], "macro", True),
        (["rotowire_cpu.gin"], "briefs", True),
        (["rotowire_paper.gin", "ed_cc.gin"], "ed_cc", False),
        (["rotowire_paper.gin", "ncp_cc.gin"], "ncp_cc", True),
        (["mlb_paper.gin", "ed_cc.gin"], "ed_cc", False),
        (["mlb_paper.gin", "no_plan.gin"], "no_plan", False),
        (["mlb_ed_cc_cpu.gin"], "ed_cc", False),
        (["mlb_no_plan_cpu.gin"], "no_plan", False),
        (["mlb_ncp_cc_cpu.gin"], "ncp_cc", True),
        (["mlb_ent_cpu.gin"], "record_table", False),
        (["rotowire_ed_cc_cpu.gin"], "ed_cc", False),
        (["rotowire_ncp_cc_cpu.gin"], "ncp_cc", True),
        (["rotowire_no_plan_cpu.gin"], "no_plan", False),
        (["rotowire_ws_cpu.gin"], "record_table", False),
        (["rotowire_ent_cpu.gin"], "record_table", False),
        (["rotowire_rbf_cpu.gin"], "record_table", False),
    ],
    ids=str,
)
def test_each_recipe_names_its_system(files, system, has_planner):
    recipe = load_recipe(files)
    assert (recipe.system.name, recipe.planner is not None) == (system, has_planner)


def test_a_writer_of_briefs_can_learn_the_whole_text():
    recipe = load_recipe(["rotowire_cpu.gin"], ["Encoding.supported_only=False"])
    assert recipe.system.encoding.supported_only is False

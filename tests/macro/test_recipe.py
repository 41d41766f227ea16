import json
import shutil
from math import nan

import filelock
import pytest
import safetensors.numpy

import d2t_jax
from d2t_jax.api.configuration import load_recipe
from d2t_jax.cli.training_progress import TrainingProgress
from d2t_jax.nn.training.step import Steps
from tests import made_up

TINY = [
    *(
        f"--gin.{n}Config.{size}=16"
        for n in ("Planner", "Generator")
        for size in ("embedding", "hidden")
    ),
    *(
        f"--gin.{n}/Training.{x}"
        for n in ("planner", "generator")
        for x in ("steps=4", "validate_every=2", "shape_groups=1")
    ),
    "--gin.generator/Search.min_length=3",
    "--gin.generator/Search.max_length=12",
]


@pytest.fixture(scope="module")
def train(d2t, corpus):
    def run(out, *more, recipe="rotowire_cpu.gin", data=corpus):
        return d2t(
            "train",
            f"--gin_file={recipe}",
            "--data",
            data,
            "--out",
            out,
            "--devices=1",
            *TINY,
            *more,
        )

    return run


@pytest.fixture(scope="module")
def finished(train, tmp_path_factory):
    out = tmp_path_factory.mktemp("run")
    result = train(out)
    assert (result.exit_code, result.stdout) == (0, f"{out / 'model'}\n"), result.stderr
    assert "generator  4/4  loss" in result.stderr
    return out


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def test_the_run_gives_a_portable_model_that_writes(finished, game):
    assert not any(str(finished).encode() in data for data in contents(finished / "model").values())
    assert "PlannerConfig.hidden = 16" in (finished / "config.gin").read_text()
    (summary,) = d2t_jax.load(finished / "model").generate([game], [[["Dario Quill"]]])
    assert "Dario Quill" in summary.text


@pytest.mark.slow
def test_the_papers_recipe_trains_and_decodes(train, tmp_path):
    assert train(tmp_path, recipe="rotowire_paper.gin").exit_code == 0
    (summary,) = d2t_jax.load(tmp_path).generate([made_up.game(7)])
    assert 8 <= len(summary.plan) <= 20
    assert summary.text


@pytest.mark.slow
def test_ncp_plans_records_and_writes_from_them(train, tmp_path):
    assert train(tmp_path, recipe="rotowire_ncp_cc_cpu.gin").exit_code == 0
    model, game = d2t_jax.load(tmp_path), made_up.game(7)
    (summary,) = model.generate([game])
    assert summary.text and [summary.plan] == model.plan([game])
    assert all(label in game.entities for (label,) in summary.plan)
    with pytest.raises(d2t_jax.InputError, match="no planner of paragraphs"):
        model.generate([game], [summary.plan])


@pytest.mark.slow
def test_an_unfinished_run_of_the_papers_recipe_takes_another_budget(train, tmp_path, monkeypatch):
    def stop(self, stage, status):
        raise KeyboardInterrupt

    def run(*more):
        return train(tmp_path, "--gin_file=no_plan.gin", *more, recipe="rotowire_paper.gin")

    with monkeypatch.context() as patch:
        patch.setattr(TrainingProgress, "advance", stop)
        assert run().exit_code == 130
    assert "3/3" in run("--gin.generator/Training.steps=3").stderr
    assert "began with 3, not 9" in run("--gin.generator/Training.steps=9").stderr
    assert "already finished" in run("--gin.generator/Training.steps=3").stderr


@pytest.mark.slow
def test_the_quick_recipe_may_change_a_stage_that_has_not_begun(train, tmp_path, monkeypatch):
    def stop(self, stage, status):
        raise KeyboardInterrupt

    def run(*more):
        return train(tmp_path, *more, recipe="rotowire_quick.gin")

    with monkeypatch.context() as patch:
        patch.setattr(TrainingProgress, "advance", stop)
        assert run().exit_code == 130
    assert "began with 16, not 18" in run("--gin.GeneratorConfig.hidden=18").stderr
    assert "score" in run("--gin.PlannerConfig.hidden=18", "--gin.Search.beam_size=2").stderr
    config = json.loads((tmp_path / "model" / "config.json").read_text())
    assert 0 < config["provenance"]["valid_plan_score"] < 100
    assert config["generator"]["search"]["beam_size"] == 2
    weights = safetensors.numpy.load_file(tmp_path / "model" / "planner" / "weights.safetensors")
    assert {x.dtype.name for x in weights.values()} == {"float16"}
    assert d2t_jax.load(tmp_path).generate([made_up.game(7)])[0].text


def test_the_papers_recipe_has_the_published_sizes():
    recipe = load_recipe(["rotowire_paper.gin"])
    planner, generator = recipe.planner, recipe.generator
    assert (planner.network.hidden, planner.pieces, planner.search.block_ngrams) == (384, 2500, 2)
    assert (generator.network.hidden, generator.pieces, generator.network.truncation) == (
        600,
        6000,
        100,
    )
    assert planner.training.optimizer == generator.training.optimizer == "adagrad"


def test_an_unscoped_override_sets_both_stages():
    recipe = load_recipe(["rotowire_cpu.gin"], ["planner/Training.steps=5", "Training.steps=7"])
    assert (recipe.planner.training.steps, recipe.generator.training.steps) == (5, 7)


@pytest.mark.slow
def test_a_stopped_run_resumes_to_the_same_model(train, finished, tmp_path, monkeypatch):
    def stop(self, stage, status):
        if stage == "planner":
            raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(TrainingProgress, "advance", stop)
        assert train(tmp_path).exit_code == 130
    assert not (tmp_path / "model").exists()
    resumed = train(tmp_path)
    assert "2/4" not in resumed.stderr
    assert contents(tmp_path / "model") == contents(finished / "model")


def test_a_finished_run_is_left_alone(train, finished):
    before = contents(finished)
    assert "Running on one cpu device.\nThis run has already finished" in train(finished).stderr
    assert contents(finished) == before


def test_other_settings_or_data_cannot_continue_a_run(train, finished, tmp_path):
    changed = train(finished, "--gin.Training.seed=5")
    assert changed.exit_code == 2
    assert "training.seed: this run began with 1234, not 5" in changed.stderr
    other = train(finished, data=made_up.write_corpus(tmp_path, train=3))
    assert other.exit_code == 2
    assert "data_sha256.train" in other.stderr


def test_two_runs_cannot_share_a_folder(train, finished):
    with filelock.FileLock(finished / "run.lock"):
        assert "another run is using it" in train(finished).stderr


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("--gin.Training.stesp=3", "stesp"),
        ("--gin.planner/Training.steps=0", "steps must be a positive whole number"),
        ("--gin.MacroRecipe.system=@EdCc()", "EdCc has no planner"),
        ("--gin.planer/Training.steps=5", "the scope 'planer'"),
        ("--gin.Search.beam_size=2.5", "search.beam_size"),
        ("--gin_file=absent.gin", "no such gin file"),
        ("--steps=3", "--gin.NAME=VALUE"),
    ],
)
def test_a_bad_setting_is_refused(train, setting, message, tmp_path):
    result = train(tmp_path / "out", setting)
    assert result.exit_code == 2
    assert message in result.stderr
    assert not (tmp_path / "out").exists()


def test_bad_data_is_refused_before_anything_is_written(train, corpus, tmp_path):
    data = shutil.copytree(corpus, tmp_path / "data")
    games = json.loads((data / "valid.json").read_text())
    del games[2]["summary"]
    made_up.write_json(data / "valid.json", games)
    result = train(tmp_path / "out", data=data)
    assert result.exit_code == 2
    assert "valid.json: game 3: field summary" in result.stderr
    assert not (tmp_path / "out").exists()


def test_a_users_gin_file_may_have_any_name_and_line_ends(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    own = "\ufeffinclude 'rotowire_cpu.gin'\r\nPlannerConfig.hidden = 8\r\n"
    (tmp_path / "macro.gin").write_bytes(own.encode())
    assert load_recipe(["macro.gin"]).planner.network.hidden == 8
    (tmp_path / "mlb_cpu.gin").write_text("include 'mlb_cpu.gin'\n")
    with pytest.raises(d2t_jax.InputError, match="includes itself"):
        load_recipe(["mlb_cpu.gin"])


def test_a_loss_that_is_no_number_gets_one_message(train, tmp_path, monkeypatch):
    monkeypatch.setattr(
        Steps, "update", lambda _, params, state, *rest: (params, state, ((nan, 1), 0))
    )
    result = train(tmp_path)
    assert result.exit_code == 1 and "The loss is nan at step 2" in result.stderr.splitlines()[-1]
    assert not [*tmp_path.glob("*/checkpoints/*"), *tmp_path.glob("model")]


@pytest.mark.slow
def test_the_plain_networks_train_and_write(train, tmp_path, game):
    plain = [f"--gin.{name}Config.plain=True" for name in ("Planner", "Generator")]
    assert train(tmp_path, *plain).exit_code == 0
    config = json.loads((tmp_path / "model" / "config.json").read_text())
    assert config["planner"]["network"]["plain"] and config["generator"]["network"]["plain"]
    assert "118-107" in d2t_jax.load(tmp_path).generate([game], [[["Herons", "Foxes"]]])[0].text

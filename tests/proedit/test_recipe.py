import dataclasses
import json
import re
import shutil
import types

import pytest

import d2t_jax
from d2t_jax.api.configuration import load_recipe
from d2t_jax.cli.training_progress import TrainingProgress
from d2t_jax.proedit import results, written
from d2t_jax.proedit.stages import Stages
from d2t_jax.proedit.tuning import Tuner
from tests import made_up_tables, made_up_triples, tiny_models

TINY = [
    "--devices=1",
    "--gin.Training.steps=80",
    "--gin.Training.validate_every=40",
    "--gin.Training.learning_rate=0.05",
    "--gin.Search.max_length=24",
    "--gin.Search.beam_size=2",
    "--gin.Guard.beam_size=2",
    "--gin.ProEditRecipe.rounds=1",
    "--gin.ProEditRecipe.decoded_tables=20",
]


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    return made_up_tables.write_totto(tmp_path_factory.mktemp("totto"))


@pytest.fixture(scope="module")
def train(d2t, data, tmp_path_factory):
    folder = tiny_models.write("t5", tmp_path_factory.mktemp("hf") / "tiny")

    def run(out, *more, recipe="proedit_cpu.gin", data=data):
        model = f"--gin.Tuning.pretrained='{folder}'"
        return d2t("train", "--gin_file", recipe, "--data", data, "--out", out, model, *TINY, *more)

    return run


@pytest.fixture(scope="module")
def finished(train, tmp_path_factory):
    out = tmp_path_factory.mktemp("run")
    result = train(out)
    assert result.exit_code == 0, result.stderr
    return out, result


def test_the_run_ends_with_table_1_and_keeps_its_best_model(finished, data):
    out, result = finished
    record = json.loads((out / "results.json").read_text())
    rows = {(row["stage"], row["part"]): row for row in record["rows"]}
    halves = [(stage, part) for stage in ("repeated", "proedit-1") for part in ("first", "second")]
    assert list(rows) == [("plain", "whole"), *halves, (record["kept"], "guarded")]
    firsts = {stage: row["f"] for (stage, part), row in rows.items() if part in ("whole", "first")}
    assert firsts[record["kept"]] == max(firsts.values())
    assert f"{rows['proedit-1', 'second']['length']:.2f}" in result.stdout
    assert (out / "results.png").read_bytes().startswith(b"\x89PNG")
    assert "24 examples; 0 inputs cut at 512" in result.stderr

    tables = d2t_jax.read(data / "valid.jsonl")
    texts = [each.text for each in d2t_jax.load(out / "model").generate(tables)]
    assert d2t_jax.score(tables, texts)["parent_f"] == rows[record["kept"], "guarded"]["f"]
    assert str(out.parent) not in (out / "model" / "config.json").read_text()


def test_the_page_shows_each_round(finished, data, d2t, tmp_path):
    page = tmp_path / "rounds.html"
    d2t("report", data / "valid.jsonl", "--model", finished[0], "--only=1", "--out", page)
    shown = re.findall(r"<h2>(\S+)", page.read_text(encoding="utf-8"))
    assert shown[:5] == ["plain", "repeated", "proedit-1", "Model", "Reference"]


def test_a_round_trains_on_the_last_models_first_parts(finished):
    out, result = finished
    decoded = json.loads((out / "repeated" / "train.json").read_text())
    lines = (out / "proedit-1" / "first_parts" / "train.txt").read_text().splitlines()
    whole = [each["first"] for each in decoded if each["first"] and not each["cut"]]
    assert (len(decoded), len(lines), [line for line in lines if line]) == (20, 24, whole)
    assert f"proedit-1  train: {len(whole)} examples" in result.stderr


@pytest.mark.slow
def test_a_run_stopped_in_training_and_in_decoding_ends_the_same(
    train, finished, tmp_path, monkeypatch
):
    stops = ["repeated  40/80", "repeated  decoding train: 16/20", "proedit-1  train:"]
    note = TrainingProgress.note

    def stopping(self, message):
        if stops and message.startswith(stops[0]):
            stops.pop(0)
            raise KeyboardInterrupt
        note(self, message)

    monkeypatch.setattr(TrainingProgress, "note", stopping)
    monkeypatch.setattr(written, "TABLES_AT_ONCE", 16)
    assert [train(tmp_path).exit_code for _ in range(4)] == [130, 130, 130, 0]
    for name in ("results.json", "proedit-1/model/config.json", "model/config.json"):
        assert (tmp_path / name).read_text() == (finished[0] / name).read_text()


@pytest.mark.slow
def test_the_papers_recipe_tunes_gpt2_on_wikitablet(train, tmp_path):
    result = train(
        tmp_path / "run",
        f"--gin.Tuning.pretrained='{tiny_models.write('gpt2', tmp_path / 'gpt2')}'",
        "--gin.Training.learning_rate=0.01",
        "--gin.TableEncoding.input_length=40",
        "--gin.ProEditRecipe.rounds=0",
        "--gin.Training.shape_groups=1",
        "--gin.Decoding.longest=True",
        recipe="proedit_paper.gin",
        data=made_up_tables.write_wikitablet(tmp_path / "data"),
    )
    assert "24 examples; 24 inputs cut at 40" in result.stderr
    assert "repeated, second" in result.stdout
    assert "guarded" not in result.stdout


@pytest.mark.slow
def test_e2e_trains_from_its_published_files_and_is_scored_by_its_task(train, d2t, tmp_path):
    folder = made_up_triples.write_e2e(tmp_path / "e2e")
    settings = ("ProEditRecipe.rounds=0", "Training.steps=2", "Decoding.guard=None")
    result = train(tmp_path / "run", *(f"--gin.{x}" for x in settings), data=folder)
    assert "plain  train: 8 examples" in result.stderr  # The fullest reference of each input.
    record = json.loads((tmp_path / "run" / "results.json").read_text())
    kept = next(row for row in record["rows"] if row["stage"] == record["kept"])
    options = ("--data", folder, "--model", tmp_path / "run", "--format=json")
    scores = json.loads(d2t("evaluate", "e2e_plain", *options).stdout)
    assert scores["parent_f"] == pytest.approx(kept["f"], abs=0.01)


@pytest.mark.parametrize(
    ("scores", "rounds"), [([50, 40, 41, 42, 42, 60], 3), ([30, 40, 39, 60], 1), (range(9), 5)]
)
def test_rounds_go_on_while_f_rises(scores, rounds, data, tmp_path, monkeypatch):
    scores, fitted = iter(scores), []
    monkeypatch.setattr(Stages, "fit", lambda self, name, *rest: fitted.append(name))
    monkeypatch.setattr(Stages, "write_first_parts", lambda *arguments: True)
    monkeypatch.setattr(
        Stages,
        "validate",
        lambda self, name, **_: [results.ResultRow(name, "first", 0, 0, 0, next(scores), 0)],
    )
    recipe = load_recipe(["proedit_paper.gin"])
    recipe.run_systems(recipe.stages(data, tmp_path, None))
    assert fitted == ["plain", "repeated", *(f"proedit-{n + 1}" for n in range(rounds))]


@pytest.mark.parametrize("name", ["proedit_small.gin", "proedit_gpt2_cpu.gin"])
def test_the_plain_model_is_the_control_of_every_stage(name):
    recipe = load_recipe([name])
    assert recipe.plain == recipe.repeated == recipe.edited
    assert (recipe.warm_start, recipe.decoded_tables, recipe.decoding.guard) == (False, None, None)


def test_the_papers_recipe_has_the_published_values():
    recipe = load_recipe(["proedit_paper.gin"])
    assert recipe.tuning.pretrained.endswith("t5-large")
    assert recipe.plain == recipe.repeated == recipe.edited
    assert (recipe.plain.batch_size, recipe.plain.schedule()(9000)) == (2, 5e-5)
    search = dataclasses.asdict(recipe.decoding.search)
    assert search.items() >= {"beam_size": 5, "block_ngrams": 7, "stop_when_full": True}.items()
    assert (recipe.encoding.input_length, recipe.decoding.guard) == (512, None)


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("planner/Training.steps=3", "scope 'planner'"),
        ("TableEncoding.style='xml'", "encoding.style"),
        ("plain/Search.min_length=3", "takes no scope"),
        ("TableEncoding.style=tags", "Text needs quotes"),
        ("Rates.proedit=0", "one must be above 0"),
        ("Tuning.pretrained='./absent'", "not a folder"),
    ],
)
def test_a_bad_setting_is_refused_before_anything_is_written(train, tmp_path, setting, message):
    result = train(tmp_path / "run", f"--gin.{setting}")
    assert (result.exit_code, list(tmp_path.iterdir())) == (2, [])
    assert message in result.stderr


def test_other_pretrained_weights_cannot_continue_a_run(train, tmp_path, monkeypatch):
    def stop(*arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr(Tuner, "tune", stop)
    setting = f"--gin.Tuning.pretrained='{tmp_path / 'own'}'"
    for family, status in (("t5", 130), ("t5", 130), ("flan", 2)):
        shutil.rmtree(tmp_path / "own", ignore_errors=True)
        tiny_models.write(family, tmp_path / "own")
        assert (result := train(tmp_path / "run", setting)).exit_code == status
    assert "has other weights than when the run" in result.stderr


@pytest.mark.parametrize("guarded", [False, True])
def test_a_round_edits_only_sound_first_parts_and_ends_without_any(guarded, data, tmp_path):
    notes, recipe = [], load_recipe(["proedit_cpu.gin"])
    stages = recipe.stages(data, tmp_path, types.SimpleNamespace(note=notes.append))
    (tmp_path / "last").mkdir()
    for split, tables in stages.tables.items():
        rows = [
            written.StageOutput("A text.", "", n > 0, False)._asdict() for n in range(len(tables))
        ]
        (tmp_path / "last" / f"{split}.guarded.json").write_text(json.dumps(rows))
        (tmp_path / "last" / f"{split}.json").write_text(json.dumps([rows[1]] * len(rows)))
    assert stages.write_first_parts("next", "last", None, 0, guarded, False) == guarded
    if guarded:
        assert (tmp_path / "next/first_parts/train.txt").read_text() == "A text." + "\n" * 24
    else:
        assert "has nothing to edit" in notes[-1]


@pytest.mark.parametrize("int8", [False, True])
def test_a_round_decodes_only_its_training_tables_in_bytes(int8, data, tmp_path, monkeypatch):
    in_bytes = {}

    def decode(self, name, split, tables, guarded):
        in_bytes[split] = self.devices.int8
        return [written.StageOutput("A text.", "", False, False)] * len(tables)

    monkeypatch.setattr(Stages, "decode", decode)
    monkeypatch.setattr(Stages, "fit", lambda *arguments: None)
    monkeypatch.setattr(
        Stages, "validate", lambda *arguments, **options: [types.SimpleNamespace(stage="last", f=1)]
    )
    recipe = load_recipe(["proedit_small.gin"], [f"ProEditRecipe.int8_rounds={int8}"])
    recipe.run_systems(recipe.stages(data, tmp_path, types.SimpleNamespace()))
    assert in_bytes == {"train": int8, "valid": False}

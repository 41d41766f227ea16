"""What users stored in format 1 must open whole in every later release."""

import json
import shutil
from pathlib import Path

import pydantic
import pytest

from d2t_jax.nn.folder import read_config

STORED = Path(__file__).parent / "format_1"
GAMES, TABLES = "games/valid.json", "tables/valid.jsonl"


@pytest.fixture(autouse=True)
def _in_a_copy(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(STORED, tmp_path / "stored"))


def faults(d2t, games, report):
    Path("written.jsonl").write_text(report)
    claims = json.loads(d2t("check", games, "written.jsonl", "--format=jsonl").stdout)["claims"]
    assert len(claims) >= 5
    return [x for x in claims if x["verdict"] != "supported" or x["repeated"]]


@pytest.mark.parametrize("plans", [[], ["--plans=plan.txt"], ["--plans=report.jsonl"]], ids=str)
def test_a_macro_model_and_its_plans(plans, d2t):
    options = ("--model=macro_model", "--format=jsonl", *plans)
    written = json.loads(d2t("generate", GAMES, *options, "--unguarded").stdout)
    stored = json.loads(Path("report.jsonl").read_text())
    assert written["text"].startswith("Lake Verity Pike ")  # The generator's own, as it was stored.
    assert written | {"text": stored["text"]} == stored
    assert faults(d2t, GAMES, d2t("generate", GAMES, *options).stdout) == []


@pytest.mark.parametrize("model", ["baseball_model", "mlb"])
def test_a_baseball_model_and_a_plan_with_innings(model, d2t):
    game = Path(__file__).parent.parent / "examples" / "mlb_game.json"
    report = d2t("generate", game, "--model", model, "--plans=baseball_plan.txt", "--format=jsonl")
    written = json.loads(report.stdout)
    assert written["plan"][8:10] == [["6-B"], ["1-B"]] and "two-run homer" in written["text"]
    assert faults(d2t, game, report.stdout) == []


def test_a_table_model_and_its_t5x_folder(d2t):
    d2t("convert", "t5x_folder", "--to=d2t", "--out=converted")
    for model in ("proedit_model", "converted"):
        assert d2t("generate", TABLES, "--model", model).stdout == Path("sentences.txt").read_text()


def test_an_extractor(d2t):
    Path("text").write_text(" ".join(json.loads(Path(GAMES).read_text())[0]["summary"]))
    scores = d2t("score", GAMES, "text", "--extractor=extractor_model", "--format=json").stdout
    assert json.loads(scores).items() >= json.loads(Path("scores.json").read_text()).items()


@pytest.mark.parametrize(
    ("recipe", "data", "left"),
    [("macro", "games", "generator  52/52"), ("proedit", "tables", "repeated  22/22")],
)
def test_a_stopped_run_goes_on_from_its_checkpoint(recipe, data, left, d2t):
    options = (f"--gin_file={recipe}.gin", "--data", data, "--devices=1")
    result = d2t("train", *options, f"--out={recipe}_run")
    validated = [line for line in result.stderr.splitlines() if "valid loss" in line]
    assert [line.partition("  loss")[0] for line in validated] == [left]
    found, expected = (
        json.loads(Path(folder, "config.json").read_text())["provenance"]["valid_loss"]
        for folder in (f"{recipe}_run/model", f"{recipe}_model")
    )
    assert found == pytest.approx(expected, abs=0.01)


def test_a_stored_search_ends_hypotheses_as_it_did():
    for path, stage in (("macro_model", "generator"), ("proedit_model", "decoding")):
        config = read_config(Path(path, "config.json"), pydantic.create_model("C", **{stage: dict}))
        assert getattr(config, stage)["search"]["ends_among_best"] is False

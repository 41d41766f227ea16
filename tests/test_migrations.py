"""What users stored with an earlier release must open whole in every later one."""

import json
import shutil
from pathlib import Path

import pydantic
import pytest

from d2t_jax.api.configuration import load_recipe
from d2t_jax.macro.systems import AnySystem
from d2t_jax.macro.systems.briefs import Briefs, Encoding
from d2t_jax.macro.systems.ed_cc import EdCc
from d2t_jax.macro.systems.macro import Macro
from d2t_jax.macro.systems.ncp_cc import NcpCc
from d2t_jax.macro.systems.no_plan import NoPlan
from d2t_jax.migrations import migrated
from d2t_jax.nn.folder import read_config

TESTS = Path(__file__).parent
GAMES, TABLES = "games/valid.json", "tables/valid.jsonl"
in_both_formats = pytest.mark.parametrize("stored", [1, 2], indirect=True)
in_format_1 = pytest.mark.parametrize("stored", [1], indirect=True)
in_format_2 = pytest.mark.parametrize("stored", [2], indirect=True)


@pytest.fixture
def stored(request, tmp_path, monkeypatch):
    """Works in a copy of one format's files, and returns its number."""
    copy = shutil.copytree(TESTS / f"format_{request.param}", tmp_path / "stored")
    for data in ("games", "tables"):
        shutil.copytree(TESTS / "format_1" / data, copy / data, dirs_exist_ok=True)
    monkeypatch.chdir(copy)
    return request.param


def faults(d2t, games, report):
    Path("written.jsonl").write_text(report)
    claims = json.loads(d2t("check", games, "written.jsonl", "--format=jsonl").stdout)["claims"]
    assert len(claims) >= 5
    return [x for x in claims if x["verdict"] != "supported" or x["repeated"]]


@in_both_formats
@pytest.mark.parametrize("plans", [[], ["--plans=plan.txt"], ["--plans=report.jsonl"]], ids=str)
def test_a_macro_model_and_its_plans(stored, plans, d2t):
    options = ("--model=macro_model", "--format=jsonl", *plans)
    written = json.loads(d2t("generate", GAMES, *options, "--unguarded").stdout)
    expected = json.loads(Path("report.jsonl").read_text())
    # The first words are the generator's own. Later ones depend on the briefs, which may change.
    assert written.pop("text").split()[:3] == expected.pop("text").split()[:3]
    assert written.items() >= expected.items()
    assert faults(d2t, GAMES, d2t("generate", GAMES, *options).stdout) == []


@in_format_2
@pytest.mark.parametrize("baseline", ["ed_cc", "ncp_cc"])
def test_a_baseline_writes_what_it_did(stored, baseline, d2t):
    written = d2t("generate", GAMES, f"--model={baseline}_model", "--format=jsonl").stdout
    assert json.loads(written).items() >= json.loads(Path(f"{baseline}.jsonl").read_text()).items()


@in_format_1
@pytest.mark.parametrize("model", ["baseball_model", "mlb"])
def test_a_baseball_model_and_a_plan_with_innings(stored, model, d2t):
    game = TESTS.parent / "examples" / "mlb_game.json"
    report = d2t("generate", game, "--model", model, "--plans=baseball_plan.txt", "--format=jsonl")
    written = json.loads(report.stdout)
    assert written["plan"][8:10] == [["6-B"], ["1-B"]] and "two-run homer" in written["text"]
    assert faults(d2t, game, report.stdout) == []


@in_both_formats
def test_a_table_model(stored, d2t):
    written = d2t("generate", TABLES, "--model=proedit_model").stdout
    assert written == Path("sentences.txt").read_text()


@in_format_1
def test_a_t5x_folder(stored, d2t):
    d2t("convert", "t5x_folder", "--to=d2t", "--out=converted")
    assert d2t("generate", TABLES, "--model=converted").stdout == Path("sentences.txt").read_text()


@in_format_1
def test_an_extractor(stored, d2t):
    Path("text").write_text(" ".join(json.loads(Path(GAMES).read_text())[0]["summary"]))
    scores = d2t("score", GAMES, "text", "--extractor=extractor_model", "--format=json").stdout
    assert json.loads(scores).items() >= json.loads(Path("scores.json").read_text()).items()


@pytest.mark.parametrize(
    ("stored", "recipe", "gin_file", "data", "left"),
    [
        (1, "macro", "macro.gin", "games", ["generator  52/52"]),
        (1, "proedit", "proedit.gin", "tables", ["repeated  22/22"]),
        (2, "macro", "macro_run/config.gin", "games", ["generator  50/50", "planner  52/52"]),
        (2, "proedit", "proedit.gin", "tables", ["repeated  22/22"]),
    ],
    indirect=["stored"],
)
@pytest.mark.slow
def test_a_stopped_run_goes_on_from_its_checkpoint(stored, recipe, gin_file, data, left, d2t):
    options = (f"--gin_file={gin_file}", "--data", data, "--devices=1")
    result = d2t("train", *options, f"--out={recipe}_run")
    validated = [line for line in result.stderr.splitlines() if "valid loss" in line]
    assert [line.partition("  loss")[0] for line in validated] == left
    found, expected = (
        json.loads(Path(folder, "config.json").read_text())["provenance"]["valid_loss"]
        for folder in (f"{recipe}_run/model", f"{recipe}_model")
    )
    if stored == 2 and recipe == "macro":  # Its generator had not begun, and learns today's pairs.
        found, expected = found["planner"], expected["planner"]
    assert found == pytest.approx(expected, abs=0.01)
    assert "already finished" in d2t("train", *options, f"--out={recipe}_run").stderr


@in_both_formats
def test_a_stored_search_ends_hypotheses_as_it_did(stored):
    for path, stage in (("macro_model", "generator"), ("proedit_model", "decoding")):
        config = read_config(Path(path, "config.json"), pydantic.create_model("C", **{stage: dict}))
        assert getattr(config, stage)["search"]["ends_among_best"] is False


@in_both_formats
def test_the_gin_that_a_run_recorded_gives_its_system(stored):
    assert load_recipe(["macro_run/config.gin"]).system == load_recipe(["macro.gin"]).system


@pytest.mark.parametrize(
    ("version", "flags", "system"),
    [
        (1, {}, Macro()),
        (2, {"enumerated_only": True}, Macro(enumerated_only=True)),
        (2, {"unplanned": "all", "compose_candidates": False}, EdCc()),
        (2, {"unplanned": "best"}, NoPlan()),
        (2, {"by_record": True, "compose_candidates": True}, NcpCc()),
        (
            1,
            {"by_paragraph": True, "enumerated_only": True},
            Briefs(
                compose_candidates=False, encoding=Encoding(supported_only=False, brief_format=1)
            ),
        ),
    ],
)
def test_each_mixture_of_flags_becomes_its_system(version, flags, system):
    fields = migrated({"kind": "macro", "encoding": flags}, version)
    assert pydantic.TypeAdapter(AnySystem).validate_python(fields["system"]) == system

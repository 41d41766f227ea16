import json

import pytest

import d2t_jax
from d2t_jax.metrics.content import plan_scores
from d2t_jax.tasks import register_games, register_tables
from tests import made_up_tables, tiny_models
from tests.made_up import plan_of


@pytest.fixture(scope="module", autouse=True)
def _registry_as_imported():
    yield
    register_games("rotowire")
    register_tables("totto")


@pytest.fixture(scope="module")
def tables(tmp_path_factory):
    folder = tmp_path_factory.mktemp("evaluate")
    return made_up_tables.write_totto(folder), tiny_models.write_model("t5", folder / "model")


def scored(d2t, valid, tmp_path, *options):
    (texts := tmp_path / "texts").write_text(
        d2t("generate", valid, "--format=lines", *options).stdout
    )
    return d2t("score", valid, texts, "--format=json").stdout


@pytest.mark.parametrize("task", ["totto_plain", "totto_proedit_mix"])
def test_tables_get_the_figures_of_d2t_score(task, d2t, tables, tmp_path):
    data, model = tables
    options = ("--data", data, "--model", model, "--format=json", "--out", tmp_path / "logs")
    found = d2t("evaluate", task, *options).stdout
    assert found == scored(d2t, data / "valid.jsonl", tmp_path, "--model", model)
    logged = json.loads((tmp_path / "logs" / "totto_plain-metrics.jsonl").read_text())
    assert logged["parent_f"] == json.loads(found)["parent_f"] > 0


def test_games_get_the_figures_of_d2t_score(d2t, corpus, tmp_path):
    found = d2t("evaluate", "rotowire_summary", "--data", corpus, "--format=json").stdout
    assert found == scored(d2t, corpus / "valid.json", tmp_path, "--model=rotowire")
    assert json.loads(found)["bleu"] > 0


def test_plans_are_scored_against_the_gold_ones(d2t, corpus):
    games = d2t_jax.read(corpus / "valid.json")
    gold = [plan_of(game, game.summary) for game in games]
    expected = plan_scores(gold, d2t_jax.load("rotowire").plan(games))
    shown = d2t("evaluate", "rotowire_plan", "--data", corpus).stdout
    assert f"CS F {expected['cs_f']:.2f}  CO {expected['co']:.2f}" in shown


@pytest.mark.parametrize(
    ("task", "with_model", "message"),
    [
        ("toto_plain", True, "totto_plain"),
        ("wikitablet_plain", True, "holds totto's tables"),
        ("rotowire_plan", False, "valid.jsonl: holds tables"),
    ],
)
def test_what_does_not_fit_is_refused(task, with_model, message, d2t, tables):
    result = d2t("evaluate", task, "--data", tables[0], *["--model", tables[1]] * with_model)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr

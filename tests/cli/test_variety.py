"""The n best texts and seeded samples, from the command and from Python."""

import json
from pathlib import Path

import pytest

import d2t_jax
from tests import made_up_tables, tiny_models
from tests.made_up_tables import BRIDGES_CSV


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    return tiny_models.write_model("t5", tmp_path_factory.mktemp("variety") / "model")


@pytest.fixture(scope="module")
def tables(tmp_path_factory):
    return made_up_tables.write_totto(tmp_path_factory.mktemp("totto"), 1, 3) / "valid.jsonl"


def test_the_n_best_follow_the_best(d2t, model, tables):
    command = ("generate", tables, "--model", model, "--unguarded")
    best = d2t(*command).stdout.splitlines()
    rows = map(json.loads, d2t(*command, "--n-best=3", "--format=jsonl").stdout.splitlines())
    texts = [[row["text"], *row["alternatives"]] for row in rows]
    assert [own[0] for own in texts] == best
    assert all(len(set(own)) == len(own) for own in texts)
    assert max(map(len, texts)) == 3
    ranked = [f"[{rank}] {text}" for own in texts for rank, text in enumerate(own, 1)]
    assert d2t(*command, "--n-best=3").stdout.splitlines() == ranked
    assert "alternatives" not in d2t(*command, "--format=jsonl").stdout


def test_a_sample_depends_on_its_seed_and_not_on_its_batch(d2t, model, tables):
    def sampled(chosen, seed):
        written = d2t_jax.load(model).generate(chosen, unguarded=True, temperature=1.5, seed=seed)
        return [each.text for each in written]

    found = d2t_jax.read(tables)
    options = ("--unguarded", "--temperature=1.5", "--seed=4")
    texts = d2t("generate", tables, "--model", model, *options).stdout.splitlines()
    assert sampled(found[:0:-1], 4) == texts[:0:-1]
    assert set(sampled(found, 5)).isdisjoint(texts)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--model=template", "--n-best=2"], "--n-best: is for networks, and template is not"),
        (["--summary", "--temperature=1"], "--temperature: is for networks"),
        (["--seed=1"], "Also give --temperature"),
        (["--n-best=2", "--format=lines"], "one text for each input"),
    ],
)
def test_options_that_would_do_nothing_are_refused(d2t, options, message):
    result = d2t("generate", BRIDGES_CSV, *options)
    assert result.exit_code == 2
    assert message in result.stderr


@pytest.mark.slow
@pytest.mark.parametrize("name", ["macro_model", "ed_cc_model", "recap_model"])
def test_a_network_of_games_samples_for_its_one_plan(name, game):
    model = d2t_jax.load(Path(__file__).parents[1] / "format_2" / name)
    options = {"unguarded": True, "temperature": 2.0, "n_best": 2}
    (first,), (again,), (other,) = (model.generate([game], **options, seed=n) for n in (1, 1, 2))
    assert first == again
    assert first.plan == other.plan
    assert len({first.text, *first.alternatives, other.text}) == 3

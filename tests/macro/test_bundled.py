"""The bundled model, as its users meet it."""

import json
import re
import shutil

import pytest

import d2t_jax as d2t
from d2t_jax.data.games.game import WEEKDAYS
from d2t_jax.files import BUNDLED
from d2t_jax.sports.basketball.files.rotowire import parse_game
from tests import made_up
from tests.made_up import plan_of


@pytest.fixture(scope="module")
def model():
    return d2t.load("rotowire")


@pytest.fixture(scope="module")
def summary(model, game):
    return model.generate([game])[0]


def test_the_report_opens_with_the_result_and_follows_its_plan(summary, game):
    paragraphs = summary.text.split("\n\n")
    assert len(paragraphs) == len(summary.plan) >= 8
    assert all(fact in paragraphs[0] for fact in ("Herons", "Foxes", "118-107", "Friday"))
    assert [day for day in WEEKDAYS if day in summary.text] == ["Friday"]
    for text, labels in zip(paragraphs, summary.plan, strict=True):
        assert set(sum(plan_of(game, text), ())) == set(labels)
    assert not re.search(r" [,.)'-]|[<(] ?[A-Z ]", summary.text)
    assert d2t.score([game], [summary.text]) == d2t.score([game], [summary.line])


@pytest.mark.parametrize("name", ["Žarko Dąbrowski-Nuñez", "Nenê", "李 明", "<LOSER> & <b>Co</b>"])
def test_any_name_comes_out_as_it_went_in(name, model, summary, record):
    game = parse_game(made_up.renamed(record, Marcus_Thornquist=name, Herons="Śnieżne Sowy"))
    (renamed,) = model.generate([game])
    assert name in renamed.text
    assert "Śnieżne Sowy" in renamed.text
    assert re.findall(r"\d+", renamed.text) == re.findall(r"\d+", summary.text)


@pytest.mark.slow
def test_other_games_in_the_batch_change_nothing(model, summary, game):
    assert model.generate([made_up.game(1, 13), game, made_up.game(2, 11)])[1] == summary


def test_an_odd_plan_is_followed(model, game):
    crowd = [player.name for player in game.players[:7]]
    plan = [["Hollis Grange"], [], ["Otis Vane", "Herons"], crowd, *[["Foxes"]] * 9]
    (summary,) = model.generate([game], [plan])
    paragraphs = summary.text.split("\n\n")
    assert "Otis Vane did not play." in paragraphs[1]
    assert 1 in summary.plain_paragraphs
    assert summary.unwritten[0] == 1 and summary.unwritten[1] > 5  # The Foxes' facts run out.
    written = [names for at, names in enumerate(plan) if at not in summary.unwritten]
    for text, names in zip(paragraphs, written, strict=True):
        assert set(sum(plan_of(game, text), ())) == set(names)


def test_what_is_not_given_is_not_mentioned(model, record):
    del record["day"]
    for line in ("home_line", "vis_line"):
        record[line].update({"TEAM-WINS": None, "TEAM-LOSSES": None})
    (summary,) = model.generate([parse_game(record)])
    opening = r"The [\w ]+ Herons defeated the [\w ]+ Foxes,? 118-107( in Port Avalon)?\."
    assert re.match(opening, summary.text) and 0 not in summary.plain_paragraphs
    assert not re.search(r"day\b|<DAY>|\(\d+-\d+\)", summary.text.split("\n")[0])


def test_the_smallest_box_score_gets_a_report(model):
    game = made_up.game(3, per_side=1)
    assert game.winner.name in model.generate([game])[0].text


def test_it_is_small_and_has_its_card():
    folder = BUNDLED / "rotowire"
    assert sum(path.stat().st_size for path in folder.rglob("*") if path.is_file()) < 15e6
    assert "## Limits" in (folder / "README.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("given", [".", "model"])
def test_a_run_without_its_model_is_called_unfinished(given, tmp_path):
    (tmp_path / "run.json").write_text("{}")
    with pytest.raises(d2t.InputError, match=r"has not finished.*resume it"):
        d2t.load(tmp_path / given)


def edit_config(change):
    def spoil(folder):
        config = json.loads((folder / "config.json").read_text())
        change(config)
        made_up.write_json(folder / "config.json", config)

    return spoil


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (shutil.rmtree, "no such model folder"),
        (lambda f: (f / "config.json").write_text("{"), "config.json: line 1"),
        (lambda f: (f / "planner/vocabulary.model").unlink(), "vocabulary.model: cannot be read"),
        (lambda f: (f / "generator/weights.safetensors").write_bytes(b"x"), "safetensors: damaged"),
        (edit_config(lambda c: c.update(format_version=5)), "has format 5, .* up to 4"),
        (edit_config(lambda c: c.pop("system")), "field system: missing"),
        (edit_config(lambda c: c.update(planner=None)), "needs a planner"),
        (edit_config(lambda c: c["planner"]["search"].update(beam_size=0)), "planner.search"),
        (edit_config(lambda c: c["planner"]["network"].update(hidden=8)), "calls for"),
    ],
)
def test_a_damaged_or_too_new_folder_is_refused(spoil, message, tmp_path):
    spoil(folder := shutil.copytree(BUNDLED / "rotowire", tmp_path / "model"))
    with pytest.raises(d2t.InputError, match=message):
        d2t.load(folder)

"""`d2t train --skip-bad`."""

import json

import pytest

from d2t_jax.errors import InputError, SkippedWarning
from d2t_jax.inputs.splits import read_split, read_tables, skipping_bad
from tests import made_up, made_up_tables
from tests.macro.test_recipe import TINY


@pytest.fixture
def games(tmp_path):
    """The second game of `train` is damaged, and the fourth has no summary."""
    records = [made_up.record(seed) for seed in range(6)]
    del records[1]["home_line"]
    records[3]["summary"] = []
    made_up.write_corpus(tmp_path / "games", valid=1)
    made_up.write_json(tmp_path / "games" / "train.json", records)
    return tmp_path / "games"


def test_bad_games_are_named_by_their_numbers_and_left_out(games):
    with skipping_bad(), pytest.warns(SkippedWarning) as warned:
        assert len(read_split(games, "train")) == 4
    damaged, bare = (str(warning.message) for warning in warned)
    assert "train.json: game 2" in damaged
    assert bare.endswith("train.json: record 4: has no summary or reference.")
    with pytest.raises(InputError, match="game 2"):
        read_split(games, "train")


@pytest.mark.filterwarnings("ignore::d2t_jax.errors.SkippedWarning")
def test_a_shard_may_be_all_bad_but_not_a_split(tmp_path):
    good = made_up_tables.totto_record(0)
    bad = good | {"highlighted_cells": [[99, 99]]}
    for name, records in {"train0": [bad], "train1": [bad, good], "valid": [bad]}.items():
        made_up_tables.write_jsonl(tmp_path / f"{name}.jsonl", records)
    with skipping_bad():
        assert len(read_tables(tmp_path, "train")) == 1
        with pytest.raises(InputError, match="every record of valid was skipped"):
            read_tables(tmp_path, "valid")


@pytest.mark.slow
def test_a_run_trains_on_the_rest_and_names_each_once(d2t, games, tmp_path):
    command = ("train", "--gin_file=rotowire_cpu.gin", "--data", games, "--out", tmp_path / "run")
    result = d2t(*command, "--devices=1", "--skip-bad", *TINY)
    assert result.exit_code == 0, result.stderr
    assert result.stderr.count("Skipped: ") == 2
    assert "Training the planner on 4 examples" in result.stderr
    config = json.loads((tmp_path / "run" / "model" / "config.json").read_text())
    assert config["provenance"]["games"] == {"train": 4, "valid": 1}

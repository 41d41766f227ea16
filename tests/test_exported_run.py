"""The benchmark that trains from exported examples."""

import numpy as np
import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from papers import exported_run

from tests.macro.test_recipe import TINY, contents


def ids(axes):
    shapes = array_shapes(min_dims=axes, max_dims=axes)
    return arrays(np.int32, shapes, elements=st.integers(0, 100_000))


@given(st.lists(st.fixed_dictionaries({"lanes": ids(3), "targets": ids(1)}), min_size=1))
def test_examples_are_read_as_they_were_written(tmp_path_factory, examples):
    path = tmp_path_factory.getbasetemp() / "examples.npz.xz"
    exported_run.write_examples(path, examples)
    np.testing.assert_equal(exported_run.read_examples(path), examples)


@pytest.mark.slow
def test_exported_examples_train_the_networks_of_d2t_train(d2t, corpus, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    recipe = "rotowire_paper.gin"
    result = d2t("train", f"--gin_file={recipe}", "--data", corpus, "--out", "direct", *TINY)
    assert result.exit_code == 0, result.stderr
    for command in (
        ["export", recipe, str(corpus), "exported"],
        ["train", "--only", "planner", recipe, "exported", "run"],
        ["train", recipe, "exported", "run"],
    ):
        result = CliRunner().invoke(exported_run.main, [*command, *TINY], catch_exceptions=False)
        assert result.exit_code == 0, result.stderr
    for name in ("generator", "planner"):
        direct = contents(tmp_path / "direct" / "model" / name)
        assert len(direct) >= 2
        assert contents(tmp_path / "run" / "model" / name) == direct
    changed = ["train", recipe, "exported", "run", *TINY, "--gin.Training.seed=5"]
    result = CliRunner().invoke(exported_run.main, changed)
    assert result.exit_code == 2
    assert "began with other settings" in result.stderr

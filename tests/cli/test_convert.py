import shutil

import jax
import numpy as np
import pytest

import d2t_jax
from d2t_jax.nn.hugging_face.reading import read_pretrained
from d2t_jax.nn.pretrained import t5x_checkpoints
from d2t_jax.proedit.encoding import SYMBOLS
from tests import tiny_models


@pytest.fixture
def convert(d2t, tmp_path):
    def run(source, to, *more):
        out = tmp_path / f"converted-{len(list(tmp_path.iterdir()))}"
        result = d2t("convert", source, "--to", to, "--out", out, *more)
        assert (result.exit_code, out.exists()) in ((0, True), (2, False))
        return result.stderr if result.exit_code else out

    return run


def assert_same(network, other):
    assert (network.config, network.vocabulary.proto) == (other.config, other.vocabulary.proto)
    jax.tree.map(np.testing.assert_array_equal, network.params, other.params)


@pytest.mark.parametrize("family", ["t5", "flan"])
def test_hugging_face_to_t5x_to_a_model_folder_and_back(family, convert, tmp_path):
    expected = tiny_models.network(family, layers=1).extended(SYMBOLS)
    model = convert(convert(tiny_models.write(family, tmp_path / "hf"), "t5x"), "d2t")
    assert_same(d2t_jax.load(model).network, expected)
    assert_same(read_pretrained(convert(model, "hf")), expected)
    assert str(tmp_path) not in (model / "config.json").read_text()


def test_a_models_settings_survive_t5x(convert, tmp_path):
    source = tiny_models.write_model("t5", tmp_path / "model")
    before, after = map(d2t_jax.load, (source, convert(convert(source, "t5x"), "d2t")))
    assert (after.encoding, after.decoding) == (before.encoding, before.decoding)


def test_the_latest_checkpoint_is_taken_unless_one_is_named(convert, tmp_path):
    folder = convert(tiny_models.write_model("t5", tmp_path / "model"), "t5x")
    for name in ("checkpoint_9", "checkpoint_10", "checkpoint_11.orbax-checkpoint-tmp"):
        shutil.copytree(folder / "checkpoint_0", folder / name)
    models = (d2t_jax.load(convert(x, "d2t")) for x in (folder, folder / "checkpoint_9"))
    assert [model.provenance["t5x_step"] for model in models] == [10, 9]


@pytest.mark.parametrize("symbols", [False, True])
def test_a_bare_checkpoint_needs_its_pretrained_model(symbols, convert, tmp_path):
    published = tiny_models.network("t5", layers=1)
    tuned = published.extended(SYMBOLS) if symbols else published
    t5x_checkpoints.write(tmp_path / "run", jax.tree.map(np.negative, tuned.params))
    assert "--like" in convert(tmp_path / "run", "d2t")
    model = convert(tmp_path / "run", "d2t", "--like", tiny_models.write("t5", tmp_path / "t5"))
    found = d2t_jax.load(model).network
    assert found.config == published.extended(SYMBOLS).config
    jax.tree.map(
        lambda x, y: np.testing.assert_array_equal(x, -y),
        found.params["decoder"],
        tuned.params["decoder"],
    )
    other = tiny_models.write("flan", tmp_path / "flan")
    assert "is (32, 48) here, and absent in the model" in convert(
        tmp_path / "run", "d2t", "--like", other
    )


def test_what_cannot_be_converted_is_refused(convert, d2t, tmp_path):
    assert "is a GPT-2" in convert(tiny_models.write("gpt2", tmp_path / "gpt2"), "t5x")
    assert "games, not tables" in convert("rotowire", "t5x")
    folder = convert(tiny_models.write("t5", tmp_path / "t5"), "t5x")
    assert "already exists" in d2t("convert", folder, "--to=hf", "--out", folder).stderr
    assert "holds no T5X checkpoint" in convert(folder / "checkpoint_5", "d2t")
    shutil.rmtree(folder / "checkpoint_0" / "state" / "ocdbt.process_0")
    assert "damaged" in convert(folder, "d2t")
    shutil.rmtree(folder / "checkpoint_0" / "state")
    assert "not a whole T5X checkpoint" in convert(folder, "d2t")

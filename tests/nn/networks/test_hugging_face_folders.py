"""The folders that other tools write, and what they find in ours."""

import dataclasses
import json

import jax
import numpy as np
import pytest
import safetensors.numpy
from flax import traverse_util

from d2t_jax.errors import InputError
from d2t_jax.nn.hugging_face.exporting import write_pretrained
from d2t_jax.nn.hugging_face.reading import read_pretrained, read_vocabulary
from d2t_jax.nn.hugging_face.shapes import expected_shapes
from d2t_jax.nn.search.beam import Search
from d2t_jax.proedit.encoding import SYMBOLS
from tests import tiny_models

every_family = pytest.mark.parametrize("family", tiny_models.FAMILIES)
TEXT = "Dąbek  Bridge <SEP> opened in 1903, ﬁve m² {東京}"


@pytest.fixture(scope="module")
def transformers():
    return pytest.importorskip("transformers", reason="the `peers` extra is not installed")


def edit_tensors(folder, edit):
    tensors = safetensors.numpy.load_file(path := folder / "model.safetensors")
    edit(tensors)
    safetensors.numpy.save_file(tensors, path)


def edit_config(folder, **fields):
    path = folder / "config.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | fields))


@every_family
def test_the_computed_shapes_are_the_networks(family):
    network = tiny_models.network(family)
    flat = traverse_util.flatten_dict(network.params, sep=".")
    assert expected_shapes(network.config) == {path: x.shape for path, x in flat.items()}


@pytest.mark.parametrize(
    ("family", "usual", "other"),
    [
        ("t5", "shared", "decoder.embed_tokens"),
        ("t5", "shared", "lm_head"),
        ("flan", "shared", "encoder.embed_tokens"),
        ("gpt2", "transformer.wte", "lm_head"),
    ],
)
def test_the_embedding_is_found_under_any_tied_name(family, usual, other, tmp_path):
    folder = tiny_models.write(family, tmp_path / "hf")
    edit_tensors(folder, lambda x: x.update({f"{other}.weight": x.pop(f"{usual}.weight")}))
    expected = tiny_models.network(family, layers=1).params
    jax.tree.map(np.testing.assert_array_equal, read_pretrained(folder).params, expected)


def test_an_untied_head_never_stands_in_for_the_embedding(tmp_path):
    folder = tiny_models.write("flan", tmp_path / "hf")
    edit_config(folder, tie_word_embeddings=True, scale_decoder_outputs=False)
    edit_tensors(folder, lambda tensors: tensors.pop("shared.weight"))
    with pytest.raises(InputError, match=r"shared\.weight: missing"):
        read_pretrained(folder)


def test_a_gpt2_with_its_own_output_layer_is_refused(tmp_path):
    folder = tiny_models.write("gpt2", tmp_path / "hf")
    edit_config(folder, tie_word_embeddings=False)
    edit_tensors(folder, lambda x: x.update({"lm_head.weight": x["transformer.wte.weight"].copy()}))
    read_pretrained(folder)
    edit_tensors(folder, lambda x: x.update({"lm_head.weight": -x["lm_head.weight"]}))
    with pytest.raises(InputError, match="tie_word_embeddings: is false"):
        read_pretrained(folder)


@pytest.mark.parametrize("symbols", [False, True])
def test_an_export_reads_back_from_its_tokenizer_json(symbols, tmp_path):
    network = tiny_models.network("t5")
    network = network.extended(SYMBOLS) if symbols else network
    write_pretrained(folder := tmp_path / "hf", network, Search())
    (folder / "spiece.model").unlink()
    found = read_vocabulary(folder)
    assert found.pieces == network.vocabulary.pieces
    assert found.encode(TEXT) == network.vocabulary.encode(TEXT)


def test_a_published_tokenizer_json_gives_the_pieces_of_its_spiece_model(
    download, transformers, tmp_path
):
    published = download("google-t5/t5-small")
    for kind in (transformers.AutoConfig, transformers.AutoTokenizer):
        kind.from_pretrained(published).save_pretrained(tmp_path)
    (tmp_path / "spiece.model").unlink(missing_ok=True)
    found, expected = read_vocabulary(tmp_path), read_vocabulary(published)
    assert found.pieces == expected.pieces
    assert found.encode(TEXT) == expected.encode(TEXT)


@pytest.mark.parametrize("with_spiece_model", [False, True])
def test_added_tokens_keep_their_ids_and_embeddings(with_spiece_model, transformers, tmp_path):
    source, folder = tiny_models.write("t5", tmp_path / "source"), tmp_path / "tuned"
    scored = json.loads((source / "tokenizer.json").read_text())["model"]["vocab"]
    sentinels = [(f"<extra_id_{number}>", 0.0) for number in (2, 1, 0)]
    tokenizer = transformers.T5Tokenizer([*map(tuple, scored), *sentinels], extra_ids=3)
    tokenizer.add_tokens(["<row>", "<SEP>", "Bridge", "Zq Zq"])
    model = transformers.AutoModelForSeq2SeqLM.from_pretrained(source)
    model.resize_token_embeddings(len(tokenizer), mean_resizing=False)
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    if with_spiece_model:  # Transformers 4 saves these two files.
        (folder / "spiece.model").write_bytes((source / "spiece.model").read_bytes())
        (folder / "added_tokens.json").write_text(json.dumps(tokenizer.get_added_vocab()))
    text = "<row> Oak Bridge <SEP> opened Zq Zq"
    network, ids = read_pretrained(folder).extended(SYMBOLS), tokenizer(text).input_ids[:-1]
    assert network.vocabulary.encode(text) == ids
    assert network.vocabulary.decode(ids) == text
    embedding = network.params["token_embedder"]["embedding"]
    np.testing.assert_array_equal(embedding[ids], model.shared.weight.detach()[ids])


def test_an_adapters_exported_tokenizer_normalises_as_the_published_one(
    download, transformers, tmp_path
):
    vocabulary = read_vocabulary(download("google-t5/t5-small")).with_separator("<SEP>", 32128)
    network = dataclasses.replace(tiny_models.network("t5"), vocabulary=vocabulary)
    write_pretrained(tmp_path / "hf", network, Search())
    tokenizer = transformers.AutoTokenizer.from_pretrained(tmp_path / "hf")
    assert tokenizer(TEXT, add_special_tokens=False).input_ids == vocabulary.encode(TEXT)


def test_exported_weights_have_the_mode_of_the_other_files(tmp_path):
    folder = tiny_models.write("t5", tmp_path / "hf")
    assert len({path.stat().st_mode for path in folder.iterdir()}) == 1


@pytest.mark.parametrize("name", ["t5", "gpt2", "google-t5/t5-small"])
def test_the_exported_tokenizer_reads_special_tokens_as_text(
    name, download, transformers, tmp_path
):
    network = tiny_models.network("gpt2" if name == "gpt2" else "t5")
    if "/" in name:
        network = dataclasses.replace(network, vocabulary=read_vocabulary(download(name)))
    vocabulary = network.vocabulary.extended(SYMBOLS)
    write_pretrained(tmp_path / "hf", dataclasses.replace(network, vocabulary=vocabulary), Search())
    tokenizer = transformers.AutoTokenizer.from_pretrained(tmp_path / "hf")
    text = "a </s> b<pad>, <unk> <0x41> <0x0A><extra_id_0> <|endoftext|> <SEP> c"
    assert tokenizer(text, add_special_tokens=False).input_ids == vocabulary.encode(text)
    ids = tokenizer(text).input_ids
    assert tokenizer.decode(ids, skip_special_tokens=True).strip() == text

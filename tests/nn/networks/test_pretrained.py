"""What holds for every T5 and GPT-2."""

import dataclasses
import functools
import json

import jax
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from d2t_jax.errors import InputError
from d2t_jax.nn.arrays import stack
from d2t_jax.nn.devices import Devices
from d2t_jax.nn.hugging_face.reading import read_pretrained, read_vocabulary
from d2t_jax.nn.kernels import packed
from d2t_jax.nn.pretrained.model import module_for, parameter_shapes
from d2t_jax.nn.pretrained.t5 import T5Config
from d2t_jax.nn.pretrained.teacher_forcing import chosen_log_probs, sampled_log_probs
from d2t_jax.nn.search.beam import Search
from d2t_jax.nn.training.packing import as_row
from d2t_jax.proedit.encoding import SYMBOLS
from d2t_jax.proedit.searching import search_batch
from tests import tiny_models

every_family = pytest.mark.parametrize("family", tiny_models.FAMILIES)
WIDTHS = dict.fromkeys(("inputs", "input_segments", "targets", "target_segments"), (48,))


@functools.cache
def scorer(family):
    network = tiny_models.network(family)
    apply = jax.jit(module_for(network.config).apply)

    def log_probs(*examples):
        row = as_row([{"inputs": inputs, "targets": targets} for inputs, targets in examples])
        return apply({"params": network.params}, stack([row], 1, WIDTHS))[0, : len(row["targets"])]

    return log_probs


@every_family
def test_examples_that_share_a_row_do_not_affect_each_other(family):
    examples = [([5, 0, 7], [8, 9, 0, 4]), ([9, 8, 7, 6, 5], [3, 3]), ([4], [6, 7, 8])]
    alone = np.concatenate([scorer(family)(example) for example in examples])
    np.testing.assert_allclose(scorer(family)(*examples), alone, atol=1e-5)


def searched(network, devices):
    """Returns the scores of a search's hypotheses, and each one's input and tokens."""
    inputs, end = [[5, 0, 7], [9, 8, 7, 6, 5, 4]], network.vocabulary.end
    # Past two of the cache's chunks, with beams that change places on the way.
    search = Search(beam_size=3, min_length=35, max_length=40, block_ngrams=2)
    rows = [{"inputs": np.array(x), "input_segments": np.ones(len(x))} for x in inputs]
    batch = stack(rows, 2, dict.fromkeys(rows[0], (8,)))
    settings = (network.config, search, len(network.vocabulary), end, None, 0.0)
    weights = network.params, dataclasses.replace(network).packed_for(devices)
    found = jax.jit(functools.partial(search_batch, *settings))(weights, batch)
    pairs = zip(inputs, found.tokens.tolist(), strict=True)
    return found.scores, [[(x, ids[: ids.index(end) + 1]) for ids in beam] for x, beam in pairs]


@every_family
@pytest.mark.parametrize("way", ["plain", "packed", "int8", "accelerator"])
def test_cached_search_scores_equal_teacher_forcing(family, way, monkeypatch):
    if way == "packed":
        monkeypatch.setattr(packed, "LEAST_PACKED", 1)
    if way == "accelerator":
        monkeypatch.setattr(jax, "default_backend", lambda: "gpu")
    scores, beams = searched(tiny_models.network(family), Devices(int8=way == "int8"))
    forced = [[scorer(family)(pair).sum() for pair in beam] for beam in beams]
    np.testing.assert_allclose(scores, forced, rtol=0.03 if way == "int8" else 1e-4)
    assert way != "int8" or not np.allclose(scores, forced, rtol=1e-6)


@every_family
def test_a_small_vocabulary_is_sampled_whole(family):
    network = tiny_models.network(family)
    batch = stack([as_row([{"inputs": [5, 6], "targets": [7, 0, 5]}])], 1, WIDTHS)
    apply = jax.jit(module_for(network.config, sampled_softmax=True).apply, static_argnums=2)
    sampled = apply({"params": network.params}, batch, True, rngs={"dropout": jax.random.key(0)})
    np.testing.assert_allclose(sampled[0, :3], scorer(family)(([5, 6], [7, 0, 5])), atol=1e-5)


def test_the_sampled_divisor_is_right_on_average():
    logits = jax.random.normal(jax.random.key(0), (1, 3, 5000))
    batch = {"inputs": np.array([[4999, 2048, 2048]]), "targets": np.array([[7, 3000, 4999]])}

    def estimate(key):
        return sampled_log_probs(lambda pieces: logits[..., pieces], 5000, batch, key)

    estimates = jax.jit(jax.vmap(estimate))(jax.random.split(jax.random.key(1), 400))
    exact = chosen_log_probs(logits, batch["targets"])
    np.testing.assert_allclose(np.exp(-estimates).mean(0), np.exp(-exact), rtol=0.02)


def test_the_parameter_tree_is_t5xs():
    shapes = parameter_shapes(T5Config(encoder_layers=1, layers=1, gated=True, tied=False))
    assert set(shapes) == {"token_embedder", "encoder", "decoder"}
    assert set(shapes["decoder"]) == {"relpos_bias", "layers_0", "decoder_norm", "logits_dense"}
    assert shapes["encoder"]["relpos_bias"]["rel_embedding"].shape == (8, 32)
    assert shapes["decoder"]["layers_0"]["mlp"]["wi_1"]["kernel"].shape == (512, 2048)
    attention = shapes["decoder"]["layers_0"]["encoder_decoder_attention"]
    assert set(attention) == {"query", "key", "value", "out"}


@every_family
def test_an_export_reads_back_the_same(family, tmp_path):
    original, read = (
        tiny_models.network(family, layers=1),
        read_pretrained(tiny_models.write(family, tmp_path / "hf")),
    )
    assert read.config == original.config
    assert read.vocabulary.encode("Oak Bridge") == original.vocabulary.encode("Oak Bridge")
    jax.tree.map(np.testing.assert_array_equal, read.params, original.params)


@every_family
def test_extending_keeps_the_old_pieces_and_happens_once(family):
    network = tiny_models.network(family)
    extended, size = network.extended(SYMBOLS), len(network.vocabulary)
    assert all(len(extended.vocabulary.encode(symbol)) == 1 for symbol in SYMBOLS)
    assert extended.vocabulary.encode("Birch Bridge") == network.vocabulary.encode("Birch Bridge")
    old, new = (each.params["token_embedder"]["embedding"] for each in (network, extended))
    np.testing.assert_array_equal(new[:size], old)
    assert extended.extended(SYMBOLS) is extended


@pytest.fixture(scope="module", params=["google-t5/t5-small", "distilbert/distilgpt2"])
def real_vocabulary(request, download):
    return read_vocabulary(download(request.param)).extended(SYMBOLS)


@given(st.text(st.characters(exclude_categories=["Cs"], exclude_characters="▁")))
def test_any_text_comes_back_whole(real_vocabulary, text):
    text = " ".join(f"Dąbrowska {text} <SEP> m² <|endoftext|> </s> {{~}}".split())
    ids = real_vocabulary.encode(text)
    assert real_vocabulary.decode(ids) == text
    assert real_vocabulary.end not in ids


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        ({"model_type": "bart"}, "field model_type"),
        ({"d_ff": 7}, "field .*DenseReluDense.*not of the size"),
        (["model.safetensors"], "has no model.safetensors"),
        (["spiece.model", "tokenizer.json"], "spiece.model: missing"),
    ],
)
def test_a_wrong_folder_is_refused(damage, message, tmp_path):
    folder = tiny_models.write("t5", tmp_path / "hf")
    if isinstance(damage, list):
        for name in damage:
            (folder / name).unlink()
    else:
        config = folder / "config.json"
        config.write_text(json.dumps(json.loads(config.read_text()) | damage))
    with pytest.raises(InputError, match=message):
        read_pretrained(folder)

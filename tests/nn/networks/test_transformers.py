"""The published models against Transformers. They are downloaded once."""

import copy
import dataclasses

import jax
import numpy as np
import pytest

from d2t_jax.nn.arrays import stack
from d2t_jax.nn.hugging_face.exporting import generation_settings, write_pretrained
from d2t_jax.nn.hugging_face.reading import read_pretrained
from d2t_jax.nn.pretrained.model import module_for
from d2t_jax.nn.search.beam import Search
from d2t_jax.nn.training.packing import as_row
from d2t_jax.proedit.encoding import SYMBOLS
from d2t_jax.proedit.searching import search_all
from tests import tiny_models

torch = pytest.importorskip("torch", reason="the `peers` extra is not installed")
transformers = pytest.importorskip("transformers", reason="the `peers` extra is not installed")
torch.set_num_threads(1)  # Its threads spin when other tests share the cores.

PROMPTS = [
    "translate English to German: The bridge over the river opened in 1931.",
    "summarize: The old mill stood by the river. It burned in 1902, and was never rebuilt.",
]
PAPER = Search(
    block_ngrams=7, length_penalty=1.0, max_length=20, stop_when_full=True, as_transformers=True
)


def peer(folder, network):
    auto = transformers.AutoModelForSeq2SeqLM
    auto = transformers.AutoModelForCausalLM if network.config.family == "gpt2" else auto
    return auto.from_pretrained(folder, attn_implementation="eager").eval()


def our_logits(network, inputs, targets):
    row = as_row([{"inputs": inputs, "targets": targets}])
    batch = stack([row], 1, {name: (len(array) + 3,) for name, array in row.items()})
    apply = jax.jit(module_for(network.config).apply, static_argnames="method")
    return apply({"params": network.params}, batch, method="logits")[0, : len(targets)]


@torch.no_grad()
def their_logits(model, network, inputs, targets):
    previous = [network.config.start, *targets[:-1]]
    if network.config.family == "gpt2":
        return model(torch.tensor([inputs + previous])).logits[0, len(inputs) :]
    return model(torch.tensor([inputs]), decoder_input_ids=torch.tensor([previous])).logits[0]


def assert_same_beams(model, network, inputs, search):
    examples = [{"inputs": np.array(x), "input_segments": np.ones(len(x))} for x in inputs]
    end, is_gpt2 = network.vocabulary.end, network.config.family == "gpt2"
    for ids, ours in zip(inputs, search_all(network, examples, search), strict=True):
        prompt = [*ids, network.config.start] if is_gpt2 else ids
        settings = {**generation_settings(search), "num_return_sequences": search.beam_size}
        found = model.generate(torch.tensor([prompt]), pad_token_id=end, **settings)
        theirs = [[*row[len(prompt) if is_gpt2 else 1 :], end] for row in found.tolist()]
        assert ours == [row[: row.index(end)] for row in theirs]


@pytest.fixture(
    scope="module", params=["google-t5/t5-small", "google/flan-t5-small", "distilbert/distilgpt2"]
)
def published(request, download):
    network = read_pretrained(folder := download(request.param))
    return peer(folder, network), network


@pytest.mark.slow
def test_logits_match(published):
    model, network = published
    inputs = network.vocabulary.encode(" ".join(PROMPTS * 4))  # Longer than the last bucket.
    targets = network.vocabulary.encode("Die Brücke über den Fluss wurde 1931 eröffnet. " * 2)
    # GPT-2's logits pass 100, where Transformers' own float32 is over 1e-4 from its float64.
    is_gpt2 = network.config.family == "gpt2"
    ours, theirs = (
        our_logits(network, inputs, targets),
        their_logits(model, network, inputs, targets),
    )
    np.testing.assert_allclose(ours, theirs, atol=5e-4 if is_gpt2 else 1e-4, rtol=0)
    if is_gpt2:
        network = dataclasses.replace(network, params=jax.tree.map(np.float64, network.params))
        theirs = their_logits(copy.deepcopy(model).double(), network, inputs, targets)
        with jax.enable_x64():
            np.testing.assert_allclose(our_logits(network, inputs, targets), theirs, 0, 2e-5)


@pytest.mark.slow
def test_beams_match(published):
    model, network = published
    inputs = [[*network.vocabulary.encode(text), network.vocabulary.end] for text in PROMPTS]
    # Transformers also blocks the n-grams of GPT-2's prompt, which would forbid copying a name.
    blocked = 0 if network.config.family == "gpt2" else 7
    assert_same_beams(model, network, inputs, dataclasses.replace(PAPER, block_ngrams=blocked))


@pytest.mark.parametrize("family", tiny_models.FAMILIES)
def test_an_export_opens_in_transformers(family, tmp_path):
    network = tiny_models.network(family).extended(SYMBOLS)
    write_pretrained(folder := tmp_path / "hf", network, PAPER)
    model, tokenizer = peer(folder, network), transformers.AutoTokenizer.from_pretrained(folder)
    text = "Dąbek Bridge <SEP> opened in 1903 {東京}"
    inputs = [*network.vocabulary.encode(text), network.vocabulary.end]
    assert tokenizer(text).input_ids[: len(inputs)] == inputs
    assert tokenizer.decode(inputs, skip_special_tokens=True).strip() == text
    assert model.generation_config.no_repeat_ngram_size == 7
    theirs = their_logits(model, network, inputs, inputs)
    np.testing.assert_allclose(our_logits(network, inputs, inputs), theirs, atol=1e-4)

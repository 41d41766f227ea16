"""Adapters to and from real PEFT, on tiny T5s."""

import json

import jax
import numpy as np
import pytest
import safetensors.numpy

import d2t_jax
from d2t_jax.errors import InputError
from d2t_jax.nn.hugging_face import peft as peft_files
from d2t_jax.nn.hugging_face.exporting import write_pretrained
from d2t_jax.nn.hugging_face.peft import is_peft, read_adapter, write_adapter
from d2t_jax.nn.hugging_face.reading import read_pretrained
from d2t_jax.nn.pretrained import lora
from d2t_jax.nn.pretrained.model import Network
from d2t_jax.nn.search.beam import Search
from d2t_jax.proedit.decoding import Decoding, Guard
from d2t_jax.proedit.encoding import TableEncoding
from d2t_jax.proedit.model import adapted, save_model
from d2t_jax.proedit.sources import open_adapter, open_model, open_vocabulary
from tests import tiny_models

peft = pytest.importorskip("peft", reason="the `peers` extra is not installed")

from tests.nn.networks.test_transformers import our_logits, peer, their_logits, torch  # noqa: E402

INPUTS, TARGETS = [5, 9, 7, 12, 1], [8, 9, 4, 1]


def write_base(family, folder):
    """Writes a tiny T5 with more embeddings than pieces, as a T5 with sentinels has."""
    network = tiny_models.network(family)
    spare = network.extended(["<SEP>"])
    write_pretrained(folder, Network(spare.config, spare.params, network.vocabulary), Search())
    return folder


def random_adapter(base):
    """Returns an adapter that leaves one layer out, and gives another a rank of its own."""
    params, random = read_pretrained(base).params, np.random.default_rng(0)
    factors, layer = lora.initial_factors(params, 2), "decoder/layers_1/mlp/wo"
    factors[layer] = lora.initial_factors(params, 3)[layer]
    del factors["decoder/layers_0/self_attention/key"]
    drawn = jax.tree.map(lambda x: np.float32(random.normal(0, 0.25, x.shape).round(1)), factors)
    return lora.Adapter(str(base), drawn)


def assert_same_logits(model, network):
    theirs = their_logits(model.eval(), network, INPUTS, TARGETS)
    np.testing.assert_allclose(our_logits(network, INPUTS, TARGETS), theirs, atol=1e-4)


@pytest.fixture
def base(tmp_path):
    return write_base("t5", tmp_path / "base")


@pytest.fixture
def saved(base, tmp_path):
    write_adapter(tmp_path / "peft", random_adapter(base), read_pretrained(base).config)
    return tmp_path / "peft"


@pytest.fixture
def convert(d2t, tmp_path):
    def run(source, to):
        result = d2t("convert", source, "--to", to, "--out", out := tmp_path / f"as-{to}")
        assert (result.exit_code, out.exists()) in ((0, True), (2, False))
        return result.stderr if result.exit_code else out

    return run


def edit_settings(folder, **fields):
    path = folder / "adapter_config.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | fields))


@pytest.mark.parametrize(
    ("family", "options"),
    [
        ("t5", {"lora_alpha": 12}),
        ("flan", {"target_modules": "all-linear", "use_rslora": True}),
        ("t5", {"rank_pattern": {"v": 2}, "alpha_pattern": {r"^decoder.*\.q": 1, "0.*v": 3}}),
    ],
)
def test_pefts_adapter_gives_pefts_logits(family, options, tmp_path):
    base = write_base(family, tmp_path / "base")
    torch.manual_seed(0)
    config = peft.LoraConfig(r=4, task_type="SEQ_2_SEQ_LM", init_lora_weights=False, **options)
    model = peft.get_peft_model(peer(base, read_pretrained(base)), config)
    model.save_pretrained(folder := tmp_path / "peft")
    assert is_peft(folder) and not is_peft(base)
    assert_same_logits(model, open_model(folder).network)


@pytest.mark.parametrize("family", ["t5", "flan"])
def test_our_adapter_gives_our_logits_in_peft(family, convert, tmp_path):
    adapter = random_adapter(write_base(family, tmp_path / "base"))
    encoding = TableEncoding(style="compact")
    decoding = Decoding(search=Search(), guard=Guard(beam_size=3))
    save_model(tmp_path / "model", adapted(adapter, encoding, decoding, {}))
    network, folder = open_model(tmp_path / "model").network, convert(tmp_path / "model", "peft")
    assert_same_logits(peft.AutoPeftModelForSeq2SeqLM.from_pretrained(folder), network)
    back = d2t_jax.load(convert(folder, "d2t"))
    assert (back.encoding, back.decoding) == (encoding, decoding)
    jax.tree.map(np.testing.assert_array_equal, back.network.params, network.params)


def test_other_formats_hold_the_merged_network(saved, convert):
    network = open_model(saved).network
    for other in (read_pretrained(convert(saved, "hf")), open_model(convert(saved, "t5x")).network):
        jax.tree.map(np.testing.assert_array_equal, other.params, network.params)
        assert other.vocabulary.proto == network.vocabulary.proto


def test_a_checkpoint_that_is_like_an_adapter_model_is_a_whole_model(saved, convert):
    assert open_model(convert(saved, "t5x"), like=saved).adapter is None


def test_training_can_start_from_a_peft_folder(saved, base):
    found, expected = open_adapter(str(saved), rank=16), random_adapter(base)
    jax.tree.map(np.testing.assert_array_equal, found.factors, expected.factors)
    assert open_vocabulary(saved).proto == open_model(saved).network.vocabulary.proto


def test_the_revision_is_written_and_honoured(base, tmp_path, monkeypatch):
    config, source = read_pretrained(base).config, f"org/tiny@{'1' * 40}"
    adapter = lora.Adapter(source, random_adapter(base).factors)
    write_adapter(tmp_path / "peft", adapter, config)
    theirs = peft.PeftConfig.from_pretrained(tmp_path / "peft")
    assert f"{theirs.base_model_name_or_path}@{theirs.revision}" == source
    edit_settings(tmp_path / "peft", revision="first")
    monkeypatch.setattr(peft_files, "pinned", {"org/tiny@first": source}.get)
    monkeypatch.setattr(peft_files, "read_config", {source: config}.get)
    assert read_adapter(tmp_path / "peft").base == source


def test_a_model_without_an_adapter_is_refused(base, convert):
    assert "has no LoRA adapter" in convert(base, "peft")


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"use_dora": True}, "field use_dora: asks for DoRA"),
        ({"modules_to_save": ["lm_head"]}, "field modules_to_save"),
        ({"bias": "all"}, "field bias: asks for trained biases"),
        ({"lora_bias": True}, "field lora_bias"),
        ({"init_lora_weights": "pissa"}, "field init_lora_weights"),
        ({"peft_type": "IA3"}, "field peft_type: asks for IA3"),
        ({"r": 5}, "does not fit rank 5"),
        ({"alpha_pattern": {"(": 1}}, "field alpha_pattern"),
        ({"base_model_name_or_path": None}, "field base_model_name_or_path"),
    ],
)
def test_settings_that_cannot_be_reproduced_are_refused(fields, message, saved):
    edit_settings(saved, **fields)
    with pytest.raises(InputError, match=message):
        read_adapter(saved)


@pytest.mark.parametrize("start", ["nora", "mica"])
def test_a_start_that_leaves_the_base_model_alone_is_plain_lora(start, saved):
    expected = read_adapter(saved).factors
    edit_settings(saved, init_lora_weights=start)
    np.testing.assert_equal(read_adapter(saved).factors, expected)


def test_a_base_that_is_not_a_t5_is_refused(saved, tmp_path):
    edit_settings(saved, base_model_name_or_path=str(tiny_models.write("gpt2", tmp_path / "gpt2")))
    with pytest.raises(InputError, match="names a GPT-2"):
        read_adapter(saved)


@pytest.mark.parametrize("name", ["shared.lora_embedding_A", "lm_head.lora_A.weight"])
def test_adapted_embeddings_and_missing_weights_are_refused(name, saved):
    tensors = safetensors.numpy.load_file(path := saved / "adapter_model.safetensors")
    safetensors.numpy.save_file({**tensors, f"base_model.model.{name}": np.ones(2)}, path)
    with pytest.raises(InputError, match=f"{name}: is not a LoRA factor"):
        read_adapter(saved)
    path.unlink()
    with pytest.raises(InputError, match="missing or empty"):
        read_adapter(saved)

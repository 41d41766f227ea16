"""Untrained T5s and GPT-2s of a few thousand parameters, with vocabularies of their own."""

import dataclasses
import functools
import io

import jax
import numpy as np
import sentencepiece
import tokenizers

from d2t_jax.data.tables.totto import parse_table
from d2t_jax.nn.hugging_face.exporting import write_pretrained
from d2t_jax.nn.pretrained.gpt2 import Gpt2Config
from d2t_jax.nn.pretrained.model import Network, parameter_shapes
from d2t_jax.nn.pretrained.subwords import Gpt2Vocabulary, T5Vocabulary
from d2t_jax.nn.pretrained.t5 import T5Config
from d2t_jax.nn.search.beam import Search
from d2t_jax.proedit.decoding import Decoding, Guard
from d2t_jax.proedit.encoding import SYMBOLS, TableEncoding
from d2t_jax.proedit.linearise import linearise
from d2t_jax.proedit.model import TableModel, save_model
from d2t_jax.proedit.sources import PAPER_SEARCH
from tests.made_up_tables import totto_record

FAMILIES = ("t5", "flan", "gpt2")


def random_params(module, batch, deviation=0.3):
    """Returns any module's weights, drawn so that none is zero, without compiling its `init`."""
    random = np.random.default_rng(0)
    shapes = jax.eval_shape(module.init, jax.random.key(0), batch)["params"]
    return jax.tree.map(lambda leaf: np.float32(random.normal(0, deviation, leaf.shape)), shapes)


def _texts():
    tables = [parse_table(totto_record(seed)) for seed in range(60)]
    texts = [text for t in tables for text in (linearise(t, "compact"), *t.references)]
    return [*filter(str.isascii, texts), "abcdefghijklmnopqrstuvwxyz D 0123456789"]


def _t5_vocabulary():
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(_texts()),
        model_writer=(model := io.BytesIO()),
        vocab_size=120,
        hard_vocab_limit=False,
        character_coverage=1.0,
        **{"pad_id": 0, "eos_id": 1, "unk_id": 2, "bos_id": -1, "minloglevel": 2},
    )
    return T5Vocabulary(model.getvalue())


def _gpt2_vocabulary():
    tokenizer = tokenizers.ByteLevelBPETokenizer()
    tokenizer.train_from_iterator([f" {text}" for text in _texts()], 360, show_progress=False)
    tokenizer.add_special_tokens(["<|endoftext|>"])
    return Gpt2Vocabulary(tokenizer.to_str().encode())


@functools.cache
def network(family, layers=2):
    vocabulary = _gpt2_vocabulary() if family == "gpt2" else _t5_vocabulary()
    sizes = {"vocabulary": len(vocabulary), "width": 32, "heads": 2, "inner": 48, "layers": layers}
    if family == "gpt2":
        config = Gpt2Config(**sizes)
    else:
        flan = family == "flan"
        config = T5Config(**sizes, head_size=8, encoder_layers=1, gated=flan, tied=not flan)
    random = np.random.default_rng(0)

    def draw(path, leaf):
        return np.float32(random.normal(path[-1].key == "scale", 0.2, leaf.shape))

    return Network(config, jax.tree.map_with_path(draw, parameter_shapes(config)), vocabulary)


def write(family, folder):
    write_pretrained(folder, network(family, layers=1), Search())
    return folder


def write_model(family, folder):
    """A model folder whose texts are short, and differ from table to table."""
    search = dataclasses.replace(PAPER_SEARCH, beam_size=3, max_length=11, block_ngrams=2)
    decoding = Decoding(search=search, guard=Guard(beam_size=3))
    encoding = TableEncoding(style="compact", input_length=64, target_length=12)
    save_model(folder, TableModel(network(family).extended(SYMBOLS), encoding, decoding, {}))
    return folder

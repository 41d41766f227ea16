"""Untrained T5s and GPT-2s of a few thousand parameters, with vocabularies of their own."""

import functools
import io

import jax
import numpy as np
import sentencepiece
import tokenizers

from d2t_jax.corpora.linearise import linearise
from d2t_jax.corpora.totto import parse_table
from d2t_jax.decoding.beam import Search
from d2t_jax.models.gpt2 import Gpt2Config
from d2t_jax.models.hugging_face.writing import write_pretrained
from d2t_jax.models.pretrained import Network, parameter_shapes
from d2t_jax.models.subwords import Gpt2Vocabulary, T5Vocabulary
from d2t_jax.models.t5 import T5Config
from tests.made_up_tables import totto_record

FAMILIES = ("t5", "flan", "gpt2")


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

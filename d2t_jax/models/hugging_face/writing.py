"""Writes a T5 or GPT-2 as a folder that Transformers' `Auto` classes open."""

import json
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.numpy
from flax import traverse_util
from tokenizers import Regex, Tokenizer, decoders, models, normalizers, pre_tokenizers, processors

from d2t_jax.decoding.beam import Search
from d2t_jax.models import folder as model_folder
from d2t_jax.models.hugging_face.names import SIZES, VOCABULARY_FILES, is_transposed, their_name
from d2t_jax.models.pretrained import Network
from d2t_jax.models.t5 import T5Config
from d2t_jax.models.vocabulary import END, PAD, UNKNOWN, ModelProto


def write_pretrained(folder: Path, network: Network, search: Search) -> None:
    """The tokenizer ends an input as training did, and `generate` defaults to `search`."""
    config, vocabulary = network.config, network.vocabulary
    tensors = {
        their_name(config, path): np.ascontiguousarray(x.T if is_transposed(config, path) else x)
        for path, x in traverse_util.flatten_dict(network.params, sep=".").items()
    }
    fields = {theirs: getattr(config, ours) for ours, theirs in SIZES[config.family].items()}
    tokens: dict[str, Any] = {"eos_token_id": vocabulary.end}
    if isinstance(config, T5Config):
        tokenizer = _t5_tokenizer(vocabulary.proto)
        tokens |= {"pad_token_id": PAD, "decoder_start_token_id": config.start}
        fields |= {
            "architectures": ["T5ForConditionalGeneration"],
            "is_encoder_decoder": True,
            "feed_forward_proj": "gated-gelu" if config.gated else "relu",
            "tie_word_embeddings": config.tied,
        }
    else:
        tokenizer = _gpt2_tokenizer(vocabulary.proto, [vocabulary.end, config.start])
        tokens |= {"pad_token_id": vocabulary.end, "bos_token_id": vocabulary.end}
        fields |= {"architectures": ["GPT2LMHeadModel"]}
    documents = {
        "config.json": {"model_type": config.family, **fields, **tokens},
        "generation_config.json": {**tokens, **generation_settings(search)},
        "tokenizer_config.json": {
            "tokenizer_class": "PreTrainedTokenizerFast",
            "model_input_names": ["input_ids", "attention_mask"],
            "clean_up_tokenization_spaces": False,
            "padding_side": "right" if isinstance(config, T5Config) else "left",
            "eos_token": tokenizer.id_to_token(vocabulary.end),
            "pad_token": tokenizer.id_to_token(tokens["pad_token_id"]),
        },
    }
    with model_folder.writing(folder) as partial:
        safetensors.numpy.save_file(tensors, partial / "model.safetensors", {"format": "pt"})
        (partial / VOCABULARY_FILES[config.family]).write_bytes(vocabulary.proto)
        tokenizer.save(str(partial / "tokenizer.json"))
        for name, document in documents.items():
            (partial / name).write_text(json.dumps(document, indent=2) + "\n", encoding="utf-8")


def generation_settings(search: Search) -> dict[str, Any]:
    """The arguments with which Transformers' `generate` makes the same search."""
    settings = {
        "num_beams": search.beam_size,
        "min_new_tokens": search.min_length,
        "max_new_tokens": search.max_length,
        "no_repeat_ngram_size": search.block_ngrams,
    }
    if search.beam_size == 1:
        return settings
    stopping = search.stop_when_full or (False if search.stop_early else "never")
    return {**settings, "length_penalty": search.length_penalty, "early_stopping": stopping}


def _t5_tokenizer(proto: bytes) -> Tokenizer:
    """Transformers' own conversion of a SentencePiece model would lose the byte pieces."""
    pieces = ModelProto.FromString(proto).pieces
    scored = [(piece.piece, piece.score) for piece in pieces]
    tokenizer = Tokenizer(models.Unigram(scored, UNKNOWN, byte_fallback=True))
    squeeze = normalizers.Replace(Regex(" {2,}"), " ")
    tokenizer.normalizer = normalizers.Sequence([normalizers.Strip(), squeeze])
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
    steps = [decoders.Replace("▁", " "), decoders.ByteFallback(), decoders.Fuse()]
    tokenizer.decoder = decoders.Sequence([*steps, decoders.Strip(" ", left=1)])
    return _ending_with(tokenizer, [END])


def _gpt2_tokenizer(proto: bytes, ending: list[int]) -> Tokenizer:
    tokenizer = Tokenizer.from_buffer(proto)
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=True)
    return _ending_with(tokenizer, ending)


def _ending_with(tokenizer: Tokenizer, ids: list[int]) -> Tokenizer:
    ending = {"id": "end", "ids": ids, "tokens": list(map(tokenizer.id_to_token, ids))}
    tokenizer.post_processor = processors.TemplateProcessing("$A end", special_tokens=[ending])
    return tokenizer

"""Writes a T5 or GPT-2 as a folder that Transformers' `Auto` classes open."""

import json
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.numpy
from flax import traverse_util
from tokenizers import Regex, Tokenizer, decoders, models, normalizers, pre_tokenizers, processors

from d2t_jax.nn import folder as model_folder
from d2t_jax.nn.hugging_face.names import (
    SIZES,
    TOKENIZER,
    VOCABULARY_FILES,
    WEIGHTS,
    is_transposed,
    their_name,
)
from d2t_jax.nn.pretrained.model import Network
from d2t_jax.nn.pretrained.t5 import T5Config
from d2t_jax.nn.search.beam import Search
from d2t_jax.nn.vocabulary import END, PAD, UNKNOWN, ModelProto

# The start of a reserved piece's spelling: "</" of "</s>", "<" of "<pad>", "<0" of "<0x41>".
_RESERVED_START = r"<[/0]?(?=(s|pad|unk|(extra_id|unused)_\d+|x[0-9A-F]{2})>)"


def write_pretrained(folder: Path, network: Network, search: Search) -> None:
    """Writes the network, with a tokenizer that splits and ends an input as training did.

    Transformers' `generate` then defaults to `search`.
    """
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
            "split_special_tokens": True,
            "padding_side": "right" if isinstance(config, T5Config) else "left",
            "eos_token": tokenizer.id_to_token(vocabulary.end),
            "pad_token": tokenizer.id_to_token(tokens["pad_token_id"]),
        },
    }
    with model_folder.writing(folder) as partial:
        write_tensors(partial / WEIGHTS, tensors)
        (partial / VOCABULARY_FILES[config.family]).write_bytes(vocabulary.proto)
        tokenizer.save(str(partial / TOKENIZER))
        for name, document in documents.items():
            (partial / name).write_text(json.dumps(document, indent=2) + "\n", encoding="utf-8")


def write_tensors(path: Path, tensors: dict[str, np.ndarray]) -> None:
    """Writes a safetensors file for PyTorch, with the permissions of any other new file."""
    path.touch()
    mode = path.stat().st_mode
    try:
        safetensors.numpy.save_file(tensors, path, {"format": "pt"})  # It leaves the mode at 0600.
    except safetensors.SafetensorError as error:  # This is how it reports a full disk.
        raise OSError(str(error)) from error
    path.chmod(mode)


def generation_settings(search: Search) -> dict[str, Any]:
    """Returns the arguments with which Transformers' `generate` makes the same search."""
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
    """Converts a SentencePiece model. Transformers' own conversion would lose the byte pieces."""
    model = ModelProto.FromString(proto)
    scored = [(piece.piece, piece.score) for piece in model.pieces]
    tokenizer = Tokenizer(models.Unigram(scored, UNKNOWN, model.trainer_spec.byte_fallback))
    replacements = model.normalizer_spec.precompiled_charsmap
    unicode = [normalizers.Precompiled(replacements)] if replacements else []
    squeeze = normalizers.Replace(Regex(" {2,}"), " ")
    tokenizer.normalizer = normalizers.Sequence([*unicode, normalizers.Strip(), squeeze])
    # Unlike SentencePiece, this model finds reserved pieces in text, unless the text is cut there.
    cut = pre_tokenizers.Split(Regex(_RESERVED_START), "merged_with_previous")
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence([pre_tokenizers.Metaspace(), cut])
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

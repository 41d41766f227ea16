"""Reads a vocabulary from the files in which Transformers saves a tokenizer."""

import base64
import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from d2t_jax.errors import InputError
from d2t_jax.nn.hugging_face.names import ADDED_TOKENS, TOKENIZER, VOCABULARY_FILES
from d2t_jax.nn.pretrained.subwords import Gpt2Vocabulary, Subwords, T5Vocabulary
from d2t_jax.nn.vocabulary import END, PAD, UNKNOWN, ModelProto, Piece

_SENTINEL = re.compile(r"<extra_id_\d+>")
_PLACEHOLDER = re.compile(r"<(extra_id|unused)_\d+>")
_BYTE = re.compile(r"<0x[0-9A-F]{2}>")
_RESERVED = {PAD: Piece.CONTROL, END: Piece.CONTROL, UNKNOWN: Piece.UNKNOWN}


def read_tokenizer(folder: Path, family: str) -> Subwords:
    """Returns the vocabulary in `folder`, with the tokens that fine-tuning added to it."""
    path = folder / VOCABULARY_FILES[family]
    if not path.exists() and (folder / TOKENIZER).exists():
        path = folder / TOKENIZER
    try:
        if family == "gpt2":
            return Gpt2Vocabulary(path.read_bytes())
        if path.name == TOKENIZER:
            return _from_tokenizer(json.loads(path.read_bytes()))
        vocabulary = T5Vocabulary(path.read_bytes())
        if not (path := folder / ADDED_TOKENS).exists():
            return vocabulary
        added = {index: text for text, index in json.loads(path.read_bytes()).items()}
        return _with_added(ModelProto.FromString(vocabulary.proto), added)
    except (OSError, RuntimeError, ValueError, LookupError, TypeError, AttributeError) as error:
        raise InputError(
            f"{path}: missing or damaged. Save the model's tokenizer to this folder, with "
            "`tokenizer.save_pretrained`."
        ) from error


def _from_tokenizer(document: Mapping[str, Any]) -> T5Vocabulary:
    """Rebuilds the SentencePiece model that a T5's `tokenizer.json` was converted from."""
    unigram, model = document["model"], ModelProto()
    if (unigram["type"], unigram["unk_id"]) != ("Unigram", UNKNOWN):
        raise ValueError("not T5's tokenizer")
    model.normalizer_spec.precompiled_charsmap = _character_map(document["normalizer"] or {})
    added = {token["id"]: token["content"] for token in document["added_tokens"]}
    for index, (text, score) in enumerate(unigram["vocab"]):
        if index > UNKNOWN and index in added and _SENTINEL.fullmatch(text):
            added = dict(enumerate(text for text, _ in unigram["vocab"])) | added
            break
        model.pieces.add(piece=text, score=score, type=_RESERVED.get(index) or _kind(text, score))
    model.trainer_spec.byte_fallback = any(piece.type == Piece.BYTE for piece in model.pieces)
    return _with_added(model, added)


def _kind(text: str, score: float) -> int:
    """Returns a piece's SentencePiece type, which `tokenizer.json` does not record."""
    if _BYTE.fullmatch(text):
        return Piece.BYTE
    if _PLACEHOLDER.fullmatch(text):
        return Piece.CONTROL
    return Piece.NORMAL if score else Piece.USER_DEFINED  # A learned score is never zero.


def _character_map(normalizer: Mapping[str, Any]) -> bytes:
    """Returns SentencePiece's table of Unicode replacements, which is empty if there is none."""
    steps = normalizer.get("normalizers", [normalizer])
    return b"".join(base64.b64decode(step.get("precompiled_charsmap") or "") for step in steps)


def _with_added(model: Any, added: Mapping[int, str]) -> T5Vocabulary:
    """Returns the vocabulary with each added token at its id, as a piece that starts a word.

    T5's sentinels, which only pretraining uses, are left out unless an added token follows them.
    They then hold their ids, and no text is split into them.
    """
    first, known = len(model.pieces), {piece.piece for piece in model.pieces}
    last = max((i for i, text in added.items() if not _SENTINEL.fullmatch(text)), default=0)
    for index in range(first, last + 1):
        text = added.get(index)
        if text is None or _SENTINEL.fullmatch(text):
            model.pieces.add(piece=text or f"<unused_{index}>", type=Piece.CONTROL)
            continue
        piece = "▁" + "▁".join(text.split())
        if piece in known:  # The word has a piece already, which the added token replaces.
            old = next(old for old in model.pieces if old.piece == piece)
            old.piece, old.type = f"<unused_{index}>", Piece.CONTROL
        model.pieces.add(piece=piece, type=Piece.USER_DEFINED)
        known.add(piece)
    return T5Vocabulary(model.SerializeToString())

"""One of this project's vocabularies, as seqio knows one."""

import functools
from collections.abc import Callable, Sequence

import numpy as np
import sentencepiece
import seqio
import tensorflow as tf

from d2t_jax.nn.pretrained.subwords import Subwords
from d2t_jax.nn.vocabulary import ModelProto, Vocabulary


class LazyVocabulary(seqio.SentencePieceVocabulary):
    """Opens nothing until it is used. It calls the code that inference calls, for GPT-2 too.

    It equals a `seqio.SentencePieceVocabulary` of the same model, so that a user's tasks can join
    ours in a mixture. Python asks a subclass first, whichever side of the comparison it is on.
    """

    def __init__(self, open_it: Callable[[], Vocabulary | Subwords]) -> None:
        super().__init__(sentencepiece_model_file="")
        self._open = open_it

    @functools.cached_property
    def _subwords(self) -> Vocabulary | Subwords:
        return self._open()

    def __eq__(self, other: object) -> bool:
        if other is self:
            return True
        return isinstance(other, seqio.SentencePieceVocabulary) and other.sp_model == self.sp_model

    def __str__(self) -> str:
        return f"d2t-jax's vocabulary of {self.vocab_size} pieces"

    @property
    def sp_model(self) -> bytes:
        """The model, serialised as seqio serialises one that it has read. GPT-2's is JSON."""
        if isinstance(self._subwords, Vocabulary):
            return ModelProto.FromString(self._subwords.proto).SerializeToString()
        return self._subwords.proto

    @functools.cached_property
    def tokenizer(self) -> sentencepiece.SentencePieceProcessor:
        return sentencepiece.SentencePieceProcessor(model_proto=self.sp_model)

    @property
    def bos_id(self) -> None:
        return None

    def __hash__(self) -> int:
        return hash(LazyVocabulary)

    @property
    def eos_id(self) -> int:
        return self._subwords.end

    @property
    def unk_id(self) -> None:
        return None

    @property
    def _base_vocab_size(self) -> int:
        return len(self._subwords)

    def _encode(self, text: str) -> list[int]:
        return self._subwords.encode(text)

    def _decode(self, ids: Sequence[int]) -> str:
        size = len(self._subwords)  # A model's embedding has spare rows beyond it.
        return self._subwords.decode([int(index) for index in ids if index < size])

    def _encode_tf(self, text: tf.Tensor) -> tf.Tensor:
        def encode(value: bytes) -> np.ndarray:
            return np.array(self.encode(value.decode()), np.int32)

        return tf.ensure_shape(tf.numpy_function(encode, [text], tf.int32, stateful=False), [None])

    def _decode_tf(self, ids: tf.Tensor) -> tf.Tensor:
        def decode(rows: np.ndarray) -> np.ndarray:
            texts = [self.decode(row.tolist()).encode() for row in rows.reshape(-1, rows.shape[-1])]
            return np.array(texts, object).reshape(rows.shape[:-1])

        return tf.numpy_function(decode, [ids], tf.string, stateful=False)

"""One of this project's vocabularies, as seqio knows one."""

import functools
from collections.abc import Callable, Sequence

import numpy as np
import seqio
import tensorflow as tf

from d2t_jax.nn.pretrained.subwords import Subwords
from d2t_jax.nn.vocabulary import Vocabulary


class LazyVocabulary(seqio.Vocabulary):
    """Opens nothing until it is used. It calls the code that inference calls, for GPT-2 too."""

    def __init__(self, open_it: Callable[[], Vocabulary | Subwords]) -> None:
        super().__init__()
        self._open = open_it

    @functools.cached_property
    def _subwords(self) -> Vocabulary | Subwords:
        return self._open()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, LazyVocabulary) and (
            other is self or other._subwords.proto == self._subwords.proto
        )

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

"""Asks GPT-2 whether an ordinal names an inning (section 3.2), and remembers its answers."""

import contextlib
import functools
import hashlib
import sqlite3
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import platformdirs

from d2t_jax.data.tokens import detokenize
from d2t_jax.errors import InputError
from d2t_jax.nn.arrays import Batch
from d2t_jax.nn.forks import require_unforked
from d2t_jax.nn.hugging_face.reading import read_pretrained
from d2t_jax.nn.pretrained.gpt2 import Gpt2, Gpt2Config
from d2t_jax.nn.pretrained.model import Network

MODEL = "openai-community/gpt2"
_TOP, _ROWS, _CONTEXT = 10, 32, 24


class InningJudge:
    """A `Judge`. It loads the model only for a text that it has never been asked about."""

    def __init__(self, model: str = MODEL) -> None:
        self._model = model

    def __call__(self, contexts: Sequence[str]) -> list[bool]:
        # The weights in a folder may be replaced.
        files = Path(self._model).glob("*.safetensors")
        model = " ".join([self._model, *sorted(str(x.stat().st_mtime_ns) for x in files)])
        keys = [hashlib.sha256(f"{model} {_CONTEXT} {x}".encode()).digest() for x in contexts]
        path = platformdirs.user_cache_path("d2t-jax", ensure_exists=True) / "innings.sqlite"
        try:
            with contextlib.closing(sqlite3.connect(path, timeout=60)) as cache:
                return [rank < _TOP for rank in self._remembered(cache, keys, contexts)]
        except sqlite3.Error as error:
            raise InputError(
                f"{path}: cannot be used ({error}). Make room, or delete it."
            ) from error

    def _remembered(
        self, cache: sqlite3.Connection, keys: Sequence[bytes], contexts: Sequence[str]
    ) -> list[int]:
        cache.execute("CREATE TABLE IF NOT EXISTS ranks (key BLOB PRIMARY KEY, rank INTEGER)")
        query = "SELECT rank FROM ranks WHERE key = ?"
        ranks = [(cache.execute(query, [key]).fetchone() or [None])[0] for key in keys]
        unknown = [index for index, rank in enumerate(ranks) if rank is None]
        for start in range(0, len(unknown), _ROWS):
            chosen = unknown[start : start + _ROWS]
            for index, rank in zip(chosen, self.ranks([contexts[i] for i in chosen]), strict=True):
                ranks[index] = rank
                cache.execute("REPLACE INTO ranks VALUES (?, ?)", [keys[index], rank])
            cache.commit()
        return ranks

    @functools.cached_property
    def _network(self) -> Network:
        network = read_pretrained(self._model)
        return Network(network.config, jax.device_put(network.params), network.vocabulary)

    def ranks(self, contexts: Sequence[str]) -> list[int]:
        """Returns how many next words are likelier than "inning" or "innings", for one batch."""
        require_unforked()
        network, tokens = self._network, np.zeros((_ROWS, _CONTEXT), np.int32)
        segments = np.zeros_like(tokens)
        for row, context in enumerate(contexts):
            ids = network.vocabulary.encode(detokenize(context.split()))[-_CONTEXT:]
            tokens[row, -len(ids) :], segments[row, -len(ids) :] = ids, 1
        words = np.array([network.vocabulary.encode(word)[0] for word in ("inning", "innings")])
        batch = {"tokens": tokens, "segments": segments, "words": words}
        return np.asarray(_ranks(network.config, network.params, batch)).tolist()[: len(contexts)]


@functools.partial(jax.jit, static_argnums=0)
def _ranks(config: Gpt2Config, params: Any, batch: Batch) -> jax.Array:
    apply: Any = Gpt2(config).apply
    logits = apply({"params": params}, batch["tokens"], batch["segments"], method="next_logits")
    return jnp.sum(logits > logits[:, batch["words"]].max(1, keepdims=True), 1)

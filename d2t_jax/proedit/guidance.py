"""Leads a search towards a table's cells, and away from names and numbers that it lacks."""

import re
from collections import defaultdict
from collections.abc import Iterable

import jax.numpy as jnp
import numpy as np
from jax import Array
from jaxtyping import Bool, Float, Int

from d2t_jax.data.tables.table import Table
from d2t_jax.facts.lexicon import OPENERS, Lexicon
from d2t_jax.nn.arrays import Example
from d2t_jax.nn.pretrained.subwords import Subwords, T5Vocabulary
from d2t_jax.nn.search.constraints import LogProbs
from d2t_jax.nn.vocabulary import UNKNOWN
from d2t_jax.proedit.spelling import Respelling

_LONGEST_PIECE = 24
_DIGITS = re.compile(r"\d+")
_CAPITALISED = re.compile(r" \W*([A-Z][^\W\d_]*)\W*")


class Guide:
    """Works out, for each table, the arrays that `guided` reads."""

    def __init__(self, vocabulary: Subwords) -> None:
        self._vocabulary = vocabulary
        # The pieces that only a table can allow, by the start of a name or by their digits.
        self._restricted: dict[str, list[int]] = defaultdict(list)
        for index, piece in enumerate(vocabulary.pieces):
            if digits := _DIGITS.findall(piece):
                self._restricted[max(digits, key=len)].append(index)
            elif name := _CAPITALISED.fullmatch(piece):
                self._restricted[name[1].casefold()].append(index)
        self._free = np.ones(len(vocabulary), bool)
        if isinstance(vocabulary, T5Vocabulary):
            self._free[UNKNOWN] = False
        self._free[[index for group in self._restricted.values() for index in group]] = False

    def __call__(
        self, table: Table, respelling: Respelling, size: int, banned: Iterable[str] = ()
    ) -> Example:
        """Returns the pieces that a table's text may use, and the reward of each wanted one.

        `size` is the input's length, which is the most pieces that can earn a reward. The
        `banned` words are forbidden, with or without a capital, unless the table has them.
        """
        lexicon, allowed = Lexicon(table), self._free.copy()
        words = {*lexicon.words, *OPENERS, *re.findall(r"\w+", respelling.source.casefold())}
        keys = {word[:end] for word in words for end in range(1, _LONGEST_PIECE + 1)}
        for digits in _DIGITS.findall(" ".join([respelling.source, *lexicon.numbers])):
            keys |= {digits[i : i + n] for i in range(len(digits)) for n in range(1, 9)}
        allowed[[index for key in keys for index in self._restricted.get(key, ())]] = True

        for word in {*banned} - set(re.findall(r"\w+", respelling.source.casefold())):
            for ids in map(self._vocabulary.encode, (word, word.capitalize())):
                if len(ids) == 1:  # The first piece of a longer word may also start other words.
                    allowed[ids[0]] = False

        # Each value is worth 1, shared among its pieces.
        worth: dict[int, float] = defaultdict(float)
        for value in (table.title, *(cell.value for cell in table.cells)):
            ids = self._vocabulary.encode(respelling.apply(value))
            ids = [i for i in ids if any(map(str.isalnum, self._vocabulary.pieces[i]))]
            for index in ids:
                worth[index] = max(worth[index], 1 / len(ids))
        pairs = [*((index, 100 * share) for index, share in worth.items()), *[(0, 0)] * size]
        wanted, percent = np.array(pairs[:size], int).T
        return {"allowed": allowed, "wanted": wanted, "percent": percent}


def guided(
    log_probs: LogProbs,
    wanted: Int[Array, "batch source"],
    allowed: Bool[Array, "batch vocabulary"],
    rewards: Float[Array, "batch beam source"],
) -> LogProbs:
    """Adds each wanted piece's reward to its log-probability, and forbids what is not allowed."""
    rows, beams, _ = jnp.indices(rewards.shape, sparse=True)
    log_probs = jnp.where(allowed[:, None], log_probs, -jnp.inf)
    return log_probs.at[rows, beams, wanted[:, None]].add(rewards)

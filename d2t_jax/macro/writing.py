"""The second stage: from a macro plan to its paragraphs."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np

from d2t_jax.decoding.beam import Hypotheses, Search, beam_search
from d2t_jax.macro.arrays import decode_all
from d2t_jax.models.generator import Carry, Generator
from d2t_jax.models.vocabulary import END, PAD, UNKNOWN, Vocabulary
from d2t_jax.training.batches import Batch, bucket


@dataclass(frozen=True, kw_only=True)
class Writing:
    """A trained generator, and how it searches."""

    module: Generator
    params: Any
    vocabulary: Vocabulary
    search: Search

    def __call__(self, sources: Sequence[str], *, copy_only: str = "(?!)") -> list[list[str]]:
        """The texts in each source's beam, best first.

        A piece that matches the pattern `copy_only` can be written only if the source holds it.
        """
        restricted = np.zeros(len(self.vocabulary), bool)
        restricted[self.vocabulary.ids_matching(copy_only)] = True
        examples = [{"inputs": np.array(self.vocabulary.encode(source))} for source in sources]
        decode = functools.partial(_decode, self.module, self.search, self.params, restricted)
        beams = decode_all(decode, examples, _pad_to)
        return [[self.vocabulary.decode(tokens) for tokens in beam] for beam in beams]


def _pad_to(size: int) -> int:
    """One length serves nearly every brief, so that a report compiles one search."""
    return 160 if size <= 160 else bucket(size)


@functools.partial(jax.jit, static_argnums=(0, 1))
def _decode(
    module: Generator, search: Search, params: Any, restricted: jax.Array, batch: Batch
) -> Hypotheses:
    apply: Any = functools.partial(module.apply, {"params": params})
    source = batch["inputs"]
    memory, first = apply(source, method="encode")
    allowed = jnp.tile(~restricted, (len(source), 1))
    allowed = allowed.at[jnp.arange(len(source))[:, None], source].set(True)
    allowed = allowed.at[:, jnp.array([PAD, UNKNOWN])].set(False)

    def step(carry: Carry, previous: jax.Array) -> tuple[jax.Array, Carry]:
        log_probs, carry = apply(memory, carry, previous, method="step")
        return jnp.where(allowed[:, None], log_probs, -jnp.inf), carry

    return beam_search(step, first, search, start=PAD, end=END)

"""The second stage: from a verbalised plan to the texts that could follow from it."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np

from d2t_jax.arrays import Batch, bucket
from d2t_jax.decoding.batched import decode_all
from d2t_jax.decoding.beam import Hypotheses, Search, beam_search
from d2t_jax.devices import Devices
from d2t_jax.models.generator import Carry, Generator
from d2t_jax.models.vocabulary import END, PAD, UNKNOWN, Vocabulary
from d2t_jax.sports.sport import Request

_BRIEF_LENGTHS = (96, 160)


@dataclass(frozen=True, kw_only=True)
class Writing:
    """A trained generator, and how it searches."""

    module: Generator
    params: Any
    vocabulary: Vocabulary
    search: Search
    devices: Devices = field(default_factory=Devices)

    def __call__(self, requests: Sequence[Request], *, copy_only: str = "(?!)") -> list[list[str]]:
        """The texts in each request's beam, best first.

        A piece that matches the pattern `copy_only` can be written only if the source holds it.
        """
        restricted = {*self.vocabulary.ids_matching(copy_only)}
        examples = []
        for source, avoid in requests:
            inputs = self.vocabulary.encode(source)
            words = (ids[0] for ids in map(self.vocabulary.encode, avoid) if len(ids) == 1)
            banned = np.zeros(len(self.vocabulary), bool)
            banned[[PAD, UNKNOWN, *restricted.difference(inputs), *words]] = True
            examples.append({"inputs": np.array(inputs), "banned": banned})
        pad_to = functools.partial(_pad_to, many=len(examples) > 1)
        settings = (self.module, self.search)
        beams = decode_all(
            _decode, settings, self.params, examples, pad_to, end=END, devices=self.devices
        )
        return [[self.vocabulary.decode(tokens) for tokens in beam] for beam in beams]


def _pad_to(size: int, *, many: bool) -> int:
    """For one report a single length serves nearly every brief, so it compiles one search."""
    lengths = _BRIEF_LENGTHS if many else _BRIEF_LENGTHS[-1:]
    return next((length for length in lengths if size <= length), bucket(size))


def _decode(module: Generator, search: Search, params: Any, batch: Batch) -> Hypotheses:
    apply: Any = functools.partial(module.apply, {"params": params})
    memory, first = apply(batch["inputs"], method="encode")
    banned = batch["banned"][:, None, : module.vocabulary_size] > 0

    def step(carry: Carry, previous: jax.Array) -> tuple[jax.Array, Carry]:
        log_probs, carry = apply(memory, carry, previous, method="step")
        return jnp.where(banned, -jnp.inf, log_probs), carry

    return beam_search(step, first, search, start=PAD, end=END)

"""The second stage: from a verbalised plan to the texts that could follow from it."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np

from d2t_jax.nn.arrays import Batch, Example
from d2t_jax.nn.devices import Devices
from d2t_jax.nn.kernels.packed import pack
from d2t_jax.nn.lstm.generator import Carry, Generator
from d2t_jax.nn.prepared import multiplying_by, packed_layers
from d2t_jax.nn.search.batched import decode_all
from d2t_jax.nn.search.beam import Hypotheses, Search, beam_search
from d2t_jax.nn.vocabulary import END, PAD, UNKNOWN, Vocabulary

_BRIEF_LENGTHS = (32, 80, 160)
_AT_EACH_STEP = r"(decoder(/project)?|query|combine|words)/kernel"


@dataclass(frozen=True, kw_only=True)
class Writing:
    """A trained generator, and how it searches."""

    module: Generator
    params: Any
    vocabulary: Vocabulary
    search: Search
    devices: Devices = field(default_factory=Devices)

    def __call__(
        self, sources: Sequence[str], *, copy_only: str = "(?!)", never: str = "(?!)"
    ) -> list[list[str]]:
        """Returns the texts in each source's beam, best first.

        A piece that matches the pattern `copy_only` can be written only if the source holds it,
        and one that matches `never` cannot be written at all.
        """
        restricted, examples = _matching(self.vocabulary, copy_only), []
        for source in sources:
            inputs, banned = self.vocabulary.encode(source), restricted.copy()
            banned[inputs] = False
            banned |= _matching(self.vocabulary, never)
            banned[[PAD, UNKNOWN]] = True
            examples.append({"inputs": np.array(inputs), "banned": banned})
        beams = search_all(self.module, self.params, examples, self.search, self.devices)
        return [[self.vocabulary.decode(tokens) for tokens in beam] for beam in beams]


@functools.lru_cache(8)
def _matching(vocabulary: Vocabulary, pattern: str) -> np.ndarray:
    return np.isin(np.arange(len(vocabulary)), vocabulary.ids_matching(pattern))


def search_all(
    module: Generator,
    params: Any,
    examples: Sequence[Example],
    search: Search,
    devices: Devices = Devices(),
) -> list[list[list[int]]]:
    """Returns the finished hypotheses for each example's `inputs`, without its `banned` pieces."""
    pad_to = functools.partial(_pad_to, many=len(examples) > 1)
    rows: Sequence[int] = (8, 32) if len(examples) > 1 else (1,)
    if search.max_length > _BRIEF_LENGTHS[-1]:
        # Whole reports take longer to write than to compile for: no spare rows, and two batches.
        rows = range(1, min(16, max(1, -(-len(examples) // (2 * devices.data)))) + 1)
    settings = (module, search)
    return decode_all(_decode, settings, params, examples, pad_to, rows, end=END, devices=devices)


def _pad_to(size: int, *, many: bool) -> int:
    """Returns the length to which a source is padded.

    For one report a single length serves nearly every brief, so it compiles one search.
    """
    lengths = _BRIEF_LENGTHS if many else _BRIEF_LENGTHS[-1:]
    step = max(128, (1 << size.bit_length()) // 8)
    return next((length for length in lengths if size <= length), -(-size // step) * step)


def _decode(module: Generator, search: Search, params: Any, batch: Batch) -> Hypotheses:
    apply: Any = functools.partial(module.apply, {"params": params})
    memory, first = apply(batch["inputs"], method="encode")
    # A search for one sentence is too short to repay the packing.
    layers = packed_layers(params, _AT_EACH_STEP) if search.max_length > _BRIEF_LENGTHS[-1] else {}
    if layers:
        memory = memory._replace(packed=(pack(memory.states.mT), pack(memory.states)))
    banned = batch["banned"][:, None, : module.vocabulary_size] > 0

    def step(carry: Carry, previous: jax.Array) -> tuple[jax.Array, Carry]:
        with multiplying_by(layers):
            log_probs, carry = apply(memory, carry, previous, method="step")
        return jnp.where(banned, -jnp.inf, log_probs), carry

    return beam_search(step, first, search, start=PAD, end=END)

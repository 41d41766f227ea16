"""The second stage: a beam search for the likeliest texts of a verbalised plan (section 4.3)."""

import functools
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np

from d2t_jax.macro.architectures import AnyGenerator, generator_inputs
from d2t_jax.nn.arrays import Batch, Example
from d2t_jax.nn.devices import Devices
from d2t_jax.nn.prepared import multiplying_by, packed_layers
from d2t_jax.nn.search.batched import decode_all
from d2t_jax.nn.search.beam import Hypotheses, Search
from d2t_jax.nn.search.sampling import decode
from d2t_jax.nn.search.variety import Variety
from d2t_jax.nn.vocabulary import END, PAD, TAG, UNKNOWN, Vocabulary

_BRIEF_LENGTHS = (32, 80, 160)  # The lengths to which short sources are padded.
_AT_EACH_STEP = r"(decoder(_\d+)?(/project)?|query|combine|words)/kernel"
_NOTHING = "(?!)"  # This pattern matches no piece.


@dataclass(frozen=True, kw_only=True)
class Writing:
    """A trained generator, and how it searches."""

    module: AnyGenerator
    params: Any
    vocabulary: Vocabulary
    search: Search
    devices: Devices = field(default_factory=Devices)
    variety: Variety = field(default_factory=Variety)

    def __call__(
        self, sources: Sequence[str], *, tags: str, copy_only: str = _NOTHING
    ) -> list[list[str]]:
        """Returns the texts in each source's beam, best first.

        Args:
            sources: What the generator reads.
            tags: A pattern for the tags that a text may hold. Any other, such as <PTS>, is banned,
                since the generator could copy it from its source.
            copy_only: A pattern for the pieces that a text may hold only if its source does.
        """
        never = _matching(self.vocabulary, f"(?!{tags}){TAG}").copy()
        never[[PAD, UNKNOWN]] = True
        examples = []
        for source in sources:
            pieces = self.vocabulary.encode(source)
            absent = _matching(self.vocabulary, copy_only).copy()
            absent[pieces] = False
            inputs = generator_inputs(self.module.config, pieces, self.vocabulary)
            examples.append(self.variety.seeded({"inputs": inputs, "banned": absent | never}))
        search = self.variety.widened(self.search)
        beams = search_all(self.module, self.params, examples, search, self.devices)
        return [[self.vocabulary.decode(tokens) for tokens in beam] for beam in beams]


@functools.lru_cache(8)
def _matching(vocabulary: Vocabulary, pattern: str) -> np.ndarray:
    return np.isin(np.arange(len(vocabulary)), vocabulary.ids_matching(pattern))


def search_all(
    module: AnyGenerator,
    params: Any,
    examples: Sequence[Example],
    search: Search,
    devices: Devices = Devices(),
) -> list[list[list[int]]]:
    """Returns the finished hypotheses for each example's `inputs`, without its `banned` pieces."""
    pad_to: Callable[[int], int] = functools.partial(_pad_sequence, many=len(examples) > 1)
    if any(example["inputs"].ndim > 1 for example in examples):
        pad_to = _pad_table
    rows: Sequence[int] = (8, 32) if len(examples) > 1 else (1,)
    if search.max_length > _BRIEF_LENGTHS[-1]:
        # Whole reports take longer to write than to compile for. So no row is spare, and there are
        # at least two batches, which can run side by side.
        half = math.ceil(len(examples) / (2 * devices.data))
        rows = range(1, min(16, max(1, half)) + 1)
    settings = (module, search)
    return decode_all(_decode, settings, params, examples, pad_to, rows, end=END, devices=devices)


def _pad_sequence(size: int, *, many: bool) -> int:
    """Returns the length to which a source is padded.

    For one report a single length serves nearly every brief, so it compiles one search.
    """
    lengths = _BRIEF_LENGTHS if many else _BRIEF_LENGTHS[-1:]
    step = max(128, (1 << size.bit_length()) // 8)
    return next((length for length in lengths if size <= length), math.ceil(size / step) * step)


def _pad_table(size: int) -> int:
    """Returns the size to which an axis of a table of records is padded."""
    return math.ceil(size / 8) * 8


def _decode(module: AnyGenerator, search: Search, params: Any, batch: Batch) -> Hypotheses:
    apply: Any = functools.partial(module.apply, {"params": params})
    memory, first = apply(batch["inputs"], method="encode")
    # A search for one sentence is too short to repay the packing.
    layers = packed_layers(params, _AT_EACH_STEP) if search.max_length > _BRIEF_LENGTHS[-1] else {}
    if layers:
        memory = memory.for_long_search()
    banned = batch["banned"][:, None, : module.vocabulary_size] > 0

    def step(carry: Any, previous: jax.Array) -> tuple[jax.Array, Any]:
        with multiplying_by(layers):
            log_probs, carry = apply(memory, carry, previous, method="step")
        return jnp.where(banned, -jnp.inf, log_probs), carry

    return decode(step, first, search, batch, start=PAD, end=END)

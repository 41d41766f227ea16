"""What a model reads of a table, and which references it learns from."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np

from d2t_jax.data.tables.table import Table
from d2t_jax.metrics.tables import coverage
from d2t_jax.nn.arrays import Example
from d2t_jax.nn.pretrained.subwords import Subwords
from d2t_jax.nn.vocabulary import Vocabulary
from d2t_jax.proedit.linearise import TAGS, Style, linearise
from d2t_jax.proedit.parts import SEPARATOR

SYMBOLS = (SEPARATOR, *TAGS)  # Each is one piece of a tuned model's vocabulary.

References = Literal["all", "fullest", "first"]


@dataclass(frozen=True, kw_only=True)
class TableEncoding:
    """How tables and references become a model's examples. The defaults are the paper's.

    Attributes:
        input_length: Longer inputs are cut to this many tokens, the end symbol included.
        target_length: Likewise for the targets of training.
        references: Learn from each different reference of a table, only from the one that
            covers most of its cells, or only from the first.
    """

    style: Style = "brackets"
    input_length: int = 512
    target_length: int = 512
    references: References = "all"

    def __post_init__(self) -> None:
        if min(self.input_length, self.target_length) < 2:
            raise ValueError("input_length and target_length must be at least 2")
        if self.references not in (names := get_args(References)):
            raise ValueError(f"references must be one of {names}, not {self.references!r}")

    def source(self, table: Table) -> str:
        """Returns the line that the model reads for a table."""
        return linearise(table, self.style)

    def targets(self, table: Table) -> list[str]:
        """Returns the references of a table that the model learns from."""
        texts = list(dict.fromkeys(" ".join(text.split()) for text in table.references))
        if self.references == "all" or not texts:
            return texts
        if self.references == "first":
            return texts[:1]
        return [max(texts, key=lambda text: (coverage(table, text), -len(text)))]


def example_of(vocabulary: Vocabulary | Subwords, source: str, target: str) -> Example:
    """Returns the ids of a source and its target, each with the end symbol."""
    sides = {"inputs": source, "targets": target}
    return {side: np.array([*vocabulary.encode(x), vocabulary.end]) for side, x in sides.items()}


def shortened(examples: Sequence[Example], encoding: TableEncoding) -> tuple[list[Example], str]:
    """Returns the examples within the encoding's lengths, and a sentence on how many were cut."""
    limits = {"inputs": encoding.input_length, "targets": encoding.target_length}
    counts = " and ".join(
        f"{sum(len(example[side]) > limit for example in examples)} {side} cut at {limit}"
        for side, limit in limits.items()
    )
    kept: list[Example] = [
        {side: np.array(cut(example[side].tolist(), limit)) for side, limit in limits.items()}
        for example in examples
    ]
    return kept, f"{len(examples)} examples; {counts} tokens."


def cut(ids: Sequence[int], length: int) -> list[int]:
    """Returns at most `length` ids. The last, which is the end symbol, stays."""
    return [*ids[:-1][: length - 1], ids[-1]]

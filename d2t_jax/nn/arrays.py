"""Examples of any lengths as arrays of a few shapes."""

from collections.abc import Mapping, Sequence

import numpy as np

Example = Mapping[str, np.ndarray]
Batch = dict[str, np.ndarray]


def bucket(size: int, least: int = 8) -> int:
    """The next of 8, 12, 16, 24, 32, 48 and so on. Few shapes mean few compilations."""
    while least < size:
        least = least * 3 // 2 if least.bit_count() == 1 else least * 4 // 3
    return least


def matrix(rows: Sequence[Sequence[int]]) -> np.ndarray:
    """Rows of any lengths, padded with zeros."""
    padded = np.zeros((len(rows), max(1, *map(len, rows))), np.int32)
    for target, row in zip(padded, rows, strict=True):
        target[: len(row)] = row
    return padded


def largest(examples: Sequence[Example]) -> dict[str, Sequence[int]]:
    """The smallest shapes that hold every example."""
    return {name: np.max([x[name].shape for x in examples], 0).tolist() for name in examples[0]}


def stack(examples: Sequence[Example], rows: int, shapes: Mapping[str, Sequence[int]]) -> Batch:
    """The examples, padded with zeros to `shapes` and to `rows` rows."""
    batch = {name: np.zeros((rows, *shape), np.int32) for name, shape in shapes.items()}
    for row, example in enumerate(examples):
        for name, array in example.items():
            place: tuple[int | slice, ...] = (row, *map(slice, array.shape))
            batch[name][place] = array
    return batch


def fill_rows(batch: Batch, multiple: int) -> Batch:
    """The batch, with rows of zeros added until `multiple` divides their number."""
    return {
        name: np.pad(x, [(0, -len(x) % multiple)] + [(0, 0)] * (x.ndim - 1))
        for name, x in batch.items()
    }

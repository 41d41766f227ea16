"""Padded batches whose order depends only on the seed and the step."""

import itertools
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

Example = Mapping[str, np.ndarray]
Batch = dict[str, np.ndarray]


def bucket(size: int, least: int = 8) -> int:
    """The next of 8, 12, 16, 24, 32, 48 and so on. Few shapes mean few compilations."""
    while least < size:
        least = least * 3 // 2 if least.bit_count() == 1 else least * 4 // 3
    return least


def stack(examples: Sequence[Example], rows: int, shapes: Mapping[str, Sequence[int]]) -> Batch:
    """The examples, padded with zeros to `shapes` and to `rows` rows."""
    batch = {name: np.zeros((rows, *shape), np.int32) for name, shape in shapes.items()}
    for row, example in enumerate(examples):
        for name, array in example.items():
            batch[name][row][tuple(map(slice, array.shape))] = array
    return batch


class Batches:
    """Batches of similar examples, in at most `groups` squared shapes.

    Examples are split into `groups` by the size of their inputs, and each of those again by the
    length of their targets. A group is padded to its own largest example.
    """

    def __init__(self, examples: Sequence[Example], *, size: int, groups: int, seed: int) -> None:
        self._examples, self._size, self._seed = examples, size, seed
        groups = max(1, min(groups, int((len(examples) / (4 * size)) ** 0.5)))
        inputs = np.array([sum(a.size for n, a in e.items() if n != "targets") for e in examples])
        targets = np.array([example["targets"].size for example in examples])
        self._groups = [
            members
            for part in _split(np.arange(len(examples)), inputs, groups)
            for members in _split(part, targets, groups)
        ]
        self._shapes = [
            {name: np.max([examples[i][name].shape for i in members], 0) for name in examples[0]}
            for members in self._groups
        ]

    def __len__(self) -> int:
        """Batches in one pass."""
        return sum(-(-len(members) // self._size) for members in self._groups)

    def __iter__(self) -> Iterator[Batch]:
        """One pass."""
        return itertools.islice(self.from_step(0), len(self))

    def from_step(self, step: int) -> Iterator[Batch]:
        """Endless shuffled passes, starting at the batch of that step."""
        first, skip = divmod(step, len(self))
        for epoch in itertools.count(first):
            random = np.random.default_rng([self._seed, epoch])
            chosen = [
                (members[start : start + self._size], shapes)
                for members, shapes in zip(
                    map(random.permutation, self._groups), self._shapes, strict=True
                )
                for start in range(0, len(members), self._size)
            ]
            for index in random.permutation(len(chosen))[skip if epoch == first else 0 :]:
                members, shapes = chosen[index]
                yield stack([self._examples[i] for i in members], self._size, shapes)


def _split(members: np.ndarray, sizes: np.ndarray, parts: int) -> list[np.ndarray]:
    """Parts of rising size. The later are smaller, because sizes have a long tail."""
    ordered = members[np.argsort(sizes[members], kind="stable")]
    shares = 1 - (1 - np.arange(1, parts) / parts) ** 2
    return [part for part in np.split(ordered, (shares * len(ordered)).astype(int)) if len(part)]

"""Padded batches whose order depends only on the seed and the step."""

import copy
import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from d2t_jax.nn.arrays import Batch, Example, largest, stack


class Group(NamedTuple):
    """The examples that share batches of one shape."""

    members: np.ndarray
    rows: int
    shapes: Mapping[str, Sequence[int]]


class Batches:
    """Shuffled batches, each of one group's examples."""

    def __init__(self, examples: Sequence[Example], groups: Sequence[Group], *, seed: int) -> None:
        self._examples, self._groups, self._seed = examples, groups, seed
        self._index, self._count = 0, 1

    def shard(self, index: int, count: int) -> "Batches":
        """Returns the same batches, with only the rows of one process among `count`."""
        own = copy.copy(self)
        own._index, own._count = index, count
        return own

    def __len__(self) -> int:
        """Returns the count of batches in one pass."""
        return sum(math.ceil(len(group.members) / group.rows) for group in self._groups)

    def __iter__(self) -> Iterator[Batch]:
        """Yields the batches of one pass."""
        return itertools.islice(self.from_step(0), len(self))

    def from_step(self, step: int) -> Iterator[Batch]:
        """Yields endless shuffled passes, starting at the batch of that step."""
        first, skip = divmod(step, len(self))
        for members, group in itertools.islice(self._chosen(first), skip, None):
            yield self._stacked(members, group)

    def windows_from_step(self, step: int, size: int) -> Iterator[Batch]:
        """Yields the same batches with their targets cut into windows of `size`, a step each.

        A window's `previous` holds the token before it, or padding at the start of the targets.
        """
        for members, group in self._chosen(0):
            longest = max(len(self._examples[index]["targets"]) for index in members)
            starts = range(0, longest, size)
            if step < len(starts):
                batch = self._stacked(members, group)
                targets = np.pad(batch["targets"], ((0, 0), (1, size)))
                for start in starts[step:]:
                    window = targets[:, start + 1 : start + 1 + size]
                    yield {**batch, "targets": window, "previous": targets[:, start]}
            step = max(0, step - len(starts))

    def _chosen(self, first_pass: int) -> Iterator[tuple[np.ndarray, Group]]:
        """Yields the members of each batch, endlessly, with their group."""
        for epoch in itertools.count(first_pass):
            random = np.random.default_rng([self._seed, epoch])
            orders = [random.permutation(group.members) for group in self._groups]
            chosen = [
                (members[start : start + group.rows], group)
                for members, group in zip(orders, self._groups, strict=True)
                for start in range(0, len(members), group.rows)
            ]
            yield from (chosen[index] for index in random.permutation(len(chosen)))

    def _stacked(self, members: np.ndarray, group: Group) -> Batch:
        rows = math.ceil(group.rows / self._count)
        own = members[self._index * rows :][:rows]
        return stack([self._examples[i] for i in own], rows, group.shapes)


def padded(examples: Sequence[Example], *, size: int, groups: int, seed: int) -> Batches:
    """Returns batches of `size` similar examples, in at most `groups` squared shapes.

    Examples are split into `groups` by the size of their inputs, and each of those again by the
    length of their targets. A group is padded to its own largest example.
    """
    groups = max(1, min(groups, int((len(examples) / (4 * size)) ** 0.5)))
    inputs = np.array([sum(a.size for n, a in e.items() if n != "targets") for e in examples])
    targets = np.array([example["targets"].size for example in examples])
    alike = [
        Group(members, size, largest([examples[i] for i in members]))
        for part in _split(np.arange(len(examples)), inputs, groups)
        for members in _split(part, targets, groups)
    ]
    return Batches(examples, alike, seed=seed)


def _split(members: np.ndarray, sizes: np.ndarray, parts: int) -> list[np.ndarray]:
    """Returns parts of rising size. The later are smaller, because sizes have a long tail."""
    ordered = members[np.argsort(sizes[members], kind="stable")]
    shares = 1 - (1 - np.arange(1, parts) / parts) ** 2
    return [part for part in np.split(ordered, (shares * len(ordered)).astype(int)) if len(part)]

"""A seqio source over prepared records, which shards and shuffles them by example."""

from collections.abc import Callable, Sequence
from typing import Any

import seqio
import tensorflow as tf

_SHUFFLED = 200_000  # Examples at once: all of ToTTo's.


class LocalSource(seqio.DataSource):
    """Shuffles a whole split. With seqio's buffer of 1,000, each restart would begin alike.

    Args:
        in_order: Returns a split's examples, in the order of their file.
        splits: Returns the splits that the corpus's folder has.
    """

    def __init__(
        self, in_order: Callable[[str], tf.data.Dataset], splits: Callable[[], Sequence[str]]
    ) -> None:
        super().__init__(splits=())
        self._in_order, self._find_splits = in_order, splits
        self._sizes: dict[str, int] = {}

    @property
    def splits(self) -> Sequence[str]:
        return self._find_splits()

    @property
    def supports_arbitrary_sharding(self) -> bool:
        return True

    def list_shards(self, split: str) -> list[str]:
        return [split]

    def num_input_examples(self, split: str) -> int:
        """Returns the size of a split, which is counted on first use."""
        if split not in self._sizes:
            self._sizes[split] = int(self._in_order(split).reduce(0, lambda count, _: count + 1))
        return self._sizes[split]

    def get_dataset(
        self,
        split: str = "train",
        shuffle: bool = True,
        seed: int | None = None,
        shard_info: seqio.ShardInfo | None = None,
        **unused: Any,
    ) -> tf.data.Dataset:
        examples = self._in_order(split)
        if shard_info:  # First, so that shards never overlap, whatever their seeds.
            examples = examples.shard(shard_info.num_shards, shard_info.index)
        return examples.shuffle(_SHUFFLED, seed) if shuffle else examples

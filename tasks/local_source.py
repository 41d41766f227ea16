"""A seqio source over prepared records, which shards and shuffles them by example."""

from collections.abc import Callable
from typing import Any

import seqio

from d2t_jax.tasks.local_builder import SPLITS

_SHUFFLED = 200_000  # Examples at once: all of ToTTo's.


class LocalSource(seqio.DataSource):
    """seqio's own buffer holds 1,000, so each restart would begin with the same few examples."""

    def __init__(self, in_order: Callable[[str], Any]) -> None:
        super().__init__(splits=SPLITS)
        self._in_order = in_order

    @property
    def supports_arbitrary_sharding(self) -> bool:
        return True

    def list_shards(self, split: str) -> list[str]:
        return [split]

    def get_dataset(
        self,
        split: str = "train",
        shuffle: bool = True,
        seed: int | None = None,
        shard_info: seqio.ShardInfo | None = None,
        **unused: Any,
    ) -> Any:
        examples = self._in_order(split)
        if shard_info:  # First, so that shards never overlap, whatever their seeds.
            examples = examples.shard(shard_info.num_shards, shard_info.index)
        return examples.shuffle(_SHUFFLED, seed) if shuffle else examples

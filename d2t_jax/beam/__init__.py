"""Apache Beam transforms that write and check texts on many machines. They need the extra `beam`.

    with beam.Pipeline(runner="FnApiRunner") as pipeline:
        games = pipeline | Read("games/*.json")
        recaps = games.good | Generate()
        checked = recaps.good | Check()

Each transform gives `Results`: the items that went through, and a row for each one that did not.
"""

from d2t_jax.beam.items import Item, Results
from d2t_jax.beam.reading import Read
from d2t_jax.beam.transforms import Check, Generate

__all__ = ["Check", "Generate", "Item", "Read", "Results"]

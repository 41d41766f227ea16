"""Runs a search over any number of examples, in batches of a few shapes."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any

import numpy as np

from d2t_jax.nn.arrays import Example, largest, stack
from d2t_jax.nn.devices import Devices
from d2t_jax.nn.search.beam import Hypotheses


def decode_all(
    search: Callable[..., Hypotheses],
    settings: tuple[Hashable, ...],
    params: Any,
    examples: Sequence[Example],
    pad_to: Callable[[int], int],
    rows: Sequence[int],
    *,
    end: int,
    devices: Devices,
) -> list[list[list[int]]]:
    """Returns each example's finished hypotheses, best first and without the end symbol.

    `search` takes the settings, the parameters and a batch. `rows` lists the sizes that a batch may
    have on each device, rising; `pad_to` gives the length of each other axis.
    """
    counts = [min(count, devices.batch_size or count) * devices.data for count in rows]
    # A batch lasts as long as its slowest row, and inputs of a size take about as long.
    sizes = [sum(array.size for array in example.values()) for example in examples]
    order = sorted(range(len(examples)), key=lambda index: -sizes[index])
    jobs = [order[start : start + counts[-1]] for start in range(0, len(order), counts[-1])]

    def run(chosen: list[int]) -> Hypotheses:
        longest = largest([examples[index] for index in chosen])
        shapes = {name: tuple(map(pad_to, shape)) for name, shape in longest.items()}
        size = min(count for count in counts if count >= len(chosen))
        # Spare rows repeat an example, since an empty row might never reach its end.
        filled = [examples[index] for index in (chosen * size)[:size]]
        return devices.map_rows(search, settings, params, stack(filled, size, shapes))

    results: list[list[list[int]]] = [[] for _ in examples]
    with devices.workers() as pool:
        for chosen, found in zip(jobs, pool.map(run, jobs), strict=True):
            for index, beams, scores in zip(chosen, found.tokens, found.scores, strict=False):
                finished = beams[np.isfinite(scores)].tolist()
                results[index] = [tokens[: tokens.index(end)] for tokens in finished]
    return results

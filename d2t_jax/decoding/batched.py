"""Runs a search over any number of examples, in batches of a few shapes."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np

from d2t_jax.arrays import Example, stack
from d2t_jax.decoding.beam import Hypotheses
from d2t_jax.devices import Devices


def decode_all(
    search: Callable[..., Hypotheses],
    settings: tuple[Hashable, ...],
    params: Any,
    examples: Sequence[Example],
    pad_to: Callable[[int], int],
    rows: int = 16,
    *,
    end: int,
    devices: Devices,
) -> list[list[list[int]]]:
    """Each example's finished hypotheses, best first and without the end symbol.

    `search` takes the settings, the parameters and a batch. Examples that `pad_to` gives the same
    shapes share batches of `rows` for each device. What is left over gets one or four for each,
    if that is enough.
    """
    counts = [count * devices.data for count in (1, 4, rows)]
    groups = defaultdict(list)
    # A batch lasts as long as its slowest row, and inputs of a size take about as long.
    sizes = [sum(array.size for array in example.values()) for example in examples]
    for index in sorted(range(len(examples)), key=sizes.__getitem__):
        example = examples[index]
        groups[tuple((k, tuple(map(pad_to, v.shape))) for k, v in example.items())].append(index)
    jobs = [
        (indices[start : start + counts[-1]], dict(shapes))
        for shapes, indices in groups.items()
        for start in range(0, len(indices), counts[-1])
    ]

    def run(job: tuple[list[int], dict[str, tuple[int, ...]]]) -> Hypotheses:
        chosen, shapes = job
        size = min(count for count in counts if count >= len(chosen))
        # Spare rows repeat an example, since an empty row might never reach its end.
        filled = [examples[index] for index in (chosen * size)[:size]]
        return devices.map_rows(search, settings, params, stack(filled, size, shapes))

    results: list[list[list[int]]] = [[] for _ in examples]
    # One search's steps are too small to keep two cores busy. But devices that work together
    # must all take the batches in one order.
    with ThreadPoolExecutor(2 if devices == Devices() else 1) as pool:
        for (chosen, _), found in zip(jobs, pool.map(run, jobs), strict=True):
            for index, beams, scores in zip(chosen, found.tokens, found.scores, strict=False):
                finished = beams[np.isfinite(scores)].tolist()
                results[index] = [tokens[: tokens.index(end)] for tokens in finished]
    return results

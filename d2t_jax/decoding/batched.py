"""Runs a search over any number of examples, in batches of a few shapes."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

import jax
import numpy as np

from d2t_jax.arrays import Batch, Example, stack
from d2t_jax.decoding.beam import Hypotheses


def decode_all(
    decode: Callable[[Batch], Hypotheses],
    examples: Sequence[Example],
    pad_to: Callable[[int], int],
    rows: int = 16,
    *,
    end: int,
) -> list[list[list[int]]]:
    """Each example's finished hypotheses, best first and without the end symbol.

    Examples that `pad_to` gives the same shapes share batches of `rows`. Up to four that are left
    over get a batch of four, and a lone one goes alone.
    """
    groups = defaultdict(list)
    # A batch lasts as long as its slowest row, and inputs of a size take about as long.
    sizes = [sum(array.size for array in example.values()) for example in examples]
    for index in sorted(range(len(examples)), key=sizes.__getitem__):
        example = examples[index]
        groups[tuple((k, tuple(map(pad_to, v.shape))) for k, v in example.items())].append(index)
    jobs = [
        (indices[start : start + rows], dict(shapes))
        for shapes, indices in groups.items()
        for start in range(0, len(indices), rows)
    ]

    def run(job: tuple[list[int], dict[str, tuple[int, ...]]]) -> Hypotheses:
        chosen, shapes = job
        size = min(size for size in (1, 4, rows) if size >= len(chosen))
        # Spare rows repeat an example, since an empty row might never reach its end.
        filled = [examples[index] for index in (chosen * size)[:size]]
        return jax.device_get(decode(stack(filled, size, shapes)))

    results: list[list[list[int]]] = [[] for _ in examples]
    # One search's steps are too small to keep two cores busy.
    with ThreadPoolExecutor(2) as pool:
        for (chosen, _), found in zip(jobs, pool.map(run, jobs), strict=True):
            for index, beams, scores in zip(chosen, found.tokens, found.scores, strict=False):
                finished = beams[np.isfinite(scores)].tolist()
                results[index] = [tokens[: tokens.index(end)] for tokens in finished]
    return results

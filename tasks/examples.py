"""A task's split as the NumPy examples that the trainer batches. Nothing is cut to a length."""

import json
from collections.abc import Iterator
from typing import Any

import numpy as np
import seqio

from d2t_jax.arrays import Example
from d2t_jax.macro.arrays import planner_arrays
from d2t_jax.tasks.rotowire_builder import SEPARATOR


def for_planner(task: seqio.Task, split: str) -> list[Example]:
    """Here, and so in training only, the gold paragraph plans join the candidates."""
    encode = task.output_features["inputs"].vocabulary.encode
    (separator,) = encode(SEPARATOR)
    examples: list[Example] = []
    for row in _rows(task, split):
        tokens = np.array([separator, *row["inputs"], *encode(row["gold_inputs"].decode())])
        units = [unit[1:] for unit in np.split(tokens, np.flatnonzero(tokens == separator)[1:])]
        members = json.loads(row["choices"])["members"]
        examples.append({**planner_arrays(units, members), "targets": row["targets"]})
    return examples


def for_generator(task: seqio.Task, split: str) -> list[Example]:
    return [{"inputs": row["inputs"], "targets": row["targets"]} for row in _rows(task, split)]


def for_tuning(mixture: seqio.Mixture, split: str, seed: int) -> list[Example]:
    """The mixture's tasks at their rates, as the fewest examples that leave none out."""
    parts = [for_generator(task, split) for task in mixture.tasks]
    rates = np.array([mixture.get_rate(task) for task in mixture.tasks])
    counts = np.rint(rates * (list(map(len, parts)) / rates).max()).astype(int)
    random = np.random.default_rng(seed)
    return [
        part[index]
        for part, count in zip(parts, counts, strict=True)
        for index in np.sort(np.resize(random.permutation(len(part)), count))
    ]


def _rows(task: seqio.Task, split: str) -> Iterator[dict[str, Any]]:
    return task.get_dataset(sequence_length=None, split=split, shuffle=False).as_numpy_iterator()

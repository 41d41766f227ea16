"""A task's split as the NumPy examples that the trainer batches. Nothing is cut to a length."""

import json
from typing import Any

import numpy as np
import seqio
import tensorflow as tf

from d2t_jax.macro.arrays import planner_arrays
from d2t_jax.macro.task_records import SEPARATOR
from d2t_jax.nn.arrays import Example


def for_planner(task: seqio.Task, split: str, *, plain: bool = False) -> list[Example]:
    """Returns the planner's examples. Only here do gold paragraph plans join the candidates."""
    encode = task.output_features["inputs"].vocabulary.encode
    (separator,) = encode(SEPARATOR)
    examples: list[Example] = []
    for row in _dataset(task, split).as_numpy_iterator():
        tokens = np.concatenate([[separator], row["inputs"], encode(row["gold_inputs"].decode())])
        members = json.loads(row["choices"])["members"]
        units = [unit[1:] for unit in np.split(tokens, np.flatnonzero(tokens == separator)[1:])]
        examples.append({**planner_arrays(units, members, plain=plain), "targets": row["targets"]})
    return examples


def for_generator(task: seqio.Task, split: str) -> list[Example]:
    """Returns a split's `inputs` and `targets`. They leave TensorFlow in batches, for speed."""
    sides = ("inputs", "targets")
    pairs = _dataset(task, split).map(lambda row: [(row[x], tf.size(row[x])) for x in sides])
    return [
        {
            side: ids[row, : sizes[row]].copy()
            for side, (ids, sizes) in zip(sides, batch, strict=True)
        }
        for batch in pairs.padded_batch(256).as_numpy_iterator()
        for row in range(len(batch[0][1]))
    ]


def for_tuning(mixture: seqio.Mixture, split: str, seed: int) -> list[Example]:
    """Returns the mixture's tasks at their rates, as the fewest examples that leave none out."""
    parts = [for_generator(task, split) for task in mixture.tasks]
    rates = np.array([mixture.get_rate(task) for task in mixture.tasks])
    counts = np.rint(rates * (list(map(len, parts)) / rates).max()).astype(int)
    random = np.random.default_rng(seed)
    return [
        part[index]
        for part, count in zip(parts, counts, strict=True)
        for index in np.sort(np.resize(random.permutation(len(part)), count))
    ]


def _dataset(task: seqio.Task, split: str) -> Any:
    return task.get_dataset(sequence_length=None, split=split, shuffle=False)

"""A task's split as the NumPy examples that the trainer batches. Nothing is cut to a length."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import seqio

from d2t_jax.arrays import Batch, Example
from d2t_jax.macro.arrays import matrix, planner_arrays
from d2t_jax.tasks.game_builders import SEPARATOR


class _PlannerExample(Mapping[str, np.ndarray]):
    """Pads its units only when they are read. Padded, the paper's would take gigabytes for MLB."""

    def __init__(self, arrays: Batch, tokens: np.ndarray, separator: int) -> None:
        self._arrays, self._tokens = arrays, tokens
        self._starts = np.flatnonzero(tokens == separator)[1:]

    def __getitem__(self, name: str) -> np.ndarray:
        if name != "units":
            return self._arrays[name]
        return matrix([unit[1:] for unit in np.split(self._tokens, self._starts)])

    def __iter__(self) -> Iterator[str]:
        return iter(self._arrays)

    def __len__(self) -> int:
        return len(self._arrays)


def for_planner(task: seqio.Task, split: str) -> list[Example]:
    """Here, and so in training only, the gold paragraph plans join the candidates."""
    encode = task.output_features["inputs"].vocabulary.encode
    (separator,) = encode(SEPARATOR)
    examples: list[Example] = []
    for row in _rows(task, split):
        tokens = np.concatenate([[separator], row["inputs"], encode(row["gold_inputs"].decode())])
        members = json.loads(row["choices"])["members"]
        arrays = {**planner_arrays([[0]], members), "targets": row["targets"]}
        examples.append(_PlannerExample(arrays, tokens.astype(np.int32), separator))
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

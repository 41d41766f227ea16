"""The seqio tasks `NAME_plain`, `_repeated` and `_proedit`, and the mixture `NAME_proedit_mix`."""

import dataclasses
import functools
import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import seqio
import tensorflow as tf

from d2t_jax.data.tables.table import Table
from d2t_jax.files import line_each, read_lines
from d2t_jax.metrics.tables import score
from d2t_jax.proedit import parts
from d2t_jax.proedit.encoding import TableEncoding
from d2t_jax.proedit.parts import Rates
from d2t_jax.proedit.systems import TARGETS
from d2t_jax.tasks.local_builder import SPLIT_FILES, LocalBuilder, named_folder, prepared_with
from d2t_jax.tasks.local_source import LocalSource
from d2t_jax.tasks.table_builders import BUILDERS, TABLE_JSON, config_for

_Record = Mapping[str, Any]


@dataclass(frozen=True, kw_only=True)
class Corpus:
    """Local files, prepared on first use.

    Attributes:
        name: One of `BUILDERS`, such as "totto".
        data_dir: If absent, the folder that `D2T_<NAME>_DIR` names.
        first_parts: If absent, the folder that `D2T_<NAME>_FIRST_PARTS` names. Its `train.txt`
            has a line for each training table, and a blank line leaves that table out. The other
            splits have every table, and repeat the reference where `valid.txt` or `test.txt` gives
            no first part.
    """

    name: str
    encoding: TableEncoding
    data_dir: Path | None = None
    first_parts: Path | None = None
    cache_dir: Path | None = None

    @functools.cached_property
    def _prepared(self) -> Callable[[Sequence[str]], LocalBuilder]:
        builder = BUILDERS[self.name]
        config = config_for(self.encoding.style, self.encoding.references)
        return functools.cache(
            functools.partial(builder.prepared, self.data_dir, self.cache_dir, config)
        )

    def _builder(self, split: str) -> LocalBuilder:
        return self._prepared(prepared_with(split))

    def splits(self) -> Sequence[str]:
        return BUILDERS[self.name].splits_in(self.data_dir)

    def dataset(self, kind: str, split: str) -> tf.data.Dataset:
        """Returns an example for each training target, or for each table of another split."""
        records = self._builder(split).in_order(split)
        firsts = self._first_parts(split) if kind == "proedit" else None
        if firsts is not None:
            records = tf.data.Dataset.zip(records, tf.data.Dataset.from_tensor_slices(firsts))
            if split == "train":
                records = records.filter(lambda record, first: first != "")

        def examples(record: _Record, first: Any = "") -> tf.data.Dataset:
            references = record["targets"] if split == "train" else record["targets"][:1]
            targets = _targets(kind, references, first)
            shared = {"inputs": record["source"], "table": record["table"]}
            texts = tf.data.Dataset.from_tensor_slices(targets)
            return texts.map(lambda target: {**shared, "targets": target})

        return records.flat_map(examples)

    def _first_parts(self, split: str) -> list[str] | None:
        variable = f"D2T_{self.name.upper()}_FIRST_PARTS"
        if split != "train" and not (self.first_parts or os.environ.get(variable)):
            return None
        path = named_folder(self.first_parts, variable, "train.txt") / f"{SPLIT_FILES[split]}.txt"
        if split != "train" and not path.exists():
            return None
        count = self._builder(split).info.splits[split].num_examples
        lines = line_each(read_lines(path), path, count, "table", f"{count} tables")
        return [parts.split(" ".join(line.split())).first for line in lines]


def _targets(kind: str, references: tf.Tensor, first: tf.Tensor) -> tf.Tensor:
    """Returns the target of each reference, as the system of this kind defines it."""

    def targets(texts: np.ndarray, first_part: bytes) -> np.ndarray:
        made = [TARGETS[kind](text.decode(), first_part.decode()).encode() for text in texts]
        return np.array(made, object)

    made = tf.numpy_function(targets, [references, first], tf.string, stateful=False)
    return tf.ensure_shape(made, [None])


def mixture(name: str, corpus: Corpus, vocabulary: seqio.Vocabulary, rates: Rates) -> seqio.Mixture:
    """Returns the mixture of the tasks whose rate is above 0."""
    chosen = [
        (task(name, kind, corpus, vocabulary), float(rate))
        for kind, rate in dataclasses.asdict(rates).items()
        if rate
    ]
    return seqio.Mixture(f"{name}_proedit_mix", chosen)


def task(name: str, kind: str, corpus: Corpus, vocabulary: seqio.Vocabulary) -> seqio.Task:
    """Returns a task whose metrics score a prediction's first part against all references."""
    return seqio.Task(
        f"{name}_{kind}",
        source=LocalSource(functools.partial(corpus.dataset, kind), corpus.splits),
        preprocessors=[
            seqio.preprocessors.tokenize,
            seqio.CacheDatasetPlaceholder(),
            seqio.preprocessors.append_eos_after_trim,
        ],
        output_features=dict.fromkeys(("inputs", "targets"), seqio.Feature(vocabulary)),
        postprocess_fn=_first_part_or_table,
        metric_fns=[_metrics],
    )


def _first_part_or_table(
    text: str | bytes, example: _Record, is_target: bool = False
) -> str | dict[str, Any]:
    if is_target:  # As plain values, because seqio's loggers write targets as JSON.
        return TABLE_JSON.dump_python(TABLE_JSON.validate_json(example["table"]), mode="json")
    return parts.split(tf.compat.as_text(text)).first


def _metrics(targets: Sequence[_Record], predictions: Sequence[str]) -> dict[str, float]:
    tables: list[Table] = [TABLE_JSON.validate_python(target) for target in targets]
    return score(tables, predictions)

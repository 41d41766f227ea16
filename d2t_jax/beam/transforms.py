"""The Beam transforms that write texts and check them."""

import functools
import os
import threading
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, TypeAlias, Unpack

import apache_beam as beam
from apache_beam.metrics import Metrics

from d2t_jax.api.checking import finder_maker
from d2t_jax.api.json_rows import JsonRow, description_row, review_row, summary_row
from d2t_jax.api.loading import Running, default_for, load_for_games, load_for_tables
from d2t_jax.api.reviewing import Draft, review
from d2t_jax.beam.items import Item, Results, refusal, split
from d2t_jax.data.games.game import Game
from d2t_jax.data.tables.table import Table
from d2t_jax.data.text_file import listed_texts
from d2t_jax.errors import InputError
from d2t_jax.files import PathLike
from d2t_jax.writing.games.summary import Summary

METRICS = "d2t_jax"  # The namespace of the counters.
_WRITTEN_AT_ONCE = 128
_WAITING_AT_ONCE = 16  # The texts that wait for a language model together.
# A worker's threads share its models, and take turns so that memory holds one batch.
_MODEL_LOCK = threading.Lock()

Output: TypeAlias = Item | beam.pvalue.TaggedOutput
Writer = Callable[[Sequence[Game | Table]], list[JsonRow]]


class Generate(beam.PTransform):
    """Adds to each `Item` the fields that `d2t generate --format jsonl` gives for its record.

    Each worker process loads a model once. A record that the model refuses, such as a game of
    another sport, goes to the second output. A model that cannot be loaded fails the pipeline.

    Args:
        model: A bundled name, or a folder that every worker has. The default is the command's.
        unguarded: Decode as the papers do: take the likeliest text, unchecked.
        **running: `devices`, `batch_size` and `int8`, as for `d2t_jax.load`.
    """

    def __init__(
        self, model: PathLike | None = None, *, unguarded: bool = False, **running: Unpack[Running]
    ) -> None:
        super().__init__()
        name = None if model is None else os.fspath(model)
        self._write = _Write(name, _Decoding(unguarded=unguarded, **running))

    def expand(self, items: beam.PCollection) -> Results:
        return split(items | _batches(_WRITTEN_AT_ONCE), self._write)


@dataclass(frozen=True, kw_only=True)
class _Decoding:
    unguarded: bool
    devices: str = "1"
    batch_size: int | None = None
    int8: bool = False


class _Write(beam.DoFn):
    def __init__(self, model: str | None, decoding: _Decoding) -> None:
        self._model, self._decoding = model, decoding

    def process(self, batch: Sequence[Item]) -> Iterator[Output]:
        by_corpus = defaultdict[str, list[Item]](list)
        for item in batch:
            by_corpus[item.record.corpus].append(item)
        for items in by_corpus.values():
            with _MODEL_LOCK:
                outputs = _written(self._writer_for(items[0].record), items)
            yield from outputs

    def _writer_for(self, record: Game | Table) -> Writer:
        if isinstance(record, Game):
            return _load_writer(self._model or "recap", self._decoding, for_games=True)
        needs_a_network = self._decoding.unguarded or self._decoding.int8
        name = self._model or default_for(record, needs_a_network=needs_a_network)
        return _load_writer(name, self._decoding, for_games=False)


@functools.cache
def _load_writer(name: str, decoding: _Decoding, *, for_games: bool) -> Writer:
    """Returns the function from records to their rows. The cache keeps it for the process."""
    Metrics.counter(METRICS, "models_loaded").inc()
    running = Running(devices=decoding.devices, batch_size=decoding.batch_size, int8=decoding.int8)
    model = (load_for_games if for_games else load_for_tables)(name, **running)

    def write(records: Sequence[Any]) -> list[JsonRow]:
        written = model.generate(records, unguarded=decoding.unguarded)
        return [summary_row(x) if isinstance(x, Summary) else description_row(x) for x in written]

    return write


def _written(write: Writer, items: Sequence[Item]) -> list[Output]:
    """Returns the items with their texts. A refused batch is tried a record at a time."""
    try:
        rows = write([item.record for item in items])
    except InputError as error:
        if len(items) == 1:
            return [refusal(items[0].fields, error)]
        return [output for item in items for output in _written(write, [item])]
    return [item.with_fields(row) for item, row in zip(items, rows, strict=True)]


class Check(beam.PTransform):
    """Checks each `Item`'s field `text`, and adds the fields of `d2t check --format jsonl`.

    An item with no text, or with one that is too long, goes to the second output. A false text is
    no such fault: it stays in the first, with its verdicts.

    Args:
        llm: A language model to find the claims, as for `d2t_jax.check`. Each worker needs
            `OPENAI_BASE_URL`, and a server that keeps failing fails the pipeline.
        fix: Correct each `text`, and list the `changes`.
    """

    def __init__(self, *, llm: str | Callable[[str], str] | None = None, fix: bool = False) -> None:
        super().__init__()
        self._review = _Review(llm, fix)

    def expand(self, items: beam.PCollection) -> Results:
        return split(items | _batches(_WAITING_AT_ONCE), self._review)


class _Review(beam.DoFn):
    def __init__(self, llm: str | Callable[[str], str] | None, fix: bool) -> None:
        self._llm, self._fix = llm, fix

    def setup(self) -> None:
        self._make_finder = finder_maker(self._llm)

    def process(self, batch: Sequence[Item]) -> Iterator[Output]:
        usable = []
        for item in batch:
            try:
                _require_text(item)
            except InputError as error:
                yield refusal(item.fields, error)
            else:
                usable.append(item)
        drafts = [Draft("", x.record, x.fields["text"], self._make_finder) for x in usable]
        with ThreadPoolExecutor(1 if self._llm is None else _WAITING_AT_ONCE) as pool:
            reviews = list(pool.map(functools.partial(review, fix=self._fix), drafts))
        for item, found in zip(usable, reviews, strict=True):
            for verdict, count in found.counts.items():
                Metrics.counter(METRICS, verdict).inc(count)
            yield item.with_fields(review_row(found))


def _require_text(item: Item) -> None:
    if "text" not in item.fields:
        raise InputError("field text: missing. Add it, or apply Generate first.")
    listed_texts([item.fields["text"]], 1, "field text", "item")


def _batches(size: int) -> beam.PTransform:
    return beam.BatchElements(min_batch_size=size, max_batch_size=size)

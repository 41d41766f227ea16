"""The Beam transform that reads games and tables from the files that match a pattern."""

import contextlib
import math
import shutil
import tempfile
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, Unpack

import apache_beam as beam
import pydantic
from apache_beam.io.filesystem import CompressionTypes
from apache_beam.io.filesystems import FileSystems
from apache_beam.pvalue import TaggedOutput

from d2t_jax.beam.items import Item, Results, refusal, split
from d2t_jax.data.json_records import records, validate
from d2t_jax.data.tables.table import Table
from d2t_jax.errors import InputError, SkippedWarning
from d2t_jax.files import in_natural_order, stream_text
from d2t_jax.inputs.reading import TableOptions, read_numbered, with_pronouns_set

_PART_SIZE = 64  # The records that travel to a worker together.
_MOST_PARTS_OF_ROWS = 32


class Read(beam.PTransform):
    """Reads each matching file as `d2t generate --skip-bad` does, and spreads its records.

    An item's fields are `file`, and `number`, which counts that file's records from 1. One worker
    reads a whole file, because a column's type and a team's streak depend on the other records.

    Args:
        pattern: A pattern on any of Beam's file systems, such as `"games/*.json"`.
        texts: A pattern of JSON Lines files whose rows have `file`, `number` and `text`. Each
            record then also has its `text`, for `Check`.
        encoding: The files' encoding, if it is not UTF-8.
        pronouns: "she", "he" or "they" for the games' players, in place of their league's.
        **table_options: The options of `d2t_jax.read` for tables, such as `columns` and `title`.

    Raises:
        InputError: if a pattern matches no file.
    """

    def __init__(
        self,
        pattern: str,
        *,
        texts: str | None = None,
        encoding: str | None = None,
        pronouns: str | None = None,
        **table_options: Unpack[TableOptions],
    ) -> None:
        super().__init__()
        self._pattern, self._texts = pattern, texts
        self._read_file = _ReadFile(encoding, pronouns, table_options, texts is not None)

    def expand(self, start: beam.pvalue.PBegin) -> Results:
        paths = _matches(self._pattern)
        files = start | "Files" >> beam.Create([(path, True) for path in paths])
        text_paths = [] if self._texts is None else _matches(self._texts)
        texts = split(start | "Files of texts" >> beam.Create(text_paths), _ReadTexts())
        joined = {"is_matched": files, "texts": texts.good} | "Join" >> beam.CoGroupByKey()
        parts = split(joined, self._read_file)
        items = parts.good | "Spread" >> beam.Reshuffle() | "Unpack" >> beam.FlatMap(list)
        return Results(items, (texts.bad, parts.bad) | "Refusals" >> beam.Flatten())


def _matches(pattern: str) -> list[str]:
    """Returns the paths of the files that match a pattern, and refuses one that matches none."""
    (found,) = FileSystems.match([pattern])
    paths = in_natural_order(
        file.path for file in found.metadata_list if not Path(file.path).is_dir()
    )
    if not paths:
        raise InputError(f"{pattern}: matches no file. Give a pattern such as 'games/*.json'.")
    return paths


@contextlib.contextmanager
def _on_this_machine(path: str) -> Iterator[str]:
    """Yields a local path of a file. One on another file system is copied for the time being."""
    if FileSystems.get_scheme(path) is None:
        yield path
        return
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, FileSystems.split(path)[1])
        as_stored = CompressionTypes.UNCOMPRESSED
        with FileSystems.open(path, compression_type=as_stored) as source, copy.open("wb") as file:
            shutil.copyfileobj(source, file)
        yield str(copy)


class _Text(pydantic.BaseModel):
    file: str
    number: pydantic.PositiveInt
    text: str


class _ReadTexts(beam.DoFn):
    """Yields each text of a JSON Lines file with its `number`, keyed by its `file`."""

    def process(self, path: str) -> Iterator[tuple[str, tuple[int, str]] | TaggedOutput]:
        with _on_this_machine(path) as local:
            try:
                for record in records(stream_text(local), path, skip_bad=True):
                    try:
                        row = validate(_Text, record.value, record.where)
                    except InputError as error:
                        yield refusal({"file": path}, error)
                    else:
                        yield row.file, (row.number, row.text)
            except InputError as error:
                yield refusal({"file": path}, str(error).replace(local, path))


class _ReadFile(beam.DoFn):
    """Yields a file's records in parts, each record with its text if texts were given."""

    def __init__(
        self,
        encoding: str | None,
        pronouns: str | None,
        table_options: TableOptions,
        needs_texts: bool,
    ) -> None:
        self._encoding, self._pronouns = encoding, pronouns
        self._table_options, self._needs_texts = table_options, needs_texts

    def process(
        self, element: tuple[str, Mapping[str, Iterable[Any]]]
    ) -> Iterator[list[Item] | TaggedOutput]:
        path, joined = element
        if not any(joined["is_matched"]):
            advice = "Give each text's `file` as the pattern finds it."
            yield refusal({"file": path}, f"{path}: has texts, but is no input. {advice}")
            return
        with _on_this_machine(path) as local:
            try:
                items, errors = self._read(local, path)
            except InputError as error:
                yield refusal({"file": path}, str(error).replace(local, path))
                return
        if self._needs_texts:
            items, errors = _with_texts(path, items, errors, joined["texts"])
        for number, message in errors.items():
            yield refusal({"file": path, "number": number}, message.replace(local, path))
        yield from _parts(items)

    def _read(self, local: str, path: str) -> tuple[list[Item], dict[int, str]]:
        """Returns a file's items, and the refusal of each other record by its number."""
        # The second output names the skipped records, so the worker's log need not.
        with warnings.catch_warnings(action="ignore", category=SkippedWarning):
            found, errors = read_numbered(local, self._table_options, self._encoding, skip_bad=True)
        numbers = (x for x in range(1, len(found) + len(errors) + 1) if x not in errors)
        paired = zip(with_pronouns_set(found, self._pronouns), numbers, strict=True)
        return [Item(record, {"file": path, "number": number}) for record, number in paired], errors


def _with_texts(
    path: str, items: Sequence[Item], errors: Mapping[int, str], texts: Iterable[tuple[int, str]]
) -> tuple[list[Item], dict[int, str]]:
    """Gives each item its text. Refuses a record that has none or several, and a stray text."""
    by_number = defaultdict[int, list[str]](list)
    for number, text in texts:
        by_number[number].append(text)
    paired, unpaired = [], {}
    for item in items:
        number = item.fields["number"]
        own = by_number.pop(number, [])
        if len(own) == 1:
            paired.append(item.with_fields({"text": own[0]}))
        else:
            unpaired[number] = f"{path}: record {number}: has {len(own)} texts. Give it one."
    for number in by_number:
        unpaired[number] = f"{path}: has no record {number}, but a text names it. Correct `number`."
    return paired, {**unpaired, **errors}


def _parts(items: list[Item]) -> Iterator[list[Item]]:
    """Yields a file's items in the parts that are sent to workers."""
    size = _PART_SIZE
    if items and isinstance(first := items[0].record, Table) and first.corpus == "csv":
        # A row refers to its whole table, which is sent once with each part.
        size = max(size, math.ceil(len(items) / _MOST_PARTS_OF_ROWS))
    for start in range(0, len(items), size):
        yield items[start : start + size]

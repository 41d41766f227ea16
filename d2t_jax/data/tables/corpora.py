"""Tells which corpus of tables a record is from, and has that corpus's reader parse it."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from d2t_jax.data.json_records import Record
from d2t_jax.data.tables import dart, e2e, totto, webnlg, wikitablet
from d2t_jax.data.tables.csv_rows import Row, read_rows
from d2t_jax.data.tables.table import Corpus, Table
from d2t_jax.errors import InputError
from d2t_jax.files import PathLike

_XML_OPENING = re.compile(r"\s*<(?:\?xml|benchmark|entries)\b")
_READERS = {"totto": totto, "wikitablet": wikitablet, "e2e": e2e, "dart": dart, "webnlg": webnlg}
# Any one of a corpus's fields shows it, so that the refusal of a record can name the others.
_FIELDS: dict[Corpus, tuple[str, ...]] = {
    "dart": ("tripleset",),
    "webnlg": ("modifiedtripleset", "modified_triple_sets", "webnlg_id", "entries"),
    "totto": ("table", "highlighted_cells", "table_page_title"),
    "wikitablet": ("doc_title", "sec_title"),
}


def corpus_of(record: Any) -> Corpus | None:
    """Returns the corpus that a decoded JSON record is from, if it is from any."""
    if not isinstance(record, dict):
        return None
    if e2e.has_slots(record):
        return "e2e"
    return next((name for name, own in _FIELDS.items() if record.keys() & own), None)


def corpus_of_row(row: dict[str, Any]) -> Corpus | None:
    """Returns the same for a row of a CSV file, a Parquet file or a frame.

    A user's own table may have a column `table` or `entries`, so there only a nested value counts.
    """
    if e2e.has_slots(row):
        return "e2e"
    nested = {name: value for name, value in row.items() if isinstance(value, list | dict)}
    if "input" in nested and "webnlg_id" in row:
        return "webnlg"
    nested.pop("entries", None)
    return corpus_of(nested)


def records_of_text(text: str, path: PathLike) -> Iterator[Record] | None:
    """Returns the records of WebNLG's XML or of E2E's CSV, or None for any other CSV file."""
    if _XML_OPENING.match(text):
        return webnlg.xml_records(text, path)
    rows = read_rows(text, path)
    header, first = next(rows, None), next(rows, None)
    if not (header and first):
        return None
    if not e2e.has_slots(dict(zip(header.values, first.values, strict=False))):
        return None
    return (_record(header, row, path) for row in chain([first], rows))


def _record(header: Row, row: Row, path: PathLike) -> Record:
    where = f"{path}: line {row.line}"
    if len(row.values) == len(header.values):
        return Record(dict(zip(header.values, row.values, strict=True)), where)
    refusal = InputError(
        f"{where}: has {len(row.values)} fields, and the header has {len(header.values)}. Put "
        "quotation marks around a value that holds a comma."
    )
    return Record(refusal, where)


def parse_tables(
    corpus: Corpus, found: Iterable[Record], path: PathLike
) -> Iterable[Table | InputError]:
    """Returns the tables of a corpus's records, with a refusal in the place of each bad one."""
    return _READERS[corpus].parse_tables(found, path)

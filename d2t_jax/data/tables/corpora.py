"""Tells which corpus of tables a record is from, and has that corpus's reader parse it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, pairwise
from typing import Any

from d2t_jax.data.json_records import Record
from d2t_jax.data.tables import dart, e2e, totto, webnlg, wikitablet
from d2t_jax.data.tables.csv_rows import Row, read_rows
from d2t_jax.data.tables.table import Corpus, Table
from d2t_jax.errors import InputError, warn
from d2t_jax.files import PathLike

_XML_OPENING = re.compile(r"\s*<(?:\?xml|benchmark|entries)\b")
_ROWS_TO_FIND_E2E = 6  # A title or notes may stand above its header.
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
    top = list(islice(rows, _ROWS_TO_FIND_E2E))
    for at, (header, first) in enumerate(pairwise(top)):
        names = [name.casefold() for name in header.values]
        if e2e.has_slots(dict(zip(names, first.values, strict=False))):
            if at:
                warn(f"{path}: the lines above the header on line {header.line} are not used.")
            return (_record(names, row, path) for row in chain(top[at + 1 :], rows))
    return None


def _record(names: Sequence[str], row: Row, path: PathLike) -> Record:
    where = f"{path}: line {row.line}"
    if len(row.values) == len(names):
        return Record(dict(zip(names, row.values, strict=True)), where)
    refusal = InputError(
        f"{where}: has {len(row.values)} fields, and the header has {len(names)}. Put "
        "quotation marks around a value that holds a comma."
    )
    return Record(refusal, where)


def parse_tables(
    corpus: Corpus, found: Iterable[Record], path: PathLike
) -> Iterable[Table | InputError]:
    """Returns the tables of a corpus's records, with a refusal in the place of each bad one."""
    return _READERS[corpus].parse_tables(found, path)

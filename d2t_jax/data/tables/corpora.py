"""Tells which corpus of tables a record is from, and has that corpus's reader parse it."""

from collections.abc import Iterable
from typing import Any

from d2t_jax.data.json_records import Record
from d2t_jax.data.tables import dart, e2e, totto, webnlg, wikitablet
from d2t_jax.data.tables.table import Corpus, Table
from d2t_jax.errors import InputError
from d2t_jax.files import PathLike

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


def parse_tables(
    corpus: Corpus, found: Iterable[Record], path: PathLike
) -> Iterable[Table | InputError]:
    """Returns the tables of a corpus's records, with a refusal in the place of each bad one."""
    return _READERS[corpus].parse_tables(found, path)

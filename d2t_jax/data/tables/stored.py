"""A list of tables that is kept in a temporary file once it is too large for memory."""

import pickle
import sqlite3
import zlib
from array import array
from collections.abc import Iterable, MutableSequence, Sequence
from typing import Any

from d2t_jax.data.tables.table import Table

MOST_CELLS_HELD = 50_000


def scratch_database() -> sqlite3.Connection:
    """Returns a private database in the temporary folder, which is deleted once it is unused."""
    return sqlite3.connect("", check_same_thread=False)


class StoredTables(MutableSequence[Table]):
    """Behaves as a list of tables, and takes eight bytes of memory for each."""

    def __init__(self, tables: Iterable[Table] = ()) -> None:
        self._database, self._rows = scratch_database(), array("q")
        self._database.execute("CREATE TABLE tables (value BLOB)")
        self.extend(tables)

    def _stored(self, table: Table) -> int:
        value = zlib.compress(pickle.dumps(table), 1)
        return self._database.execute("INSERT INTO tables VALUES (?)", [value]).lastrowid or 0

    def _loaded(self, row: int) -> Table:
        found = self._database.execute("SELECT value FROM tables WHERE rowid = ?", [row])
        return pickle.loads(zlib.decompress(found.fetchone()[0]))

    def __len__(self) -> int:
        return len(self._rows)

    def __getitem__(self, at: Any) -> Any:
        return (
            list(map(self._loaded, self._rows[at]))
            if isinstance(at, slice)
            else self._loaded(self._rows[at])
        )

    def __setitem__(self, at: Any, value: Any) -> None:
        self._rows[at] = (
            array("q", map(self._stored, value)) if isinstance(at, slice) else self._stored(value)
        )

    def __delitem__(self, at: Any) -> None:
        del self._rows[at]

    def insert(self, index: int, value: Table) -> None:
        self._rows.insert(index, self._stored(value))

    def sort(self, *, key: Any, reverse: bool = False) -> None:
        self._rows = array(
            "q", sorted(self._rows, key=lambda x: key(self._loaded(x)), reverse=reverse)
        )

    def __eq__(self, other: object) -> bool:
        is_as_long = isinstance(other, Sequence) and len(other) == len(self)
        return is_as_long and all(a == b for a, b in zip(self, other, strict=True))  # type: ignore[call-overload]

    def __add__(self, other: Iterable[Table]) -> "StoredTables":
        return StoredTables(table for part in (self, other) for table in part)

    def __radd__(self, other: Iterable[Table]) -> "StoredTables":
        return StoredTables(table for part in (other, self) for table in part)

    def __reduce__(self) -> Any:
        return StoredTables, (), None, iter(self)


def collected(tables: Iterable[Any]) -> Any:
    """Returns records as a list, or as `StoredTables` if they are many sections of WikiTableT.

    Each section repeats its document's cells, so that the training set would take 28 GB.
    """
    found: Any = []
    cells = 0
    for table in tables:
        found.append(table)
        cells += len(table.cells) if getattr(table, "corpus", "") == "wikitablet" else 0
        if cells > MOST_CELLS_HELD and isinstance(found, list):
            found = StoredTables(found)
    return found

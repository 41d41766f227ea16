import warnings
from typing import NamedTuple

import pytest

import d2t_jax as d2t
from d2t_jax.data.tables.grid import joined_selection


class Read(NamedTuple):
    """A table as `d2t.read` gives it, with the warnings of its reading."""

    tables: list
    warnings: list[str]

    @property
    def grid(self):
        return joined_selection(self.tables).grid

    def column(self, header):
        return next(column for column in self.grid.columns if column.header == header)

    def spoken(self, header):
        return [self.column(header).spoken(row) for row in range(len(self.grid))]

    def keys(self):
        return [self.grid.columns[at].header for at in self.grid.schema.keys]

    def totals(self):
        """Returns the total rows, counted from 1."""
        return [row + 1 for row in self.grid.schema.total_rows]

    def verdicts(self, text):
        with warnings.catch_warnings(action="ignore", category=d2t.InputWarning):
            return {claim.verdict for claim in d2t.check(self.tables, [text])[0]}


def read_with_warnings(source, **options):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        tables = d2t.read(source, **options)
    messages = [str(x.message) for x in caught if issubclass(x.category, d2t.InputWarning)]
    return Read(tables, [message.partition(": ")[2] for message in messages])


@pytest.fixture
def read(tmp_path):
    """Reads the text of a CSV file."""

    def read_text(text, **options):
        (path := tmp_path / "t.csv").write_bytes(text.encode())
        return read_with_warnings(path, **options)

    return read_text

"""Finds where a sheet's rows come in groups: under a merged cell, or in a second table."""

import dataclasses
import re

import numpy as np
import polars as pl

from d2t_jax.data.tables import missing
from d2t_jax.data.tables.cell_numbers import figure_in
from d2t_jax.data.tables.cells import Cells
from d2t_jax.data.tables.csv_rows import Row
from d2t_jax.data.tables.sheet import Sheet
from d2t_jax.errors import InputError

_YEAR = re.compile(r"(?:1[6-9]|20)\d\d")
_MOST_GAPS = 50  # With more, the file is double-spaced, or its values have several lines.


def with_merges_filled(body: Sheet) -> Sheet:
    """Gives a merged label to each row that it spans. A figure would then be counted twice."""
    columns = body.cells.get_columns()
    labels: dict[int, dict[int, str]] = {}
    figures = []
    for column, first, last in body.merges:
        start, stop = np.searchsorted(body.lines, [first, last + 1]).tolist()
        if stop - start < 2 or body.lines[start] != first or column >= len(columns):
            continue
        text = columns[column][start]
        if figure_in(text) and not _YEAR.fullmatch(text):
            figures.append(body.place(first, last))
        else:
            labels.setdefault(column, {}).update(dict.fromkeys(range(start, stop), text))
    for column, texts in labels.items():
        columns[column] = columns[column].clone().scatter(list(texts), list(texts.values()))
    if figures:
        reason = "a number merged over several rows is read in the first of them only"
        body = body.telling(figures[0], reason)
    return dataclasses.replace(body, cells=pl.DataFrame(columns))


def require_one_table(body: Sheet) -> None:
    """Refuses a row after an empty line that has words just where the rows have figures."""
    gaps = np.flatnonzero(np.diff(body.lines) > 1).tolist()
    if body.is_frame or len(gaps) > _MOST_GAPS:
        return
    for at in gaps:
        above, *below = body.rows(at, 4)
        if sum(map(bool, below[0].values)) == 1:
            below = below[1:]  # The second table's title.
        if len(below) > 1 and _is_a_header(below[0], above, below[1]):
            raise InputError(
                f"{body.name}: {body.place(below[0].line)}: seems to be the header of a second "
                "table. Give each table a file or a sheet of its own. If it is a row, remove the "
                "empty line above it."
            )


def _is_a_header(row: Row, above: Row, below: Row) -> bool:
    if below.line > row.line + 1 or any(map(figure_in, row.values)):
        return False
    pairs = zip(row.values, above.values, strict=False)
    words = [text for text, upper in pairs if text and figure_in(upper)]
    if not words or missing.marks_among_figures(Cells.of(words)):
        return False
    return any(map(figure_in, below.values))

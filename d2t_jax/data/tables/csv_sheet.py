"""Reads the text of a CSV file into a sheet."""

import numpy as np
import polars as pl

from d2t_jax.data.tables.csv_rows import records_in, separator_of
from d2t_jax.data.tables.sheet import Sheet, frame_of_rows, require_within_limits


def read_csv(text: str, name: str) -> Sheet:
    """Returns a file's sheet.

    Polars reads the lines that are whole records of the usual width. It keeps no line numbers and
    cannot tell a short row from empty cells, so the `csv` module reads the rest: titles, notes,
    values of several lines, stray quotation marks, and the faults that a message must locate.

    Raises:
        InputError: if a quoted value is not closed, or the table is too large.
    """
    separator = separator_of(text)
    lines = pl.Series([text]).str.split("\n").explode()
    widths, is_usual = _widths(lines, separator)
    usual_width = int(widths[is_usual].max(initial=1))
    others: dict[int, list[str]] = {}
    end = 0
    for start in np.flatnonzero(~is_usual & (lines != "").to_numpy()).tolist():
        if start >= end:
            rest = (f"{lines[at]}\n" for at in range(start, len(lines)))
            others[start], count = next(records_in(rest, separator, name, start + 1))
            widths[start], end = len(others[start]), start + count
            is_usual[start:end] = False
    places = np.concatenate([np.flatnonzero(is_usual), np.array(list(others), int)])
    width = int(widths[places].max(initial=1))
    require_within_limits(name, len(places), width)

    cells = frame_of_rows(list(others.values()), width)
    if is_usual.any():
        # The first line is skipped, so that Polars never takes an opening such as "x^" for zlib's.
        joined = pl.concat([pl.Series(["-"]), lines.filter(is_usual)]).str.join("\n")
        usual = pl.read_csv(
            joined.cast(pl.Binary).item(),
            has_header=False,
            skip_lines=1,
            separator=separator,
            schema={str(at): pl.String for at in range(usual_width)},
        )
        cells = pl.concat([usual, cells], how="diagonal")
    if others:
        order = np.argsort(places, kind="stable")
        cells, places = cells[order], places[order]
    return Sheet(name, cells, places + 1, widths[places], separator).cleaned()


def _widths(lines: pl.Series, separator: str) -> tuple[np.ndarray, np.ndarray]:
    """Returns how many fields each line has, and whether it is a record of the commonest width."""
    quoted, mark = r'"(?:[^"]|"")*"', f"[{separator}]"
    field = f'(?:{quoted}|[^"{separator}]*)'
    is_record = ((lines != "") & ~lines.str.starts_with("\ufeff")).to_numpy()
    if lines.str.contains('"', literal=True).any():
        is_record = is_record & lines.str.contains(f"^{field}(?:{mark}{field})*$").to_numpy()
        lines = lines.str.replace_all(quoted, "")
    widths = lines.str.count_matches(separator, literal=True).to_numpy().astype(int) + 1
    return widths, is_record & (widths == np.bincount(widths[is_record], minlength=1).argmax())

"""Finds the table in a sheet: its header, and its rows without the lines above and below."""

import dataclasses
import re
from collections.abc import Sequence
from itertools import pairwise
from statistics import multimode

import numpy as np
import polars as pl

from d2t_jax.data.dates import read_date
from d2t_jax.data.tables import meanings
from d2t_jax.data.tables.cell_numbers import figure_in
from d2t_jax.data.tables.csv_rows import TITLE_ROWS, Row
from d2t_jax.data.tables.groups_of_rows import require_one_table, with_merges_filled
from d2t_jax.data.tables.headers import UNITS
from d2t_jax.data.tables.sheet import Sheet
from d2t_jax.errors import InputError

_SAMPLE_ROWS, _NOTE_ROWS = 200, 40
_YEAR = re.compile(r"[12]\d{3}")
_NOTE_WORDS = r"(?:data )?(?:sources?|(?:foot)?notes?)\b(?! [A-Z]$)|legend|special value|copyright"
_STAMPS = r"data from|last update|(?:generated|exported|downloaded|retrieved|extracted) "
_FOOTNOTE_MARKS = r"[*†©]|[=_-]{4}|```|# |\(\d\) |\[\w\] "
# What opens "Source: the census", "Last updated: May 2" or "* Provisional".
_NOTE = re.compile(f"(?i){_NOTE_WORDS}|{_STAMPS}|{_FOOTNOTE_MARKS}")
_INDEX_HEADERS = ("", "Unnamed: 0", "rownames", "...1")  # As pandas and R write them.


def header_and_body(sheet: Sheet) -> tuple[Row, Sheet]:
    """Returns the header and the data rows. What is passed over is noted in the latter.

    Raises:
        InputError: if there are no data rows, or a second table follows.
    """
    top = list(sheet.rows(0, _SAMPLE_ROWS))
    if len(top) < 2:
        raise _no_rows(sheet)
    at = 0 if sheet.is_frame else _header_place(top)
    header, first, start = top[at], at, at + 1
    is_repeating = at > 0 and _has_repeats(header) and len(_filled(top[at - 1])) > 1
    if is_repeating or (at > 0 and _are_two_tiers(top[at - 1 : at + 2])):
        header, first = _under_groups(header, top[at - 1]), at - 1
    elif not sheet.is_frame and _are_two_tiers(top[at : at + 3]):
        header, start = _under_groups(top[start], header), start + 1
    if start + 1 < len(top) and _is_of_units(top[start], top[start + 1]):
        header, start = _with_units(header, top[start]), start + 1
    if first:
        above = sheet.place(top[0].line, top[first - 1].line)
        sheet = sheet.telling(above, "passed over, as standing above the header")
    # Files that were joined repeat their header.
    repeats = [pl.col(str(n)) == name for n, name in enumerate(top[at].values)]
    is_data = ~sheet.cells.select(pl.all_horizontal(repeats)).to_series().to_numpy()
    is_data[:start] = False
    if not is_data.any():
        raise _no_rows(sheet)
    body = with_merges_filled(_without_notes(sheet.kept(is_data), header))
    require_one_table(body)
    return _without_index(header, body)


def _no_rows(sheet: Sheet) -> InputError:
    return InputError(f"{sheet.name}: holds no data rows. Give a header line and a row under it.")


def _filled(row: Row) -> list[str]:
    return [value for value in row.values if value]


def _has_figures(row: Row) -> bool:
    return any(figure_in(value) or figure_in(value, ",") for value in _filled(row))


def _could_be_a_header(row: Row) -> bool:
    """Years and months may head figures, but any other number is data."""
    values = _filled(row)
    figures = [x for x in values if figure_in(x) or figure_in(x, ",") or read_date(x, "day")]
    are_periods = all(_YEAR.fullmatch(x) or read_date(x, "day") for x in figures)
    is_clear = len(figures) > 1 or meanings.has(values[0], "names", "holders")
    return len(values) > 1 and (not figures or (are_periods and is_clear))


def _header_place(top: Sequence[Row]) -> int:
    """Returns the first row that names as many columns as the rows below it use."""
    reaches = [max(n for n, value in enumerate(row.values, 1) if value) for row in top]
    for at, row in enumerate(top[: min(TITLE_ROWS + 1, len(top) - 1)]):
        reach = max(multimode(reaches[at + 1 :]))
        if row.values[0].startswith("# ") and not (reaches[at] == reach > 1):
            continue  # A comment.
        count, below = len(_filled(row)), top[at + 1]
        is_set_apart = below.line > row.line + 1 and _could_be_a_header(below)
        is_label = count == 2 < len(_filled(below)) and is_set_apart
        is_grouping = (
            count < len(_filled(below)) and _has_repeats(below) and not _has_figures(below)
        )
        is_grouping = is_grouping and any(map(_has_figures, top[at + 2 : at + 3]))
        if reaches[at] < reach or count < min(2, reach) or is_label or is_grouping:
            continue
        if not at or not _could_be_a_header(row):
            return 0
        # Among rows of words alone, a narrower first line may be a header that lacks a name.
        are_titles = all(len(_filled(x)) == 1 or x.values[0].startswith("# ") for x in top[:at])
        is_a_block = at > 1 and row.line > top[at - 1].line + 1
        is_clear = are_titles or is_a_block or _has_figures(below)
        return at if is_clear else 0
    return 0


def _has_repeats(row: Row) -> bool:
    return len(set(_filled(row))) < len(_filled(row))


def _are_two_tiers(rows: Sequence[Row]) -> bool:
    """Returns whether, of three rows, the second parts a heading of the first, and figures follow.

    So "Online" and "Shop" stand under a "Sales" that is merged over both, and "Store" over nothing.
    """
    if len(rows) < 3:
        return False
    upper, lower, data = rows
    if lower.line > upper.line + 1 or len(upper.values) != len(lower.values):
        return False
    pairs = [(bool(a), bool(b)) for a, b in zip(upper.values, lower.values, strict=True)]
    pairs = [pair for pair in pairs if any(pair)]
    is_parted = ((True, True), (False, True)) in pairwise(pairs)
    are_headings = not _has_figures(upper) and _could_be_a_header(lower)
    return pairs[0] == (True, False) and is_parted and are_headings and _has_figures(data)


def _under_groups(header: Row, groups: Row) -> Row:
    """Returns "2020 Men" and "2020 Women" for a header whose upper row has a cell over both."""
    names, group = [], ""
    for at, name in enumerate(header.values):
        group = "".join(groups.values[at : at + 1]) or group
        names.append(name if name == group else f"{group} {name}".strip())
    return header._replace(values=tuple(names))


def _is_of_units(row: Row, below: Row) -> bool:
    """Returns whether a row has only words over figures, of which some are known units."""
    pairs = [(x.strip("()[]"), own) for x, own in zip(row.values, below.values, strict=False) if x]
    units = [text for text, _ in pairs if text.lower() in UNITS]
    is_over_figures = all(figure_in(own) or read_date(own, "day") for _, own in pairs)
    return bool(units) and is_over_figures and not _has_figures(row)


def _with_units(header: Row, units: Row) -> Row:
    own = dict(enumerate(unit.strip("()[]") for unit in units.values))
    names = (
        f"{name} ({own[at]})" if own.get(at, "").lower() in UNITS else name
        for at, name in enumerate(header.values)
    )
    return header._replace(values=tuple(names))


def _without_notes(body: Sheet, header: Row) -> Sheet:
    """Returns the rows above the first note, if only notes follow that."""
    start, width = max(0, len(body) - _NOTE_ROWS), len(_filled(header))
    rows, first = list(body.rows(start)), None
    for at in reversed(range(1, len(rows))):
        row, values = rows[at], _filled(rows[at])
        is_sparse = len(values) == 1 < width or (len(values) == 2 and not figure_in(values[1]))
        if not is_sparse or (len(values) == width and not _has_figures(rows[0])):
            break
        is_set_apart = row.line > rows[at - 1].line + 1 and not body.is_frame
        is_prose = len(values) == 1 and len(values[0].split()) > (2 if is_set_apart else 7)
        is_lone = is_set_apart and len(row.values) == 1 and values[0].endswith(":")
        # Among the rows, a lone "Legend", or "Notes on Rain" beside another value, may be a name.
        may_be_a_name = values[0].isalpha() or (
            len(values) > 1 and values[0][0].isalpha() and ":" not in values[0]
        )
        is_marked = _NOTE.match(values[0]) and (is_set_apart or not may_be_a_name)
        if is_marked or is_lone or (is_prose and values[0] == row.values[0]):
            first = at
    if first is None:
        return body
    below = body.place(rows[first].line, rows[-1].line)
    body = body.telling(below, "passed over, as notes under the table")
    return body.kept(np.arange(len(body)) < start + first)


def _without_index(header: Row, body: Sheet) -> tuple[Row, Sheet]:
    """Drops the rows' numbers that pandas and R write first. Names there are kept."""
    names = body.cells.to_series()
    is_shifted = len(body) > 2 and (body.widths == len(header.values) + 1).all()
    if is_shifted and names.head(3).to_list() == ["1", "2", "3"]:
        header = header._replace(values=("", *header.values))  # R's write.table leaves it out.
    first, *others = header.values
    if first not in _INDEX_HEADERS or not any(others):
        return header, body
    if not first and not (names != "").any():
        return header, body
    if names.str.contains(r"^[0-9]+$").all() and not _are_years(names):
        cells = body.cells.drop(names.name)
        cells.columns = list(map(str, range(cells.width)))
        body = dataclasses.replace(body, cells=cells, widths=body.widths - 1)
        return header._replace(values=tuple(others)), body
    if names.n_unique() < len(names):
        return header, body
    name = "year" if _are_years(names) else "date" if read_date(names[0], None) else "name"
    if name == "year":
        body = body.telling("the unnamed first column", "taken for years, and not for row numbers")
    name = f"row {name}" if name in map(str.casefold, others) else name
    return header._replace(values=(name, *others)), body


def _are_years(names: pl.Series) -> bool:
    return bool(names.str.contains(r"^(?:1[6-9]|20)[0-9]{2}$").all())

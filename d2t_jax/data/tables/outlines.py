"""Reads columns that give each group's label only once, as a saved pivot table does.

An empty cell there may mean the label above it, or nothing. Every figure of a group depends on
which, so a schema must say.
"""

import dataclasses
import json

import polars as pl

from d2t_jax.data.tables import meanings
from d2t_jax.data.tables.cell_numbers import figure_in
from d2t_jax.data.tables.csv_rows import Row
from d2t_jax.data.tables.sheet import Sheet
from d2t_jax.data.tables.stated import Stated
from d2t_jax.errors import InputError

_YEAR = r"^(?:1[6-9]|20)\d\d(?:\.0)?$"
_TOTAL = r"(?i)(?:^| )(?:sub)?totals?(?: |$)"
_GROUPS = ("region", "category", "group", "department", "division", "segment", "sector")
_MOST_LEVELS = 4


def with_outline_filled(header: Row, body: Sheet, stated: Stated) -> Sheet:
    """Gives the label above to each empty cell of a column whose schema has `fillDown`.

    Raises:
        InputError: if a column seems to be such, and no schema says whether it is.
    """
    said = {name.casefold(): own.fills_down for name, own in stated.columns.items()}
    fills_down = [said.get(name.casefold()) for name in header.values]
    columns = body.cells.get_columns()[: len(header.values)]
    if unsettled := [at for at in _outlined(header, columns) if fills_down[at] is None]:
        raise _ambiguous(header, body, unsettled)
    chosen = [at for at in range(len(columns)) if fills_down[at]]
    if not chosen:
        return body
    cells = body.cells
    is_start = pl.repeat(False, len(body), eager=True)
    for at in chosen:
        # A label holds until the next one, or until an outer group starts.
        is_start |= columns[at] != ""
        filled = columns[at].set(~is_start, None).forward_fill().fill_null("")
        cells = cells.with_columns(filled)
    return _without_headings(dataclasses.replace(body, cells=cells), columns, chosen)


def _without_headings(body: Sheet, columns: list[pl.Series], chosen: list[int]) -> Sheet:
    """Passes over the rows that head each group, whose figures are the group's own subtotals."""
    is_heading = pl.repeat(False, len(body), eager=True)
    for at in chosen:
        has_rows_below = (columns[at] != "") & (columns[at].shift(-1, fill_value="-") == "")
        inner = columns[at + 1] if at + 1 < len(columns) else columns[at]
        if (inner.filter(has_rows_below) == "").all() and _are_labels(inner):
            is_heading |= has_rows_below
    if not is_heading.any():
        return body
    body = body.telling("the row that heads each group", "passed over, as its subtotal")
    return body.kept(~is_heading.to_numpy())


def _outlined(header: Row, columns: list[pl.Series]) -> list[int]:
    """Returns the leading columns whose empty cells may mean the label above them."""
    leading = columns[: _MOST_LEVELS + 1]
    if all((column != "").all() for column in leading[:-1]):
        return []
    totals = pl.DataFrame(leading).select(pl.any_horizontal(pl.all().str.contains(_TOTAL)))
    leading = [column.filter(~totals.to_series()) for column in leading]
    found: list[int] = []
    for at, column in enumerate(leading[:-1]):
        is_empty = column == ""
        if not (header.values[at] and is_empty.any() and _are_labels(column)):
            continue
        has_inner_labels = _has_inner_labels(leading[at + 1 :], is_empty)
        if at - 1 in found:
            is_under_a_label = is_empty & (leading[at - 1] == "")
            is_outlined = has_inner_labels and is_under_a_label.any()
        else:
            labels = column.filter(~is_empty)
            is_sparse = 1 < len(labels) <= 2 * len(column) / 3
            is_of_groups = not set(_GROUPS).isdisjoint(meanings.words_of(header.values[at]))
            is_likely = (is_sparse or is_of_groups) if at == 0 else (is_sparse and is_of_groups)
            is_given_once = bool(column[0]) and labels.is_unique().all()
            is_outlined = is_likely and is_given_once and has_inner_labels
        if is_outlined:
            found.append(at)
    return found


def _has_inner_labels(inner: list[pl.Series], rows: pl.Series) -> bool:
    """Returns whether each of some rows has a label in the columns before the first figures."""
    is_named = ~rows
    for column in inner:
        if not _are_labels(column):
            break
        is_named |= column != ""
    return is_named.all()


def _are_labels(column: pl.Series) -> bool:
    first = column.filter(column != "").head(20)
    are_years = first.str.contains(_YEAR).all()
    return len(first) > 0 and (are_years or not figure_in(first[0]))


def _ambiguous(header: Row, body: Sheet, unsettled: list[int]) -> InputError:
    first = unsettled[0]
    row = (body.cells.to_series(first) == "").arg_true()[0]
    fields = [{"name": header.values[at], "fillDown": True} for at in unsettled]
    return InputError(
        f"{body.name}: {body.place(body.lines[row])}: field {header.values[first]}: empty, which "
        "may mean the label above it, as in a pivot table, or no value. Repeat the labels in "
        "every row, or give --schema a file with "
        f"{json.dumps({'fields': fields}, ensure_ascii=False)}. With false, the cells stay empty."
    )

"""Infers a table's schema from its headers and cells, around whatever the user has stated."""

import dataclasses
import itertools
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from d2t_jax.data.tables import adding, cell_numbers, roles, row_names
from d2t_jax.data.tables.cells import Cells
from d2t_jax.data.tables.column_types import quoted, typed_column
from d2t_jax.data.tables.columns import Column
from d2t_jax.data.tables.headers import read_header
from d2t_jax.data.tables.meanings import listed, words_of
from d2t_jax.data.tables.schema import MEASURED, PassedOver, Schema
from d2t_jax.data.tables.stated import Stated, StatedColumn
from d2t_jax.data.tables.total_rows import total_rows
from d2t_jax.errors import InputError

NOTHING_STATED = Stated()


class Understood(NamedTuple):
    columns: list[Column]
    schema: Schema
    passed_over: list[PassedOver]


def understand(
    headers: Sequence[str],
    cells: Sequence[Cells],
    separator: str = ",",
    stated: Stated = NOTHING_STATED,
    *,
    is_complete: bool = True,
) -> Understood:
    """Returns a table's columns and schema.

    Args:
        headers: The name of each column in its file.
        cells: The cells of each.
        separator: What parts the values in the file, which hints at its decimal mark.
        stated: What a user's schema says.
        is_complete: The cells are a whole table's. Otherwise they keep their spelling, and no row
            is taken for a total.

    Raises:
        InputError: if what is stated does not fit the table.
    """
    given = [StatedColumn()] * len(headers)
    for header, own in stated.columns.items():
        given[_place(header, headers, f"{stated.where}: fields")] = own
    columns, passed_over = [], []
    for at, mark in enumerate(_decimal_marks(cells, separator)):
        column, notices = typed_column(headers[at], cells[at], mark, given[at])
        role = given[at].role or roles.role_of(column, at)
        _require_a_fitting_role(column, given[at])
        columns.append(column.meaning(role=role, is_money=roles.is_money(column.schema)))
        passed_over += notices
    paired = zip(columns, roles.with_companions(columns), given, strict=True)
    columns = [column if own.role in MEASURED else found for column, found, own in paired]
    columns = _named_by_one_indicator(columns, given)
    columns = _with_periods(_with_a_shared_unit(columns))
    schema = _rows_schema(columns, headers, stated)
    rows = rows_of(columns, schema)
    columns = [
        _finished(column, own, rows, is_complete=is_complete)
        for column, own in zip(columns, given, strict=True)
    ]
    if stated.total_rows is not None:
        totals = _stated_totals(columns, stated)
    else:
        totals = total_rows(columns, schema) if is_complete else {}
    schema = dataclasses.replace(
        schema, columns=tuple(x.schema for x in columns), total_rows=totals
    )
    return Understood(columns, schema, _merged(passed_over))


def rows_of(columns: Sequence[Column], schema: Schema) -> adding.Rows:
    """Returns what decides whether figures add up over a table's rows."""
    has_periods = schema.time is not None and len(columns[schema.time].names) > 1
    is_series = has_periods and schema.time in schema.keys
    things = [at for at in schema.keys if at not in (schema.time, schema.measured_by)]
    noun = schema.row_noun
    if len(things) == 1 and not noun:
        noun = columns[things[0]].schema.name
    is_one_series = is_series and not things and row_names.is_distinct([columns[schema.time or 0]])
    are_named = bool(schema.keys) and row_names.is_distinct([columns[at] for at in schema.keys])
    series = tuple(columns[at] for at in (*things, schema.time) if at is not None and is_series)
    return adding.Rows(noun, are_named, series, is_one_series, has_periods)


def with_indicator(column: Column, indicator: str, rows: adding.Rows) -> Column:
    """Returns a column such as "value" or "2021" as the figures of one indicator."""
    column = _renamed(column, indicator)
    return _finished(column.meaning(role="level"), StatedColumn(), rows, is_complete=True)


def _renamed(column: Column, indicator: str) -> Column:
    heading, own = read_header(indicator.removesuffix(", total")), column.schema
    year = re.match(r"[12]\d{3}\b", own.name)
    name = heading.label
    column = column.meaning(
        name=f"{name} in {year[0]}" if year else name,
        unit=heading.unit or own.unit,
        scale=heading.scale * own.scale,
        other_names=(*own.other_names, own.name),
    )
    return column.meaning(is_money=roles.is_money(column.schema))


def _decimal_marks(cells: Sequence[Cells], separator: str) -> list[str | None]:
    """Returns how each column reads a number such as 3.645: as the others do, if they show it."""
    samples = [own.sample()[:200] for own in cells]
    shown = {
        mark
        for sample in samples
        if len(mark := cell_numbers.decimal_marks(sample)) == 1
        and cell_numbers.are_figures(sample, mark)
        and any(mark in text for text in sample)
    }
    if len(shown) == 1:
        return [min(shown)] * len(cells)
    marks: list[str | None] = []
    for sample in samples:
        is_mixed = cell_numbers.has_hundreds(sample) and any("." in text for text in sample)
        marks.append(None if separator == ";" or (separator == "\t" and is_mixed) else ".")
    return marks


def _named_by_one_indicator(columns: list[Column], given: Sequence[StatedColumn]) -> list[Column]:
    """Gives columns such as "2021" the name and unit of an indicator that every row shares."""
    naming = (
        column.names[0]
        for column in columns
        if column.kind == "text" and len(column.names) == 1 and column.schema.role != "identifier"
        if words_of(column.schema.name)[0] in listed("measures") - {"unit", "units", "currency"}
    )
    if (indicator := next(naming, None)) is None:
        return columns
    return [
        _renamed(column, indicator) if _is_unnamed(column) and not own.name else column
        for column, own in zip(columns, given, strict=True)
    ]


def _with_a_shared_unit(columns: list[Column]) -> list[Column]:
    """Gives a column of figures the unit that the next column states for every row."""
    found = list(columns)
    for at, (column, following) in enumerate(itertools.pairwise(columns)):
        is_shared = following.kind == "text" and len(following.names) == 1
        is_bare = column.schema.role in MEASURED and not column.schema.unit
        if is_shared and is_bare and following.schema.name in ("unit", "units", "uom"):
            stated = following.names[0]
            # A remark may follow a unit, as in "ug/m3 LC".
            unit = stated.split()[0] if "/" in stated.split()[0] else stated
            if (heading := read_header(f"value ({unit})")).unit and heading.scale == 1:
                found[at] = column.meaning(unit=heading.unit)
    return found


def _with_periods(columns: list[Column]) -> list[Column]:
    """Gives its year to a column such as "2021", or "Sales 2021" beside "Sales 2020"."""
    parts = [re.split(r"\b((?:1[6-9]|20)\d\d)\b", column.schema.name) for column in columns]
    stems = Counter((own[0], own[2]) for own in parts if len(own) == 3)
    found = []
    for column, own in zip(columns, parts, strict=True):
        is_dated = column.kind == "number" and len(own) == 3
        if is_dated and (
            stems[own[0], own[2]] > 1 or read_header(column.header).label == f"{own[1]} value"
        ):
            column = column.meaning(period=own[1])
        found.append(column)
    return found


def _is_unnamed(column: Column) -> bool:
    return column.schema.role in MEASURED and row_names.is_named_by_its_rows(column.schema.name)


def _rows_schema(columns: Sequence[Column], headers: Sequence[str], stated: Stated) -> Schema:
    def place(header: str, key: str) -> int | None:
        return _place(header, headers, f"{stated.where}: {key}") if header else None

    if stated.measured_by is None:
        measured_by = row_names.measure_column(columns)
    else:
        measured_by = place(stated.measured_by, "measuredBy")
    if stated.keys is None:
        keys = row_names.key_columns(columns, measured_by)
    else:
        keys = tuple(_place(x, headers, f"{stated.where}: namedBy") for x in stated.keys)
    if stated.time is None:
        time = row_names.time_column(columns, keys)
    else:
        time = place(stated.time, "time")
    return Schema(
        columns=(),
        title=stated.title,
        row_noun=row_names.row_noun(columns, keys) if stated.row_noun is None else stated.row_noun,
        keys=keys,
        key_separator=" " if keys and keys == row_names.person_columns(columns) else ", ",
        time=time,
        measured_by=measured_by,
    )


def _finished(column: Column, own: StatedColumn, rows: adding.Rows, *, is_complete: bool) -> Column:
    if column.kind != "number":
        return column
    inferred = adding.with_adding(column, rows).schema
    schema = adding.with_stated_adding(inferred, own.role, own.adds_up)
    column = dataclasses.replace(column, schema=schema)
    if is_complete:
        column = column.meaning(number_format=roles.number_format(column, own.decimals))
    return column


def _require_a_fitting_role(column: Column, own: StatedColumn) -> None:
    if column.kind == "number" or not len(column.names):
        return
    if own.role in MEASURED or own.adds_up in ("yes", "within a period"):
        key = "role" if own.role in MEASURED else "addsUp"
        raise InputError(
            f"{own.where}: {key}: is for numbers, and the column has cells such as "
            f"{column.names[0]!r:.40}. Remove it, or correct the type."
        )


def _place(header: str, headers: Sequence[str], where: str) -> int:
    """Returns the column of a header, in any letter case."""
    if header in headers:
        return headers.index(header)
    folded = [own.casefold() for own in headers]
    if header.casefold() not in folded:
        valid = ", ".join(repr(own) for own in headers[:30] if own)
        raise InputError(f"{where}: the table has no column {header!r}. Choose among {valid}.")
    return folded.index(header.casefold())


def _stated_totals(columns: Sequence[Column], stated: Stated) -> Mapping[int, str]:
    """A total that this table lacks is no fault, since a schema may serve many tables."""
    headers = [column.header for column in columns]
    found: dict[int, str] = {}
    for marks in stated.total_rows or ():
        fits = np.full(len(columns[0].codes), bool(marks))
        for header, value in marks.items():
            column = columns[_place(header, headers, f"{stated.where}: totalRows")]
            codes = [code for code, name in enumerate(column.names) if name == value]
            fits &= np.isin(column.codes, codes if value else [-1])
        reason = f"the schema calls {', '.join(marks.values())!r} a total"
        found |= dict.fromkeys(np.flatnonzero(fits).tolist(), reason)
    return dict(sorted(found.items()))


def _merged(notices: Sequence[PassedOver]) -> list[PassedOver]:
    """Returns one notice for all the columns that share a reason."""
    columns: dict[str, list[str]] = {}
    for what, reason in notices:
        columns.setdefault(reason, []).append(what)
    merged = []
    for reason, whats in columns.items():
        headers = quoted([what.removeprefix("column ")[1:-1] for what in whats])
        merged.append(PassedOver(whats[0] if len(whats) == 1 else f"columns {headers}", reason))
    return merged

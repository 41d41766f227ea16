"""A CSV table as the judge sees it: one frame, whose columns go by their headers."""

import copy
import dataclasses
import functools
import math
from collections.abc import Sequence

import numpy as np

from d2t_jax.checking.records import Cell, Frame, Records, Rows, Series
from d2t_jax.checking.stated import as_name
from d2t_jax.data.tables.cells import letters_of
from d2t_jax.data.tables.columns import Column
from d2t_jax.data.tables.headers import Unit, read_header
from d2t_jax.data.tables.row_names import is_named_by_its_rows
from d2t_jax.facts.claims import Evidence
from d2t_jax.facts.fact import Facts

TABLE, ROW_NUMBER = "table", "#"
MOST_NAMES = 10_000  # A column with more is searched for each name, which is quicker than a list.


@functools.lru_cache(16)
def table_records(facts: Facts) -> Records:
    """Returns a table's records. The extra column `#` holds each row's number in its file."""
    columns: dict[str, Series] = {}
    for at, key in column_keys(facts).items():
        columns[key] = ColumnSeries(facts, at)
    columns[ROW_NUMBER] = _RowNumbers(facts)
    keys, schema = column_keys(facts), facts.schema
    unit_column, time_column = (
        None if at is None else keys.get(at) for at in (schema.measured_by, schema.time)
    )
    frame = Frame(len(facts), columns, "rows", facts.is_complete, unit_column, time_column)
    return Records({TABLE: frame})


@functools.lru_cache(16)
def records_among_files(facts: Facts) -> Records:
    """Returns the records of a file that was read with others of the same columns."""
    frame = table_records(facts).frame(TABLE)
    return Records({TABLE: dataclasses.replace(frame, has_sibling_files=True)})


def has_many_names(column: Column) -> bool:
    return column.kind == "text" and len(column.names) > MOST_NAMES


def column_keys(facts: Facts) -> dict[int, str]:
    """Returns the name by which statements know each column that has values."""
    keys: dict[int, str] = {}
    for at, column in enumerate(facts.columns):
        is_taken = column.header in ("", ROW_NUMBER, *keys.values())
        if column.groups if column.kind == "text" else True:
            keys[at] = f"{column.header} ({at + 1})".strip() if is_taken else column.header
    return keys


class ColumnSeries(Series):
    """One column of a table. `at` is its place there."""

    def __init__(self, facts: Facts, at: int) -> None:
        self._facts, self._column, self.at = facts, facts.columns[at], at
        measure = facts.measures[at]
        self.name, self.kind = measure.name, measure.kind
        self.unit, self.scale = measure.unit, measure.scale
        self.is_news = measure.kind == "number"
        self.is_money, self.adds_up = measure.is_money, measure.adds_up
        self.error = measure.error
        self._in_units: dict[Unit, ColumnSeries] = {}

    def cell(self, row: int) -> Cell | None:
        if not (text := self._column.texts[row]):
            return None
        spoken = self._column.spoken(row)
        names = frozenset([as_name(text), as_name(spoken)])
        return Cell(float(self._column.numbers[row]), spoken, names, spoken)

    def evidence(self, row: int) -> Sequence[Evidence]:
        column = self._column
        return [Evidence(f"row {self._facts.number(row)}", column.header, column.texts[row])]

    def numbers(self, rows: Rows) -> np.ndarray:
        return self._column.numbers[rows]

    def filled(self, rows: Rows) -> np.ndarray:
        return self._column.filled[rows]

    def named(self, rows: Rows, name: str) -> np.ndarray:
        if self.kind == "flag":
            return self.numbers(rows) == {"yes": 1, "no": 0}.get(name, math.nan)
        if has_many_names(self._column):
            found = self._column.texts.lettered(letters_of(name)).items()
            return np.isin(
                self._column.codes[rows], [x for x, own in found if as_name(own) == name]
            )
        names, codes = self._coded
        return codes[rows] == names.get(name, math.nan)

    def codes(self, rows: Rows) -> np.ndarray:
        if has_many_names(self._column):
            return np.where(self.filled(rows), self._column.codes[rows], math.nan)
        return self._coded[1][rows] if self.kind == "text" else self.numbers(rows)

    def as_measure_of(self, indicator: str) -> Series:
        heading = read_header(indicator)
        is_bare = self.kind == "number" and not self.unit and is_named_by_its_rows(self.name)
        if not (is_bare and heading.unit and heading.scale == 1):
            return self
        if heading.unit not in self._in_units:
            own = self._in_units[heading.unit] = copy.copy(self)
            own.unit, own._column = heading.unit, self._column.meaning(unit=heading.unit)
        return self._in_units[heading.unit]

    def written(self, number: float, *, is_rounded: bool) -> str:
        return self._column.schema.written(number, is_rounded=is_rounded)

    @functools.cached_property
    def _coded(self) -> tuple[dict[str, int], np.ndarray]:
        """Each different name with its code, and each row's code. "North" and "north" share one."""
        names: dict[str, int] = {}
        codes = [names.setdefault(as_name(text), len(names)) for text in self._column.names]
        return names, self._column.texts.by_row(np.array(codes, float))


class _RowNumbers(Series):
    name, kind = "row", "text"

    def __init__(self, facts: Facts) -> None:
        self._facts = facts

    def cell(self, row: int) -> Cell | None:
        number = self._facts.number(row)
        return Cell(number, self._facts.name(row), frozenset([str(number)]))

    def evidence(self, row: int) -> Sequence[Evidence]:
        return ()

    def numbers(self, rows: Rows) -> np.ndarray:
        numbers = self._facts.row_numbers
        return rows + 1.0 if numbers is None else numbers[rows].astype(float)

    codes = numbers

    def filled(self, rows: Rows) -> np.ndarray:
        return np.ones(len(rows), bool)

    def named(self, rows: Rows, name: str) -> np.ndarray:
        return self.numbers(rows) == (int(name) if name.isdecimal() else math.nan)

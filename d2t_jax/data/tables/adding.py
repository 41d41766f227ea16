"""Finds whether a column's figures add up.

A column is an amount only on good evidence, since a senseless total is worse than none.
"""

import dataclasses
import re
from typing import NamedTuple

import numpy as np

from d2t_jax.data.tables.cell_numbers import decimals_of
from d2t_jax.data.tables.columns import Column
from d2t_jax.data.tables.headers import UNITS, Unit
from d2t_jax.data.tables.meanings import ends_in, has, is_plural, words_of
from d2t_jax.data.tables.schema import MEASURED, Adding, ColumnSchema, Role

_FEWEST_RISES = 8  # A count that rises so often, and hardly falls, is a running total.
_MOST_PER_HEAD = 1000  # A rate is given per thousand or per 100,000 so that it is below this.
_MOST_SEATS = 20
_NO_QUANTITY = "its numbers seem to be labels, places or codes, and not quantities"
FLOWING = ("events", "flows", "charges", "outputs", "weather")
_INTENSIVE = (
    *("Celsius", "Fahrenheit", "Kelvin", "degrees", "speed", "pressure", "concentration"),
    *("molarity", "parts", "beats", "turns", "loudness", "frequency", "voltage"),
)


class Rows(NamedTuple):
    """What is known of a table's rows when its figures are considered.

    Attributes:
        noun: What one row is, or "".
        are_named: Some columns tell the rows apart.
        series: If the same things are measured in several periods, the columns that name the
            things and then that of the time.
        is_one_series: Each period has a single row.
        has_periods: The rows are of several periods, whether as a series or as separate events.
    """

    noun: str = ""
    are_named: bool = False
    series: tuple[Column, ...] = ()
    is_one_series: bool = False
    has_periods: bool = False


def with_adding(column: Column, rows: Rows) -> Column:
    """Returns a column with its final role, and with whether it adds up."""
    schema = column.schema
    if column.kind != "number":
        return column
    if schema.role not in MEASURED:
        are_bits = schema.role == "position" and set(column.texts.sample()) <= {"0", "1"}
        doubt = schema.doubt or _NO_QUANTITY
        return column.meaning(adds_up="unknown" if are_bits else "no", doubt=doubt)
    column = column.meaning(is_flow=has(schema.name, *FLOWING))
    words = words_of(schema.name)
    unit = schema.unit or _counted_unit(schema.name)
    if (unit and unit.dimension == "share") or not {"percent", "percentage"}.isdisjoint(words):
        are_parts = "share" in words or abs(np.nansum(column.numbers) - 100) < 1
        return column.meaning(role="gauge", adds_up="unknown" if are_parts else "no")
    if rows.series and _is_running_total(column, rows):
        return column.meaning(role="gauge", adds_up="within a period")
    adds_up = _adding(column, rows)
    return column.meaning(
        role="amount" if adds_up == "yes" else "level", adds_up=adds_up, unit=unit
    )


def _adding(column: Column, rows: Rows) -> Adding:
    name, unit = column.schema.name, column.schema.unit
    words = words_of(name)
    if has(name, "rates") or (
        unit and (unit.dimension in _INTENSIVE or re.search("/| per ", unit.written))
    ):
        return "no"
    if has(name, "measurements"):
        return "unknown"
    is_whole = not (column.numbers % 1 > 0).any() or column.schema.scale != 1
    # Alone, "open" and "stock" may be prices.
    if has(name, "stocks") and (is_whole or column.schema.is_money) and words != ("open",):
        if not rows.are_named:
            return "unknown"  # Several rows may repeat the figure of one place.
        if not any(map(is_plural, words)) and np.nanmax(column.numbers, initial=0) <= 100:
            return "unknown"  # An "urban population" of 58 is a percentage.
        return "within a period" if rows.has_periods else "yes"
    if has(name, "weather"):
        return "yes" if rows.is_one_series else "unknown"
    is_a_capacity = has(name, "occupants") and np.nanmax(column.numbers, initial=0) <= _MOST_SEATS
    if (is_a_capacity and not rows.has_periods) or _may_be_per_head(column, rows):
        return "unknown"
    if np.nanmax(column.numbers, initial=0) < 1 and not unit:
        return "unknown"  # Such "revenues" are shares, or are given per head.
    is_a_harvest = "yield" in words and unit is not None and unit.dimension == "mass"
    if is_a_harvest or words == ("total", "cost") or has(name, "flows") or ends_in(name, "charges"):
        return "yes"
    is_of_medals = ends_in(name, "medals") and not rows.has_periods
    if is_whole and (has(name, "events") or is_of_medals):
        return "yes"
    has_cents = column.schema.is_money and decimals_of(column.numbers) > 1
    if has(name, "outputs") and (is_whole or unit or has_cents):
        return "yes"
    is_count = (
        (any(map(is_plural, words)) or words[0] in ("number", "total")) and is_whole and not unit
    )
    is_held = rows.noun and has(rows.noun, "holders") and not has(name, "attributes")
    return "yes" if is_count and is_held and not rows.has_periods else "unknown"


def _may_be_per_head(column: Column, rows: Rows) -> bool:
    """Small figures for whole countries or states are often rates, whatever their header omits."""
    name = column.schema.name
    if not has(rows.noun, "nations") or column.schema.unit or column.schema.scale != 1:
        return False
    is_a_count = has(name, "events", "medals", "flows", "total") or "number" in words_of(name)
    is_prone = has(name, "often_rates") or not (is_a_count or has(name, "outputs"))
    return is_prone and bool(np.nanmax(column.numbers, initial=0) <= _MOST_PER_HEAD)


def _is_running_total(column: Column, rows: Rows) -> bool:
    """A "total" in a series is a running one if it hardly ever falls, and so are many "cases"."""
    name = column.schema.name
    if has(name, "cumulative"):
        return True
    if not has(name, "total", "tallies"):
        return False
    *things, time = (x.numbers if x.kind != "text" else x.codes for x in rows.series)
    order = np.lexsort((time, *things))
    is_step = np.ones(len(order) - 1, bool)
    for codes in things:
        is_step &= np.diff(codes[order]) == 0
    steps = np.diff(column.numbers[order])[is_step]
    rises, falls = int((steps > 0).sum()), int((steps < 0).sum())
    if has(name, "total"):
        return falls <= 0.05 * rises or not rises
    return rises >= _FEWEST_RISES and falls <= 0.05 * rises


def _counted_unit(name: str) -> Unit | None:
    """Returns the unit of time that a header such as "days absent" counts."""
    units = (UNITS.get(word) for word in words_of(name) if is_plural(word))
    found = next((unit for unit in units if unit and unit.dimension == "time"), None)
    return None if " per " in name else found


def with_stated_adding(
    schema: ColumnSchema, role: Role | None, adds_up: Adding | None
) -> ColumnSchema:
    """Returns a column's schema with a stated role or adding, and the other made to agree."""
    is_as_found = role in (None, schema.role) or (role, schema.role) == ("level", "amount")
    if adds_up is None and is_as_found:
        return schema
    if adds_up is None:
        adds_up = "unknown" if role == "level" else "no"
    role = role or schema.role
    if adds_up == "yes":
        role = "amount"
    elif role == "amount" or (adds_up == "within a period" and role not in MEASURED):
        role = "level"
    doubt = "" if role in MEASURED and schema.role not in MEASURED else schema.doubt
    return dataclasses.replace(schema, role=role, adds_up=adds_up, doubt=doubt)

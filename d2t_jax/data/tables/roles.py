"""Finds what each column is for, and whether its figures add up.

A column is an amount only on good evidence, since a senseless total is worse than none.
"""

import dataclasses
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from d2t_jax.data.tables.cell_numbers import decimals_of
from d2t_jax.data.tables.columns import Column
from d2t_jax.data.tables.headers import UNITS, Unit
from d2t_jax.data.tables.meanings import ends_in, has, is_plural, listed, words_of
from d2t_jax.data.tables.schema import MEASURED, Adding, ColumnSchema, NumberFormat, Role

_NOTE_WORDS = 5  # Cells with more words than this, on average, are notes and not names.
_FEWEST_RISES = 8  # A count that rises so often, and hardly falls, is a running total.
_MOST_PER_HEAD = 1000  # A rate is given per thousand or per 100,000 so that it is below this.
_MOST_CODES = 9  # Whole numbers from 0 or 1 up to this may stand for kinds or answers.
_NO_QUANTITY = "its numbers seem to be labels, places or codes, and not quantities"
_FLOWING = ("events", "flows", "charges", "outputs", "weather")
_QUANTITIES = ("stocks", "rates", "measurements", "money")
_ERROR = re.compile(
    r"margin of error|(?:standard|std) err|confidence|(?:lower|upper) (?:bound|limit)"
)
_CURRENCIES = ("dollars", "euros", "sterling", "yen", "rupees", "francs", "kronor")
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


def role_of(column: Column, place: int) -> Role:
    """Returns a column's role. Any that measures something is a `level` until `with_adding`."""
    name = column.schema.name
    if column.kind in ("date", "flag"):
        return "time" if column.kind == "date" else "flag"
    if _is_named_as_an_identifier(column):
        return "identifier"
    if column.kind == "number":
        return _role_of_numbers(column, place)
    sample = column.texts.sample()[:200]
    is_wordy = place > 1 and sum(len(text.split()) for text in sample) > _NOTE_WORDS * len(sample)
    if ends_in(name, "notes") or (is_wordy and not has(name, "measures", "names")):
        return "note"
    least = 0.6 if name == "name" else 0.9
    return "name" if len(column.names) >= max(1, least * column.filled.sum()) else "category"


def _is_named_as_an_identifier(column: Column) -> bool:
    words = words_of(column.schema.name)
    if column.schema.unit or (words[-1] == "index" and len(words) > 1):
        return False
    if column.kind == "number" and (is_plural(words[-1]) or (column.numbers % 1 > 0).any()):
        return False
    is_glued = len(words[-1]) > 3 and words[-1].endswith("id") and not ends_in(words[-1], "not_ids")
    return words[-1] in listed("identifier") or words[0] == "iso" or is_glued


def _role_of_numbers(column: Column, place: int) -> Role:
    name, words = column.schema.name, words_of(column.schema.name)
    numbers = column.numbers[~np.isnan(column.numbers)]
    if column.schema.unit or any(map(is_plural, words)) or "per" in words or not len(numbers):
        return "level"
    is_whole = bool((numbers == numbers.round()).all())
    if is_whole and ends_in(name, "numbered", "coded"):
        return "identifier" if ends_in(name, "numbered") else "position"
    is_of_time = words[0] in ("year", "month")
    if has(name, *_FLOWING, "stocks", "medals") and not (is_of_time or "rank" in words):
        return "level"
    is_position = ends_in(name, "position") or is_of_time
    is_first_and_distinct = place == 0 and len(column.names) >= 0.9 * len(numbers)
    if is_whole and is_first_and_distinct and (is_position or _counts_up(numbers)):
        return "position" if words[-1] in ("rank", "position", "place") else "identifier"
    if is_position and words[-1] != "level":
        return "position"
    if name in ("time", "date") and _are_years(numbers):
        return "position"
    return _role_by_values(name, numbers) if is_whole else "level"


def _role_by_values(name: str, numbers: np.ndarray) -> Role:
    """Returns the role of whole numbers whose header does not settle it."""
    lowest, highest, steps = numbers.min(), numbers.max(), np.diff(numbers)
    is_a_counter = len(numbers) > 9 and (steps == 1).all()
    if is_a_counter or (lowest >= 0 and highest <= 1):
        return "position"
    if has(name, "rates", "measurements", "money") or "number" in words_of(name):
        return "level"
    # Each of the subjects 1, 2, 3 and so on has its rows together.
    if lowest == 1 and 2 < highest <= len(numbers) / 2 and np.isin(steps, (0, 1)).all():
        sizes = np.bincount(numbers.astype(int))[1:]
        if sizes.max() <= 1.5 * np.median(sizes):
            return "identifier"
    are_codes = lowest in (0, 1) and highest <= _MOST_CODES and len(numbers) >= 4 * highest
    return "position" if are_codes or _are_years(numbers) else "level"


def _are_years(numbers: np.ndarray) -> bool:
    return bool(numbers.min() >= 1800 and numbers.max() <= 2100)


def _counts_up(numbers: np.ndarray) -> bool:
    return len(numbers) > 2 and bool(np.diff(numbers).min() == 1)


def with_companions(columns: Sequence[Column]) -> Iterator[Column]:
    """Yields the columns, with those that only accompany another as no measures of their own."""
    for at, column in enumerate(columns):
        own, following = column.schema, columns[at + 1 : at + 2]
        if own.role not in MEASURED:
            yield column
        elif ends_in(own.name, "errors") or _ERROR.search(own.name):
            yield column.meaning(
                role="position", doubt="it gives the uncertainty of another column"
            )
        elif any(_are_parts(*pair) for pair in pairwise(columns[max(0, at - 1) : at + 2])):
            yield column.meaning(role="position", doubt="it is one part of a figure in two columns")
        elif at == 0 and following and _numbers_the_names(column, following[0]):
            yield column.meaning(role="identifier")
        else:
            yield column


def _are_parts(first: Column, second: Column) -> bool:
    """Returns whether two columns are like the hours and the minutes of one length."""
    large, small = first.schema.unit, second.schema.unit
    if not (large and small and first.schema.name == second.schema.name):
        return False
    is_a_rest = np.nanmax(second.numbers, initial=0) * small.size < large.size
    return large.dimension == small.dimension and is_a_rest and not (first.numbers % 1 > 0).any()


def _numbers_the_names(numbers: Column, names: Column) -> bool:
    """Returns whether whole numbers under an unknown header only rise, once for each name."""
    is_known = numbers.schema.unit or has(numbers.schema.name, *_FLOWING, *_QUANTITIES)
    if is_known or names.kind != "text" or not 9 < len(numbers.names) == len(names.names):
        return False
    is_whole = (numbers.numbers % 1 == 0).all()
    return bool(
        is_whole and (np.diff(numbers.numbers) >= 0).all() and (numbers.codes == names.codes).all()
    )


def with_adding(column: Column, rows: Rows) -> Column:
    """Returns a column with its final role, and with whether it adds up."""
    schema = column.schema
    if column.kind != "number":
        return column
    if schema.role not in MEASURED:
        are_bits = schema.role == "position" and set(column.texts.sample()) <= {"0", "1"}
        doubt = schema.doubt or _NO_QUANTITY
        return column.meaning(adds_up="unknown" if are_bits else "no", doubt=doubt)
    column = column.meaning(is_flow=has(schema.name, *_FLOWING))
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
    if _may_be_per_head(column, rows):
        return "unknown"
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


def is_money(schema: ColumnSchema) -> bool:
    if schema.kind != "number":
        return False
    if schema.unit:
        return schema.unit.dimension.endswith(_CURRENCIES)
    return has(schema.name, "money")


def number_format(column: Column, stated: int | None) -> NumberFormat:
    """Returns how a column's numbers are written. Those of labels and places are not grouped."""
    schema = column.schema
    decimals = decimals_of(column.numbers) if stated is None else stated
    if schema.role not in MEASURED:
        return NumberFormat(6 if decimals and stated is None else decimals, is_grouped=False)
    has_cents = (
        schema.is_money and schema.scale == 1 and (schema.unit or has(schema.name, "prices"))
    )
    if has_cents and (decimals == 2 or (decimals == 1 and stated is None)):
        return NumberFormat(2, is_padded=True)
    return NumberFormat(decimals)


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

"""Finds what each column is for, and how its numbers are written."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from d2t_jax.data.tables.adding import FLOWING
from d2t_jax.data.tables.cell_numbers import decimals_of
from d2t_jax.data.tables.columns import Column
from d2t_jax.data.tables.meanings import ends_in, has, is_plural, listed, words_of
from d2t_jax.data.tables.schema import MEASURED, ColumnSchema, NumberFormat, Role

_NOTE_WORDS = 5  # Cells with more words than this, on average, are notes and not names.
_MOST_CODES = 9  # Whole numbers from 0 or 1 up to this may stand for kinds or answers.
_QUANTITIES = ("stocks", "rates", "measurements", "money")
_ERROR = re.compile(
    r"margin of error|(?:standard|std) err|confidence|(?:lower|upper) (?:bound|limit)"
)
_CURRENCIES = ("dollars", "euros", "sterling", "yen", "rupees", "francs", "kronor")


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
    if words[-1].rstrip("0123456789").endswith("code"):
        return True  # As "fcode" is, for a firm's code.
    return words[-1] in listed("identifier") or words[0] == "iso" or is_glued


def _role_of_numbers(column: Column, place: int) -> Role:
    name, words = column.schema.name, words_of(column.schema.name)
    numbers = column.numbers[~np.isnan(column.numbers)]
    if column.schema.unit or any(map(is_plural, words)) or "per" in words or not len(numbers):
        return "level"
    is_whole = bool((numbers == numbers.round()).all())
    if is_whole and ends_in(name, "numbered", "coded"):
        return "identifier" if ends_in(name, "numbered") else "position"
    if is_whole and len(words) == 1 and has(name, "holders"):
        return "position"  # The number of a municipality or a team is its code.
    is_of_time = words[0] in ("year", "month") or words[:2] in (("day", "of"), ("week", "of"))
    if has(name, *FLOWING, "stocks", "medals") and not (is_of_time or "rank" in words):
        return "level"
    is_position = ends_in(name, "position") or is_of_time
    is_first_and_distinct = place == 0 and len(column.names) >= 0.9 * len(numbers)
    if is_whole and is_first_and_distinct and (is_position or _counts_up(numbers)):
        return "position" if words[-1] in ("rank", "position", "place") else "identifier"
    is_a_mark = words[-1] == "grade" and not is_whole
    if is_position and words[-1] != "level" and not is_a_mark:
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
    return bool(numbers.min() >= 1500 and numbers.max() <= 2100)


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
    is_known = numbers.schema.unit or has(numbers.schema.name, *FLOWING, *_QUANTITIES)
    if is_known or names.kind != "text" or not 9 < len(numbers.names) == len(names.names):
        return False
    is_whole = (numbers.numbers % 1 == 0).all()
    return bool(
        is_whole and (np.diff(numbers.numbers) >= 0).all() and (numbers.codes == names.codes).all()
    )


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

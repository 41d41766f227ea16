"""Whether a number in a text is a fair way to give a value, in its unit and at its precision."""

import math
from typing import Any

import numpy as np

from d2t_jax.corpora.headers import Unit
from d2t_jax.facts.fact import Fact, Facts, Rows
from d2t_jax.facts.reader.tables.mentions import Quantity

_TEMPERATURES = frozenset({"Celsius", "Fahrenheit", "Kelvin", "degrees"})
_CURRENCIES = ("dollars", "euros", "sterling", "yen", "rupees", "francs", "kronor")
_CONVERSIONS = {
    ("Celsius", "Fahrenheit"): (1.8, 32),
    ("Fahrenheit", "Celsius"): (1 / 1.8, -32 / 1.8),
    ("Kelvin", "Celsius"): (1, -273.15),
}


def matches(said: Quantity, fact: Fact, facts: Facts) -> bool:
    is_derived = fact.operation in ("total", "average", "change") and len(fact.rows) > 1
    numbers = as_said(said, fact.number, fact.measure, facts)
    return any(fits(said, number, is_derived=is_derived) for number in numbers)


def fitting_rows(said: Quantity, measure: int, facts: Facts) -> Rows:
    numbers = as_said(said, facts.columns[measure].numbers, measure, facts)
    return np.any([fits(said, each) for each in numbers], 0)


def as_said(said: Quantity, number: Any, measure: int, facts: Facts) -> list[Any]:
    """Returns a column's number in the ways that a quantity may give it, such as in its unit."""
    own, scale = facts.measures[measure].unit, facts.measures[measure].scale
    if said.unit and own and said.unit.dimension == own.dimension:
        number = number * own.size / said.unit.size
    elif said.unit and own and not _is_other_name(said.unit, own):
        factor, offset = _CONVERSIONS.get((own.dimension, said.unit.dimension), (np.nan, 0))
        return [number * factor + offset]
    is_fraction = said.unit and said.unit.written == "%" and not own
    return [number, number * scale, *([number * 100] if is_fraction else [])]


def is_money(unit: Unit) -> bool:
    return unit.dimension.partition("/")[0].endswith(_CURRENCIES)


def is_akin(said: Unit, own: Unit) -> bool:
    """Returns whether two units measure one kind of thing, as any two currencies do."""
    both = {said.dimension, own.dimension}
    return (
        len(both) == 1
        or (is_money(said) and is_money(own))
        or both <= _TEMPERATURES
        or _is_other_name(said, own)
    )


def _is_other_name(said: Unit, own: Unit) -> bool:
    both = {said.dimension, own.dimension}
    is_pounds = said.written == "lb" and own.dimension == "sterling"
    is_dollars = said.written == "$" and own.dimension.endswith("dollars")
    is_numerator = own.dimension.startswith(f"{said.dimension}/")  # "€5 a kilo" for EUR/kg.
    return is_pounds or is_dollars or is_numerator or ("degrees" in both and both <= _TEMPERATURES)


def fits(said: Quantity, number: Any, *, is_derived: bool = False) -> Any:
    """Returns whether a quantity fairly gives a number, or each of an array of numbers."""
    value = said.value
    slack = 1e-9 * max(1.0, abs(value))
    gap, half = number - value, said.step / 2 + slack
    # "About 2,000" may be rounded to the thousand, but not by more than a fifth.
    zeros = len(digits := str(int(abs(value)))) - len(digits.rstrip("0")) if abs(value) >= 1 else 0
    rounded = min(10.0**zeros / 2, 0.2 * abs(value))
    near, far = (max(half, share * abs(value), rounded) for share in (0.05, 0.1))
    # A computed figure may be cut short, or rounded to three digits, without a word.
    spare = max(half, min(rounded, 0.005 * abs(value))) if is_derived else half
    lowest, highest = {
        "": (-spare, max(spare, is_derived * (said.step - 2 * slack))),
        "about": (-near, near),
        "nearly": (-far, 0.002 * abs(value) + slack),
        "just_over": (0, far),
        "over": (slack, math.inf),
        "under": (-math.inf, -slack),
        "at_least": (-slack, math.inf),
        "at_most": (-math.inf, slack),
        "between": (-slack, said.upper - value + slack),
    }[said.hedge]
    return (lowest <= gap) & (gap <= highest)

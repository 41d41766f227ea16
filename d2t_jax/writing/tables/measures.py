"""A column of figures as a summary tells it: its noun, and its numbers at one precision."""

import functools
import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from d2t_jax.data.tables import meanings
from d2t_jax.data.tables.headers import Heading
from d2t_jax.data.tables.schema import ColumnSchema
from d2t_jax.facts import english, grammar

Op = Literal["value", "total", "mean", "median"]

_ADJECTIVES = {"total": "total", "mean": "average", "median": "median"}
_SIZES = ("area", "population", "size", "capacity")
_SIZE_DIMENSIONS = ("area", "mass", "volume", "energy", "power", "parts", "concentration", "time")
_SCALES = (("trillion", 1e12), ("billion", 1e9), ("million", 1e6))
_LENGTHS = ("time", "duration", "distance", "gestation", "life span", "lifespan", "runtime")
_FEW_VALUES, _SAMPLE = 8, 5000
_LARGE_VALUE = 500
_MAY_BE_THOUSANDS = 1e7  # A column with no unit that stays below this is not told in millions.
_CENTS_BELOW = 1000  # A larger sum of money is told without its cents.


@dataclass(frozen=True, eq=False)
class Measure:
    """One column of figures. `numbers` has NaN for an empty cell."""

    at: int
    schema: ColumnSchema
    noun: str
    numbers: np.ndarray

    @functools.cached_property
    def filled(self) -> np.ndarray:
        return ~np.isnan(self.numbers)

    @functools.cached_property
    def bounds(self) -> tuple[float, float]:
        return float(np.nanmin(self.numbers)), float(np.nanmax(self.numbers))

    @functools.cached_property
    def has_few_values(self) -> bool:
        """Whether it takes only a few values, each many times, as a dose or a grade does."""
        numbers = self.numbers[self.filled]
        _, sizes = np.unique(numbers[:: 1 + len(numbers) // _SAMPLE], return_counts=True)
        # More values are still settings if each was chosen for about equally many rows.
        are_set = len(sizes) <= 3 * _FEW_VALUES and sizes.min() >= max(4, 0.7 * sizes.max())
        return bool(are_set) or len(sizes) <= min(_FEW_VALUES, len(numbers) / 4)

    @property
    def has_a_mean(self) -> bool:
        return self.schema.role in ("amount", "level")

    @property
    def has_a_true_zero(self) -> bool:
        """Whether a percentage of it means something, as one of a temperature does not."""
        if "log" in self.schema.name.split():
            return False
        # A small "value" may be anything, such as a temperature.
        is_bare = self.schema.name.endswith("value") and not self.schema.unit
        is_money = self.schema.is_money and not (is_bare and self.bounds[1] < _LARGE_VALUE)
        is_a_quantity = self.schema.adds_up in ("yes", "within a period") or is_money
        return (is_a_quantity or self._is_a_size) and self.bounds[0] >= 0

    @property
    def _is_a_size(self) -> bool:
        """Whether its header or unit shows that twice the figure is twice as much."""
        name, unit = self.schema.name, self.schema.unit
        if self.schema.role == "gauge" or meanings.has(name, "relative"):
            return False
        if unit:
            return unit.dimension in _SIZE_DIMENSIONS
        return bool(self.counted) or meanings.has(name, "events", "outputs", "stocks", "sizes")

    @property
    def is_plural(self) -> bool:
        return grammar.is_plural(self.noun) and " per " not in self.noun

    @property
    def counted(self) -> str:
        """What it counts, such as "goals", if it is a number of things."""
        things = self.noun.removeprefix("number of ")
        return things if things != self.noun and grammar.is_plural(things) else ""

    @property
    def thing(self) -> str:
        """What its figures are for, such as "wheat", if its header names no quantity."""
        return self.noun.removeprefix("value for ") if self.noun.startswith("value for ") else ""

    @property
    def _is_large_or_small(self) -> bool:
        return grammar.head_noun(self.noun) in _SIZES and " per " not in self.noun

    def most(self, op: Op = "value") -> str:
        """Returns "the most goals" or "the highest average price"."""
        if self.counted and op in ("value", "total"):
            return f"the most {self.counted}"
        if op != "mean" and grammar.head_noun(self.noun) in english.WORDS["substances"]:
            return f"the most {self.noun}"
        name = self.named(op)
        if op != "mean" and self._is_large_or_small:
            return f"the largest {name}"
        if op != "mean" and self.noun in _LENGTHS:
            return f"the longest {name}"
        is_doubled = "high" in self.noun.split() or "height" in self.noun
        return f"the {'greatest' if is_doubled else 'highest'} {name}"

    @property
    def is_a_total(self) -> bool:
        """Whether its own name has "total", so that no share can be "of the total"."""
        return "total" in self.noun.split()

    def least(self) -> str:
        """Returns "the fewest" or "the lowest", with no noun."""
        if grammar.head_noun(self.noun) in english.WORDS["substances"]:
            return "the least"
        if self.noun in _LENGTHS:
            return "the shortest"
        if self._is_large_or_small:
            return "the smallest"
        return "the fewest" if self.counted else "the lowest"

    def named(self, op: Op = "value") -> str:
        """Returns the noun for a figure: "price", "average price" or "total number of goals"."""
        if op == "total" and self.noun.split()[0] == "total":
            return f"combined {self.noun}"
        if op != "value" and self.thing:
            return f"{_ADJECTIVES[op]} for {self.thing}"
        if op == "value" or self.noun.startswith(f"{_ADJECTIVES[op]} "):
            return self.noun
        return f"{_ADJECTIVES[op]} {self.noun}"

    def subject(self, op: Op = "value") -> str:
        """Returns the same as a sentence's subject, with an article if it needs one."""
        name = self.named(op)
        if self.thing:
            return self.thing if op == "value" else f"the {name}"
        is_mass = grammar.is_mass(self.noun) or self.noun.isupper()
        is_bare = grammar.is_plural(self.noun) or (op != "median" and is_mass)
        return name if is_bare else f"the {name}"

    def written(self, number: float, op: Op = "value") -> str:
        """Returns a figure with its unit, to about three digits of the column's spread."""
        number *= self.schema.scale
        heading = self._heading
        is_bare = self.schema.scale == 1 and not self.schema.unit
        is_plain = is_bare and max(self.bounds[1], abs(number) / 10) < _MAY_BE_THOUSANDS
        for word, size in () if is_plain else _SCALES:
            if abs(number) >= size:
                decimals = max(0, self._digits - len(str(int(abs(number) / size))))
                digits = f"{number / size:,.{decimals}f}"
                return heading.with_unit(f"{digits} {word}")
        decimals = self._decimals(number, op)
        return heading.with_unit(f"{round(number, decimals) + 0.0:,.{decimals}f}")

    def written_exactly(self, number: float) -> str:
        """Returns a round number, such as a bound, with all of its digits and no more."""
        number *= self.schema.scale
        word, size = next((x for x in _SCALES if abs(number) >= x[1]), ("", 1))
        digits = f"{number / size:,.9f}".rstrip("0").rstrip(".")
        return self._heading.with_unit(f"{digits} {word}".strip())

    @property
    def _heading(self) -> Heading:
        """A number of days absent needs no "days" after it."""
        return Heading(self.schema.name, None if self.counted else self.schema.unit)

    @functools.cached_property
    def _digits(self) -> int:
        """The digits to keep of millions: three, or more if the column's figures are all alike."""
        low, high = self.bounds
        size = max(abs(low), abs(high))
        return 3 if high - low > size / 10 or high == low else 5

    def _decimals(self, number: float, op: Op) -> int:
        low, high = self.bounds
        spread = (high - low) * self.schema.scale or abs(number) or 1
        decimals = max(0, 2 - math.floor(math.log10(spread)))
        if abs(number) >= _CENTS_BELOW and spread >= 10:
            return 0
        if op == "total" and abs(number) >= 100:
            return 0
        if self.schema.is_money and self._own_decimals and spread < _CENTS_BELOW:
            decimals = max(2, decimals)
        if number:  # Two digits are kept of a number that is small for its column.
            decimals = max(decimals, 1 - math.floor(math.log10(abs(number))))
        if op == "mean" or (op == "median" and number % 1):
            is_small = 0 < abs(number) < 1
            most = self._own_decimals + 2 if is_small else max(1, self._own_decimals)
            return min(decimals, most)
        return min(decimals, self._own_decimals)

    @functools.cached_property
    def _own_decimals(self) -> int:
        """The most digits after the point that the cells have, or that their format allows."""
        own = self.schema.number_format.decimals
        return max(0, (6 if own is None else own) - round(math.log10(self.schema.scale)))


def percentage(part: float, whole: float) -> str:
    """Returns "64%". It has a decimal where a whole number would say too little: "0.4%"."""
    share = 100 * part / whole
    if 0 < share < 0.05 or 99.95 <= share < 100:
        return "under 0.1%" if share < 1 else "over 99.9%"
    is_near_an_end = 0 < share < 9.5 or 99.5 <= share < 100
    return f"{share:.1f}%" if is_near_an_end else f"{share:,.0f}%"

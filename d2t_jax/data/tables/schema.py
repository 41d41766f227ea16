"""What a table's columns and rows mean. Writing, checking and the page all read this."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from d2t_jax.data.tables import meanings
from d2t_jax.data.tables.headers import Heading, Unit

Kind = Literal["number", "date", "flag", "text"]
Role = Literal[
    "name", "identifier", "time", "category", "note", "flag", "amount", "level", "gauge", "position"
]
Grain = Literal["year", "quarter", "month", "week", "day", "time"]
Adding = Literal["yes", "within a period", "no", "unknown"]
MEASURED = ("amount", "level", "gauge")


class NumberFormat(NamedTuple):
    """How a column's numbers are written in a text, whatever form its file gave them.

    Attributes:
        decimals: The most digits after the point. With None, a cell is given as it is written.
        is_padded: Zeros at the end are kept, as in 4.50.
        is_grouped: Commas part the thousands.
    """

    decimals: int | None = None
    is_padded: bool = False
    is_grouped: bool = True

    def written(self, number: float, *, is_rounded: bool = False) -> str:
        """Returns a number in this format, and never so short that it seems to be zero.

        One that `is_rounded`, such as a mean, has three significant digits or two decimals.
        """
        own = 6 if self.decimals is None else self.decimals
        decimals = own
        if number and math.isfinite(number):
            magnitude = math.floor(math.log10(abs(number)))
            if is_rounded:
                decimals = max(min(own, 2), 2 - magnitude)
            elif -10 < magnitude < -own:
                decimals = 1 - magnitude
        grouping = "," if self.is_grouped else ""
        text = f"{round(number, decimals) + 0.0:{grouping}.{decimals}f}"
        whole, _, part = text.partition(".")
        part = part.rstrip("0").ljust(own if self.is_padded else 0, "0")
        return f"{whole}.{part}" if part else whole


@dataclass(frozen=True, kw_only=True)
class ColumnSchema:
    """What one column means.

    Attributes:
        header: Its name in the file.
        name: Its name in words, such as "maximum temperature".
        role: A `name`, `identifier` or `time` tells rows apart, and a `category` groups them.
            An `amount` can be added up, and a `level` averaged. A `gauge`, such as a percentage or
            a running total, only has extremes, and a `position`, such as a rank, not even those.
        adds_up: Whether its total means anything. It is "yes" for an `amount` only. A stock, such
            as each country's population in each year, adds up "within a period". A total of an
            "unknown" one is never written, but is judged if a text states it.
        scale: What its numbers are multiples of, as when a column counts thousands.
        is_money: It holds money, whether or not it says in what currency.
        is_flow: It is made or happens during a period, as sales do, and is not held like staff.
        grain: How long each of its dates or periods lasts.
        period: The time that its header gives to all its figures, as in a column named "2021".
        is_name_given: Its `name` is from a user's schema, and not made from its header.
        other_names: Further names by which a text may call it.
        missing: The marks and codes that stand for an empty cell.
        decimal_mark: The mark before the decimals in its file.
        date_format: How its file writes dates, such as "%d/%m/%Y", if that had to be given.
        phrase: The words that tell a cell after the row's name, such as "seats {value} people".
        fills_down: Whether an empty cell in its file means the value above, if a schema says.
        error: A spreadsheet's error, such as #REF!, that stands in place of some of its cells.
        doubt: Why less is computed from it than its cells seem to allow, if that is so.
    """

    header: str
    name: str
    kind: Kind
    role: Role
    adds_up: Adding = "no"
    unit: Unit | None = None
    scale: float = 1.0
    is_money: bool = False
    is_flow: bool = False
    number_format: NumberFormat = field(default_factory=NumberFormat)
    grain: Grain | None = None
    period: str = ""
    is_name_given: bool = False
    other_names: tuple[str, ...] = ()
    missing: tuple[str, ...] = ()
    decimal_mark: str = "."
    date_format: str = ""
    phrase: str = ""
    fills_down: bool | None = None
    error: str = ""
    doubt: str = ""

    @property
    def is_period(self) -> bool:
        """Whether its values are dates, or periods such as "Q3 2023" or the weeks of a season."""
        is_named = meanings.ends_in(self.name, "periods") and self.role not in MEASURED
        return self.grain is not None or is_named

    def written(self, number: float, *, is_rounded: bool = False) -> str:
        """Returns a number in this column's format, with its scale and unit."""
        digits = self.number_format.written(number, is_rounded=is_rounded)
        return Heading(self.name, self.unit, self.scale).with_unit(digits)


@dataclass(frozen=True, kw_only=True)
class Schema:
    """What a table means. Its columns and rows are known by their places, from 0.

    Attributes:
        row_noun: What one row is, such as "country" or "person". It is "" if that is not known.
        keys: The columns whose values together name a row.
        key_separator: What stands between those values: a space for a person's two names.
        time: The column of dates or periods that the rows run over, if they do.
        measured_by: A column that says what each row's figures measure, or in what unit. Figures
            are compared and added only among rows that agree in it.
        total_rows: Each row that totals or groups others, with the reason for thinking so.
    """

    columns: tuple[ColumnSchema, ...]
    title: str = ""
    row_noun: str = ""
    keys: tuple[int, ...] = ()
    key_separator: str = ", "
    time: int | None = None
    measured_by: int | None = None
    total_rows: Mapping[int, str] = field(default_factory=dict)


class PassedOver(NamedTuple):
    """A part of a file that is not read as it stands, such as "lines 1-3", and the reason."""

    what: str
    reason: str

    def __str__(self) -> str:
        return f"{self.what}: {self.reason}."

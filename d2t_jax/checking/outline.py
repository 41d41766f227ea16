"""A table's columns and names, without any of its figures. It is all that a finder is shown."""

import functools
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Literal

from d2t_jax.checking.stated import as_name
from d2t_jax.checking.table_records import column_keys, has_many_names
from d2t_jax.data.dates import MONTH_NUMBERS
from d2t_jax.data.tables.cells import MANY, Cells, letters_of
from d2t_jax.data.tables.columns import Column
from d2t_jax.data.tables.headers import Unit
from d2t_jax.data.tables.row_names import is_distinct
from d2t_jax.data.tables.schema import ColumnSchema
from d2t_jax.facts import english, grammar
from d2t_jax.facts.fact import Facts
from d2t_jax.facts.tokens import keys_of
from d2t_jax.facts.vocabulary import TableVocabulary

Grain = Literal["year", "month", "day"]


@dataclass(frozen=True, eq=False)
class Field:
    """One column.

    Attributes:
        key: What statements call it.
        at: Its place in the table, by which the table's vocabulary knows it.
        names: Its different values, if they are text.
        grain: How exact its values are, if they are dates.
        is_key: It is one of the columns that together name a row.
        is_period: Its names are periods in their order, such as months or quarters.
        many_names: Its cells, if it has so many names that they are searched and never listed.
    """

    key: str
    at: int
    measure: ColumnSchema
    names: Collection[str] = ()
    grain: Grain | None = None
    is_key: bool = False
    is_period: bool = False
    many_names: Cells | None = None

    @functools.cached_property
    def words(self) -> tuple[str, ...]:
        """The words of its header, in lower case and spelled out."""
        return keys_of(self.measure.name)

    def has_name(self, name: str) -> bool:
        """Returns whether one of its values is a name, however that is capitalised or accented."""
        own = self.many_names.lettered(letters_of(name)).values() if self.many_names else self.names
        return as_name(name) in map(as_name, own)

    @property
    def kind(self) -> str:
        return self.measure.kind

    @property
    def adds_up(self) -> bool:
        return self.measure.role == "amount"

    @property
    def may_add_up(self) -> bool:
        """Whether a text may well give its total, as of anything that is counted."""
        own = self.measure
        if own.adds_up != "unknown":
            return own.adds_up != "no" and own.role != "gauge"
        return own.role == "level" and grammar.is_counted(own.name) and "stars" not in self.words

    @property
    def is_of_the_figures(self) -> bool:
        """Whether its dates say when a row's figures were taken, as one of founding does not."""
        return self.is_key or english.WORDS["occasions"].issuperset(self.words)

    @property
    def is_percent(self) -> bool:
        return self.measure.unit is not None and self.measure.unit.written == "%"


@dataclass(frozen=True, eq=False)
class Outline:
    """A table's fields.

    Attributes:
        is_complete: It is a whole table, and not only the highlighted cells of one.
        is_a_log: A date is all that names a row, and many rows share one.
        time_at: The place of the column that the schema takes for the rows' time.
        repeats_months: The rows are of more than twelve months, so that "July" is no one row.
    """

    fields: Sequence[Field]
    vocabulary: TableVocabulary
    title: str = ""
    is_complete: bool = True
    has_decimal_comma: bool = False
    row_noun: str = ""
    is_a_log: bool = False
    repeats_months: bool = False
    time_at: int | None = None

    @functools.cached_property
    def keys(self) -> list[Field]:
        return [field for field in self.fields if field.is_key]

    @property
    def has_points_for_thousands(self) -> bool:
        """Whether "3.645" is likelier copied from a file with decimal commas than a fraction."""
        decimals = (field.measure.number_format.decimals or 0 for field in self.fields)
        return self.has_decimal_comma and max(decimals) < 3

    def of_kind(self, kind: str) -> list[Field]:
        return [field for field in self.fields if field.kind == kind]

    def of_unit(self, unit: Unit, *, exactly: bool = False) -> list[Field]:
        """Returns the columns that are in a unit, or in any that converts to it."""
        units = ((field, field.measure.unit) for field in self.fields)
        alike = [(field, own) for field, own in units if own and own.dimension == unit.dimension]
        return [field for field, own in alike if own.size == unit.size or not exactly]

    def names_each_row(self, field: Field) -> bool:
        """Returns whether one of a column's values is enough to tell which row is meant."""
        is_a_name = field.measure.role == "name" and not self.keys
        return is_a_name or (self.keys == [field] and field.kind != "date")

    @functools.cached_property
    def time(self) -> Field | None:
        """The dates or periods that the rows run over, if the table is a series."""
        return next((x for x in self.keys if x.kind == "date" or x.is_period), None)

    @functools.cached_property
    def has_repeated_codes(self) -> bool:
        """Whether several rows may share a code, as the lines of one order do."""
        for field in self.fields:
            are_codes = all(re.search(r"\d\d", name) for name in islice(field.names, MANY))
            is_coded = field.measure.role == "category" and are_codes and not field.is_period
            if is_coded or (field.measure.role == "identifier" and not self.keys):
                return True
        return False


@functools.lru_cache(16)
def outline_of(facts: Facts) -> Outline:
    fields = []
    for at, key in column_keys(facts).items():
        column = facts.columns[at]
        names: Collection[str] = column.groups if column.kind == "text" else ()
        periods = _in_order(names)
        names, is_key, is_period = periods or names, at in facts.keys, bool(periods)
        many = column.texts if has_many_names(column) else None
        fields.append(Field(key, at, column.schema, names, _grain(column), is_key, is_period, many))
    has_decimal_comma = any(measure.decimal_mark == "," for measure in facts.measures)
    keys = [facts.columns[at] for at in facts.keys]
    return Outline(
        fields,
        facts.vocabulary,
        facts.title,
        facts.is_complete,
        has_decimal_comma,
        facts.schema.row_noun,
        is_a_log=[x.kind for x in keys] == ["date"] and not is_distinct(keys),
        time_at=facts.schema.time,
        repeats_months=any(_grain(x) == "month" and len(x.names) > 12 for x in keys),
    )


def _in_order(names: Collection[str]) -> list[str]:
    """Returns some names in the order of time, if they are months or quarters and that is known."""
    places = []
    for name in names:
        year_last = re.sub(r"^(\d{4})[ -]?(Q\d)$", r"\2 \1", name)
        if quarter := re.fullmatch(r"Q([1-4])(?: (\d{4}))?", year_last):
            places.append(4 * int(quarter[2] or 0) + int(quarter[1]))
        elif month := MONTH_NUMBERS.get(name.lower()):
            places.append(month)
        else:
            return []
    have_years = len(set(places)) == len(places) and min(places, default=0) > 12
    if len(places) < 2 or not (have_years or places == sorted(set(places))):
        return []
    return [name for _, name in sorted(zip(places, names, strict=True))]


def _grain(column: Column) -> Grain | None:
    if column.kind != "date":
        return None
    coarse: dict[str | None, Grain] = {"year": "year", "quarter": "month", "month": "month"}
    return coarse.get(column.schema.grain, "day")

"""A table's columns and names, without any of its figures. It is all that a finder is shown."""

import functools
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal

from d2t_jax.checking.table_records import column_keys
from d2t_jax.corpora.columns import Column
from d2t_jax.facts.fact import Facts
from d2t_jax.facts.vocabulary import Measure, TableVocabulary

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
    """

    key: str
    at: int
    measure: Measure
    names: Collection[str] = ()
    grain: Grain | None = None
    is_key: bool = False

    @property
    def kind(self) -> str:
        return self.measure.kind

    @property
    def adds_up(self) -> bool:
        return self.measure.role == "amount"


@dataclass(frozen=True, eq=False)
class Outline:
    """A table's fields. It is not `is_complete` if it has only the highlighted cells of one."""

    fields: Sequence[Field]
    vocabulary: TableVocabulary
    title: str = ""
    is_complete: bool = True

    @functools.cached_property
    def keys(self) -> list[Field]:
        return [field for field in self.fields if field.is_key]

    def of_kind(self, kind: str) -> list[Field]:
        return [field for field in self.fields if field.kind == kind]


@functools.lru_cache(16)
def outline_of(facts: Facts) -> Outline:
    fields = []
    for at, key in column_keys(facts).items():
        column = facts.columns[at]
        names = column.groups.keys() if column.kind == "text" else ()
        fields.append(Field(key, at, facts.measures[at], names, _grain(column), at in facts.keys))
    return Outline(fields, facts.vocabulary, facts.title, facts.is_complete)


def _grain(column: Column) -> Grain | None:
    if column.kind != "date":
        return None
    dates = column.dates.values()
    if any(date.day for date in dates):
        return "day"
    return "month" if any(date.month for date in dates) else "year"

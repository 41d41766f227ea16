"""Typed facts, and the facts of a whole table."""

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

import numpy as np

from d2t_jax.data.tables.columns import Column
from d2t_jax.data.tables.schema import ColumnSchema, Schema
from d2t_jax.facts.claims import Evidence
from d2t_jax.facts.vocabulary import TableVocabulary

Operation = Literal[
    "value",
    "highest",
    "lowest",
    "total",
    "average",
    "count",
    "change",
    "rank",
    "edge",
    "margin",
    "missed",
]
Rows = np.ndarray  # For each subject, whether it is meant.
_Id = TypeVar("_Id", int, str)


@dataclass(frozen=True, kw_only=True)
class Fact(Generic[_Id]):
    """One thing that is true of a table or a game.

    A table knows its measures and rows by their index, and a game by their key and label.

    Attributes:
        operation: How the value follows from the cells. A plain cell's is "value".
        measure: What is measured, in the vocabulary.
        subjects: Those who hold the value: a cell's row, all that tie for the highest, or a player.
        scope: The group, period or play to which the fact is confined, if any.
        rows: In a table, the rows that the operation ran over.
        value: A number, a flag, a name or a score.
        text: The value as a sentence gives it, or as a correction would.
        also: Other values that a text may rightly give, such as the places of a tie.
        cells: In a game, the cells that the fact rests on.
        weight: How much it deserves to be told. A plan puts heavier facts first, and a brief may
            lose those that weigh less than 1.
    """

    operation: Operation = "value"
    measure: _Id
    subjects: tuple[_Id, ...] = ()
    scope: str = ""
    rows: Sequence[int] = ()
    value: Hashable
    text: str
    also: frozenset[Hashable] = frozenset()
    cells: tuple[Evidence, ...] = ()
    weight: float = 1.0

    @property
    def number(self) -> float:
        """The value for arithmetic, or NaN if it is no number."""
        return self.value if isinstance(self.value, int | float) else math.nan


@dataclass(frozen=True, eq=False)
class Facts:
    """The value of each measure for each subject. A `Fact` is made only when it is asked for.

    Attributes:
        is_complete: No subject is left out, so that totals, counts and extremes can be judged.
        row_numbers: Each subject's row in its file, from 1, if these are only some of its rows.
    """

    vocabulary: TableVocabulary
    columns: Sequence[Column]
    schema: Schema
    is_complete: bool = True
    row_numbers: np.ndarray | None = None

    def __len__(self) -> int:
        return len(self.columns[0].texts) if self.columns else 0

    @property
    def measures(self) -> Sequence[ColumnSchema]:
        return self.schema.columns

    @property
    def keys(self) -> tuple[int, ...]:
        """The measures whose values name a subject."""
        return self.schema.keys

    @property
    def title(self) -> str:
        """What the subjects are, or belong to."""
        return self.schema.title

    def of_kind(self, *kinds: str) -> list[int]:
        return [at for at, measure in enumerate(self.measures) if measure.kind in kinds]

    def has_only_numbers(self, measure: int) -> bool:
        """Returns whether every filled cell of a column is a number.

        A column with cells such as "<5" has no true total or extremes.
        """
        column = self.columns[measure]
        return not np.isnan(column.numbers[column.filled]).any()

    def rows(self, chosen: Sequence[int] | None = None) -> Rows:
        """Returns the mask of the chosen rows, or of all."""
        mask = np.full(len(self), chosen is None)
        mask[[] if chosen is None else list(chosen)] = True
        return mask

    def cell(self, row: int, measure: int) -> Fact:
        column = self.columns[measure]
        text, number = column.spoken(row), float(column.numbers[row])
        return Fact(measure=measure, subjects=(row,), rows=(row,), text=text, value=number)

    def number(self, row: int) -> int:
        return row + 1 if self.row_numbers is None else int(self.row_numbers[row])

    def name(self, row: int) -> str:
        """Returns what people would call a row."""
        parts = filter(None, (self.columns[key].spoken(row) for key in self.keys))
        return self.schema.key_separator.join(parts) or f"row {self.number(row)}"

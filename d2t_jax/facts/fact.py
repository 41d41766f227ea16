"""Typed facts, and the plain functions that derive one fact from many."""

import math
import re
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

import numpy as np

from d2t_jax.data.tables.columns import Column
from d2t_jax.facts.claims import Evidence
from d2t_jax.facts.vocabulary import Measure, TableVocabulary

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
        keys: The measures whose values name a subject.
        title: What the subjects are, or belong to.
        is_complete: No subject is left out, so that totals, counts and extremes can be judged.
        row_numbers: Each subject's row in its file, from 1, if these are only some of its rows.
    """

    vocabulary: TableVocabulary
    columns: Sequence[Column]
    keys: tuple[int, ...] = ()
    title: str = ""
    is_complete: bool = True
    row_numbers: Sequence[int] | None = None

    def __len__(self) -> int:
        return len(self.columns[0].texts) if self.columns else 0

    @property
    def measures(self) -> Sequence[Measure]:
        return self.vocabulary.measures

    def of_kind(self, *kinds: str) -> list[int]:
        return [at for at, measure in enumerate(self.measures) if measure.kind in kinds]

    def has_only_numbers(self, measure: int) -> bool:
        """Returns whether every filled cell of a column is a number.

        A column with cells such as "<5" has no true total or extremes.
        """
        column = self.columns[measure]
        return np.count_nonzero(~np.isnan(column.numbers)) == sum(map(bool, column.texts))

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
        return row + 1 if self.row_numbers is None else self.row_numbers[row]

    def name(self, row: int) -> str:
        """Returns what people would call a row."""
        parts = filter(None, (self.columns[key].spoken(row) for key in self.keys))
        return ", ".join(parts) or f"row {self.number(row)}"


def derive(facts: Facts, operation: Operation, measure: int, rows: Rows) -> Fact | None:
    """Returns a measure's highest, lowest, total or average over the rows that have a number."""
    column = facts.columns[measure]
    scope = np.flatnonzero(rows & ~np.isnan(column.numbers))
    if not len(scope):
        return None
    numbers = column.numbers[scope]
    if operation in ("highest", "lowest"):
        number = float(numbers.max() if operation == "highest" else numbers.min())
        subjects = tuple(scope[numbers == number].tolist())
        text = column.spoken(subjects[0])
    else:
        subjects, number = (), float(numbers.sum() if operation == "total" else numbers.mean())
        text = written(number, column, rounded=operation == "average")
    return Fact(
        operation=operation,
        measure=measure,
        subjects=subjects,
        rows=scope.tolist(),
        text=text,
        value=number,
    )


def written(number: float, column: Column, *, rounded: bool = False) -> str:
    """Returns a computed number with its column's unit, written as its cells are.

    A `rounded` number keeps three significant digits at least.
    """
    cells = column.numbers[~np.isnan(column.numbers)]
    decimals = next((n for n in range(6) if np.allclose(cells, cells.round(n), 1e-12, 1e-12)), 6)
    if rounded and number:
        decimals = max(min(decimals, 2), 2 - int(np.floor(np.log10(abs(number)))))
    text = f"{round(number, decimals) + 0.0:,.{decimals}f}"
    largest = column.texts[int(np.nanargmax(abs(column.numbers)))]
    if re.search(r"[.,]\d\d\b", largest) and decimals < 2:
        text = f"{number + 0.0:,.2f}"
    elif "." in text and not (decimals == 2 and re.search(r"[.,]\d\d\b", largest)):
        text = text.rstrip("0").rstrip(".")
    if abs(number) < 1e5 and re.search(r"\d{4}", re.split(r"[.,]", largest)[0]):
        text = text.replace(",", "")  # The cells do not group their thousands.
    if column.has_decimal_comma:
        text = text.translate(str.maketrans(",.", ".,"))
    return column.heading.with_unit(text)

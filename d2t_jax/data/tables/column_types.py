"""Types a column as numbers, dates, yes and no, or text, by looking at its cells."""

import dataclasses
import re
import unicodedata
from collections import defaultdict
from typing import NamedTuple

import numpy as np

from d2t_jax.data.tables import cell_dates, cell_numbers, meanings, missing
from d2t_jax.data.tables.cells import MANY, Cells
from d2t_jax.data.tables.columns import Column
from d2t_jax.data.tables.headers import read_header
from d2t_jax.data.tables.schema import ColumnSchema, PassedOver
from d2t_jax.data.tables.stated import StatedColumn
from d2t_jax.errors import InputError

_FLAGS = {"yes": 1.0, "true": 1.0, "y": 1.0, "no": 0.0, "false": 0.0, "n": 0.0}
_BITS = {"1": 1.0, "0": 0.0, "1.0": 1.0, "0.0": 0.0}
_MOST_QUOTED = 4
_NOTHING_STATED = StatedColumn()


class Typed(NamedTuple):
    """A column whose role is still to be found, and what the user should know of its reading."""

    column: Column
    passed_over: list[PassedOver]


def typed_column(
    header: str, cells: Cells, mark: str | None = ".", stated: StatedColumn = _NOTHING_STATED
) -> Typed:
    """Returns a column with its kind and numbers, and without its marks for missing values.

    Args:
        header: The column's name in its file.
        cells: Its cells.
        mark: What precedes the decimals, if a number such as 3.645 could be read either way. If
            it is None, such a column stays text.
        stated: What a schema says of it.

    Raises:
        InputError: if the cells are not of the kind that is stated.
    """
    heading = read_header(header)
    schema = ColumnSchema(
        header=header,
        name=stated.name or heading.label or "value",
        kind="text",
        role="category",
        unit=heading.unit,
        scale=heading.scale,
        is_name_given=stated.name not in (None, heading.label),
        other_names=stated.other_names,
        phrase=stated.phrase,
        fills_down=stated.fills_down,
    )
    reader = _Reader(schema, cells, stated)
    column = reader.flags() or reader.dates() or reader.numbers(mark) or reader.words()
    is_narrower = (stated.kind, column.kind) in (("number", "date"), ("text", "flag"))
    if stated.kind not in (None, column.kind) and len(column.names) and not is_narrower:
        raise InputError(
            f"{stated.where}: type: does not fit the column's cells, such as "
            f"{column.names[0]!r:.40}. Correct the type or its format, or list such cells in "
            "missingValues."
        )
    if header.lower() == "n" and not stated.name and _are_counts(column):
        column = column.meaning(name="count")
    if not stated.unit and _may_be_proportions(column):
        name = stated.name or f"{column.schema.name} percentage"
        column = column.meaning(name=name, unit=None)
    if stated.unit or stated.has_no_unit:
        column = column.meaning(unit=stated.unit)
    return Typed(column.meaning(scale=stated.scale) if stated.scale else column, reader.passed_over)


def _may_be_proportions(column: Column) -> bool:
    """Under "WinPct", 0.625 may well be 62.5%. Only a percent sign settles that it is not."""
    own, numbers = column.schema, column.numbers[~np.isnan(column.numbers)]
    if own.kind != "number" or not own.unit or own.unit.written != "%" or not len(numbers):
        return False
    has_a_sign = any("%" in text for text in (own.header, *column.texts.sample()))
    return not has_a_sign and numbers.min() >= 0 and numbers.max() <= 1


def _are_counts(column: Column) -> bool:
    numbers = column.numbers[~np.isnan(column.numbers)]
    return column.kind == "number" and numbers.max(initial=0) > 1 and not (numbers % 1).any()


def quoted(texts: list[str]) -> str:
    """Returns the first few of some texts, for a message."""
    shown = ", ".join(f"{text[:40]!r}" for text in texts[:_MOST_QUOTED])
    rest = len(texts) - _MOST_QUOTED
    return f"{shown} and {rest:,} more" if rest > 0 else shown


class _Reader:
    """Tries one column as each kind. A method returns None if the cells are not of its kind."""

    def __init__(self, schema: ColumnSchema, cells: Cells, stated: StatedColumn) -> None:
        self._schema, self._stated = schema, stated
        self.passed_over: list[PassedOver] = []
        if stated.missing is None:
            marks = missing.usual_marks(cells)
        else:
            marks = cells.matching(f"^(?:{'|'.join(map(_literal, stated.missing))})$")
        self._missing = list(stated.missing or marks.values())
        cells = _without(cells, marks)
        if errors := missing.errors(cells):
            self._schema = dataclasses.replace(schema, error=min(errors.values()))
            self._tell(
                f"a spreadsheet's errors are left out, so it has no total or mean: "
                f"{quoted(list(errors.values()))}. Mend them, or list them in a schema's "
                "missingValues"
            )
        self._cells = _without(cells, errors)
        self._marks = missing.marks_among_figures(self._cells)
        self._figures = _without(self._cells, self._marks)
        self._sample = self._figures.sample()

    def flags(self) -> Column | None:
        # Other tools' schemas call yes and no strings.
        may_be_words = self._stated.kind == "text" and not self._stated.role
        if self._stated.kind not in (None, "flag") and not may_be_words:
            return None
        words = _FLAGS | {text.lower(): x for text, x in self._stated.flags.items()}
        is_asked = re.match(r"(?i:is|has)(?:[ _]|[A-Z])|.*[a-z]{3}ed$", self._schema.header)
        if self._stated.kind == "flag" or (is_asked and not may_be_words):
            words = _BITS | words
        is_lone = self._sample in ([], ["N"], ["0"], ["1"]) and self._stated.kind != "flag"
        if is_lone or not all(text.lower() in words for text in self._sample):
            return None
        values = np.array([words[text.lower()] for text in self._sample], float)
        has_other_words = any(x.isalpha() and x not in ("NA", "None") for x in self._marks.values())
        if has_other_words and len(set(values)) < 2 and not self._stated.kind:
            return None  # "X" and "Y" are two names, and not a missing value and a yes.
        return self._of_figures(values, kind="flag")

    def dates(self) -> Column | None:
        # Other tools' schemas call years integers.
        may_be_years = self._stated.kind == "number" and not self._stated.role
        if self._stated.kind not in (None, "date") and not may_be_years:
            return None
        forms = [self._stated.date_format or ""]
        if not self._stated.date_format:
            heading = read_header("date" if self._stated.kind == "date" else self._schema.header)
            forms = cell_dates.date_forms(heading, self._sample)
        if len(forms) > 1:
            self._doubt(
                f"{self._sample[0]!r} may have its day or its month first. Write dates as "
                "2024-01-31, or give their format in a schema"
            )
        if len(forms) != 1 or (may_be_years and forms != [cell_dates.YEARS]):
            return None
        values = cell_dates.read_dates(self._figures, forms[0])
        if 2 * np.isnan(values).sum() >= len(values):
            return None
        if forms == [cell_dates.SERIAL] and not self._stated.kind:
            self._tell("its numbers are taken for a spreadsheet's dates")
        grain = self._stated.grain or cell_dates.grain_of(values, self._schema.name.lower())
        if grain in meanings.words_of(self._schema.name):
            values = cell_dates.at_grain(values, grain)  # Its first days only stand for periods.
        return self._of_figures(values, kind="date", grain=grain, date_format=forms[0])

    def numbers(self, mark: str | None) -> Column | None:
        if self._stated.kind not in (None, "number"):
            return None
        if not self._stated.kind and self._figures.matching("^0[0-9]+$"):
            return None  # A leading zero marks a code.
        marks = self._stated.decimal_mark or cell_numbers.decimal_marks(self._sample) or "."
        own = marks if len(marks) == 1 else mark
        if not cell_numbers.are_figures(self._sample, own or "."):
            return None
        if own is None:
            example = next(text for text in self._sample if "." in text or "," in text)
            self._doubt(
                f"{example!r} may have decimals or thousands. Write numbers without thousands "
                "separators, or give decimalChar in a schema"
            )
            return None
        values, units, flags = cell_numbers.read_figures(self._figures, own)
        if len(units) > 1:
            self._doubt(
                f"its cells are in different units: {quoted(sorted(x.written for x in units))}"
            )
            return None
        if flags:
            self._tell(f"the flags after its figures are left out: {quoted(sorted(flags))}")
        written = "".join(self._sample)
        if own == "," and "." in written and "," not in written and not self._stated.decimal_mark:
            self._tell("a point in its numbers is taken to part the thousands")
        unit = next(iter(units), self._schema.unit)
        column = self._of_figures(values, kind="number", unit=unit, decimal_mark=own)
        return self._without_codes(column, values)

    def words(self) -> Column:
        cells = self._cells
        if self._stated.missing is None:
            marks = missing.marks_among_words(cells, self._schema.name)
            self._note_missing(list(marks.values()))
            cells = _without(cells, marks)
        cells = self._in_one_spelling(cells)
        grain = self._stated.grain or cell_dates.grain_of_names(cells.sample())
        schema = dataclasses.replace(self._schema, grain=grain, missing=tuple(self._missing))
        return Column(schema, cells, np.broadcast_to(np.nan, len(cells)))

    def _of_figures(self, values: np.ndarray, **changes: object) -> Column:
        marks = list(self._marks.values())
        self._missing += [
            mark for mark in marks if mark in ("NA", "None")
        ]  # As R and Python write.
        self._note_missing([mark for mark in marks if mark not in ("NA", "None")])
        column = Column(self._schema, self._figures, self._figures.by_row(values))
        return column.meaning(missing=tuple(self._missing), **changes)

    def _without_codes(self, column: Column, values: np.ndarray) -> Column:
        name = self._schema.name
        if self._stated.missing is None and not meanings.ends_in(name, "identifier"):
            codes = missing.numeric_codes(column.texts, values, name)
            self._note_missing(list(codes.values()))
            cells = _without(column.texts, codes)
            numbers = np.where(cells.codes < 0, np.nan, column.numbers)
            column = Column(column.schema, cells, numbers).meaning(missing=tuple(self._missing))
        if len(odd := np.flatnonzero(np.isnan(values))):
            return column.meaning(
                doubt=f"its cell {self._figures.names[int(odd[0])]!r} is no number"
            )
        return column

    def _in_one_spelling(self, cells: Cells) -> Cells:
        """Gives "north", "NORTH" and "North." the usual spelling of "North"."""
        spellings = defaultdict(list)
        for code, name in enumerate(cells.names if len(cells.names) <= MANY else ()):
            if not any(map(str.isdigit, name)):
                spellings[unicodedata.normalize("NFKC", name).casefold().rstrip(".")].append(code)

        def merit(code: int) -> tuple[bool, int, bool, bool, int]:
            name = cells.names[code]
            return (
                not name.islower(),
                cells.counts[code],
                not name.isupper(),
                name.isascii(),
                -len(name),
            )

        changes: dict[int, int] = {}
        for codes in spellings.values():
            best = max(codes, key=merit)
            changes |= {code: best for code in codes if code != best}
        if changes:
            others = quoted([cells.names[code] for code in changes])
            self._tell(f"read as another spelling of the same value: {others}")
        return cells.recoded(changes)

    def _note_missing(self, marks: list[str]) -> None:
        self._missing += marks
        if marks:
            self._tell(f"read as a missing value: {quoted(marks)}")

    def _doubt(self, reason: str) -> None:
        self._schema = dataclasses.replace(self._schema, doubt=reason)
        self._tell(f"read as text, since {reason}")

    def _tell(self, reason: str) -> None:
        self.passed_over.append(PassedOver(f"column {self._schema.header!r}", reason))


def _without(cells: Cells, marks: dict[int, str]) -> Cells:
    return cells.recoded(dict.fromkeys(marks, -1))


def _literal(text: str) -> str:
    """Escapes a text in the way that both Python's and Polars' expressions understand."""
    return re.sub(r"[\\.+*?()|\[\]{}^$]", r"\\\g<0>", text)

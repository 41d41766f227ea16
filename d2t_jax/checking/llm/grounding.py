"""Tests that a figure's tables, columns and names exist, and that its filters are in the text."""

import calendar
import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from d2t_jax.checking.llm import words
from d2t_jax.checking.llm.answers import FaultError
from d2t_jax.checking.llm.names import Name
from d2t_jax.checking.llm.numbers import numbers_in
from d2t_jax.checking.llm.schema import TEAMS, Column, Schema
from d2t_jax.checking.llm.sentences import Sentence
from d2t_jax.checking.patterns.games.cast import Cast
from d2t_jax.checking.stated import as_date, as_name, as_quantity
from d2t_jax.checking.statements import Across, Arithmetic, Figure, Filter, Measure
from d2t_jax.data.dates import MONTH_NUMBERS, MONTHS, Date
from d2t_jax.facts.tokens import keys_of

_MOST_MEASURES, _MOST_FILTERS = 24, 12
_EXTREMES = ("max", "min", "top", "bottom", "rank", "rank_from_lowest", "largest", "least")


@dataclass
class Grounds:
    """What a statement uses of its sentence. Its methods raise `FaultError` for anything else.

    Attributes:
        row: The number of the row that the text is about, if there is one.
        traits: Its operations, and the other traits that `words.toml` gives to cues.
        sizes: The numbers that its filters and its columns' names account for.
        terms: The words that they account for.
        is_inferred: Some filter follows from the words, but they do not spell it.
    """

    sentence: Sentence
    schema: Schema
    row: int | None
    traits: set[str] = field(default_factory=set)
    columns: list[Column] = field(default_factory=list)
    names: set[Name] = field(default_factory=set)
    sizes: set[float] = field(default_factory=set)
    terms: set[str] = field(default_factory=set)
    is_inferred: bool = False
    _measures: int = 0

    def add_figure(self, figure: Figure) -> Column | None:
        """Takes in a figure, and returns the column whose kind of value it has, if any."""
        self.traits.add(figure.op)
        if figure.op in _EXTREMES:
            self.traits.add("extreme")
        if isinstance(figure, Arithmetic):
            first, _ = self.add_figure(figure.a), self.add_figure(figure.b)
            if figure.a == figure.b and figure.op not in ("sum", "product"):
                raise FaultError(f"the {figure.op} has the same figure twice")
            return first if figure.op in ("sum", "difference", "gap") else None
        if isinstance(figure, Measure):
            return self._add_measure(figure)
        measured, groups = self.add_figure(figure.over), self._groups(figure.over)
        if groups is None:
            raise FaultError(f'{figure.op} needs a figure with "by"')
        if figure.op.startswith("rank"):
            self.add_value(groups, figure.of)
            return None
        return groups if figure.op in ("top", "bottom") else measured

    def _groups(self, figure: Figure) -> Column | None:
        if isinstance(figure, Arithmetic):
            return self._groups(figure.a) or self._groups(figure.b)
        if isinstance(figure, Across):
            return self._groups(figure.over) if figure.op == "step" else None
        return self.schema.column(figure.table, figure.by) if figure.by else None

    def _add_measure(self, measure: Measure) -> Column | None:
        self._measures += 1
        if self._measures > _MOST_MEASURES or len(measure.where) > _MOST_FILTERS:
            raise FaultError("the figure has too many parts")
        self.schema.columns(measure.table)
        if not measure.column and measure.op != "count":
            raise FaultError(f'{measure.op} needs a "column"')
        own = self._add_column(measure.table, measure.column) if measure.column else None
        is_summed = measure.op not in ("value", "count", "distinct")
        if own and is_summed and own.kind in ("flag", "name", "text", "score"):
            raise FaultError(f"{own.key!r} has no {measure.op}. Count its rows with a filter")
        if measure.by:
            self._add_column(measure.table, measure.by)
        for test in measure.where:
            self._add_filter(self._add_column(measure.table, test.column), test)
        return None if measure.op in ("count", "distinct") else own

    def _add_column(self, table: str, key: str) -> Column:
        column = self.schema.column(table, key)
        self.columns.append(column)
        self._add_terms(f"{column.key} {column.name}")
        if column.key == "period":
            self.traits.add("period")
        for name, trait in (("signed", "signed"), ("averaged", "average"), ("median", "median")):
            if any(words.is_in(name, word) for word in column.words):
                self.traits.add(trait)
        if column.words & {"no", "not", "non", "only", "alone"}:
            self.traits |= {"negative", "excludes"}
        if column.key.startswith("only_") or "highest" in column.words:
            self.traits.add("extreme")
        return column

    def _add_filter(self, column: Column, test: Filter) -> None:
        values = (test.value,) if isinstance(test.value, str) else test.value
        is_order = test.test not in ("=", "!=")
        if not values or (is_order and len(values) > 1):
            raise FaultError(f"the filter on {column.key!r} needs one value")
        if is_order and column.kind in ("name", "period", "flag", "text", "score"):
            raise FaultError(f"{column.key!r} has no order: list the values")
        if test.test == "!=":
            self.traits |= {"excludes", "negative"}
        if is_order:
            self.traits.add("bounds")
        for value in values:
            if column.kind == "number":
                self._add_threshold(column, value, is_order=is_order)
            else:
                self.add_value(column, value)

    def _add_threshold(self, column: Column, value: str, *, is_order: bool) -> None:
        """A number in a filter is 0, or is given by the text. So no vague word gets a threshold."""
        quantity = as_quantity(value)
        if quantity is None:
            raise FaultError(f"{value!r} is no number, which {column.key!r} needs")
        size = abs(quantity.number)
        if size == 0:
            self.traits.add("negative")
            self.sizes.add(0)
            return
        implied = words.IMPLIED.get(size, frozenset())
        if not (self._is_said(size) or any(words.places(implied, self.sentence.tokens))):
            if re.fullmatch(r"[12]\d{3}", value):
                self._infer_year(int(size))
            elif column.key == "period":
                self._infer(value, is_near=True)
            else:
                raise FaultError(f"the text does not give the {value} of the filter")
        elif is_order and size > 1 and not self._is_loosened(implied):
            raise FaultError(f"the text gives {value} as exact, but the filter does not")
        self.sizes.add(size)

    def _is_loosened(self, implied: words.Phrases) -> bool:
        own = [x.tokens for x in self.sentence.with_context]
        is_a_range = any(len(x.numbers) > 1 for x in self.sentence.with_context)
        return is_a_range or any(
            words.has("loosening", x) or any(words.places(implied, x)) for x in own
        )

    def add_value(self, column: Column, value: str) -> None:
        """Takes in a name, a date or a period that a filter or a statement gives."""
        if column.kind == "name":
            self._add_name(column, value)
        elif column.kind == "row":
            if value != str(self.row):
                raise FaultError(f"the text is not about row {value}")
        elif column.kind == "flag":
            if as_name(value) not in ("yes", "no"):
                raise FaultError(f'{column.key!r} is "yes" or "no"')
            if as_name(value) == "no":
                self.traits.add("negative")
        elif column.kind == "period":
            self._add_period(column, value)
        elif column.choices:
            if value not in column.choices:
                raise FaultError(f"{column.key!r} is one of {', '.join(column.choices)}")
        elif column.kind == "score":
            if not re.fullmatch(r"\d{1,4}-\d{1,4}", value):
                raise FaultError('a score is written as in "7-4"')
            high, low = map(int, value.split("-"))
            if not (self._is_said(high) and self._is_said(low)):
                raise FaultError(f"the text does not give the score {value}")
            if high < low:
                raise FaultError("a score has the higher number first")
        elif column.kind in ("date", "year", "year_month", "month", "day"):
            self._add_date(column, value)
        elif column.kind == "number":
            self._add_threshold(column, value, is_order=False)
        elif not self._has_words(keys_of(value)):
            self._infer(value, is_near=column.kind == "weekday")
        if column.kind not in ("row", "flag"):
            self._add_terms(value)

    def _add_name(self, column: Column, value: str) -> None:
        name = self.schema.name(column, value)
        self.names.add(name)
        mentions = [x for own in self.sentence.with_context for x in own.mentions]
        if any(name in mention.names for mention in mentions):
            return
        # In a text about a game, a player brings in his team, and one team the other.
        is_a_side = self.schema.is_game and name.group == TEAMS and bool(mentions)
        if is_a_side:
            self.is_inferred |= not any(x.of("players") for x in mentions)
        elif as_name(value) in MONTH_NUMBERS:
            self._infer(value, is_near=True, is_in_range=self._has_a_month())
        else:
            raise FaultError(f"the text does not mention {value!r} here")

    def _add_period(self, column: Column, value: str) -> None:
        assert isinstance(self.schema.source, Cast)
        if period := self.schema.source.vocabulary.periods.get(value):
            self._add_terms(period.name)
            is_spelled = self._has_words(keys_of(period.name))
            # The score through three quarters is the one "going into the fourth".
            if len(period.columns) > 1 and self.schema.source.vocabulary.is_break(value):
                self.sizes |= {len(period.columns), len(period.columns) + 1}
            is_numbered = any(self._is_said(int(x)) for x in re.findall(r"\d+", value))
        elif re.fullmatch(r"\d{1,2}", value):
            is_spelled = is_numbered = self._is_said(int(value))
            self.sizes |= {int(value) - 1, int(value) + 1}  # As in "into the sixth".
        else:
            raise FaultError(f"there is no period {value!r}")
        if not is_spelled:
            has_ordinal = any(x.form == "ordinal" for x in self.sentence.numbers)
            self._infer(value, is_near=True, is_in_range=is_numbered or has_ordinal)

    def _add_date(self, column: Column, value: str) -> None:
        date = as_date(value)
        if column.kind in ("month", "day") and re.fullmatch(r"\d\d?", value):
            date = (
                Date(0, min(12, int(value))) if column.kind == "month" else Date(0, 0, int(value))
            )
        if date is None:
            raise FaultError(f'{value!r} is no date. Write "2021", "March 2021" or "March 4, 2021"')
        if date.year and not self._is_said(date.year):
            self._infer_year(date.year)
        month = MONTHS[date.month - 1].lower() if date.month else ""
        has_month = self._has_words([month]) or self._has_words([month[:3]])
        if month and not (has_month or self._is_said(date.month)):
            self._infer(value, is_near=True, is_in_range=self._has_a_month())
        if date.day and not self._is_said(date.day):
            ends = (1, calendar.monthrange(date.year or 2000, date.month or 1)[1])
            self._infer(value, is_near=date.day in ends, is_in_range=True)
        self.sizes |= {date.year, date.day}
        self.terms |= {month, month[:3], month[:4]}
        if self._has_words(["quarter"]) or self._has_words(["q"]) or self._has_words(["half"]):
            self.sizes |= {math.ceil(date.month / 3), math.ceil(date.month / 6), 0.5}

    def _infer(self, value: str, *, is_near: bool, is_in_range: bool = False) -> None:
        """Allows a time that words such as "a year earlier" or "in summer" may mean."""
        context = self.sentence.with_context
        is_relative = any(words.has("relative_time", own.tokens) for own in context)
        is_a_decade = re.search(r"\d0['’]?s\b", self.sentence.text) is not None
        if not (is_near and (is_relative or is_in_range or is_a_decade or "step" in self.traits)):
            raise FaultError(f"the text does not give {value!r} here")
        self.is_inferred = True

    def _infer_year(self, year: int) -> None:
        """Allows a year that the text gave long before, and the one before "halved in 2020"."""
        if year in self.sentence.years or self._is_said(year + 1):
            self.is_inferred = True
        else:
            is_near = any(abs(year - said) <= 10 for said in self._sizes_said())
            self._infer(str(year), is_near=is_near)

    def _add_terms(self, text: str) -> None:
        self.terms.update(keys_of(text))
        self.sizes.update(size for number in numbers_in(text) for size in number.sizes)

    def _sizes_said(self) -> Iterable[float]:
        numbers = (number for own in self.sentence.with_context for number in own.numbers)
        return (size for number in numbers for size in number.sizes)

    def _is_said(self, size: float) -> bool:
        return any(math.isclose(size, said) for said in self._sizes_said())

    def _has_words(self, keys: Iterable[str]) -> bool:
        wanted = set(keys)
        return any(wanted <= {x.key for x in own.tokens} for own in self.sentence.with_context)

    def _has_a_month(self) -> bool:
        return any(x.key in MONTH_NUMBERS and x.text[0].isupper() for x in self.sentence.tokens)

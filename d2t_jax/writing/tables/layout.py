"""What a table offers a summary: its measures, what groups its rows, and what names them."""

import dataclasses
import functools
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from d2t_jax.data.dates import MONTHS
from d2t_jax.data.numerals import NUMBER_WORDS
from d2t_jax.data.tables import meanings
from d2t_jax.data.tables.row_names import is_distinct
from d2t_jax.facts import english, grammar
from d2t_jax.facts.fact import Facts
from d2t_jax.writing.tables import names, yes_or_no
from d2t_jax.writing.tables.groups import correlation
from d2t_jax.writing.tables.measures import Measure
from d2t_jax.writing.tables.timeline import Timeline

STATES = 50  # A longer list of them has the District of Columbia, which is none.
_FEW_ROWS = 20  # So few rows are told one by one, even if only codes name them.
_GOODS = frozenset({"units", "quantity", "sold", "items", "orders"})
_POPULATIONS = ("population", "popn")
_UNEVEN_SIZES = 5  # Counts follow populations that differ by this factor.
_UNRELATED = 0.2  # A rank correlation.


@dataclass(frozen=True, eq=False)
class Layout:
    """A table's chosen columns by their use.

    Attributes:
        rows: Marks the rows that are being told of.
        categories: The columns that group those rows.
        dates: The columns of dates that are not the rows' time, such as those of opening.
        labels: The columns that name a row, apart from its time.
        timeline: The time that the rows run over, if they have more than one.
        moment: The one time of all the rows, such as "2007", if they have one.
        opening: The words that narrow a sentence to the rows, such as "in 2007".
    """

    facts: Facts
    rows: np.ndarray
    measures: Sequence[Measure]
    categories: Sequence[int]
    flags: Sequence[int]
    dates: Sequence[int]
    labels: Sequence[int]
    timeline: Timeline | None
    moment: str = ""
    opening: str = ""

    @functools.cached_property
    def size(self) -> int:
        return int(self.rows.sum())

    @property
    def is_past(self) -> bool:
        has_periods = any(measure.schema.period for measure in self.measures)
        return self.timeline is not None or bool(self.moment) or has_periods

    @property
    def has_named_rows(self) -> bool:
        """Whether each row is a thing with a name of its own, and not only a number or a date."""
        own = [self.facts.measures[at] for at in self.labels]
        are_names = all(x.kind == "text" and x.role != "identifier" for x in own)
        is_single = len(own) == 1 or (len(own) > 1 and self.facts.schema.key_separator == " ")
        is_alone = not self.categories and self.size <= _FEW_ROWS
        return is_single and (are_names or is_alone) and self.timeline is None

    @functools.cached_property
    def is_a_log(self) -> bool:
        """Whether the rows are separate events, and not the same things measured at each time."""
        if self.timeline is None:
            return False
        if self.timeline.at in self.facts.keys:
            keys = [self.facts.columns[at] for at in self.facts.keys]
            # Sales by day and shop have no row where there were none, and are events too. So are
            # the winners of each year, who seldom come again.
            filled = self.size / math.prod(len(column.names) for column in keys)
            are_flows = any(measure.schema.adds_up == "yes" for measure in self.measures)
            are_sales = are_flows and not self.timeline.is_of_years_or_months
            if self.timeline.is_of_years_or_months and self._are_places:
                return not is_distinct(keys)
            return not is_distinct(keys) or filled < (0.9 if are_sales else 0.2)
        return not (self.timeline.is_of_years_or_months and len(self.timeline.moments) == self.size)

    @functools.cached_property
    def has_returning_members(self) -> bool:
        """Whether the same things have about one row in each year, as teams do in their seasons."""
        if self.timeline is None or not self.timeline.is_of_years_or_months:
            return False
        for at in self.facts.of_kind("text"):
            column = self.facts.columns[at]
            if _FEW_ROWS / 2 <= len(column.groups) <= self.size / 3:
                pairs = pl.DataFrame({"time": self.timeline.keys, "member": column.codes})
                if pairs.n_unique() >= 0.95 * self.size:
                    return True
        return False

    @property
    def is_a_sample(self) -> bool:
        """Whether the rows are nameless cases, which are of interest only in their groups."""
        return not self.labels and (self.timeline is None or self.is_a_log)

    @property
    def _are_places(self) -> bool:
        """Whether countries or states name the rows. They are measured, however seldom."""
        own = [self.facts.measures[at].name for at in self.labels]
        return len(own) == 1 and meanings.has(own[0], "nations")

    @functools.cached_property
    def series(self) -> int | None:
        """The column that names each series, if the table has one row for each at each time."""
        if self.timeline is None or self.is_a_log or len(self.labels) != 1:
            return None
        return self.labels[0] if self.labels[0] in self.facts.keys else None

    @property
    def has_parts_of_periods(self) -> bool:
        """Whether a second column parts the table's periods, as quarters do its years."""
        time, facts = self.facts.schema.time, self.facts
        return any(at != time and own.is_period for at, own in enumerate(facts.measures))

    @property
    def plural(self) -> str:
        """What the rows are: "countries", or "records" if that is not known."""
        if self.timeline is None and len(self.facts.keys) > 1 and len(self.labels) == 1:
            return names.rows_noun(names.kind_of(self.facts.measures[self.labels[0]]))
        if self.timeline is not None and self.timeline.periods is None and not self.labels:
            return "records"  # Scattered dates are not "the 23 days".
        return names.rows_noun(self.facts.schema.row_noun)

    @property
    def members(self) -> str:
        """What some of the rows are called. After a name, "those" reads better than "records"."""
        return "those" if self.plural == "records" and self.has_named_rows else self.plural

    def at_moment(self, key: int) -> "Layout":
        """Returns the layout of the rows of one time."""
        assert self.timeline
        rows, moment = self.rows & (self.timeline.keys == key), self.timeline.label(key)
        categories = [at for at in self.categories if at != self.series]
        return dataclasses.replace(
            self,
            rows=rows,
            categories=categories,
            timeline=None,
            moment=moment,
            opening=f"{self.opening} {grammar.when(moment)}".strip(),
        )

    def adds_up(self, measure: Measure) -> bool:
        """Returns whether a measure's total over these rows means anything."""
        if measure.schema.adds_up == "within a period":
            return self.timeline is None and (self.facts.schema.time is None or bool(self.moment))
        # A total of every fifth year is that of no period.
        skips_years = self.timeline is not None and self.timeline.skips_years and not self.is_a_log
        return measure.schema.adds_up == "yes" and not (skips_years or self._is_per_head(measure))

    def is_about_totals(self, measure: Measure) -> bool:
        """Returns whether a measure's total is news. That of a sample of unnamed rows is not."""
        if not self.adds_up(measure):
            return False
        has_ages = any(x.schema.name == "age" for x in self.measures)
        are_people = self.facts.schema.row_noun == "person" or (has_ages and not self.timeline)
        if are_people and not (self.has_named_rows or names.counts_cases(measure.schema)):
            return False
        if self.labels or self.timeline:
            return True
        has_totals = any(x.noun.split()[0] == "total" for x in self.measures)
        return self._is_a_ledger_of(measure) and not (has_totals or self._is_an_experiment)

    def _is_a_ledger_of(self, measure: Measure) -> bool:
        """Returns whether unnamed rows book money, goods or cases. Other totals only count rows."""
        schema = measure.schema
        if len(self.facts.columns) == 1:
            return False  # A bare list of figures is a sample.
        are_goods = meanings.has(schema.name, "outputs") or not _GOODS.isdisjoint(
            schema.name.split()
        )
        return schema.is_money or are_goods or names.counts_cases(schema)

    def _is_per_head(self, measure: Measure) -> bool:
        """Returns whether a count is no larger where more people live, and so is likely a rate."""
        people = next((x for x in self.measures if x.schema.name in _POPULATIONS), None)
        if people is None or not (measure.counted and self.has_named_rows):
            return False
        fewest, most = people.bounds
        if self.size <= _FEW_ROWS or most < _UNEVEN_SIZES * fewest:
            return False
        return correlation(measure.numbers, people.numbers, self.rows) < _UNRELATED

    @functools.cached_property
    def _is_an_experiment(self) -> bool:
        """Whether the rows fill each mixture of the categories equally, and several times over."""
        if not self.categories:
            return False
        cells = pl.DataFrame({str(at): self.facts.columns[at].codes for at in self.categories})
        sizes = cells.group_by(pl.all()).len()["len"].to_numpy()
        return bool(sizes.min() >= max(3, 0.8 * sizes.max()))

    def marked(self, flag: int) -> str:
        """Returns the rows with a yes in a column: "shops that are open", 'shops marked "bar"'."""
        if self.facts.measures[flag].name in english.WORDS["people"]:
            return grammar.plural(self.facts.measures[flag].name)
        state = yes_or_no.state_of(self.facts.measures[flag], is_plural=True, is_past=self.is_past)
        return re.sub(r" that (?:are|were) marked ", " marked ", f"{self.members} that {state}")

    def name(self, row: int) -> str:
        """Returns what people would call a row, without its time. It is "" if it has no name."""
        facts = self.facts
        cells = [(facts.measures[at], facts.columns[at].spoken(row)) for at in self.labels]
        if not all(text for _, text in cells):
            return ""
        if facts.schema.key_separator == " ":
            return " ".join(text for _, text in cells)
        return ", ".join(names.row_called(column, text) for column, text in cells)

    def group(self, at: int, code: int) -> str:
        """Returns what the rows are called that have one value of a column."""
        column = self.facts.columns[at]
        row = int(np.argmax(column.codes == code))
        name = names.group_called(self.facts.measures[at], column.spoken(row))
        if column.kind != "text" or name in names.PEOPLE or not name.islower() or " " in name:
            return name
        # A code such as "wc" would read as a slip, and so would the words beside it.
        words = re.findall("[a-z]+", " ".join(column.names).lower())
        are_words = sum(bool(grammar.word_classes(x)) for x in words) > len(words) / 2
        return name if are_words else f'"{name}"'

    def place(self, at: int, code: int) -> str:
        """Returns the words that narrow a figure to a group: "for Asia", "where the dose is 2"."""
        column = self.facts.columns[at]
        if column.kind != "number":
            group = self.group(at, code)
            are_things = self.plural not in ("records", "people")
            if are_things and group.islower() and self._has_adjectives(at):
                return f"for {group} {self.plural}"
            return f"for {group}"
        value = column.spoken(int(np.argmax(column.codes == code)))
        is_a_month = column.schema.name == "month" and value in map(str, range(1, 13))
        if is_a_month:
            return f"in {MONTHS[int(value) - 1]}"
        are_bits = len(column.groups) == 2 and np.nanmax(column.numbers) == 1
        if are_bits or not names.names_a_measure(column.schema):
            return f"where {names.quoted(column.schema)} {self.be()} {value}"
        return f"where the {names.noun_of(column.schema)} {self.be()} {value}"

    def _has_adjectives(self, at: int) -> bool:
        """Returns whether a column's values, such as "small", need a noun after them."""
        values = self.facts.columns[at].names
        if any(x in names.PEOPLE for x in map(grammar.plural, values)):
            return False
        return sum("ADJ" in grammar.word_classes(x) for x in values) > len(values) / 2

    def by(self, at: int, *places: str) -> str:
        """Returns "by region, ", unless the groups' own words make their column plain."""
        kind = names.kind_of(self.facts.measures[at])
        is_plain = all(_shows_its_column(place, kind) for place in places)
        return "" if is_plain else f"by {kind}, "

    @property
    def scope(self) -> str:
        """Words that say what a summary covers: "from 2021 to 2024" or "across the 90 orders"."""
        if self.timeline is not None and self.timeline.span:
            return self.timeline.span
        return "" if self.plural == "records" else f"across the {spelled(self.size)} {self.plural}"

    def sentence(self, words: str) -> str:
        """Returns some words as a sentence about these rows."""
        text = f"{self.opening}, {words}" if self.opening else words
        return f"{grammar.capitalised(text)}."

    def be(self, *, is_plural: bool = False) -> str:
        return grammar.be(is_plural=is_plural, is_past=self.is_past)

    def have(self, *, is_plural: bool = False) -> str:
        return grammar.have(is_plural=is_plural, is_past=self.is_past)


def _shows_its_column(place: str, kind: str) -> bool:
    are_people = place.split()[-1] in names.PEOPLE
    return are_people or place.startswith(("where ", "in ")) or f" {kind} " in f" {place} "


def spelled(count: int) -> str:
    """Returns a count as prose has it: "six" or "1,204"."""
    return NUMBER_WORDS[count] if count < 10 else f"{count:,}"

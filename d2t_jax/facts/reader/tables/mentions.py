"""What the reader finds in a sentence, before anything is judged.

Each record covers the tokens from `first` up to `last`, which is not included.
"""

from dataclasses import dataclass, field
from typing import Literal

from d2t_jax.corpora.dates import Date
from d2t_jax.corpora.headers import Unit
from d2t_jax.facts.fact import Rows
from d2t_jax.facts.vocabulary import Match


@dataclass(eq=False)
class CellMention:
    first: int
    last: int


@dataclass(eq=False)
class Phrase(CellMention):
    """Neighbouring words of a measure's name. `matches` has those that fit each measure."""

    matches: dict[int, dict[int, Match]]
    owner: CellMention | None = None


@dataclass(eq=False)
class Selector(CellMention):
    """A name, a category, a date or a yes or no, which picks rows.

    Attributes:
        options: For each measure that it may be a value of, the rows that have that value.
        date: The date, if it is one. In a `span` of dates, `ends` has the rows at each end.
        is_exact: It is a cell's whole value, and not a surname or another form of the word.
        parts: The selectors that were joined into this one, if it is a list.
        is_plural: It names several values, such as "Ada and Ben", or a span of dates.
        bound: The measures whose header, or linking word, stands with it.
    """

    options: dict[int, Rows]
    date: Date | None = None
    ends: "tuple[Selector, Selector] | None" = None
    parts: "list[Selector]" = field(default_factory=list)
    is_exact: bool = True
    is_plural: bool = False
    bound: set[int] = field(default_factory=set)

    @property
    def rows(self) -> Rows:
        first, *others = self.options.values()
        for rows in others:
            first = first | rows
        return first


@dataclass(eq=False)
class Quantity(CellMention):
    """A number, in digits or words.

    Attributes:
        step: The size of its last digit, so that 1.2 million has 100,000.
        hedge: A key of `[hedges]` in `english.toml`, "between" with an `upper` end, or "".
        opening: The token at which its hedge starts.
        measures: What it may measure, the likeliest first.
        is_bound: A header's words or a unit stand beside it, so `measures` is no guess.
        is_guessed: Those words are only near in meaning, so another measure may be meant.
        counts_rows: It stands before a noun that is no measure, as in "four products".
        is_obscure: It may be no figure by itself, like a year, or a part of "3-2" or "7-day".
        subject: The name that it is paired with by its place in a list.
    """

    value: float
    step: float
    opening: int
    hedge: str = ""
    upper: float = 0.0
    unit: Unit | None = None
    unit_at: int = 0
    is_ordinal: bool = False
    is_spelled: bool = False
    measures: list[int] = field(default_factory=list)
    is_bound: bool = False
    is_guessed: bool = False
    counts_rows: bool = False
    is_obscure: bool = False
    subject: Selector | None = None


Asked = Literal["total", "mean", "extreme", "comparison", "change"]


@dataclass(eq=False)
class Cue(CellMention):
    """A word that asks for an operation, such as "highest", "fewer", "rose" or "average".

    Attributes:
        sign: 1 for highest, more and a rise, and -1 for their opposites.
        signs: The measures that it may be about, each with the direction that it means there.
        rank: 2 for "second highest", and so on.
    """

    asks: Asked
    sign: int = 1
    signs: dict[int, int] = field(default_factory=dict)
    rank: int = 1
    is_adjective: bool = False


@dataclass(eq=False)
class Allusion(CellMention):
    """A word from within some cells, which may pick rows in a way that the reader cannot tell."""


@dataclass(eq=False)
class Stranger(CellMention):
    """A name or a code that the table lacks. `bound` has the measures whose header is beside it."""

    bound: set[int] = field(default_factory=set)

"""What the judges of one text share: which rows a clause means, and the claims made so far."""

import functools
import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from d2t_jax.facts.claims import Claim, Evidence, Reason, Verdict
from d2t_jax.facts.fact import Fact, Facts, Rows
from d2t_jax.facts.reader.tables.mentions import CellMention, Quantity
from d2t_jax.facts.reader.tables.sentence import Clause

_MOST_CONDITIONS = 5  # Every subset of them is tried.


@dataclass(eq=False)
class Topic:
    """The rows that a clause is about.

    Attributes:
        own: The rows of each condition that the clause states.
        inherited: Likewise for those that it takes from its neighbours, or from its text's row.
    """

    clause: Clause
    facts: Facts
    own: list[Rows]
    inherited: list[Rows]

    @property
    def rows(self) -> Rows:
        """The rows that meet every condition."""
        return meeting(self.facts, [*self.own, *self.inherited])

    @property
    def row(self) -> int | None:
        """The one row that the clause is about, if there is one."""
        return only_row(self.rows)

    @property
    def names_its_row(self) -> bool:
        return bool(self.own) and only_row(meeting(self.facts, self.own)) is not None

    def scopes(self) -> Iterator[Rows]:
        """Yields the rows that a total or count may run over, the likeliest first."""
        yield meeting(self.facts, self.own or [x for x in self.inherited if x.sum() > 1])
        for kept in _subsets(self.inherited):
            yield meeting(self.facts, [*self.own, *kept])

    def wider_scopes(self) -> Iterator[Rows]:
        """Yields the rows among which the clause's own may be the highest, the widest first."""
        for kept in _subsets([*self.own, *self.inherited]):
            yield meeting(self.facts, kept)


@dataclass
class Verdicts:
    """The claims of one text.

    Attributes:
        row: The one row that the text is about, if that is known.
        told: The cells that the text states rightly, each as its row and measure.
        loose: Those of them that do not stand beside their own header.
        compared: The two sides of the last comparison, which the next may leave unsaid.
    """

    text: str
    facts: Facts
    row: int | None = None
    claims: list[Claim] = field(default_factory=list)
    told: set[tuple[int, int]] = field(default_factory=set)
    loose: set[tuple[int, int]] = field(default_factory=set)
    compared: tuple[Rows, Rows] | None = None

    def add(
        self,
        clause: Clause,
        mention: CellMention,
        verdict: Verdict,
        about: str,
        cells: tuple[Evidence, ...] = (),
        *,
        correct: str | None = None,
        reason: Reason = "unread",
        repeated: bool = False,
    ) -> None:
        first = mention.opening if isinstance(mention, Quantity) else mention.first
        start, end = (
            clause.sentence.tokens[first].start,
            clause.sentence.tokens[mention.last - 1].end,
        )
        self.claims.append(
            Claim(
                start=start,
                end=end,
                text=self.text[start:end],
                verdict=verdict,
                about=about,
                cells=cells,
                correct=correct if verdict == "contradicted" else None,
                repeated=repeated,
                reason=reason if verdict == "unsupported" else None,
            )
        )

    def add_fact(self, clause: Clause, mention: CellMention, verdict: Verdict, fact: Fact) -> None:
        """Adds a claim that states one fact, rightly or not."""
        cells = self.facts.evidence(fact.measure, fact.subjects or fact.rows)
        self.add(clause, mention, verdict, about(fact, self.facts), cells, correct=fact.text)

    def tell(self, row: int, measure: int, *, is_bound: bool) -> None:
        self.told.add((row, measure))
        if not is_bound:
            self.loose.add((row, measure))


def verdict_of(is_right: bool, is_sure: bool) -> Verdict:
    """Returns the verdict on a claim.

    A claim that does not fit is contradicted only if the reader is sure of what it means.
    """
    return "supported" if is_right else "contradicted" if is_sure else "unsupported"


def meeting(facts: Facts, conditions: Sequence[Rows]) -> Rows:
    return functools.reduce(np.logical_and, conditions, facts.rows())


def only_row(rows: Rows) -> int | None:
    return int(rows.argmax()) if np.count_nonzero(rows) == 1 else None


def scope_name(fact: Fact, facts: Facts) -> str:
    """Returns what people would call the rows that a fact is about."""
    if len(fact.rows) == 1:
        return facts.name(fact.rows[0])
    return "all rows" if len(fact.rows) == len(facts) else f"{len(fact.rows)} rows"


def about(fact: Fact, facts: Facts) -> str:
    """Returns what a fact is, in people's words."""
    name = facts.measures[fact.measure].name
    is_derived = fact.operation != "value" and len(fact.rows) > 1
    operation = f"{fact.operation} " if is_derived and not name.startswith(fact.operation) else ""
    return f"{scope_name(fact, facts)}: {operation}{name}"


def _subsets(conditions: Sequence[Rows]) -> Iterator[Sequence[Rows]]:
    kept = conditions[:_MOST_CONDITIONS]
    for size in range(len(kept) + 1):
        yield from itertools.combinations(kept, size)

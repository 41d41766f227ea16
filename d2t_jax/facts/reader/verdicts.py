"""What the judges of one text share: which rows a clause means, and the claims made so far."""

import functools
import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from d2t_jax.facts.claims import Claim, Evidence, Reason, Verdict
from d2t_jax.facts.fact import Facts, Rows
from d2t_jax.facts.reader.clauses import Clause
from d2t_jax.facts.reader.mentions import Mention, Quantity
from d2t_jax.facts.tokens import Token

_MOST_CONDITIONS = 5  # Every subset of them is tried.


@dataclass
class Verdicts:
    """The claims of one text.

    Attributes:
        row: The one row that the text is about, if that is known.
        told: The cells that the text states rightly, each as its row and measure.
        loose: Those of them that do not stand beside their own header.
    """

    text: str
    facts: Facts
    row: int | None = None
    claims: list[Claim] = field(default_factory=list)
    told: set[tuple[int, int]] = field(default_factory=set)
    loose: set[tuple[int, int]] = field(default_factory=set)

    def add(
        self,
        tokens: Sequence[Token],
        mention: Mention,
        verdict: Verdict,
        about: str,
        cells: tuple[Evidence, ...] = (),
        *,
        correct: str | None = None,
        reason: Reason = "unread",
        repeated: bool = False,
    ) -> None:
        first = mention.opening if isinstance(mention, Quantity) else mention.first
        start, end = tokens[first].start, tokens[mention.last - 1].end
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
        found = np.flatnonzero(self.rows)
        return int(found[0]) if len(found) == 1 else None

    def scopes(self) -> Iterator[Rows]:
        """Yields the rows that a total or count may run over, the likeliest first."""
        groups = [x for x in self.inherited if x.sum() > 1]
        yield meeting(self.facts, self.own or groups)
        for size in range(min(len(self.inherited), _MOST_CONDITIONS) + 1):
            for kept in itertools.combinations(self.inherited[:_MOST_CONDITIONS], size):
                yield meeting(self.facts, [*self.own, *kept])

    def wider_scopes(self) -> Iterator[Rows]:
        """Yields the rows among which the clause's own may be the highest, the widest first."""
        conditions = [*self.own, *self.inherited][:_MOST_CONDITIONS]
        for size in range(len(conditions) + 1):
            for kept in itertools.combinations(conditions, size):
                yield meeting(self.facts, kept)


def meeting(facts: Facts, conditions: Sequence[Rows]) -> Rows:
    return functools.reduce(np.logical_and, conditions, facts.rows())


def scope_name(facts: Facts, rows: Rows) -> str:
    """Returns what people would call some rows."""
    if (count := int(rows.sum())) == 1:
        return facts.name(int(rows.argmax()))
    return "all rows" if count == len(facts) else f"{count} rows"

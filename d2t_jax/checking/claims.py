"""What a check finds in a text."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from d2t_jax.checking.records import Cited, evidence_of
from d2t_jax.checking.statements import Reason, Statement
from d2t_jax.facts.claims import Evidence

Verdict = Literal["supported", "contradicted", "unsupported"]
_MOST_AT_ONCE = 10_000


@dataclass(frozen=True, kw_only=True)
class Claim:
    """What characters `start` up to `end` of a text state, and whether the data bears it out.

    Attributes:
        text: Those characters.
        about: What they were taken to mean, such as "Ada Quill: rebounds", or why no cell applies.
        cells: What the verdict rests on.
        correct: What the data says instead of a contradicted claim.
        repeated: The text has stated this figure or play before.
        reason: Why a claim is unsupported: what it states is `absent` from the data, it is about
            an `other_game`, or it is `unread`.
        statement: What the judge was given, if the words could be put as a statement.
    """

    start: int
    end: int
    text: str
    verdict: Verdict
    about: str
    cells: Sequence[Evidence] = ()
    correct: str | None = None
    repeated: bool = False
    reason: Reason | None = None
    statement: Statement | None = None


class ManyCells(Sequence[Evidence]):
    """The cells of a claim about a large table. Each is made when it is asked for."""

    def __init__(self, cited: Sequence[Cited]) -> None:
        self.cited = cited

    def __len__(self) -> int:
        return sum(len(rows) for _, rows in self.cited)

    def __iter__(self) -> Iterator[Evidence]:
        return evidence_of(self.cited)

    def __getitem__(self, index: Any) -> Any:
        places = range(len(self))[index]
        if isinstance(places, range):
            return tuple(self[at] for at in places)
        ends = itertools.accumulate(len(rows) for _, rows in self.cited)
        (series, rows), end = next(x for x in zip(self.cited, ends, strict=True) if places < x[1])
        return series.evidence(int(rows[places - end]))[0]


def cells_of(cited: Sequence[Cited]) -> Sequence[Evidence]:
    """Returns the cells that a ruling cites, as a tuple unless they are very many."""
    if sum(len(rows) for _, rows in cited) > _MOST_AT_ONCE:
        return ManyCells(cited)
    return tuple(dict.fromkeys(evidence_of(cited)))

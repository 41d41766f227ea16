"""What a finder gives the checker."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple, Protocol

from d2t_jax.checking.passages import Passage
from d2t_jax.checking.statements import Remark, Statement

Span = tuple[int, int]


class Finding(NamedTuple):
    """A statement or a remark, with its place in a passage.

    Attributes:
        passage: The passage's number, from 0.
        span: The characters of that passage that get the verdict.
        is_ambiguous: The words have another reading too, so they are never contradicted.
        subject: Where the passage names the one row that the statement is about, if it does.
        may_fix: The finder is sure enough of its reading that a wrong value may be replaced.
    """

    passage: int
    span: Span
    statement: Statement | Remark
    is_ambiguous: bool = False
    subject: Span | None = None
    may_fix: bool = True


class Finder(Protocol):
    """Turns words into statements. It knows the names in the data, and none of its figures."""

    @property
    def names(self) -> Collection[str]:
        """The names that hold a full stop, such as "St. Clair", at which no sentence ends."""
        ...

    def __call__(self, passages: Sequence[Passage], /) -> Iterable[Finding]: ...

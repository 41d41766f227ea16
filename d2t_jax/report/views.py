"""What the page shows of a record, whether that is a game or a table.

A link is a number that a cell or a row shares with the claims about it. It is never a name, so no
user's text ends up in a selector or an address.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from d2t_jax.checking.claims import Claim
from d2t_jax.plans.text_file import Written

Texts = Sequence[tuple[str, Written, Mapping[str, float]]]  # With their systems' names and scores.

_REASONS = {
    "absent": "It is not in the data, so check it elsewhere.",
    "other_game": "The data covers only this game, so check it elsewhere.",
    "unread": "The check could not tell what this means. Compare it with the data yourself.",
}


class Links:
    """Numbers the cells and rows of one record."""

    def __init__(self) -> None:
        self._numbers: dict[Hashable, int] = {}

    def __call__(self, *key: Hashable) -> int:
        """Returns the link of a cell or a row, which is new if its key is."""
        return self._numbers.setdefault(key, len(self._numbers))


class ShownCell(NamedTuple):
    """One cell of a sheet.

    Attributes:
        label: Its headers, where the sheet's headings do not give them.
        size: The number of rows and of columns that it fills.
    """

    value: object
    link: int
    is_heading: bool = False
    is_highlighted: bool = False
    label: str = ""
    size: tuple[int, int] = (1, 1)


class ShownRow(NamedTuple):
    """One row of a sheet. It has a link if a plan can name it."""

    cells: Sequence[ShownCell]
    link: int | None = None


class ShownSheet(NamedTuple):
    """One table of the page. A sheet that `wraps` may break its cells into lines."""

    title: str
    headings: Sequence[ShownCell]
    rows: Sequence[ShownRow]
    wraps: bool = False


class ShownClaim(NamedTuple):
    """A claim with the links of its cells, and with its words and those around it as shown."""

    claim: Claim
    number: int
    links: Sequence[int]
    before: str
    words: str
    after: str

    @property
    def kind(self) -> str:
        """The verdict, or "repeated" for a true claim that the text has already made."""
        verdict = self.claim.verdict
        return "repeated" if self.claim.repeated and verdict == "supported" else verdict

    @property
    def advice(self) -> str:
        """Why a claim that is not contradicted is still marked, in plain words."""
        if self.kind == "repeated":
            return "The text has already said this."
        return _REASONS.get(self.claim.reason or "", "")


class ShownParagraph(NamedTuple):
    """A paragraph, as its claims and the words between them.

    Attributes:
        plan: The names of its paragraph plan.
        links: The rows of those names.
        is_plain: It has a fixed sentence in place of the model's.
    """

    pieces: Sequence[str | ShownClaim]
    plan: Sequence[str] = ()
    links: Sequence[int] = ()
    is_plain: bool = False


class Mention(NamedTuple):
    """Something in the data that a text tells or leaves out, with the links of its cells."""

    about: str
    links: Sequence[int]


@dataclass(frozen=True, kw_only=True)
class ShownText:
    """One system's text about a record.

    Attributes:
        note: Where its plan comes from, if it has one.
        covered: The highlighted cells of a table that it tells.
        left_out: What matters and is not told. For a table, these are the other highlighted cells.
    """

    system: str
    paragraphs: Sequence[ShownParagraph]
    scores: Mapping[str, float] = field(default_factory=dict)
    note: str = ""
    headline: Sequence[str | ShownClaim] = ()
    covered: Sequence[Mention] = ()
    left_out: Sequence[Mention] = ()

    @property
    def claims(self) -> list[ShownClaim]:
        """The claims of the paragraphs, without the headline's."""
        return _claims(piece for paragraph in self.paragraphs for piece in paragraph.pieces)

    @property
    def faults(self) -> list[ShownClaim]:
        """The claims to look at, the headline's included."""
        return [x for x in (*_claims(self.headline), *self.claims) if x.kind != "supported"]

    @property
    def counts(self) -> Counter[str]:
        """The counts that `d2t check` gives, to which the headline adds only its faults."""
        claims = [*self.claims, *(x for x in _claims(self.headline) if x.kind != "supported")]
        counts = Counter[str](x.claim.verdict for x in claims)
        counts["repeated"] = sum(x.kind == "repeated" for x in claims)
        counts["left-out"] = len(self.left_out)
        return counts


@dataclass(frozen=True, kw_only=True)
class RecordView:
    """A game or a table with its texts. `number` is its place in its file, from 1."""

    number: int
    title: str
    sheets: Sequence[ShownSheet]
    texts: Sequence[ShownText]
    day: ShownCell | None = None

    @property
    def rows(self) -> Iterator[ShownRow]:
        """The rows of all its sheets."""
        return (row for sheet in self.sheets for row in sheet.rows)


def _claims(pieces: Iterable[str | ShownClaim]) -> list[ShownClaim]:
    return [piece for piece in pieces if isinstance(piece, ShownClaim)]

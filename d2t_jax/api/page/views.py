"""What the page shows of a record, whether that is a game or a table.

Cells and rows have links, and whatever rests on them has lights. `lights.py` explains both.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from d2t_jax.checking.claims import Claim
from d2t_jax.data.text_file import Written

Texts = Sequence[tuple[str, Written, Mapping[str, float]]]  # With their systems' names and scores.

KINDS = ("supported", "repeated", "unread", "unsupported", "contradicted")  # The worst is last.
_ADVICE = {
    "repeated": "The text has already said this.",
    "unread": "Compare it with the data yourself.",
    "unsupported": "Check it elsewhere.",
}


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
    """A claim with its lights, and with its words and those around it as shown."""

    claim: Claim
    number: int
    lights: str
    before: str
    words: str
    after: str

    @property
    def kind(self) -> str:
        """The verdict, or else "unread", or "repeated" for a true claim that was already made."""
        if self.claim.reason == "unread":
            return "unread"
        if self.claim.repeated and self.claim.verdict == "supported":
            return "repeated"
        return self.claim.verdict

    @property
    def advice(self) -> str:
        """What an editor should know of a claim that is marked and not contradicted."""
        return _ADVICE.get(self.kind, "")


class Styled(NamedTuple):
    """Some words, with the tags that style them, such as "strong"."""

    text: str
    styles: Sequence[str]


class Part(NamedTuple):
    """One part of a claim. A claim has several if another one begins or ends inside it."""

    claim: ShownClaim
    is_first: bool
    is_last: bool


class Stretch(NamedTuple):
    """Words that all belong to the same claims, or to none. The last of the `parts` shows."""

    words: Sequence[Styled]
    parts: Sequence[Part]


class Element(NamedTuple):
    """A block of a text, by its name in HTML. A numbered list starts at `first`."""

    name: str
    children: "Sequence[Element | Stretch]"
    first: int = 1


class ShownSection(NamedTuple):
    """The part of a text that has one paragraph plan. A text about a table has a single section.

    Attributes:
        plan: The names of its paragraph plan.
        lights: The rows of those names.
        is_plain: It has a fixed sentence in place of the model's.
    """

    blocks: Sequence[Element]
    plan: Sequence[str] = ()
    lights: str = ""
    is_plain: bool = False


class Mention(NamedTuple):
    """Something in the data that a text tells or leaves out."""

    about: str
    lights: str


@dataclass(frozen=True, kw_only=True)
class ShownText:
    """One system's text about a record.

    Attributes:
        sections: Its parts. An empty text has none.
        claims: Those of the sections, without the headline's.
        sentences: How many sentences it has.
        sentences_read: How many of them the check read whole.
        is_about_other_data: So much is wrong that it is likely about another game or table.
        note: Where its plan comes from, if it has one.
        covered: The highlighted cells of a table that it tells.
        left_out: What matters and is not told. For a table, these are the other highlighted cells.
    """

    system: str
    sections: Sequence[ShownSection]
    claims: Sequence[ShownClaim]
    sentences: int
    sentences_read: int
    is_about_other_data: bool
    scores: Mapping[str, float] = field(default_factory=dict)
    note: str = ""
    headline: Sequence[Element] = ()
    headline_claims: Sequence[ShownClaim] = ()
    covered: Sequence[Mention] = ()
    left_out: Sequence[Mention] = ()

    @property
    def faults(self) -> list[ShownClaim]:
        """The claims to look at, with the headline's and the unread ones."""
        return [x for x in (*self.headline_claims, *self.claims) if x.kind != "supported"]

    @property
    def counts(self) -> Counter[str]:
        """The number of faults of each kind, of omissions, and of supported claims.

        As in `d2t check`, a repeated claim is also supported. The headline adds only its faults.
        """
        counts = Counter(fault.kind for fault in self.faults)
        counts["supported"] = sum(x.claim.verdict == "supported" for x in self.claims)
        counts["left-out"] = len(self.left_out)
        return counts

    @property
    def warning(self) -> str:
        """Why having few faults is no credit to this text, if it is none."""
        if not self.sections:
            return "empty text"
        if not self.counts["supported"]:
            return "nothing confirmed"
        return ""


@dataclass(frozen=True, kw_only=True)
class RecordView:
    """A game or a table with its texts.

    Attributes:
        number: Its place in its file, from 1.
        patterns: The sets of rows that the lights of its claims refer to.
    """

    number: int
    title: str
    sheets: Sequence[ShownSheet]
    texts: Sequence[ShownText]
    day: ShownCell | None = None
    patterns: Sequence[str] = ()

    @property
    def counts(self) -> Counter[str]:
        """The counts of all its texts together."""
        return sum((text.counts for text in self.texts), Counter[str]())

    @property
    def rows(self) -> Iterator[ShownRow]:
        """The rows of all its sheets."""
        return (row for sheet in self.sheets for row in sheet.rows)

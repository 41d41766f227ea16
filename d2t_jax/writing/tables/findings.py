"""The plan of a table's summary: its findings, in paragraphs."""

from dataclasses import dataclass, replace
from typing import Literal

Kind = Literal[
    "trend",
    "shift",
    "latest",
    "season",
    "leader",
    "mover",
    "gap",
    "relation",
    "outlier",
    "typical",
    "rate",
    "makeup",
]


@dataclass(frozen=True, kw_only=True)
class Finding:
    """One thing that is worth telling about a table.

    Attributes:
        columns: The columns that it tells of. The first is its subject.
        weight: How much news it is, from 0 to about 1, whatever its subject.
        facts: What it states, in plain words, such as "highest revenue: Dune, $510".
        wordings: Template texts of a sentence or two, the best first.
        later_wordings: Better ones for when the summary has already told findings like it.
        holder: The row or group that it finds to be ahead, if there is one.
    """

    kind: Kind
    columns: tuple[int, ...]
    weight: float
    facts: tuple[str, ...]
    wordings: tuple[str, ...]
    later_wordings: tuple[str, ...] = ()
    holder: str = ""

    @property
    def text(self) -> str:
        return self.wordings[0]

    def narrowed(self, opening: str) -> "Finding":
        """Returns the finding with words such as "in 2007" before each fact, if there are any."""
        if not opening:
            return self
        return replace(self, facts=tuple(f"{opening}, {fact}" for fact in self.facts))


@dataclass(frozen=True)
class Paragraph:
    """Findings that belong together. The check supports the `text` of each."""

    findings: tuple[Finding, ...]

    @property
    def facts(self) -> tuple[str, ...]:
        return tuple(fact for finding in self.findings for fact in finding.facts)

    @property
    def text(self) -> str:
        return " ".join(finding.text for finding in self.findings)

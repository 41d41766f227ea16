"""A phrase of a sentence about a table, and the lists of words from `words.toml`."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib import resources
from typing import Any

from d2t_jax.checking.outline import Field
from d2t_jax.checking.statements import Relation
from d2t_jax.corpora.headers import Unit

WORDS = tomllib.loads(resources.files(__package__).joinpath("words.toml").read_text("utf-8"))
# Phrases of these kinds need no statement to account for them.
HARMLESS = frozenset(["harmless", "in", "of", "and", "with", "joint", "comma", "stop", "whole"])


def by_phrase(lists: Mapping[str, str]) -> dict[tuple[str, ...], Any]:
    """Returns the name of each phrase's list, by the phrase's words."""
    return {tuple(x.split("_")): name for name, text in lists.items() for x in text.split()}


@dataclass(eq=False)
class Phrase:
    """Some words of a sentence.

    Attributes:
        kind: A list of `words.toml`, or "name", "date", "number", "ordinal", "times", "header",
            "comma", "stop" or "unknown".
        first: The place of its first token in the sentence. `last` is that after its last.
        start: The place of its first character. `end` is that after its last.
        value: What it states, as a statement gives it.
        names: For a name, its spelling in each column that has it.
        headers: For each column whose header it may stand for, how surely it gives each word.
        senses: For an adjective such as "heaviest", 1 or -1 for each column that it may be about.
        relation: For a number, how its hedge relates it to the figure.
        is_spare: It is harmless, but may stand for a header if no other word does.
        is_negative: As a header's word it means the opposite, as "loss" does of a profit.
    """

    kind: str
    first: int
    last: int
    start: int
    end: int
    text: str
    value: str = ""
    names: Mapping[Field, str] = field(default_factory=dict)
    headers: Mapping[Field, Mapping[int, float]] = field(default_factory=dict)
    senses: Mapping[Field, int] = field(default_factory=dict)
    relation: Relation = "="
    unit: Unit | None = None
    is_spare: bool = False
    is_negative: bool = False

    @property
    def span(self) -> tuple[int, int]:
        return self.start, self.end

    def distance_to(self, other: "Phrase") -> int:
        """Returns how many tokens stand between this phrase and another."""
        return max(other.first - self.last, self.first - other.last)

    @property
    def is_share(self) -> bool:
        """Whether it is a percentage or a fraction."""
        return "/" in self.value.split(" ")[0] or (
            self.unit is not None and self.unit.written == "%"
        )

    @property
    def is_count(self) -> bool:
        return self.kind == "number" and self.value.replace(",", "").isdecimal()

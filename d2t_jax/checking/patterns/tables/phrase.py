"""A phrase of a sentence about a table, and the lists of words from `words.toml`."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib import resources

from d2t_jax.checking.outline import Field
from d2t_jax.checking.statements import Relation
from d2t_jax.data.tables.headers import Unit

# For each column, how surely a phrase gives each word of its header, by that word's place.
Headers = Mapping[Field, Mapping[int, float]]

WORDS = tomllib.loads(resources.files(__package__).joinpath("words.toml").read_text("utf-8"))
SETS = {name: frozenset(text.split()) for name, text in WORDS["sets"].items()}
ARTICLES = ("a", "an", "the")
COPULAS = ("is", "was", "are", "were")
MARKS = ("comma", "colon", "bracket", "stop")
_LINKS = ("in", "of", "and", "with", "joint")
# Phrases of these kinds need no statement to account for them.
HARMLESS = frozenset(["harmless", "aside", "verb", "title", "whole", *_LINKS, *MARKS])
OPS = ("total", "mean", "median")
SUPERLATIVES = ("highest", "lowest", "commonest", "rarest")
COMPARATIVES = ("more", "less", "outdid", "trailed")
CHANGES = ("rise", "fall", "multiplied")
VARIATIONS = ("differs", "rises_with", "falls_with", "tends_up", "tends_down")
NOUNS = ("rows", "things", "people", "period")
BOUNDS = ("<", "<=", ">", ">=")


def by_phrase(lists: Mapping[str, str]) -> dict[tuple[str, ...], str]:
    """Returns the name of each phrase's list, by the phrase's words."""
    return {tuple(x.split("_")): name for name, text in lists.items() for x in text.split()}


@dataclass(eq=False)
class Phrase:
    """Some words of a sentence.

    Attributes:
        kind: A list of `words.toml`, one of `MARKS`, or "name", "date", "number", "ordinal",
            "times", "multiplied", "header", "period", "title" or "unknown".
        first: The place of its first token in the sentence. `last` is that after its last.
        start: The place of its first character. `end` is that after its last.
        value: What it states, as a statement gives it. For a period, that is its length.
        names: For a name, its spelling in each column that has it.
        headers: The columns whose headers it may stand for.
        plain_kind: For a header's word, the kind that it has in a table without that header.
        senses: For an adjective such as "heaviest", 1 or -1 for each column that it may be about.
        relation: For a number, how its hedge relates it to the figure.
        sign: For a header's word, -1 if it means the opposite, as "loss" does of a profit, and 1 if
            it says that the figure is above zero, as "profitable" does.
        is_possessive: An apostrophe follows it, as in "Alder's sales".
        is_hyphenated: A hyphen joins it to the next word, as in "five-star".
    """

    kind: str
    first: int
    last: int
    start: int
    end: int
    text: str
    value: str = ""
    names: Mapping[Field, str] = field(default_factory=dict)
    headers: Headers = field(default_factory=dict)
    plain_kind: str = ""
    senses: Mapping[Field, int] = field(default_factory=dict)
    relation: Relation = "="
    unit: Unit | None = None
    sign: int = 0
    is_possessive: bool = False
    is_hyphenated: bool = False

    @property
    def word(self) -> str:
        return self.text.lower()

    @property
    def span(self) -> tuple[int, int]:
        return self.start, self.end

    @property
    def is_spare(self) -> bool:
        """Whether it is harmless, and stands for a header only if no other word does."""
        return self.plain_kind in HARMLESS

    @property
    def is_verb(self) -> bool:
        return "verb" in (self.kind, self.plain_kind)

    @property
    def is_share(self) -> bool:
        """Whether it is a percentage or a fraction."""
        is_percent = self.unit is not None and self.unit.written == "%"
        return is_percent or "/" in self.value.split(" ")[0]

    @property
    def is_count(self) -> bool:
        return self.kind == "number" and self.value.replace(",", "").isdecimal()

    @property
    def is_a_modifier(self) -> bool:
        """Whether it is a number that describes some rows, as in "five-star hotels"."""
        return self.kind == "number" and self.is_hyphenated and self.relation == "="

    @property
    def is_time(self) -> bool:
        """Whether it is a date, or a name such as "March" in a column of periods."""
        return self.kind == "date" or any(own.is_period for own in self.names)

    @property
    def is_year_of_a_header(self) -> bool:
        """Whether it is a year that tells columns apart, as in "Sales 2024"."""
        return self.kind == "header" and self.value.isdecimal()

    def is_in(self, name: str) -> bool:
        """Returns whether its words are in one of the `SETS`."""
        return self.word.replace(" ", "_") in SETS[name]

    def fields(self, *kinds: str) -> list[Field]:
        """Returns the columns of some kinds whose headers it may stand for."""
        return [own for own in self.headers if own.kind in kinds]

    def strength(self, *kinds: str) -> float:
        """Returns how surely it stands for the header of some column of those kinds."""
        return max((max(self.headers[own].values()) for own in self.fields(*kinds)), default=0)

    def is_like(self, other: "Phrase") -> bool:
        """Returns whether both are dates, or names from one column."""
        are_years = self.is_year_of_a_header and other.is_year_of_a_header
        are_dates = self.kind == other.kind == "date"
        return are_years or are_dates or not self.names.keys().isdisjoint(other.names)

    def direction(self, field: Field | None) -> int:
        """Returns -1 if it is an adjective for a low value of a column, as "cheaper" is."""
        if self.is_spare or not self.senses:
            return 1
        usual = min(self.senses.values())
        return self.senses.get(field, usual) if field else usual

    def distance_to(self, other: "Phrase") -> int:
        """Returns how many tokens stand between this phrase and another."""
        return max(other.first - self.last, self.first - other.last)


NOWHERE = Phrase("", 0, 0, 0, 0, "")  # What stands before the first phrase, and after the last.

"""One clause of a sentence about a table while it is read."""

import dataclasses
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from d2t_jax.checking.outline import Field, Outline
from d2t_jax.checking.patterns.tables.phrase import HARMLESS, Phrase
from d2t_jax.checking.statements import Figure, Filter, Statement

Span = tuple[int, int]
NOWHERE = Phrase("", 0, 0, 0, 0, "")


@dataclass(frozen=True)
class Topic:
    """Which rows and which figure of them a clause is about.

    Attributes:
        filters: Each by its column, or by any other key if a column has several.
        field: The measure, if there is one. Without one, a topic may be a count of rows.
        op: "total", "mean" or "median" if the words say so, and "count" if they count rows.
    """

    filters: Mapping[str, Filter] = dataclasses.field(default_factory=dict)
    field: Field | None = None
    op: str = ""

    def within(self, filters: Mapping[str, Filter]) -> "Topic":
        return dataclasses.replace(self, filters={**self.filters, **filters})

    def without(self, *keys: str) -> "Topic":
        kept = {key: x for key, x in self.filters.items() if key not in keys}
        return dataclasses.replace(self, filters=kept)

    @property
    def where(self) -> tuple[Filter, ...]:
        return tuple(self.filters.values())


class Said(NamedTuple):
    span: Span
    statement: Statement
    is_ambiguous: bool


class Pairing(NamedTuple):
    """A cell's value in a text, with its column and the words that stand for that header."""

    value: Phrase
    field: Field
    headers: Sequence[Phrase]


@dataclass(eq=False)
class Clause:
    """Some phrases, and what has been made of them.

    Attributes:
        opener: The kinds of phrase that join it to the clause before.
        given: What it takes over from the text before it, where it says nothing else.
        topic: What it turned out to be about, for the clause after it.
        unread: The words that could not be read, or None if all could.
    """

    outline: Outline
    phrases: list[Phrase]
    opener: tuple[str, ...] = ()
    given: Topic = field(default_factory=Topic)
    topic: Topic = field(default_factory=Topic)
    said: list[Said] = field(default_factory=list)
    pairings: list[Pairing] = field(default_factory=list)
    taken: set[Phrase] = field(default_factory=set)
    is_ambiguous: bool = False
    unread: str | None = None

    @property
    def span(self) -> Span:
        return self.phrases[0].start, self.phrases[-1].end

    def free(self, *kinds: str, among: Iterable[Phrase] | None = None) -> Iterator[Phrase]:
        """Yields the phrases of some kinds that nothing has taken by the time they are reached."""
        own = self.phrases if among is None else among
        return (x for x in own if x.kind in kinds and x not in self.taken)

    def has(self, *kinds: str) -> bool:
        return any(x.kind in kinds for x in self.phrases)

    def take(self, *kinds: str, among: Iterable[Phrase] | None = None) -> Phrase | None:
        """Takes and returns the first free phrase of some kinds."""
        if phrase := next(self.free(*kinds, among=among), None):
            self.taken.add(phrase)
        return phrase

    def near(self, phrase: Phrase, step: int) -> Phrase:
        """Returns the phrase so many places on, without counting articles, or `NOWHERE`."""
        own = [x for x in self.phrases if x is phrase or x.text.lower() not in ("a", "an", "the")]
        at = own.index(phrase) + step if phrase in own else -1
        return own[at] if 0 <= at < len(own) else NOWHERE

    def before(self, phrase: Phrase) -> list[Phrase]:
        return self.phrases[: self.phrases.index(phrase)]

    def after(self, phrase: Phrase) -> list[Phrase]:
        return self.phrases[self.phrases.index(phrase) + 1 :]

    def say(
        self,
        span: Span,
        figure: Figure,
        value: str | None = None,
        *,
        is_ambiguous: bool = False,
        **fields: Any,
    ) -> None:
        self.said.append(Said(span, Statement("", figure, value=value, **fields), is_ambiguous))

    def state(self, number: Phrase, figure: Figure, **fields: Any) -> None:
        """Takes a number, and states that a figure is as it says."""
        self.taken.add(number)
        self.say(number.span, figure, number.value, relation=number.relation, **fields)

    def left_over(self) -> list[Phrase]:
        """Returns the phrases that are neither used nor harmless."""
        own = (x for x in self.phrases if x not in self.taken and x.kind not in HARMLESS)
        return [x for x in own if not (x.kind == "header" and x.is_spare)]

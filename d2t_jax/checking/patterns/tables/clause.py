"""One clause of a sentence about a table while it is read."""

import dataclasses
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from d2t_jax.checking.findings import Span
from d2t_jax.checking.outline import Field, Outline
from d2t_jax.checking.patterns.tables.phrase import ARTICLES, HARMLESS, NOWHERE, Phrase
from d2t_jax.checking.statements import Across, Figure, Filter, Measure, Relation, Statement

Op = Literal["", "total", "mean", "median", "count"]
# Each filter by its column, or by any other key if a column has several.
Filters = Mapping[str, Filter]


@dataclass(frozen=True)
class Topic:
    """Which rows and which figure of them a clause is about.

    Attributes:
        field: The measure, if there is one. Without one, a topic may be a count of rows.
        op: What the words say is computed from the rows, if they say it.
    """

    filters: Filters = dataclasses.field(default_factory=dict)
    field: Field | None = None
    op: Op = ""

    def within(self, filters: Filters) -> "Topic":
        return dataclasses.replace(self, filters={**self.filters, **filters})

    def without(self, *keys: str) -> "Topic":
        kept = {key: x for key, x in self.filters.items() if key not in keys}
        return dataclasses.replace(self, filters=kept)

    @property
    def where(self) -> tuple[Filter, ...]:
        return tuple(self.filters.values())


class Ranking(NamedTuple):
    """An order that a sentence has begun to tell.

    Attributes:
        over: The figure by which the groups are ranked.
        place: The last place that was given.
        is_listing: The sentence is going down the places, as after "followed by".
    """

    over: Measure
    is_low: bool
    place: int
    is_listing: bool = False

    def rank_of(self, name: str) -> Across:
        return Across("rank_from_lowest" if self.is_low else "rank", self.over, name)


class Said(NamedTuple):
    span: Span
    statement: Statement
    is_ambiguous: bool = False


class Pairing(NamedTuple):
    """A cell's value in a text, with its column and the words that stand for that header."""

    value: Phrase
    field: Field
    headers: Sequence[Phrase]


@dataclass(eq=False)
class Clause:
    """Some phrases, and what has been made of them.

    Attributes:
        opener: The kinds of phrase that join it to the clause before, or "unmarked" if it was cut
            from that clause only because it has a number of its own.
        given: What it takes over from the text before it, where it says nothing else.
        setting: The rows that the sentence's opening, such as "In the North,", narrows it all to.
        topic: What it turned out to be about, for the clause after it.
        rival: What it, or a clause before it, compared its topic with.
        extreme: If it gave the highest or lowest cell, that cell. It has no filters if unnamed.
        next_bound: A number such as "above 5" in the clause after its colon.
        counted: The nouns whose number it takes for granted, as in "the six products".
        is_ambiguous: It has another reading too, so it is never contradicted.
        is_inferred: Its measure is not said in the header's words, so it is never corrected.
        is_opening: It only says which rows the rest of the sentence is about.
        unread: The words that could not be read, or None if all could.
    """

    outline: Outline
    phrases: list[Phrase]
    opener: tuple[str, ...] = ()
    given: Topic = field(default_factory=Topic)
    setting: Filters = field(default_factory=dict)
    topic: Topic = field(default_factory=Topic)
    rival: Topic | None = None
    ranking: Ranking | None = None
    extreme: Topic | None = None
    next_bound: Phrase | None = None
    said: list[Said] = field(default_factory=list)
    pairings: list[Pairing] = field(default_factory=list)
    taken: set[Phrase] = field(default_factory=set)
    counted: set[Phrase] = field(default_factory=set)
    is_ambiguous: bool = False
    is_inferred: bool = False
    is_opening: bool = False
    unread: str | None = None

    @property
    def span(self) -> Span:
        return span_of(self.phrases)

    @property
    def has_verb(self) -> bool:
        return any(x.is_verb for x in self.phrases)

    @property
    def head(self) -> Phrase:
        """The first phrase that is no article."""
        return next((x for x in self.phrases if x.word not in ARTICLES), NOWHERE)

    def has(self, *kinds: str) -> bool:
        return any(x.kind in kinds for x in self.phrases)

    def has_word(self, *words: str) -> bool:
        return any(x.word in words for x in self.phrases)

    def free(self, *kinds: str, among: Iterable[Phrase] | None = None) -> Iterator[Phrase]:
        """Yields the phrases of some kinds that nothing has taken by the time they are reached."""
        own = self.phrases if among is None else among
        return (x for x in own if x.kind in kinds and x not in self.taken)

    def peek(self, *kinds: str, among: Iterable[Phrase] | None = None) -> Phrase | None:
        """Returns the first free phrase of some kinds."""
        return next(self.free(*kinds, among=among), None)

    def take(self, *kinds: str, among: Iterable[Phrase] | None = None) -> Phrase | None:
        """Takes and returns the first free phrase of some kinds."""
        if phrase := self.peek(*kinds, among=among):
            self.taken.add(phrase)
        return phrase

    def take_all(self, *kinds: str, among: Iterable[Phrase] | None = None) -> None:
        self.taken.update(list(self.free(*kinds, among=among)))

    def near(self, phrase: Phrase, step: int) -> Phrase:
        """Returns the phrase so many places on, without counting articles, or `NOWHERE`."""
        own = [x for x in self.phrases if x is phrase or not _is_an_article(x)]
        at = own.index(phrase) + step if phrase in own else -1
        return own[at] if 0 <= at < len(own) else NOWHERE

    def just_before(self, phrase: Phrase) -> Phrase:
        """Returns the phrase before one, even if it is an article."""
        return [NOWHERE, *self.before(phrase)][-1]

    def just_after(self, phrase: Phrase) -> Phrase:
        """Returns the phrase after one, even if it is an article."""
        return [*self.after(phrase), NOWHERE][0]

    def before(self, phrase: Phrase) -> list[Phrase]:
        return self.phrases[: self.phrases.index(phrase)]

    def after(self, phrase: Phrase) -> list[Phrase]:
        return self.phrases[self.phrases.index(phrase) + 1 :]

    def between(self, first: Phrase, second: Phrase) -> list[Phrase]:
        return self.phrases[self.phrases.index(first) + 1 : self.phrases.index(second)]

    def without(self, others: Sequence[Phrase]) -> list[Phrase]:
        return [x for x in self.phrases if x not in others]

    def doubt(self, has_another_reading: bool = True) -> None:
        """Notes that the clause may mean something else, if it may."""
        if has_another_reading:
            self.is_ambiguous = True

    def doubt_the_last(self) -> None:
        """Notes the same of only its latest statement."""
        self.said[-1] = self.said[-1]._replace(is_ambiguous=True)

    def say(
        self,
        span: Span,
        figure: Figure,
        value: str | Figure,
        relation: Relation = "=",
        *,
        negated: bool = False,
        quantifier: Literal["all", "some", "none"] | None = None,
    ) -> None:
        """States that a figure stands in a relation to a stated value or to another figure."""
        stated, other = (value, None) if isinstance(value, str) else (None, value)
        statement = Statement("", figure, relation, stated, other, negated, quantifier)
        self.said.append(Said(span, statement))

    def state(self, number: Phrase, figure: Figure, *, negated: bool = False) -> None:
        """Takes a number, and states that a figure is as it says."""
        self.taken.add(number)
        self.say(number.span, figure, number.value, number.relation, negated=negated)

    def left_over(self) -> list[Phrase]:
        """Returns the phrases that are neither used nor harmless."""
        used = self.taken | self.counted
        own = (x for x in self.phrases if x not in used and x.kind not in HARMLESS)
        return [x for x in own if not (x.kind == "header" and x.is_spare)]


def _is_an_article(phrase: Phrase) -> bool:
    return phrase.kind == "harmless" and phrase.word in ARTICLES


def span_of(phrases: Sequence[Phrase]) -> Span:
    return min(x.start for x in phrases), max(x.end for x in phrases)

"""One predicate of a sentence while it is read: its phrases, and what has been made of them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from d2t_jax.checking.patterns import UnreadError
from d2t_jax.checking.patterns.games.cast import Cast
from d2t_jax.checking.patterns.games.owners import Owner
from d2t_jax.checking.patterns.games.phrases import HARMLESS, Phrase
from d2t_jax.checking.patterns.games.words import Words
from d2t_jax.checking.statements import Figure, Statement
from d2t_jax.corpora.game import Entity, Team

Span = tuple[int, int]  # In the plain form.


class Said(NamedTuple):
    """A statement that has no quote yet, with the words that make it."""

    span: Span
    statement: Statement
    is_ambiguous: bool = False
    subject: Span | None = None


class Period(NamedTuple):
    """A period that a predicate names. `is_break` if the words mean its end, as in "after"."""

    key: str
    phrase: Phrase
    is_break: bool = False


@dataclass(eq=False)
class Predicate:
    """What one verb says of its subject, or else a part of a sentence that has no verb.

    Attributes:
        clause: The number of its subject among the sentence's. The words before the first have 0.
        opener: The words that join it to what came before, such as ", and".
        names: The phrases that name its subject, if it is the first predicate of its clause.
        helper: The subject before it, in "Quill led the Herons to a win" and "were led by Quill".
        totals: The measures of which it gives a figure for the whole game.
        is_of_each: An earlier predicate of its clause has said "each".
        unread: The words that could not be read, or None if all could.
    """

    cast: Cast
    words: Words
    subject: Owner | None
    clause: int
    opener: str = ""
    names: list[Phrase] = field(default_factory=list)
    helper: Owner | None = None
    phrases: list[Phrase] = field(default_factory=list)
    period: Period | None = None
    said: list[Said] = field(default_factory=list)
    taken: set[Phrase] = field(default_factory=set)
    measures: list[str] = field(default_factory=list)
    totals: list[str] = field(default_factory=list)
    is_of_each: bool = False
    is_ambiguous: bool = False
    unread: str | None = None

    @property
    def span(self) -> Span:
        own = [x for phrase in (*self.names, *self.phrases) for x in (phrase, *phrase.tags)]
        own = [x for x in own if x.text not in (".", ",")] or own
        return min(x.start for x in own), max(x.end for x in own)

    @property
    def text(self) -> str:
        """Its words in plain form, with a space at each end."""
        start, end = self.span
        return self.words.text[start - 1 : end + 1]

    def free(self, *kinds: str) -> Iterator[Phrase]:
        """Yields the phrases of some kinds that nothing has taken by the time they are reached."""
        return (x for x in self.phrases if x.is_a(*kinds) and x not in self.taken)

    def take(self, *kinds: str) -> Phrase | None:
        """Takes and returns the first free phrase of some kinds."""
        if phrase := next(self.free(*kinds), None):
            self.taken.add(phrase)
        return phrase

    def near(self, phrase: Phrase, step: int) -> Phrase:
        """Returns the phrase so many places on, without counting articles, or an empty one."""
        own = [x for x in self.phrases if x.text not in ("a", "an") or x is phrase]
        at = own.index(phrase) + step if phrase in own else -1
        return own[at] if 0 <= at < len(own) else Phrase(0, 0, "", {})

    def has(self, words: str) -> bool:
        """Returns whether some words of the vocabulary's kind stand in it."""
        return bool(self.cast.vocabulary.pattern(f" (?:{words}) ").search(self.text))

    def entities(self, match: re.Match[str], group: str | int = 0) -> list[Entity]:
        return self.words.entities(*match.span(group))

    def written(self, span: Span, source: str) -> str:
        """Returns some of its words as the text has them."""
        words = self.words.between(*span)
        return source[words[0].start : words[-1].end]

    def owner(self) -> Owner:
        """Returns the subject, which it must have."""
        if self.subject is None:
            raise UnreadError
        return self.subject

    def team(self, owner: Owner | None = None) -> Team:
        """Returns the team of an owner, or of the subject."""
        own = owner or self.owner()
        teams = {self.cast.game.team(x) for x in (*own.players, *own.teams)}
        if len(teams) != 1:
            raise UnreadError
        return teams.pop()

    def use_period(self) -> str:
        """Returns its period, or "" if it has none, and counts those words as used."""
        if self.period is None:
            return ""
        self.taken.add(self.period.phrase)
        return self.period.key

    def say(
        self,
        span: Span,
        figure: Figure,
        value: object = None,
        *,
        is_ambiguous: bool = False,
        subject: Span | None = None,
        **fields: Any,
    ) -> None:
        """Adds a statement about some of its words."""
        statement = Statement("", figure, value=None if value is None else str(value), **fields)
        self.said.append(Said(span, statement, is_ambiguous, subject))

    def left_over(self) -> list[Phrase]:
        """Returns the phrases that are neither used nor harmless."""
        return [x for x in self.phrases if x not in self.taken and not x.is_a(*HARMLESS)]

"""One predicate of a sentence while it is read: its phrases, and what has been made of them."""

import functools
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from d2t_jax.checking.patterns import UnreadError
from d2t_jax.checking.patterns.games.cast import Cast
from d2t_jax.checking.patterns.games.owners import Owner
from d2t_jax.checking.patterns.games.phrases import HARMLESS, Phrase
from d2t_jax.checking.patterns.games.words import Words
from d2t_jax.checking.statements import Figure, Relation, Statement
from d2t_jax.data.games.game import Team
from d2t_jax.facts.game_vocabulary import GameVocabulary

Span = tuple[int, int]  # In the plain form.
Quantifier = Literal["all", "some", "none"]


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
        measures: The measures of which it gives a figure.
        totals: Those of them whose figure is for the whole game.
        is_of_each: An earlier predicate of its clause has said "each".
        is_the_result: It gives the first final score of the text, which is surely this game's.
        is_ambiguous: Other words of the text may change what it means.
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
    is_the_result: bool = False
    is_ambiguous: bool = False
    unread: str | None = None

    @property
    def vocabulary(self) -> GameVocabulary:
        return self.cast.vocabulary

    @property
    def span(self) -> Span:
        every = [x for phrase in (*self.names, *self.phrases) for x in (phrase, *phrase.tags)]
        own = [x for x in every if x.text not in (".", ",")] or every
        return min(x.start for x in own), max(x.end for x in own)

    @functools.cached_property
    def text(self) -> str:
        """Its words in plain form, with a space at each end. Its phrases must be final by now."""
        start, end = self.span
        return self.words.text[start - 1 : end + 1]

    @property
    def is_unread(self) -> bool:
        return self.unread is not None

    @property
    def is_about_players(self) -> bool:
        return self.subject is not None and self.subject.are_players

    @property
    def is_about_a_team(self) -> bool:
        return self.subject is not None and self.subject.is_team

    @property
    def first_word(self) -> str:
        """The first word after its subject."""
        return self.phrases[0].first_word if self.phrases else ""

    def opens_with(self, *kinds: str) -> bool:
        return bool(self.phrases) and self.phrases[0].is_a(*kinds)

    def holds(self, *kinds: str) -> bool:
        """Returns whether it has a phrase of some kinds, whether or not that is taken."""
        return any(phrase.is_a(*kinds) for phrase in self.phrases)

    def has(self, words: str) -> bool:
        """Returns whether some words of the vocabulary's kind stand in it."""
        return bool(self.vocabulary.pattern(f" (?:{words}) ").search(self.text))

    def free(self, *kinds: str) -> Iterator[Phrase]:
        """Yields the phrases of some kinds that nothing has taken by the time they are reached."""
        return (x for x in self.phrases if x.is_a(*kinds) and x not in self.taken)

    def take(self, *kinds: str) -> Phrase | None:
        """Takes and returns the first free phrase of some kinds."""
        if phrase := next(self.free(*kinds), None):
            self.taken.add(phrase)
        return phrase

    def before(self, phrase: Phrase) -> Phrase:
        """Returns the phrase before one, without counting articles, or else an empty phrase."""
        return self._beside(phrase, -1)

    def after(self, phrase: Phrase) -> Phrase:
        """Returns the phrase after one, without counting articles, or else an empty phrase."""
        return self._beside(phrase, 1)

    def _beside(self, phrase: Phrase, step: int) -> Phrase:
        at = self.phrases.index(phrase) + step if phrase in self.phrases else -1
        while 0 <= at < len(self.phrases):
            if self.phrases[at].text not in ("a", "an"):
                return self.phrases[at]
            at += step
        return Phrase(0, 0, "", {})

    def team_in(self, match: re.Match[str], group: str) -> Team:
        """Returns the team that a group of a phrase's match names."""
        (team,) = self.words.entities(*match.span(group))
        assert isinstance(team, Team)
        return team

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
        teams = {*map(self.cast.game.team, own.players), *own.teams}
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
        other: Figure | None = None,
        relation: Relation = "=",
        negated: bool = False,
        quantifier: Quantifier | None = None,
        is_ambiguous: bool = False,
        subject: Span | None = None,
    ) -> None:
        """Adds a statement about some of its words."""
        stated = None if value is None else str(value)
        statement = Statement("", figure, relation, stated, other, negated, quantifier)
        self.said.append(Said(span, statement, is_ambiguous, subject))

    def doubt_last(self) -> None:
        """Notes that the words of the last statement have another reading too."""
        self.said[-1] = self.said[-1]._replace(is_ambiguous=True)

    def leave_unread(self, because: str | None) -> None:
        """Marks it as unread, unless it already has a reason of its own."""
        if self.unread is None:
            self.unread = because or ""

    def left_over(self) -> list[Phrase]:
        """Returns the phrases that are neither used nor harmless."""
        return [x for x in self.phrases if x not in self.taken and not x.is_a(*HARMLESS)]

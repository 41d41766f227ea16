"""What a sport must supply, beside its reader and its records in `corpora`."""

import abc
from collections.abc import Generator, Iterator, Sequence
from typing import Generic, NamedTuple, TypeVar

from d2t_jax.corpora.game import Game
from d2t_jax.facts.reading import Rule
from d2t_jax.plans.gold import Judge, Paragraph, ParagraphPlan, Plan, Sentence
from d2t_jax.plans.mentions import Mention
from d2t_jax.sports.sheet import Sheet

_Game = TypeVar("_Game", bound=Game)


class Request(NamedTuple):
    """What the generator is asked to write from."""

    source: str
    avoid: frozenset[str] = frozenset()  # Words not to write, if they are one piece.


class Report(NamedTuple):
    paragraphs: list[list[str]]  # The tokens for each paragraph plan. One may have none.
    plain: list[int]  # The paragraph of each plain sentence.


Drafting = Generator[Request, list[str], Report]  # It is sent the beam for each request.


class Value(NamedTuple):
    """Tokens `start` up to `end` of a sentence, and what they say: "five" and "5" are one."""

    start: int
    end: int
    meaning: str


class Sport(abc.ABC, Generic[_Game]):
    """
    Attributes:
        name: As a message calls it.
        tags: All that `verbalise` may write.
        slots: A pattern for the pieces of a brief that stand for names.
        symbols: What must be one piece for a generator that writes by paragraph.
        relation_types: All that `true_types` may give.
        rules: What finds and judges the claims in a text.
    """

    name: str
    tags: Sequence[str]
    slots: str
    symbols: Sequence[str]
    relation_types: Sequence[str]
    rules: Sequence[Rule]

    @abc.abstractmethod
    def paragraphs(
        self,
        games: Sequence[_Game],
        texts: Sequence[str],
        judge: Judge,
        *,
        join_nameless: bool = False,
    ) -> list[list[Paragraph]]:
        """Each text's paragraphs, with what each names."""

    def plan(self, paragraphs: Sequence[Paragraph]) -> Plan:
        """The macro plan that a planner learns from them."""
        return tuple(paragraph.plan for paragraph in paragraphs)

    @abc.abstractmethod
    def candidates(self, game: _Game) -> list[ParagraphPlan]:
        """What the planner chooses among (section 3.3)."""

    @abc.abstractmethod
    def notable_events(self, game: _Game) -> list[str]:
        """The labels of the events that a generator without a plan is given."""

    @abc.abstractmethod
    def verbalise(self, game: _Game, plan: ParagraphPlan, *, for_planner: bool) -> str:
        """The paper's sequence for one paragraph plan (section 3.1)."""

    @abc.abstractmethod
    def unit(self, game: _Game, label: str) -> str:
        """One entity or event without its names, for a planner that composes its candidates."""

    @abc.abstractmethod
    def pairs(
        self, game: _Game, paragraphs: Sequence[Paragraph], *, supported_only: bool
    ) -> Iterator[tuple[str, str]]:
        """Briefs and their texts, from which a generator learns to write by paragraph."""

    @abc.abstractmethod
    def draft(self, game: _Game, plan: Plan, *, guarded: bool) -> Drafting:
        """Asks such a generator for a report, a brief at a time.

        A guarded draft takes only text that its `rules` find sound. Any other takes the likeliest.
        """

    @abc.abstractmethod
    def template(self, game: _Game) -> Iterator[tuple[ParagraphPlan, str]]:
        """Each sentence of the baseline Templ, with what it is about."""

    @abc.abstractmethod
    def sheets(self, game: _Game) -> Iterator[Sheet]:
        """The tables that a page shows."""

    @abc.abstractmethod
    def values(self, tokens: Sequence[str]) -> list[Value]:
        """All in a sentence that could be a relation's value."""

    @abc.abstractmethod
    def true_types(
        self, game: _Game, sentence: Sentence, about: ParagraphPlan, mention: Mention, value: Value
    ) -> set[str]:
        """The records that relate the two, in a sentence whose paragraph has the plan `about`."""

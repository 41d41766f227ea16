"""What a sport supplies only if it is to be trained and scored as in the paper."""

import abc
from collections.abc import Iterator, Sequence
from typing import Generic, NamedTuple, TypeVar

from d2t_jax.data.games.game import Game, Player, Team
from d2t_jax.data.games.gold import Judge, Paragraph, ParagraphPlan, Plan, Sentence
from d2t_jax.data.games.mentions import Mention
from d2t_jax.facts.game_facts import GameFacts
from d2t_jax.writing.games.brief import GameBrief

_Game = TypeVar("_Game", bound=Game)


class Value(NamedTuple):
    """Tokens `start` up to `end` of a sentence, and what they say: "five" and "5" are one."""

    start: int
    end: int
    meaning: str


class Record(NamedTuple):
    """A relation that a game bears out. If it is of a play, `event` is the label of its event."""

    entity: str
    type: str
    value: str
    event: str = ""


class Row(NamedTuple):
    """The tag and the value of each cell in a row of a table. `subject` is its entity's label."""

    subject: str
    cells: Sequence[tuple[str, object]]


class GameCorpus(abc.ABC, Generic[_Game]):
    """How the paper plans, verbalises and scores the games of one corpus.

    Attributes:
        tags: All that `verbalise` may write.
        symbols: Words that must be one piece for a generator that writes from briefs.
        relation_types: All that `true_types` may give.
    """

    tags: Sequence[str]
    symbols: Sequence[str] = ()
    relation_types: Sequence[str]

    def paragraphs(
        self, games: Sequence[_Game], texts: Sequence[str], judge: Judge
    ) -> list[list[Paragraph]] | None:
        """Returns each text's paragraphs, or None if the corpus does not mark them."""
        return None

    def plan(self, paragraphs: Sequence[Paragraph]) -> Plan:
        """Returns the macro plan that a text's paragraphs follow."""
        return tuple(paragraph.plan for paragraph in paragraphs)

    def planner_target(self, game: _Game, paragraphs: Sequence[Paragraph]) -> Plan:
        """Returns that plan as the planner of whole reports learns it."""
        return self.plan(paragraphs)

    def notable_events(self, game: _Game) -> list[str]:
        """Returns the labels of the events that a generator without a plan is given."""
        return []

    def abridged(self, game: _Game, plan: ParagraphPlan, *, in_context: bool) -> str:
        """Returns a shorter sequence for the generator than `verbalise` does, if there is one.

        With `in_context`, an event comes with what reports usually tell beside it.
        """
        return self.verbalise(game, plan, for_planner=False)

    def records(self, game: _Game) -> list[Record]:
        """Returns every relation that `true_types` can find true. NCP+CC plans with these."""
        found = []
        for label, entity in game.entities.items():
            owner = "TEAM" if isinstance(entity, Team) else "PLAYER"
            for column, value in game.corpus_stats(entity).items():
                if f"{owner}-{column}" in self.relation_types:
                    found.append(Record(label, f"{owner}-{column}", str(value)))
        return found

    def worded(self, game: _Game, record: Record) -> tuple[str, str]:
        """Returns a record's type and value as a network reads them."""
        return f"<{record.type}>", record.value

    def rows(self, game: _Game, label: str) -> list[Row]:
        """Returns what the baselines that read a table have of an entity or an event."""
        entity = game.entities[label]
        owner = "TEAM" if isinstance(entity, Team) else "PLAYER"
        cells: list[tuple[str, object]] = []
        if isinstance(entity, Player):
            cells.append(("<POSITION>", entity.position or "N/A"))
        for column, value in game.corpus_stats(entity).items():
            cells.append((f"<{owner}-{column.replace('_', '-')}>", value))
        return [Row(label, cells)]

    def format_1(self, brief: GameBrief) -> list[str]:
        """Returns a brief as the generators that were stored in format 1 read it."""
        raise NotImplementedError("this corpus had no models in format 1")

    @abc.abstractmethod
    def candidates(self, game: _Game) -> list[ParagraphPlan]:
        """Returns what the planner chooses among (section 3.3)."""

    @abc.abstractmethod
    def verbalise(self, game: _Game, plan: ParagraphPlan, *, for_planner: bool) -> str:
        """Returns the paper's sequence for one paragraph plan (section 3.1)."""

    @abc.abstractmethod
    def unit(self, facts: GameFacts, label: str) -> str:
        """Returns an entity or event without names, for a planner that composes its candidates."""

    @abc.abstractmethod
    def template(self, game: _Game) -> Iterator[tuple[ParagraphPlan, str]]:
        """Yields each sentence of the baseline Templ, with what it is about."""

    @abc.abstractmethod
    def values(self, tokens: Sequence[str]) -> list[Value]:
        """Returns all in a sentence that could be a relation's value."""

    @abc.abstractmethod
    def true_types(
        self, game: _Game, sentence: Sentence, about: ParagraphPlan, mention: Mention, value: Value
    ) -> set[str]:
        """Returns the records that relate a name and a value, in a paragraph with plan `about`."""

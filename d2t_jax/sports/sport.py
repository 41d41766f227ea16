"""What a sport supplies. `docs/reference/sports.md` walks through an example."""

import functools
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from d2t_jax.data.games import gold
from d2t_jax.data.games.game import Game
from d2t_jax.data.games.gold import Judge, Paragraph, Plan
from d2t_jax.data.tables.csv_rows import Row
from d2t_jax.errors import InputError
from d2t_jax.facts.fact import Fact
from d2t_jax.facts.game_facts import Event, GameFacts
from d2t_jax.facts.game_vocabulary import GameVocabulary
from d2t_jax.facts.timeline import Standing
from d2t_jax.files import PathLike
from d2t_jax.sports.corpus import GameCorpus
from d2t_jax.sports.sheets import Sheet, box_score
from d2t_jax.writing.games.brief import GameBrief
from d2t_jax.writing.games.general_story import GeneralStory
from d2t_jax.writing.games.selection import FactSelection, fixed_plan
from d2t_jax.writing.games.story import Story
from d2t_jax.writing.games.wording import Wording

_FACTS_KEPT = 64  # For how many games. Each game's are asked for several times in a row.


@dataclass(frozen=True)
class JsonFormat:
    """A kind of JSON record that holds one game.

    Attributes:
        fields: A record is of this kind if it, or an object in it, has any of them. Where several
            kinds fit, the one that lists the fewest fields is the most particular, and wins.
        parse: Returns the game of a record. Its second argument opens any error message.
        fits: A further test of the record, where several sports share the fields.
    """

    fields: Collection[str]
    parse: Callable[[Any, str], Game]
    fits: Callable[[Any], bool] = lambda record: True


@dataclass(frozen=True)
class CsvFormat:
    """A kind of CSV file.

    Attributes:
        is_header: Whether a row is the header of such a file.
        parse: Is given the header and the other rows. Yields each game, or else its refusal.
        missing_column: Is given a header that is not one, but has the sport's figures, and the
            rows. If they are surely of a game, returns the column that is missing.
    """

    is_header: Callable[[Sequence[str]], bool]
    parse: Callable[[Row, Sequence[Row], PathLike], Iterable[Game | InputError]]
    missing_column: Callable[[Row, Sequence[Row]], str | None] = lambda header, rows: None


def _nothing(*arguments: object) -> tuple[()]:
    return ()


@dataclass(frozen=True, kw_only=True, eq=False)
class Sport:
    """One sport. The first four attributes are enough to plan, write and check its games.

    Attributes:
        name: As a message calls it.
        game: The class of its games, whose `corpus` is the sport's registered name.
        formats: The files that its games are read from.
        vocabulary: Its measures, and the words by which the check reads them.
        wording: The templates of its sentences.
        derive: Yields its own facts about a team, a player or, given None, the game.
        events: Yields a game's plays.
        standings: Yields the score after each scoring play, if that is no event.
        selection: Turns a plan into briefs, for the models that write in a corpus's style.
        plan: Returns a plan without a model.
        story: Plans its recaps, and chooses the facts of each sentence.
        sheets: Yields the tables that a page shows.
        corpus: What training and scoring as in the paper need.
    """

    name: str
    game: type[Game]
    formats: Sequence[JsonFormat | CsvFormat]
    vocabulary: GameVocabulary
    wording: Wording = field(default_factory=Wording)
    derive: Callable[[GameFacts, Any], Iterable[Fact]] = _nothing
    events: Callable[[Any], Iterable[Event]] = _nothing
    standings: Callable[[Any], Iterable[Standing]] | None = None
    selection: type[FactSelection] = FactSelection
    plan: Callable[[GameFacts], Plan] = fixed_plan
    story: type[Story] = GeneralStory
    sheets: Callable[[GameFacts], Iterable[Sheet]] = box_score
    corpus: GameCorpus[Any] | None = None

    def facts(self, game: Game) -> GameFacts:
        return _facts(self, game)

    def briefs(self, game: Game, plan: Plan) -> list[list[GameBrief]]:
        """Returns the briefs of each paragraph of a plan."""
        return self.selection(self.facts(game), plan).briefs()

    def paragraphs(
        self,
        games: Sequence[Game],
        texts: Sequence[str],
        judge: Judge,
        *,
        join_nameless: bool = False,
    ) -> list[list[Paragraph]]:
        """Returns each text's paragraphs, with what each names.

        Unless the corpus marks them, they are rebuilt from the names (section 5). With
        `join_nameless`, a sentence such as "He also had ..." stays with its subject.
        """
        if self.corpus and (marked := self.corpus.paragraphs(games, texts, judge)) is not None:
            return marked
        aligned = map(gold.align, games, texts)
        rebuilt = (gold.rebuilt_paragraphs(x, lambda plan: join_nameless) for x in aligned)
        return [[Paragraph(gold.named_in(found), found) for found in text] for text in rebuilt]

    def plan_of(self, paragraphs: Sequence[Paragraph]) -> Plan:
        """Returns the macro plan that a text's paragraphs follow."""
        return self.corpus.plan(paragraphs) if self.corpus else tuple(x.plan for x in paragraphs)


@functools.lru_cache(_FACTS_KEPT)
def _facts(sport: Sport, game: Game) -> GameFacts:
    return GameFacts(game, sport.vocabulary, sport.derive, sport.events, sport.standings)

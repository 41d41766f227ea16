"""The relations that a text states, and whether its game bears them out (section 6)."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from d2t_jax.data.games.game import Game, Team
from d2t_jax.data.games.gold import ParagraphPlan, Sentence
from d2t_jax.data.games.mentions import Mention
from d2t_jax.sports import corpus_of, sport_of
from d2t_jax.sports.baseball.ordinals import by_rule
from d2t_jax.sports.corpus import Value

_LONGEST_NAME = 4  # In tokens.


class NameSpan(NamedTuple):
    """Tokens `start` up to `end` name `entity`: a label, or the words if the game lacks it."""

    start: int
    end: int
    entity: str
    is_team: bool


class Reading(NamedTuple):
    """All that an extractor is shown of a sentence. It holds nothing of the box score's cells."""

    tokens: Sequence[str]
    names: Sequence[NameSpan]
    values: Sequence[Value]


class Relation(NamedTuple):
    entity: str
    value: str
    type: str


# For each reading, each of its names and each of its values: their relation's type, if any.
Classify = Callable[[Sequence[Reading]], Sequence[Sequence[Sequence[str | None]]]]
Stated = list[tuple[Relation, bool]]  # A text's relations in order, and whether each is true.


@dataclass(frozen=True)
class GameReading:
    """A sentence that has a name and a value, in its game."""

    game: Game
    sentence: Sentence
    about: ParagraphPlan
    reading: Reading

    def true_types(self, name: NameSpan, value: Value) -> set[str]:
        mention = next((m for m in self.sentence.mentions if m.start == name.start), None)
        true_types = corpus_of(self.game).true_types
        return (
            true_types(self.game, self.sentence, self.about, mention, value) if mention else set()
        )


def passages(game: Game, text: str, others: Mapping[str, bool]) -> Iterator[GameReading]:
    """Neither spacing nor paragraph breaks change them.

    `others` holds names from beyond the game, and whether each is a team's. A relation of such a
    name is never true.
    """
    sport, corpus = sport_of(game), corpus_of(game)
    (paragraphs,) = sport.paragraphs([game], [" ".join(game.tokenize(text))], by_rule)
    for about, sentences in paragraphs:
        for sentence in sentences:
            names = list(_names(game, sentence, others))
            named = {at for name in names for at in range(name.start, name.end)}
            values = [value for value in corpus.values(sentence.tokens) if value.start not in named]
            if names and values:
                yield GameReading(game, sentence, about, Reading(sentence.tokens, names, values))


def extract(
    games: Sequence[Game], texts: Sequence[str], classify: Classify, others: Mapping[str, bool]
) -> list[Stated]:
    """Each name is paired with each value of its sentence, in the order of the values."""
    found = [list(passages(game, text, others)) for game, text in zip(games, texts, strict=True)]
    answers = iter(classify([passage.reading for text in found for passage in text]))
    return [[x for passage in text for x in _stated(passage, next(answers))] for text in found]


def _stated(
    passage: GameReading, types: Sequence[Sequence[str | None]]
) -> Iterator[tuple[Relation, bool]]:
    for index, value in enumerate(passage.reading.values):
        for name, row in zip(passage.reading.names, types, strict=True):
            if kind := row[index]:
                yield (
                    Relation(name.entity, value.meaning, kind),
                    kind in passage.true_types(name, value),
                )


def _names(game: Game, sentence: Sentence, others: Mapping[str, bool]) -> Iterator[NameSpan]:
    own: dict[int, Mention] = {mention.start: mention for mention in sentence.mentions}
    at, tokens = 0, sentence.tokens
    while at < len(tokens):
        mention, end = own.get(at), at + 1
        stops = range(min(len(tokens), at + _LONGEST_NAME), mention.end if mention else at, -1)
        spans = (" ".join(tokens[at:stop]) for stop in stops if others and tokens[at][0].isupper())
        if words := next((span for span in spans if span in others), None):
            yield NameSpan(at, end := at + len(words.split()), words, others[words])
        elif mention:
            yield NameSpan(
                at,
                end := mention.end,
                mention.label,
                isinstance(game.entities[mention.label], Team),
            )
        at = end

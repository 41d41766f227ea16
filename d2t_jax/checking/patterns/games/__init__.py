"""The built-in finder for games of any sport. It knows the words of the sport's vocabulary.

`words` puts a sentence in plain form, `phrases` cuts that into phrases, and `clauses` groups those
into predicates with their subjects. `sentence` then has each reader take the phrases that it
understands: `plays`, `contests`, `standings`, `idioms`, `counts`, `leaders` and `setting`. Last,
`doubts` and `occasion` hold back the verdicts that other words of the text could change.
"""

import dataclasses
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from d2t_jax.checking.findings import Finding
from d2t_jax.checking.passages import Passage
from d2t_jax.checking.patterns.games import beyond
from d2t_jax.checking.patterns.games.cast import Cast
from d2t_jax.checking.patterns.games.clauses import Splitter
from d2t_jax.checking.patterns.games.discourse import Discourse
from d2t_jax.checking.patterns.games.occasion import Occasion
from d2t_jax.checking.patterns.games.owners import Owner
from d2t_jax.checking.patterns.games.phrases import phrases_of
from d2t_jax.checking.patterns.games.predicate import Predicate, Span
from d2t_jax.checking.patterns.games.sentence import joined, read_sentence
from d2t_jax.checking.patterns.games.words import Word, Words, read_words
from d2t_jax.checking.statements import Measure, Remark, Statement
from d2t_jax.data.games.game import Player
from d2t_jax.data.games.mentions import Matcher

# As in "SALTMERE, Fla. (AP) -- ".
_PLACE = r"(?P<place>[A-Z]{2}[A-Z .'-]+?)(?:, (?P<region>[A-Z][\w. ]+?))?"
_DATELINE = re.compile(rf"{_PLACE}(?: ?\( ?AP ?\))? ?(?:--|—|\N{{EN DASH}}) ?")
_LONGEST = 200  # In words. A longer sentence is not read, which bounds the time.


@dataclass
class Reading:
    """What the finder made of a text.

    Attributes:
        sentences: Each passage in plain form.
        colour: The words that it passed over as harmless, though nothing checks them.
    """

    findings: list[Finding] = dataclasses.field(default_factory=list)
    sentences: list[Words] = dataclasses.field(default_factory=list)
    colour: list[str] = dataclasses.field(default_factory=list)


@dataclass(frozen=True)
class GameFinder:
    """Finds the statements of a text about one game.

    Attributes:
        subject: The label of whom a pronoun at the text's start means.
        any_words: Pass over unknown words too. That is for a writer whose user has asked for it.
    """

    cast: Cast
    subject: str | None = None
    any_words: bool = False

    @property
    def names(self) -> list[str]:
        return [x.name for x in self.cast.game.players if ". " in x.name]

    def __call__(self, passages: Sequence[Passage]) -> list[Finding]:
        return self.read(passages).findings

    def read(self, passages: Sequence[Passage]) -> Reading:
        """Returns the findings of a text, with what a guard needs to know of its words."""
        reading, matcher = Reading(), Matcher(self.cast.game)
        discourse, occasion = self._discourse(), Occasion()
        for number, passage in enumerate(passages):
            every = Words(read_words(self.cast.game, passage.text, matcher))
            colour = self._words_of("{colour}", every)
            reading.sentences.append(every)
            for word in (*colour, *self._words_of("{vivid}|{ornament}|{job}(?= @p)", every)):
                reading.colour.append(passage.text[word.start : word.end])
            start = 0
            if dateline := _DATELINE.match(passage.text):
                start = dateline.end()
                reading.findings += _of_dateline(dateline, number)
            plain = Words([x for x in every.words if x.start >= start and x not in colour])
            predicates = self._predicates(plain, discourse)
            if predicates:
                occasion.note_result(predicates)
                read_sentence(predicates, passage.text, discourse)
                occasion.spread_doubt(predicates, passage)
            discourse.note_sentence(predicates)
            for own in predicates:
                reading.findings += _findings(own, predicates, passage, number)
        return reading

    def _discourse(self) -> Discourse:
        discourse = Discourse()
        if entity := self.cast.game.entities.get(self.subject or ""):
            owner = Owner((entity,)) if isinstance(entity, Player) else Owner(teams=(entity,))
            discourse.note_subject(owner, self.cast)
        return discourse

    def _words_of(self, kind: str, words: Words) -> list[Word]:
        """Returns the words of a sentence that are of one of the vocabulary's lists."""
        matches = self.cast.vocabulary.pattern(f" ({kind})(?= )").finditer(words.text)
        return [word for match in matches for word in words.between(*match.span(1))]

    def _predicates(self, words: Words, discourse: Discourse) -> list[Predicate]:
        if not 0 < len(words.words) <= _LONGEST:
            return []
        vocabulary = self.cast.vocabulary
        phrases = phrases_of(words, vocabulary)
        if self.any_words and not vocabulary.pattern(" {other_games} ").search(words.text):
            for phrase in phrases:
                if phrase.is_a("flourish") or (not phrase.readings and phrase.text.isalpha()):
                    phrase.readings = {"light": []}
        return joined(Splitter(self.cast, words, phrases, discourse).predicates())


def _of_dateline(dateline: re.Match[str], number: int) -> Iterator[Finding]:
    """Yields a dateline's city and region. Either may go by another name than the data's."""
    for measure, name in dateline.groupdict().items():
        if name:
            statement = Statement(name, Measure("value", measure, table="game"), "=", name)
            yield Finding(number, dateline.span(measure), statement, is_ambiguous=True)


def _findings(
    own: Predicate, sentence: Sequence[Predicate], passage: Passage, number: int
) -> Iterator[Finding]:
    """Yields a predicate's statements, and the marks on those of its words that have none."""

    def placed(span: Span) -> Span:
        words = own.words.between(*span)
        return words[0].start, min(words[-1].end, len(passage.text))

    for span, statement, is_ambiguous, subject in own.said:
        quoted = dataclasses.replace(statement, quote=own.written(span, passage.text))
        # What an unread predicate still states, such as a record, holds whatever its context.
        is_doubted = is_ambiguous or (own.is_ambiguous and not own.is_unread)
        yield Finding(number, placed(span), quoted, is_doubted, subject and placed(subject))
    if passage.kind == "heading" and _is_a_title(own):
        return
    for span, reason, about in beyond.marks(own, sentence, passage.text):
        yield Finding(number, placed(span), Remark(own.written(span, passage.text), reason, about))


def _is_a_title(own: Predicate) -> bool:
    """Returns whether part of a heading claims nothing: it has no subject, and no number."""
    return own.subject is None and not any(map(str.isdigit, own.text))

"""The built-in finder for games of any sport. It knows the words of the sport's vocabulary.

`words` puts a sentence in plain form, `phrases` cuts that into phrases, and `clauses` groups those
into predicates with their subjects. `sentence` then has each reader take the phrases that it
understands: `plays`, `contests`, `idioms`, `counts` and `leaders`.
"""

import dataclasses
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from d2t_jax.checking.findings import Finding
from d2t_jax.checking.passages import Passage
from d2t_jax.checking.patterns.games import beyond
from d2t_jax.checking.patterns.games.cast import Cast
from d2t_jax.checking.patterns.games.clauses import Discourse, Splitter
from d2t_jax.checking.patterns.games.owners import Owner
from d2t_jax.checking.patterns.games.phrases import Phrase, phrases_of
from d2t_jax.checking.patterns.games.predicate import Predicate, Span
from d2t_jax.checking.patterns.games.sentence import read_sentence
from d2t_jax.checking.patterns.games.words import Word, Words, read_words
from d2t_jax.checking.statements import Remark
from d2t_jax.corpora.game import Player
from d2t_jax.plans.mentions import Matcher

_DATELINE = re.compile(r"([A-Z]{2}[A-Z .'-]+(?:, [A-Z][\w. ]+?)?(?: ?\( ?AP ?\))?) ?(?:--|—|–) ?")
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
        reading, discourse, matcher = Reading(), Discourse(), Matcher(self.cast.game)
        if entity := self.cast.game.entities.get(self.subject or ""):
            owner = Owner((entity,)) if isinstance(entity, Player) else Owner(teams=(entity,))
            discourse.note_subject(owner, self.cast)
        is_after_another_game = False
        for number, passage in enumerate(passages):
            every = Words(read_words(self.cast.game, passage.text, matcher))
            reading.sentences.append(every)
            plain, colour = self._without_colour(every)
            if dateline := _DATELINE.match(passage.text):
                plain = Words([x for x in plain.words if x.start >= dateline.end()])
                remark = Remark(dateline[1], "absent", "a dateline, which the data does not give")
                reading.findings.append(Finding(number, dateline.span(1), remark))
            reading.colour += [passage.text[x.start : x.end] for x in colour]
            if not 0 < len(plain.words) <= _LONGEST:
                continue
            phrases, previous = self._phrases(plain), discourse.player
            split = Splitter(self.cast, plain, phrases, discourse).predicates()
            predicates = read_sentence(split, passage.text, discourse, previous) if split else []
            discourse.note_sentence(predicates)
            is_after_another_game &= number > 0 and passages[number - 1].block == passage.block
            for own in predicates:
                own.is_ambiguous |= is_after_another_game
            if any(x.said or x.unread is not None for x in predicates) or passage.kind == "heading":
                reading.findings += _findings(predicates, passage, number)
            is_after_another_game |= any(
                x.unread is not None and x.has("{earlier_game}") for x in predicates
            )
        return reading

    def _without_colour(self, words: Words) -> tuple[Words, list[Word]]:
        """Returns a sentence without words such as "impressive", and those that nothing checks."""
        pattern = self.cast.vocabulary.pattern
        dropped, vivid = (
            [
                word
                for x in pattern(f"(?<= ){kind}(?= )").finditer(words.text)
                for word in words.between(*x.span())
            ]
            for kind in ("{colour}", "{vivid}")
        )
        return Words([x for x in words.words if x not in dropped]), dropped + vivid

    def _phrases(self, words: Words) -> list[Phrase]:
        phrases = phrases_of(words, self.cast.vocabulary)
        if not self.any_words or self.cast.vocabulary.pattern(" {other_games} ").search(words.text):
            return phrases
        for phrase in (x for x in phrases if not x.readings and x.text.isalpha()):
            phrase.readings["light"] = []
        return phrases


def _findings(predicates: Sequence[Predicate], passage: Passage, number: int) -> Iterator[Finding]:
    for own in predicates:

        def placed(span: Span, own: Predicate = own) -> Span:
            words = own.words.between(*span)
            return words[0].start, min(words[-1].end, len(passage.text))

        for span, statement, is_ambiguous, subject in own.said:
            quoted = dataclasses.replace(statement, quote=own.written(span, passage.text))
            is_doubted = is_ambiguous or (own.is_ambiguous and own.unread is None)
            yield Finding(number, placed(span), quoted, is_doubted, subject and placed(subject))
        if own.unread is None or (passage.kind == "heading" and _is_a_title(own)):
            continue
        for span, reason, about in beyond.marks(own, predicates, passage.text):
            yield Finding(
                number, placed(span), Remark(own.written(span, passage.text), reason, about)
            )


def _is_a_title(own: Predicate) -> bool:
    """Returns whether part of a heading claims nothing: it has no subject, and no number."""
    return own.subject is None and not any(map(str.isdigit, own.text))

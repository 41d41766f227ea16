"""The built-in finder for tables. It knows a table's headers and names, and `words.toml`.

`phrases` cuts a sentence into phrases, `settling` decides those that depend on their neighbours,
and `clauses` groups them. `sentence` then gives each clause what `context` says it takes over, and
hands it to the reader of its kind, such as `cells`, `counts`, `extremes` or `changes`. The readers
find which rows are meant with `filters` and `conditions`, and which column with `measures`.
"""

import dataclasses
import functools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from d2t_jax.checking.findings import Finding, Span
from d2t_jax.checking.outline import Outline
from d2t_jax.checking.passages import Passage
from d2t_jax.checking.patterns import unread_because
from d2t_jax.checking.patterns.tables.clause import Clause, span_of
from d2t_jax.checking.patterns.tables.clauses import clauses_of
from d2t_jax.checking.patterns.tables.coded import settle_codes
from d2t_jax.checking.patterns.tables.context import Discourse
from d2t_jax.checking.patterns.tables.lexicon import Lexicon, lexicon_of
from d2t_jax.checking.patterns.tables.phrase import Phrase
from d2t_jax.checking.patterns.tables.phrases import phrases_of
from d2t_jax.checking.patterns.tables.sentence import read_sentence
from d2t_jax.checking.patterns.tables.settling import settle
from d2t_jax.checking.statements import Filter, Remark
from d2t_jax.checking.table_records import ROW_NUMBER
from d2t_jax.facts.tokens import Token, keys_of, tokenize

# A longer sentence is not read, which bounds the time.
_MOST_TOKENS, _MOST_PHRASES = 800, 200
_MOST_GUARDED_NAMES = 5000


class Sentence(NamedTuple):
    """A passage as the finder cut it. One that is too long to read has no clauses."""

    tokens: Sequence[Token]
    phrases: Sequence[Phrase]
    clauses: Sequence[Clause]


class Reading(NamedTuple):
    """What the finder made of a text."""

    findings: list[Finding]
    sentences: list[Sentence]


@dataclass(frozen=True)
class TableFinder:
    """Finds the statements of a text about one table.

    Attributes:
        row: The number in its file of the one row that the text is about, if it is a row's text.
        any_words: Pass over unknown words too. That is for a writer whose user has asked for it.
    """

    outline: Outline
    row: int | None = None
    any_words: bool = False

    @property
    def names(self) -> list[str]:
        return _names_with_stops(self.outline)

    def __call__(self, passages: Sequence[Passage]) -> list[Finding]:
        return self.read(passages).findings

    def read(self, passages: Sequence[Passage]) -> Reading:
        reading, discourse, of_heading = Reading([], []), Discourse(), set[str]()
        if self.row is not None:
            discourse.row = {ROW_NUMBER: Filter(ROW_NUMBER, str(self.row))}
        for number, passage in enumerate(passages):
            if number and passage.block != passages[number - 1].block:
                discourse.narrowed = set() if passage.kind == "heading" else set(of_heading)
            sentence = self._cut(passage.text)
            reading.sentences.append(sentence)
            if sentence.clauses:
                read_sentence(sentence.clauses, discourse)
                reading.findings.extend(self._findings(sentence.clauses, passage, number))
            if passage.kind == "heading":
                of_heading = set(discourse.narrowed)
        return reading

    def _cut(self, text: str) -> Sentence:
        tokens, lexicon = tokenize(text), lexicon_of(self.outline)
        phrases = phrases_of(text, tokens, lexicon) if len(tokens) <= _MOST_TOKENS else []
        if len(phrases) > _MOST_PHRASES:
            return Sentence(tokens, phrases, [])
        settle_codes(phrases, self.outline)
        settle(phrases, lexicon)
        if self.any_words:
            for phrase in phrases:
                if phrase.kind in ("unknown", "opinion", "aside") and phrase.text.islower():
                    phrase.kind = "harmless"
        return Sentence(tokens, phrases, clauses_of(phrases, self.outline))

    def _is_loose(self, clause: Clause) -> bool:
        """Returns whether a clause may be about a cell that is not among the highlighted ones."""
        if self.outline.is_complete:
            return False
        is_named = all(x.headers or x.value.kind == "name" for x in clause.pairings)
        return self.row is None or clause.is_inferred or not is_named

    def _findings(
        self, clauses: Sequence[Clause], passage: Passage, number: int
    ) -> Iterator[Finding]:
        is_a_title = passage.kind == "heading" and not any(x.has("number") for x in clauses)
        is_all_unread = not any(x.said for x in clauses)
        for clause in clauses:
            for span, statement, is_ambiguous in clause.said:
                quoted = dataclasses.replace(statement, quote=passage.text[slice(*span)])
                is_in_doubt = is_ambiguous or clause.is_ambiguous or self._is_loose(clause)
                yield Finding(number, span, quoted, is_in_doubt, may_fix=not clause.is_inferred)
            # A date or a name that opens a sentence is checked only with what is said of it.
            is_idle = clause.is_opening and is_all_unread and clause.has("date")
            if (clause.unread is not None or is_idle) and not is_a_title:
                yield Finding(number, *_remark(clause, passage, lexicon_of(self.outline)))
            elif clause.unread is None:
                for word in (x for x in clause.phrases if x.kind == "aside"):
                    remark = Remark(word.text, "unread", unread_because(word.text))
                    yield Finding(number, word.span, remark)


def _remark(clause: Clause, passage: Passage, lexicon: Lexicon) -> tuple[Span, Remark]:
    """Returns the mark of a clause that was not read. It is on a strange name, if that is all."""
    unknown = [x for x in clause.phrases if x.kind == "unknown"]
    if unknown and not clause.has("number") and _are_a_strange_name(unknown, lexicon):
        span = span_of(unknown)
        return span, Remark(passage.text[slice(*span)], "absent", "a name that the table lacks")
    quote = passage.text[slice(*clause.span)]
    return clause.span, Remark(quote, "unread", unread_because(clause.unread or ""))


def _are_a_strange_name(words: Sequence[Phrase], lexicon: Lexicon) -> bool:
    are_together = words[-1].last - words[0].first == len(words)
    are_capitalised = all(x.first > 0 and x.text[:1].isupper() for x in words)
    keys = [key for word in words for key in keys_of(word.text)]
    return are_together and are_capitalised and not lexicon.cell_words.issuperset(keys)


@functools.lru_cache(16)
def _names_with_stops(outline: Outline) -> list[str]:
    names = []
    for field in outline.fields:
        many = field.many_names
        names += [*(many.matching(r"[.!?] ").values() if many else field.names), field.measure.name]
    return [x for x in (*names, outline.title) if re.search(r"[.!?] ", x)][:_MOST_GUARDED_NAMES]

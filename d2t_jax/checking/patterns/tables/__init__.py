"""The built-in finder for tables. It knows a table's headers and names, and `words.toml`.

`phrases` cuts a sentence into phrases and `clauses` groups them. `sentence` then gives each clause
to the reader of its kind: `cells`, `amounts`, `extremes` or `comparisons`. All of those use `topics`
to find which rows and which measure are meant.
"""

import dataclasses
import functools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from d2t_jax.checking.findings import Finding
from d2t_jax.checking.outline import Outline
from d2t_jax.checking.passages import Passage
from d2t_jax.checking.patterns import unread_because
from d2t_jax.checking.patterns.tables.clause import Clause
from d2t_jax.checking.patterns.tables.clauses import clauses_of
from d2t_jax.checking.patterns.tables.lexicon import lexicon_of
from d2t_jax.checking.patterns.tables.phrase import HARMLESS, Phrase
from d2t_jax.checking.patterns.tables.phrases import phrases_of
from d2t_jax.checking.patterns.tables.sentence import Discourse, read_sentence
from d2t_jax.checking.statements import Filter, Remark
from d2t_jax.checking.table_records import ROW_NUMBER
from d2t_jax.facts.tokens import Token, tokenize

_LONGEST = 200  # In phrases. A longer sentence is not read, which bounds the time.
_MOST_GUARDED_NAMES = 5000


class Sentence(NamedTuple):
    """A passage as the finder cut it."""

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
        reading, lexicon = Reading([], []), lexicon_of(self.outline)
        row = {} if self.row is None else {ROW_NUMBER: Filter(ROW_NUMBER, str(self.row))}
        discourse, of_heading = Discourse(row), set[str]()
        for number, passage in enumerate(passages):
            if number and passage.block != passages[number - 1].block:
                discourse.narrowed = set() if passage.kind == "heading" else set(of_heading)
            tokens = tokenize(passage.text)
            phrases = phrases_of(passage.text, tokens[: 4 * _LONGEST], lexicon)
            for phrase in phrases if self.any_words else ():
                if phrase.kind == "unknown" and phrase.text.islower() and phrase.text != "yes":
                    phrase.kind = "harmless"
            is_readable = 0 < len(phrases) <= _LONGEST and len(tokens) <= 4 * _LONGEST
            clauses = clauses_of(phrases, self.outline) if is_readable else []
            reading.sentences.append(Sentence(tokens, phrases, clauses))
            if clauses:
                read_sentence(clauses, discourse)
                reading.findings.extend(self._findings(clauses, passage, number))
            if passage.kind == "heading":
                of_heading = set(discourse.narrowed)
        return reading

    def _findings(
        self, clauses: Sequence[Clause], passage: Passage, number: int
    ) -> Iterator[Finding]:
        is_a_title = passage.kind == "heading" and not any(x.has("number") for x in clauses)
        for clause in clauses:
            for span, statement, is_ambiguous in clause.said:
                quoted = dataclasses.replace(statement, quote=passage.text[slice(*span)])
                # Among some highlighted cells, a name need not single out the row that it is in.
                is_loose = not self.outline.is_complete and self.row is None
                yield Finding(number, span, quoted, is_ambiguous or clause.is_ambiguous or is_loose)
            is_silent = not clause.said and clause.unread is None and _says_something(clause)
            if (clause.unread is not None or is_silent) and not is_a_title:
                yield Finding(number, *_remark(clause, passage))


def _says_something(clause: Clause) -> bool:
    """Returns whether a clause that gave no statement has a verb, and so is more than a subject."""
    own = [x for x in clause.phrases if x.kind in HARMLESS]
    return any(x.text in ("is", "was", "are", "were", "has", "had", "have") for x in own) and len(
        own
    ) < len(clause.phrases)


def _remark(clause: Clause, passage: Passage) -> tuple[tuple[int, int], Remark]:
    """Returns the mark of a clause that was not read. It is on a strange name, if that is all."""
    unknown = [x for x in clause.phrases if x.kind == "unknown"]
    is_a_name = all(x.text[0].isupper() and x.first for x in unknown) and not clause.has("number")
    if unknown and is_a_name and unknown[-1].last - unknown[0].first == len(unknown):
        span = (unknown[0].start, unknown[-1].end)
        return span, Remark(passage.text[slice(*span)], "absent", "a name that the table lacks")
    quote = passage.text[slice(*clause.span)]
    return clause.span, Remark(quote, "unread", unread_because(clause.unread or ""))


@functools.lru_cache(16)
def _names_with_stops(outline: Outline) -> list[str]:
    names = (name for field in outline.fields for name in (*field.names, field.measure.name))
    return [x for x in (*names, outline.title) if re.search(r"[.!?] ", x)][:_MOST_GUARDED_NAMES]

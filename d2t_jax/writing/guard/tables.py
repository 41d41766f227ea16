"""Whether a sentence tells some cells of a row, and nothing else."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from d2t_jax.checking.checker import checked
from d2t_jax.checking.claims import Claim
from d2t_jax.checking.outline import outline_of
from d2t_jax.checking.passages import Passage, passages_of
from d2t_jax.checking.patterns.tables import Sentence, TableFinder
from d2t_jax.checking.patterns.tables.clause import Clause
from d2t_jax.checking.patterns.tables.phrase import Phrase
from d2t_jax.checking.table_records import table_records
from d2t_jax.data.tables.cells import Cells
from d2t_jax.data.tables.columns import Column
from d2t_jax.data.tables.schema import Schema
from d2t_jax.facts.fact import Fact, Facts
from d2t_jax.facts.table_facts import facts_of_columns
from d2t_jax.facts.tokens import keys_of
from d2t_jax.writing.guard.outcomes import unfounded_outcomes
from d2t_jax.writing.guard.table_wording import faults_of_wording
from d2t_jax.writing.guard.verdicts import faults_of_claims
from d2t_jax.writing.writer import Brief

_VALUES = ("name", "date", "number", "ordinal", "times")


def faults(text: str, brief: Brief, *, any_words: bool = False) -> Iterator[str]:
    """Yields each way in which a text fails a brief about one row."""
    read = _Read.of(text, brief, any_words=any_words)
    yield from _faults_of_values(text, brief)
    if any_words:
        yield from faults_of_claims(x for x in read.claims if not _is_unread(x))
        yield from _faults_of_unread_clauses(read.sentences, (*brief.subject, *brief.facts))
    else:
        yield from faults_of_claims(read.claims)
        yield from faults_of_wording(text, read.sentences, read.facts, brief)
    yield from _cells_not_told(read, brief, any_words=any_words)


def faults_of_reading(text: str, brief: Brief, beside: Sequence[Fact] = ()) -> Iterator[str]:
    """Yields what `d2t check` would not support in a text, and each cell that it finds untold.

    `beside` are other cells of the row, for which the check might mistake the text's words.
    """
    yield from _faults_of_values(text, brief)
    read = _Read.of(text, replace(brief, facts=(*brief.facts, *beside)), any_words=False)
    yield from faults_of_claims(read.claims)
    yield from _cells_not_told(read, brief, any_words=False)


class _Read(NamedTuple):
    """A text as the check reads it against `facts`, which hold its brief's cells alone."""

    facts: Facts
    sentences: Sequence[Sentence]
    claims: Sequence[Claim]

    @classmethod
    def of(cls, text: str, brief: Brief, *, any_words: bool) -> "_Read":
        facts = _as_row(brief)
        finder = TableFinder(outline_of(facts), row=1, any_words=any_words)
        passages = _passages(text, finder)
        reading = finder.read(passages)
        claims = checked(text, passages, reading.findings, table_records(facts)).claims
        return cls(facts, reading.sentences, claims)


def _faults_of_values(text: str, brief: Brief) -> Iterator[str]:
    yield from _faults_of_spelling(text, brief)
    pairs = brief.pairs((*brief.subject, *brief.facts))
    for word in unfounded_outcomes(text, " ".join(f"{label} {value}" for label, value in pairs)):
        yield f"{word!r} is not in the table"


def _cells_not_told(read: _Read, brief: Brief, *, any_words: bool) -> Iterator[str]:
    clauses = [clause for sentence in read.sentences for clause in sentence.clauses]
    told = {pairing.field.at for clause in clauses for pairing in clause.pairings}
    for at, fact in enumerate(brief.facts, len(brief.subject)):
        may_go_unread = any_words and read.facts.measures[at].kind != "flag"
        if at not in told and not may_go_unread:
            yield f"{brief.label(fact)} is not told"


def _passages(text: str, finder: TableFinder) -> list[Passage]:
    """Returns a text's sentences. A cell may hold `*` or `<b>`, which is no markup here."""
    if re.search(r"[*_`<\[\\~&]|^\W|^\d+[.)] ", text):
        return [Passage(text, range(len(text)))]
    return passages_of(text, finder.names)


def _is_unread(claim: Claim) -> bool:
    return claim.reason == "unread" and claim.statement is None


def _as_row(brief: Brief) -> Facts:
    """Returns the brief's facts as a table of one row, so that no other cell can excuse a word."""
    source, wanted = brief.source, (*brief.subject, *brief.facts)
    columns = [
        _as_column(x, source.columns[x.measure]).meaning(name=brief.label(x)) for x in wanted
    ]
    keys = tuple(range(len(brief.subject)))
    return facts_of_columns(columns, Schema(columns=(), keys=keys, title=source.title))


def _as_column(fact: Fact, column: Column) -> Column:
    text = column.texts[fact.subjects[0]] if fact.subjects else fact.text
    return Column(column.schema, Cells.of([text]), np.array([fact.number]))


def whole_value(*spellings: str) -> str:
    """Returns a pattern for a value that is no part of a longer word or number."""
    return rf"(?<![\w-])(?<!\d[.,])(?:{'|'.join(map(re.escape, spellings))})(?!\w|[.,]\d)"


def _faults_of_spelling(text: str, brief: Brief) -> Iterator[str]:
    """Yields each value that a text does not give as the table spells it.

    A value may gain a capital at the start of a sentence, and lose a full stop at its end.
    """
    for fact in brief.facts if brief.continues else (*brief.subject, *brief.facts):
        value = fact.text.rstrip(".")
        is_spelled = re.search(whole_value(value, value[:1].upper() + value[1:]), text)
        if not is_spelled and brief.source.measures[fact.measure].kind != "flag":
            yield f"{fact.text!r} is missing or respelled"


def _faults_of_unread_clauses(
    sentences: Sequence[Sentence], wanted: Sequence[Fact]
) -> Iterator[str]:
    """Yields what a writer with words of its own may not do even where it cannot be read."""
    values = {keys_of(fact.text) for fact in wanted}
    for sentence in sentences:
        if not sentence.clauses:
            yield "a sentence is too long"
        for clause in sentence.clauses:
            if clause.unread is None:
                continue
            for phrase in clause.phrases:
                is_a_name = phrase.kind == "unknown" and not phrase.text.islower()
                is_a_value = phrase.kind in _VALUES or is_a_name
                if is_a_value and keys_of(phrase.text) not in values:
                    yield f"{phrase.text!r} is not in the brief"
                elif phrase.kind in ("not", "none"):
                    yield f"{phrase.text!r} may deny a value"
                elif _is_beside_anothers_number(phrase, clause, wanted):
                    yield f"{phrase.text!r} stands with another column's value"


def _is_beside_anothers_number(header: Phrase, clause: Clause, wanted: Sequence[Fact]) -> bool:
    numbers = [x for x in clause.phrases if x.kind == "number"]
    own = [wanted[field.at] for field in header.headers if field.kind == "number"]
    if header.kind != "header" or header.is_spare or not (numbers and own):
        return False
    nearest = min(numbers, key=header.distance_to)
    return keys_of(nearest.text) not in {keys_of(fact.text) for fact in own}

"""Has a writer word each column of a table once, as a phrase that then serves every row."""

import dataclasses
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from d2t_jax.facts.fact import Facts
from d2t_jax.facts.table_facts import facts_of_columns
from d2t_jax.writing.drafting import offers
from d2t_jax.writing.guard.table_phrases import faults_of_phrase
from d2t_jax.writing.tables import names
from d2t_jax.writing.tables.cell_phrases import SLOT
from d2t_jax.writing.tables.planning import plan_row
from d2t_jax.writing.tables.row_sentences import fixed_sentence, subject_of
from d2t_jax.writing.writer import Brief, Writer

PHRASE = "phrase"  # The topic of a brief that asks for the words after a row's name.
_SAMPLES = 3
_MOST_SCANNED = 200  # Samples are looked for among this many of a column's filled cells.


def phrases_for(facts: Facts, columns: Sequence[int], writer: Writer) -> dict[int, list[str]]:
    """Returns the sound phrases that a writer finds for each column, the best first.

    The writer words a few of a column's cells. A phrase ranks by its places among the texts for all
    of them, and is sound only if it reads back for all of them.
    """
    samples = {at: _samples(facts, at) for at in columns if can_be_worded(facts, at)}
    questions = [question_about(brief) for briefs in samples.values() for brief in briefs]
    answers = iter(zip(questions, offers(writer, questions) if questions else (), strict=True))
    found: dict[int, list[str]] = {at: [] for at in columns}
    for at, briefs in samples.items():
        votes = Counter[str]()
        for question, texts in (next(answers) for _ in briefs):
            phrases = filter(None, (phrase_in(text, question) for text in texts))
            for place, phrase in enumerate(dict.fromkeys(phrases), 1):
                votes[phrase] += 1000 // place
        found[at] = [x for x, _ in votes.most_common() if all(is_sound(x, own) for own in briefs)]
    return found


def can_be_worded(facts: Facts, at: int) -> bool:
    """Returns whether a writer is asked about a column.

    It is not if the column names the rows, has a user's phrase, holds notes, or has a header whose
    meaning could only be guessed.
    """
    measure = facts.measures[at]
    is_taken = at in facts.keys or bool(measure.phrase) or measure.role == "note"
    is_ambiguous = sum(x.name == measure.name for x in facts.measures) > 1
    return not (is_taken or is_ambiguous) and names.is_understood(measure)


def with_phrases(facts: Facts, phrases: Mapping[int, str]) -> Facts:
    """Returns the same facts, with some columns' phrases in their schema."""
    columns = [
        column.meaning(phrase=phrases[at]) if at in phrases else column
        for at, column in enumerate(facts.columns)
    ]
    return facts_of_columns(columns, facts.schema, is_complete=facts.is_complete)


def question_about(brief: Brief) -> Brief:
    """Returns what a writer is asked about one cell. A yes-or-no column is always worded as yes."""
    (fact,) = brief.facts
    if brief.source.measures[fact.measure].kind == "flag":
        fact = dataclasses.replace(fact, text="yes")
    return dataclasses.replace(brief, facts=(fact,), topic=PHRASE)


def phrase_in(text: str, question: Brief) -> str:
    """Returns a writer's words with a slot for the value, or "" if they do not give it once."""
    (fact,) = question.facts
    if "{" in text or "}" in text:
        return ""
    if question.source.measures[fact.measure].kind == "flag":
        return text
    value = rf"(?<![\w-])(?<!\d[.,]){re.escape(fact.text)}(?!\w|[.,]\d)"
    phrase, count = re.subn(value, SLOT, text)
    return phrase.replace(f" an {SLOT}", f" a {SLOT}") if count == 1 else ""


def is_sound(phrase: str, brief: Brief) -> bool:
    """Returns whether a phrase tells a brief's one cell, to a reader who was not given it."""
    worded = with_phrases(brief.source, {brief.facts[0].measure: phrase})
    sentence = fixed_sentence(dataclasses.replace(brief, source=worded))
    return not any(faults_of_phrase(phrase, sentence, brief))


def _samples(facts: Facts, at: int) -> list[Brief]:
    """Returns briefs of a column's first different cells. A 1, whose noun is singular, is last."""
    by_value: dict[str, Brief] = {}
    for brief in _briefs(facts, at):
        by_value.setdefault(brief.facts[0].text, brief)
        if len(by_value) > _SAMPLES:
            break
    return sorted(by_value.values(), key=lambda brief: brief.facts[0].text == "1")[:_SAMPLES]


def _briefs(facts: Facts, at: int) -> Iterator[Brief]:
    """Yields a column's cells in those rows that have a name for a phrase to follow."""
    for row in np.flatnonzero(facts.columns[at].filled)[:_MOST_SCANNED].tolist():
        whole = plan_row(facts, row, range(len(facts.columns)), None)[0]
        brief = dataclasses.replace(whole, facts=(facts.cell(row, at),))
        is_its_name = any(fact.measure == at for fact in brief.subject)
        if subject_of(brief).name and not is_its_name and row not in facts.schema.total_rows:
            yield brief

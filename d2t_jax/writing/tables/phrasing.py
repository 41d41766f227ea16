"""Has a writer word each column of a table once, as a phrase that then serves every row."""

import dataclasses
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import takewhile

import numpy as np

from d2t_jax.data.tables.columns import Column
from d2t_jax.data.tables.schema import ColumnSchema
from d2t_jax.facts import grammar
from d2t_jax.facts.fact import Facts
from d2t_jax.facts.table_facts import facts_of_columns
from d2t_jax.writing.drafting import offers
from d2t_jax.writing.guard.table_phrases import faults_of_phrase
from d2t_jax.writing.guard.tables import whole_value
from d2t_jax.writing.tables import cell_phrases, names, predicates
from d2t_jax.writing.tables.cell_phrases import SLOT
from d2t_jax.writing.tables.planning import plan_row
from d2t_jax.writing.tables.row_sentences import fixed_sentence, subject_of
from d2t_jax.writing.writer import Brief, Writer

PHRASE = "phrase"  # The topic of a brief that asks for the words after a row's name.
_BARE_TIMES = ("year", "month", "day", "date", "time", "day of month", "day of week")
SAMPLES = 3
_MOST_SCANNED = 200  # Samples are looked for among this many of a column's filled cells.


def phrases_for(
    facts: Facts, columns: Sequence[int], writer: Writer, asked: int = SAMPLES
) -> dict[int, list[str]]:
    """Returns the sound phrases that a writer finds for each column, the best first.

    The writer words `asked` of a column's cells, and a phrase ranks by its places among the texts
    for those. It is sound only if it reads back for each of a few different cells.
    """
    samples = {at: _samples(facts, at) for at in columns if can_be_worded(facts, at)}
    questions = [question_about(brief) for briefs in samples.values() for brief in briefs[:asked]]
    answers = iter(zip(questions, offers(writer, questions) if questions else (), strict=True))
    found: dict[int, list[str]] = {at: [] for at in columns}
    for at, briefs in samples.items():
        votes = Counter[str]()
        for question, texts in (next(answers) for _ in briefs[:asked]):
            phrases = filter(None, (phrase_in(text, question) for text in texts))
            for place, phrase in enumerate(dict.fromkeys(phrases), 1):
                votes[phrase] += 1000 // place
        sound = (x for x, _ in votes.most_common() if all(is_sound(x, own) for own in briefs))
        found[at] = list(takewhile(partial(_beats_the_template, facts.measures[at]), sound))
    return found


def _beats_the_template(column: ColumnSchema, phrase: str) -> bool:
    """With "has Oslo as origin" a writer has found no verb, and "its origin is" reads better."""
    if column.kind == "number" or not predicates.is_a_possession(phrase):
        return True
    return column.role == "identifier" or not re.search(r" as |\{value\}$", phrase)


def can_be_worded(facts: Facts, at: int) -> bool:
    """Returns whether a writer is asked about a column.

    It is not if the column names the rows, has a user's phrase or holds notes. Nor is it if the
    header leaves its meaning to be guessed, as `coderre`, `year` and a numeric `travel` do.
    """
    measure = facts.measures[at]
    is_taken = at in facts.keys or bool(measure.phrase) or measure.role == "note"
    is_ambiguous = sum(x.name == measure.name for x in facts.measures) > 1
    if is_taken or is_ambiguous or measure.name in _BARE_TIMES:
        return False
    ends_in_a_verb = grammar.is_participle(measure.name.split(" ")[-1])
    if measure.kind == "number" and not ends_in_a_verb:
        return names.names_a_measure(measure)
    if measure.kind == "text" and ends_in_a_verb and " " not in measure.name:
        return False  # Under "survived", a text is an answer and no object.
    return names.is_understood(measure)


def with_phrases(facts: Facts, phrases: Mapping[int, str]) -> Facts:
    """Returns the same facts, with some columns' phrases in their schema."""
    columns = phrased_columns(facts.columns, phrases)
    return facts_of_columns(columns, facts.schema, is_complete=facts.is_complete)


def phrased_columns(columns: Sequence[Column], phrases: Mapping[int, str]) -> list[Column]:
    return [
        column.meaning(phrase=phrases[at]) if at in phrases else column
        for at, column in enumerate(columns)
    ]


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
    text = re.sub(r"\ban? ([a-z]\S*)", lambda found: grammar.with_article(found[1]), text)
    if question.source.measures[fact.measure].kind == "flag":
        return text
    phrase, count = re.subn(whole_value(fact.text), SLOT, text)
    return phrase.replace(f" an {SLOT}", f" a {SLOT}") if count == 1 else ""


def is_sound(phrase: str, brief: Brief) -> bool:
    """Returns whether a phrase tells a brief's one cell, to a reader who was not given it."""
    if "years old" in phrase and not cell_phrases.is_a_person(subject_of(brief).noun):
        return False  # The check passes over these words, but a chick's age may be in days.
    worded = with_phrases(brief.source, {brief.facts[0].measure: phrase})
    sentence = fixed_sentence(dataclasses.replace(brief, source=worded))
    return not any(faults_of_phrase(phrase, sentence, brief))


def _samples(facts: Facts, at: int) -> list[Brief]:
    """Returns briefs of a column's first different cells. A 1, whose noun is singular, is last."""
    by_value: dict[str, Brief] = {}
    for brief in _briefs(facts, at):
        by_value.setdefault(brief.facts[0].text, brief)
        if len(by_value) > SAMPLES:
            break
    return sorted(by_value.values(), key=lambda brief: brief.facts[0].text == "1")[:SAMPLES]


def _briefs(facts: Facts, at: int) -> Iterator[Brief]:
    """Yields a column's cells in those rows that have a name for a phrase to follow."""
    for row in np.flatnonzero(facts.columns[at].filled)[:_MOST_SCANNED].tolist():
        whole = plan_row(facts, row, range(len(facts.columns)), None)[0]
        brief = dataclasses.replace(whole, facts=(facts.cell(row, at),))
        is_its_name = any(fact.measure == at for fact in brief.subject)
        if subject_of(brief).name and not is_its_name and row not in facts.schema.total_rows:
            yield brief

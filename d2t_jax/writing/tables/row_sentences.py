"""Template sentences for the cells of a row. They need no model, and are the last resort of one."""

import dataclasses
import functools
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from d2t_jax.data.dates import MONTH_NUMBERS, MONTHS
from d2t_jax.data.tables.schema import ColumnSchema
from d2t_jax.facts import grammar
from d2t_jax.facts.fact import Fact, Facts
from d2t_jax.writing.tables import cell_phrases, names, predicates
from d2t_jax.writing.tables.cell_phrases import CellPhrase
from d2t_jax.writing.tables.planning import CELLS_AT_ONCE, evenly
from d2t_jax.writing.writer import Brief

_MOST_AT_ONCE = 4  # Cells in one sentence.


class Subject(NamedTuple):
    """What a row is, what it is called, and when its figures were taken."""

    noun: str
    name: str
    when: str

    @property
    def is_a_thing(self) -> bool:
        """Whether it can be called "it". No table says how to speak of a person."""
        return bool(self.noun) and not cell_phrases.is_a_person(self.noun)

    @property
    def again(self) -> str:
        """What it is called after its first sentence."""
        if self.is_a_thing:
            return "it"
        is_by_name = not self.noun or (self.noun == "person" and "person" not in self.name)
        return self.name if is_by_name else f"the {self.noun}"


def fixed_sentences(briefs: Sequence[Brief]) -> list[list[str]]:
    """The `Writer` that gives each brief its template text."""
    return [[fixed_sentence(brief)] for brief in briefs]


def fixed_sentence(brief: Brief) -> str:
    """Returns the sentences that tell a brief's cells, a few at a time."""
    brief = _with_one_name(brief)
    subject = subject_of(brief)
    if subject.name:
        sentences = list(_about_a_name(brief, subject))
    else:
        sentences = list(_about_no_one(brief, is_past=bool(subject.when)))
    if len(brief.facts) <= CELLS_AT_ONCE:
        joint = "; " if " and " in sentences[-1] else ", and "
        sentences = [joint.join(sentences)]
    if subject.when and not brief.continues:
        sentences[0] = f"{subject.when}, {sentences[0]}"
    # A name such as "x86" or "de Vries" keeps its spelling at the start of a sentence.
    spelled = tuple(x.text for x in brief.subject if not x.text.replace(" ", "").isalpha())
    capitalised = (x if x.startswith(spelled) else grammar.capitalised(x) for x in sentences)
    text = " ".join(map(grammar.closed, capitalised))
    title = brief.source.title
    return f"{title}: {text}" if title and not brief.continues else text


@functools.lru_cache(16)
def _columns_of(source: Facts) -> list[ColumnSchema]:
    """Returns a table's columns. Those that share a name go by their headers."""
    counts = Counter(column.name for column in source.measures)
    return [
        dataclasses.replace(x, name=x.header) if counts[x.name] > 1 and x.header else x
        for x in source.measures
    ]


def _with_one_name(brief: Brief) -> Brief:
    """Of two columns that name a row, such as a variety and a site, tells the second as a cell."""
    source: Facts = brief.source
    named = [x for x in brief.subject if not source.measures[x.measure].is_period]
    if len(named) < 2 or source.schema.key_separator == " ":
        return brief
    subject = tuple(x for x in brief.subject if x not in named[1:])
    facts = brief.facts if brief.continues else (*named[1:], *brief.facts)
    return dataclasses.replace(brief, subject=subject, facts=facts)


def subject_of(brief: Brief) -> Subject:
    """Returns what a brief's row is, what it is called, and when its figures were taken."""
    source: Facts = brief.source
    times = [x for x in brief.subject if source.measures[x.measure].is_period]
    called = [names.called(source.measures[x.measure], x.text) for x in brief.subject]
    when = [text for x, text in zip(brief.subject, called, strict=True) if x in times]
    name = source.schema.key_separator.join(text for text in called if text not in when)
    opening = grammar.when(_month_of(times, source) or ", ".join(when)) if when else ""
    noun = _row_noun(brief)
    if not name and noun and not source.keys:
        name = f"this {noun}"
    return Subject(noun, name, opening)


def _month_of(times: Sequence[Fact], source: Facts) -> str:
    """Returns "July 2002" if a row's time is a year and a month in two columns, or else ""."""
    own = {source.measures[x.measure].name: x.text for x in times}
    if own.keys() != {"year", "month"}:
        return ""
    month = own["month"]
    number = int(month) if month.isdecimal() else MONTH_NUMBERS.get(month.lower(), 0)
    return f"{MONTHS[number - 1]} {own['year']}" if 1 <= number <= len(MONTHS) else ""


def _row_noun(brief: Brief) -> str:
    """Returns what the subject is, such as "country" in a table of each country's years."""
    source: Facts = brief.source
    own = [source.measures[x.measure] for x in brief.subject]
    own = [column for column in own if not column.is_period]
    if source.schema.row_noun or len(own) != 1 or not names.is_a_noun(own[0]):
        return source.schema.row_noun
    if (kind := names.kind_of(own[0])) in ("full", "first", "last", "given", "family"):
        return "person"  # The header is such as "full name".
    return "" if kind in ("name", "ID", "value", "code") else kind


def _about_a_name(brief: Brief, subject: Subject) -> Iterator[str]:
    """Yields what the subject is and does, then what it has, and then its other attributes."""
    measures, is_past = _columns_of(brief.source), bool(subject.when)
    phrases = {
        x: cell_phrases.phrase_of(measures[x.measure], x.text, subject.noun, is_past=is_past)
        for x in brief.facts
    }
    said = [x for x in brief.facts if phrases[x].use == "predicate"]
    owned = [x for x in brief.facts if phrases[x].use == "possession"]
    if not subject.is_a_thing:  # Its other figures can be told without its name again.
        owned = owned[: max(0, _MOST_AT_ONCE - len(said))]
    told = _as_predicates([phrases[x] for x in brief.facts if x in said or x in owned], is_past)
    is_named, is_past = brief.continues, is_past or any(x.startswith("had ") for x in told)
    for group in predicates.in_sentences(told, _MOST_AT_ONCE):
        yield f"{subject.again if is_named else subject.name} {predicates.joined(group)}"
        is_named = True
    others = [x for x in brief.facts if x not in said and x not in owned]
    for cells in evenly(others, _MOST_AT_ONCE):
        owner = "its" if is_named and subject.is_a_thing else "the"
        clauses = grammar.listed([_clause(brief, x, owner, is_past=is_past) for x in cells])
        yield clauses if is_named else f"for {subject.name}, {clauses}"
        is_named = True


def _as_predicates(phrases: Sequence[CellPhrase], is_past: bool) -> list[str]:
    """Returns each phrase with its verb. All possessions take the tense of a schema's first one."""
    own = [x.words for x in phrases if x.use == "predicate" and predicates.is_a_possession(x.words)]
    has = own[0].partition(" ")[0] if own else grammar.have(is_plural=False, is_past=is_past)
    found = []
    for use, words in phrases:
        if words in own:
            found.append(f"{has} {words.partition(' ')[2]}")
        else:
            found.append(f"{has} {words}" if use == "possession" else words)
    return found


def _about_no_one(brief: Brief, *, is_past: bool) -> Iterator[str]:
    """Yields the cells of a row that has only a date, or no name at all."""
    measures = _columns_of(brief.source)
    worded = [x for x in brief.facts if measures[x.measure].phrase]
    flags = [x for x in brief.facts if measures[x.measure].kind == "flag" and x not in worded]
    plain = [x for x in brief.facts if x not in worded and x not in flags]
    counts = [x for x in plain if is_past and _counts_things(measures[x.measure], x.text)]
    for group in evenly(counts, _MOST_AT_ONCE):
        told = [cell_phrases.quantity(measures[x.measure], x.text) for x in group]
        yield f"there were {grammar.listed(told)}"
    for group in evenly([x for x in plain if x not in counts], _MOST_AT_ONCE):
        yield grammar.listed([_clause(brief, x, "the", is_past=is_past) for x in group])
    noun = brief.source.schema.row_noun or "record"
    for group in evenly([*worded, *flags], _MOST_AT_ONCE):
        phrases = [
            cell_phrases.phrase_of(measures[x.measure], x.text, noun, is_past=is_past)
            for x in group
        ]
        told = predicates.ordered(_as_predicates(phrases, is_past))
        yield f"the {noun} {predicates.joined(told)}"


def _counts_things(column: ColumnSchema, value: str) -> bool:
    """Returns whether a cell can follow "there were", as 40 under "visitors" can."""
    is_whole = value.replace(",", "").isdecimal() and value != "1"
    return is_whole and names.is_a_count(column) and names.noun_of(column).startswith("number of")


def _clause(brief: Brief, fact: Fact, owner: str, *, is_past: bool) -> str:
    column = _columns_of(brief.source)[fact.measure]
    return f"{owner} {cell_phrases.attribute(column, fact.text, is_past=is_past)}"

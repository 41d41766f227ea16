"""Turns the plan of a row's text, or of a table's summary, into a language model's assignments."""

from collections.abc import Iterator, Sequence

from d2t_jax.checking.llm.numbers import numbers_in
from d2t_jax.checking.llm.prompt import LONGEST_NAME
from d2t_jax.checking.table_basis import basis_of_row, basis_of_rows
from d2t_jax.checking.table_coverage import evidence_at
from d2t_jax.data.tables.grid import Grid, Selection, selection_of
from d2t_jax.data.tables.table import Table
from d2t_jax.facts.table_facts import facts_of
from d2t_jax.writing.llm.assignment import Assignment, Commission, Point
from d2t_jax.writing.tables.findings import Finding, Paragraph
from d2t_jax.writing.tables.planning import plan_row
from d2t_jax.writing.tables.row_sentences import fixed_sentence
from d2t_jax.writing.writer import Brief

CELLS_AT_ONCE = 12  # In one call. A wider row takes several.


def commission_of_row(table: Table) -> Commission:
    """Returns the commission of a row's text.

    A cell of prose cannot be read back once it is reworded, so a template quotes it.
    """
    chosen = selection_of(table)
    facts = facts_of(chosen.grid, chosen.title)
    assignments = []
    for row in chosen.rows:
        for brief in plan_row(facts, row, chosen.columns, CELLS_AT_ONCE):
            is_prose = any(
                len(x.text) > LONGEST_NAME or facts.measures[x.measure].role == "note"
                for x in brief.facts
            )
            assignments.append(
                Assignment(
                    genre="row",
                    setting=_setting(chosen),
                    facts=() if is_prose else tuple(brief.lines()),
                    points=tuple(_points_of_row(brief, chosen.grid, row)),
                    template=fixed_sentence(brief),
                )
            )
    return Commission(basis_of_row(table), assignments)


def _points_of_row(brief: Brief, grid: Grid, row: int) -> Iterator[Point]:
    """A flag has no value to spell, and a number may be another column's, so both need a claim."""
    for fact in brief.facts if brief.continues else (*brief.subject, *brief.facts):
        kind, words = grid.columns[fact.measure].kind, f"{brief.label(fact)}: {fact.text}"
        needs_claim = kind in ("flag", "number") and fact in brief.facts
        cells = (evidence_at(grid, row, fact.measure),) if needs_claim else ()
        if kind == "flag":
            yield Point(words, cells=cells)
        elif kind == "date":  # Its month may be a number or a name.
            yield Point(words, tuple(x for x in _figures(fact.text) if len(x) == 4))
        else:
            yield Point(words, (fact.text,), cells)


def commission_of_summary(chosen: Selection, paragraphs: Sequence[Paragraph]) -> Commission:
    """Returns the commission of a summary, from the paragraphs that its templates have."""
    assignments = [
        Assignment(
            genre="summary",
            setting=_setting(chosen),
            facts=paragraph.facts,
            points=tuple(x for own in paragraph.findings for x in _points_of_finding(own)),
            template=paragraph.text,
        )
        for paragraph in paragraphs
    ]
    return Commission(basis_of_rows(chosen), assignments)


def _points_of_finding(finding: Finding) -> Iterator[Point]:
    """A finding is told by those figures and names of its facts that its template gives too."""
    told = set(_figures(finding.text))
    for fact in finding.facts:
        values = [figure for figure in _figures(fact) if figure in told]
        parts = (part.strip() for part in fact.partition(": ")[2].split(", "))
        values += [x for x in parts if x[:1].isupper() and x in finding.text and not _figures(x)]
        yield Point(fact, tuple(values))


def _figures(text: str) -> list[str]:
    return [text[slice(*number.span)] for number in numbers_in(text) if number.form == "digits"]


def _setting(chosen: Selection) -> tuple[str, ...]:
    setting = [f"The table's title: {chosen.title}"] if chosen.title else []
    if noun := chosen.grid.schema.row_noun:
        setting.append(f"What each row is: {noun}")
    return tuple(setting)

"""The text of one table, and how a CSV row's is drafted."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from d2t_jax.checking.table_basis import basis_of_row
from d2t_jax.checking.table_coverage import coverage
from d2t_jax.data.tables.grid import selection_of
from d2t_jax.data.tables.table import Cell, Table
from d2t_jax.facts.fact import Facts
from d2t_jax.facts.table_facts import facts_of
from d2t_jax.writing.drafting import Passage, draft
from d2t_jax.writing.guard import is_sound
from d2t_jax.writing.tables import names
from d2t_jax.writing.tables.planning import CELLS_AT_ONCE, plan_row
from d2t_jax.writing.tables.row_sentences import fixed_sentence, fixed_sentences
from d2t_jax.writing.writer import Brief, Writer


@dataclass(frozen=True, kw_only=True)
class Description:
    """One table's text.

    Attributes:
        text: The first part of what the model wrote, or the sentences drafted for a CSV row.
        second_part: As the paper's Appendix B defines it. Guarded decoding writes none.
        covered: The highlighted cells that `text` tells, as `d2t check` reads it.
        missed: The others.
        plain: `text` has a fixed sentence or only lists the cells, because the guard refused all
            that the model wrote for them.
        input_cut: The model read only the start of the table.
        text_cut: `text` stops at the length limit, not where the model ended it.
        alternatives: The next best texts, or further samples, if `n_best` asked for them.
    """

    text: str
    second_part: str | None
    covered: tuple[Cell, ...]
    missed: tuple[Cell, ...]
    plain: bool
    input_cut: bool
    text_cut: bool
    alternatives: tuple[str, ...] = ()


def describe(
    tables: Sequence[Table],
    writer: Writer,
    accepts: Callable[[str, Brief], bool] = is_sound,
    cells_at_once: int | None = CELLS_AT_ONCE,
) -> list[Description]:
    """Plans each table, and has `writer` word the briefs until `accepts` takes its sentences.

    The cells that a text covers are those that the check finds in the finished text.
    """
    drafts = _drafted(tables, writer, accepts, cells_at_once)
    described = []
    for table, written in zip(tables, drafts, strict=True):
        covered, missed = coverage(table, basis_of_row(table).check(written.text))
        described.append(replace(written, covered=covered, missed=missed))
    return described


def describe_plainly(tables: Sequence[Table]) -> list[Description]:
    """Returns fixed sentences for each table.

    They state every cell by construction, so they are not read back, which takes far longer than
    writing them.
    """
    return _drafted(tables, fixed_sentences, lambda text, brief: True, None)


def describe_by_phrases(rows: Sequence[Table], worded: Facts) -> list[Description]:
    """Returns fixed sentences for some rows of one table, whose schema has a writer's phrases.

    A row is `plain` if any of its cells is told without a phrase.
    """
    described = []
    for table in rows:
        chosen = selection_of(table)
        briefs = [x for row in chosen.rows for x in plan_row(worded, row, chosen.columns, None)]
        passages = [Passage(x, fixed_sentence(x), is_plain=_lacks_a_phrase(x)) for x in briefs]
        described.append(_description(table, passages))
    return described


def _lacks_a_phrase(brief: Brief) -> bool:
    return any(not brief.source.measures[fact.measure].phrase for fact in brief.facts)


def hint_about_headers(table: Table) -> str:
    """Returns advice on those headers of a row that are no plain nouns, or "" if it has none."""
    chosen = selection_of(table)
    schema = chosen.grid.schema
    return names.hint([schema.columns[at] for at in chosen.columns if at not in schema.keys])


def _drafted(
    tables: Sequence[Table],
    writer: Writer,
    accepts: Callable[[str, Brief], bool],
    cells_at_once: int | None,
) -> list[Description]:
    plans = []
    for chosen in map(selection_of, tables):
        facts = facts_of(chosen.grid, chosen.title)
        plans.append(
            [x for row in chosen.rows for x in plan_row(facts, row, chosen.columns, cells_at_once)]
        )
    drafts = draft(plans, writer, accepts, fixed_sentence)
    return [_description(*pair) for pair in zip(tables, drafts, strict=True)]


def _description(table: Table, passages: Sequence[Passage]) -> Description:
    return Description(
        text=" ".join(passage.text for passage in passages) or table.title,
        second_part=None,
        covered=table.cells,
        missed=(),
        plain=any(passage.is_plain for passage in passages),
        input_cut=False,
        text_cut=False,
    )

"""A short report on many rows of a table: choose what is news, order it, word it, read it back."""

from collections.abc import Iterator
from dataclasses import dataclass

from d2t_jax.checking.basis import Basis
from d2t_jax.data.tables.grid import Selection
from d2t_jax.errors import InputError
from d2t_jax.facts import grammar
from d2t_jax.facts.fact import Facts
from d2t_jax.facts.table_facts import facts_of_selection, series_of
from d2t_jax.writing.tables import names
from d2t_jax.writing.tables.choosing import USUAL_WORDS, Choice, choose, in_paragraphs
from d2t_jax.writing.tables.findings import Finding, Paragraph
from d2t_jax.writing.tables.layout import Layout
from d2t_jax.writing.tables.smoothing import smoothed
from d2t_jax.writing.tables.surveying import IDENTIFIERS, layout_of, of_one_series, why_unused

_FEWEST_WORDS = 30  # For each of the measures of a table that has a row for each.
_NO_NEWS = (
    "No column had figures or groups to compare, so the summary only counts the rows. If one was "
    "misread, correct what `d2t describe` prints, and give it back with --schema."
)
_NO_ROOM = "there is no room for it; give more --words, or choose it with --columns"


@dataclass(frozen=True, kw_only=True)
class Overview:
    """A table's summary.

    Attributes:
        text: Its paragraphs, with a blank line between them.
        paragraphs: Its plan: the findings of each paragraph, with their facts and their text.
        left_out: Each chosen column that it says nothing of, by its header, with the reason.
        rows_left_out: The chosen rows, from 1, that it takes for totals of the others.
        notices: All that was passed over, and any header that was not understood, in sentences.
        plain_paragraphs: Those, from 0, in which a template stands in for a language model.
    """

    text: str
    paragraphs: tuple[Paragraph, ...]
    left_out: dict[str, str]
    rows_left_out: tuple[int, ...]
    notices: tuple[str, ...]
    plain_paragraphs: tuple[int, ...] = ()


def summarize_selection(chosen: Selection, words: int | None = None) -> Overview:
    """Returns the summary of a table's chosen rows and columns."""
    words = USUAL_WORDS if words is None else words
    if words < 1:
        raise InputError(f"words: is {words}. Give a length of 1 or more.")
    whole, series = facts_of_selection(chosen), series_of(chosen)
    basis = Basis.of_table(whole)
    room = max(1, words // _FEWEST_WORDS)
    paragraphs: list[Paragraph] = []
    reasons: dict[int, str] = {}
    told: set[int] = set()
    for name, facts in series[:room]:
        layout = layout_of(facts, chosen.columns)
        if name:
            layout = of_one_series(layout, chosen.grid.schema, name, [x for x, _ in series])
        choice = choose(layout, words // len(series[:room]), lambda x: _is_supported(x, basis))
        for paragraph in in_paragraphs(choice.told):
            paragraphs.append(smoothed(paragraph, choice.told[0], layout, basis))
        told.update(facts.keys, *(finding.columns for finding in choice.told))
        reasons = {at: _reason(layout, choice, at, whole) for at in chosen.columns} | reasons
    has_news = bool(paragraphs)
    paragraphs = paragraphs or [_size_of(len(whole))]
    columns, total_rows = chosen.grid.columns, _total_rows(chosen)
    told.update(at for at in [chosen.grid.schema.measured_by] if at is not None)
    left_out = {columns[at].header: reasons[at] for at in chosen.columns if at not in told}
    notices = [*_notices_of_rows(total_rows), *_notices_of_columns(left_out)]
    if not has_news:
        notices.append(_NO_NEWS)
    if untold := [repr(name) for name, _ in series[room:]]:
        notices.append(
            f"There is no room for the rows of {grammar.some_of(untold)}; give more --words."
        )
    if hint := names.hint([columns[at].schema for at in sorted(told - {*series[0][1].keys})]):
        notices.append(hint)
    return Overview(
        text="\n\n".join(paragraph.text for paragraph in paragraphs),
        paragraphs=tuple(paragraphs),
        left_out=left_out,
        rows_left_out=tuple(total_rows),
        notices=tuple(notices),
    )


def _is_supported(text: str, basis: Basis) -> bool:
    return all(x.verdict == "supported" and not x.repeated for x in basis.check(text).claims)


def _size_of(size: int) -> Paragraph:
    """Returns all that can be said of a table with no news."""
    text = f"The table has {size:,} {'row' if size == 1 else 'rows'}."
    facts = (f"number of rows: {size:,}",)
    return Paragraph((Finding(kind="makeup", columns=(), weight=0, facts=facts, wordings=(text,)),))


def _reason(layout: Layout, choice: Choice, at: int, whole: Facts) -> str:
    """Returns why a summary would say nothing of a column."""
    if at == layout.facts.schema.time and layout.timeline:
        return "its periods show no change that can fairly be told"
    if reason := why_unused(whole, at):
        return reason
    if whole.measures[at].role == "identifier":
        return IDENTIFIERS
    if at in choice.crowded_out:
        return _NO_ROOM
    if any(finding.columns[0] == at for finding in choice.refused):
        return "the check could not read back what was written of it; name it with --schema"
    return "it shows too little beside the rest to be news"


def _total_rows(chosen: Selection) -> dict[int, str]:
    """Returns the chosen rows, from 1, that total others, unless nothing else was chosen."""
    totals = chosen.grid.schema.total_rows
    own = {row + 1: totals[row] for row in sorted(totals) if row in chosen.rows}
    return own if len(own) < len(chosen.rows) else {}


def _notices_of_rows(total_rows: dict[int, str]) -> Iterator[str]:
    for reason in dict.fromkeys(total_rows.values()):
        rows = [str(row) for row in total_rows if total_rows[row] == reason]
        yield f"Left out {'row' if len(rows) == 1 else 'rows'} {grammar.some_of(rows)}: {reason}."


def _notices_of_columns(left_out: dict[str, str]) -> Iterator[str]:
    for reason in dict.fromkeys(left_out.values()):
        headers = [repr(header) for header in left_out if left_out[header] == reason]
        which = "the column" if len(headers) == 1 else "each of the columns"
        yield f"Left out {which} {grammar.some_of(headers)}: {reason}."

"""The reader for ToTTo's official JSON Lines (Parikh et al., 2020)."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Any, NotRequired

import pydantic
from pydantic import Field
from typing_extensions import TypedDict

from d2t_jax.data.json_records import Record, validate
from d2t_jax.data.tables.table import Cell, Table
from d2t_jax.errors import InputError, or_refusal
from d2t_jax.files import PathLike


class _Cell(TypedDict):  # Not a model: the training file has tens of millions.
    value: str
    is_header: bool
    column_span: NotRequired[Annotated[int, Field(ge=0)]]
    row_span: NotRequired[Annotated[int, Field(ge=0)]]


class _Annotation(pydantic.BaseModel):
    final_sentence: str


class _Record(pydantic.BaseModel, coerce_numbers_to_str=True):
    table: list[list[_Cell]]
    highlighted_cells: list[tuple[int, int]]
    table_page_title: str | None = None
    table_section_title: str | None = None
    table_section_text: str | None = None
    sentence_annotations: list[_Annotation] | None = None
    target: str | None = None
    references: list[str] | None = None
    overlap_subset: bool | None = None
    gem_id: str | None = None

    @pydantic.field_validator("sentence_annotations", mode="before")
    @classmethod
    def _from_columns(cls, value: Any) -> Any:
        """Hugging Face stores the annotations as one object of lists."""
        sentences = value.get("final_sentence") if isinstance(value, dict) else None
        return [{"final_sentence": x} for x in sentences] if isinstance(sentences, list) else value

    @pydantic.field_validator("overlap_subset", mode="before")
    @classmethod
    def _if_any(cls, value: Any) -> Any:
        return None if str(value).casefold() == "none" else value


def parse_tables(found: Iterable[Record], path: PathLike) -> Iterator[Table | InputError]:
    """Yields each record's table, or else its refusal."""
    return (or_refusal(parse_table, value, where) for value, where in found)


def parse_table(value: Any, where: str = "table") -> Table:
    """Returns one decoded JSON object as a table. `where` opens any error message."""
    record = validate(_Record, value, where)
    sentences = [annotation.final_sentence for annotation in record.sentence_annotations or ()]
    if not sentences:  # GEM's copy has a target, and outside training all the references.
        sentences = record.references or [record.target or ""]
    table = Table(
        cells=tuple(
            _highlight(record.table, row, column, f"{where}: field highlighted_cells.{index}")
            for index, (row, column) in enumerate(record.highlighted_cells)
        ),
        title=record.table_page_title or "",
        sections=(record.table_section_title,) if record.table_section_title else (),
        section_text=record.table_section_text or "",
        rows=tuple(tuple(cell["value"] for cell in row) for row in record.table),
        spans=tuple(
            (row, column, cell.get("row_span", 1), cell.get("column_span", 1))
            for row, cells in enumerate(record.table)
            for column, cell in enumerate(cells)
            if max(cell.get("row_span", 1), cell.get("column_span", 1)) > 1
        ),
        references=tuple(sentence for sentence in sentences if sentence.strip()),
        overlap=record.overlap_subset,
        id=record.gem_id,
    )
    if not (table.cells or table.title or table.sections):
        raise InputError(
            f"{where}: field highlighted_cells: empty, and the table has no title. "
            "List the [row, cell] pairs to describe."
        )
    return table


def _highlight(rows: list[list[_Cell]], row: int, column: int, where: str) -> Cell:
    """Returns the cell with its headers, found as the official scripts find them.

    They ignore `row_span`, so headers can be misaligned below a tall cell. Published models
    learnt from inputs made that way.
    """
    outside = f"{where}: [{row}, {column}] is outside the table"
    if not 0 <= row < len(rows):
        raise InputError(f"{outside}, which has {len(rows)} rows. Count rows from 0.")
    if not 0 <= column < len(rows[row]):
        raise InputError(f"{outside}: row {row} has {len(rows[row])} cells. Count cells from 0.")
    cell, before = rows[row][column], rows[row][:column]
    start = sum(map(_span, before))
    end = start + _span(cell)
    return Cell(
        value=cell["value"],
        row=row,
        column=column,
        column_headers=tuple(name for above in rows[:row] for name in _over(above, start, end)),
        row_headers=tuple(other["value"] for other in before if other["is_header"]),
    )


def _span(cell: _Cell) -> int:
    return cell.get("column_span", 1)


def _over(row: list[_Cell], start: int, end: int) -> Iterable[str]:
    """Yields the headers in `row` that overlap the columns from `start` up to `end`."""
    left = 0
    for cell in row:
        if left >= end:
            return
        left += _span(cell)
        if cell["is_header"] and left > start:
            yield cell["value"]

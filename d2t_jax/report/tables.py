"""A table and its texts, as the page shows them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

from d2t_jax.corpora.grid import Grid, Selection, selection_of
from d2t_jax.corpora.table import Cell, Table
from d2t_jax.facts.claims import Evidence
from d2t_jax.facts.reader import Findings
from d2t_jax.report.marking import MarkedText
from d2t_jax.report.views import (
    Links,
    Mention,
    RecordView,
    ShownCell,
    ShownParagraph,
    ShownRow,
    ShownSheet,
    ShownText,
    Texts,
)
from d2t_jax.tables.checking import read_row, read_whole
from d2t_jax.tables.coverage import coverage, evidence_at, grid_places

_MOST_OTHER_ROWS = 20  # Beside a text's own row, this many of the rows that it cites are shown.


class _TableLinks(Links):
    """Also knows which cells of the page a claim's evidence stands for."""

    def __init__(self) -> None:
        super().__init__()
        self._cited: dict[Evidence, list[int]] = defaultdict(list)

    def place(self, cell: Evidence, link: int) -> int:
        """Records that a cell has a link, and returns the link."""
        self._cited[cell].append(link)
        return link

    def cite(self, cell: Evidence) -> list[int]:
        """Returns a cell's links. For cells that are not shown, their column's heading stands."""
        return self._cited.get(cell) or [self("heading", cell.column)]


def table_view(number: int, table: Table, texts: Texts) -> RecordView:
    """Returns the view of one table, or of one row of a CSV file and the rows that it cites."""
    (grid, places), links = grid_places(table), _TableLinks()
    readings = [read_row(table, written.text) for _, written, _ in texts]
    title = " / ".join(filter(None, [table.title, *table.sections]))
    if grid.is_complete:
        (row,) = selection_of(table).rows
        others = sorted(_cited_rows(readings) - {row})[:_MOST_OTHER_ROWS]
        sheet = _grid_sheet(grid, [row, *others], links, set(places.values()))
        title = ": ".join(filter(None, [title, *(x.value for x in table.cells[:1])]))
    else:
        sheet = _source_sheet(table, links)
        for cell, place in places.items():
            links.place(evidence_at(grid, *place), links(cell.row, cell.column))

    def mentions(cells: Iterable[Cell]) -> list[Mention]:
        return [
            Mention(
                ": ".join(filter(None, [*x.headers[-1:], x.value])),
                [links(*places[x]) if grid.is_complete else links(x.row, x.column)],
            )
            for x in cells
        ]

    shown = []
    for (system, written, scores), found in zip(texts, readings, strict=True):
        covered, missed = coverage(table, found)
        shown.append(
            ShownText(
                system=system,
                paragraphs=_paragraphs(written.text, found, links),
                scores=scores,
                covered=mentions(covered),
                left_out=mentions(missed),
            )
        )
    return RecordView(number=number, title=title or "Table", sheets=[sheet], texts=shown)


def whole_view(chosen: Selection, texts: Texts) -> RecordView:
    """Returns the view of some rows of a CSV file, with texts about them all."""
    links = _TableLinks()
    sheet = _grid_sheet(chosen.grid, sorted(set(chosen.rows)), links)
    shown = [
        ShownText(
            system=system,
            paragraphs=_paragraphs(text, read_whole(chosen, text), links),
            scores=scores,
        )
        for system, (text, *_), scores in texts
    ]
    return RecordView(number=1, title=chosen.title or "Table", sheets=[sheet], texts=shown)


def _paragraphs(text: str, found: Findings, links: _TableLinks) -> list[ShownParagraph]:
    pieces = MarkedText(text, found.claims, links.cite).pieces(0, len(text))
    return [ShownParagraph(list(pieces))] if text.strip() else []


def _cited_rows(readings: Iterable[Findings]) -> set[int]:
    cited = {cell.entity for found in readings for claim in found.claims for cell in claim.cells}
    return {int(entity.removeprefix("row ")) - 1 for entity in cited - {"table"}}


def _grid_sheet(
    grid: Grid,
    rows: Sequence[int],
    links: _TableLinks,
    highlighted: Collection[tuple[int, int]] = (),
) -> ShownSheet:
    """Returns some rows of a CSV file, without its column of references."""
    columns = [at for at in range(len(grid.columns)) if at != grid.target]
    headers = (grid.columns[at].header for at in columns)

    def shown(row: int, column: int) -> ShownCell:
        cell = evidence_at(grid, row, column)
        link = links.place(cell, links(row, column))
        return ShownCell(cell.value, link, is_highlighted=(row, column) in highlighted)

    return ShownSheet(
        "",
        [ShownCell(header, links("heading", header), True) for header in headers],
        [ShownRow([shown(row, column) for column in columns]) for row in rows],
        wraps=True,
    )


def _source_sheet(table: Table, links: Links) -> ShownSheet:
    """Returns a table as its source lays it out, or else a row for each highlighted cell."""
    labels = {(x.row, x.column): ", ".join(x.headers) for x in table.cells}
    sizes = {span[:2]: span[2:] for span in table.spans}

    def shown(value: str, row: int, column: int) -> ShownCell:
        label, size = labels.get((row, column)), sizes.get((row, column), (1, 1))
        return ShownCell(value, links(row, column), False, label is not None, label or "", size)

    lines = [
        [shown(value, row, column) for column, value in enumerate(values)]
        for row, values in enumerate(table.rows)
    ] or [
        [
            ShownCell(", ".join(x.headers), links("heading"), True),
            ShownCell(x.value, links(x.row, x.column), is_highlighted=True),
        ]
        for x in table.cells
    ]
    return ShownSheet("", (), list(map(ShownRow, lines)), wraps=True)

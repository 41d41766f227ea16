"""A table and its texts, as the page shows them."""

import dataclasses
from collections.abc import Collection, Iterable, Mapping, Sequence

import numpy as np

from d2t_jax.api.page.lights import Links, Patterns, lights_of
from d2t_jax.api.page.marking import MarkedText
from d2t_jax.api.page.views import (
    Mention,
    RecordView,
    ShownCell,
    ShownRow,
    ShownSection,
    ShownSheet,
    ShownText,
    Texts,
)
from d2t_jax.checking.basis import FinderMaker, built_in
from d2t_jax.checking.checker import Checked
from d2t_jax.checking.fixing import is_about_other_data
from d2t_jax.checking.records import Records, Series
from d2t_jax.checking.table_basis import basis_of_row
from d2t_jax.checking.table_coverage import coverage
from d2t_jax.checking.table_records import ROW_NUMBER, TABLE, ColumnSeries
from d2t_jax.data.tables.grid import Grid, Selection, cell_places, selection_of
from d2t_jax.data.tables.table import Cell, Table

MOST_CELLS, _MOST_USED_ROWS = 100_000, 2000  # Of a table that is shown whole, and of a larger one.
_MOST_OTHER_ROWS = 20  # Beside a text's own row, this many of the rows that it cites are shown.
_MOST_SINGLE = 12  # Of one column, a claim names this many cells one by one.

Cited = Sequence[tuple[int, np.ndarray]]  # Columns of a grid, each with the rows that a claim uses.


class _GridSheet:
    """Some rows of a CSV file as the page shows them, without its column of references.

    The links run down each column from its heading, so that neighbouring rows make one term.
    """

    def __init__(self, grid: Grid, rows: Sequence[int]) -> None:
        self._grid, self._rows = grid, np.array(rows)
        self._place_of = {row: place for place, row in enumerate(rows)}
        self.patterns = Patterns()

    def link(self, row: int, column: int) -> int:
        """Returns the link of a cell that is shown."""
        return self._heading(column) + 1 + self._place_of[row]

    def lights(self, cited: Cited) -> str:
        """Returns a claim's lights. With many cells, or any that is not shown, a heading lights."""
        terms: list[int | str] = []
        for column, rows in cited:
            heading = self._heading(column)
            links = heading + 1 + np.flatnonzero(np.isin(self._rows, rows))
            if len(links) > _MOST_SINGLE:
                terms += [heading, self.patterns.term(links)]
            elif len(links) < len(rows):
                terms += [heading, *links.tolist()]
            else:
                terms += links.tolist()
        return lights_of(terms)

    def shown(self, highlighted: Collection[int] = ()) -> ShownSheet:
        """Returns the sheet, given the links of the cells that a text should cover."""
        columns = {at: x for at, x in enumerate(self._grid.columns) if at != self._grid.target}
        headings = [ShownCell(x.header, self._heading(at), True) for at, x in columns.items()]
        rows = []
        for row in self._place_of:
            values = ((x.texts[row], self.link(row, at)) for at, x in columns.items())
            cells = [ShownCell(x, link, is_highlighted=link in highlighted) for x, link in values]
            rows.append(ShownRow(cells))
        return ShownSheet("", headings, rows, wraps=True)

    def _heading(self, column: int) -> int:
        return column * (len(self._rows) + 1)


def table_view(
    number: int, table: Table, texts: Texts, make_finder: FinderMaker = built_in
) -> RecordView:
    """Returns the view of one table, or of one row of a CSV file and the rows that it cites."""
    chosen, basis = selection_of(table), basis_of_row(table)
    checked = [basis.check(written.text, make_finder) for _, written, _ in texts]
    cited = [_cited(found, chosen.grid, basis.records) for found in checked]
    title = " / ".join(filter(None, [table.title, *table.sections]))
    patterns: Sequence[str] = ()
    if chosen.grid.is_complete:
        (row,) = chosen.rows
        grid_sheet = _GridSheet(chosen.grid, [row, *_used_rows(cited, _MOST_OTHER_ROWS, but=row)])
        link_of = {cell: grid_sheet.link(row, cell.column) for cell in table.cells}
        lights = [[grid_sheet.lights(claim) for claim in claims] for claims in cited]
        sheet, patterns = grid_sheet.shown(set(link_of.values())), grid_sheet.patterns.listed()
        title = ": ".join(filter(None, [title, *(cell.value for cell in table.cells[:1])]))
    else:
        links = Links()
        sheet = _source_sheet(table, links)
        link_of = {cell: links(cell.row, cell.column) for cell in table.cells}
        link_at = {place: link_of[cell] for cell, place in cell_places(table).items()}
        lights = [[_source_lights(claim, link_at) for claim in claims] for claims in cited]

    shown = []
    for (system, _, scores), found, own_lights in zip(texts, checked, lights, strict=True):
        covered, missed = coverage(table, found)
        text = dataclasses.replace(
            _text(system, found, own_lights),
            scores=scores,
            covered=_mentions(covered, link_of),
            left_out=_mentions(missed, link_of),
        )
        shown.append(text)
    return RecordView(
        number=number, title=title or "Table", sheets=[sheet], texts=shown, patterns=patterns
    )


def whole_view(
    chosen: Selection, records: Records, texts: Sequence[tuple[str, Checked]]
) -> RecordView:
    """Returns the view of some rows of a table, with texts that were checked against them.

    Of a large table it shows only the rows that the claims use.
    """
    rows = np.unique(chosen.row_array)
    cited = [_cited(found, chosen.grid, records) for _, found in texts]
    caption = ""
    if len(rows) * len(chosen.grid.columns) > MOST_CELLS:
        room = max(1, MOST_CELLS // len(chosen.grid.columns))
        used = _used_rows(cited, min(room, _MOST_USED_ROWS)) or rows[:1].tolist()
        caption = (
            f"{len(used):,} of {len(rows):,} rows: those that the claims use, or the first "
            f"{_MOST_OTHER_ROWS} where a claim uses more"
        )
        rows = np.array(used)
    sheet = _GridSheet(chosen.grid, rows.tolist())
    shown = [
        _text(system, found, [sheet.lights(claim) for claim in claims])
        for (system, found), claims in zip(texts, cited, strict=True)
    ]
    return RecordView(
        number=1,
        title=chosen.title or "Table",
        sheets=[sheet.shown()._replace(title=caption)],
        texts=shown,
        patterns=sheet.patterns.listed(),
    )


def _text(system: str, found: Checked, lights: Sequence[str]) -> ShownText:
    marked = MarkedText(found.text, found.claims, lights)
    blocks = marked.blocks()
    return ShownText(
        system=system,
        sections=[ShownSection(blocks)] if blocks else [],
        claims=marked.claims,
        sentences=found.sentences,
        sentences_read=len(found.read_whole),
        is_about_other_data=is_about_other_data(found),
    )


def _mentions(cells: Iterable[Cell], link_of: Mapping[Cell, int]) -> list[Mention]:
    mentions = []
    for cell in cells:
        about = ": ".join(filter(None, [*cell.headers[-1:], cell.value]))
        mentions.append(Mention(about, lights_of([link_of[cell]])))
    return mentions


def _cited(found: Checked, grid: Grid, records: Records) -> list[Cited]:
    """Returns the cells of the grid that each claim rests on, without making each one."""
    row_numbers = records.frame(TABLE).column(ROW_NUMBER)
    claims: list[Cited] = []
    for _, ruling in found.judged:
        own = []
        for series, rows in ruling.cited:
            if len(rows):
                grid_rows = np.unique(row_numbers.numbers(rows)).astype(int) - 1
                own.append((_column_of(series, int(rows[0]), grid), grid_rows))
        claims.append(own)
    return claims


def _column_of(series: Series, row: int, grid: Grid) -> int:
    """Returns the column that a series comes from. For whole rows, the first column stands."""
    if isinstance(series, ColumnSeries):
        return series.at
    headers = {cell.column for cell in series.evidence(row)}
    shown = [at for at in range(len(grid.columns)) if at != grid.target]
    return next((at for at in shown if grid.columns[at].header in headers), shown[0])


def _used_rows(texts: Sequence[Sequence[Cited]], most: int, but: int = -1) -> list[int]:
    """Returns some of the rows that each claim uses. Claims that need the fewest choose first."""
    cited = [rows for claims in texts for claim in claims for _, rows in claim]
    used: dict[int, None] = {}
    for rows in sorted(cited, key=len):
        used |= dict.fromkeys(rows[rows != but][:_MOST_OTHER_ROWS].tolist())
    return sorted(list(used)[:most])


def _source_lights(cited: Cited, link_at: Mapping[tuple[int, int], int]) -> str:
    """Returns a claim's lights, given the link at each place in the grid of highlighted cells."""
    places = ((row, column) for column, rows in cited for row in rows.tolist())
    return lights_of(link_at[place] for place in places if place in link_at)


def _source_sheet(table: Table, links: Links) -> ShownSheet:
    """Returns a table as its source lays it out, or else a row for each highlighted cell."""
    labels = {(x.row, x.column): ", ".join(x.headers) for x in table.cells}
    sizes = {span[:2]: span[2:] for span in table.spans}

    def shown(value: str, row: int, column: int) -> ShownCell:
        label, size = labels.get((row, column)), sizes.get((row, column), (1, 1))
        return ShownCell(value, links(row, column), False, label is not None, label or "", size)

    rows = []
    for row, values in enumerate(table.rows):
        rows.append(ShownRow([shown(value, row, column) for column, value in enumerate(values)]))
    if not rows:
        for cell in table.cells:
            heading = ShownCell(", ".join(cell.headers), links("heading"), is_heading=True)
            value = ShownCell(cell.value, links(cell.row, cell.column), is_highlighted=True)
            rows.append(ShownRow([heading, value]))
    return ShownSheet("", (), rows, wraps=True)

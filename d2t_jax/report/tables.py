"""A table and its texts, as the page shows them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from d2t_jax.corpora.grid import Selection, cell_places, selection_of
from d2t_jax.corpora.table import Cell, Table
from d2t_jax.facts.claims import Claim
from d2t_jax.facts.lexicon import mentioned
from d2t_jax.facts.reader import Findings
from d2t_jax.plans.text_file import Written
from d2t_jax.tables.checking import read_row, read_whole

Texts = Sequence[tuple[str, Written, Mapping[str, float]]]  # With their systems' names and scores.
Links = Mapping[
    tuple[str, str], Sequence[str]
]  # The page's cells, by the row and header of `Evidence`.


class TableText(NamedTuple):
    """Each of the `pieces` is a claim with the links of its cells, or the words between two."""

    system: str
    pieces: Sequence[tuple[str, Claim | None, Sequence[str]]]
    counts: Mapping[str, int]
    covered: Sequence[Cell]
    missed: Sequence[Cell]
    scores: Mapping[str, float]


@dataclass(frozen=True)
class TableView:
    """`is_whole` marks a table of many rows, whose cells a text is not expected to cover."""

    number: int
    table: Table
    texts: Sequence[TableText]
    is_whole: bool = False

    @property
    def title(self) -> str:
        return " / ".join(filter(None, [self.table.title, *self.table.sections])) or "Table"

    @property
    def rows(self) -> Iterator[list[tuple[str, bool, str, tuple[int, int]]]]:
        """Each value with whether it is highlighted, its link, and its height and width."""
        highlighted = {(x.row, x.column) for x in self.table.cells}
        spans = {span[:2]: span[2:] for span in self.table.spans}
        for row, values in enumerate(self.table.rows):
            places = ((value, (row, column)) for column, value in enumerate(values))
            yield [(x, at in highlighted, _link(*at), spans.get(at, (1, 1))) for x, at in places]


def table_view(number: int, table: Table, texts: Texts) -> TableView:
    """Returns the view of one table, or one row of a CSV file."""
    chosen, links = selection_of(table), defaultdict(list)
    if chosen.grid.is_complete:
        places = {(chosen.rows[0], at): (1, at) for at in range(len(chosen.grid.columns))}
    else:
        places = {place: (cell.row, cell.column) for cell, place in cell_places(table).items()}
    for (row, column), at in places.items():
        links[f"row {row + 1}", chosen.grid.columns[column].header].append(_link(*at))
    shown = []
    for system, (text, *_), scores in texts:
        found = read_row(table, text)
        told = {places.get(place) for place in found.told}
        covered = [cell for cell in table.cells if (cell.row, cell.column) in told]
        if not chosen.grid.is_complete:  # Texts give only a part of many of Wikipedia's cells.
            covered = list(mentioned(table, text)[0])
        missed = [cell for cell in table.cells if cell not in covered]
        shown.append(TableText(system, *_marked(text, found, links), covered, missed, scores))
    return TableView(number, table, shown)


def whole_view(chosen: Selection, texts: Texts) -> TableView:
    """Returns the view of some rows of a CSV file, with texts about them all."""
    columns, rows = chosen.grid.columns, sorted(set(chosen.rows))
    lines = [
        tuple(x.header for x in columns),
        *(tuple(x.texts[row] for x in columns) for row in rows),
    ]
    links = {
        (f"row {row + 1}", column.header): [_link(line, at)]
        for line, row in enumerate(rows, 1)
        for at, column in enumerate(columns)
    }
    for at, column in enumerate(
        columns
    ):  # A claim that rests on very many cells lights their header.
        links["table", column.header] = [_link(0, at)]
    shown = [
        TableText(system, *_marked(text, read_whole(chosen, text), links), (), (), scores)
        for system, (text, *_), scores in texts
    ]
    return TableView(
        1, Table(cells=(), title=chosen.title, rows=tuple(lines)), shown, is_whole=True
    )


def _link(row: int, column: int) -> str:
    return f"{row}:{column}"


def _marked(
    text: str, found: Findings, links: Links
) -> tuple[list[tuple[str, Claim | None, Sequence[str]]], Counter[str]]:
    pieces: list[tuple[str, Claim | None, Sequence[str]]] = []
    end = 0
    for claim in found.claims:
        lit = [link for cell in claim.cells for link in links.get((cell.entity, cell.column), ())]
        pieces += [(text[end : claim.start], None, ()), (claim.text, claim, lit)]
        end = claim.end
    return [*pieces, (text[end:], None, ())], Counter(claim.verdict for claim in found.claims)

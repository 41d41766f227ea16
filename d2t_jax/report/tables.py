"""A table and its sentences, as the page shows them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from d2t_jax.corpora.table import Cell, Table
from d2t_jax.facts.lexicon import Lexicon, mentioned
from d2t_jax.plans.text_file import Written


class Sentence(NamedTuple):
    """`strange` holds its names and numbers that the highlighted cells and titles lack."""

    system: str
    text: str
    covered: Sequence[Cell]
    missed: Sequence[Cell]
    strange: Sequence[str]
    scores: Mapping[str, float]


@dataclass(frozen=True)
class TableView:
    number: int
    table: Table
    texts: Sequence[Sentence]

    @property
    def title(self) -> str:
        return " / ".join(filter(None, [self.table.title, *self.table.sections])) or "Table"

    @property
    def rows(self) -> Iterator[list[tuple[str, str | None, tuple[int, int]]]]:
        """Each value with its link, if it is highlighted, and its height and width."""
        links = {(x.row, x.column): f"{x.row}:{x.column}" for x in self.table.cells}
        spans = {span[:2]: span[2:] for span in self.table.spans}
        for row, values in enumerate(self.table.rows):
            places = ((value, (row, column)) for column, value in enumerate(values))
            yield [(value, links.get(at), spans.get(at, (1, 1))) for value, at in places]


def table_view(
    number: int, table: Table, texts: Sequence[tuple[str, Written, Mapping[str, float]]]
) -> TableView:
    """Each text comes with its system's name and its scores."""
    lexicon = Lexicon(table)
    shown = [
        Sentence(system, text, *mentioned(table, text), lexicon.unsupported(text), scores)
        for system, (text, *_), scores in texts
    ]
    return TableView(number, table, shown)

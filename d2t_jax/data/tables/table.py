"""A table, and the cells of it that a text should describe."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from d2t_jax.errors import InputError

Corpus = Literal["totto", "wikitablet", "e2e", "dart", "webnlg"]


@dataclass(frozen=True, kw_only=True)
class Cell:
    """A value to describe. `row` and `column` index its table's `rows`, from 0.

    A record of WikiTableT is a cell whose one column header is the attribute. It also has a
    `source`, and if that is Wikidata it may have `qualifiers`, each a key and a value.
    """

    value: str
    row: int
    column: int
    column_headers: tuple[str, ...] = ()
    row_headers: tuple[str, ...] = ()
    source: Literal["section", "wikidata", "infobox"] | None = None
    qualifiers: tuple[tuple[str, str], ...] = ()

    @property
    def headers(self) -> tuple[str, ...]:
        return self.column_headers + self.row_headers


@dataclass(frozen=True, kw_only=True)
class Table:
    """One example of a corpus, or one row of a CSV file.

    Attributes:
        cells: The highlighted cells, in their listed order.
        sections: Section titles, outer to inner.
        rows: Every value of the whole table, headers too.
        spans: For each value that fills several places: its row, column, height and width.
        references: Texts that people wrote. A hidden-reference test file has none.
        reference_tokens: WikiTableT's own tokens of its reference, where the data has them.
        overlap: Whether ToTTo counts its headers as seen in training, where the data says.
        corpus: Decides the rules of scoring and the official tags.
        id: The `gem_id` of GEM's copy of a corpus, by which outputs are paired with their inputs.
    """

    cells: tuple[Cell, ...]
    title: str = ""
    sections: tuple[str, ...] = ()
    section_text: str = ""
    rows: tuple[tuple[str, ...], ...] = ()
    spans: tuple[tuple[int, int, int, int], ...] = ()
    references: tuple[str, ...] = ()
    reference_tokens: tuple[str, ...] = ()
    overlap: bool | None = None
    corpus: Corpus | Literal["csv"] = "totto"
    id: str | None = None

    @property
    def is_row(self) -> bool:
        """Whether it is a row of a user's own table, and not an example of a corpus."""
        return self.corpus == "csv"

    @property
    def has_plain_rows(self) -> bool:
        """Whether each row is one thing and its attributes, from which sentences can be planned.

        Wikipedia's tables are not so: they have spans, nested headers and titles that matter.
        """
        return self.corpus not in ("totto", "wikitablet")


# The field in which each corpus, as it is published, has its references.
_REFERENCE_FIELDS = {
    "totto": "sentence_annotations",
    "wikitablet": "text",
    "e2e": "ref",
    "dart": "annotations",
    "webnlg": "lex",
}


def require_references(tables: Sequence[Table], where: str = "tables") -> None:
    """Refuses the tables unless each has a reference. `where` opens the message."""
    for number, table in enumerate(tables, 1):
        if table.references:
            continue
        if table.is_row:
            raise InputError(
                f"{where}: row {number}: field target: missing or empty. Give a column of that "
                "name, with a sentence for each row."
            )
        field = _REFERENCE_FIELDS[table.corpus]
        remedy = (
            "Add a reference text."
            if any(other.references for other in tables)
            else "No table has a reference, as in a test file whose references are hidden. Use the "
            "development file, or send the output of `d2t generate --format lines` to the "
            "corpus's leaderboard."
        )
        raise InputError(f"{where}: table {number}: field {field}: missing or empty. {remedy}")

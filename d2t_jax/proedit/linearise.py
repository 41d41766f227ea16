"""A table as the one line that a model reads."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Literal, get_args

from d2t_jax.data.tables.grid import selection_of
from d2t_jax.data.tables.table import Cell, Table
from d2t_jax.errors import InputError

Style = Literal["brackets", "tags", "compact", "spoken"]

_ELEMENTS = ("page_title", "section_title", "table", "cell", "col_header", "row_header")
TAGS: tuple[str, ...] = (
    *(tag for name in _ELEMENTS for tag in (f"<{name}>", f"</{name}>")),
    *("<boc>", "<bov>", "<eoc>", "<boqk>", "<boqv>", "<subsec>"),
)


def linearise(table: Table, style: Style) -> str:
    """Returns the titles and highlighted cells of `table`, with nothing cut.

    Styles:
        brackets: `Page_Title [Bridges] River [Ember]`, as in ProEdit's Appendix A.
        tags: The corpus's own input: ToTTo's `subtable_metadata_str`, or WikiTableT's marks.
        compact: `page: Bridges | River: Ember`. A space precedes every value, so that it splits
            into the same subwords as it does in a sentence.
        spoken: As `compact`, but a CSV row has its headers, dates and units as people say them.
    """
    match style:
        case "brackets":
            return _brackets(table)
        case "tags":
            return _record_marks(table) if table.corpus == "wikitablet" else _totto_tags(table)
        case "compact":
            return _compact(table)
        case "spoken":
            return _compact(_spoken(table) if table.is_row else table)
    raise InputError(f"style: {style!r} is unknown. Use one of {', '.join(get_args(Style))}.")


def _squeezed(text: str) -> str:
    return " ".join(text.split())


def _filled(texts: Iterable[str]) -> list[str]:
    return [squeezed for text in texts if (squeezed := _squeezed(text))]


def _brackets(table: Table) -> str:
    pieces = [f"Page_Title [{title}]" for title in _filled([table.title])]
    pieces += [f"Section_Title [{title}]" for title in _filled(table.sections)]
    for cell in table.cells:
        # In the paper's examples a cell's first header precedes it, and the others follow.
        headers = _filled(cell.headers)
        pieces += [*headers[:1], f"[{_squeezed(cell.value)}]", *headers[1:]]
        pieces += [_squeezed(f"{key} [{value}]") for key, value in cell.qualifiers]
    return " ".join(pieces)


def _element(name: str, *contents: str) -> str:
    return " ".join([f"<{name}>", *contents, f"</{name}>"])


def _totto_tags(table: Table) -> str:
    cells = (
        _element(
            "cell",
            cell.value,
            *(_element("col_header", header) for header in cell.column_headers),
            *(_element("row_header", header) for header in cell.row_headers),
        )
        for cell in table.cells
    )
    titles = [("page_title", table.title), *(("section_title", s) for s in table.sections)]
    pieces = [_element(name, title) for name, title in titles if title]
    return " ".join([*pieces, _element("table", *cells)])


def _record_marks(table: Table) -> str:
    pieces = [_record(cell) for cell in table.cells if cell.source == "section"]
    pieces.append(f"<boc> document title <bov> {table.title} <eoc>")
    if table.sections:
        pieces.append(f"<boc> section title <bov> {' <subsec> '.join(table.sections)} <eoc>")
    pieces += [_record(cell) for cell in table.cells if cell.source != "section"]
    return _squeezed(" ".join(pieces))


def _record(cell: Cell) -> str:
    pieces = ["<boc>", *cell.headers, "<bov>", cell.value]
    pieces += [f"<boqk> {key} <boqv> {value}" for key, value in cell.qualifiers]
    return " ".join(pieces if cell.source == "infobox" else [*pieces, "<eoc>"])


def _spoken(table: Table) -> Table:
    chosen = selection_of(table)
    columns = [chosen.grid.columns[at] for at in chosen.columns]
    pairs = [(x.heading.label, x.spoken(row)) for row in chosen.rows for x in columns]
    return labelled_table(pairs, title=table.title)


def labelled_table(
    pairs: Sequence[tuple[str, str]], *, told: Sequence[tuple[str, str]] = (), title: str = ""
) -> Table:
    """Returns labels and their values as a table to linearise in the `spoken` style.

    With `told`, the subject that an earlier sentence named, the table asks for a sentence that
    continues from that one.
    """
    if title:
        pairs = [("table", title), *pairs]
    cells = (
        Cell(value=value, row=row, column=column, column_headers=(label,))
        for row, line in enumerate([told, pairs])
        for column, (label, value) in enumerate(line)
    )
    return Table(cells=tuple(cells), sections=("continued",) if told else ())


def _compact(table: Table) -> str:
    pieces = [f"page: {title}" for title in _filled([table.title])]
    pieces += [f"section: {title}" for title in _filled(table.sections)]
    cells = (cell for cell in table.cells if cell.value.strip())
    rows = (" | ".join(map(_labelled, row)) for _, row in groupby(cells, lambda cell: cell.row))
    return " | ".join(filter(None, [*pieces, " || ".join(rows)]))


def _labelled(cell: Cell) -> str:
    value = _squeezed(cell.value)
    headers = [header for header in dict.fromkeys(_filled(cell.headers)) if header != value]
    qualifiers = [_squeezed(f"{key}: {text}") for key, text in cell.qualifiers if text.strip()]
    return " | ".join([f"{', '.join(headers)}: {value}" if headers else value, *qualifiers])

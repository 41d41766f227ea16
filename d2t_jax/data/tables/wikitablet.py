"""The reader for WikiTableT (Chen et al., 2021): sections, joined to infoboxes and Wikidata."""

import json
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Annotated, Generic, Literal, TypeVar

import pydantic
from pydantic import AfterValidator, Field

from d2t_jax.data.json_records import Record, records, validate
from d2t_jax.data.tables.stored import scratch_database
from d2t_jax.data.tables.table import Cell, Table
from d2t_jax.errors import InputError, or_refusal
from d2t_jax.files import PACKINGS, PathLike, stream_text

_Text = Annotated[str, AfterValidator(lambda text: text.replace("@@ ", ""))]  # Subword marks.
_Title = Annotated[str, AfterValidator(lambda title: " ".join(title.split()))]  # Joins the files.
_Source = Literal["section", "wikidata", "infobox"]


class _Section(pydantic.BaseModel):
    doc_title: _Title
    sec_title: list[_Text]
    data: list[tuple[_Text, _Text]]
    text: _Text | None = None
    tokenized_text: list[str] | None = None


class _Infobox(pydantic.BaseModel):
    title: _Title
    infobox: dict[_Text, _Text]


class _Statement(pydantic.BaseModel):
    data: _Text
    qualifiers: dict[_Text, _Text] = {}


class _Wikidata(pydantic.BaseModel):
    title: _Title = Field(alias="wikidata_name")
    wikidata_details: dict[_Text, list[_Statement]]


_Side = TypeVar("_Side", _Infobox, _Wikidata)


def parse_tables(found: Iterable[Record], path: PathLike) -> Iterator[Table | InputError]:
    """Yields each section with its document's records from the files beside `path`, or its refusal.

    Those files are indexed on disk, so memory does not grow with the corpus.
    """
    infoboxes = _ByTitle(_Infobox, side_file(path, "infobox"))
    wikidata = _ByTitle(_Wikidata, side_file(path, "wikidata"))
    for value, where in found:
        if isinstance(section := or_refusal(validate, _Section, value, where), InputError):
            yield section
        else:
            yield _table(section, wikidata.get(section.doc_title), infoboxes.get(section.doc_title))


def side_file(sections: PathLike, kind: Literal["infobox", "wikidata"]) -> Path:
    """Returns the file of this kind that goes with a file of sections.

    The corpus has a whole one, and a small `.devtest` one that lacks the training documents.
    """
    path, whole, small = Path(sections), f"{kind}.json", f"{kind}.json.devtest"
    if path.name.startswith("train"):
        names = [whole]
    else:
        names = [small, whole] if path.name.startswith(("dev", "test")) else [whole, small]
    for candidate in (path.with_name(name + packing) for name in names for packing in PACKINGS):
        if candidate.is_file():
            return candidate
    raise InputError(
        f"{path}: WikiTableT's sections need {' or '.join(names)} in the same folder. Put it "
        f"there, or an empty file of that name if the documents have no {kind} records."
    )


class _ByTitle(Generic[_Side]):
    """A side file's records. As in the corpus's code, a title's last record counts."""

    def __init__(self, schema: type[_Side], path: Path) -> None:
        self._schema: type[_Side] = schema
        self._database = scratch_database()
        self._database.execute("CREATE TABLE records (title TEXT PRIMARY KEY, value TEXT)")
        found = records(stream_text(path), path)
        rows = ((validate(schema, *x).title, json.dumps(x.value)) for x in found)
        self._database.executemany("INSERT OR REPLACE INTO records VALUES (?, ?)", rows)

    def get(self, title: str) -> _Side | None:
        row = self._database.execute(
            "SELECT value FROM records WHERE title = ?", [title]
        ).fetchone()
        return row and self._schema.model_validate_json(row[0])


def _facts(
    section: _Section, wikidata: _Wikidata | None, infobox: _Infobox | None
) -> Iterator[tuple[_Source, str, str, dict[str, str]]]:
    """Yields each record's source, attribute, value and qualifiers, in the order of the input."""
    for attribute, value in section.data:
        yield "section", attribute, value, {}
    for attribute, statements in wikidata.wikidata_details.items() if wikidata else ():
        for statement in statements:
            yield "wikidata", attribute, statement.data, statement.qualifiers
    for attribute, value in infobox.infobox.items() if infobox else ():
        yield "infobox", attribute, value, {}


def _table(section: _Section, wikidata: _Wikidata | None, infobox: _Infobox | None) -> Table:
    facts = enumerate(_facts(section, wikidata, infobox))
    cells = tuple(
        Cell(
            value=value,
            row=row,
            column=1,
            column_headers=(attribute,),
            source=source,
            qualifiers=tuple(qualifiers.items()),
        )
        for row, (source, attribute, value, qualifiers) in facts
    )
    return Table(
        cells=cells,
        title=section.doc_title,
        sections=tuple(section.sec_title),
        rows=tuple((*cell.headers, cell.value, *chain(*cell.qualifiers)) for cell in cells),
        references=(section.text,) if section.text and section.text.strip() else (),
        reference_tokens=tuple(" ".join(section.tokenized_text or ()).split()),
        corpus="wikitablet",
    )

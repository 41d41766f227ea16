"""Records of triples or slots as tables, whichever corpus they come from."""

import re
from collections.abc import Iterable, Sequence
from typing import Annotated, Any

import pydantic

from d2t_jax.data.tables.table import Cell, Corpus, Table

_NO_SUBJECT, _TITLE = "[TABLECONTEXT]", "[TITLE]"  # DART's marks for a table and for its title.
_WORD_BOUNDARY = re.compile(r"(?<=[a-z])(?=[A-Z])")  # As in "birth|Place".


def _split(triple: Any) -> Any:
    if isinstance(triple, str):
        return triple.split(" | ", 2)
    if isinstance(triple, dict):
        return [triple.get(part) for part in ("subject", "property", "object")]
    return triple


# A list of three, "subject | property | object", or an object with those three fields.
Triple = Annotated[tuple[str, str, str], pydantic.BeforeValidator(_split)]


class GemRecord(pydantic.BaseModel, coerce_numbers_to_str=True):
    """The fields that GEM's copy of any corpus has."""

    gem_id: str | None = None
    target: str | None = None
    references: list[str] | None = None

    def texts(self, own: Iterable[str | None] = ()) -> tuple[str, ...]:
        """Returns the corpus's `own` references, or else GEM's, which in training is `target`."""
        given = [text for text in own if text] or self.references or [self.target or ""]
        return tuple(text.strip() for text in given if text.strip())


def as_rows(value: Any) -> Any:
    """Returns a list of objects, given the one object of lists that Hugging Face makes of it."""
    if not isinstance(value, dict) or not all(isinstance(x, list) for x in value.values()):
        return value
    columns = {name: column for name, column in value.items() if column}
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def header_of(name: str) -> str:
    """Returns a property or a slot as words: "birthPlace" and "birth_place" are "birth place"."""
    words = name.replace("_", " ").strip()
    if words[:1].islower():
        return _WORD_BOUNDARY.sub(" ", words).lower()
    return words


def table_of(
    triples: Iterable[tuple[str, str, str]],
    corpus: Corpus,
    references: Sequence[str],
    gem_id: str | None,
) -> Table:
    """Returns a table with a row for each subject: its name, then each property and its object."""
    titles: list[str] = []
    by_subject: dict[str, list[tuple[str, str]]] = {}
    for subject, name, value in triples:
        if name == _TITLE:
            titles.append(value)
        else:
            by_subject.setdefault(subject, []).append((header_of(name), value))
    cells, rows = [], []
    for row, (subject, pairs) in enumerate(by_subject.items()):
        line = [""]
        if subject != _NO_SUBJECT:
            line = [subject]
            cells.append(Cell(value=subject, row=row, column=0, column_headers=("name",)))
        for header, value in pairs:
            cells.append(Cell(value=value, row=row, column=len(line) + 1, column_headers=(header,)))
            line += [header, value]
        rows.append(tuple(line))
    return Table(
        cells=tuple(cells),
        title=", ".join(dict.fromkeys(titles)),
        rows=tuple(rows),
        references=tuple(references),
        corpus=corpus,
        id=gem_id,
    )

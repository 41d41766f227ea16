"""The reader for E2E (Novikova et al., 2017): its own CSV, and Hugging Face's and GEM's copies."""

import dataclasses
import re
from collections.abc import Iterable, Mapping
from typing import Any

from pydantic import AliasChoices, Field

from d2t_jax.data.json_records import Record, validate
from d2t_jax.data.tables.table import Cell, Table
from d2t_jax.data.tables.triples import GemRecord, header_of
from d2t_jax.errors import InputError, or_refusal
from d2t_jax.files import PathLike

_INPUT_FIELDS = ("mr", "MR", "meaning_representation")
_SLOT = r"(\w[\w ]*)\[([^\[\]]*)\]"  # As in "customer rating[5 out of 5]".
_SLOTS = re.compile(rf"{_SLOT}(?:,\s*{_SLOT})*")


class _Record(GemRecord):
    mr: str = Field(validation_alias=AliasChoices(*_INPUT_FIELDS))
    ref: str | None = Field(None, validation_alias=AliasChoices("ref", "human_reference"))


def has_slots(record: Mapping[str, Any]) -> bool:
    """Returns whether a record is E2E's. A user's own column `mr` could hold anything."""
    values = (record.get(name) for name in _INPUT_FIELDS)
    return any(isinstance(value, str) and re.match(_SLOT, value.strip()) for value in values)


def parse_tables(found: Iterable[Record], path: PathLike) -> list[Table | InputError]:
    """Returns a table for each different input, and the refusal of each bad record."""
    return merged(or_refusal(_table, value, where) for value, where in found)


def merged(rows: Iterable[Table | InputError]) -> list[Table | InputError]:
    """Returns each input once, where it first occurs, with the references of all its rows.

    GEM's rows stay apart, because its outputs name each of them by its id.
    """
    kept: list[Table | InputError] = []
    places: dict[tuple[Cell, ...], int] = {}
    for row in rows:
        if isinstance(row, InputError) or row.id is not None:
            kept.append(row)
        elif row.cells in places:
            first = kept[places[row.cells]]
            assert isinstance(first, Table)
            references = first.references + row.references
            kept[places[row.cells]] = dataclasses.replace(first, references=references)
        else:
            places[row.cells] = len(kept)
            kept.append(row)
    return kept


def _table(value: Any, where: str) -> Table:
    record = validate(_Record, value, where)
    slots = [(header_of(name), text.strip()) for name, text in re.findall(_SLOT, record.mr)]
    filled = [(header, text) for header, text in slots if text]
    if not filled or not _SLOTS.fullmatch(record.mr.strip()):
        raise InputError(
            f"{where}: field mr: should list slots, found {record.mr!r:.60}. Write them as in "
            "name[Larch Inn], area[harbour]."
        )
    return Table(
        cells=tuple(
            Cell(value=text, row=1, column=column, column_headers=(header,))
            for column, (header, text) in enumerate(filled)
        ),
        rows=tuple(zip(*filled, strict=True)),
        references=record.texts([record.ref]),
        corpus="e2e",
        id=record.gem_id,
    )

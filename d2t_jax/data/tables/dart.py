"""The reader for DART (Nan et al., 2021): its own JSON, and the copies of Hugging Face and GEM."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Any

import pydantic

from d2t_jax.data.json_records import Record, validate
from d2t_jax.data.tables.table import Table
from d2t_jax.data.tables.triples import GemRecord, Triple, as_rows, table_of
from d2t_jax.errors import InputError, or_refusal
from d2t_jax.files import PathLike


class _Annotation(pydantic.BaseModel):
    text: str


class _Record(GemRecord):
    tripleset: list[Triple] = pydantic.Field(min_length=1)
    annotations: Annotated[list[_Annotation] | None, pydantic.BeforeValidator(as_rows)] = None


def parse_tables(found: Iterable[Record], path: PathLike) -> Iterator[Table | InputError]:
    """Yields each record's table, or else its refusal."""
    return (or_refusal(_table, value, where) for value, where in found)


def _table(value: Any, where: str) -> Table:
    record = validate(_Record, value, where)
    texts = record.texts(annotation.text for annotation in record.annotations or ())
    return table_of(record.tripleset, "dart", texts, record.gem_id)

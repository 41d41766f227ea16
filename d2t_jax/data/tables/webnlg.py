"""The reader for WebNLG (Gardent et al., 2017): its XML and JSON, and Hugging Face's and GEM's."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Any
from xml.etree import ElementTree

import pydantic
from pydantic import AliasChoices, AliasPath, Field

from d2t_jax.data.json_records import Record, validate
from d2t_jax.data.tables.table import Table
from d2t_jax.data.tables.triples import GemRecord, Triple, as_rows, table_of
from d2t_jax.errors import InputError, or_refusal
from d2t_jax.files import PathLike


class _Lexicalisation(pydantic.BaseModel):
    text: str = Field(validation_alias=AliasChoices("lex", "text"))
    lang: str | None = None


class _Entry(GemRecord):
    """Each field has its name in WebNLG's own files, then in Hugging Face's copy, then in GEM's."""

    triples: list[Triple] = Field(
        min_length=1,
        validation_alias=AliasChoices(
            "modifiedtripleset", AliasPath("modified_triple_sets", "mtriple_set", 0), "input"
        ),
    )
    lexicalisations: Annotated[list[_Lexicalisation] | None, pydantic.BeforeValidator(as_rows)] = (
        Field(None, validation_alias=AliasChoices("lexicalisations", "lex"))
    )


def parse_tables(found: Iterable[Record], path: PathLike) -> Iterator[Table | InputError]:
    """Yields each entry's table, or else its refusal."""
    for record in found:
        for value, where in _entries(record, path):
            yield or_refusal(_table, value, where)


def _entries(record: Record, path: PathLike) -> Iterator[Record]:
    """Yields the record, or the entries of WebNLG's JSON: `{"entries": [{"1": ENTRY}, ...]}`."""
    entries = record.value.get("entries") if isinstance(record.value, dict) else None
    if not isinstance(entries, list):
        yield record
        return
    for number, entry in enumerate(entries, 1):
        is_numbered = isinstance(entry, dict) and len(entry) == 1 and min(entry).isdecimal()
        yield Record(entry[min(entry)] if is_numbered else entry, f"{path}: entry {number}")


def xml_records(text: str, path: PathLike) -> Iterator[Record]:
    """Yields each entry of an XML file, with the fields that it has in WebNLG's JSON."""
    try:
        root = ElementTree.fromstring(text)
    except ElementTree.ParseError as error:
        raise InputError(f"{path}: not valid XML ({error}). Mend the syntax there.") from error
    for number, entry in enumerate(root.iter("entry"), 1):
        fields = {
            "modifiedtripleset": [x.text for x in entry.findall("modifiedtripleset/mtriple")],
            # The enriched release has each sentence in an element of its own.
            "lexicalisations": [
                {"lex": lex.findtext("text", lex.text or ""), "lang": lex.get("lang")}
                for lex in entry.findall("lex")
            ],
        }
        yield Record(fields, f"{path}: entry {number}")


def _table(value: Any, where: str) -> Table:
    entry = validate(_Entry, value, where)
    written = entry.lexicalisations or []
    # A release in another language keeps the English texts that were translated.
    translated = [each for each in written if each.lang not in (None, "", "en")]
    texts = entry.texts(each.text for each in translated or written)
    triples = [(_plain(subject), name, _plain(value)) for subject, name, value in entry.triples]
    return table_of(triples, "webnlg", texts, entry.gem_id)


def _plain(name: str) -> str:
    """Returns a DBpedia name or literal as a text has it, without underscores or quotes."""
    name = name.replace("_", " ").strip()
    if name.startswith('"') and name.endswith('"'):
        return name[1:-1]
    return name

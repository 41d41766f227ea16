"""The words that tell one cell of a row, from what the schema says of its column."""

import re
from typing import Literal, NamedTuple

from d2t_jax.data.tables.schema import ColumnSchema
from d2t_jax.facts import english, grammar
from d2t_jax.writing.tables import names, yes_or_no

SLOT = "{value}"
_SIZES = {"height": "high", "length": "long", "width": "wide", "depth": "deep"}
_AGENTS = ("by", "to", "in", "from", "at")


class CellPhrase(NamedTuple):
    """Some words for a cell.

    Attributes:
        use: A `predicate` follows the row's name: "weighs 2 kg". A `possession` follows "has":
            "3 goals". An `attribute` follows "its" or "the": "genre is Mystery".
    """

    use: Literal["predicate", "possession", "attribute"]
    words: str


def phrase_of(column: ColumnSchema, value: str, row_noun: str, *, is_past: bool) -> CellPhrase:
    """Returns the words for a cell of a row that has a name. They add no relation of their own."""
    if column.kind == "flag":
        return CellPhrase("predicate", _answer(column, value == "yes", is_past=is_past))
    if column.phrase:
        return CellPhrase("predicate", filled(column.phrase, value))
    if predicate := _event(column, value) or _trait(column, value, row_noun, is_past=is_past):
        return CellPhrase("predicate", predicate)
    if column.kind == "number" and column.role not in ("identifier", "position"):
        return CellPhrase("possession", quantity(column, value))
    return CellPhrase("attribute", attribute(column, value, is_past=is_past))


def attribute(column: ColumnSchema, value: str, *, is_past: bool) -> str:
    """Returns words that follow "the", and suit any cell: "genre is Mystery"."""
    is_quoted = column.kind == "flag" or _is_no_count(column)
    noun = f"{names.quoted(column)} value" if is_quoted else names.noun_of(column)
    value = _without_its_unit(column, value) if names.is_a_count(column) else value
    is_plural = grammar.is_plural(noun) and " per " not in noun
    verb = grammar.be(is_plural=is_plural, is_past=is_past and column.role != "note")
    return f'{noun} {verb} "{value}"' if column.role == "note" else f"{noun} {verb} {value}"


def filled(phrase: str, value: str) -> str:
    """Returns a schema's phrase with a value in it, and its article and its noun made to agree.

    A unit that both give, as "lasts {value} days" and "5 days" do, is said once.
    """
    before, _, after = phrase.partition(SLOT)
    unit = re.match(r" ([^\W\d]+)\b", after)
    if unit and value.endswith((unit[0], f" {grammar.singular(unit[1])}")):
        after = after[unit.end() :]
    if article := re.search(r"\ban? $", before):
        before, value = before[: article.start()], grammar.with_article(value)
    if value == "1" and (noun := re.match(r" ([a-z]+)", after)) and grammar.is_plural(noun[1]):
        after = f" {grammar.singular(noun[1])}{after[noun.end() :]}"
    return before + value + after


def _answer(flag: ColumnSchema, is_yes: bool, *, is_past: bool) -> str:
    if SLOT in flag.phrase:
        return filled(flag.phrase, "yes" if is_yes else "no")
    if flag.phrase:
        return flag.phrase if is_yes else grammar.denied(flag.phrase)
    return yes_or_no.state_of(flag, is_plural=False, is_past=is_past, holds=is_yes)


def _event(column: ColumnSchema, value: str) -> str:
    """Returns "was opened in 1907" or "was directed by Ada Quill", if the header is such words."""
    label = re.sub(r"^(?:year|date) | (?:on|at|in|date|year)$", "", column.name)
    if column.kind == "date" and label in english.EVENTS:
        return f"{english.EVENTS[label]} {grammar.when(value)}"
    if not grammar.is_participle(label.split()[0] if label else ""):
        return ""
    if column.kind == "date" and " " not in label:
        verb = label if label in english.WORDS["intransitives"] else f"was {label}"
        return f"{verb} {grammar.when(value)}"
    if column.kind == "text" and column.name.split()[-1] in _AGENTS:
        return f"was {column.name} {value}"
    return ""


def _trait(column: ColumnSchema, value: str, row_noun: str, *, is_past: bool) -> str:
    """Returns a verb phrase for the few headers that have one whatever the table: "is 9 m high"."""
    name, be = column.name, grammar.be(is_plural=False, is_past=is_past)
    dimension = column.unit.dimension if column.unit else ""
    if column.kind == "number":
        if name == "age":
            return f"{be} {value} old" if dimension == "time" else f"{be} aged {value}"
        if name in _SIZES and dimension == "length":
            is_tall = name == "height" and is_a_person(row_noun)
            return f"{be} {value} {'tall' if is_tall else _SIZES[name]}"
        if name == "weight" and dimension == "mass":
            return f"{'weighed' if is_past else 'weighs'} {value}"
        if name == "price" and column.unit and not is_past and not is_a_person(row_noun):
            return f"costs {value}"
    if column.kind != "text":
        return ""
    if name in ("sex", "gender") and value.lower() in ("male", "female"):
        return f"{be} {value.lower()}"
    if name in english.WORDS["locations"] and row_noun in english.WORDS["sited"]:
        return f"{be} in {value}"
    is_a_group = name in english.WORDS["memberships"] and len(value) > 2 and value[0].isalpha()
    if is_a_group and name not in value.lower():
        return f"{be} in the {value} {name}"
    return ""


def quantity(column: ColumnSchema, value: str) -> str:
    """Returns "3 goals", "sales of 40" or "a price of 4.50"."""
    label = column.name.removeprefix("number of ")
    if _is_no_count(column):
        return f"{names.with_article(f'{names.quoted(column)} value')} of {value}"
    if names.is_a_count(column):
        return grammar.counted_as(_without_its_unit(column, value), label)
    return f"{names.with_article(names.noun_of(column))} of {value}"


def _is_no_count(column: ColumnSchema) -> bool:
    """Returns whether a plural only seems to head a count: 67.8 under "women" is a percentage."""
    is_whole = not column.number_format.decimals
    return names.is_a_count(column) and not is_whole and not names.names_a_measure(column)


def _without_its_unit(count: ColumnSchema, value: str) -> str:
    """Returns "5" for "5 days", since a header such as "days absent" has that word already."""
    return value.split(" ")[0] if count.unit else value


def is_a_person(row_noun: str) -> bool:
    return row_noun.rpartition(" ")[2] in english.WORDS["people"]

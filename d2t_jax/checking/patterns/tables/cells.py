"""Reads what a clause says of one row: each value, with the header that it stands beside."""

import dataclasses

from d2t_jax.checking.outline import Field
from d2t_jax.checking.patterns import UnreadError
from d2t_jax.checking.patterns.tables import topics
from d2t_jax.checking.patterns.tables.clause import Clause, Pairing, Topic
from d2t_jax.checking.patterns.tables.phrase import Phrase
from d2t_jax.checking.statements import Filter, Measure, Relation

_ORDERS: dict[str, Relation] = {"before": "<", "after": ">"}


def read_cells(clause: Clause, row: Topic) -> None:
    """States each value of a clause for the row that `row` names. Its name is already taken."""
    clause.topic = row
    flags = topics.read_flags(clause, clause.phrases)
    negation = clause.take("not")
    count = len(clause.said)
    for field, value, words in flags:
        span = (words[0].start, words[-1].end)
        clause.say(span, Measure("value", field.key, row.where), value)
        clause.pairings.append(Pairing(words[0], field, words))
    for name in list(clause.free("name")):
        _name(clause, name, row)
    for date in list(clause.free("date")):
        field, words = topics.date_field(clause, clause.phrases)
        link = clause.near(date, -1)
        clause.taken.update([date, link] if link.kind in (*_ORDERS, "since") else [date])
        relation = _ORDERS.get(link.kind, "=")
        clause.say(date.span, Measure("value", field.key, row.where), date.value, relation=relation)
        clause.pairings.append(Pairing(date, field, words))
    numbers = list(clause.free("number", "ordinal"))
    for number in numbers:
        _number(clause, number, row, is_alone=len(numbers) == 1)
    topics.take_row_nouns(clause, clause.phrases, row.filters)
    if negation:
        last = clause.said[-1] if len(clause.said) > count else None
        if (
            last is None
            or last.span[0] < negation.start
            or (len(clause.said) > count + 1 and clause.said[-2].span[0] > negation.start)
        ):
            raise UnreadError(negation.text)
        clause.said[-1] = last._replace(statement=dataclasses.replace(last.statement, negated=True))


def _name(clause: Clause, name: Phrase, row: Topic) -> None:
    # A name beside another column's header is said to be that column's.
    others = [
        x
        for x in topics.headers_of(clause, "text")
        if not any(x.headers.keys() & other.names.keys() for other in clause.phrases)
        and not x.is_spare
        and not any(field.is_key for field in x.headers)
    ]
    has_own = any(x.headers.keys() & name.names.keys() for x in clause.free("header"))
    if (
        others
        and not has_own
        and not any(x.is_key for x in name.names)
        and len(others[0].headers) == 1
    ):
        (field,), words, value = others[0].headers, others[:1], min(name.names.values())
        clause.taken.update([name, *words])
    else:
        field, words = topics.name_field(clause, name, clause.phrases)
        value = name.names[field]
    clause.say(name.span, Measure("value", field.key, row.where), value)
    clause.pairings.append(Pairing(name, field, words))


def _number(clause: Clause, number: Phrase, row: Topic, *, is_alone: bool) -> None:
    among = clause.phrases if is_alone else _beside(clause, number)
    field, words = topics.read_measure(clause, among, number.unit)
    is_elliptical = (
        "contrast" in clause.opener
        or clause.has("name", "date")
        or clause.opener[-1:] in (("with",), ("comma",))
    )
    if (
        field is None
        and clause.given.field
        and is_elliptical
        and (number.unit is None or _has_unit(clause.given.field, number))
    ):
        field = clause.given.field
    field = (
        field
        or topics.measure_by_unit(clause.outline, number.unit)
        or _only_measure(clause, number)
    )
    if field is None:
        raise UnreadError(number.text)
    op = topics.read_op(clause, among, field, is_one_row=True)
    if op not in ("", "total"):
        raise UnreadError(op)
    clause.is_ambiguous |= number.is_share and not _has_unit(field, number)
    value = f"-{number.value}" if any(x.is_negative for x in words) else number.value
    if value != number.value and number.relation in ("<", ">", "<=", ">="):
        raise UnreadError(number.text)
    clause.taken.add(number)
    clause.say(number.span, Measure("value", field.key, row.where), value, relation=number.relation)
    clause.pairings.append(Pairing(number, field, words))
    clause.topic = Topic(row.filters, field)
    if "per" in clause.outline.vocabulary.words[field.at] or "unit" in field.measure.name:
        clause.taken.update(clause.free("per", "apiece", "all", among=among))


def _has_unit(field: Field, number: Phrase) -> bool:
    own = field.measure.unit
    return bool(own and number.unit and own.dimension == number.unit.dimension)


def _only_measure(clause: Clause, number: Phrase) -> Field | None:
    """Returns the table's one numeric column, if it has no other and the number has no noun."""
    fields = [x for x in clause.outline.of_kind("number") if not x.is_key]
    return (
        fields[0] if len(fields) == 1 and number.kind == "number" and not number.is_share else None
    )


def _beside(clause: Clause, number: Phrase) -> list[Phrase]:
    """Returns the header's words that touch a number: those after it, or else those before."""
    for step in (1, -1):
        found, phrase = [], clause.near(number, step)
        while phrase.kind in ("header", "of", "harmless") and phrase not in clause.taken:
            found.append(phrase)
            phrase = clause.near(phrase, step)
        if any(x.kind == "header" and not x.is_spare for x in found[: 2 if step > 0 else None]):
            return found
    return []


def named_row(clause: Clause) -> Topic | None:
    """Takes the names and dates that single out a row, if with what is given they do."""
    outline, taken = clause.outline, set(clause.taken)
    keys = [
        x
        for x in clause.free("name")
        if any(f.is_key or (f.measure.role == "name" and not outline.keys) for f in x.names)
    ]
    is_dated = (
        any(x.kind == "date" for x in outline.keys) and not topics.headers_of(clause, "date")[1:]
    )
    other_dates = any(
        not f.is_key
        for x in topics.headers_of(clause, "date")
        for f in x.headers
        if f.kind == "date"
    )
    keys += list(clause.free("date")) if is_dated and not other_dates else []
    keys += [x for x in clause.free("number") if clause.near(x, -1).kind in ("header", "rows")]
    words = [
        x
        for x in clause.free("header", "except")
        if x.kind == "except" or all(f.is_key for f in x.headers)
    ]
    filters: dict[str, Filter] = topics.read_filters(
        clause, sorted([*keys, *words], key=lambda x: x.first)
    )
    topic = Topic(clause.given.within(filters).filters)
    if topics.is_one_row(outline, topic.filters):
        return topic
    clause.taken = taken
    return None

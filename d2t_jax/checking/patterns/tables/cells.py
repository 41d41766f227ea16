"""Reads what a clause says of one row: each value, with the header that it stands beside."""

import dataclasses
from collections.abc import Sequence

from d2t_jax.checking.outline import Field
from d2t_jax.checking.patterns import UnreadError
from d2t_jax.checking.patterns.tables import filters, measures
from d2t_jax.checking.patterns.tables.clause import Clause, Pairing, Topic, span_of
from d2t_jax.checking.patterns.tables.conditions import read_states, signed
from d2t_jax.checking.patterns.tables.nouns import take_row_nouns
from d2t_jax.checking.patterns.tables.phrase import COPULAS, HARMLESS, NOUNS, OPS, SETS, Phrase
from d2t_jax.checking.patterns.tables.topics import read_op
from d2t_jax.checking.statements import Measure, Relation
from d2t_jax.facts.vocabulary import SAME

_ORDERS: dict[str, Relation] = {"before": "<", "after": ">"}


def named_row(clause: Clause) -> Topic | None:
    """Takes the names and dates that single out a row, if with what is given they do."""
    outline, taken = clause.outline, set(clause.taken)
    columns = {x for x in outline.fields if x.is_key or outline.names_each_row(x)}
    keys = [x for x in clause.free("name") if not columns.isdisjoint(x.names)]
    dated = [x for word in clause.free("header") for x in word.fields("date")]
    if any(x.kind == "date" for x in outline.keys) and all(x.is_key for x in dated):
        keys += clause.free("date")
    keys += [x for x in clause.free("number") if filters.label_column(clause, x)]
    keys += [x for x in clause.free("header") if all(field.is_key for field in x.headers)]
    keys += clause.free("except")
    own = filters.read_filters(clause, [x for x in clause.phrases if x in keys])
    row = Topic(clause.given.within(own).filters)
    if filters.is_one_row(outline, row.filters):
        return row
    clause.taken = taken
    return None


def read_cells(clause: Clause, row: Topic) -> None:
    """States each value of a clause for the row that `row` names. Its name is already taken."""
    clause.topic = row
    for state in read_states(clause, clause.phrases):
        cell = Measure("value", state.field.key, row.where)
        clause.say(span_of(state.phrases), cell, str(state.test.value), state.test.test)
        clause.pairings.append(Pairing(state.first, state.field, state.phrases))
    for name in list(clause.free("name")):
        _read_name(clause, name, row)
    for date in list(clause.free("date")):
        _read_date(clause, date, row)
    numbers = list(clause.free("number", "ordinal"))
    for number in numbers:
        _read_number(clause, number, row, clause.phrases if len(numbers) == 1 else None)
    take_row_nouns(clause, clause.phrases, row.filters)
    if negation := clause.take("not"):
        denied = [at for at, x in enumerate(clause.said) if x.span[0] > negation.start]
        if len(denied) != 1:
            raise UnreadError(negation.text)
        said = clause.said[denied[0]]
        statement = dataclasses.replace(said.statement, negated=True)
        clause.said[denied[0]] = said._replace(statement=statement)


def _read_name(clause: Clause, name: Phrase, row: Topic) -> None:
    if header := _header_of_another_column(clause, name):
        (field,), words, value = header.headers, [header], min(name.names.values())
        clause.taken.update([name, header])
    else:
        field, words = filters.name_field(clause, name, clause.phrases)
        value = name.names[field]
    clause.say(name.span, Measure("value", field.key, row.where), value)
    clause.pairings.append(Pairing(name, field, words))


def _header_of_another_column(clause: Clause, name: Phrase) -> Phrase | None:
    """Returns the header in "the destination is Oslo", where Oslo is only ever an origin."""
    named = {field for phrase in clause.phrases for field in phrase.names}
    headers = list(clause.free("header"))
    if any(x.is_key for x in name.names) or any(x.headers.keys() & name.names for x in headers):
        return None
    for header in headers:
        is_of_names = len(header.headers) == 1 and header.strength("text") >= SAME
        is_plain = not header.plain_kind and not any(x.is_key for x in header.headers)
        is_joined = all(x.word in ("the", *COPULAS) for x in clause.between(header, name))
        is_joined = is_joined and header.start < name.start
        if is_of_names and is_plain and is_joined and named.isdisjoint(header.headers):
            return header
    return None


def _read_date(clause: Clause, date: Phrase, row: Topic) -> None:
    field, words = filters.date_field(clause, clause.phrases)
    link = clause.near(date, -1)
    clause.taken.add(date)
    clause.take(*_ORDERS, among=[link])
    # "Alder scored 72 in 2023" may be about an occasion that the table does not have.
    is_an_entity = any(x.measure.role == "name" for x in clause.outline.keys)
    if is_an_entity and field.is_of_the_figures and not field.is_key:
        clause.doubt(clause.has("number"))
    relation = _ORDERS.get(link.kind, "=")
    clause.say(date.span, Measure("value", field.key, row.where), date.value, relation)
    clause.pairings.append(Pairing(date, field, words))


def _read_number(
    clause: Clause, number: Phrase, row: Topic, among: Sequence[Phrase] | None
) -> None:
    """States a number. Its header is `among` some phrases, or else right beside it."""
    among = _beside(clause, number) if among is None else among
    field, words = measures.read_measure(clause, among, number.unit)
    if all(x.is_spare for x in words):
        field = measures.counted_quantity(clause, number) or field
    field = field or _unnamed_field(clause, number)
    is_a_place = number.kind == "ordinal" and clause.near(number, -1).word not in COPULAS
    if field is None or (is_a_place and field.measure.role != "position"):
        raise UnreadError(number.text)
    operations = [x for x in clause.phrases if x.kind in OPS and x in among]
    op = read_op(clause, operations, field, is_of_one_row=True)
    if op not in ("", "total") and not (op == "mean" and field.measure.role != "amount"):
        raise UnreadError(op)
    clause.doubt(number.is_share and not measures.fits(field, number.unit))
    value, relation = signed(clause, number, words)
    if not SETS["tops"].isdisjoint(field.words) and number.word.startswith("up to"):
        relation = "="  # "Up to 4 players" gives the maximum itself.
    clause.taken.add(number)
    if words and clause.near(number, -2) in words:
        clause.take("by", among=[clause.near(number, -1)])  # As in "delayed by 28 minutes".
    if not SETS["prices"].isdisjoint(field.words):
        clause.take("apiece")
    measures.require_the_whole_figure(clause, number, field)
    span = span_of([number, *(x for x in words if x.sign)])
    clause.say(span, Measure("value", field.key, row.where), value, relation)
    clause.pairings.append(Pairing(number, field, words))
    clause.topic = Topic(row.filters, field)


def _unnamed_field(clause: Clause, number: Phrase) -> Field | None:
    """Returns the column of a number that has no header beside it."""
    if number.kind == "ordinal":
        places = [x for x in clause.outline.of_kind("number") if SETS["places"] & {*x.words}]
        clause.take("ranked")
        return places[0] if len(places) == 1 else None
    if clause.near(number, 1).kind in NOUNS and not number.unit:
        return None  # "120 customers" are not the sales.
    given = clause.given.field
    is_in_another_unit = number.unit is not None and clause.outline.of_unit(number.unit)
    if given and given.kind == "number":
        is_the_same = measures.fits(given, number.unit) or not is_in_another_unit
        if is_the_same and not (clause.has("apiece") and given.adds_up):
            return measures.given_measure(clause, clause.given)
    if field := measures.measure_by_unit(clause, number.unit):
        # "Carries 120 kg" is not its weight, though no other column is in kilograms.
        verbs = [x for x in clause.phrases if x.is_verb and x.word not in SETS["plain_verbs"]]
        clause.doubt(bool(verbs))
        return field
    if number.is_share:
        return None
    ages = [x for x in clause.outline.of_kind("number") if x.words == ("age",)]
    if ages and all(x is number or x.kind in (*HARMLESS, "name") for x in clause.phrases):
        clause.doubt()
        return ages[0]  # As in "Ada Quill, 41,".
    return measures.only_measure(clause)


def _beside(clause: Clause, number: Phrase) -> list[Phrase]:
    """Returns the header's words that touch a number: those after it, or else those before."""
    for step in (1, -1):
        found, phrase = [], clause.near(number, step)
        while phrase.kind in ("header", "of", "harmless", "verb", *OPS):
            if phrase in clause.taken and phrase.kind not in HARMLESS:
                break
            found.append(phrase)
            phrase = clause.near(phrase, step)
        if measures.figure_words(clause, found[:2] if step > 0 else found):
            return found
    return []

"""Reads the two ends of a column: its range, and its earliest or latest date."""

import dataclasses
from collections.abc import Sequence

from d2t_jax.checking.patterns import UnreadError
from d2t_jax.checking.patterns.tables import measures, nouns
from d2t_jax.checking.patterns.tables.clause import Clause, Topic
from d2t_jax.checking.patterns.tables.counts import count_of
from d2t_jax.checking.patterns.tables.filters import date_field, is_one_row, label_column
from d2t_jax.checking.patterns.tables.holders import read_holders, say_holders
from d2t_jax.checking.patterns.tables.phrase import Phrase
from d2t_jax.checking.patterns.tables.topics import read_topic
from d2t_jax.checking.stated import as_quantity
from d2t_jax.checking.statements import Filter, Measure


def read_range(clause: Clause) -> bool:
    """Reads "the price ranges from 2 for Twine to 90 for Bench"."""
    word, opening = clause.peek("range"), clause.peek("from", "between")
    if word is None or opening is None:
        return False
    links = clause.free("to" if opening.kind == "from" else "and", among=clause.after(opening))
    closing = next((x for x in links if clause.near(x, 1).kind != "name"), None)
    if closing is None:
        raise UnreadError(word.text)
    parts = (clause.between(opening, closing), clause.after(closing))
    first, second = (clause.take("number", among=part) for part in parts)
    if first is None or second is None:
        raise UnreadError(word.text)
    clause.taken.update([word, opening, closing])
    topic = read_topic(clause, clause.before(opening), second.unit)
    field, _ = measures.read_measure(clause, clause.after(opening), second.unit)
    topic = dataclasses.replace(topic, field=field or topic.field)
    is_rising = _size(first) <= _size(second)
    _read_end(clause, parts[0], first, topic, is_low=is_rising)
    _read_end(clause, parts[1], second, topic, is_low=not is_rising)
    clause.topic = topic
    return True


def _size(number: Phrase) -> float:
    quantity = as_quantity(number.value)
    if quantity is None:
        raise UnreadError(number.text)
    return quantity.number


def _read_end(
    clause: Clause, part: Sequence[Phrase], number: Phrase, topic: Topic, *, is_low: bool
) -> None:
    outline, field = clause.outline, topic.field
    is_its_header = any(field in x.headers for x in clause.phrases if x.kind == "mean")
    if field is None or (topic.op and not is_its_header) or is_one_row(outline, topic.filters):
        raise UnreadError(number.text)
    clause.take("lowest" if is_low else "highest", among=part)
    extreme = Measure("min" if is_low else "max", field.key, topic.where)
    clause.state(number, extreme)
    labels = [x for x in clause.free("number", among=part) if label_column(clause, x)]
    holders = read_holders(clause, [*clause.free("name", "date", among=part), *labels])
    fixed = {**topic.filters, **{x.test.column: x.test for x in holders}}
    # "From 612 in the North to 1,107 in the South" may be of totals.
    clause.doubt(bool(holders) and not (labels or is_one_row(outline, fixed)))
    if not holders and outline.time:
        clause.doubt(not is_one_row(outline, fixed, outline.time.key))
    say_holders(clause, holders, extreme)
    if tie := clause.take("number", among=part):
        read_tied_rows(clause, tie, topic, number)


def read_tied_rows(clause: Clause, count: Phrase, topic: Topic, number: Phrase) -> None:
    """States the count of "0 mm on 838 days": that of the rows which have a number."""
    noun = nouns.noun_after(clause, count)
    if noun is None or topic.field is None or number.relation != "=":
        raise UnreadError(count.text)
    tied = topic.within({"tied": Filter(topic.field.key, number.value)})
    clause.state(count, count_of(clause, noun, tied.filters))


def read_extreme_date(clause: Clause) -> bool:
    """Reads "the earliest launch date is August 5, 2019 for Dot Notebook"."""
    cues = (x for x in clause.free("highest") if any(field.kind == "date" for field in x.senses))
    cue, date = next(cues, None), clause.peek("date")
    if cue is None or date is None or clause.has("number"):
        return False
    clause.taken.update([cue, date])
    field, _ = date_field(clause, clause.phrases)
    names = list(clause.free("name"))
    rows = [x for x in names if any(map(clause.outline.names_each_row, x.names))]
    holders = read_holders(clause, [x for x in names if x in rows or x.start > date.start])
    given = Topic(clause.setting)
    if not holders and is_one_row(clause.outline, clause.given.filters) and clause.head is not cue:
        raise UnreadError(cue.text)
    topic = read_topic(clause, clause.phrases, given=given)
    if topic.field or topic.op:
        raise UnreadError(cue.text)
    extreme = Measure("min" if cue.senses[field] == -1 else "max", field.key, topic.where)
    clause.say(date.span, extreme, date.value)
    say_holders(clause, holders, extreme)
    clause.topic = Topic(topic.filters, field)
    clause.extreme = Topic({}, field)
    return True

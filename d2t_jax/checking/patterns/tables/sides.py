"""Reads the two sides of a comparison: the rows of each, and the measure that they share."""

import dataclasses
from collections.abc import Sequence

from d2t_jax.checking.outline import Field
from d2t_jax.checking.patterns import UnreadError
from d2t_jax.checking.patterns.tables import measures, nouns
from d2t_jax.checking.patterns.tables.clause import Clause, Topic
from d2t_jax.checking.patterns.tables.conditions import as_filters, read_states, the_rest
from d2t_jax.checking.patterns.tables.filters import is_one_row, read_filters, values_of
from d2t_jax.checking.patterns.tables.phrase import SETS, Phrase
from d2t_jax.checking.patterns.tables.topics import counts_rows, read_topic
from d2t_jax.checking.statements import Filter
from d2t_jax.checking.table_records import ROW_NUMBER
from d2t_jax.data.tables.headers import Unit


def read_sides(
    clause: Clause, cue: Phrase, pivot: Phrase | None, unit: Unit | None
) -> tuple[Topic, Topic]:
    """Returns what is compared, and with what."""
    if pivot is None:
        own = read_compared(clause, cue, clause.phrases, unit)
        return implied_sides(clause, cue, own)
    left, right = clause.before(pivot), clause.after(pivot)
    if cue.kind != "same" and (mean := _take_average(clause, right)):
        within = read_filters(clause, right)
        own = read_compared(clause, cue, clause.phrases, unit)
        clause.doubt(len(own.filters) > 1)  # The average may be of those that share a filter.
        whole = Topic({**clause.setting, **within}, own.field, "mean")
        if not is_one_row(clause.outline, own.filters):
            own = dataclasses.replace(own, op="mean")
        return own, dataclasses.replace(whole, op="median") if mean.kind == "median" else whole
    if clause.take("rest", among=right):
        own = read_compared(clause, cue, clause.phrases, unit)
        return own, the_rest(clause, own)
    rivals = _rivals(clause, left, right)
    states = read_states(clause, right) if not rivals else []
    if not (rivals or states):
        return _two_measures(clause, cue, left, right)
    clause.take("total", among=[x for x in right if x.word in SETS["together"]])
    if rivals and rivals[0].is_year_of_a_header:
        clause.taken.update(rivals)
        own = read_compared(clause, cue, clause.phrases, unit)
        return own, dataclasses.replace(own, field=_of_year(clause, own.field, rivals[0].value))
    words = [x for x in clause.free("header", among=right) if nouns.is_a_noun(x)]
    filters = {**as_filters(states), **read_filters(clause, [*rivals, *words])}
    own = read_compared(clause, cue, clause.phrases, unit)
    if ROW_NUMBER in own.filters:
        return own, own.without(ROW_NUMBER).within(filters)
    if filters.keys() <= own.filters.keys():
        return own, own.within(filters)
    # A row is set against a group, or one kind of group against another.
    clause.doubt()
    times = {x.key for x in clause.outline.of_kind("date")}
    if filters.keys() <= times:
        raise UnreadError(pivot.text)
    shared = {
        key: x for key, x in own.filters.items() if key in clause.setting or x.column in times
    }
    return own, Topic({**shared, **filters}, own.field, own.op)


def _take_average(clause: Clause, right: Sequence[Phrase]) -> Phrase | None:
    """Takes the last word of "more than the average"."""
    content = [x for x in right if x.kind not in ("harmless", "whole", "name")]
    if content and content[0].word in ("average", "mean", "median"):
        return clause.take("mean", "median", among=content)
    return None


def _rivals(clause: Clause, left: Sequence[Phrase], right: Sequence[Phrase]) -> list[Phrase]:
    """Returns the values that name the other side. A date that only one side has is of both."""
    values = [x for x in right if x.kind in ("name", "date") or x.is_year_of_a_header]
    values = [x for x in values if x not in clause.taken]
    return [x for x in values if x.is_like(values[0]) or any(map(x.is_like, left))]


def read_compared(clause: Clause, cue: Phrase, among: Sequence[Phrase], unit: Unit | None) -> Topic:
    """Takes the first side: its rows, and the measure that both sides share."""
    quantity = next((x for x in clause.phrases if x.word in ("many", "more", "fewer")), None)
    counted = nouns.noun_after(clause, quantity) if quantity else None
    is_named = bool(measures.figure_words(clause, among) or cue.senses)
    if counted and not is_named:
        if nouns.names_groups(counted, clause.outline):
            raise UnreadError(counted.text)
        clause.taken.add(counted)
        clause.doubt(not counts_rows(clause, counted, is_narrowed=True))
    own = read_topic(clause, among, unit, cue)
    if not is_named and (counted or cue.word.startswith("outnumber")):
        return Topic(own.filters, None, "count")
    if own.field is None and own.op != "count":
        return dataclasses.replace(own, field=measures.only_measure(clause))
    return own


def implied_sides(clause: Clause, cue: Phrase, own: Topic) -> tuple[Topic, Topic]:
    """Returns both sides where no "than" parts them."""
    tests = [x for key, x in own.filters.items() if key == x.column and x.test == "="]
    pairs = [x for x in tests if len(values_of(x)) == 2]
    if cue.kind == "same" and len(pairs) == 1:  # "Alder and Birch had the same sales."
        first, second = ({x.column: Filter(x.column, name)} for x in pairs for name in values_of(x))
        return own.within(first), own.within(second)
    if clause.rival and not clause.has("name", "date"):  # "Is older than Birch but earns more."
        return own, Topic(clause.rival.filters, own.field, own.op)
    fields = {x.key: x for x in clause.outline.of_kind("text") if len(x.names) == 2}
    if len(tests) == 1 and tests[0].column in fields and not pairs and cue.kind != "same":
        # "Men left larger tips" sets them against the only others, unless it means over time.
        clause.doubt(bool(clause.outline.of_kind("date")))
        column = tests[0].column
        return own, own.within({column: dataclasses.replace(tests[0], test="!=")})
    raise UnreadError(cue.text)


def _two_measures(
    clause: Clause, cue: Phrase, left: Sequence[Phrase], right: Sequence[Phrase]
) -> tuple[Topic, Topic]:
    """Reads "Alder had more wins than losses"."""
    field, _ = measures.read_measure(clause, measures.figure_words(clause, right))
    is_named = bool(measures.figure_words(clause, left))
    own = read_topic(clause, clause.phrases, cue=cue)
    if not (is_named and field and own.field) or field.measure.unit != own.field.measure.unit:
        raise UnreadError(cue.text)
    return own, dataclasses.replace(own, field=field)


def year_of(field: Field) -> str:
    """Returns the year in a header such as "Sales 2024"."""
    return next((x for x in field.words if len(x) == 4 and x.isdecimal()), "")


def _of_year(clause: Clause, field: Field | None, year: str) -> Field:
    """Returns the column that is like another, but of a different year."""
    for other in clause.outline.of_kind("number"):
        is_alike = field and set(other.words) - {year} == set(field.words) - {year_of(field)}
        if is_alike and year_of(other) == year:
            return other
    raise UnreadError(year)

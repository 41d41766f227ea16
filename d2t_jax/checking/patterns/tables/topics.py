"""Reads which rows and which measure some phrases mean, and makes the figure of that topic."""

from collections.abc import Sequence

from d2t_jax.checking.outline import Field
from d2t_jax.checking.patterns import UnreadError
from d2t_jax.checking.patterns.tables.clause import Clause, Op, Topic
from d2t_jax.checking.patterns.tables.conditions import as_filters, read_descriptions, read_states
from d2t_jax.checking.patterns.tables.filters import by_period, date_field, is_one_row, read_filters
from d2t_jax.checking.patterns.tables.measures import (
    fits,
    given_measure,
    measure_by_unit,
    read_measure,
)
from d2t_jax.checking.patterns.tables.nouns import (
    is_a_noun,
    kinds_of,
    noun_after,
    period_of,
    take_row_nouns,
)
from d2t_jax.checking.patterns.tables.phrase import NOWHERE, OPS, SETS, Phrase
from d2t_jax.checking.statements import Measure
from d2t_jax.checking.table_records import ROW_NUMBER
from d2t_jax.data.tables.headers import Unit
from d2t_jax.data.tables.schema import MEASURED
from d2t_jax.facts import english

_OPS: dict[str, Op] = {"total": "total", "mean": "mean", "median": "median"}


def read_topic(
    clause: Clause,
    among: Sequence[Phrase],
    unit: Unit | None = None,
    cue: Phrase = NOWHERE,
    given: Topic | None = None,
) -> Topic:
    """Takes all among some phrases that says which rows and which figure are meant."""
    given = clause.given if given is None else given
    filters = as_filters([*read_states(clause, among), *read_descriptions(clause, among)])
    filters = {**given.filters, **filters, **read_filters(clause, among)}
    named, words = read_measure(clause, among, unit, cue)
    field = named or _unnamed_measure(clause, unit, given)
    op = read_op(clause, among, field, is_of_one_row=is_one_row(clause.outline, filters))
    if not named and _take_number_of(clause, among):
        field, op = None, "count"
    elif not op and _says_a_total(clause, words):
        op = "total"
    elif not op and _keeps_the_op(given, field, among):
        op = given.op
    take_row_nouns(clause, among, filters)
    topic = Topic(filters, field, op)
    return topic.without(ROW_NUMBER) if op in ("mean", "median") else topic


def _unnamed_measure(clause: Clause, unit: Unit | None, given: Topic) -> Field | None:
    """Returns the measure of a clause without a header: the last one, or that of its unit."""
    is_another = unit is not None and not (given.field and fits(given.field, unit))
    if is_another and unit and unit.written != "%" and (field := measure_by_unit(clause, unit)):
        return field
    if given.field is None and given.op != "count":
        return measure_by_unit(clause, unit)
    return given_measure(clause, given)


def _take_number_of(clause: Clause, among: Sequence[Phrase]) -> bool:
    """Takes "the number of inspections", where those are rows."""
    for word in among:
        if word.word in ("number", "count") and (noun := noun_after(clause, word)):
            clause.taken.update([word, noun])
            clause.doubt(not counts_rows(clause, noun, is_narrowed=True))
            return True
    return False


def counts_rows(clause: Clause, noun: Phrase, *, is_narrowed: bool) -> bool:
    """Returns whether a noun is surely one for the rows. An order may have several, or a party.

    With `is_narrowed`, the clause says something of its rows that a column settles.
    """
    outline = clause.outline
    if noun.kind == "rows" or any(map(outline.names_each_row, noun.headers)):
        return True
    clause.is_inferred = True
    if outline.has_repeated_codes:
        return False
    if any(x.kind == "date" and len(x.words) > 1 for x in noun.headers):
        return True  # An "inspection date" says that each row is an inspection.
    if not outline.keys:
        return is_narrowed and "things" in (noun.kind, noun.plain_kind) and noun.word != "times"
    # Where the headers have a noun for the rows, another is theirs only if a column is said of it.
    is_named = any(map(outline.names_each_row, outline.keys)) and outline.time is None
    is_described = any(x.kind == "name" or x.fields("flag", "number") for x in clause.after(noun))
    return is_named and is_narrowed and (is_described or clause.near(noun, -1).kind == "name")


def _says_a_total(clause: Clause, words: Sequence[Phrase]) -> bool:
    """Returns whether a measure is said as in "$730 in tips", which is never their mean."""
    return any(
        clause.near(x, -1).word == "in"
        and clause.near(x, -2).kind == "number"
        and english.is_plural_word(x.word)
        for x in words
    )


def _keeps_the_op(given: Topic, field: Field | None, among: Sequence[Phrase]) -> bool:
    """In "averaged 5 goals and 3 assists", the second figure is a mean too."""
    if given.op == "count":
        return field is None
    is_another = field is not given.field and given.field is not None
    return not (is_another and any(x.is_verb for x in among))


def read_op(
    clause: Clause, among: Sequence[Phrase], field: Field | None, *, is_of_one_row: bool
) -> Op:
    """Takes a word such as "average", and returns its operation unless it is part of the header."""
    words = list(clause.free(*OPS, among=among))
    clause.taken.update(words)
    if is_of_one_row or len({x.kind for x in words}) > 1:
        words = [x for x in words if field not in x.headers]
    if len({x.kind for x in words}) > 1:
        raise UnreadError(words[-1].text)
    for word in words:
        noun = clause.near(word, 1)
        is_a_group = is_a_noun(noun) and any(x.measure.role == "category" for x in noun.headers)
        if is_a_group and word.word in ("average", "median"):
            raise UnreadError(noun.text)  # "The average region" is a mean of totals.
    return _OPS[words[0].kind] if words else ""


def figure_of(clause: Clause, topic: Topic, by: str = "") -> Measure:
    """Returns a topic's figure: a row's cell, or else what the words say of its rows.

    Where they say nothing, it is the total of what adds up, and most likely the mean of the rest.
    """
    outline, field = clause.outline, topic.field
    if topic.op == "count":
        return Measure("count", where=topic.where, by=by)
    if field is None:
        raise UnreadError
    if is_one_row(outline, topic.filters, by):
        return Measure("max" if by else "value", field.key, topic.where, by)
    clause.doubt(field.measure.role not in MEASURED)
    if topic.op:
        return Measure(topic.op, field.key, topic.where, by)
    if field.measure.role not in MEASURED:
        raise UnreadError(field.measure.name)
    clause.doubt(_is_a_headcount(field) and clause.has("more", "less"))  # As in "900 more people".
    clause.doubt(not field.adds_up or leaves_the_time_open(clause, topic, by))
    return Measure("total" if field.may_add_up else "mean", field.key, topic.where, by)


def _is_a_headcount(field: Field) -> bool:
    return len(field.words) == 1 and field.words[0] in SETS["headcounts"]


def leaves_the_time_open(clause: Clause, topic: Topic, by: str = "") -> bool:
    """Without a date, "Coal produced 900" may be of all the years or of the last."""
    time = clause.outline.time
    if time is None or clause.has("whole") or by.startswith(time.key):
        return False
    if any(period_of(x, clause.outline) for x in clause.counted):
        return any(x.is_in("reaching") for x in clause.phrases)  # As in "over the five years".
    if clause.outline.keys == [time] and time.grain == "day" and (topic.filters or by):
        return False  # A list of dated payments has no last figure for "Travel".
    return all(test.column != time.key for test in topic.where)


def take_each_group(clause: Clause) -> str:
    """Takes "on every route" or "in each year", and returns the column of those groups."""
    word = clause.peek("all")
    noun = noun_after(clause, word) if word else None
    if word is None or noun is None or clause.has("total"):
        return ""
    if period := period_of(noun, clause.outline):
        column = by_period(date_field(clause, ())[0], period)
    else:
        column = next((x.key for x in kinds_of(noun)), "")
    if column:
        clause.doubt(clause.near(word, -1).word == "across")  # That may mean their total.
        clause.taken.update([word, noun])
    return column


def total_of(topic: Topic) -> Measure:
    """Returns the total of a topic's measure, or the count of its rows if it has none."""
    if topic.op == "count" or topic.field is None:
        return Measure("count", where=topic.where)
    return Measure("total", topic.field.key, topic.where)

"""Reads a figure of several rows: a total, a mean, a median, or a rate."""

import dataclasses

from d2t_jax.checking.patterns import UnreadError
from d2t_jax.checking.patterns.tables import measures, nouns
from d2t_jax.checking.patterns.tables.clause import Clause, Topic, span_of
from d2t_jax.checking.patterns.tables.conditions import as_filters, read_conditions, signed
from d2t_jax.checking.patterns.tables.filters import (
    by_period,
    date_field,
    free_figures,
    is_one_row,
    read_filters,
    values_of,
)
from d2t_jax.checking.patterns.tables.phrase import BOUNDS, NOUNS, Phrase
from d2t_jax.checking.patterns.tables.topics import (
    counts_rows,
    figure_of,
    leaves_the_time_open,
    read_topic,
    total_of,
)
from d2t_jax.checking.statements import Across, Arithmetic, Figure, Filter, Measure
from d2t_jax.facts.vocabulary import SAME


def read_amount(clause: Clause) -> None:
    """Reads "the South sold 1,107 units" and "bills averaged $20.80"."""
    numbers = free_figures(clause)
    if not numbers:
        _read_listed_rows(clause)
        return
    number = numbers[-1]
    clause.taken.add(number)
    per, divisor = _take_divisor(clause)
    topic = read_topic(clause, clause.phrases, number.unit)
    if not _is_named(clause, topic) and (field := measures.counted_quantity(clause, number)):
        topic = Topic(topic.filters, field, "" if topic.op == "count" else topic.op)
    words = [x for x in clause.phrases if topic.field in x.headers and x.kind == "header"]
    if _lacks_a_measure(clause, topic, number):
        field = measures.only_measure(clause) or measures.likeliest_amount(clause)
        topic = Topic(topic.filters, field, "" if topic.op == "count" else topic.op)
    if topic.field:
        measures.require_the_whole_figure(clause, number, topic.field)
    _require_a_measure(clause, topic, number, is_named=bool(words))
    value, relation = signed(clause, number, words)
    clause.topic = topic
    if per and divisor:
        clause.taken.discard(divisor)
        clause.say(number.span, _rate(clause, topic, divisor), value, relation)
        return
    negated = clause.take("not") is not None
    if column := _spread_column(clause, topic, number):
        each = figure_of(clause, topic, column)
        clause.say(number.span, each, value, relation, negated=negated, quantifier="all")
        return
    if topic.op == "mean":
        clause.take_all("apiece", "all")
    time = clause.outline.time
    if clause.has_word("never") and time and is_one_row(clause.outline, topic.filters, time.key):
        each = figure_of(clause, topic, time.key)
        clause.say(number.span, each, value, relation, quantifier="none")
        return
    figure = figure_of(clause, topic)
    if not topic.op:
        _require_all_rows_together(clause, topic, figure, number)
    clause.say(number.span, figure, value, relation, negated=negated)


def _require_all_rows_together(
    clause: Clause, topic: Topic, figure: Measure, number: Phrase
) -> None:
    """Without a word such as "total", a figure may be said of each row, or of just one."""
    may_be_each = nouns.has_a_bare_plural(clause) or leaves_the_time_open(clause, topic)
    is_of_events = not any(x.measure.role == "name" for x in clause.outline.keys)
    is_a_bound = number.relation in BOUNDS or clause.has("not")
    if nouns.says_one_of_several(clause) or clause.has_word("never"):
        raise UnreadError(number.text)
    if is_a_bound and (may_be_each or figure.op == "mean"):
        raise UnreadError(number.text)
    if number.unit and not _is_named(clause, topic):
        clause.doubt(any(_may_mean_another(x, topic) for x in clause.phrases if x.is_verb))
    is_small = len(number.value) < 3 or is_of_events
    clause.doubt(nouns.has_a_bare_plural(clause) and is_small)


def _may_mean_another(verb: Phrase, topic: Topic) -> bool:
    """Neither "chairs went for $200" nor "the West spent $300" need be about the revenue."""
    is_neutral = verb.is_in("echoing") or verb.is_in("amounting") or topic.field in verb.headers
    return verb.is_in("pricing") or not is_neutral


def _is_named(clause: Clause, topic: Topic) -> bool:
    return any(topic.field in x.headers and not x.is_spare for x in clause.phrases)


def _lacks_a_measure(clause: Clause, topic: Topic, number: Phrase) -> bool:
    """Returns whether an exact figure has no measure. A wrong guess at one will not fit it."""
    is_exact = number.relation == "=" and not number.is_share
    is_telling = len(number.value) > 2 or len(clause.outline.of_kind("number")) == 1
    is_no_count = topic.op != "count" or not number.is_count
    return topic.field is None and is_exact and is_telling and is_no_count


def _require_a_measure(clause: Clause, topic: Topic, number: Phrase, *, is_named: bool) -> None:
    """Refuses a number that is of something else than the measure which the clause took over."""
    if topic.op == "count":
        if number.unit or not number.is_count:
            raise UnreadError(number.text)
    elif not is_named and clause.near(number, 1).kind in NOUNS and not number.unit:
        raise UnreadError(number.text)
    elif topic.field and number.is_share:
        if not is_named and not topic.field.is_percent:
            raise UnreadError(number.text)
        clause.doubt(not topic.field.is_percent)


def _take_divisor(clause: Clause) -> tuple[Phrase | None, Phrase | None]:
    """Takes "per visit", or the "monthly" of a mean, unless a header has those words."""
    if grain := clause.take("grain"):
        return grain, grain
    per = clause.peek("per")
    divisor = clause.near(per, 1) if per else None
    if per is None or divisor is None or divisor.kind not in (*NOUNS, "header"):
        return None, None
    others = [x for x in clause.free("header") if x is not divisor and x.fields("number")]
    others = [x for x in others if not clause.just_before(x).is_a_modifier]
    is_in_a_header = any(not x.headers.keys().isdisjoint(divisor.fields("number")) for x in others)
    is_a_measure = divisor.strength("number") >= SAME and bool(others)
    if is_in_a_header or (not nouns.is_a_noun(divisor) and not is_a_measure):
        return None, None
    clause.taken.update([per, divisor])
    return per, divisor


def _rate(clause: Clause, topic: Topic, divisor: Phrase) -> Figure:
    """Returns a topic's figure for each of what a noun names: a row, a group or a period."""
    outline, field = clause.outline, topic.field
    if topic.op in ("total", "median") and divisor.kind != "header":
        raise UnreadError(divisor.text)
    if below := measures.read_measure(clause, measures.figure_words(clause, [divisor]))[0]:
        # Of several rows, it may also be the mean of their own rates.
        clause.doubt(not is_one_row(outline, topic.filters))
        return Arithmetic("ratio", total_of(topic), total_of(Topic(topic.filters, below)))
    clause.taken.add(divisor)
    if divisor.kind == "grain" and topic.op != "mean":
        raise UnreadError(divisor.text)
    group = next((x.key for x in nouns.kinds_of(divisor)), "")
    period = divisor.value if divisor.kind == "grain" else nouns.period_of(divisor, outline)
    if period:
        group = by_period(date_field(clause, ())[0], period)
    elif divisor.kind == "period":
        raise UnreadError(divisor.text)
    if group and not is_one_row(outline, topic.filters, group):
        if field and not field.may_add_up:
            raise UnreadError(divisor.text)
        clause.doubt(bool(period) and outline.time is None)  # Some periods may have no row.
        return Across("average", dataclasses.replace(total_of(topic), by=group))
    if field is None or is_one_row(outline, topic.filters):
        raise UnreadError(divisor.text)
    clause.doubt(not (group or counts_rows(clause, divisor, is_narrowed=topic.op == "mean")))
    clause.topic = dataclasses.replace(topic, op="mean")
    return Measure("mean", field.key, topic.where)


def _spread_column(clause: Clause, topic: Topic, number: Phrase) -> str:
    """Returns the column of "Alder and Birch", if a figure is said of each of them."""
    lists = [x for key, x in topic.filters.items() if key == x.column and len(values_of(x)) > 1]
    lists = [x for x in lists if x.test == "="]
    if not lists:
        return ""
    if clause.take("both", "apiece", "all"):
        return lists[0].column
    if clause.has("total") or clause.given.op == "total":
        return ""
    clause.doubt()
    is_a_level = topic.field is not None and not (topic.field.may_add_up or topic.op)
    return lists[0].column if number.relation in BOUNDS or is_a_level else ""


def _read_listed_rows(clause: Clause) -> None:
    """Reads "Alder and Birch are both in the North"."""
    conditions = read_conditions(clause, clause.phrases)
    if len(conditions) != 2 or not clause.outline.names_each_row(conditions[0].field):
        raise UnreadError
    rows, said = conditions
    if not isinstance(said.test.value, str) or rows.test.test != "=":
        raise UnreadError
    clause.take("both", "all")
    clause.topic = Topic(as_filters([rows]))
    nouns.take_row_nouns(clause, clause.phrases, as_filters(conditions))
    cells = Measure("value", said.field.key, (rows.test,), rows.field.key)
    clause.say(span_of(said.phrases), cells, said.test.value, said.test.test, quantifier="all")


def read_respectively(clause: Clause) -> bool:
    """Reads "Alder and Birch sold 120 and 300, respectively"."""
    if not (word := clause.take("respectively")):
        return False
    numbers = free_figures(clause)
    values = list(clause.free("name", "date"))
    lists = ([y for y in values if y.is_like(x)] for x in values)
    listed = next((x for x in lists if len(x) == len(numbers)), None)
    if not listed:
        raise UnreadError(word.text)
    owners: list[dict[str, Filter]] = [read_filters(clause, [value]) for value in listed]
    clause.taken.update(numbers)
    topic = read_topic(clause, clause.phrases, numbers[-1].unit)
    nouns.take_row_nouns(clause, clause.phrases, owners[0])
    if any(x.sign < 0 for x in clause.phrases):
        raise UnreadError(word.text)
    for owner, number in zip(owners, numbers, strict=True):
        clause.state(number, figure_of(clause, topic.within(owner)))
    return True

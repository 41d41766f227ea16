"""Reads what a change may say beside its two ends: a peak, every step, or the largest rise."""

from collections.abc import Sequence

from d2t_jax.checking.outline import Field
from d2t_jax.checking.patterns import UnreadError
from d2t_jax.checking.patterns.tables.clause import Clause, Topic, span_of
from d2t_jax.checking.patterns.tables.filters import (
    by_period,
    date_field,
)
from d2t_jax.checking.patterns.tables.holders import holder_of
from d2t_jax.checking.patterns.tables.phrase import Phrase
from d2t_jax.checking.patterns.tables.topics import figure_of
from d2t_jax.checking.statements import Across, Arithmetic, Filter


def time_field(clause: Clause) -> Field:
    """Returns the column of the dates or periods between which a figure moves."""
    time = clause.outline.time
    return time if time and time.is_period else date_field(clause, ())[0]


def time_or_count_field(clause: Clause) -> Field:
    """Returns the same, or a column that numbers the periods, as in "week 3"."""
    outline = clause.outline
    numbered = [x for x in outline.keys if x.kind == "number" and x.measure.is_period]
    return numbered[0] if len(numbered) == 1 and outline.time is None else time_field(clause)


def take_turn(clause: Clause, numbers: Sequence[Phrase]) -> tuple[Phrase | None, Phrase | None]:
    """Takes the "peak" of "to a peak of 430", and returns it with that number."""
    for number in numbers:
        word = clause.near(number, -2 if clause.near(number, -1).kind == "of" else -1)
        if word.word in ("peak", "high of", "low of") and clause.near(word, -1).kind == "to":
            clause.taken.add(word)
            return word, number
    return None, None


def take_largest(clause: Clause, cue: Phrase) -> Phrase | None:
    """Takes the first word of "largest rise"."""
    word = clause.just_before(cue)
    if word.word not in ("largest", "biggest", "greatest") or cue.kind == "multiplied":
        return None
    clause.taken.add(word)
    return word


def _period_of(clause: Clause, topic: Topic) -> tuple[str, str]:
    """Returns the one time that a topic is about, and the column that groups rows by its like."""
    field = time_or_count_field(clause)
    test = topic.filters.get(field.key)
    if test is None or not isinstance(test.value, str):
        raise UnreadError
    return test.value, holder_of(clause, clause.head, test).by


def take_grain(clause: Clause, before: Topic, after: Topic) -> bool:
    """Takes the "annual" of "annual sales rose from 2001 to 2002", where the rows are finer."""
    word = clause.peek("grain")
    if word is None or after.op or not (after.field and after.field.adds_up):
        return False
    column = by_period(time_field(clause), word.value)
    if any(_period_of(clause, x)[1] != column for x in (before, after)):
        return False
    clause.taken.add(word)
    return True


def say_turn(clause: Clause, word: Phrase, topic: Topic) -> None:
    """States that a topic's time is that of the highest figure, or of the lowest."""
    time, by = _period_of(clause, topic)
    over = figure_of(clause, topic.without(time_or_count_field(clause).key), by)
    clause.say(word.span, Across("top" if word.kind == "highest" else "bottom", over), time)
    clause.doubt_the_last()  # It may be the peak of only some of the periods.


def say_largest(clause: Clause, word: Phrase, cue: Phrase, before: Topic, after: Topic) -> None:
    """States that no other of its kind rose, or fell, by as much as the clause's subject."""
    names = [x for x in clause.before(word) if x.kind == "name" and not x.is_time]
    tests = [after.filters.get(x.key) for name in names for x in name.names]
    if len(tests) != 1 or tests[0] is None or not isinstance(tests[0].value, str):
        raise UnreadError(word.text)
    by = tests[0].column
    first, last = (figure_of(clause, x.without(by), by) for x in (before, after))
    best = Across("top" if cue.kind == "rise" else "bottom", Arithmetic("difference", last, first))
    clause.say(span_of([names[0], word]), best, tests[0].value)
    clause.doubt_the_last()  # It may be the largest in proportion.


def say_steps_between(
    clause: Clause, cue: Phrase, step: Phrase, before: Topic, after: Topic
) -> None:
    """States the steps of "rose every year, from 5 in 2001 to 9 in 2004"."""
    field = time_field(clause)
    first, _ = _period_of(clause, before)
    last, by = _period_of(clause, after)
    if field.kind != "date" or by != by_period(field, length_of(field, step)):
        raise UnreadError(step.text)
    span = {field.key: Filter(field.key, first, ">="), "until": Filter(field.key, last, "<=")}
    steps = Across("step", figure_of(clause, after.within(span), by))
    clause.say(step.span, steps, "0", "<" if cue.kind == "fall" else ">", quantifier="all")


def length_of(field: Field, step: Phrase) -> str:
    """Returns "year" for "every year", if the table's times can be taken so."""
    period = next(x for x in ("year", "quarter", "month", "day") if x in step.word)
    if period not in (field.words if field.is_period else ("year", "month", "day")):
        raise UnreadError(step.text)
    return period

"""Reads how a figure moved over time."""

import calendar
import dataclasses
from collections.abc import Sequence

from d2t_jax.checking.outline import Field
from d2t_jax.checking.patterns import UnreadError
from d2t_jax.checking.patterns.tables import courses, measures
from d2t_jax.checking.patterns.tables.clause import Clause, Topic, span_of
from d2t_jax.checking.patterns.tables.comparisons import say_multiple, say_size
from d2t_jax.checking.patterns.tables.courses import time_field
from d2t_jax.checking.patterns.tables.filters import (
    by_period,
    free_figures,
    label_column,
    read_filters,
    values_of,
)
from d2t_jax.checking.patterns.tables.phrase import CHANGES, NOWHERE, Phrase
from d2t_jax.checking.patterns.tables.sides import year_of
from d2t_jax.checking.patterns.tables.topics import figure_of, read_topic, take_each_group
from d2t_jax.checking.stated import as_date
from d2t_jax.checking.statements import Across, Filter, Relation
from d2t_jax.data.tables.headers import Unit


def read_change(clause: Clause) -> bool:
    """Reads "sales rose 12% from 2001 to 2002", "fell from 900 to 700" and "grew every year"."""
    if not (cue := clause.take(*CHANGES)):
        return False
    negated = clause.take("not") is not None
    relation: Relation = "<" if cue.kind == "fall" else ">"
    step, numbers = clause.take("each_step"), free_figures(clause)
    if step and (negated or cue.kind == "multiplied"):
        raise UnreadError(cue.text)
    if step and not numbers:
        _say_steps(clause, cue, step, relation)
        return True
    start = next((x for x in numbers if clause.near(x, -1).kind == "from"), None)
    end = next((x for x in numbers if clause.near(x, -1).kind == "to"), None)
    turn = None
    if end is None:
        turn, end = courses.take_turn(clause, numbers)
    largest = courses.take_largest(clause, cue)
    sizes = [x for x in numbers if x not in (start, end)]
    if (step and sizes) or (largest and negated):
        raise UnreadError(cue.text)
    if any(
        x.is_count and x.start < cue.start and clause.just_after(x).fields("text") for x in sizes
    ):
        raise UnreadError(cue.text)  # In "six towns grew", six is not by how much.
    times = cue if cue.kind == "multiplied" else clause.take("times")
    if len(sizes) > 1 or (negated and (numbers or times)) or (times and cue.kind == "fall"):
        raise UnreadError(cue.text)
    clause.taken.update(numbers)
    clause.take_all("from", "to", "by", "between")
    unit = next((x.unit for x in numbers if not x.is_share or x in (start, end)), None)
    by = take_each_group(clause)
    before, after = _two_times(clause, unit, has_a_start=start is not None)
    if any(x.sign < 0 for x in clause.phrases):
        raise UnreadError(cue.text)
    if courses.take_grain(clause, before, after):
        before, after = (dataclasses.replace(x, op="total") for x in (before, after))
    by = by or _listed_column(clause, after)
    first, last = figure_of(clause, before, by), figure_of(clause, after, by)
    clause.topic, clause.rival = after, before
    if by:
        if numbers or times or negated:
            raise UnreadError(cue.text)
        clause.say(cue.span, last, first, relation, quantifier="all")
    elif times:
        say_multiple(clause, times, last, first)
    else:
        clause.say(cue.span, last, first, relation, negated=negated)
    if start:
        clause.state(start, first)
    if end:
        clause.state(end, last)
    if sizes:
        say_size(clause, sizes[0], first, last)
    if step:
        courses.say_steps_between(clause, cue, step, before, after)
    if turn:
        courses.say_turn(clause, turn, after)
    if largest:
        courses.say_largest(clause, largest, cue, before, after)
    return True


def _listed_column(clause: Clause, topic: Topic) -> str:
    """Returns the column of "Coal and Wind", each of which is said to have moved."""
    lists = [x for x in topic.where if x.test == "=" and len(values_of(x)) > 1]
    if not lists or clause.has("total"):
        return ""
    clause.take("both")
    return lists[0].column


def _two_times(clause: Clause, unit: Unit | None, *, has_a_start: bool) -> tuple[Topic, Topic]:
    """Returns a topic at the earlier of two times, and at the later."""
    if any(map(year_of, clause.outline.of_kind("number"))) and not clause.has("date"):
        return _in_two_columns(clause)
    if clause.rival and not clause.has("date", "name", "since_last", "header"):
        return clause.rival, clause.given  # As in ", a fifteen-fold increase".
    field = courses.time_or_count_field(clause)
    phrases = [x for x in clause.free("date", "name") if x.is_time]
    links = [clause.near(x, -1) for x in phrases]
    if field.kind == "number" and not phrases:  # As in "from 5 in week 1 to 9 in week 8".
        phrases = [x for x in clause.free("number") if label_column(clause, x) == field.key]
        links = [clause.near(x, -2) for x in phrases]
        clause.taken.update(clause.near(x, -1) for x in phrases)
    clause.taken.update(phrases)
    if any(x.kind in ("and", "comma") for x in links) and not clause.has("between"):
        raise UnreadError  # "Rose in 2021 and 2023" is two changes.
    times = [x.names.get(field) or x.value for x in phrases]
    topic = read_topic(clause, clause.phrases, unit)
    if len(times) < 2:
        link = links[0] if links else NOWHERE
        times = _completed(clause, field, times, link, has_a_start=has_a_start)
    if len(times) != 2 or not all(times):
        raise UnreadError
    ordered = sorted(times, key=lambda x: _order(field, x))
    is_a_span = len(links) == 2 and links[0].kind in ("from", "between")
    if is_a_span and ordered != times:
        raise UnreadError  # "From November to February" runs into another year.
    earlier, later = (topic.within({field.key: Filter(field.key, x)}) for x in ordered)
    return earlier, later


def _completed(
    clause: Clause, field: Field, times: list[str], link: Phrase, *, has_a_start: bool
) -> list[str]:
    """Returns a clause's times with those that it leaves unsaid. `link` stands before its own."""
    is_since_last = clause.take("since_last") is not None
    given = clause.given.filters.get(field.key)
    known = given.value if given and given.test == "=" and isinstance(given.value, str) else ""
    if known and not times:
        times = [known]
    elif known and known not in times and not is_since_last:
        if has_a_start or link.word in ("from", "on", "since"):
            clause.take("since", among=[link])
            return [*times, known]  # As in "was 9 in 2003, up from 5 in 2001".
        if link.word == "in" and clause.has_word("then", "to"):
            clause.doubt(not clause.has("to"))
            return [*times, known]  # As in "peaked in 2002 and then fell to 290 in 2003".
    if times and link.word in ("in", "") and (is_since_last or not has_a_start):
        clause.doubt(bool(known) and not is_since_last)
        return [*times, _time_before(field, times[0])]
    return times


def _order(field: Field, time: str) -> float:
    if field.kind == "number" and time.isdecimal():
        return int(time)
    if field.is_period:
        if time not in field.names:
            raise UnreadError(time)  # It is a date of another column.
        return list(field.names).index(time)
    date = as_date(time)
    if date is None:
        raise UnreadError(time)
    return date.number


def _time_before(field: Field, time: str) -> str:
    """Returns the year, month or named period before one, or "" if that is not known."""
    if field.kind == "number":
        return ""
    if field.is_period:
        at = int(_order(field, time))
        return list(field.names)[at - 1] if at else ""
    date = as_date(time)
    if date is None or date.day or date.month == 1:
        return ""
    if not date.month:
        return str(date.year - 1)
    month = calendar.month_name[date.month - 1]
    return f"{month} {date.year}" if date.year else month


def _in_two_columns(clause: Clause) -> tuple[Topic, Topic]:
    """Returns the same for a table with a column for each year, such as "Sales 2023"."""
    years = [x for x in clause.phrases if x.is_year_of_a_header]
    words = [x for x in measures.figure_words(clause) if x not in years]
    fields = [x for x in clause.outline.of_kind("number") if year_of(x)]
    fields = sorted((x for x in fields if all(x in word.headers for word in words)), key=year_of)
    named = [x for x in fields if year_of(x) in {year.value for year in years}]
    if len(years) == 2:
        fields = named
    # "Rose in 2023" is a change from a year that the table lacks, if 2023 is its first.
    is_in_the_first = named == fields[:1] and any(clause.near(x, -1).word == "in" for x in years)
    if len(fields) != 2 or len(named) != len(years) or is_in_the_first:
        raise UnreadError
    spare = [x for x in clause.free("header") if all(field in x.headers for field in fields)]
    clause.taken.update([*words, *spare, *years])
    clause.take("since_last")
    topic = read_topic(clause, clause.phrases)
    return dataclasses.replace(topic, field=fields[0]), dataclasses.replace(topic, field=fields[1])


def _say_steps(clause: Clause, cue: Phrase, step: Phrase, relation: Relation) -> None:
    """States that a figure rose, or fell, from each period to the next."""
    field = time_field(clause)
    period = courses.length_of(field, step)
    clause.take("grain", among=[x for x in clause.phrases if x.value == period])
    after = [x for x in clause.free("date") if clause.near(x, -1).kind == "after"]
    filters = read_filters(clause, after)
    # The first step "after 2020" is from 2020 itself.
    filters = {key: dataclasses.replace(x, test=">=") for key, x in filters.items()}
    topic = read_topic(clause, clause.phrases).within(filters)
    if (test := topic.filters.get(field.key)) and test.test == "=" and not clause.has("date"):
        raise UnreadError(step.text)
    is_of_several = _listed_column(clause, topic.without(f"{field.key} span"))
    if is_of_several or any(x.sign < 0 for x in clause.phrases):
        raise UnreadError(cue.text)
    steps = Across("step", figure_of(clause, topic, by_period(field, period)))
    clause.say(span_of([cue, step]), steps, "0", relation, quantifier="all")
    clause.topic = topic


def read_overtaking(clause: Clause) -> bool:
    """Reads "Wind overtook Coal in 2009": it was ahead then, and not in the period before."""
    if not (cue := clause.take("overtook")):
        return False
    field = time_field(clause)
    times = [x for x in clause.free("date", "name") if x.is_time]
    if len(times) != 1 or clause.near(times[0], -1).word != "in":
        raise UnreadError(cue.text)
    clause.taken.add(times[0])
    time = times[0].names.get(field) or times[0].value
    rival = read_filters(clause, list(clause.free("name", among=clause.after(cue))))
    own = read_topic(clause, clause.phrases)
    own = dataclasses.replace(own, field=own.field or measures.only_measure(clause))
    earlier = _time_before(field, time)
    if not (rival and earlier) or not rival.keys() <= own.filters.keys():
        raise UnreadError(cue.text)
    claims: Sequence[tuple[Phrase, str, Relation]] = [(times[0], time, ">"), (cue, earlier, "<=")]
    for phrase, when, relation in claims:
        then = own.within({field.key: Filter(field.key, when)})
        figures = figure_of(clause, then), figure_of(clause, then.within(rival))
        clause.say(phrase.span, *figures, relation)
    clause.topic = own.within({field.key: Filter(field.key, time)})
    return True

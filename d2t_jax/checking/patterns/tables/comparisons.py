"""Reads one figure against another: of two sets of rows, or of one at two times."""

import dataclasses
from collections.abc import Sequence

from d2t_jax.checking.outline import Field
from d2t_jax.checking.patterns import UnreadError
from d2t_jax.checking.patterns.tables import topics
from d2t_jax.checking.patterns.tables.clause import NOWHERE, Clause, Topic
from d2t_jax.checking.patterns.tables.phrase import Phrase
from d2t_jax.checking.stated import as_date
from d2t_jax.checking.statements import Across, Arithmetic, Figure, Filter, Measure
from d2t_jax.checking.table_records import ROW_NUMBER
from d2t_jax.facts import english

_COMPARING = ("more", "less", "outdid", "trailed")


def read_comparison(clause: Clause) -> bool:
    """Reads "Alder sold 285 more units than Birch" and "twice as much as Birch"."""
    times = next(clause.free("times"), None)
    if not (cue := next(clause.free(*_COMPARING), None) or times):
        return False
    if cue.kind in ("outdid", "trailed"):
        pivot: Phrase | None = cue
    else:
        links = [
            x for x in clause.after(cue) if x.kind == "than" or (times and x.text in ("as", "of"))
        ]
        pivot = next((x for x in links if x.kind == "than"), links[-1] if links else None)
    if pivot is None:
        raise UnreadError(cue.text)
    clause.taken.update([cue, pivot, *([times] if times else [])])
    clause.taken.update(x for x in clause.phrases if times and x.text == "many")
    size = next(clause.free("number"), None)
    if size and not (clause.near(size, -1).kind == "by" or size.first < cue.first):
        raise UnreadError(size.text)
    clause.taken.update(x for x in clause.free("by") if size and clause.near(x, 1) is size)
    unit = size.unit if size and not size.is_share else None
    own, other = _sides(clause, cue, pivot, unit)
    is_less = (cue.kind in ("less", "trailed")) != (
        not cue.is_spare and cue.senses.get(own.field) == -1
    )  # type: ignore[arg-type]
    negated = clause.take("not") is not None
    clause.topic = own
    if other is None:
        _above_all(clause, cue, own, is_less=is_less, negated=negated)
        return True
    first, second = topics.figure_of(clause, own), topics.figure_of(clause, other)
    if first == second:
        raise UnreadError(cue.text)
    if times:
        _say_multiple(clause, times, Arithmetic("ratio", first, second), is_less=is_less or negated)
        return True
    clause.say(cue.span, first, other=second, relation="<" if is_less else ">", negated=negated)
    if size:
        _say_size(clause, size, second, first, is_fall=is_less)
    return True


def _sides(clause: Clause, cue: Phrase, pivot: Phrase, unit: object) -> tuple[Topic, Topic | None]:
    """Returns what is compared, and with what. The second is None for "any other"."""
    left, right = clause.before(pivot), clause.after(pivot)
    rivals = [
        x
        for x in right
        if x.kind in ("name", "date", "anyone") or (x.value.isdecimal() and x.kind == "header")
    ]
    if not rivals:
        raise UnreadError(pivot.text)
    is_alike = [
        x
        for x in rivals
        if x is rivals[0] or _is_like(x, rivals[0]) or any(_is_like(x, y) for y in left)
    ]
    shared = [
        x for x in right if x not in is_alike and not (x.kind == "total" and len(is_alike) > 1)
    ]
    counted = clause.near(cue, 1)
    own = topics.read_topic(clause, [*left, *shared], unit, cue)  # type: ignore[arg-type]
    if counted.kind in ("rows", "things"):
        own = Topic(own.filters, None, "count")
        clause.is_ambiguous |= counted.kind == "things"
    elif own.field is None and cue.kind == "outdid" and cue.text.startswith("outnumber"):
        own = Topic(own.filters, None, "count")
    elif (
        own.field is None
        and len(fields := [x for x in clause.outline.of_kind("number") if not x.is_key]) == 1
    ):
        own = dataclasses.replace(own, field=fields[0])
    if own.field and cue.text in (
        "beat",
        "beats",
        "ahead of",
        "topped",
        "stronger",
        "weaker",
        "trailed",
    ):
        words = map(english.stem, clause.outline.vocabulary.words[own.field.at])
        clause.is_ambiguous |= not english.WORDS["unwanted"].isdisjoint(words)
    if clause.take("anyone"):
        clause.taken.update(
            x
            for x in clause.free("header", among=right)
            if any(f.key in own.filters for f in x.headers)
        )
        return own, None
    if is_alike[0].kind == "header":
        clause.taken.update(is_alike)
        return own, dataclasses.replace(own, field=_of_year(clause, own.field, is_alike[0].value))
    filters = topics.read_filters(clause, [*is_alike, *clause.free("header", among=right)])
    clause.take("total")
    other = own.without(ROW_NUMBER) if any(x.kind == "name" for x in is_alike) else own
    if not filters.keys() <= own.filters.keys() and ROW_NUMBER not in own.filters:
        # A row against a group, or one kind of group against another.
        other = Topic(
            {k: x for k, x in own.filters.items() if k in clause.given.filters}, own.field, own.op
        )
        clause.is_ambiguous = True
    return own, other.within(filters)


def _is_like(first: Phrase, second: Phrase) -> bool:
    return first.kind == second.kind == "date" or bool(first.names.keys() & second.names.keys())


def _above_all(clause: Clause, cue: Phrase, topic: Topic, *, is_less: bool, negated: bool) -> None:
    tests = [x for x in topic.where if x.test == "=" and isinstance(x.value, str)]
    if len(tests) != 1:
        raise UnreadError(cue.text)
    over = topics.figure_of(clause, topic.without(tests[0].column), tests[0].column)
    clause.say(
        cue.span, Across("bottom" if is_less else "top", over), str(tests[0].value), negated=negated
    )


def _say_multiple(clause: Clause, times: Phrase, ratio: Figure, *, is_less: bool) -> None:
    if is_less:
        raise UnreadError(times.text)
    relation = "about" if times.relation == "=" and "." not in times.value else times.relation
    clause.say(times.span, ratio, times.value, relation=relation)


def _say_size(
    clause: Clause, size: Phrase, before: Measure, after: Measure, *, is_fall: bool
) -> None:
    """States by how much one figure differs from another. Its direction is a claim of its own."""
    field = clause.topic.field
    is_of_percents = (
        field is not None and field.measure.unit is not None and field.measure.unit.written == "%"
    )
    gap = Arithmetic("gap", after, before)
    if size.is_share:
        op = "share" if size.unit else "ratio"
        clause.state(size, Arithmetic(op, gap, before), is_ambiguous=is_of_percents)  # type: ignore[arg-type]
    else:
        clause.state(size, gap)


def read_change(clause: Clause) -> bool:
    """Reads "sales rose 12% between 2001 and 2002", "fell from 900 to 700" and "grew every year"."""
    if not (cue := clause.take("rise", "fall", "multiplied")):
        return False
    numbers = list(clause.free("number"))
    start = next((x for x in numbers if clause.near(x, -1).kind == "from"), None)
    end = next((x for x in numbers if clause.near(x, -1).kind == "to"), None)
    sizes = [x for x in numbers if x not in (start, end)]
    clause.taken.update(clause.free("from", "to", "by", "between", "since_last"))
    times = [
        x
        for x in clause.phrases
        if x.kind == "date" or (x.kind == "header" and x.value.isdecimal())
    ]
    unit = next((x.unit for x in numbers if not x.is_share or x in (start, end)), None)
    relation, negated = "<" if cue.kind == "fall" else ">", clause.take("not") is not None
    if step := clause.take("each_step"):
        _say_steps(clause, cue, step, times, relation, negated=negated)
        return True
    before, after = _two_times(clause, times, unit, start)
    first, last = topics.figure_of(clause, before), topics.figure_of(clause, after)
    clause.topic = after
    if len(sizes) > 1 or (negated and (numbers or cue.kind == "multiplied")):
        raise UnreadError(cue.text)
    if cue.kind == "multiplied":
        _say_multiple(clause, cue, Arithmetic("ratio", last, first), is_less=False)
    else:
        clause.say(cue.span, last, other=first, relation=relation, negated=negated)
    for number, figure in ((start, first), (end, last)):
        if number:
            clause.state(number, figure)
    for size in sizes:
        _say_size(clause, size, first, last, is_fall=cue.kind == "fall")
    return True


def _two_times(
    clause: Clause, times: Sequence[Phrase], unit: object, start: Phrase | None
) -> tuple[Topic, Topic]:
    """Returns a topic at the earlier of two times, and at the later."""
    clause.taken.update(times)
    rest = [x for x in clause.phrases if x not in times]
    if not clause.outline.of_kind("date") or any(x.kind == "header" for x in times):
        return _in_two_columns(clause, rest, times, unit)
    field = topics.date_field(clause, ())[0]
    topic = topics.read_topic(clause, rest, unit).without(ROW_NUMBER)  # type: ignore[arg-type]
    dates = [x.value for x in times]
    given = topic.filters.get(field.key)
    if (
        len(dates) == 1
        and given
        and given.test == "="
        and isinstance(given.value, str)
        and (start or any(x.text == "then" for x in clause.phrases))
    ):
        dates.append(given.value)  # As in "peaked in 2002 and then fell to 290 in 2003".
    elif (
        len(dates) == 1
        and dates[0].isdecimal()
        and clause.near(times[0], -1).text == "in"
        and not start
    ):
        dates.append(str(int(dates[0]) - 1))
        clause.is_ambiguous |= "since_last" not in (x.kind for x in clause.phrases) and bool(
            clause.opener
        )
    if len(dates) != 2 or not all(map(as_date, dates)):
        raise UnreadError
    dates.sort(key=lambda x: as_date(x) or ())
    earlier, later = (topic.within({field.key: Filter(field.key, x)}) for x in dates)
    return earlier, later


def _in_two_columns(
    clause: Clause, rest: Sequence[Phrase], years: Sequence[Phrase], unit: object
) -> tuple[Topic, Topic]:
    """Returns the same for a table with a column for each of two years, such as "Sales 2023"."""
    words = [x for x in topics.headers_of(clause, "number", rest) if not x.is_spare]
    fields = [
        x
        for x in clause.outline.of_kind("number")
        if _year_of(clause, x) and words and all(x in word.headers for word in words)
    ]
    fields.sort(key=lambda x: _year_of(clause, x))
    named = [x for x in fields if _year_of(clause, x) in (year.value for year in years)]
    fields = named if len(years) == 2 else fields
    if len(fields) != 2 or len(named) != len(years):
        raise UnreadError
    clause.taken.update(words)
    topic = topics.read_topic(clause, rest)
    return dataclasses.replace(topic, field=fields[0]), dataclasses.replace(topic, field=fields[1])


def _year_of(clause: Clause, field: Field) -> str:
    words = clause.outline.vocabulary.words[field.at]
    return next((x for x in words if len(x) == 4 and x.isdecimal()), "")


def _of_year(clause: Clause, field: Field | None, year: str) -> Field:
    """Returns the column that is like another, but of a different year."""
    words = clause.outline.vocabulary.words

    def kind(own: Field) -> list[str]:
        return [x for x in words[own.at] if x != _year_of(clause, own)]

    for other in clause.outline.of_kind("number"):
        if field and _year_of(clause, other) == year and kind(other) == kind(field):
            return other
    raise UnreadError(year)


def _say_steps(
    clause: Clause,
    cue: Phrase,
    step: Phrase,
    dates: Sequence[Phrase],
    relation: str,
    *,
    negated: bool,
) -> None:
    """States that a figure rose, or fell, from each period to the next."""
    if negated or cue.kind == "multiplied" or not clause.outline.of_kind("date"):
        raise UnreadError(cue.text)
    clause.taken.difference_update(clause.near(x, -1) for x in dates)
    field = topics.date_field(clause, ())[0]
    grain = next(x for x in ("year", "month", "day") if x in step.text)
    by = (
        field.key
        if grain == field.grain
        else f"{field.key}.{'year_month' if grain == 'month' else grain}"
    )
    topic = topics.read_topic(clause, clause.phrases, cue=NOWHERE).without(ROW_NUMBER)
    steps = Across("step", topics.figure_of(clause, topic, by))
    span = (min(cue.start, step.start), max(cue.end, step.end))
    clause.say(span, steps, "0", relation=relation, quantifier="all")
    clause.topic = topic

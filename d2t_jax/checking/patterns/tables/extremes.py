"""Reads who or what has the highest or the lowest figure, a rank, and a range."""

import dataclasses
from collections.abc import Sequence

from d2t_jax.checking.outline import Field
from d2t_jax.checking.patterns import UnreadError
from d2t_jax.checking.patterns.tables import topics
from d2t_jax.checking.patterns.tables.clause import NOWHERE, Clause, Span, Topic
from d2t_jax.checking.patterns.tables.phrase import Phrase
from d2t_jax.checking.stated import as_date
from d2t_jax.checking.statements import Across, Filter, Measure
from d2t_jax.checking.table_records import ROW_NUMBER
from d2t_jax.facts import english

_CUES = ("highest", "lowest", "commonest", "rarest")
_JUDGING = ("best", "worst", "strongest", "weakest", "top", "led", "leads", "leading")


def read_extreme(clause: Clause) -> bool:
    """Reads "Dune had the highest sales", "sales peaked at 430 in 2002" and "ranked third"."""
    cue = next((x for x in clause.free(*_CUES) if not _is_of_a_header(clause, x)), None)
    place = next(clause.free("ordinal"), None)
    if cue is None and not (
        place
        and (clause.has("ranked") or any(x.value == "ranked" for x in clause.phrases))
        and clause.has("by", "in")
    ):
        return False
    cue = cue or NOWHERE
    clause.taken.update([cue, *clause.free("ranked"), *([place] if place else [])])
    clause.taken.update(
        x for x in clause.free("by") if clause.near(x, 1).kind in ("header", *topics.OPS)
    )
    clause.taken.update(x for x in clause.free("all") if clause.near(x, -1).kind in ("of", "in"))
    numbers = [x for x in clause.free("number") if clause.near(x, -1).text.lower() != "row"]
    number = numbers[0] if len(numbers) == 1 else None
    holders = _holders(clause, cue, number)
    topic = _topic(clause, cue, holders, number)
    is_low = (cue.kind in ("lowest", "rarest")) != (
        not cue.is_spare and cue.senses.get(topic.field) == -1
    )  # type: ignore[arg-type]
    negated = clause.take("not") is not None
    if not holders and ROW_NUMBER in clause.given.filters and not _is_about_all(clause, cue):
        owner: dict[str, Filter] = {ROW_NUMBER: clause.given.filters[ROW_NUMBER]}
    else:
        owner = topics.read_filters(clause, [*holders, *clause.free("header", "rows")])
    topic = topic.without(ROW_NUMBER, *owner)
    if not owner:
        _unowned(clause, cue, topic, number, is_low=is_low, is_complex=negated or bool(place))
        return True
    if (
        not (
            number is None
            or clause.phrases.index(number)
            > clause.phrases.index(holders[0] if holders else number)
        )
        and not place
    ):
        _figure_then_owner(clause, topic, number, holders, owner, is_low=is_low)
        return True
    by, test = _grouping(clause, owner)
    topic = topic.within({key: x for key, x in owner.items() if x is not test})
    over = _over(clause, cue, topic, by)
    span = _span([cue, *holders, *([place] if place else [])], number)
    for name in [test.value] if isinstance(test.value, str) else test.value:
        if place:
            rank = Across("rank_from_lowest" if is_low else "rank", over, name)
            clause.say(span, rank, place.value, negated=negated)
        else:
            is_one = isinstance(test.value, str)
            clause.say(
                span,
                Across("bottom" if is_low else "top", over),
                name,
                negated=negated,
                is_ambiguous=not is_one,
            )
    op = over.op if over.op != "max" else ""
    clause.topic = Topic(topic.within(owner).filters, topic.field, op)
    if number:
        clause.state(number, dataclasses.replace(over, where=clause.topic.where, by=""))
    return True


def _is_of_a_header(clause: Clause, cue: Phrase) -> bool:
    """Returns whether a word such as "maximum" is part of a header, in a clause about one row."""
    others = [x for x in clause.phrases if x.kind == "header"]
    return any(
        field in x.headers and max(own.values()) > 0.8
        for field, own in cue.headers.items()
        for x in others
    ) and cue.text.lower() in ("maximum", "minimum", "top", "peak", "best")


def _is_about_all(clause: Clause, cue: Phrase) -> bool:
    """Returns whether a row's text gives the table's extreme, as in "the highest price is 9"."""
    return (
        not any(
            x.kind == "pronoun" or x.text in ("is", "was", "has", "had") for x in clause.before(cue)
        )
        if cue is not NOWHERE
        else False
    )


def _holders(clause: Clause, cue: Phrase, number: Phrase | None) -> list[Phrase]:
    """Returns the names or dates that are said to hold the extreme. The others narrow its rows."""
    values = [
        x
        for x in clause.free("name", "date")
        if clause.near(x, -1).kind not in ("except", "since", "between", "from", "to")
    ]
    row = [
        y
        for x in clause.free("number")
        if (word := clause.near(x, -1)).text.lower() == "row"
        for y in (word, x)
    ]
    if row:
        return row
    if number and (late := [x for x in values if x.first > number.first]):
        return late
    keys = [x for x in values if any(f.is_key and f.measure.role == "name" for f in x.names)]
    bare = [
        x
        for x in values
        if clause.near(x, -1).kind not in ("in", "of")
        and not (
            clause.near(x, 1).kind in ("header", "things")
            and x.first > cue.first
            and cue is not NOWHERE
        )
    ]
    if not (keys or bare) and not number:
        bare = values[-1:]
    first = (keys or bare)[:1]
    return [
        x
        for x in values
        if first
        and (x is first[0] or (x.kind == first[0].kind and x.names.keys() == first[0].names.keys()))
    ]


def _topic(clause: Clause, cue: Phrase, holders: Sequence[Phrase], number: Phrase | None) -> Topic:
    """Takes what is ranked. Rows are counted if the words name no measure but speak of rows."""
    nouns = [x for x in clause.free("header", "period") if _is_kind_of(x, holders)]
    clause.taken.update(nouns)
    rest = [x for x in clause.phrases if x not in holders]
    counted = clause.near(cue, 1)
    is_count = cue.kind in ("commonest", "rarest") or (
        cue.text in ("most", "fewest") and counted.kind in ("rows", "things")
    )
    given = clause.given if clause.opener else dataclasses.replace(clause.given, field=None, op="")
    if topics.is_one_row(clause.outline, given.filters) and holders:
        given = dataclasses.replace(given, filters={})
    topic = topics.read_topic(clause, rest, number.unit if number else None, cue, given)
    if is_count:
        clause.is_ambiguous |= counted.kind == "things"
        return Topic(topic.filters, None, "count")
    if (
        cue.senses
        and not cue.is_spare
        and topic.field not in cue.senses
        and topic.field is given.field
    ):
        raise UnreadError(cue.text)
    if topic.field and cue.text.lower() in _JUDGING:
        words = clause.outline.vocabulary.words[topic.field.at]
        clause.is_ambiguous |= not english.WORDS["unwanted"].isdisjoint(map(english.stem, words))
    return topic


def _is_kind_of(noun: Phrase, holders: Sequence[Phrase]) -> bool:
    if noun.kind == "period":
        return any(x.kind == "date" for x in holders)
    fields = {field for x in holders for field in x.names}
    is_of_dates = any(x.kind == "date" for x in holders) and any(
        x.kind == "date" and x.is_key for x in noun.headers
    )
    return is_of_dates or (
        bool(fields & noun.headers.keys()) and not any(x.kind == "number" for x in noun.headers)
    )


def _grouping(clause: Clause, owner: dict[str, Filter]) -> tuple[str, Filter]:
    """Returns the column whose groups are ranked, and the filter that names the holder."""
    fields = {x.key: x for x in clause.outline.fields}
    test = max(owner.values(), key=lambda x: x.column in fields and fields[x.column].is_key)
    field = fields.get(test.column)
    if test.test != "=":
        raise UnreadError
    if field is None or field.kind != "date":
        return test.column, test
    date = as_date(test.value if isinstance(test.value, str) else test.value[0])
    grain = "day" if date and date.day else "month" if date and date.month else "year"
    if grain == field.grain:
        return field.key, test
    part = grain if grain == "year" or (date and not date.year) else "year_month"
    return f"{field.key}.{part}", test


def _over(clause: Clause, cue: Phrase, topic: Topic, by: str) -> Measure:
    """Returns the figure by which the groups are ranked."""
    field = topic.field
    if field and field.kind == "date":
        is_low = cue.senses.get(field) == -1
        return Measure("min" if is_low else "max", field.key, topic.where, by)
    if by == ROW_NUMBER and field:
        return Measure("max", field.key, topic.where, by)
    is_one_row = topics.is_one_row(clause.outline, {**topic.filters, by: Filter(by, "2000-01-01")})
    if field and not topic.op and not is_one_row:
        # "Sunday had the highest bill" may mean one bill, their total or their mean.
        is_plural = english.is_plural_word(field.measure.name.split()[-1]) or cue.text in (
            "most",
            "fewest",
            "least",
            "peaked",
        )
        clause.is_ambiguous |= not (field.adds_up and (is_plural or bool(cue.senses)))
        topic = dataclasses.replace(topic, op="total" if field.adds_up else "mean")
    return topics.figure_of(clause, topic, by)


def _span(phrases: Sequence[Phrase], number: Phrase | None) -> Span:
    """Returns the words from the holder to the superlative, unless the number stands between."""
    own = [x for x in phrases if x is not NOWHERE]
    start, end = min(x.start for x in own), max(x.end for x in own)
    return own[-1].span if number and start < number.start < end else (start, end)


def _unowned(
    clause: Clause,
    cue: Phrase,
    topic: Topic,
    number: Phrase | None,
    *,
    is_low: bool,
    is_complex: bool,
) -> None:
    """Reads "the highest price is 9" and "the earliest launch was in 2019"."""
    if is_complex or topic.field is None or topic.op or not number:
        raise UnreadError(cue.text)
    # "Peaked at 900" may be of a total for each period.
    clause.is_ambiguous |= cue.text.startswith("peak") and len(clause.outline.keys) > 1 + len(
        topic.filters
    )
    clause.state(number, Measure("min" if is_low else "max", topic.field.key, topic.where))
    clause.topic = dataclasses.replace(topic, op="")


def _figure_then_owner(
    clause: Clause,
    topic: Topic,
    number: Phrase | None,
    holders: Sequence[Phrase],
    owner: dict[str, Filter],
    *,
    is_low: bool,
) -> None:
    """Reads "the highest revenue is 9,880 for Wool Throw". Several names say more of that row."""
    assert number
    if topic.field is None and topic.op != "count":
        raise UnreadError(number.text)
    span = (holders[0].start, holders[-1].end) if holders else number.span
    by, test = _grouping(clause, owner)
    is_of_groups = bool(topic.op) or (
        "." in by and by not in owner and topic.field is not None and topic.field.adds_up
    )
    if is_of_groups:
        over = _over(
            clause, NOWHERE, topic.within({k: x for k, x in owner.items() if x is not test}), by
        )
        clause.state(number, Across("least" if is_low else "largest", over))
        tests = [test]
    else:
        assert topic.field
        over = Measure("min" if is_low else "max", topic.field.key, topic.where)
        clause.is_ambiguous |= (
            len(clause.outline.keys) > len(owner) + len(topic.filters) and topic.field.adds_up
        )
        clause.state(number, over)
        tests = list(owner.values())
    for own in tests:
        ranked = dataclasses.replace(over, by=_grouping(clause, {own.column: own})[0])
        for name in [own.value] if isinstance(own.value, str) else own.value:
            clause.say(span, Across("bottom" if is_low else "top", ranked), name)
    clause.topic = Topic(topic.filters, topic.field, topic.op)


def read_range(clause: Clause) -> bool:
    """Reads "the price ranges from 2 for Twine to 90 for Bench"."""
    word, numbers = next(clause.free("range"), None), list(clause.free("number"))
    ends = [x for x in clause.free("from", "to", "between", "and")]
    if word is None or len(ends) != 2 or not numbers:
        return False
    clause.taken.update([word, *ends, *clause.free("highest", "lowest")])
    topic = topics.read_topic(clause, clause.before(ends[0]), numbers[-1].unit)
    parts = [x for x in clause.after(ends[0]) if x.first < ends[1].first], clause.after(ends[1])
    firsts = [next(clause.free("number", among=part), None) for part in parts]
    if not (firsts[0] and firsts[1]):
        raise UnreadError(word.text)
    sizes = [
        float(x.value.lstrip("$€£").split()[0].replace(",", "").replace("$", ""))
        if (x and x.value[-1:] and not x.is_share) or (x and x.unit)
        else 0
        for x in firsts
    ]
    for part, number, is_low in zip(
        parts, firsts, (sizes[0] <= sizes[1], sizes[0] > sizes[1]), strict=True
    ):
        assert number
        clause.taken.add(number)
        field, _ = topics.read_measure(clause, part, number.unit)
        own = dataclasses.replace(topic, field=topic.field or field)
        holders = [
            x
            for x in part
            if x.first > number.first and x.kind in ("name", "date", "number", "rows")
        ]
        if owner := topics.read_filters(clause, part):
            _figure_then_owner(clause, own, number, holders, owner, is_low=is_low)
        else:
            _unowned(clause, word, own, number, is_low=is_low, is_complex=False)
    return True


def read_extreme_date(clause: Clause) -> bool:
    """Reads "the earliest launch date is August 5, 2019 for Dot Notebook"."""
    cue = next((x for x in clause.free("highest") if any(f.kind == "date" for f in x.senses)), None)
    date = next(clause.free("date"), None)
    if not (cue and date):
        return False
    field: Field = (
        topics.date_field(clause, clause.phrases)[0]
        if clause.has("header") or not clause.given.field
        else clause.given.field
    )
    if field not in cue.senses:
        raise UnreadError(cue.text)
    clause.taken.update([cue, date])
    holders = list(clause.free("name", among=clause.after(date)))
    topic = topics.read_topic(
        clause, [x for x in clause.phrases if x not in holders], given=Topic()
    )
    is_low = cue.senses[field] == -1
    extreme = Measure("min" if is_low else "max", field.key, topic.where)
    clause.say(date.span, extreme, date.value)
    for holder in holders:
        (test,) = topics.read_filters(clause, [holder]).values()
        ranked = dataclasses.replace(extreme, by=test.column)
        clause.say(holder.span, Across("bottom" if is_low else "top", ranked), str(test.value))
    clause.topic = Topic(topic.filters, field)
    return True

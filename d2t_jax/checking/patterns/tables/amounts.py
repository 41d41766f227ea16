"""Reads a figure of several rows: a total, a mean, a count, a share, or what holds for them all."""

import dataclasses
from collections.abc import Sequence

from d2t_jax.checking.outline import Field
from d2t_jax.checking.patterns import UnreadError
from d2t_jax.checking.patterns.tables import topics
from d2t_jax.checking.patterns.tables.clause import NOWHERE, Clause, Topic
from d2t_jax.checking.patterns.tables.phrase import Phrase
from d2t_jax.checking.statements import Arithmetic, Figure, Filter, Measure
from d2t_jax.facts import grammar

_TESTS = ("<", "<=", ">", ">=", "=")


def counted_noun(clause: Clause, number: Phrase) -> Phrase | None:
    """Returns the noun for rows or groups that a number counts, as in "three North shops"."""
    word = clause.near(number, 1)
    if word.kind == "of":
        word = clause.near(word, 1)
        word = clause.near(word, 1) if word.is_count or word.kind in ("all", "whole") else word
    while word.kind in ("name", "harmless") or (
        word.kind == "header"
        and all(x.kind == "flag" for x in word.headers)
        and not grammar.is_plural(word.text.lower())
    ):
        if word.kind == "harmless" and word.text not in ("different", "distinct", "separate"):
            return None
        word = clause.near(word, 1)
    is_a_kind = word.kind == "header" and not any(
        x.kind == "number" and max(own.values()) > 0.8 for x, own in word.headers.items()
    )
    is_a_kind &= word.value == "things" or any(x.kind != "number" for x in word.headers)
    return word if word.kind in ("rows", "things", "period") or is_a_kind else None


def _count_of(clause: Clause, noun: Phrase, filters: dict[str, Filter]) -> Measure:
    """Returns the count of what a noun names: rows, or the different values of a column."""
    where, outline = tuple(filters.values()), clause.outline
    clause.taken.add(noun)
    kinds = [x for x in noun.headers if x.kind == "text"]
    dates = [x for x in noun.headers if x.kind == "date" and x.grain and x.grain in x.measure.name]
    if noun.kind == "period" or dates:
        field = dates[0] if dates else topics.date_field(clause, ())[0]
        grain = noun.value if noun.kind == "period" else field.grain
        is_tested = any(x.test != "=" and x.column != field.key for x in where)
        if is_tested and not (outline.keys == [field] and grain == field.grain):
            raise UnreadError(noun.text)
        part = "" if grain == field.grain else ".year_month" if grain == "month" else f".{grain}"
        return Measure("distinct", field.key + part, where)
    if len(kinds) == 1 and kinds[0].key not in filters:
        is_tested = any(x.test not in ("=", "!=") for x in where)
        clause.is_ambiguous |= is_tested and kinds[0].measure.role != "name"
        return Measure("distinct", kinds[0].key, where)
    flags = [x for x in noun.headers if x.kind == "flag"]
    where += tuple(Filter(x.key, "no" if noun.is_negative else "yes") for x in flags[:1])
    # Nothing says for sure that a row is an order or a customer.
    clause.is_ambiguous |= noun.kind != "rows" and not (flags or _is_surely_a_row(clause, noun))
    return Measure("count", where=where)


def _is_surely_a_row(clause: Clause, noun: Phrase) -> bool:
    """Returns whether the headers say what a row is, as "inspection date" and "order ID" do."""
    fields = [x for x in noun.headers if x.kind == "date" or x.measure.role == "identifier"]
    has_names = any(x.measure.role == "name" for x in clause.outline.keys)
    return has_names and (bool(fields) or clause.has("name", "more", "less"))


def _conditions(clause: Clause, among: Sequence[Phrase]) -> dict[str, Filter]:
    """Takes all that narrows the rows: names, dates, flags, and a test such as "over 400 units"."""
    filters = topics.read_filters(clause, among)
    tests = list(clause.free("number", among=among))
    if len(tests) > 1:
        raise UnreadError(tests[1].text)
    for number in tests:
        field, words = topics.read_measure(clause, among, number.unit)
        field = field or topics.measure_by_unit(clause.outline, number.unit)
        if field is None or number.relation not in _TESTS or any(x.is_negative for x in words):
            raise UnreadError(number.text)
        clause.taken.add(number)
        filters[f"{field.key} test"] = Filter(field.key, number.value, number.relation)  # type: ignore[arg-type]
    return filters | {
        x.key: Filter(x.key, value) for x, value, _ in topics.read_flags(clause, among)
    }


def read_count(clause: Clause) -> bool:
    """Reads "five of the 14 products sold over 400 units"."""
    counts = [
        (x, noun) for x in clause.free("number") if x.is_count and (noun := counted_noun(clause, x))
    ]
    if not counts:
        return False
    number, noun = counts[0]
    clause.taken.update([number, noun])
    whole = next((x for x, own in counts[1:] if own is noun), None)
    described = [x for x in clause.after(whole or number) if x.first < noun.first]
    own = topics.read_filters(clause, described)
    given = dict(clause.given.filters)
    if topics.is_one_row(clause.outline, given):
        given = {}
    is_known = clause.near(number, -1).kind in ("all", "whole") or _is_definite(clause, number)
    if whole or is_known:
        clause.state(whole or number, _count_of(clause, noun, given | own | _owner(clause, number)))
    if is_known and not whole:
        clause.given = dataclasses.replace(clause.given, filters=given | own | clause.topic.filters)
        return not clause.left_over()  # "The six products sold 1,719 units" has more to say.
    filters = given | own | _conditions(clause, clause.phrases)
    clause.state(number, _count_of(clause, noun, filters))
    clause.taken.update(clause.free("total", "pronoun", "rows"))
    clause.taken.update(
        x for x in clause.free("header") if any(f.key in filters for f in x.headers)
    )
    clause.topic = Topic(filters, None, "count")
    return True


def _is_definite(clause: Clause, number: Phrase) -> bool:
    before = clause.before(number)
    is_owned = bool(before) and before[-1].kind == "name" and number.start - before[-1].end > 1
    return is_owned or (bool(before) and before[-1].text.lower() in ("the", "these", "its"))


def _owner(clause: Clause, number: Phrase) -> dict[str, Filter]:
    """Takes the name of "the West's three divisions"."""
    owner = [x for x in clause.before(number)[-1:] if x.kind == "name"]
    clause.topic = Topic(topics.read_filters(clause, owner))
    return dict(clause.topic.filters)


def read_share(clause: Clause) -> bool:
    """Reads "Dune accounted for 46% of sales" and "half of the Harbor restaurants failed"."""
    shares = [x for x in clause.free("number") if x.is_share]
    number = next(
        (
            x
            for x in shares
            if clause.near(x, 1).kind == "of" or clause.near(x, 1).text.lower() == "of all"
        ),
        None,
    )
    is_bare = (
        number is None and bool(shares) and clause.given.op == "count" and not clause.has("header")
    )
    if not (number := number or (shares[0] if is_bare else None)):
        return False
    clause.taken.add(number)
    noun, whole = counted_noun(clause, number), _up_to_noun(clause, number)
    clause.taken.update(clause.free("all", "total", among=whole))
    base = topics.read_filters(clause, whole)
    if noun or (clause.given.op == "count" and not topics.headers_of(clause, "number", whole)):
        clause.taken.update([noun] if noun else [])
        filters = dict(clause.given.filters) | base | _conditions(clause, clause.phrases)
        topic = Topic(filters, None, "count")
        is_of_rows = (
            not noun
            or noun.kind != "header"
            or noun.value == "things"
            or any(
                x.measure.role in ("name", "identifier") or x.kind == "date" for x in noun.headers
            )
        )
        if not is_of_rows:
            raise UnreadError(noun.text if noun else "")
    else:
        topic = topics.read_topic(clause, clause.phrases).within(base)
        if topic.field is None or not topic.field.adds_up or topic.op not in ("", "total"):
            raise UnreadError(number.text)
        topic = dataclasses.replace(topic, op="total")
    dates = {
        key: x
        for key, x in topic.filters.items()
        if _is_of_time(clause, x) or key.startswith("not ")
    }
    part = {key for key in topic.filters if key not in base and key not in dates}
    if not part and not dates:
        raise UnreadError(number.text)
    clause.is_ambiguous |= len(part) > 1  # One of the two may be true of the whole as well.
    everything = Topic(base | (dates if part else {}), topic.field, topic.op)
    op = "share" if number.unit else "ratio"
    figures = (_total(x) for x in (topic, everything))
    clause.state(number, Arithmetic(op, *figures))  # type: ignore[arg-type]
    clause.taken.update(clause.free("pronoun"))
    clause.topic = topic
    return True


def _total(topic: Topic) -> Measure:
    if topic.op == "count" or topic.field is None:
        return Measure("count", where=topic.where)
    return Measure("total", topic.field.key, topic.where)


def _is_of_time(clause: Clause, test: Filter) -> bool:
    return any(x.key == test.column for x in clause.outline.of_kind("date"))


def _up_to_noun(clause: Clause, number: Phrase) -> list[Phrase]:
    """Returns the words of the whole that a share is of, as in "of all North sales"."""
    found = []
    for phrase in clause.after(number):
        if phrase.kind not in (
            "of",
            "whole",
            "all",
            "total",
            "name",
            "harmless",
            "pronoun",
            "header",
            "rows",
            "things",
            "period",
        ):
            break
        found.append(phrase)
        if phrase.kind in ("header", "rows", "things", "period"):
            break
    return found


def read_all(clause: Clause) -> bool:
    """Reads "all shops had sales above 100" and "no Harbor restaurant failed"."""
    word = next(clause.free("all", "none"), None)
    noun = counted_noun(clause, word) if word else None
    if (
        not word
        or not noun
        or clause.has(*topics.OPS)
        or (
            word.kind == "all"
            and clause.near(word, -1).kind in ("of", "in")
            and noun.text.endswith("s")
        )
    ):
        return False
    clause.taken.update([word, noun])
    rest = (
        clause.after(noun)
        if word is clause.near(word, 0)
        and not any(clause.free("number", "header", among=clause.before(word)))
        else clause.phrases
    )
    link = clause.near(noun, 1)
    subject = [x for x in clause.phrases if x not in rest or word.first < x.first < noun.first]
    subject += [clause.near(link, 1)] if link.kind == "in" else []
    subject += [
        x for x in rest if x.kind in ("except", "date") or clause.near(x, -1).kind == "except"
    ]
    filters = dict(clause.given.filters) | topics.read_filters(
        clause, sorted(set(subject) - {NOWHERE}, key=lambda x: x.first)
    )
    tests = list(_conditions(clause, clause.phrases).values())
    if len(tests) != 1 or not isinstance(tests[0].value, str):
        raise UnreadError(word.text)
    kinds = [
        x
        for x in noun.headers
        if x.kind == "text" and x.measure.role != "name" and x.key not in filters
    ]
    field = next(x for x in clause.outline.fields if x.key == tests[0].column)
    figure = _for_each(clause, field, Topic(filters, field), kinds[0] if kinds else None, noun)
    clause.say(clause.span, figure, tests[0].value, relation=tests[0].test, quantifier=word.kind)
    return True


def _for_each(
    clause: Clause, field: Field, topic: Topic, group: Field | None, noun: Phrase
) -> Figure:
    if group and field.kind == "number":
        return topics.figure_of(clause, topic, group.key)
    if group or (
        noun.kind == "period" and not any(x.grain == noun.value for x in clause.outline.keys)
    ):
        raise UnreadError(noun.text)
    names = [x.key for x in clause.outline.keys][:1]
    return Measure("value", field.key, topic.where, "".join(names))


def read_amount(clause: Clause) -> None:
    """Reads "the South sold 1,107 units" and "bills averaged $20.80"."""
    if clause.take("respectively"):
        _read_respectively(clause)
        return
    numbers = [x for x in clause.free("number") if clause.near(x, -1).text.lower() != "row"]
    if not numbers:
        return
    number, per = numbers[-1], next(clause.free("per"), None)
    rate = clause.after(per)[:1] if per else []
    rate = [
        x
        for x in rate
        if topics.headers_of(clause, "number", [x]) and not counted_noun(clause, per or x)
    ]
    topic = topics.read_topic(clause, [x for x in clause.phrases if x not in rate], number.unit)
    if per and per not in clause.taken and not rate and (noun := counted_noun(clause, per)):
        clause.taken.update([per, noun])
        clause.is_ambiguous |= noun.kind != "rows"
        if noun.kind == "period" or any(x.measure.role == "category" for x in noun.headers):
            raise UnreadError(noun.text)
        topic = dataclasses.replace(topic, op="mean")
    if topic.op == "mean":
        clause.taken.update(clause.free("apiece", "all"))
    if (topic.op == "count" and number.unit) or any(
        x.is_negative for x in clause.phrases if topic.field in x.headers
    ):
        raise UnreadError(number.text)
    clause.topic = topic
    if per and rate:
        clause.taken.add(per)
        below, _ = topics.read_measure(clause, rate)
        totals = (_total(Topic(topic.filters, x)) for x in (topic.field, below))
        clause.state(number, Arithmetic("ratio", *totals), is_ambiguous=True)
        return
    clause.is_ambiguous |= number.is_share and not (topic.field and topic.field.measure.unit)
    clause.state(number, topics.figure_of(clause, topic), negated=clause.take("not") is not None)


def _read_respectively(clause: Clause) -> None:
    names, numbers = (
        list(clause.free("name")) or list(clause.free("date")),
        list(clause.free("number")),
    )
    if len(names) != len(numbers) or not numbers:
        raise UnreadError("respectively")
    owners = [topics.read_filters(clause, [name]) for name in names]
    topic = topics.read_topic(clause, clause.phrases, numbers[-1].unit)
    for owner, number in zip(owners, numbers, strict=True):
        clause.state(number, topics.figure_of(clause, topic.within(owner)))

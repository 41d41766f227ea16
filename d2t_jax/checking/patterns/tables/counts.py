"""Reads how many rows, or how many different values, a clause says there are."""

from collections.abc import Sequence

from d2t_jax.checking.outline import Field
from d2t_jax.checking.patterns import UnreadError
from d2t_jax.checking.patterns.tables import filters as row_filters
from d2t_jax.checking.patterns.tables import nouns
from d2t_jax.checking.patterns.tables.clause import Clause, Filters, Topic, span_of
from d2t_jax.checking.patterns.tables.conditions import as_filters, read_conditions
from d2t_jax.checking.patterns.tables.measures import counted_quantity, measured_words
from d2t_jax.checking.patterns.tables.phrase import COPULAS, NOWHERE, SUPERLATIVES, Phrase
from d2t_jax.checking.patterns.tables.topics import counts_rows
from d2t_jax.checking.statements import Arithmetic, Measure
from d2t_jax.facts import english

_FEW = 3  # "The three shops" may be those that the text has just named.


def _counts(clause: Clause) -> list[tuple[Phrase, Phrase]]:
    """Returns each free number that counts a noun, with that noun."""
    numbers = [x for x in row_filters.free_figures(clause) if x.is_count]
    return [(x, noun) for x in numbers if (noun := nouns.noun_after(clause, x))]


def count_of(clause: Clause, noun: Phrase, filters: Filters) -> Measure:
    """Takes a noun, and returns the count of its rows, or of a column's different values."""
    where, outline = tuple(filters.values()), clause.outline
    clause.taken.add(noun)
    column = ""
    if period := nouns.period_of(noun, outline):
        column = row_filters.by_period(row_filters.date_field(clause, ())[0], period)
    elif noun.kind == "period":
        raise UnreadError(noun.text)
    elif (kinds := nouns.kinds_of(noun)) and not _is_fixed(filters, kinds[0].key):
        column = kinds[0].key
        # "Mira handled three devices" may count rows, and not the different devices.
        clause.doubt(bool(filters) and not outline.names_each_row(kinds[0]))
    if not column:
        is_sure = noun is NOWHERE or counts_rows(clause, noun, is_narrowed=bool(filters))
        if not is_sure and noun.kind == "people" and _are_things(outline.keys):
            raise UnreadError(noun.text)
        clause.doubt(not is_sure)
        return Measure("count", where=where)
    # "Two regions sold over 500" tests each region's total, and a filter would test its rows.
    figures = {x.key for x in outline.of_kind("number")}
    is_of_groups = not row_filters.is_one_row(outline, filters, column)
    if is_of_groups and any(x.column in figures for x in where):
        raise UnreadError(noun.text)
    return Measure("distinct", column, where)


def _are_things(keys: Sequence[Field]) -> bool:
    """Returns whether the headers say that the rows are no people, as "ticket" does."""
    words = {word for key in keys for word in key.words} - english.WORDS["optional"]
    return bool(words) and words.isdisjoint(english.WORDS["people"])


def _is_fixed(filters: Filters, key: str) -> bool:
    return key in filters and len(row_filters.values_of(filters[key])) == 1


def read_known_counts(clause: Clause) -> None:
    """Reads a count that the clause takes for granted, as in "the West's three divisions"."""
    for number, noun in _counts(clause):
        owner = clause.just_before(number)
        is_known = owner.word in ("the", "these", "those", "its", "all") or owner.is_possessive
        is_a_whole = clause.near(number, -1).kind == "of" and clause.near(number, -2).is_count
        if not (is_known or is_a_whole or _is_the_span(clause, number, noun)):
            continue
        taken = set(clause.taken)
        described = [owner] if owner.kind == "name" else []
        described += clause.between(number, noun)
        # In "40% of the 90 members resigned", the last word is the verb and describes no one.
        is_a_subject = clause.near(number, -2).kind == "number" and not clause.has_verb
        if not (is_a_subject and clause.near(noun, 1).fields("flag")):
            described += _following_place(clause, noun)
        own = as_filters(read_conditions(clause, described))
        clause.taken = taken  # Those words also narrow the rest of the clause.
        filters = {**_given_rows(clause), **own}
        # In "Alder, with 40% of the 90 orders", the orders are not only Alder's.
        is_shared = clause.near(number, -1).kind == "of" and "with" in clause.opener
        is_shared = is_shared and owner.word == "the" and clause.near(number, -2).kind == "number"
        if is_shared:
            filters = {**clause.setting, **own}
        was_ambiguous = clause.is_ambiguous
        clause.state(number, count_of(clause, noun, filters))
        is_restricted = clause.near(noun, 1).word in ("that", "which", "with", "where", "who")
        is_restricted = is_restricted or clause.near(noun, 1).word.endswith("ed")
        is_few = len(number.value) == 1 and int(number.value) <= _FEW and not own
        if clause.is_ambiguous != was_ambiguous or is_restricted or is_few or is_shared:
            clause.doubt_the_last()
        clause.is_ambiguous = was_ambiguous
        clause.taken.discard(noun)
        clause.counted.add(noun)


def _given_rows(clause: Clause) -> Filters:
    """Returns the rows that the text has narrowed a count to. One row is never counted in."""
    given = clause.given.filters
    return {} if row_filters.is_one_row(clause.outline, given) else given


def _is_the_span(clause: Clause, number: Phrase, noun: Phrase) -> bool:
    """Returns whether a count is that of "over five years"."""
    is_a_period = bool(nouns.period_of(noun, clause.outline))
    return is_a_period and number.word.startswith("over ") and number.relation == "="


def _following_place(clause: Clause, noun: Phrase) -> list[Phrase]:
    """Returns the words of "in Valmora" or "with a pool" after a noun."""
    link, value = clause.near(noun, 1), clause.near(noun, 2)
    if link.fields("flag") and not link.is_verb:
        return [link]
    is_a_name = link.kind in ("in", "from") and value.kind == "name"
    is_a_state = link.kind in ("with", "not") and bool(value.fields("flag"))
    return [link, value] if is_a_name or is_a_state else []


def read_count(clause: Clause) -> bool:
    """Reads "five of the 14 products sold over 400 units"."""
    counts = _counts(clause) or _bare_count(clause)
    if not counts or _is_a_figure(clause, *counts[0]) or clause.has(*SUPERLATIVES):
        return False
    (number, noun), later = counts[0], counts[1:]
    clause.taken.update(phrase for count in counts for phrase in count)
    given = _given_rows(clause)
    is_all_but = clause.near(number, -1).kind == "except" and clause.near(number, -2).kind == "all"
    if is_all_but:
        clause.taken.update([clause.near(number, -1), clause.near(number, -2)])
    # In "the wait was 44 days", nothing is counted.
    clause.doubt(clause.just_before(number).word in COPULAS and not clause.has_word("there"))
    conditions = read_conditions(clause, clause.phrases)
    filters = {**given, **as_filters(conditions)}
    count = count_of(clause, noun, filters)
    lists = [x for x in filters.values() if x.test == "=" and not isinstance(x.value, str)]
    if is_all_but:
        whole = count_of(clause, noun, {**given, **as_filters(conditions[:-1])})
        clause.state(number, Arithmetic("difference", whole, count))
    elif lists and clause.take("apiece", "all", "both"):
        clause.taken.add(number)
        each = Measure(count.op, count.column, count.where, lists[0].column)
        clause.say(number.span, each, number.value, number.relation, quantifier="all")
    else:
        is_a_subject = bool(conditions) and conditions[0].first.start < number.start
        clause.doubt(bool(lists) and is_a_subject and not clause.has("total"))
        clause.state(number, count)
    for other, own in later:
        if other.relation != "=" or (count.op, count.column) == (count_of(clause, own, {}).op, ""):
            raise UnreadError(other.text)
        clause.doubt(bool(filters))  # "Two orders had three products" may say that of each.
        clause.state(other, count_of(clause, own, filters))
    clause.take_all("total")
    nouns.take_row_nouns(clause, clause.phrases, filters)
    is_of_rows = count.op == "count" or row_filters.is_one_row(clause.outline, {}, count.column)
    clause.topic = Topic(filters, None, "count" if is_of_rows else "")
    return True


def _bare_count(clause: Clause) -> list[tuple[Phrase, Phrase]]:
    """Returns the number of "five have a pool" or "three of them", whose noun goes unsaid."""
    for number in clause.free("number"):
        following = clause.near(number, 1)
        opens = all(x.kind in ("harmless", "all", "except") for x in clause.before(number))
        is_of_some = following.kind == "of" and clause.near(number, 2).kind == "pronoun"
        is_a_subject = following.is_verb or following.word in ("do", "did") or following.sign
        if number.is_count and opens and (is_of_some or is_a_subject):
            clause.doubt(clause.given.op != "count")
            return [(number, NOWHERE)]
        is_of_a_name = clause.just_after(number).kind == "name" and number.is_count
        if is_of_a_name and not counted_quantity(clause, number):
            clause.doubt()  # "Two phones" may be those of two rows, or of one.
            return [(number, NOWHERE)]
    return []


def _is_a_figure(clause: Clause, number: Phrase, noun: Phrase) -> bool:
    """In "sold 640 items" the number is a column's, since no other number can be."""
    has_others = any(x is not number for x in clause.free("number", "none"))
    words = [x for x in measured_words(clause) if x is not noun]
    return bool(words) and not has_others


def read_layout(clause: Clause) -> bool:
    """Reads what the rows are and span: "one for each product", "from 2001 to 2017"."""
    if clause.given.op != "count" or clause.given.filters or clause.has("number"):
        return False
    if word := clause.take("one_each"):
        words = list(clause.free("header"))
        fields = [x for x in clause.outline.keys if words and all(x in y.headers for y in words)]
        if not fields:
            raise UnreadError(word.text)
        clause.taken.update(words)
        clause.say(clause.span, Measure("distinct", fields[0].key), Measure("count"))
        return True
    if clause.head.word not in ("on", "from", "between", "dated"):
        return False
    dates = list(clause.free("date"))
    if dates and (len(dates) == 2 or clause.head.word == "dated"):
        field, _ = row_filters.date_field(clause, clause.phrases)
        clause.take_all("date", "from", "to", "between")
        if len(dates) == 1:
            clause.say(dates[0].span, Measure("value", field.key), dates[0].value, quantifier="all")
        else:
            clause.say(dates[0].span, Measure("min", field.key), dates[0].value)
            clause.say(dates[1].span, Measure("max", field.key), dates[1].value)
        return True
    if names := list(clause.free("name")):
        where = tuple(row_filters.read_filters(clause, clause.phrases).values())
        clause.doubt()  # They may be only examples.
        clause.say(span_of(names), Measure("count", where=where), Measure("count"))
    return bool(names)

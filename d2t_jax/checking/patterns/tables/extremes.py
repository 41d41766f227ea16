"""Reads who or what has the highest or the lowest figure, and a rank."""

import dataclasses
from collections.abc import Sequence

from d2t_jax.checking.findings import Span
from d2t_jax.checking.patterns import UnreadError
from d2t_jax.checking.patterns.tables import measures, nouns
from d2t_jax.checking.patterns.tables.clause import Clause, Ranking, Topic, span_of
from d2t_jax.checking.patterns.tables.conditions import signed
from d2t_jax.checking.patterns.tables.filters import free_figures, is_one_row
from d2t_jax.checking.patterns.tables.holders import (
    Holder,
    holder_of,
    holder_phrases,
    read_holders,
    say_holders,
)
from d2t_jax.checking.patterns.tables.phrase import NOUNS, OPS, SETS, SUPERLATIVES, Phrase
from d2t_jax.checking.patterns.tables.ranges import read_tied_rows
from d2t_jax.checking.patterns.tables.topics import counts_rows, figure_of, read_topic
from d2t_jax.checking.statements import Across, Measure
from d2t_jax.facts import english


def read_extreme(clause: Clause) -> bool:
    """Reads "Dune had the highest sales", "sales peaked at 430 in 2002" and "ranked third"."""
    place = clause.peek("ordinal")
    is_ranked = clause.has("ranked", "by") or any(x.plain_kind == "ranked" for x in clause.phrases)
    is_placed = place is not None and clause.just_before(place).is_verb and clause.has("in")
    is_ranked = is_ranked or is_placed or clause.ranking is not None
    has_a_measure = bool(measures.figure_words(clause) or clause.given.field)
    cue = clause.peek(*SUPERLATIVES) or (place if is_ranked and has_a_measure else None)
    if cue is None or (cue is place and _is_a_cell(clause)):
        return False
    measures.require_a_plain_degree(clause, cue)
    _take_wording(clause, cue, place)
    numbers = free_figures(clause)
    number = numbers[0] if numbers else None
    if number:
        clause.taken.add(number)
    tie = _take_tie(clause, numbers[1:])
    holders = read_holders(clause, holder_phrases(clause, cue, number))
    topic = _ranked_topic(clause, cue, holders, number)
    # The "maximum" may only be a word of the header, unless the clause says it again.
    is_in_the_header = topic.field is not None and cue.word in topic.field.words
    clause.doubt(is_in_the_header and sum(cue.word in x.word for x in clause.phrases) == 1)
    holders = holders or _implied_holder(clause, cue, topic)
    topic = topic.without(*(x.test.column for x in holders))
    is_low = _is_low(clause, cue, topic)
    negated = clause.take("not") is not None
    if not holders or _is_of_one_row(clause, cue, topic, holders, number):
        if negated or place:
            raise UnreadError(cue.text)
        _say_extreme_row(clause, cue, topic, holders, number, is_low=is_low)
        if tie and number:
            read_tied_rows(clause, tie, topic, number)
    elif tie:
        raise UnreadError(tie.text)
    else:
        over = _ranked_figure(clause, cue, topic, holders)
        ranking = Ranking(over, is_low, int(place.value) if place else 1)
        _say_places(clause, cue, holders, ranking, place, negated=negated)
        _say_holders_figure(clause, topic, holders, number, over)
    return True


def _is_a_cell(clause: Clause) -> bool:
    """Returns whether "ranked third" gives the cell of a column of ranks."""
    fields = [x for word in clause.free("header") for x in word.fields("number")]
    return bool(fields) and all(x.measure.role == "position" for x in fields)


def _take_wording(clause: Clause, cue: Phrase, place: Phrase | None) -> None:
    """Takes the words that only say that something is ranked, as in "top by revenue of all"."""
    clause.taken.update([cue, place or cue])
    clause.take_all("ranked")
    clause.taken.update(x for x in clause.phrases if x.plain_kind == "ranked")
    for word in list(clause.free("by", "all")):
        following = clause.near(word, 1)
        is_before_a_measure = following.kind in ("header", *OPS) or following.word == "number"
        is_of_all = clause.near(word, -1).word in ("of", "across", "among")
        if (word.kind == "by" and is_before_a_measure) or (word.kind == "all" and is_of_all):
            clause.taken.add(word)
    # "Led with the most" and "peaked at a high of" say it twice.
    clause.take_all(cue.kind, among=[x for x in clause.phrases if not (x.senses or cue.senses)])


def _take_tie(clause: Clause, numbers: Sequence[Phrase]) -> Phrase | None:
    """Takes the count of "in 4 rows", which says how many share an extreme."""
    for number in numbers:
        if noun := nouns.noun_after(clause, number):
            clause.taken.update([number, noun])
            return number
    return None


def _ranked_topic(
    clause: Clause, cue: Phrase, holders: Sequence[Holder], number: Phrase | None
) -> Topic:
    """Takes what is ranked. Rows are counted if the words name no measure but speak of rows."""
    given = clause.given
    if holders and is_one_row(clause.outline, given.filters):
        given = dataclasses.replace(given, filters=clause.setting)
    counted = nouns.noun_after(clause, cue) if cue.word in ("most", "fewest") else None
    if cue.word in SETS["crowds"] and not cue.senses and not measures.figure_words(clause):
        clause.doubt()
        counted = cue
    if counted and nouns.names_groups(counted, clause.outline):
        raise UnreadError(counted.text)  # "The most customers" would count different values.
    if counted:
        clause.taken.add(counted)
        clause.doubt(not counts_rows(clause, counted, is_narrowed=True))
    is_named = bool(measures.figure_words(clause) or cue.senses)
    unit = number.unit if number else None
    topic = read_topic(clause, clause.phrases, unit, cue, given)
    for noun in clause.free("period", "header"):
        if nouns.period_of(noun, clause.outline) and any(x.phrase.is_time for x in holders):
            clause.taken.add(noun)
    if cue.kind in ("commonest", "rarest") or (counted and not is_named):
        clause.doubt(is_named)
        return Topic(topic.filters, None, "count")
    if topic.field is None and topic.op != "count":
        topic = dataclasses.replace(topic, field=measures.only_measure(clause))
    if not is_named and cue.word in SETS["sizes"] and not number:
        is_given = clause.given.field is not None and not clause.opener
        clause.doubt(not is_given and len(clause.outline.of_kind("number")) > 1)  # Largest by what?
    return topic


def _implied_holder(clause: Clause, cue: Phrase, topic: Topic) -> list[Holder]:
    """Returns the sentence's subject, as in "and has the highest price"."""
    is_the_subject = clause.head is cue or clause.near(cue, -1) is clause.head
    opens_the_clause = is_the_subject and not (clause.head.is_verb or clause.head.kind == "pronoun")
    if cue.word in SETS["peaks"] or clause.just_before(cue).word in ("its", "their"):
        return []
    if opens_the_clause and clause.has("number"):
        return []
    tests = [x for key, x in clause.given.filters.items() if key == x.column and x.test == "="]
    own = [x for x in tests if x.column not in clause.setting] or tests
    if len(own) > 1:
        own = [x for x in own if not any(x.column == y.key for y in clause.outline.of_kind("date"))]
        clause.doubt()
    if len(own) != 1 or own[0] != topic.filters.get(own[0].column):
        return []
    return [holder_of(clause, cue, own[0])]


def _is_low(clause: Clause, cue: Phrase, topic: Topic) -> bool:
    """Returns whether the lowest figure is meant. The cheapest has it, and the biggest loss."""
    is_low = cue.kind in ("lowest", "rarest")
    if cue.direction(topic.field) == -1:
        is_low = not is_low
    if any(x.sign < 0 and topic.field in x.headers for x in clause.phrases):
        if is_low:
            raise UnreadError(cue.text)  # The smallest loss is not the highest profit.
        return True
    return not is_low if measures.prefers_less(clause, topic.field, cue) else is_low


def _is_of_one_row(
    clause: Clause, cue: Phrase, topic: Topic, holders: Sequence[Holder], number: Phrase | None
) -> bool:
    """Returns whether the extreme is a cell, and the holders are names in that cell's row."""
    if topic.op or topic.field is None or holders[0].phrase is cue:
        return False
    if any("." in x.by for x in holders):
        return False
    if len({x.by for x in holders}) > 1:
        return True
    outline, noun = clause.outline, clause.near(cue, 1)
    is_of_groups = not is_one_row(outline, topic.filters, holders[0].by)
    if number and holders[0].phrase in clause.after(number):
        return not (is_of_groups and cue.word in SETS["peaks"])
    # "The largest order came from Ada" is one order, and "the most orders" are not.
    is_general = noun.kind in ("rows", "things", "people")
    is_a_row = is_general or any(map(outline.names_each_row, noun.headers))
    is_singular = cue.word != "most" and not english.is_plural_word(noun.word)
    return is_of_groups and is_a_row and is_singular


def _say_extreme_row(
    clause: Clause,
    cue: Phrase,
    topic: Topic,
    holders: Sequence[Holder],
    number: Phrase | None,
    *,
    is_low: bool,
) -> None:
    """States "the highest revenue is 9,880 for Wool Throw"."""
    if topic.field is None or topic.op or not (number or holders):
        raise UnreadError(cue.text)
    outline = clause.outline
    fixed = {**topic.filters, **{x.test.column: x.test for x in holders}}
    if is_one_row(outline, topic.filters):
        raise UnreadError(cue.text)
    # In a series, "the highest was 900 for Coal" may be of Coal's total.
    clause.doubt(len(outline.keys) > 1 and bool(holders) and not is_one_row(outline, fixed))
    if cue.word in SETS["peaks"] and outline.time:
        clause.doubt(not is_one_row(outline, topic.filters, outline.time.key))
    extreme = Measure("min" if is_low else "max", topic.field.key, topic.where)
    if number:
        words = [x for x in clause.phrases if topic.field in x.headers]
        clause.say(number.span, extreme, *signed(clause, number, words))
    say_holders(clause, holders, extreme)
    is_named = is_one_row(outline, fixed) and len(holders) == len({x.by for x in holders})
    clause.topic = topic
    clause.extreme = Topic(fixed if is_named else {}, topic.field)


def _ranked_figure(clause: Clause, cue: Phrase, topic: Topic, holders: Sequence[Holder]) -> Measure:
    """Returns the figure by which the holders' kind is ranked."""
    field, by = topic.field, holders[0].by
    if len({x.by for x in holders}) > 1:
        raise UnreadError(cue.text)
    if field and field.kind == "date":
        return Measure("min" if cue.senses.get(field) == -1 else "max", field.key, topic.where, by)
    if field and not topic.op and not is_one_row(clause.outline, topic.filters, by):
        # "Sunday had the highest bill" may mean one bill, or their total.
        words = [x.word for x in clause.phrases if field in x.headers]
        is_a_mass = any(english.is_plural_word(x) or x in SETS["masses"] for x in words)
        is_a_mass = is_a_mass or field is clause.given.field
        clause.doubt(nouns.says_one_of_several(clause))
        clause.doubt(not (is_a_mass or cue.senses or cue.word in ("most", "least", "fewest")))
    return figure_of(clause, topic, by)


def _say_places(
    clause: Clause,
    cue: Phrase,
    holders: Sequence[Holder],
    ranking: Ranking,
    place: Phrase | None,
    *,
    negated: bool,
) -> None:
    clause.doubt(len(holders) > 1 and not clause.has_word("tied", "tie", "joint", "shared"))
    clause.take_all("tied", "both", among=clause.phrases if len(holders) > 1 else [])
    for holder in holders:
        name = str(holder.test.value)
        span = holder.phrase.span
        if len(holders) == 1:
            span = _span(clause, holder.phrase, place or cue)
        if place:
            clause.say(span, ranking.rank_of(name), place.value, negated=negated)
        else:
            best = Across("bottom" if ranking.is_low else "top", ranking.over)
            clause.say(span, best, name, negated=negated)
    clause.ranking = None if negated else ranking


def _span(clause: Clause, holder: Phrase, cue: Phrase) -> Span:
    """Returns the words from a holder to its superlative, unless a number stands between."""
    start, end = span_of([holder, cue])
    has_a_number = any(x.kind == "number" and start < x.start < end for x in clause.phrases)
    return cue.span if has_a_number else (start, end)


def _say_holders_figure(
    clause: Clause, topic: Topic, holders: Sequence[Holder], number: Phrase | None, over: Measure
) -> None:
    """States the number of "Dune led with 510", and leaves the holders as the clause's topic."""
    names = tuple(str(x.test.value) for x in holders)
    test = dataclasses.replace(holders[0].test, value=names if len(names) > 1 else names[0])
    op = over.op if over.op in ("total", "mean", "median", "count") else ""
    clause.topic = Topic({**topic.filters, test.column: test}, topic.field, op)
    if number is None:
        return
    if (topic.field and topic.field.kind == "date") or (number.is_share and over.op == "count"):
        raise UnreadError(number.text)
    if clause.near(number, 1).kind in NOUNS and over.op != "count" and not number.unit:
        raise UnreadError(number.text)
    words = [x for x in clause.phrases if topic.field in x.headers]
    value, relation = signed(clause, number, words)
    if len(holders) > 1:
        clause.take("apiece")
        each = dataclasses.replace(over, where=clause.topic.where)
        clause.say(number.span, each, value, relation, quantifier="all")
    else:
        clause.say(number.span, figure_of(clause, clause.topic), value, relation)

"""Reads one figure against that of other rows."""

import dataclasses
from typing import NamedTuple

from d2t_jax.checking.patterns import UnreadError
from d2t_jax.checking.patterns.tables import measures, nouns
from d2t_jax.checking.patterns.tables.clause import Clause, Topic
from d2t_jax.checking.patterns.tables.filters import free_figures, read_filters, values_of
from d2t_jax.checking.patterns.tables.holders import holder_of
from d2t_jax.checking.patterns.tables.phrase import COMPARATIVES, SETS, Phrase
from d2t_jax.checking.patterns.tables.shares import share_of
from d2t_jax.checking.patterns.tables.sides import implied_sides, read_compared, read_sides
from d2t_jax.checking.patterns.tables.topics import figure_of, read_topic, take_each_group
from d2t_jax.checking.statements import Across, Arithmetic, Figure, Measure, Relation


def read_comparison(clause: Clause) -> bool:
    """Reads "Alder sold 285 more units than Birch" and "twice as much as Birch"."""
    times = clause.peek("times") or _fraction_of_times(clause)
    cue = clause.peek(*COMPARATIVES, "same") or times
    if cue is None:
        return False
    measures.require_a_plain_degree(clause, cue)
    pivot = _pivot(clause, cue, times)
    clause.taken.update([cue, times or cue, pivot or cue])
    clause.take_all("many")
    numbers = _take_numbers(clause, cue, pivot or cue)
    negated = clause.take("not") is not None
    is_plain = not (times or any(numbers))
    if (negated and not is_plain) or (numbers.size and (times or cue.kind == "same")):
        raise UnreadError(cue.text)
    if pivot and (clause.peek("anyone") or clause.peek("none", among=clause.before(cue))):
        if not is_plain or cue.kind == "same":
            raise UnreadError(cue.text)
        _above_all(clause, cue, pivot, negated=negated)
        return True
    unit = next((x.unit for x in numbers if x and not x.is_share), None)
    by = take_each_group(clause)
    clause.topic, clause.rival = read_sides(clause, cue, pivot, unit)
    first, second = _figures(clause, clause.topic, clause.rival, by)
    relation = _relation(clause, cue, clause.topic)
    if first.by or second.by:
        if negated or not is_plain:
            raise UnreadError(cue.text)
        clause.say(cue.span, first, second, relation, quantifier="all")
    elif not times:
        clause.say(cue.span, first, second, relation, negated=negated)
    elif relation == ">":
        say_multiple(clause, times, first, second)
    else:
        raise UnreadError(times.text)
    if numbers.size:
        say_size(clause, numbers.size, second, first)
    for number, figure in ((numbers.own, first), (numbers.other, second)):
        if number:
            clause.state(number, figure)
    return True


class _Numbers(NamedTuple):
    """The numbers of "Alder's 120 were 30 more than Birch's 90"."""

    own: Phrase | None = None
    size: Phrase | None = None
    other: Phrase | None = None


def _take_numbers(clause: Clause, cue: Phrase, pivot: Phrase) -> _Numbers:
    found: dict[str, Phrase] = {}
    for number in free_figures(clause):
        before = clause.just_before(number)
        is_before_the_cue = all(x.kind in ("header", "things") for x in clause.between(number, cue))
        if cue.kind in ("outdid", "trailed") and before.kind == "name":
            is_before_the_cue = False  # As in "sales at Alder (120) beat Birch's".
        if clause.take("by", among=[before]) or (number.start < cue.start and is_before_the_cue):
            role = "size"
        elif before.kind in ("header", "name") or before.word in ("the", "its", "their", "at"):
            role = "own" if number.start < pivot.start else "other"
        else:
            raise UnreadError(number.text)
        if role in found or (role != "size" and any(x.sign < 0 for x in clause.phrases)):
            raise UnreadError(number.text)
        found[role] = number
    clause.taken.update(found.values())
    return _Numbers(**found)


def _relation(clause: Clause, cue: Phrase, topic: Topic) -> Relation:
    if cue.kind == "same":
        return "="
    return "<" if _is_less(clause, cue, topic) else ">"


def _fraction_of_times(clause: Clause) -> Phrase | None:
    """Returns the number of "half as many"."""
    fractions = (x for x in clause.free("number") if x.is_share and not x.unit)
    return next((x for x in fractions if clause.near(x, 1).word == "as"), None)


def _pivot(clause: Clause, cue: Phrase, times: Phrase | None) -> Phrase | None:
    """Returns the word after which the other side stands, if it is said."""
    if cue.kind in ("outdid", "trailed"):
        return cue
    later = clause.after(cue)
    if than := clause.peek("than", among=later):
        return than
    if not (times or cue.kind == "same"):
        return None
    links = [x for x in later if x.word == "as"] or [x for x in later if x.word == "of"]
    links = [] if clause.near(cue, 1).kind == "number" else links
    if cue.kind == "same" and not any(x.word == "as" for x in later):
        return None
    return links[-1] if links else cue


def _is_less(clause: Clause, cue: Phrase, topic: Topic) -> bool:
    is_less = cue.kind in ("less", "trailed")
    if cue.direction(topic.field) == -1:
        is_less = not is_less
    if measures.prefers_less(clause, topic.field, cue):
        is_less = not is_less
    if any(x.sign < 0 and topic.field in x.headers for x in clause.phrases):
        if is_less or cue.kind != "more":
            raise UnreadError(cue.text)
        return True  # A bigger loss is a lower profit.
    return is_less


def _figures(clause: Clause, own: Topic, other: Topic, by: str) -> tuple[Measure, Measure]:
    """Returns both sides' figures. Several names on one side are compared one by one."""
    if by:
        # An exception would claim the opposite of the groups that it leaves out.
        if any(x.column == by and x.test in ("=", "!=") for x in (*own.where, *other.where)):
            raise UnreadError
        return figure_of(clause, own, by), figure_of(clause, other, by)

    def figure(topic: Topic, rest: Topic) -> Measure:
        if topic.field and topic.field.kind == "date":
            return Measure("value", topic.field.key, topic.where)
        lists = [x for x in topic.where if len(values_of(x)) > 1 and x not in rest.where]
        if lists and not clause.has_word(*SETS["together"]):
            clause.take("both")
            return figure_of(clause, topic, lists[0].column)
        return figure_of(clause, topic)

    first, second = figure(own, other), figure(other, own)
    if first == second or (first.by and second.by):
        raise UnreadError
    return first, second


def _above_all(clause: Clause, cue: Phrase, pivot: Phrase, *, negated: bool) -> None:
    """Reads "Dune sold more than any other shop" and "no shop sold more than Dune"."""
    is_first = clause.take("anyone") is not None
    word = None if is_first else clause.take("none")
    clause.take("other")
    side = clause.before(pivot) if is_first else clause.after(pivot)
    values = list(clause.free("name", "date", among=side))
    kinds = {x for noun in clause.free("header") for x in nouns.kinds_of(noun)}
    periods = any(nouns.period_of(x, clause.outline) for x in clause.free("header", "period"))
    named = [x for x in values if kinds & x.names.keys() or (periods and x.kind == "date")]
    held = read_filters(clause, (named or values)[:1])
    if word and (noun := nouns.noun_after(clause, word)):
        clause.taken.add(noun)
    given = Topic(clause.given.filters if not held else clause.setting)
    clause.given = dataclasses.replace(clause.given, filters={**given.filters, **held})
    topic = read_compared(clause, cue, clause.phrases, None)
    tests = list(held.values()) or [x for x in given.where if x.column not in clause.setting]
    if len(tests) != 1 or not isinstance(tests[0].value, str) or tests[0].test != "=":
        raise UnreadError(cue.text)
    holder = holder_of(clause, cue, tests[0])
    over = figure_of(clause, topic.without(tests[0].column), holder.by)
    best = Across("bottom" if _is_less(clause, cue, topic) else "top", over)
    clause.say(cue.span, best, tests[0].value, negated=negated)
    clause.topic = topic


def say_multiple(clause: Clause, times: Phrase, figure: Figure, base: Figure) -> None:
    """States how many times one figure is another. A whole number of times is a rough one."""
    is_rough = times.relation == "=" and "." not in times.value
    ratio = Arithmetic("ratio", figure, base)
    clause.say(times.span, ratio, times.value, "about" if is_rough else times.relation)


def say_size(clause: Clause, size: Phrase, base: Figure, figure: Figure) -> None:
    """States by how much a figure differs from its base. The direction is a claim of its own."""
    field, gap = clause.topic.field, Arithmetic("gap", figure, base)
    if not size.is_share:
        clause.state(size, gap)
        return
    clause.doubt(field is not None and field.is_percent)  # It may mean percentage points.
    clause.state(size, share_of(size, gap, base))


def read_gap(clause: Clause) -> bool:
    """Reads "the gap between Alder and Birch is 180"."""
    word, numbers = clause.peek("gap"), free_figures(clause)
    if word is None or len(numbers) != 1 or numbers[0].is_share:
        return False
    clause.taken.update([word, numbers[0]])
    clause.take("between")
    if clause.rival and not clause.has("name", "date"):
        own, other = clause.given, clause.rival
    else:
        topic = read_topic(clause, clause.phrases, numbers[0].unit)
        own, other = implied_sides(clause, dataclasses.replace(word, kind="same"), topic)
    clause.state(numbers[0], Arithmetic("gap", figure_of(clause, own), figure_of(clause, other)))
    return True

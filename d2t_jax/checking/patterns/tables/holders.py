"""Finds whom a superlative is said of, and states who holds an extreme."""

import dataclasses
from collections.abc import Sequence
from typing import NamedTuple

from d2t_jax.checking.patterns import UnreadError
from d2t_jax.checking.patterns.tables import nouns
from d2t_jax.checking.patterns.tables.clause import Clause, Ranking
from d2t_jax.checking.patterns.tables.filters import by_period, label_column, read_filters
from d2t_jax.checking.patterns.tables.phrase import COPULAS, SETS, Phrase
from d2t_jax.checking.stated import as_date
from d2t_jax.checking.statements import Across, Filter, Measure

_NARROWING = ("except", "since", "between", "before", "after")


class Holder(NamedTuple):
    """A name or a date that is said to hold an extreme. `by` is the column that is ranked."""

    phrase: Phrase
    test: Filter
    by: str


def holder_phrases(clause: Clause, cue: Phrase, number: Phrase | None) -> list[Phrase]:
    """Returns the names or dates that are said to hold an extreme. The others narrow its rows."""
    if labels := [x for x in clause.free("number") if label_column(clause, x)]:
        return labels
    values = [x for x in clause.free("name", "date") if not _narrows(clause, x, cue)]
    if number and (late := [x for x in values if x in clause.after(number)]):
        is_named_before = any(_is_a_subject(clause, x, cue) for x in values if x not in late)
        if not is_named_before or cue.word in SETS["peaks"]:
            return late
    first = _likeliest(clause, cue, values)
    if first is None:
        return []
    # In "the heaviest was a male Gentoo", both words say who that is.
    return [x for x in values if x.is_like(first) or _are_one_noun(clause, x, first, cue)]


def _narrows(clause: Clause, value: Phrase, cue: Phrase) -> bool:
    link = clause.near(value, -1)
    is_in_the_subject = cue is clause.head and not any(x.is_verb for x in clause.before(value))
    if is_in_the_subject and link.kind == "in" and clause.has_verb:
        return True  # As in "the longest wait at Ashgrove was".
    is_in_a_span = value.is_time and (link.kind in ("from", "to") or clause.has("between"))
    is_partitive = link.kind == "of" and clause.near(link, -1).kind != "header"
    is_among = link.word == "among" or is_partitive
    return link.kind in _NARROWING or is_in_a_span or is_among


def _is_a_subject(clause: Clause, value: Phrase, cue: Phrase) -> bool:
    is_bare = clause.near(value, -1).kind not in ("in", "of") and not value.is_possessive
    return is_bare and value.start < cue.start and clause.near(value, 1).kind != "header"


def _are_one_noun(clause: Clause, first: Phrase, second: Phrase, cue: Phrase) -> bool:
    is_after_the_verb = any(x.word in COPULAS for x in clause.between(cue, first))
    # A given name and a family name, from two columns, are one person's.
    are_keys = all(
        any(field.is_key for field in x.names) and not x.is_time for x in (first, second)
    )
    return first.distance_to(second) == 0 and (is_after_the_verb or are_keys)


def _likeliest(clause: Clause, cue: Phrase, values: Sequence[Phrase]) -> Phrase | None:
    """Returns the value that holds an extreme, by the first rule that finds one."""
    outline, before_cue = clause.outline, clause.just_before(cue)
    times = [x for x in values if x.is_time]
    is_its_own = before_cue.is_possessive or before_cue.word in ("its", "their")
    if cue.word in SETS["peaks"] or (is_its_own and times):
        return times[0] if times else None
    # "The wettest month" says what kind of value it is.
    for noun in clause.after(cue)[:3]:
        kinds = nouns.kinds_of(noun) if nouns.is_a_noun(noun) else []
        is_a_period = bool(nouns.period_of(noun, outline))
        for value in values:
            if any(x in value.names for x in kinds) or (is_a_period and value.kind == "date"):
                return value
    if rows := [x for x in values if any(map(outline.names_each_row, x.names))]:
        return rows[0]
    # As in "sales were highest in the North, and lowest in the South".
    goes_on = clause.phrases[0] is cue and clause.ranking is not None and not clause.has_verb
    if (before_cue.word in COPULAS or goes_on) and clause.near(cue, 1).kind == "in":
        later = clause.after(clause.near(cue, 1))
        named = next((x for x in later if x.kind != "harmless" and not x.fields("text")), None)
        if named in values:
            return named
    if subjects := [x for x in values if _is_a_subject(clause, x, cue)]:
        return subjects[-1]
    for value in values:
        link = clause.near(value, -1)
        verb = clause.near(link, -1) if link.kind in ("in", "from", "to", "by") else link
        if verb.is_verb and value.start > cue.start:
            return value  # As in "the highest was Dune" and "the highest came in 2019".
    owners = [x for x in values if x.start < cue.start and x is not before_cue]
    if owners:
        clause.doubt(len(values) > 1)  # "Alder's sales were the highest in 2019" has two readings.
        return owners[0]
    return None


def read_holders(clause: Clause, phrases: Sequence[Phrase]) -> list[Holder]:
    """Takes some names or dates, with the nouns for their kind."""
    found = []
    for phrase in phrases:
        words = [x for x in clause.free("header") if nouns.is_a_noun(x)]
        (test,) = read_filters(clause, [phrase, *words]).values()
        found.append(holder_of(clause, phrase, test))
    return found


def holder_of(clause: Clause, phrase: Phrase, test: Filter) -> Holder:
    if test.test != "=" or not isinstance(test.value, str):
        raise UnreadError(phrase.text)
    field = next((x for x in clause.outline.of_kind("date") if x.key == test.column), None)
    date = as_date(test.value)
    if field is None or date is None:
        return Holder(phrase, test, test.column)
    period = "day" if date.day else "month" if date.month else "year"
    return Holder(phrase, test, by_period(field, period, has_year=bool(date.year)))


def say_holders(clause: Clause, holders: Sequence[Holder], extreme: Measure) -> None:
    """States that each of some values is that of a row with the highest or the lowest cell."""
    for holder in holders:
        ranked = dataclasses.replace(extreme, by=holder.by)
        best = Across("bottom" if extreme.op == "min" else "top", ranked)
        clause.say(holder.phrase.span, best, str(holder.test.value))


def read_next_places(clause: Clause) -> None:
    """Reads "followed by Birch", "ahead of Birch" and "behind Dune" after a place in a ranking."""
    ranking, cue = clause.ranking, clause.head
    if ranking is None:
        return
    names = [x for x in clause.free("name", "date") if _is_ranked(clause, x, ranking)]
    first = clause.near(cue, 1) if nouns.is_a_noun(cue) else cue  # As in "and team B".
    goes_on = ranking.is_listing and first in names and not clause.has_verb
    is_beside = cue.word in ("ahead of", "behind") and clause.near(cue, 1) in names
    if not names or not (goes_on or is_beside or "followed" in clause.opener):
        return
    place = ranking.place
    for holder in read_holders(clause, names):
        rank = ranking.rank_of(str(holder.test.value))
        if is_beside:
            clause.taken.add(cue)
            clause.say(holder.phrase.span, rank, str(place), "<" if cue.word == "behind" else ">")
        else:
            place += 1
            clause.say(holder.phrase.span, rank, str(place))
        clause.given = clause.given.within({holder.test.column: holder.test})
    if len(names) > 1 and clause.has("number"):
        raise UnreadError(cue.text)
    clause.topic = clause.given
    clause.ranking = ranking._replace(place=place, is_listing=not is_beside)


def _is_ranked(clause: Clause, value: Phrase, ranking: Ranking) -> bool:
    fields = clause.outline.of_kind("date") if value.kind == "date" else list(value.names)
    return any(x.key in (ranking.over.by, ranking.over.by.rpartition(".")[0]) for x in fields)

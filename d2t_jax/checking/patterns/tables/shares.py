"""Reads a part of a whole: of a column's total, or of the rows."""

import dataclasses

from d2t_jax.checking.patterns import UnreadError
from d2t_jax.checking.patterns.tables import measures, nouns
from d2t_jax.checking.patterns.tables.clause import Clause, Filters, Topic
from d2t_jax.checking.patterns.tables.conditions import as_filters, read_conditions
from d2t_jax.checking.patterns.tables.counts import count_of
from d2t_jax.checking.patterns.tables.filters import is_one_row
from d2t_jax.checking.patterns.tables.phrase import NOUNS, NOWHERE, Phrase
from d2t_jax.checking.patterns.tables.topics import read_topic, total_of
from d2t_jax.checking.statements import Arithmetic, Figure

_IN_A_WHOLE = ("of", "whole", "all", "total", "name", "date", "harmless", "pronoun")


def read_share(clause: Clause) -> bool:
    """Reads "Dune accounted for 46% of sales" and "half of the Harbor restaurants failed"."""
    number = next((x for x in clause.free("number") if _is_a_share(clause, x)), None)
    if number is None:
        return False
    clause.taken.add(number)
    words = _words_of_the_whole(clause, number)
    clause.take_all("share")
    clause.take_all("all", "total", among=words)
    named = as_filters(read_conditions(clause, [x for x in words if x.kind != "number"]))
    if words and clause.near(words[-1], 1).word == "where":  # "Of orders where the tier is 2".
        place = clause.peek("name", among=clause.after(words[-1]))
        named |= as_filters(read_conditions(clause, [place] if place else []))
    if any(x.kind == "pronoun" for x in words):
        named = {**_owner(clause, number), **named}
    noun = words[-1] if words and nouns.is_a_noun(words[-1]) else None
    if noun and noun.word == "sample":
        clause.taken.add(noun)
        noun = None
    is_a_count = clause.given.op == "count" and not measures.figure_words(clause, words)
    # In "70% of women survived", the name stands for its rows.
    has_a_state = any(x.fields("flag") for x in clause.free("header"))
    is_of_a_group = bool(words) and words[-1].kind == "name" and has_a_state
    if ((noun or is_of_a_group) and not _has_a_measure(clause)) or is_a_count:
        part = Topic({**clause.given.filters, **named}, None, "count")
        clause.taken.add(noun or NOWHERE)
        part = part.within(as_filters(read_conditions(clause, clause.phrases)))
        whole = _whole(clause, part, named, number)
        above = count_of(clause, noun or NOWHERE, part.filters)
        below = dataclasses.replace(above, where=whole.where)
        nouns.take_row_nouns(clause, clause.phrases, part.filters)
    else:
        part = read_topic(clause, clause.phrases).within(named)
        if part.field is None or not part.field.may_add_up or part.op not in ("", "total"):
            raise UnreadError(number.text)
        part = Topic(part.filters, part.field, "total")
        above, below = total_of(part), total_of(_whole(clause, part, named, number))
    clause.state(number, share_of(number, above, below))
    clause.topic = part
    return True


def share_of(number: Phrase, part: Figure, whole: Figure) -> Arithmetic:
    """Returns a part of a whole in the form of a number: a percentage, or else a fraction."""
    return Arithmetic("share" if number.unit else "ratio", part, whole)


def _is_a_share(clause: Clause, number: Phrase) -> bool:
    if not number.is_share:
        return False
    # "36% of the vote" is a cell, if a column of percentages has that word.
    words = [x for x in clause.free("header") if clause.near(x, -1).kind != "number"]
    if number.unit and any(x.is_percent for word in words for x in word.fields("number")):
        return False
    is_half = number.word.endswith("half") and clause.just_after(number).word == "the"
    if is_half or clause.near(number, 1).kind == "of":
        return True
    is_after_a_sum = clause.given.op in ("count", "total") and not clause.has("header")
    return number.word == "most" or clause.has("share") or is_after_a_sum


def _has_a_measure(clause: Clause) -> bool:
    """Returns whether a column is named that no number or sign makes a test of."""
    return bool(measures.measured_words(clause)) and not clause.peek("number", "none")


def _words_of_the_whole(clause: Clause, number: Phrase) -> list[Phrase]:
    """Returns the words of the whole that a share is of, as in "of all North sales"."""
    start = clause.peek("share") or number
    noun = nouns.noun_after(clause, start)
    found: list[Phrase] = []
    for phrase in clause.after(start):
        is_on_the_way = noun is not None and phrase.start < noun.start
        if not (phrase.kind in (*_IN_A_WHOLE, *NOUNS, "header") or is_on_the_way):
            break
        if found and found[-1].kind == "name" and phrase.fields("flag") and not is_on_the_way:
            break  # As in "70% of women survived".
        found.append(phrase)
        if phrase.kind in (*NOUNS, "header") and not (phrase.is_possessive or is_on_the_way):
            break
    return found


def _owner(clause: Clause, number: Phrase) -> Filters:
    """Takes whom "its" stands for in "Alder made half of its sales online"."""
    names = list(clause.free("name", among=clause.before(number)))
    own = as_filters(read_conditions(clause, names))
    return own or clause.given.filters


def _whole(clause: Clause, part: Topic, named: Filters, number: Phrase) -> Topic:
    """Returns the whole of which a topic is a part. A date narrows both."""
    shared = {key: x for key, x in part.filters.items() if key in named or x.test == "!="}
    shared |= {key: x for key, x in part.filters.items() if key in clause.setting}
    if is_one_row(clause.outline, shared):
        shared = dict(named)
    rest = {key: x for key, x in part.filters.items() if key not in shared}
    columns = {x.key for x in clause.outline.fields if x.kind == "date" or x.is_period}
    times = {key: x for key, x in rest.items() if x.column in columns}
    if len(times) < len(rest):
        shared |= times
    if len(shared) == len(part.filters):
        raise UnreadError(number.text)
    clause.doubt(len(part.filters) - len(shared) > 1)  # One of them may narrow the whole too.
    return Topic(shared, part.field, part.op)

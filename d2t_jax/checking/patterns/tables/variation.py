"""Reads how a measure goes with another column: "differs by region", "rises with the dose"."""

import dataclasses

from d2t_jax.checking.outline import Field
from d2t_jax.checking.patterns import UnreadError
from d2t_jax.checking.patterns.tables.clause import Clause
from d2t_jax.checking.patterns.tables.phrase import VARIATIONS, Phrase
from d2t_jax.checking.patterns.tables.topics import figure_of, read_topic
from d2t_jax.checking.statements import Across, Filter, Relation


def read_variation(clause: Clause) -> bool:
    """Reads "the average price differs by region" and "height tends to rise with rainfall"."""
    if not (word := clause.take(*VARIATIONS)):
        return False
    field = _take_column(clause, word)
    clause.topic = read_topic(clause, clause.phrases)
    if word.kind == "differs":
        each = figure_of(clause, clause.topic, field.key)
        clause.say(word.span, Across("largest", each), Across("least", each), ">")
        return True
    if field.kind != "number":
        raise UnreadError(word.text)
    relation: Relation = ">" if word.kind in ("rises_with", "tends_up") else "<"
    if word.kind in ("rises_with", "falls_with"):
        steps = Across("step", figure_of(clause, clause.topic, field.key))
        clause.say(word.span, steps, "0", relation, quantifier="all")
    else:
        _say_tendency(clause, word, field, relation)
    clause.doubt_the_last()  # It may be meant more loosely, or of other rows.
    return True


def _take_column(clause: Clause, word: Phrase) -> Field:
    """Takes the header after a word, and returns its column."""
    words = list(clause.free("header", among=clause.after(word)))
    fields = [x for x in clause.outline.fields if words and all(x in y.headers for y in words)]
    whole = [x for x in fields if sum(len(y.headers[x]) for y in words) >= len(x.words)]
    if len(whole or fields) != 1 or clause.has("number"):
        raise UnreadError(word.text)
    clause.taken.update(words)
    return (whole or fields)[0]


def _say_tendency(clause: Clause, word: Phrase, field: Field, relation: Relation) -> None:
    """States that the mean is higher, or lower, above the bound that the text goes on to give."""
    if clause.next_bound is None or clause.topic.op not in ("", "mean"):
        raise UnreadError(word.text)
    clause.topic = dataclasses.replace(clause.topic, op="mean")
    value = clause.next_bound.value
    tests = (Filter(field.key, value, ">"), Filter(field.key, value, "<="))
    above, below = (figure_of(clause, clause.topic.within({"side": x})) for x in tests)
    clause.say(word.span, above, below, relation)

"""Judges the numbers that count rows, as in "four products sold more than 100 units"."""

from collections.abc import Sequence

import numpy as np

from d2t_jax.facts import english
from d2t_jax.facts.fact import Facts
from d2t_jax.facts.reader.tables.matching import fits
from d2t_jax.facts.reader.tables.mentions import Phrase, Quantity, Selector
from d2t_jax.facts.reader.tables.sentence import Clause
from d2t_jax.facts.reader.tables.verdicts import Topic, Verdicts, verdict_of


def names_a_group(clause: Clause, said: Quantity) -> bool:
    """Returns whether a count only names some rows, as "the ten days" does."""
    before = clause.sentence.keys(said.opening - 2, said.opening)
    is_owned = clause.sentence.follows_possessive(said.opening)
    is_whole = before[-1:] == ["of"] and any(
        x.counts_rows and x.first < said.first for x in clause.all(Quantity)
    )
    return (
        is_owned
        or is_whole
        or ("".join(before[-1:]) in english.WORDS["before_groups"] and before[:1] != ["total"])
    )


def judge_count(
    said: Quantity, topic: Topic, limits: Sequence[Quantity], verdicts: Verdicts
) -> None:
    """Judges a figure as a count of rows.

    `limits` are the figures that have been taken as conditions of the topic.
    """
    clause, facts = topic.clause, topic.facts
    is_group = names_a_group(clause, said)
    scopes = list(topic.wider_scopes() if is_group else topic.scopes())
    # "Four regions" may count the different values of a column.
    nouns = [x for x in clause.all(Phrase) if 0 <= x.first - said.last <= 3 and x.owner is None]
    kinds = [x for noun in nouns[:1] for x in noun.matches if facts.measures[x].kind != "number"]
    options = [(int(rows.sum()), rows) for rows in scopes]
    different = [(len(facts.different(x, rows)), rows) for rows in scopes for x in kinds]
    options = options + different if topic.own else different + options
    count, rows = next((x for x in options if fits(said, x[0])), options[0])
    is_sure = (
        not is_group
        and count > 0
        and verdicts.row is None
        and _is_plain(said, topic, limits, nouns[:1])
    )
    shown = [
        *(min(x.options) for x in clause.all(Selector)),
        *(x.measures[0] for x in limits),
        *kinds,
    ]
    verdicts.add(
        clause,
        said,
        verdict_of(fits(said, count), is_sure),
        "the number of such rows" if topic.own else "the number of rows",
        facts.evidence([*shown, *facts.keys, 0][0], np.flatnonzero(rows).tolist()),
        correct=str(count),
    )


def _is_condition(phrase: Phrase, facts: Facts) -> bool:
    """Returns whether a word narrows the rows that are counted.

    A word such as "shelter", out of "days in shelter", sets no condition.
    """
    return any(len(facts.vocabulary.needed(x)) <= len(words) for x, words in phrase.matches.items())


def _is_plain(
    said: Quantity, topic: Topic, limits: Sequence[Quantity], nouns: Sequence[Phrase]
) -> bool:
    """Returns whether the reader has understood every condition that a count may have."""
    clause, facts = topic.clause, topic.facts
    limited = {x for limit in limits for x in limit.measures} | {*facts.keys}
    limited |= {x for selector in clause.all(Selector) for x in selector.options}
    stray = [
        x
        for x in clause.all(Phrase)
        if _is_condition(x, facts)
        and limited.isdisjoint(x.matches)
        and (x not in nouns or x.matches.keys() <= {*facts.of_kind("number")})
    ]
    unread = [
        x
        for x in clause.all(Quantity)
        if x is not said and x not in limits and not names_a_group(clause, x)
    ]
    # With no condition, only a sentence such as "seven candidates stood" counts every row.
    is_all = (
        clause.first == 0
        and len(clause.unknown_words) < 2
        and clause.sentence.key(said.last) != "of"
    )
    return (
        facts.is_complete
        and not (
            stray
            or unread
            or clause.is_doubtful
            or clause.cues("extreme", "comparison", "change", "mean")
        )
        and len(clause.unknown_words) <= 3
        and (bool(topic.own) or is_all)
        and all(len(x.measures) == 1 and facts.has_only_numbers(x.measures[0]) for x in limits)
    )

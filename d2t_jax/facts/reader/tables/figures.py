"""Judges each number of a clause as a cell, a total, a mean or an extreme."""

import dataclasses
from collections.abc import Iterator, Sequence

import numpy as np

from d2t_jax.facts import english
from d2t_jax.facts.fact import Fact, Facts, Operation, Rows, derive
from d2t_jax.facts.reader.tables.counts import judge_count, names_a_group
from d2t_jax.facts.reader.tables.extremes import ranked
from d2t_jax.facts.reader.tables.matching import as_said, fits, fitting_rows, matches
from d2t_jax.facts.reader.tables.mentions import CellMention, Cue, Quantity, Selector
from d2t_jax.facts.reader.tables.verdicts import Topic, Verdicts, about, verdict_of
from d2t_jax.facts.vocabulary import MEASURED

_BOUNDS = ("over", "under", "at_least", "at_most", "between")
_SUMS: dict[str, Operation] = {"total": "total", "mean": "average"}


def judge_figures(topic: Topic, done: Sequence[CellMention], verdicts: Verdicts) -> None:
    """Judges the clause's numbers, except those in `done`."""
    clause, facts = topic.clause, topic.facts
    figures = [x for x in clause.all(Quantity) if x not in done]
    # "Ada sold 5 desks" counts no rows, but "two employees work in Sales" does, even if one does.
    is_named = topic.names_its_row and any(
        x.options.keys() & {*facts.keys} for x in clause.all(Selector)
    )
    counts = [x for x in figures if x.counts_rows and (not is_named or names_a_group(clause, x))]
    others = [x for x in figures if x not in counts]
    limits = _limits(topic, counts, others)
    conditions = [
        fitting_rows(dataclasses.replace(x, step=0), x.measures[0], facts) for x in limits
    ]
    topic = dataclasses.replace(topic, own=[*topic.own, *conditions])
    for said in counts:
        judge_count(said, topic, limits, verdicts)
    for said in (x for x in others if x not in limits):
        _judge_value(
            said, _paired(said.subject, topic) if said.subject else topic, others, verdicts
        )


def _limits(topic: Topic, counts: Sequence[Quantity], others: Sequence[Quantity]) -> list[Quantity]:
    """Returns the figures that only pick rows, as 100 does in "four sold over 100"."""
    clause, measured = topic.clause, [x for x in others if x.measures]
    if sums := clause.cues("total", "mean"):
        plain = [x for x in others if x.hedge not in _BOUNDS] or others
        # "The mean for teams that had 13 wins".
        relative = [
            x
            for x in measured
            if {"that", "who", "where"} & {*clause.sentence.keys(x.opening - 3, x.opening)}
        ]
        plain = [x for x in plain if x not in relative] or plain
        aimed = next((x for x in plain if x.first > sums[0].first), plain[-1] if plain else None)
        return [x for x in measured if (x.hedge in _BOUNDS or x in relative) and x is not aimed]
    return measured if any(not names_a_group(clause, x) for x in counts) else []


def _paired(subject: Selector, topic: Topic) -> Topic:
    """Returns the topic of a figure that belongs to one name of a list."""
    others = [x for x in [*topic.own, *topic.inherited] if (x & subject.rows).any()]
    return dataclasses.replace(topic, own=[subject.rows, *others], inherited=[])


def _judge_value(
    said: Quantity, topic: Topic, figures: Sequence[Quantity], verdicts: Verdicts
) -> None:
    clause, facts = topic.clause, topic.facts
    cues = sorted(clause.cues("total", "mean", "extreme"), key=lambda x: abs(x.first - said.first))
    cues = cues or _shared_cues(said, topic)
    measures = said.measures or [x for cue in cues[:1] for x in cue.signs if len(figures) == 1]
    measures = [x for x in measures if facts.measures[x].kind == "number"]
    measures = [x for x in measures if facts.measures[x].role != "position" or not said.unit]
    readings = list(_readings(said, measures, cues, topic))
    guesses = list(_readings(said, _open_measures(said, measures, figures, facts), cues, topic))
    untold = sorted([*readings, *guesses], key=lambda x: (x.rows[0], x.measure) in verdicts.told)
    if fact := next((x for x in untold if _states(said, x, topic)), None):
        _support(said, fact, topic, verdicts)
    elif said.is_ordinal and said.is_spelled and not said.is_bound:
        return  # "First opened in 1907".
    elif meant := _meant(said, readings, guesses, topic):
        verdicts.add_fact(
            clause, said, verdict_of(False, _is_sure(said, meant, cues, topic, verdicts)), meant
        )
    elif measures and not (topic.own or topic.inherited):
        verdicts.add(clause, said, "unsupported", "a figure whose row is not clear")
    else:
        verdicts.add(clause, said, "unsupported", "a figure that the table lacks", reason="absent")


def _shared_cues(said: Quantity, topic: Topic) -> list[Cue]:
    """Returns the cues that a figure takes over from an earlier one.

    In "averaged 5 in May, compared with 7 in June", the second figure is a mean too.
    """
    earlier = [
        x for x in topic.clause.sentence.all(Cue) if x.first < said.first and x.asks in _SUMS
    ]
    return earlier[-1:] if topic.row is None and topic.own else []


def _open_measures(
    said: Quantity, measures: Sequence[int], figures: Sequence[Quantity], facts: Facts
) -> list[int]:
    """Returns the measures that a figure could be of.

    Without a sure header, a figure may be of any measure that no other figure surely is.
    """
    if said.is_bound and not said.is_guessed:
        return []
    taken = {
        x.measures[0]
        for x in figures
        if x is not said and not x.is_guessed and len(x.measures) == 1 and not x.subject
    }
    return [x for x in facts.of_kind("number") if x not in taken and x not in measures]


def _readings(
    said: Quantity, measures: Sequence[int], cues: Sequence[Cue], topic: Topic
) -> Iterator[Fact]:
    """Yields what a figure may be, the likeliest first."""
    facts, row = topic.facts, topic.row
    cells = [
        facts.cell(row, x)
        for x in measures
        if row is not None and not np.isnan(facts.columns[x].numbers[row])
    ]
    is_cell = topic.names_its_row or not cues
    yield from cells if is_cell else ()
    scopes = list(topic.scopes())
    for cue in cues:
        # A named row may stand beside a figure of all: "Ada is above the average of 12".
        for rows in (
            [*scopes, *topic.wider_scopes()]
            if topic.names_its_row and cue.asks in _SUMS
            else scopes
        ):
            yield from filter(None, (_derived(cue, x, rows, facts) for x in measures))
    yield from () if is_cell else cells
    if row is None:  # Of several rows, a figure may be one's cell, their total or their mean.
        if not cues:
            yield from (facts.cell(n, x) for x in measures for n in _fitting(said, x, topic)[:1])
        if not any(cue.asks in _SUMS for cue in cues):
            found = (
                derive(facts, x, n, rows)
                for x in _SUMS.values()
                for rows in scopes
                for n in measures
                if facts.measures[n].role in MEASURED
            )
            yield from filter(None, found)


def _derived(cue: Cue, measure: int, rows: Rows, facts: Facts) -> Fact | None:
    if cue.asks in _SUMS:
        return derive(facts, _SUMS[cue.asks], measure, rows)
    return ranked(facts, measure, rows, cue.signs.get(measure, cue.sign), cue.rank)


def _fitting(said: Quantity, measure: int, topic: Topic) -> list[int]:
    """Returns the topic's rows that have a figure, first those that have the clause's others."""
    facts, rows = topic.facts, topic.rows & fitting_rows(said, measure, topic.facts)
    for other in topic.clause.all(Quantity):
        if other.is_bound and (both := rows & fitting_rows(other, other.measures[0], facts)).any():
            rows = both
    return np.flatnonzero(rows).tolist()


def _states(said: Quantity, fact: Fact, topic: Topic) -> bool:
    """Returns whether a figure states a number.

    A field "extends over" its very area, and "a loss of 2" or "(2)" is a profit of -2.
    """
    sentence, facts = topic.clause.sentence, topic.facts
    around = sentence.keys(said.opening - 3, said.last + 3)
    is_negated = "(" in sentence.gap(said.first) or not english.WORDS["negative"].isdisjoint(around)
    if sentence.key(said.opening) == "over" and not topic.clause.cues("comparison"):
        said = dataclasses.replace(said, hedge="at_least")
    if is_negated and fact.number < 0 < said.value:
        said = dataclasses.replace(said, value=-said.value)
    return matches(said, fact, facts)


def _meant(
    said: Quantity, readings: Sequence[Fact], guesses: Sequence[Fact], topic: Topic
) -> Fact | None:
    """Returns the fact that a figure which fits none was meant to be, if the reader can tell.

    Without a sure header, that is the fact of the one measure whose size the figure has.
    """
    if (
        said.is_bound
        and readings
        and (
            not said.is_guessed
            or (said.unit and _is_of_its_size(said, readings[0], topic.facts, 4))
        )
    ):
        alike = [x for x in readings if x.rows == readings[0].rows]
        return min(alike, key=lambda x: abs(x.number - said.value))
    if said.is_obscure or said.is_ordinal:
        return None
    if readings and _is_of_its_size(said, readings[0], topic.facts, 4):
        return readings[0]
    firsts = {
        x.measure: x for x in reversed(guesses) if topic.facts.measures[x.measure].role in MEASURED
    }
    likely = [x for x in firsts.values() if _is_of_its_size(said, x, topic.facts, 1.3)]
    is_foreign = said.unit is not None and said.unit.dimension in ("time", "share")
    return (
        likely[0]
        if len(likely) == 1
        and said.value > 3
        and not (is_foreign or (said.counts_rows and said.value <= 12))
        else None
    )


def _is_of_its_size(said: Quantity, fact: Fact, facts: Facts, factor: float) -> bool:
    """Returns whether a figure lies within a factor of a derived fact, or of its column's range."""
    numbers = (
        facts.columns[fact.measure].numbers
        if fact.operation == "value"
        else np.array([fact.number])
    )
    ends = np.array([np.nanmin(numbers), np.nanmax(numbers)])
    return any(
        low - abs(low) * (1 - 1 / factor) <= said.value <= high * factor
        for low, high in as_said(said, ends, fact.measure, facts)
    )


def _is_sure(
    said: Quantity, fact: Fact, cues: Sequence[Cue], topic: Topic, verdicts: Verdicts
) -> bool:
    clause, facts = topic.clause, topic.facts
    if (
        said.is_obscure
        or (clause.cues("comparison") and not said.subject)
        or clause.is_doubtful_at(said)
    ):
        return False
    if fact.operation == "value":
        is_given = bool(topic.own) or verdicts.row is not None or not cues
        return is_given and (said.is_bound or (facts.is_complete and len(clause.unknown_words) < 5))
    if clause.is_doubtful or not facts.is_complete or not facts.has_only_numbers(fact.measure):
        return False
    if len(clause.unknown_words) > 5 or any(
        x is not said and x.is_bound and x.measures != said.measures and not cues
        for x in clause.all(Quantity)
    ):
        return False
    if cues:
        return True
    # With no cue, a figure that is too large for any cell can only be the total.
    is_total = said.value > np.nanmax(facts.columns[fact.measure].numbers) and _is_of_its_size(
        said, fact, facts, 2
    )
    return is_total or (
        bool(topic.own)
        and said.is_bound
        and english.WORDS["distributive"].isdisjoint(clause.other_words)
        and len(clause.unknown_words) < 3
    )


def _support(said: Quantity, fact: Fact, topic: Topic, verdicts: Verdicts) -> None:
    facts, is_repeated = topic.facts, False
    if len(fact.rows) == 1:
        is_repeated = (fact.rows[0], fact.measure) in verdicts.told
        verdicts.tell(
            fact.rows[0], fact.measure, is_bound=said.is_bound and fact.measure in said.measures
        )
    cells = facts.evidence(fact.measure, fact.subjects or fact.rows)
    if said.unit and not _has_unit(said, fact, facts):
        note = f"{about(fact, facts)}: the figure is right, but the table gives no unit"
        verdicts.add(topic.clause, said, "unsupported", note, cells, reason="absent")
    else:
        verdicts.add(
            topic.clause, said, "supported", about(fact, facts), cells, repeated=is_repeated
        )


def _has_unit(said: Quantity, fact: Fact, facts: Facts) -> bool:
    """Returns whether a measure has a unit, or implies the figure's, as "age" does years."""
    unit, words = said.unit.written if said.unit else "", facts.vocabulary.words[fact.measure]
    is_share = unit == "%" and ({"percentage", "percent"} & {*words} or not fits(said, fact.number))
    return bool(
        facts.measures[fact.measure].unit or is_share
    ) or fact.measure in facts.vocabulary.matches(unit.lower())

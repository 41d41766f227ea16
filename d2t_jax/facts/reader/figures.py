"""Judges each number of a clause as a cell, a count, a total, a mean or an extreme."""

import dataclasses
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from d2t_jax.corpora.headers import Unit
from d2t_jax.facts import english
from d2t_jax.facts.fact import Fact, Facts, Operation, Rows, derive
from d2t_jax.facts.reader.clauses import Clause
from d2t_jax.facts.reader.mentions import Cue, Mention, Phrase, Quantity, Selector
from d2t_jax.facts.reader.quantities import fits
from d2t_jax.facts.reader.verdicts import Topic, Verdicts, meeting, scope_name
from d2t_jax.facts.tokens import Token

_BOUNDS = ("over", "under", "at_least", "at_most", "between")
_BEFORE_WHOLE = frozenset(
    ["the", "all", "these", "those", "its", "their", "of", "across", "among", "top"]
)
_DEGREES = ("Celsius", "Fahrenheit", "degrees")


def as_said(said: Quantity, number: Any, measure: int, facts: Facts) -> list[Any]:
    """Returns a column's number in the ways that a quantity may give it, such as in its unit."""
    own, scale = facts.measures[measure].unit, facts.measures[measure].scale
    if said.unit and own and not _agree(said.unit, own):
        converted = {
            ("Celsius", "Fahrenheit"): number * 1.8 + 32,
            ("Fahrenheit", "Celsius"): (number - 32) / 1.8,
        }
        return [converted.get((own.dimension, said.unit.dimension), number * np.nan)]
    if said.unit and own and said.unit.dimension == own.dimension:
        number = number * own.size / said.unit.size
    is_fraction = said.unit and said.unit.written == "%" and not own
    return [number, number * scale, *([number * 100] if is_fraction else [])]


def _agree(said: Unit, own: Unit) -> bool:
    dimensions = {said.dimension, own.dimension}
    is_pounds = dimensions == {"mass", "sterling"} and said.written == "lb"
    return (
        len(dimensions) == 1 or is_pounds or ("degrees" in dimensions and dimensions < {*_DEGREES})
    )


def matches(said: Quantity, fact: Fact, facts: Facts) -> bool:
    if fact.operation == "count":
        return fits(said, fact.number)
    is_derived = fact.operation in ("total", "average", "change") and len(fact.scope) > 1
    return any(
        fits(said, x, is_derived=is_derived)
        for x in as_said(said, fact.number, fact.measure, facts)
    )


def fitting_rows(said: Quantity, measure: int, facts: Facts) -> Rows:
    return np.any(
        [fits(said, x) for x in as_said(said, facts.columns[measure].numbers, measure, facts)], 0
    )


def judge_figures(topic: Topic, done: Sequence[Mention], verdicts: Verdicts) -> None:
    """Judges the clause's numbers, except those in `done`."""
    clause, facts = topic.clause, topic.facts
    figures = [x for x in clause.all(Quantity) if x not in done]
    names = [x for x in clause.all(Selector) if not x.is_plural]
    is_one_row = bool(names) and meeting(facts, topic.own).sum() == 1
    # "Ada sold 5 desks" counts no rows, but "two employees work in Sales" does, even if one does.
    is_counted = not (is_one_row and any(x.options.keys() & {*facts.keys} for x in names))
    counts = [x for x in figures if x.counts_rows and (is_counted or _is_whole(clause, x))]
    others = [x for x in figures if x not in counts]
    is_counting = any(not _is_whole(clause, x) for x in counts)
    is_summing = bool(clause.cues("total", "mean")) and len(others) > 1
    limits = [
        x
        for x in others
        if x.measures
        and (
            (is_counting and not clause.cues("total", "mean"))
            or (is_summing and x.hedge in _BOUNDS and x is not _aimed(clause, others))
        )
    ]
    for limit in limits:
        topic = dataclasses.replace(
            topic, own=[*topic.own, fitting_rows(limit, limit.measures[0], facts)]
        )
    for said in counts:
        _judge_count(said, topic, limits, verdicts)
    for said in others:
        if said not in limits:
            _judge_value(said, topic, others, verdicts)


def _aimed(clause: Clause, figures: Sequence[Quantity]) -> Quantity:
    """Returns the figure that a total or mean is about: the first after its cue, or else the last."""
    cue = clause.cues("total", "mean")[0]
    plain = [x for x in figures if x.hedge not in _BOUNDS] or figures
    return next((x for x in plain if x.first > cue.first), plain[-1])


def _is_whole(clause: Clause, said: Quantity) -> bool:
    """Returns whether a count only names a group, as "the ten days" does."""
    return (
        clause.sentence.key(said.opening - 1) in _BEFORE_WHOLE
        and clause.sentence.key(said.opening - 2) != "total"
    )


def _judge_count(
    said: Quantity, topic: Topic, limits: Sequence[Quantity], verdicts: Verdicts
) -> None:
    clause, facts = topic.clause, topic.facts
    is_whole = _is_whole(clause, said)
    scopes = list(topic.wider_scopes() if is_whole else topic.scopes())
    # "Four regions" may count the different values of a column.
    kinds = [
        x
        for p in clause.all(Phrase)
        if 0 <= p.first - said.last <= 1
        for x in p.matches
        if facts.measures[x].kind != "number"
    ]
    options = [(int(rows.sum()), rows) for rows in scopes]
    if kinds:
        different = [
            (len({facts.columns[x].texts[n] for n in np.flatnonzero(rows)} - {""}), rows)
            for rows in scopes
            for x in kinds
        ]
        options = different + options
    count, rows = next((x for x in options if fits(said, x[0])), options[0])
    unknown = [
        x
        for x in clause.other_words
        if x not in english.FUNCTION_WORDS | english.NEUTRAL
        and x not in ("only", "just", "exactly", "all")
    ]
    stray = [
        x
        for x in clause.all(Phrase)
        if x.owner in (None, said)
        and x.matches.keys() <= {*facts.of_kind("number")}
        and not any(x.matches.keys() & {*y.measures} for y in limits)
    ]
    unread = [
        x
        for x in clause.all(Quantity)
        if x is not said and x not in limits and not _is_whole(clause, x)
    ]
    is_sure = len(unknown) <= (3 if topic.own else 1) and not (
        stray or unread or is_whole or clause.is_doubtful
    )
    is_sure = (
        is_sure
        and not clause.cues("extreme", "comparison", "change")
        and all(len(x.measures) == 1 for x in limits)
    )
    is_sure = (
        is_sure
        and facts.is_complete
        and verdicts.row is None
        and clause.first == 0
        and clause.last == len(clause.sentence.tokens)
    )
    measures = (
        [min(x.options) for x in clause.all(Selector)]
        + [x.measures[0] for x in limits]
        + kinds
        + [*facts.keys, 0]
    )
    verdicts.add(
        clause.sentence.tokens,
        said,
        "supported" if fits(said, count) else "contradicted" if is_sure else "unsupported",
        "the number of such rows" if topic.own else "the number of rows",
        facts.evidence(measures[0], np.flatnonzero(rows).tolist()),
        correct=str(count),
    )


def _judge_value(
    said: Quantity, topic: Topic, figures: Sequence[Quantity], verdicts: Verdicts
) -> None:
    clause, facts, tokens = topic.clause, topic.facts, topic.clause.sentence.tokens
    cue = min(
        clause.cues("total", "mean", "extreme"),
        key=lambda x: abs(x.first - said.first),
        default=None,
    )
    measures = said.measures or (list(cue.signs) if cue and len(figures) == 1 else [])
    measures = [x for x in measures if facts.measures[x].kind == "number"]
    is_named = said.is_bound or bool(measures and cue)
    # Without a header, a figure may be any cell that no other figure of the clause is said to be.
    taken = {
        x.measures[0]
        for x in figures
        if x is not said and not x.is_guessed and x.is_bound and len(x.measures) == 1
    }
    open_measures = (
        []
        if said.is_bound and not said.is_guessed
        else [x for x in facts.of_kind("number") if x not in taken and x not in measures]
    )
    readings = list(_readings(said, measures, cue, topic))
    guesses = list(_readings(said, open_measures, cue, topic))
    untold = sorted(
        [*readings, *guesses], key=lambda x: (*x.subjects[:1], x.measure) in verdicts.told
    )
    if fact := next((x for x in untold if matches(said, x, facts)), None):
        _support(said, fact, tokens, verdicts)
        return
    if said.is_ordinal and said.is_spelled and not is_named:
        return  # "First opened in 1907".
    fact = readings[0] if readings else _nearest(said, guesses, topic)
    if fact is None:
        is_absent = not measures or bool(topic.own or topic.inherited)
        note = "a figure that the table lacks" if is_absent else "a figure whose row is not clear"
        verdicts.add(tokens, said, "unsupported", note, reason="absent" if is_absent else "unread")
        return
    if len(measures) > 1:
        fact = min(
            (x for x in readings if x.operation == fact.operation),
            key=lambda x: abs(x.number - said.value),
        )
    is_one_cell = fact.operation == "value" and len(topic.rows.nonzero()[0]) == 1
    is_sure = not (
        clause.is_doubtful and (not is_one_cell or _is_partial(clause, said))
    ) and not clause.cues("comparison")
    is_sure = is_sure and (
        is_one_cell or (facts.is_complete and (cue is not None or bool(topic.own)))
    )
    is_sure = is_sure and not (
        is_one_cell and not topic.own and verdicts.row is None and cue is not None
    )
    verdicts.add(
        tokens,
        said,
        "contradicted"
        if (is_sure and not said.is_ordinal) or (is_sure and is_named)
        else "unsupported",
        about(fact, facts),
        facts.evidence(fact.measure, fact.subjects or fact.scope),
        correct=fact.text,
    )


def _is_partial(clause: Clause, said: Quantity) -> bool:
    """Returns whether a doubtful word stands so near a figure that it may not be a whole cell."""
    free = clause.sentence.free()
    near = range(max(clause.first, said.opening - 3), min(clause.last, said.last + 4))
    return any(free[at] and clause.sentence.key(at) in english.DOUBTS | {"not"} for at in near)


def _readings(
    said: Quantity, measures: Sequence[int], cue: Cue | None, topic: Topic
) -> Iterator[Fact]:
    """Yields what a figure may be, the likeliest first."""
    facts, row = topic.facts, topic.row
    is_own_row = meeting(facts, topic.own).sum() == 1
    operations: list[Operation] = []
    for asked in [cue, *topic.clause.cues("total", "mean", "extreme")] if cue else []:
        sign = next(iter(asked.signs.values()), asked.sign)
        kinds: dict[str, Operation] = {"total": "total", "mean": "average"}
        operations.append(kinds.get(asked.asks, "highest" if sign > 0 else "lowest"))
    cells = [facts.cell(row, x) for x in measures if row is not None]
    cells = [x for x in cells if not np.isnan(x.number)]
    if is_own_row or not operations:
        yield from cells
    scopes = list(topic.scopes())
    if is_own_row and cue and cue.asks != "extreme":
        scopes += topic.wider_scopes()  # "Ada is above the average of 12".
    if row is None and not operations:
        # Of several rows, a bare figure may be one's cell, their total or their mean.
        for measure in measures:
            fitting = np.flatnonzero(topic.rows & fitting_rows(said, measure, facts)).tolist()
            others = [
                x
                for x in topic.clause.all(Quantity)
                if x is not said and x.is_bound and x.measures != said.measures
            ]
            fitting = [
                n
                for n in fitting
                if all(any(fitting_rows(x, m, facts)[n] for m in x.measures) for x in others)
            ] or fitting
            yield from (facts.cell(n, measure) for n in fitting[:1])
        operations = ["total", "average"]
    for operation in dict.fromkeys(operations):
        derived = (derive(facts, operation, x, rows) for rows in scopes for x in measures)
        yield from filter(None, derived)
    if not is_own_row and operations:
        yield from cells
    if cue and cue.asks == "extreme" and row is None:  # "The North sold the most, with 900".
        totals = (derive(facts, x, m, topic.rows) for m in measures for x in ("total", "average"))
        yield from filter(None, totals)


def _nearest(said: Quantity, guesses: Sequence[Fact], topic: Topic) -> Fact | None:
    """Returns the cell that a figure without a header must be: that of the one column it suits."""
    facts = topic.facts
    if topic.row is None or said.unit or said.is_ordinal or not facts.is_complete:
        return None
    cells = [
        x
        for x in guesses
        if x.operation == "value" and facts.measures[x.measure].role in ("amount", "level")
    ]
    numbers = {x: facts.columns[x.measure].numbers for x in cells if said.value > 12}
    misplaced = [x for x, own in numbers.items() if (own == said.value).any()]
    likely = misplaced or [
        x for x, own in numbers.items() if np.nanmin(own) <= said.value <= np.nanmax(own)
    ]
    return likely[0] if len(likely) == 1 and not (said.hedge or topic.clause.all(Cue)) else None


def about(fact: Fact, facts: Facts) -> str:
    """Returns what a fact is, in people's words."""
    name = facts.measures[fact.measure].name
    if fact.operation == "value" or len(fact.scope) == 1:
        return f"{facts.name(fact.scope[0])}: {name}"
    return f"{scope_name(facts, facts.rows(fact.scope))}: {fact.operation} {name}"


def _support(said: Quantity, fact: Fact, tokens: Sequence[Token], verdicts: Verdicts) -> None:
    facts, is_repeated = verdicts.facts, False
    if fact.operation == "value" or len(fact.scope) == 1:
        cell = (fact.scope[0], fact.measure)
        is_repeated = cell in verdicts.told
        verdicts.told.add(cell)
        if not said.is_bound:
            verdicts.loose.add(cell)
    cells = facts.evidence(fact.measure, fact.subjects or fact.scope)
    if said.unit and not facts.measures[fact.measure].unit and not _is_implied(said, fact, facts):
        note = f"{about(fact, facts)}: the figure is right, but the table gives no unit"
        verdicts.add(tokens, said, "unsupported", note, cells, reason="absent")
    else:
        verdicts.add(tokens, said, "supported", about(fact, facts), cells, repeated=is_repeated)


def _is_implied(said: Quantity, fact: Fact, facts: Facts) -> bool:
    """Returns whether the header implies the unit, as "age" does years and "percentage" does %."""
    words = facts.vocabulary.words[fact.measure]
    is_share = said.unit is not None and said.unit.written == "%"
    if is_share and ({"percentage", "percent"} & {*words} or not fits(said, fact.number)):
        return True
    return said.unit is not None and fact.measure in facts.vocabulary.matches(
        said.unit.written.lower()
    )

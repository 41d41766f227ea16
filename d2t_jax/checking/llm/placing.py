"""Makes findings of readings: the few words that get each verdict, and whether to correct them."""

import dataclasses
from collections.abc import Sequence

from d2t_jax.checking.findings import Finding, Span
from d2t_jax.checking.llm import words
from d2t_jax.checking.llm.names import Name
from d2t_jax.checking.llm.validation import Reading
from d2t_jax.checking.llm.wording import names_in, speaks_of
from d2t_jax.checking.patterns.games.cast import Cast
from d2t_jax.checking.statements import Across, Measure
from d2t_jax.facts.tokens import Token

_WORDS_OF = {
    "mean": "mean",
    "median": "median",
    "total": "total",
    "max": "highest",
    "min": "lowest",
}
_WORDS_OF |= {"top": "highest", "bottom": "lowest"}


def findings_of(readings: Sequence[Reading], *, is_doubted: bool) -> list[Finding]:
    """Returns the findings of one sentence's readings. Their spans overlap only where they must."""
    values = [x.value for x in readings if x.value]
    sure = [_is_sure(x) for x in readings]
    spans = [_span(x, values, may_fix) for x, may_fix in zip(readings, sure, strict=True)]
    settled: list[Span] = []
    for at in sorted(range(len(spans)), key=lambda at: spans[at][1] - spans[at][0]):
        spans[at] = _free_part(readings[at], spans[at], settled)
        settled.append(spans[at])
    found = []
    for reading, span, may_fix in zip(readings, spans, sure, strict=True):
        sentence = reading.grounds.sentence
        quote = sentence.text[slice(*reading.quote)]
        statement = dataclasses.replace(reading.statement, quote=quote)
        is_ambiguous = is_doubted or reading.is_doubted
        found.append(
            Finding(sentence.at, span, statement, is_ambiguous, _subject(reading), may_fix)
        )
    return found


def _span(reading: Reading, values: Sequence[Span], may_fix: bool) -> Span:
    """Returns the part of a quote that gets its verdict.

    A name or a date that may be replaced is the whole span. A number keeps the words beside it,
    since any of them may be the error, but never a second number that could be replaced instead.
    """
    if reading.value is None:
        return reading.quote
    if may_fix and reading.number is None:
        return reading.value
    stops = list(values)
    if may_fix:
        stops += [number.span for number in reading.grounds.sentence.numbers]
    quote = min(reading.quote[0], reading.value[0]), max(reading.quote[1], reading.value[1])
    return _free_part(reading, quote, [x for x in stops if x != reading.value])


def _free_part(reading: Reading, span: Span, taken: Sequence[Span]) -> Span:
    """Returns the run of a span's words, outside all `taken`, that has its value or is longest."""
    if not any(words.overlap(span, x) for x in taken):
        return span
    runs: list[list[Token]] = [[]]
    for token in reading.grounds.sentence.within(span):
        own = (token.start, token.end)
        is_value = reading.value is not None and words.overlap(own, reading.value)
        if is_value or not any(words.overlap(own, x) for x in taken):
            runs[-1].append(token)
        else:
            runs.append([])
    parts = []
    for run in runs:
        kept = [x for x in run if not words.is_in("function", x.key)]
        if kept:
            parts.append((kept[0].start, kept[-1].end))
    if value := reading.value:
        start, end = next((x for x in parts if words.overlap(x, value)), value)
        return min(start, value[0]), max(end, value[1])
    return max(parts, key=lambda x: x[1] - x[0], default=span)


def _subject(reading: Reading) -> Span | None:
    """Returns where the sentence names the one row whose cell is stated."""
    statement, figure = reading.statement, reading.statement.figure
    is_a_cell = isinstance(figure, Measure) and figure.op == "value" and len(figure.where) == 1
    is_plain = statement.relation == "=" and not (statement.negated or statement.quantifier)
    names = names_in(figure, reading.grounds)
    if not (is_a_cell and is_plain and reading.number and names):
        return None
    return next((x.span for x in reading.grounds.sentence.mentions if names[0] in x.names), None)


def _is_sure(reading: Reading) -> bool:
    """Returns whether the words themselves bear out the column, the operation and the rows.

    Only then may a wrong value be replaced. A count or a computed figure never is, since nothing
    but the model says how it is computed.
    """
    statement, grounds = reading.statement, reading.grounds
    figure = statement.figure
    measure = figure.over if isinstance(figure, Across) else figure
    if not (reading.value and isinstance(measure, Measure) and measure.column):
        return False
    is_plain = statement.relation == "=" and not (statement.quantifier or reading.is_hedged)
    is_spelled = reading.number is None or reading.number.form in ("digits", "word")
    if grounds.is_inferred or not (is_plain and is_spelled):
        return False
    others = [x for x in grounds.sentence.tokens if x.key not in grounds.terms]
    if words.has("partial", others) or words.has("negative", others):
        return False
    names = names_in(figure, grounds)
    return (
        _names_operation(reading, measure)
        and _names_column(reading, measure)
        and all(_is_nearest(name, reading) for name in names)
    )


def _names_operation(reading: Reading, measure: Measure) -> bool:
    figure, sentence = reading.statement.figure, reading.grounds.sentence
    if figure.op == "value":
        return bool(measure.where) or measure.table == "game"
    if isinstance(figure, Across) and words.has("mean", sentence.tokens) != (measure.op == "mean"):
        return False
    return figure.op in _WORDS_OF and words.has(
        _WORDS_OF[figure.op], sentence.within(reading.quote)
    )


def _names_column(reading: Reading, measure: Measure) -> bool:
    schema = reading.grounds.schema
    column = schema.column(measure.table, measure.column)
    quoted = reading.grounds.sentence.within(reading.quote)
    own = {x.key for x in quoted if speaks_of(column, [x])}
    if isinstance(schema.source, Cast):
        # "From the field" fits both the shots that were made and those that were tried.
        attempts = schema.source.vocabulary.attempts.values()
        return bool(own) and not any(column.key in (x.made, x.tried) for x in attempts)
    # "Sales" fits both "Sales 2023" and "Sales 2024".
    rivals = [x for x in schema.columns(measure.table).values() if x.key != column.key]
    return bool(own) and not any(x.kind == column.kind and all(map(x.means, own)) for x in rivals)


def _is_nearest(name: Name, reading: Reading) -> bool:
    """Returns whether a name is the last of its kind before the value, or else the only one."""
    assert reading.value
    sentence = reading.grounds.sentence
    own = [x for x in sentence.mentions if x.of(name.group)]
    before = [x for x in own if x.span[0] < reading.value[0]]
    if own:
        candidates = before[-1:] or own
    else:  # A pronoun is sure only if the last sentence with such names has just one.
        earlier = (
            [x for x in each.mentions if x.of(name.group)] for each in sentence.earlier[::-1]
        )
        candidates = next(filter(None, earlier), [])
    return {label for x in candidates for label in x.of(name.group)} == {name.label}

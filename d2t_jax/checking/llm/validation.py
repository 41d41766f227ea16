"""Tests one statement against its sentence, whether a model or a file has given it."""

import dataclasses
import re
from collections.abc import Collection
from typing import NamedTuple

from d2t_jax.checking.findings import Span
from d2t_jax.checking.llm import words
from d2t_jax.checking.llm.answers import FaultError
from d2t_jax.checking.llm.grounding import Grounds
from d2t_jax.checking.llm.numbers import Number
from d2t_jax.checking.llm.schema import Column, Schema
from d2t_jax.checking.llm.sentences import Sentence
from d2t_jax.checking.llm.values import Stated, stated_number
from d2t_jax.checking.llm.wording import require_fit
from d2t_jax.checking.patterns.games.cast import Cast
from d2t_jax.checking.stated import as_name
from d2t_jax.checking.statements import Statement, measures_in
from d2t_jax.data.dates import DATE_FORMS, YEARLESS_FORMS
from d2t_jax.facts.tokens import keys_of

_DATES = [re.compile(rf"\b{x}(?!\w)", re.IGNORECASE) for x in (*DATE_FORMS, *YEARLESS_FORMS)]
_DATES.append(re.compile(r"\b[12]\d{3}\b"))
_DATE_KINDS = ("date", "year", "year_month", "month")
# A game's texts that can be written in only one way. Others, such as a clock, never contradict.
_SURE_TEXTS = ("day", "venue", "half", "kind", "result", "side", "group")


class Reading(NamedTuple):
    """A statement that has passed.

    Attributes:
        column: The column whose kind of value its figure has, if any.
        value: Where the sentence spells the stated value, if it does.
        is_doubted: It may support its words, but never contradict them.
    """

    statement: Statement
    quote: Span
    grounds: Grounds
    column: Column | None
    value: Span | None
    number: Number | None
    is_hedged: bool
    is_doubted: bool


def validated(
    statement: Statement,
    sentence: Sentence,
    quote: Span,
    schema: Schema,
    row: int | None,
    taken: Collection[Span],
) -> Reading:
    """Returns the reading of a statement whose quote stands at a place in a sentence.

    `taken` holds the values that the sentence's other statements have already stated.

    Raises:
        FaultError: with what is wrong, in words that a model is shown.
    """
    grounds = Grounds(sentence, schema, row)
    column = grounds.add_figure(statement.figure)
    stated, value = Stated(statement), None
    if statement.other is not None:
        grounds.add_figure(statement.other)
        grounds.traits.add("compares")
    elif column is None or column.kind in ("number", "day"):
        stated = stated_number(statement, quote, column, grounds, taken)
        value = stated.number.span if stated.number else None
    else:
        stated = Stated(_with_label(statement, column, schema))
        value = _named_value(stated.statement, column, quote, grounds)
    require_fit(stated.statement, quote, column, stated.number, grounds)
    grounds.traits |= _traits(stated.statement, schema)
    is_doubted = _is_doubted(statement, column, schema)
    return Reading(
        stated.statement, quote, grounds, column, value, stated.number, stated.is_hedged, is_doubted
    )


def _with_label(statement: Statement, column: Column, schema: Schema) -> Statement:
    if column.kind != "name":
        return statement
    return dataclasses.replace(statement, value=schema.name(column, statement.value or "").label)


def _named_value(
    statement: Statement, column: Column, quote: Span, grounds: Grounds
) -> Span | None:
    """Tests a value that is no number, and returns where the quote spells it, if it does."""
    sentence, value = grounds.sentence, statement.value or ""
    is_ordered = column.kind in _DATE_KINDS
    if statement.relation not in ("=", "!=") and not is_ordered:
        raise FaultError(f'{column.key!r} has no order, so the relation is "="')
    is_a_bound = words.has("bounds_a_date", sentence.tokens)
    if statement.relation not in ("=", "!=") and not is_a_bound:
        raise FaultError('the text gives the date as exact, so the relation is "="')
    was_inferred, grounds.is_inferred = grounds.is_inferred, False
    grounds.add_value(column, value)
    if grounds.is_inferred and statement.relation == "=" and column.kind not in ("name", "period"):
        raise FaultError(f"the quote does not give the value {value!r}")
    grounds.is_inferred |= was_inferred
    if column.kind == "name":
        own = [x for x in sentence.mentions if words.overlap(x.span, quote) and x.of(column.group)]
        spelled = [x.span for x in own if value in x.of(column.group)]
        is_in_sentence = any(value in x.of(column.group) for x in sentence.mentions)
        if not is_in_sentence and any(x.is_whole for x in own) and column.key != "opponent":
            raise FaultError(f"the quote names another than {value!r}")
        return spelled[0] if len(spelled) == 1 else None
    patterns = [re.compile(re.escape(value), re.IGNORECASE)]
    if is_ordered:
        patterns = _DATES
        _require_whole_date(sentence, quote, grounds)
    elif column.kind == "score":
        patterns = [
            re.compile(rf"\b{a}\W+{b}\b") for a, b in (value.split("-"), value.split("-")[::-1])
        ]
    elif column.kind == "flag" or column.choices:
        return None
    found = next(filter(None, (x.search(sentence.text, *quote) for x in patterns)), None)
    return found.span() if found else None


def _require_whole_date(sentence: Sentence, quote: Span, grounds: Grounds) -> None:
    """A date that the quote gives must be stated with all of its parts."""
    dates = (x for pattern in _DATES for x in pattern.finditer(sentence.text, *quote))
    parts = [{key for key in keys_of(x[0]) if key.isdecimal() or len(key) > 2} for x in dates]
    known = grounds.terms | {f"{size:02.0f}" for size in grounds.sizes} | {"the"}
    if parts and not any(own <= known for own in parts):
        raise FaultError("the quote gives another date")


def _traits(statement: Statement, schema: Schema) -> set[str]:
    """Returns what the cues of `words.toml` ask of a statement, beyond its figure."""
    relation = statement.relation
    is_nought = as_name(statement.value or "") in ("0", "no", "0 %") and relation in ("=", "<=")
    is_denial = statement.negated or statement.quantifier == "none" or relation == "!="
    has_several = any(x.by or x.op == "value" for x in measures_in(statement.figure))
    is_quantified = has_several and statement.quantifier in ("all", "none")
    traits = {
        "game": schema.is_game,
        "quantified": is_quantified,
        "bounds": relation not in ("=", "!="),
        "limit": relation in ("<", "<=") or (is_quantified and relation in (">", ">=")),
        "negative": is_denial or is_nought,
    }
    return {trait for trait, holds in traits.items() if holds}


def _is_doubted(statement: Statement, column: Column | None, schema: Schema) -> bool:
    """Writers name some kinds of play loosely, and may word a game's free texts in many ways."""
    if not (isinstance(schema.source, Cast) and column and column.kind == "text"):
        return False
    event = schema.source.vocabulary.events.get(statement.value or "")
    if column.key == "kind" and event:
        return not event.is_sure
    return column.key not in _SURE_TEXTS and any(map(str.isalpha, statement.value or ""))

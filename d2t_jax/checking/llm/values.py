"""Tests that a statement's number is the one in its quote, with that sign, unit and hedge."""

import dataclasses
import math
import re
from collections.abc import Collection
from typing import NamedTuple

from d2t_jax.checking.findings import Span
from d2t_jax.checking.llm import words
from d2t_jax.checking.llm.answers import FaultError
from d2t_jax.checking.llm.grounding import Grounds
from d2t_jax.checking.llm.numbers import Number
from d2t_jax.checking.llm.schema import Column
from d2t_jax.checking.llm.sentences import Sentence
from d2t_jax.checking.stated import Quantity, as_quantity
from d2t_jax.checking.statements import Statement
from d2t_jax.data.tables.headers import Unit
from d2t_jax.facts.tokens import Token

_MIRRORED = {"<": ">", ">": "<", "<=": ">=", ">=": "<="}
_PASSED_OVER = frozenset(["a", "an", *"$€£¥₹-"])  # Between a hedge and its number.
_LISTED_PLACES = (2, 3, 4)  # Those that "followed by B, C and D" gives without a number.
_PERCENTAGES = ("share", "change")
_UNIT = re.compile(r" ?(?:%|(?!thousand|[mb]illion|trillion)(?<![a-z])[a-z]+)$")


class Stated(NamedTuple):
    """A statement as the judge is to have it, with its number, unless a word implies that."""

    statement: Statement
    number: Number | None = None
    is_hedged: bool = False


def stated_number(
    statement: Statement,
    quote: Span,
    column: Column | None,
    grounds: Grounds,
    taken: Collection[Span],
) -> Stated:
    """Finds a statement's value in its quote. Of two equal numbers, one not `taken` is preferred.

    Raises:
        FaultError: if the quote does not give that value with that relation.
    """
    sentence, value, op = grounds.sentence, statement.value or "", statement.figure.op
    quantity = as_quantity(value)
    if quantity is None:
        raise FaultError(f"{value!r} is no number. Use digits, with no noun after them")
    is_percent = quantity.unit is not None and quantity.unit.dimension == "share"
    if op in _PERCENTAGES and quantity.number and not is_percent:
        raise FaultError(f'a {op} is a percentage, and needs "%". A fraction needs a ratio')
    fitting = [
        number
        for number in sentence.numbers
        if words.overlap(number.span, quote) and _is_given_by(number, quantity, is_percent)
    ]
    number = min(fitting, key=lambda x: (x.span in taken, x.form != "digits"), default=None)
    place = number.span if number else _implying_word(statement, quantity, quote, grounds)
    if number:
        _require_as_written(number, quantity, column, op)
    _require_sign(statement, quantity, number, quote, grounds)
    is_hedged = place is not None and _require_hedge(statement, quantity, number, place, sentence)

    is_in_words = number is None or number.form == "fraction"
    is_multiple = op == "ratio" and value.isdecimal()
    if op in ("ratio", *_PERCENTAGES) and quantity.number and (is_in_words or is_multiple):
        statement = _with_tolerance(statement, quantity, sentence)
    # A game's columns have no units, nor has a count, and "degrees" are of the column's scale.
    is_unitless = op in ("count", "distinct") or (grounds.schema.is_game and column is not None)
    if quantity.unit and (is_unitless or _is_in_degrees(quantity.unit, column)):
        statement = dataclasses.replace(statement, value=_UNIT.sub("", value))
    return Stated(statement, number, is_hedged)


def _with_tolerance(statement: Statement, quantity: Quantity, sentence: Sentence) -> Statement:
    """Reads "half" and "three times" as "about": 49% is half, and yet 2.5 is not three times."""
    value = statement.value or ""
    if statement.relation != "=":
        return statement
    if any(token.key in ("exactly", "precisely") for token in sentence.tokens):
        return dataclasses.replace(statement, value=f"{value}.00" if value.isdecimal() else value)
    # The decimal keeps "about 50%" from reaching down to 45%. "Doubled" is looser than "twice".
    is_a_verb = any(token.key in ("doubled", "tripled", "quadrupled") for token in sentence.tokens)
    if not is_a_verb:
        value = re.sub(r"^(-?\d+)(%?)$", r"\1.0\2", value)
    return dataclasses.replace(statement, relation="about", value=value)


def _is_given_by(number: Number, quantity: Quantity, is_percent: bool) -> bool:
    size = abs(quantity.number)
    if number.form == "fraction":
        wanted = size / 100 if is_percent else size
        return any(math.isclose(wanted, own, abs_tol=0.007) for own in number.sizes)
    return any(math.isclose(size, own) for own in number.sizes)


def _implying_word(
    statement: Statement, quantity: Quantity, quote: Span, grounds: Grounds
) -> Span | None:
    """Returns the word from which a value follows, if a hedge may stand before it.

    A value that is no number of the quote is 0 in a comparison, or follows from a word.
    """
    size, sentence = abs(quantity.number), grounds.sentence
    grounds.traits.add("implied")
    if size == 0 and statement.relation in _MIRRORED:
        return None
    is_a_place = statement.figure.op.startswith("rank") and size in _LISTED_PLACES
    if is_a_place and words.has("following", sentence.before(quote[1])):
        return None
    tokens = sentence.within(quote) if size else sentence.tokens
    place = next(words.places(words.IMPLIED.get(size, frozenset()), tokens), None)
    if place is None:
        raise FaultError(f"the quote does not give the value {statement.value!r}")
    # "A 30-point night" does not state the value 1.
    quoted = [x for x in sentence.numbers if words.overlap(x.span, quote) and x.form == "digits"]
    if size == 1 and quoted and statement.relation in _MIRRORED:
        raise FaultError(f"the quote gives another value than {statement.value!r}")
    # Words such as "a", "most" and "double figures" are bounds by themselves.
    return place if statement.figure.op == "ratio" and size > 1 else None


def _require_as_written(number: Number, quantity: Quantity, column: Column | None, op: str) -> None:
    """Other decimals would change how a value is rounded, and another unit what it means."""
    if number.step is not None and not math.isclose(number.step, quantity.step):
        raise FaultError("the value must have the digits and the scale word that the quote has")
    said, given = number.unit, quantity.unit
    expected = given or (column and column.unit)
    if said and column and column.unit and said != expected and not _is_in_degrees(said, column):
        raise FaultError(f"the value needs the unit that the quote gives it, {said.written}")
    if said and said.dimension == "share" and not given and op in ("count", "distinct", "ratio"):
        raise FaultError("the quote gives a percentage")


def _is_in_degrees(unit: Unit, column: Column | None) -> bool:
    own = column.unit.written if column and column.unit else ""
    return unit.written == "degrees" and own.startswith("°")


def _require_sign(
    statement: Statement, quantity: Quantity, number: Number | None, quote: Span, grounds: Grounds
) -> None:
    sentence, op = grounds.sentence, statement.figure.op
    if number and number.is_negative:
        if quantity.number > 0:
            raise FaultError("the quote gives a negative value")
        return
    tokens = sentence.within(quote)
    if number:
        near = [*sentence.before(number.span[0])[-4:], *sentence.after(number.span[1])[:2]]
        tokens = [token for token in tokens if token in near]
    way = words.direction("rising", "falling", tokens)
    is_level = number is not None and any(
        token.key in ("to", "from", "at") for token in sentence.before(number.span[0])[-2:]
    )
    is_signed = op in ("change", "step") or (
        "signed" in grounds.traits and op in ("value", "total")
    )
    if not is_signed or is_level or words.has("negative", sentence.tokens):
        return
    stated_way = math.copysign(1, quantity.number)
    if quantity.number == 0:
        stated_way = {">": 1, ">=": 1, "<": -1, "<=": -1}.get(statement.relation, 0)
    if way * stated_way < 0:
        word = "a rise, which is positive" if way > 0 else "a fall or a loss, which is negative"
        raise FaultError(f"the quote tells of {word}")


def _require_hedge(
    statement: Statement, quantity: Quantity, number: Number | None, place: Span, sentence: Sentence
) -> bool:
    """Returns whether a hedge stands before a value. The relation must then be the hedge's."""
    before = [x.key for x in sentence.before(place[0]) if x.key not in _PASSED_OVER]
    phrases = (tuple(before[-length:]) for length in (3, 2, 1))
    fitting = next((words.HEDGES[x] for x in phrases if x in words.HEDGES), None)
    relation: str = statement.relation
    if quantity.number < 0 and not (number and number.is_negative):
        relation = _MIRRORED.get(relation, relation)
    # "Never more than 5" may be stated as a maximum of at most 5.
    is_turned = words.has("negative", sentence.tokens) and relation in _MIRRORED
    if fitting:
        if relation not in fitting and not is_turned:
            raise FaultError(f"the hedge before the value calls for the relation {fitting[0]!r}")
        return True
    is_loose = statement.figure.op == "ratio" or (number is not None and number.form == "fraction")
    is_exact = relation in ("=", "!=") or (relation == "about" and is_loose)
    is_an_end = before[-1:] in (["from"], ["to"], ["between"], ["and"])
    is_range = is_an_end and statement.quantifier == "all"
    if not (is_exact or is_turned or is_range or words.has("loosening", _beside(place, sentence))):
        raise FaultError('the text gives the value as exact, so the relation is "="')
    return False


def _beside(place: Span, sentence: Sentence) -> list[Token]:
    """Returns the few words around a value that are nearer to it than to any other number."""
    ends = [x.span[1] for x in sentence.numbers if x.span[1] <= place[0]]
    starts = [x.span[0] for x in sentence.numbers if x.span[0] >= place[1]]
    before = [x for x in sentence.before(place[0]) if x.start >= max(ends, default=0)]
    after = [x for x in sentence.after(place[1]) if x.end <= min(starts, default=x.end)]
    if starts:
        after = after[:-1]  # That word belongs to the next number.
    return [*before[-4:], *after[:3]]

"""Finds the numbers that name rows, as in "order 1042" and "where the dose is 2"."""

import itertools
from collections.abc import Sequence

from d2t_jax.checking.outline import Field, Outline
from d2t_jax.checking.patterns.tables.phrase import COPULAS, Phrase
from d2t_jax.data.dates import MONTH_NUMBERS, MONTHS
from d2t_jax.facts import english

_NUMBERS = ("number", "ordinal")
_FILLERS = ("the", "value", "figure", "number", "of")


def settle_codes(phrases: Sequence[Phrase], outline: Outline) -> None:
    """Makes the number of each "where the dose is 2" a name in its column, like any other value.

    So too the number of "order 1042", and the name of a month that a table numbers or shortens.
    """
    for noun, number in itertools.pairwise(phrases):
        _settle_identifier(noun, number)
    months = [x for x in outline.fields if x.words == ("month",)]
    for start, phrase in enumerate(phrases):
        if months and phrase.kind == "unknown" and phrase.text in MONTHS:
            _settle_month(phrase, months[0])
        if phrase.word != "where":
            continue
        later = phrases[start + 1 :]
        verb = next((at for at, x in enumerate(later[:-1]) if x.word in COPULAS), 0)
        if verb and later[verb + 1].kind in _NUMBERS and later[verb + 1].relation == "=":
            _settle(phrase, later[: verb + 1], later[verb + 1])


def _settle_month(phrase: Phrase, field: Field) -> None:
    number = MONTH_NUMBERS[phrase.text.lower()]
    spellings = [x for x in field.names if MONTH_NUMBERS.get(x.lower()) == number]
    if field.kind == "number":
        spellings = [str(number)]
    if len(spellings) == 1:
        phrase.kind, phrase.names = "name", {field: spellings[0]}


def _settle_identifier(noun: Phrase, number: Phrase) -> None:
    """A bare whole number just after an identifier's noun is a name in that column."""
    is_bare = number.text.isdecimal() and number.kind in ("number", "date")
    if noun.kind != "header" or not is_bare or english.is_plural_word(noun.word):
        return
    fields = [x for x in noun.fields("number") if x.measure.role == "identifier"]
    if len(fields) == 1 and not fields[0].measure.is_period:  # "Week 3" is a time.
        noun.kind, noun.plain_kind, noun.headers = "harmless", "", {}
        number.kind, number.value, number.names = "name", number.text, {fields[0]: number.text}


def _settle(opening: Phrase, words: Sequence[Phrase], number: Phrase) -> None:
    """`words` are those from after "where" up to the verb. They must give one whole header."""
    named = [x for x in words[:-1] if x.word not in _FILLERS]
    if len(named) != 1:
        return
    (header,) = named
    fields = [x for x in header.fields("number") if len(header.headers[x]) == len(x.words)]
    if len(fields) != 1:
        return
    for phrase in words:
        phrase.kind, phrase.plain_kind, phrase.headers = "harmless", "", {}
    opening.kind = "in"
    number.kind, number.names = "name", {fields[0]: number.value}

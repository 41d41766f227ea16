"""Finds the numbers that name a group of rows, as in "where the dose is 2"."""

from collections.abc import Sequence

from d2t_jax.checking.outline import Outline
from d2t_jax.checking.patterns.tables.phrase import COPULAS, Phrase
from d2t_jax.data.dates import MONTHS

_NUMBERS = ("number", "ordinal")
_FILLERS = ("the", "value", "figure", "number", "of")


def settle_codes(phrases: Sequence[Phrase], outline: Outline) -> None:
    """Makes the number of each "where the dose is 2" a name in its column, like any other value.

    So too the name of a month, in a table that gives its months as numbers.
    """
    months = [x for x in outline.of_kind("number") if x.words == ("month",)]
    for start, phrase in enumerate(phrases):
        if months and phrase.kind == "unknown" and phrase.text in MONTHS:
            phrase.kind, phrase.names = "name", {months[0]: str(MONTHS.index(phrase.text) + 1)}
        if phrase.word != "where":
            continue
        later = phrases[start + 1 :]
        verb = next((at for at, x in enumerate(later[:-1]) if x.word in COPULAS), 0)
        if verb and later[verb + 1].kind in _NUMBERS and later[verb + 1].relation == "=":
            _settle(phrase, later[: verb + 1], later[verb + 1])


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

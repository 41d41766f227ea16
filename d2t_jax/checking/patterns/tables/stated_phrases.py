"""Finds a schema's own wording of a column, such as "seats up to {value} guests", in a text."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from d2t_jax.checking.outline import Field, Outline
from d2t_jax.facts import english
from d2t_jax.facts.tokens import Token, keys_of

_LONGEST_VALUE = 8  # In tokens.


class Part(NamedTuple):
    """The words on one side of the value. One side names the column, and the other adds nothing."""

    field: Field
    last: int
    names_the_column: bool


def parts_at(outline: Outline, tokens: Sequence[Token], at: int) -> Iterator[Part]:
    """Yields each part of a column's phrase that starts at a token, if the rest is there too."""
    for field in (x for x in outline.fields if x.measure.phrase):
        before, _, after = map(keys_of, field.measure.phrase.partition("{value}"))
        is_before_telling = not english.FUNCTION_WORDS.issuperset(before)
        sizes = range(1, _LONGEST_VALUE + 1)
        if is_before_telling and _stands(before, tokens, at):
            last = at + len(before)
            if any(_stands(after, tokens, last + size) for size in sizes):
                yield Part(field, last, names_the_column=True)
        is_after = bool(after) and _stands(after, tokens, at)
        if is_after and any(_stands(before, tokens, at - size - len(before)) for size in sizes):
            yield Part(field, at + len(after), names_the_column=not is_before_telling)


def _stands(words: Sequence[str], tokens: Sequence[Token], at: int) -> bool:
    """Returns whether some words start at a token, in any tense or number."""
    own = [english.stem(token.key) for token in tokens[at : at + len(words)]]
    return at >= 0 and own == list(map(english.stem, words))

"""A sentence as the classifier reads it: a row for each name, in which no name is spelled."""

import functools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from d2t_jax.macro.extraction.classifier import CHOSEN, FARTHEST
from d2t_jax.metrics.relations import GameReading, NameSpan, Reading
from d2t_jax.nn.arrays import Example
from d2t_jax.nn.vocabulary import UNKNOWN, Vocabulary

TAGS = tuple(f"<{role}{kind}>" for role in ("", "THIS-", "SAME-") for kind in ("PLAYER", "TEAM"))
REACH = 80  # A value more tokens than this from a name is not related to it.
_MOST_PIECES, _MOST_LABELS = 3, 6  # Of a word, and of a pair.


class NameRow(NamedTuple):
    """`positions` holds where each value within reach is, by its index in the reading."""

    arrays: Example
    positions: dict[int, int]


def words(reading: Reading) -> str:
    """Returns the sentence without its names, for a vocabulary to be learned from."""
    named = {at for name in reading.names for at in range(name.start, name.end)}
    return " ".join(token.lower() for at, token in enumerate(reading.tokens) if at not in named)


def row(reading: Reading, chosen: NameSpan, vocabulary: Vocabulary) -> NameRow:
    """Returns the tokens within reach of one name, each with how many names away from it it is."""
    names = {name.start: (index, name) for index, name in enumerate(reading.names)}
    own, _ = names[chosen.start]
    at = max(0, chosen.start - REACH)
    passed = sum(name.start < at for name in reading.names)
    inputs: list[int] = []
    places: list[int] = []
    starts = {}
    while at < min(len(reading.tokens), chosen.end + REACH):
        starts[at] = len(inputs)
        if at in names:
            index, name = names[at]
            word, offset = _tag(name, chosen), index - own
            at, passed = name.end, index + 1
        else:
            word = reading.tokens[at].lower()
            offset = passed - own if passed > own else passed - own - 1  # Only the name has 0.
            at += 1
        pieces = _pieces(vocabulary, word)
        inputs += pieces
        places += [CHOSEN + max(-FARTHEST, min(FARTHEST, offset))] * len(pieces)
    positions = {n: starts[x.start] for n, x in enumerate(reading.values) if x.start in starts}
    return NameRow(
        {"inputs": np.array(inputs, np.int32), "places": np.array(places, np.int8)}, positions
    )


def _tag(name: NameSpan, chosen: NameSpan) -> str:
    """Returns what stands for a name: the chosen one, another of the same entity, or any other."""
    kind = "TEAM" if name.is_team else "PLAYER"
    if name.start == chosen.start:
        return f"<THIS-{kind}>"
    if name.entity == chosen.entity:
        return f"<SAME-{kind}>"
    return f"<{kind}>"


def examples(
    passage: GameReading, vocabulary: Vocabulary, types: Sequence[str]
) -> Iterator[Example]:
    """Yields the rows. A pair is labelled with every record that holds its value (section 6)."""
    reading = passage.reading
    for name in reading.names:
        arrays, positions = row(reading, name, vocabulary)
        labels = np.zeros((len(arrays["inputs"]), _MOST_LABELS), np.int8)
        for index, position in positions.items():
            true = passage.true_types(name, reading.values[index])
            classes = [n for n, kind in enumerate(types, 1) if kind in true][:_MOST_LABELS] or [0]
            labels[position, : len(classes)] = np.add(classes, 1)
        if positions:
            yield {**arrays, "labels": labels, "targets": labels[:, 0]}


@functools.lru_cache(maxsize=65536)
def _pieces(vocabulary: Vocabulary, word: str) -> tuple[int, ...]:
    return tuple(vocabulary.encode(word)[:_MOST_PIECES]) or (UNKNOWN,)

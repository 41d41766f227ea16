"""The source of a `RecordTable` as an array of entities and their records."""

import functools
from collections.abc import Sequence

import numpy as np
from jaxtyping import Int

from d2t_jax.macro.name_slots import SLOT
from d2t_jax.macro.systems.record_table import HOME, NAME, VISITING
from d2t_jax.nn.vocabulary import TAG, Vocabulary

# The features of a record, in the order of the array's last axis.
FEATURES = 5
VALUE, TYPE, ENTITY, SIDE, PLACE = range(FEATURES)
PLACES = 8  # The pieces of a value are numbered up to this, and later ones share the last number.


def record_array(
    source: Sequence[int] | np.ndarray, vocabulary: Vocabulary
) -> Int[np.ndarray, "entity record feature"]:
    """Returns the features of each record, padded with zeros. All but `PLACE` are pieces' ids.

    The papers' vocabularies hold whole words. Ours holds pieces, so each piece of a name is a
    record of its own, and the first piece of the entity's name stands for the entity.
    """
    tags, sides, name_tag = _tag_ids(vocabulary)
    rows: list[list[tuple[int, int, int, int, int]]] = []
    side = kind = entity = place = 0
    for piece in map(int, source):
        if piece in sides:
            rows.append([])
            side = piece
        elif piece in tags:
            kind, place = piece, 0
        else:
            if kind == name_tag and place == 0:
                entity = piece
            rows[-1].append((piece, kind, entity, side, min(place, PLACES - 1)))
            place += 1
    array = np.zeros((len(rows), max(map(len, rows)), FEATURES), np.int32)
    for padded, row in zip(array, rows, strict=True):
        padded[: len(row)] = row
    return array


@functools.lru_cache(4)
def _tag_ids(vocabulary: Vocabulary) -> tuple[frozenset[int], frozenset[int], int]:
    """Returns the ids of all tags, those of the two sides, and that of an entity's name."""
    (name_tag,) = vocabulary.ids_matching(NAME)
    sides = vocabulary.ids_matching(f"{HOME}|{VISITING}")
    tags = vocabulary.ids_matching(f"(?!{SLOT}){TAG}")  # A slot looks like a tag, but is a value.
    return frozenset(tags), frozenset(sides), name_tag

"""Plans a row as sentences of a few cells each."""

import math
from collections.abc import Sequence
from typing import TypeVar

from d2t_jax.facts.fact import Facts
from d2t_jax.writing.writer import Brief

CELLS_AT_ONCE = 3
_Item = TypeVar("_Item")


def plan_row(
    facts: Facts, row: int, columns: Sequence[int], size: int | None = CELLS_AT_ONCE
) -> list[Brief]:
    """Returns briefs that tell each chosen cell once, in the order of `columns`.

    Each has the row's subject and at most `size` other cells, or all of them if that is None.
    A long note gets a brief of its own.
    """
    filled = [at for at in columns if facts.columns[at].texts[row]]
    keys = [at for at in facts.keys if at in filled]
    keys = keys or [at for at in filled[:1] if facts.measures[at].role == "name"]
    if len(keys) == len(filled):
        keys = keys[:-1]
    notes = [at for at in filled if size and facts.measures[at].role == "note" and at not in keys]
    others = [at for at in filled if at not in keys and at not in notes]
    groups = evenly(others, size or max(1, len(others)))
    subject = tuple(facts.cell(row, at) for at in keys)
    return [
        Brief(facts, subject, tuple(facts.cell(row, at) for at in group), continues=number > 0)
        for number, group in enumerate([*groups, *([at] for at in notes)])
    ]


def evenly(items: Sequence[_Item], most: int) -> list[Sequence[_Item]]:
    """Returns the items in as few groups as can hold them, all of nearly one size."""
    count = math.ceil(len(items) / most)
    ends = [math.ceil(len(items) * n / count) for n in range(1, count + 1)]
    return [items[start:end] for start, end in zip([0, *ends], ends, strict=False)]

"""Rows that differ only in their reference, which are scored as one input with several."""

import dataclasses
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from d2t_jax.data.tables.table import Table
from d2t_jax.errors import warn


class Scored(NamedTuple):
    """The examples to score: each one's position among the given tables, and each system's text."""

    positions: Sequence[int]
    tables: Sequence[Table]
    systems: Sequence[Sequence[str]]


def input_groups(tables: Sequence[Table]) -> list[list[int]]:
    """Returns the positions of the rows of each different input.

    The other corpora list an input's references in one record, and are scored record by record.
    """
    if tables[0].corpus not in ("csv", "e2e"):
        return [[position] for position in range(len(tables))]
    groups: dict[Hashable, list[int]] = {}
    for position, table in enumerate(tables):
        groups.setdefault((table.title, table.cells), []).append(position)
    return list(groups.values())


def with_all_references(tables: Sequence[Table], systems: Sequence[Sequence[str]]) -> Scored:
    """Returns each different input once, with the references of all its rows.

    A system has a text for each row, or for each different input. If one gives different texts to
    the rows of an input, every row is kept, and each gets all those references.
    """
    groups = input_groups(tables)
    if len(groups) == len(tables):
        return Scored(range(len(tables)), tables, systems)
    pooled = list(tables)
    for group in groups:
        references = tuple(text for position in group for text in tables[position].references)
        for position in group:
            pooled[position] = dataclasses.replace(tables[position], references=references)
    by_row = [_for_each_row(texts, groups) for texts in systems]
    opening = f"The {len(tables)} rows share {len(groups)} inputs."
    if any(len({texts[at] for at in group}) > 1 for texts in by_row for group in groups):
        warn(f"{opening} Each row's text is scored against all the references of its input.")
        return Scored(range(len(tables)), pooled, by_row)
    warn(f"{opening} Each input is scored once, against all its references.")
    firsts = [group[0] for group in groups]
    return Scored(
        firsts, [pooled[at] for at in firsts], [[texts[at] for at in firsts] for texts in by_row]
    )


def _for_each_row(texts: Sequence[str], groups: Sequence[Sequence[int]]) -> Sequence[str]:
    if len(texts) != len(groups):
        return texts
    placed = {at: text for text, group in zip(texts, groups, strict=True) for at in group}
    return [placed[at] for at in sorted(placed)]

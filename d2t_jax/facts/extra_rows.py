"""Finds the rows of a table that are not data: its totals, and notes under it."""

import re

import numpy as np

from d2t_jax.facts.fact import Facts

_TOTAL = re.compile(r"(?i)\b(?:(?:sub)?totals?|sum|all|overall|world|average|mean)\b")
_NOTE = re.compile(r"(?i)(?:sources?|notes?)\b|\*")
_LABEL_COLUMNS = 2


def extra_rows(facts: Facts) -> set[int]:
    """Returns the notes, and each row that is called a total or left unnamed, and adds up."""
    numeric = [facts.columns[at].numbers for at in facts.of_kind("number") if at not in facts.keys]
    labels = [x for x in facts.columns[:_LABEL_COLUMNS] if x.kind in ("text", "date") and x.groups]
    if not (numeric and labels):
        return set()
    figures, last = np.stack(numeric, 1), len(facts) - 1
    named = {
        row
        for x in labels
        for text, rows in x.groups.items()
        if _TOTAL.search(text)
        for row in rows
    }
    unnamed = {last} if not any(column.texts[last] for column in labels) else set()
    found = {
        row
        for text, rows in labels[0].groups.items()
        if _NOTE.match(text)
        for row in rows
        if np.isnan(figures[row]).all()
    }
    data, start = ~facts.rows(sorted(named | unnamed | found)), 0
    for row in sorted(named | unnamed):
        # A subtotal covers the rows since the last one. A lone "Total" at the end may cover more.
        is_closing = row == last and any(
            x.texts[row].lower() in ("total", "grand total") for x in labels
        )
        blocks = (figures[start:row][data[start:row]], figures[data])
        is_world = any(x.texts[row].lower() == "world" for x in labels)
        if is_closing or is_world or any(_sums_up(figures[row], block) for block in blocks):
            found.add(row)
        start = row + 1
    return found


def _sums_up(row: np.ndarray, block: np.ndarray) -> bool:
    """Returns whether some figure of a row is the total or the mean of a block's, within 0.5%."""
    counts, totals = (~np.isnan(block)).sum(0), np.nansum(block, 0)
    fits = np.isclose(row, totals, 0.005) | (np.isclose(row * counts, totals, 0.005) & (counts > 1))
    return bool((fits & (totals != 0)).any())

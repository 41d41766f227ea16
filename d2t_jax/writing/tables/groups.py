"""The one computation behind a summary: a figure for each group of rows."""

from typing import NamedTuple

import numpy as np
import polars as pl

from d2t_jax.writing.tables.measures import Op


class Groups(NamedTuple):
    """Some groups in the order of their keys, with the size and the sum of each."""

    keys: np.ndarray
    sizes: np.ndarray
    sums: np.ndarray

    def figures(self, op: Op) -> np.ndarray:
        """Returns each group's total or mean. Both are the value of a group of one row."""
        return self.sums if op == "total" else self.sums / self.sizes


def grouped(keys: np.ndarray, numbers: np.ndarray, rows: np.ndarray) -> Groups:
    """Returns the groups of the marked rows that have both a key and a number.

    A key is a whole number, or -1 for a row in no group.
    """
    kept = rows & (keys >= 0) & ~np.isnan(numbers)
    frame = pl.DataFrame({"key": keys, "number": numbers}).filter(pl.Series(kept))
    found = frame.group_by("key").agg(pl.len(), pl.col("number").sum()).sort("key")
    sizes = found["len"].to_numpy().astype(int)
    return Groups(found["key"].to_numpy(), sizes, found["number"].to_numpy())


def explained(keys: np.ndarray, numbers: np.ndarray, rows: np.ndarray) -> float:
    """Returns the share of the numbers' variance that lies between groups, beyond chance.

    This is the effect size that statisticians call epsilon squared.
    """
    groups = grouped(keys, numbers, rows)
    own = numbers[rows & (keys >= 0) & ~np.isnan(numbers)]
    count, spare = len(groups.keys), len(own) - len(groups.keys)
    if count < 2 or spare < 1 or not own.var():
        return 0.0
    between = float(groups.sizes @ (groups.figures("mean") - own.mean()) ** 2)
    within = len(own) * float(own.var()) - between
    return max(0.0, (between - (count - 1) * within / spare) / (between + within))


def correlation(first: np.ndarray, second: np.ndarray, rows: np.ndarray) -> float:
    """Returns the rank correlation of two columns. Of a large table it takes a sample."""
    places = np.flatnonzero(rows & ~np.isnan(first) & ~np.isnan(second))
    places = places[:: 1 + len(places) // 5000]
    frame = pl.DataFrame({"first": first[places], "second": second[places]})
    found = frame.select(pl.corr("first", "second", method="spearman")).item()
    return 0.0 if found is None or np.isnan(found) else float(found)


def are_apart(ranked: np.ndarray, place: int) -> bool:
    """Returns whether a ranking's figure at one place differs from the next."""
    return place + 1 == len(ranked) or not np.isclose(ranked[place], ranked[place + 1], 1e-9, 0)

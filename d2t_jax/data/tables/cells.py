"""A column's cells, held as its different texts and a code for each row."""

import bisect
import functools
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, overload

import numpy as np
from anyascii import anyascii

if TYPE_CHECKING:
    import polars as pl

MANY = 2000  # More different texts than this stay in Polars, and are searched there.


class Cells(Sequence[str]):
    """Acts as a list of texts, in which an empty cell is "".

    Attributes:
        names: The different texts that are not empty, in the order in which they first occur.
        codes: Each row's place in `names`, or -1.
    """

    def __init__(self, names: "list[str] | pl.Series", codes: np.ndarray) -> None:
        self.names = names if isinstance(names, list) or len(names) > MANY else names.to_list()
        self.codes = codes

    @classmethod
    def of(cls, texts: Iterable[str]) -> "Cells":
        places = {"": -1}
        codes = np.array([places.setdefault(text, len(places) - 1) for text in texts], np.int32)
        return cls(list(places)[1:], codes)

    @classmethod
    def of_series(cls, texts: "pl.Series") -> "Cells":
        if len(texts) <= MANY:
            return cls.of(texts.to_list())
        import polars as pl

        row = pl.col("row")
        rows = texts.to_frame("text").with_row_index("row")
        firsts = rows.select(row.first().over("text")).to_series().to_numpy()
        is_filled = (texts != "").to_numpy()
        is_new = is_filled & (firsts == np.arange(len(texts)))
        codes = np.where(is_filled, np.cumsum(is_new, dtype=np.int32)[firsts] - 1, -1)
        return cls(texts.filter(is_new), codes)

    def __len__(self) -> int:
        return len(self.codes)

    @overload
    def __getitem__(self, at: int) -> str: ...
    @overload
    def __getitem__(self, at: slice) -> list[str]: ...
    def __getitem__(self, at: int | slice) -> str | list[str]:
        if isinstance(at, slice):
            return [self[row] for row in range(len(self))[at]]
        code = int(self.codes[at])
        return "" if code < 0 else self.names[code]

    def __iter__(self) -> Iterator[str]:
        return map([*self.names, ""].__getitem__, self.codes.tolist())

    @functools.cached_property
    def counts(self) -> np.ndarray:
        """How many rows have each of the `names`."""
        return np.bincount(self.codes + 1, minlength=len(self.names) + 1)[1:]

    def sample(self) -> list[str]:
        """Returns the `names`, or an even spread of them if there are many."""
        return list(self.names[:: len(self.names) // MANY + 1])

    def matching(self, pattern: str) -> dict[int, str]:
        """Returns the `names` in which a regular expression is found, by their codes."""
        if isinstance(self.names, list):
            search = re.compile(pattern).search
            return {code: name for code, name in enumerate(self.names) if search(name)}
        codes = self.names.str.contains(pattern).arg_true()
        return dict(zip(codes, self.names.gather(codes), strict=True))

    def lettered(self, letters: str) -> dict[int, str]:
        """Returns the `names` whose letters and digits, in lower-case ASCII, are `letters`."""
        keys, codes = self._by_letters
        found, at = {}, bisect.bisect_left(keys, letters)
        while at < len(keys) and keys[at] == letters:
            found[codes[at]] = self.names[codes[at]]
            at += 1
        return found

    @functools.cached_property
    def _by_letters(self) -> "tuple[pl.Series, pl.Series]":
        import polars as pl

        names = pl.Series(self.names, dtype=pl.String).clone()
        if foreign := self.matching("[^ -~]"):
            names = names.scatter(list(foreign), list(map(anyascii, foreign.values())))
        keys = names.str.to_lowercase().str.replace_all("[^a-z0-9]+", "")
        codes = keys.arg_sort()
        return keys.gather(codes), codes

    def by_row(self, values: np.ndarray) -> np.ndarray:
        """Returns each row's number, given that of each of the `names`. An empty cell's is NaN."""
        return np.append(values, np.nan)[self.codes]

    def in_rows(self, rows: np.ndarray) -> "Cells":
        """Returns the cells of some rows."""
        return self._with_codes(self.codes[rows])

    def emptied(self) -> "Cells":
        return Cells([], np.full(len(self), -1, np.int32))

    def recoded(self, changes: Mapping[int, int]) -> "Cells":
        """Returns the cells with some texts replaced by others, or with -1 emptied."""
        if not changes:
            return self
        codes = np.append(np.arange(len(self.names), dtype=np.int32), np.int32(-1))
        codes[list(changes)] = list(changes.values())
        return self._with_codes(codes[self.codes])

    def _with_codes(self, codes: np.ndarray) -> "Cells":
        used = np.flatnonzero(np.bincount(codes + 1, minlength=len(self.names) + 1)[1:])
        places = np.full(len(self.names) + 1, -1, np.int32)
        places[used] = np.arange(len(used))
        if isinstance(self.names, list):
            return Cells([self.names[code] for code in used.tolist()], places[codes])
        return Cells(self.names.gather(used), places[codes])


def letters_of(text: str) -> str:
    """Returns what `Cells.lettered` finds a text by."""
    return re.sub("[^a-z0-9]+", "", anyascii(text).lower())


class Groups(Mapping[str, list[int]]):
    """The rows of each different text. Nothing is sorted until some rows are asked for."""

    def __init__(self, cells: Cells) -> None:
        self.cells = cells

    def __len__(self) -> int:
        return len(self.cells.names)

    def __iter__(self) -> Iterator[str]:
        return iter(self.cells.names)

    def __contains__(self, name: object) -> bool:
        return name in self._codes

    def __getitem__(self, name: str) -> list[int]:
        code, (rows, ends) = self._codes[name], self._sorted
        return rows[ends[code] : ends[code + 1]].tolist()

    @functools.cached_property
    def _codes(self) -> dict[str, int]:
        return {name: code for code, name in enumerate(self.cells.names)}

    @functools.cached_property
    def _sorted(self) -> tuple[np.ndarray, np.ndarray]:
        codes = self.cells.codes
        return np.argsort(codes, kind="stable"), np.cumsum(np.bincount(codes + 1))

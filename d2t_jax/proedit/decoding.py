"""The settings of decoding, as gin files and model folders hold them."""

import dataclasses
from dataclasses import dataclass

from d2t_jax.nn.search.beam import Search
from d2t_jax.writing.tables.planning import CELLS_AT_ONCE


@dataclass(frozen=True, kw_only=True)
class Guard:
    """Writes the first part only, towards the cells and with the table's own names and numbers.

    Attributes:
        reward: Added to the log-probability of a text for each value that it writes whole.
    """

    beam_size: int = 10
    reward: float = 2.0

    def __post_init__(self) -> None:
        if self.beam_size < 1 or self.reward < 0:
            raise ValueError("a guard's beam_size must be positive, and its reward not negative")


@dataclass(frozen=True, kw_only=True)
class Drafting:
    """Plans a CSV row as sentences, and reads each one back before it is kept.

    In other tables' texts, it has the guard refuse an outcome that the table does not give.

    Attributes:
        cells_at_once: The most cells in a sentence, beside its subject. None is the whole row.
        any_words: The model may use words of its own, such as those that a user tuned it on.
    """

    cells_at_once: int | None = CELLS_AT_ONCE
    beam_size: int = 4
    any_words: bool = False

    def __post_init__(self) -> None:
        if self.beam_size < 1 or (self.cells_at_once is not None and self.cells_at_once < 1):
            raise ValueError("a draft's beam_size and cells_at_once must be positive")


@dataclass(frozen=True, kw_only=True)
class Phrasing:
    """Words each column of a user's table once, as a phrase that code then fills for every row.

    The model must have been trained on such phrases, as `tables` is.
    """

    beam_size: int = 8

    def __post_init__(self) -> None:
        if self.beam_size < 1:
            raise ValueError("a phrase's beam_size must be positive")


@dataclass(frozen=True, kw_only=True)
class Decoding:
    """How a model writes. `describers.describer_of` turns these settings into a describer.

    Attributes:
        longest: Without a guard, take the beam's longest text, not its likeliest (Table 3).
        guard: Lead the search towards the cells, and refuse what the table does not support.
        drafting: Write a CSV row as planned sentences, each of which is read back.
        phrasing: Write a CSV row from a phrase for each column. `drafting` then serves only
            records of slots or triples.
    """

    search: Search
    longest: bool = False
    guard: Guard | None = None
    drafting: Drafting | None = None
    phrasing: Phrasing | None = None

    def unguarded(self) -> "Decoding":
        """Returns the paper's decoding, with the same search."""
        return dataclasses.replace(self, guard=None, drafting=None, phrasing=None)

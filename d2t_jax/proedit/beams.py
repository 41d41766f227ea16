"""The texts that a network finds for each table, before a describer chooses among them."""

import dataclasses
import functools
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np

from d2t_jax.data.tables.table import Table
from d2t_jax.errors import InputError
from d2t_jax.nn.arrays import Example
from d2t_jax.nn.devices import Devices
from d2t_jax.nn.pretrained.model import Network
from d2t_jax.nn.search.beam import Search
from d2t_jax.nn.search.variety import Variety
from d2t_jax.proedit import parts
from d2t_jax.proedit.decoding import Guard
from d2t_jax.proedit.encoding import cut
from d2t_jax.proedit.guidance import Guide
from d2t_jax.proedit.searching import search_all
from d2t_jax.proedit.spelling import Respelling


class Candidate(NamedTuple):
    """One text of a network.

    Attributes:
        text: Its first part.
        second_part: What followed the separator, if the network could write one.
        is_cut: `text` stops at the length limit, and not where the network ended it.
    """

    text: str
    second_part: str | None = None
    is_cut: bool = False


class Beam(NamedTuple):
    """A table, the line that the network read for it, and its candidates with the best first."""

    table: Table
    source: str
    input_cut: bool
    candidates: Sequence[Candidate]


class Beams(Protocol):
    """Any network that writes about tables."""

    @property
    def variety(self) -> Variety: ...

    def __call__(self, tables: Sequence[Table], /) -> list[Beam]: ...


def only_tables(records: Iterable[object]) -> list[Table]:
    """Returns a caller's records as a list, and refuses any that is not a table."""
    tables = []
    for record in records:
        if not isinstance(record, Table):
            raise InputError("This model describes tables, not games. Load a model of games.")
        tables.append(record)
    return tables


class _Input(NamedTuple):
    respelling: Respelling
    arrays: Example
    is_cut: bool


@dataclass(frozen=True, kw_only=True)
class PretrainedBeams:
    """The beams of a T5 or a GPT-2.

    Attributes:
        source: Returns the line that the network reads for a table.
        input_length: A longer line is cut to this many tokens.
        guard: If given, the search is led towards the cells, and ends at the separator.
    """

    network: Network
    source: Callable[[Table], str]
    input_length: int
    search: Search
    guard: Guard | None = None
    variety: Variety = dataclasses.field(default_factory=Variety)
    devices: Devices = dataclasses.field(default_factory=Devices)

    def __call__(
        self, tables: Sequence[Table], banned: Sequence[Collection[str]] | None = None
    ) -> list[Beam]:
        """Returns each table's beam. A guarded search avoids that table's `banned` words."""
        inputs = list(map(self._read, tables, banned or [()] * len(tables)))
        found = self._search([each.arrays for each in inputs])
        beams = []
        for table, given, hypotheses in zip(tables, inputs, found, strict=True):
            candidates = [self._candidate(ids, given.respelling) for ids in hypotheses]
            beams.append(Beam(table, given.respelling.source, given.is_cut, candidates))
        return beams

    @functools.cached_property
    def _guide(self) -> Guide:
        return Guide(self.network.vocabulary)

    @functools.cached_property
    def _separator(self) -> int:
        (separator,) = self.network.vocabulary.encode(parts.SEPARATOR)
        return separator

    def _read(self, table: Table, banned: Collection[str]) -> _Input:
        vocabulary = self.network.vocabulary
        respelling = Respelling(self.source(table), vocabulary)
        whole = [*vocabulary.encode(respelling.source), vocabulary.end]
        ids = cut(whole, self.input_length)
        arrays = {"inputs": np.array(ids), "input_segments": np.ones(len(ids))}
        if self.guard:
            arrays |= self._guide(table, respelling, len(ids), banned)
        return _Input(respelling, self.variety.seeded(arrays), len(ids) < len(whole))

    def _search(self, examples: Sequence[Example]) -> list[list[list[int]]]:
        if self.guard is None:
            search = self.variety.widened(self.search)
            return search_all(self.network, examples, search, devices=self.devices)
        search = dataclasses.replace(
            self.search, beam_size=self.guard.beam_size, stop_when_full=False
        )
        return search_all(
            self.network,
            examples,
            self.variety.widened(search),
            also_ends=self._separator,
            reward=self.guard.reward,
            devices=self.devices,
        )

    def _candidate(self, ids: Sequence[int], respelling: Respelling) -> Candidate:
        # Bytes can spell a line break, and a text is one line.
        first, second = parts.split(" ".join(self.network.vocabulary.decode(ids).split()))
        return Candidate(
            text=respelling.restore(first),
            second_part=None if self.guard else respelling.restore(second),
            is_cut=len(ids) >= self.search.max_length and self._separator not in ids,
        )

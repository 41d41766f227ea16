"""From tables to descriptions: the paper's decoding, its controls, and the guarded one."""

import dataclasses
import functools
import itertools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from d2t_jax.checking.table_basis import basis_of_row
from d2t_jax.checking.table_coverage import coverage
from d2t_jax.data.tables.table import Table
from d2t_jax.facts.lexicon import Lexicon
from d2t_jax.nn.arrays import Example
from d2t_jax.nn.devices import Devices
from d2t_jax.nn.pretrained.model import Network
from d2t_jax.nn.search.beam import Search
from d2t_jax.proedit import choice, parts
from d2t_jax.proedit.brief_writer import BriefWriter
from d2t_jax.proedit.encoding import TableEncoding, cut
from d2t_jax.proedit.guidance import Guide
from d2t_jax.proedit.searching import search_all
from d2t_jax.proedit.spelling import Respelling
from d2t_jax.writing.guard import is_sound
from d2t_jax.writing.guard.outcomes import unfounded_outcomes
from d2t_jax.writing.tables.description import Description, describe
from d2t_jax.writing.tables.planning import CELLS_AT_ONCE
from d2t_jax.writing.writer import Writer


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
class Decoding:
    """How a model writes.

    Attributes:
        longest: Without a guard, take the beam's longest text, not its likeliest (Table 3).
        drafting: Write a CSV row as planned sentences, each of which is read back.
    """

    search: Search
    longest: bool = False
    guard: Guard | None = None
    drafting: Drafting | None = None

    def unguarded(self) -> "Decoding":
        return dataclasses.replace(self, guard=None, drafting=None)


class _Input(NamedTuple):
    table: Table
    respelling: Respelling
    arrays: Example
    is_cut: bool


class Describer:
    """A network together with its way of reading and of writing."""

    def __init__(
        self, network: Network, encoding: TableEncoding, decoding: Decoding, devices: Devices
    ) -> None:
        self._search_all = functools.partial(search_all, network, devices=devices)
        self._network, self._encoding, self._decoding = network, encoding, decoding
        (self._separator,) = network.vocabulary.encode(parts.SEPARATOR)

    def __call__(self, tables: Sequence[Table]) -> list[Description]:
        drafting = self._decoding.drafting
        is_row = [bool(drafting) and table.corpus == "csv" for table in tables]
        rows = list(itertools.compress(tables, is_row))
        drafted = iter(self._draft(rows, drafting) if drafting else ())
        inputs = [self._read(x) for x, skip in zip(tables, is_row, strict=True) if not skip]
        written = map(self._describe, inputs, self._search([x.arrays for x in inputs]))
        return [next(drafted if own else written) for own in is_row]

    def _draft(self, rows: Sequence[Table], drafting: Drafting) -> list[Description]:
        accepts = functools.partial(is_sound, any_words=drafting.any_words)
        return describe(rows, self.writer(drafting), accepts, drafting.cells_at_once)

    def writer(self, drafting: Drafting) -> Writer:
        """Returns the network as a writer of briefs."""
        longest = self._decoding.search.max_length  # A text of this length was cut short.

        def search(tables: Sequence[Table], banned: Sequence[frozenset[str]]) -> list[list[str]]:
            banned = [frozenset()] * len(tables) if drafting.any_words else banned
            inputs = list(map(self._read, tables, banned))
            beams = self._search([x.arrays for x in inputs], drafting.beam_size)
            return [
                [x.first for x in self._outputs(given, [ids for ids in beam if len(ids) < longest])]
                for given, beam in zip(inputs, beams, strict=True)
            ]

        return BriefWriter(search, self._network.vocabulary)

    @functools.cached_property
    def _guide(self) -> Guide:
        return Guide(self._network.vocabulary)

    def _read(self, table: Table, banned: Iterable[str] = ()) -> _Input:
        vocabulary = self._network.vocabulary
        respelling = Respelling(self._encoding.source(table), vocabulary)
        whole = [*vocabulary.encode(respelling.source), vocabulary.end]
        ids = cut(whole, self._encoding.input_length)
        arrays = {"inputs": np.array(ids), "input_segments": np.ones(len(ids))}
        if self._decoding.guard:
            arrays |= self._guide(table, respelling, len(ids), banned)
        return _Input(table, respelling, arrays, len(ids) < len(whole))

    def _search(self, examples: Sequence[Example], beams: int = 0) -> list[list[list[int]]]:
        search, guard = self._decoding.search, self._decoding.guard
        if guard is None:
            return self._search_all(examples, search)
        search = dataclasses.replace(
            search, beam_size=beams or guard.beam_size, stop_when_full=False
        )
        return self._search_all(examples, search, also_ends=self._separator, reward=guard.reward)

    def _outputs(self, given: _Input, beam: list[list[int]]) -> list[parts.Parts]:
        # Bytes can spell a line break, and a text is one line.
        texts = (" ".join(self._network.vocabulary.decode(ids).split()) for ids in beam)
        return [parts.Parts(*map(given.respelling.restore, parts.split(x))) for x in texts]

    def _describe(self, given: _Input, beam: list[list[int]]) -> Description:
        table, decoding, outputs = given.table, self._decoding, self._outputs(given, beam)
        unfinished = [
            len(ids) >= decoding.search.max_length and self._separator not in ids for ids in beam
        ]
        firsts = [output.first for output in outputs]
        if decoding.guard:
            lexicon = Lexicon(table)
            sound = [
                index
                for index, text in enumerate(firsts)
                if text
                and not unfinished[index]
                and not lexicon.unsupported(text)
                and not (decoding.drafting and unfounded_outcomes(text, given.respelling.source))
            ]
            offered = [firsts[index] for index in sound]
            best = sound[choice.consensus(table, lexicon, offered)] if sound else None
        else:
            best = firsts.index(max(firsts, key=len)) if decoding.longest else 0
        text = choice.listing(table) if best is None else firsts[best]
        covered, missed = coverage(table, basis_of_row(table).check(text))
        return Description(
            text=text,
            second_part=None if best is None or decoding.guard else outputs[best].second,
            covered=covered,
            missed=missed,
            plain=best is None,
            input_cut=given.is_cut,
            text_cut=best is not None and unfinished[best],
        )

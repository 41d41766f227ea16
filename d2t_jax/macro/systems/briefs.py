"""Our own system: the paper's planner, and a generator that words one brief at a time.

The bundled `rotowire` and `mlb` are of this kind. The guard reads each sentence back.
"""

import dataclasses
import functools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, Literal

from d2t_jax.data.games.game import Game
from d2t_jax.data.games.gold import Judge, Plan
from d2t_jax.macro.brief_pairs import brief_pairs
from d2t_jax.macro.brief_tokens import BRIEF_FORMAT, SLOTS, brief_tokens
from d2t_jax.macro.candidates import ParagraphCandidates
from d2t_jax.macro.lstm_writer import LstmWriter
from d2t_jax.macro.systems.interface import Aligned, paragraphs_of
from d2t_jax.sports import corpus_named, corpus_of, facts_of
from d2t_jax.sports.reports import write_from_briefs
from d2t_jax.writing.alternatives import with_alternatives
from d2t_jax.writing.games.summary import Summary
from d2t_jax.writing.guard import accepts_all, is_sound

if TYPE_CHECKING:
    from d2t_jax.macro.networks import Networks


@dataclass(frozen=True, kw_only=True)
class Encoding:
    """How a human summary becomes pairs of a brief and its text.

    Attributes:
        supported_only: The generator learns only the text that its brief supports, and decodes
            under the guard. Otherwise it learns the whole text, and nothing guards it.
        brief_format: How the generator reads a brief. A stored model or run keeps its own, and so
            does a model that is fine-tuned from it.
    """

    supported_only: bool = True
    brief_format: int = BRIEF_FORMAT

    def __post_init__(self) -> None:
        if self.brief_format not in (1, BRIEF_FORMAT):
            raise ValueError(f"brief_format must be 1 or {BRIEF_FORMAT}")


@dataclass(frozen=True, kw_only=True)
class Briefs:
    """The defaults are those of the bundled models.

    Attributes:
        compose_candidates: See `ParagraphCandidates`.
        enumerated_only: See `ParagraphCandidates`.
    """

    writes_whole_reports: ClassVar[bool] = False
    follows_plans: ClassVar[bool] = True

    name: Literal["briefs"] = "briefs"
    compose_candidates: bool = True
    enumerated_only: bool = True
    encoding: Encoding = Encoding()

    @property
    def candidates(self) -> ParagraphCandidates:
        return ParagraphCandidates(self.compose_candidates, self.enumerated_only)

    def in_format(self, brief_format: int) -> "Briefs":
        """Returns the same system, with a generator that reads briefs in that format."""
        encoding = dataclasses.replace(self.encoding, brief_format=brief_format)
        return dataclasses.replace(self, encoding=encoding)

    def symbols(self, corpus: str) -> Sequence[str]:
        return (*SLOTS, *corpus_named(corpus).symbols)

    def align(self, games: Sequence[Game], judge: Judge) -> list[Aligned]:
        """Keeps a sentence such as "He also had ..." in the paragraph of its subject."""
        plain = paragraphs_of(games, judge)
        joined = paragraphs_of(games, judge, join_nameless=True)
        aligned = []
        for game, as_scored, paragraphs in zip(games, plain, joined, strict=True):
            corpus = corpus_of(game)
            target = tuple(labels for labels in corpus.plan(paragraphs) if labels)
            aligned.append(Aligned(game, paragraphs, target, gold=corpus.plan(as_scored)))
        return aligned

    def pairs(self, aligned: Aligned) -> Iterator[tuple[str, str]]:
        for paragraph in aligned.paragraphs:
            yield from brief_pairs(
                facts_of(aligned.game),
                paragraph,
                self.encoding.brief_format,
                supported_only=self.encoding.supported_only,
            )

    def plan(self, networks: "Networks", games: Sequence[Game]) -> list[Plan]:
        return networks.plan(games, self.candidates)

    def generate(
        self,
        networks: "Networks",
        games: Sequence[Game],
        plans: Sequence[Plan] | None,
        *,
        unguarded: bool,
    ) -> list[Summary]:
        if plans is None:
            plans = self.plan(networks, games)
        is_guarded = self.encoding.supported_only and not unguarded
        writer = dataclasses.replace(self.writer(networks), any_numbers=not is_guarded)
        accepts = is_sound if is_guarded else accepts_all
        write = functools.partial(write_from_briefs, games=games, plans=plans, accepts=accepts)
        variety = networks.writing.variety
        return with_alternatives(write, writer, accepts, variety.n_best, variety.alternatives)

    def writer(self, networks: "Networks") -> LstmWriter:
        tokens = functools.partial(brief_tokens, brief_format=self.encoding.brief_format)
        return LstmWriter(networks.writing, networks.corpus, tokens)

"""A sentence as the rules see it, and the verdicts that they give."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic, TypeVar

from d2t_jax.corpora.game import Entity, Game, Player, Team
from d2t_jax.facts.claims import Claim, Evidence, Figure, Verdict
from d2t_jax.facts.scope import Scope
from d2t_jax.facts.subjects import Subjects
from d2t_jax.facts.words import Words

_Game = TypeVar("_Game", bound=Game)
Span = tuple[int, int]  # Positions in a sentence's plain form.
Match = re.Match[str]
Rule = tuple[re.Pattern[str], Callable[[Any, Match], None]]
_WINDOW = 120  # How far from its words a rule looks, in characters.


def rule(pattern: str) -> Callable[[Callable[[Any, Match], None]], Rule]:
    """Makes a function the rule for whole words that match `pattern`."""
    return lambda function: (re.compile(rf"(?<= )(?:{pattern})(?= )"), function)


class Reading(Generic[_Game]):
    """One sentence under the rules. Words that have a verdict get no second one.

    Attributes:
        earlier: The claims of the sentences before.
        is_first: Whether they claim nothing.
        strays: A rule has found the sentence to speak of other times too. From then on, what
            differs from the table is unsupported, and not contradicted.
        previous: The players that the text was about before this sentence.
    """

    def __init__(
        self, game: _Game, source: str, words: Words, subjects: Subjects, earlier: Sequence[Claim]
    ) -> None:
        self.game, self.words, self.text, self.earlier = game, words, words.text, earlier
        self.previous, self._last_team = subjects.players, subjects.team
        self.is_first, self.strays = not earlier, False
        self._source, self._subjects = source, subjects.of(words)
        self.scope = Scope(words.text)
        self.claims: list[Claim] = []
        self._taken: set[int] = set()
        self.facts: dict[int, object] = {}  # What may not be told twice, by its claim's start.

    def before(self, position: int, pattern: str) -> Match | None:
        """A match that ends where the word at `position` starts."""
        return re.search(f" (?:{pattern}) $", self.text[max(0, position - _WINDOW) : position])

    def after(self, position: int, pattern: str) -> Match | None:
        """A match that starts with the word after the one that ends at `position`."""
        return re.compile(f" (?:{pattern}) ").match(self.text, position, position + _WINDOW)

    def subjects(self, position: int) -> Sequence[Entity]:
        return self._subjects[self.words.index(position)]

    def players(self, position: int) -> list[Player]:
        """The subjects if they are players, or else the next player named."""
        own = [x for x in self.subjects(position) if isinstance(x, Player)]
        later = self.words.entities(position, position + _WINDOW)
        return own or [x for x in later if isinstance(x, Player)][:1]

    def team(self, position: int) -> Team | None:
        """The subject's side, or else the last team that was a subject."""
        subjects = self.subjects(position)
        return self.game.team(subjects[0]) if subjects else self._last_team

    def entity(self, match: Match, group: str) -> Any:
        return self.words.at(match.start(group)).entity if match[group] else None

    def written(self, span: Span) -> str:
        return self._source[self.words.at(span[0]).start : self.words.at(span[1] - 1).end]

    def is_free(self, span: Span) -> bool:
        return self._taken.isdisjoint(self._indices(span))

    def pass_over(self, span: Span) -> None:
        """Marks words that claim nothing, or nothing more."""
        self._taken.update(self._indices(span))

    def judge(
        self,
        span: Span,
        holds: bool,
        about: str,
        cells: Iterable[Evidence],
        correct: object,
        *,
        once: bool = False,
    ) -> None:
        """With `once`, a second claim about the same is marked as repeated."""
        if self.strays and not holds:
            self.unsupported(span, "other games")
            return
        verdict: Verdict = "supported" if holds else "contradicted"
        claim = self._add(span, verdict, about, tuple(cells), None if holds else str(correct))
        if claim and once and holds:
            self.facts[claim.start] = about

    def count(self, span: Span, said: int, figure: Figure | None) -> None:
        if figure is None:
            self.unsupported(span, "a figure that the table lacks")
        else:
            holds = said == figure.value
            self.judge(span, holds, figure.about, figure.cells, figure.value, once=True)

    def unsupported(self, span: Span, about: str) -> None:
        self._add(span, "unsupported", about, (), None)

    def has_unsupported(self, span: Span) -> bool:
        start, end = self.words.at(span[0]).start, self.words.at(span[1] - 1).end
        return any(x.verdict == "unsupported" and start <= x.start < end for x in self.claims)

    def _indices(self, span: Span) -> range:
        return range(self.words.index(span[0]), self.words.index(span[1] - 1) + 1)

    def _add(
        self,
        span: Span,
        verdict: Verdict,
        about: str,
        cells: tuple[Evidence, ...],
        correct: str | None,
    ) -> Claim | None:
        if not self.is_free(span):
            return None
        self.pass_over(span)
        start, text = self.words.at(span[0]).start, self.written(span)
        claim = Claim(
            start=start,
            end=start + len(text),
            text=text,
            verdict=verdict,
            about=about,
            cells=cells,
            correct=correct,
        )
        self.claims.append(claim)
        return claim

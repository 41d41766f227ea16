"""Cuts a text into its claims and the words between them."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from d2t_jax.corpora.tokens import PARAGRAPH_MARK
from d2t_jax.facts.claims import Claim, Evidence
from d2t_jax.report.views import ShownClaim

_CONTEXT = 32  # The most characters that are quoted on each side of a claim.
_TOKENISED = re.compile(r"\w [.,](?: |$)")
# The spaces that tokenising leaves, which a reader does not want.
_SPACING = re.compile(r" (?=[.,;:!?%)](?!\d)|'s?\b|' |n't)|(?<=\() | (?=- )|(?<= -) ")


class MarkedText:
    """A text with its claims, which are numbered in order from `first`."""

    def __init__(
        self,
        text: str,
        claims: Sequence[Claim],
        links_of: Callable[[Evidence], Iterable[int]],
        first: int = 1,
    ) -> None:
        self._text, self._links_of = text, links_of
        self._claims = list(enumerate(sorted(claims, key=lambda x: x.start), first))
        self._spare = (
            {x.start() for x in _SPACING.finditer(text)} if _TOKENISED.search(text) else ()
        )

    def pieces(self, start: int, end: int) -> Iterator[str | ShownClaim]:
        """Yields the pieces of one paragraph. No character is shown twice."""
        position = start
        for number, claim in self._claims:
            if not start <= claim.start < end:
                continue
            first = max(position, claim.start)
            last = max(first, min(claim.end, end))
            links = dict.fromkeys(x for cell in claim.cells for x in self._links_of(cell))
            before, after = self._before(start, first), self._after(last, end)
            yield self._shown(position, first)
            yield ShownClaim(claim, number, list(links), before, self._shown(first, last), after)
            position = last
        yield self._shown(position, end)

    def _shown(self, start: int, end: int) -> str:
        kept = "".join(self._text[at] for at in range(start, end) if at not in self._spare)
        return kept.replace(PARAGRAPH_MARK, " ")

    def _before(self, start: int, end: int) -> str:
        if end - start <= _CONTEXT:
            return self._shown(start, end)
        return "…" + self._shown(end - _CONTEXT, end).split(" ", 1)[-1]

    def _after(self, start: int, end: int) -> str:
        if end - start <= _CONTEXT:
            return self._shown(start, end)
        return self._shown(start, start + _CONTEXT).rsplit(" ", 1)[0] + "…"

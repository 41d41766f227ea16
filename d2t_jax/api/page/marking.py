"""Lays a text's claims over its formatted words."""

import bisect
import itertools
from collections import defaultdict
from collections.abc import Iterator, Sequence

from d2t_jax.api.page.formatting import Block, FormattedText
from d2t_jax.api.page.views import KINDS, Element, Part, ShownClaim, Stretch, Styled
from d2t_jax.checking.claims import Claim

_CONTEXT = 32  # The most characters that are quoted on each side of a claim.


class MarkedText:
    """A text with its `claims`, which may overlap and may cross the text's formatting.

    Args:
        text: The text, in Markdown.
        claims: Its claims.
        lights: What each of them lights.
        first: The number that the first claim gets.
    """

    def __init__(
        self, text: str, claims: Sequence[Claim], lights: Sequence[str], first: int = 1
    ) -> None:
        formatted = FormattedText(text)
        self._blocks, self._characters = formatted.blocks, formatted.characters
        self._shown = "".join(character.text for character in self._characters)
        offsets = [character.offset for character in self._characters]
        by_offset = sorted(range(len(offsets)), key=offsets.__getitem__)

        self.claims: list[ShownClaim] = []
        self._places: dict[int, range] = {}  # The characters of each claim, by its number.
        self._covering: dict[int, list[ShownClaim]] = defaultdict(list)
        for number, (claim, lit) in enumerate(zip(claims, lights, strict=True), first):
            low = bisect.bisect_left(by_offset, claim.start, key=offsets.__getitem__)
            high = bisect.bisect_left(by_offset, claim.end, key=offsets.__getitem__)
            places = sorted(by_offset[low:high])
            start, end = (places[0], places[-1] + 1) if places else (0, 0)
            words = self._shown[start:end]
            shown = ShownClaim(claim, number, lit, self._before(start), words, self._after(end))
            self.claims.append(shown)
            self._places[number] = range(start, end)
            for place in places:
                self._covering[place].append(shown)

    def blocks(self) -> list[Element]:
        """Returns the whole text's elements."""
        return [self._element(block) for block in self._blocks]

    def sections(self, starts: Sequence[int]) -> list[list[Element]]:
        """Returns the elements of each section, given the offset at which each begins.

        Only a paragraph is ever cut. Any other block goes whole to the section where it begins.
        """

        def section_of(place: int) -> int:
            return max(0, bisect.bisect(starts, self._characters[place].offset) - 1)

        sections: list[list[Element]] = [[] for _ in starts]
        section = 0
        for block in self._blocks:
            if block.name == "p":
                for section, places in itertools.groupby(block.places, section_of):
                    sections[section].append(Element("p", list(self._stretches(list(places)))))
                continue
            if block.places:
                section = max(section, section_of(block.places[0]))
            sections[section].append(self._element(block))
        return sections

    def _element(self, block: Block) -> Element:
        if block.children:
            children = [self._element(child) for child in block.children]
            return Element(block.name, children, block.first)
        return Element(block.name, list(self._stretches(block.places)))

    def _stretches(self, places: Sequence[int]) -> Iterator[Stretch]:
        """Yields some characters, cut wherever a claim begins or ends."""
        for claims, group in itertools.groupby(places, lambda at: self._covering.get(at, [])):
            own = list(group)
            parts = []
            for claim in sorted(claims, key=_prominence):
                whole = self._places[claim.number]
                parts.append(Part(claim, is_first=whole[0] == own[0], is_last=whole[-1] == own[-1]))
            characters = (self._characters[place] for place in own)
            words = [
                Styled("".join(character.text for character in alike), styles)
                for styles, alike in itertools.groupby(characters, lambda x: x.styles)
            ]
            yield Stretch(words, parts)

    def _before(self, place: int) -> str:
        line = self._shown[max(0, place - _CONTEXT - 1) : place].rpartition("\n")[2]
        if len(line) <= _CONTEXT:
            return line
        return "…" + line.split(" ", 1)[-1]

    def _after(self, place: int) -> str:
        line = self._shown[place : place + _CONTEXT + 1].partition("\n")[0]
        if len(line) <= _CONTEXT:
            return line.removesuffix(" · ")
        return line.rsplit(" ", 1)[0] + "…"


def _prominence(claim: ShownClaim) -> tuple[int, int]:
    """Orders the claims on some words. The last one shows: the worst, and of those the shortest."""
    return KINDS.index(claim.kind), -len(claim.words)

"""A text's Markdown as a tree of blocks over the characters that a reader sees."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from d2t_jax.checking import markdown

# The page has headings of its own, above those of a text.
_HEADINGS = {"h1": "h3", "h2": "h4", "h3": "h5", "h4": "h6", "h5": "h6"}
# A link keeps only its words, so nothing in a text can load or lead anywhere.
_STYLES = {"strong": "strong", "em": "em", "code": "code", "a": "cite"}
_WITH_WORDS = ("p", "pre", "th", "td", "h1", "h2", "h3", "h4", "h5", "h6")
_TOKENISED = re.compile(r"\w [.,](?: |$)")
# The spaces that tokenising leaves, which a reader does not want.
_SPACING = re.compile(r" (?=[.,;:!?%)](?!\d)|'s?\b|' |n't)|(?<=\() | (?=- )|(?<= -) ")
_NOWHERE = -1  # The offset of a character that is not in the source.


class Character(NamedTuple):
    """A character as shown, with its offset in the source and the tags that style it."""

    text: str
    offset: int
    styles: tuple[str, ...] = ()


@dataclass
class Block:
    """An element such as a list or a paragraph. It holds either other blocks or words.

    Attributes:
        first: The number of a numbered list's first item.
        places: Those of the text's characters that it holds.
    """

    name: str
    first: int = 1
    places: range = range(0)
    children: list["Block"] = field(default_factory=list)


class FormattedText:
    """A text's outermost `blocks`, and all its `characters` in order.

    Between blocks the characters have a line break, or a dot between the cells of a row. Those
    belong to no paragraph or cell, and show only where a claim is quoted with its neighbours.
    """

    def __init__(self, source: str) -> None:
        self.characters: list[Character] = []
        self._spare: set[int] = set()
        if _TOKENISED.search(source):
            self._spare = {found.start() for found in _SPACING.finditer(source)}
        self._styles: list[str] = []
        self._open = [Block("")]
        for node in markdown.parse(source):
            if isinstance(node, markdown.Run):
                self._add_words(node)
            elif node.name in _STYLES:
                self._restyle(node)
            elif node.side == "open":
                self._open_block(node)
            else:
                self._close_block(node)
        self.blocks = self._open[0].children

    def _add_words(self, run: markdown.Run) -> None:
        styles = tuple(self._styles)
        for offset, text in enumerate(run.text, run.start):
            if offset not in self._spare:
                self.characters.append(Character(text, offset, styles))

    def _restyle(self, tag: markdown.Tag) -> None:
        if tag.side == "open":
            self._styles.append(_STYLES[tag.name])
            return
        self._styles.pop()
        # The parser ends each word of inline code with a space, the last one too.
        if tag.name == "code" and self.characters and self.characters[-1].text == " ":
            self.characters.pop()

    def _open_block(self, tag: markdown.Tag) -> None:
        start = len(self.characters)
        block = Block(_HEADINGS.get(tag.name, tag.name), tag.first, range(start, start))
        self._open[-1].children.append(block)
        self._open.append(block)

    def _close_block(self, tag: markdown.Tag) -> None:
        block = self._open.pop()
        block.places = range(block.places.start, len(self.characters))
        if tag.name in ("th", "td"):
            self.characters += (Character(text, _NOWHERE) for text in " · ")
        elif tag.name in _WITH_WORDS or tag.name == "tr":
            self.characters.append(Character("\n", _NOWHERE))

"""A text's Markdown structure, with the place of every shown character in the source."""

import functools
import itertools
import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from d2t_jax.data.tokens import PARAGRAPH_MARK

# The rest of a link after its words: `](address "title")` or `][label]`.
_LINK_END = re.compile(r"[*_`]*\](?:\((?:[^()]|\([^()]*\))*\)|\[[^\]]*\])?")


class Tag(NamedTuple):
    """The start or the end of an element, by its name in HTML. A numbered list has a `first`."""

    name: str
    side: Literal["open", "close"]
    first: int = 1


class Run(NamedTuple):
    """Words as they are shown. They begin at `start` in the source."""

    text: str
    start: int


@functools.cache
def _parser(has_code: bool) -> MarkdownIt:
    """Raw HTML stays text. So does an indented line, which prose has more often than code."""
    parser = MarkdownIt("js-default").disable(["code", "strikethrough", "text_join"])
    return parser if has_code else parser.disable("backticks")


def parse(source: str) -> list[Tag | Run]:
    """Returns a text's elements and words, in order."""
    source = source.replace(PARAGRAPH_MARK, "\n" * len(PARAGRAPH_MARK))
    source = source.replace("\r\n", " \n").replace("\r", "\n").replace("\0", " ")
    starts = [0, *itertools.accumulate(len(line) + 1 for line in source.split("\n"))]
    nodes: list[Tag | Run] = []
    locator = _Locator(source)
    # A tokenised text opens a quotation with two backticks, and closes it with two apostrophes.
    has_quotations = "``" in source and "''" in source
    for token in _parser(has_code=not has_quotations).parse(source):
        if token.map:
            locator.position = max(locator.position, starts[token.map[0]])
        if token.type == "list_item_open":
            locator.find(token.info + token.markup)
        if token.type == "inline":
            nodes += _inline(token, locator)
        elif token.type == "fence":
            locator.position = starts[min(token.map[0] + 1, len(starts) - 1)] if token.map else 0
            for line in filter(None, map(str.strip, token.content.split("\n"))):
                nodes += [Tag("pre", "open"), Run(line, locator.find(line)), Tag("pre", "close")]
        elif token.type == "hr":
            nodes += [Tag("hr", "open"), Tag("hr", "close")]
        elif token.type == "ordered_list_open":
            nodes.append(Tag("ol", "open", int(token.attrs.get("start", 1))))
        elif token.nesting:
            nodes.append(Tag(token.tag, "open" if token.nesting > 0 else "close"))
    return nodes


class _Locator:
    """Finds pieces of the source in order, since the parser gives only their lines."""

    def __init__(self, source: str) -> None:
        self.source, self.position = source, 0

    def find(self, piece: str) -> int:
        """Returns where a piece starts, and moves past it."""
        start = self.source.find(piece, self.position)
        if start < 0:  # The parser has respelled it, as it does "\|" in a table.
            return min(self.position, max(0, len(self.source) - len(piece)))
        self.position = start + len(piece)
        return start

    def pass_link_end(self) -> None:
        if found := _LINK_END.match(self.source, self.position):
            self.position = found.end()


def _inline(parent: Token, locator: _Locator) -> Iterator[Tag | Run]:
    for token in parent.children or ():
        if token.type == "text" and token.content:
            yield Run(token.content, locator.find(token.content))
        elif token.type == "text_special":  # An escape or an entity.
            yield Run(token.content, locator.find(token.markup) + (token.info == "escape"))
        elif token.type in ("softbreak", "hardbreak"):
            yield Run(" ", locator.find("\n"))
        elif token.type == "code_inline":
            yield Tag("code", "open")
            for word in token.content.split():
                start = locator.find(word)
                yield Run(f"{word} ", start)
            yield Tag("code", "close")
        elif token.type == "image":
            yield from _inline(token, locator)
            locator.pass_link_end()
        elif token.nesting:
            if token.type == "link_close":
                locator.pass_link_end()
            yield Tag(token.tag, "open" if token.nesting > 0 else "close")

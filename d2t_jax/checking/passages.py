"""Cuts a text into the passages that a finder reads: sentences, headings and tables' cells."""

import bisect
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from d2t_jax.checking import markdown

Kind = Literal["sentence", "heading", "cell"]
_BLOCKS = ("p", "pre", "th", "td", "h1", "h2", "h3", "h4", "h5", "h6")
_STOP = re.compile(r"""[.!?]+(?: ?(?:''|["”’)\]]))*(?=\s)""")
_QUOTED = re.compile(r'"[^"]*"|“[^“”]*”')
_ABBREVIATIONS = "Mrs?|Ms|Dr|Prof|St|ST|Mt|Ft|vs|approx|e\\.g|i\\.e"
_MONTHS = "Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec"
_NEVER_ENDS = re.compile(rf"(?<!\w)(?:{_ABBREVIATIONS}) ?$")
_BEFORE_A_NUMBER = re.compile(rf"(?<!\w)(?:Nos?|{_MONTHS}) ?$")
_INITIAL = re.compile(r"(?<![\w°'’-])[A-Z] ?$")
_BEFORE_LOWER_CASE = re.compile(r"(?<!\w)(?:Jr|Sr|Inc|Co|Ltd|Corp|etc|Rep|[ap]\.m|[A-Z][a-z]+\.)$")
_OPENS_A_SENTENCE = re.compile(r"\s+(?:The|Its?|He|She|They|Their|In|On|For|By|But|This)\b")


@dataclass(frozen=True)
class Passage:
    """Some words without their markup.

    Attributes:
        offsets: Where each character of `text` stands in the source.
        block: The number of its paragraph, list item, heading or cell.
    """

    text: str
    offsets: Sequence[int]
    kind: Kind = "sentence"
    block: int = 0

    def in_source(self, start: int, end: int) -> tuple[int, int]:
        """Returns the span of the source that some of its characters come from."""
        return min(self.offsets[start:end]), max(self.offsets[start:end]) + 1

    def part(self, start: int, end: int) -> "Passage":
        """Returns some of its characters, without the spaces around them."""
        words = self.text[start:end]
        start, end = end - len(words.lstrip()), start + len(words.rstrip())
        return Passage(self.text[start:end], self.offsets[start:end], self.kind, self.block)


def passages_of(source: str, names: Collection[str] = ()) -> list[Passage]:
    """Returns a text's passages in order. No sentence ends inside one of `names`."""
    found: list[Passage] = []
    headers: list[Passage] = []
    row: list[Passage] = []
    text, offsets, block = "", list[int](), 0
    for node in markdown.parse(source):
        if isinstance(node, markdown.Run):
            text += node.text
            last = len(source) - 1
            offsets += (min(at, last) for at in range(node.start, node.start + len(node.text)))
        elif node == markdown.Tag("thead", "open"):
            headers = []
        elif node == markdown.Tag("tr", "close"):
            found += _cells(headers, row)
            row = []
        elif node.side == "close" and node.name in _BLOCKS:
            kind: Kind = "heading" if node.name[0] == "h" else "sentence"
            whole = Passage(text, offsets, kind, block).part(0, len(text))
            text, offsets, block = "", [], block + 1
            if node.name in ("th", "td"):
                (headers if node.name == "th" else row).append(whole)
            else:
                found += _sentences(whole, names)
    return [passage for passage in found if any(map(str.isalnum, passage.text))]


def _cells(headers: Sequence[Passage], row: Sequence[Passage]) -> Iterator[Passage]:
    """Yields each cell of a row after the first, in the form "row's name: cell header"."""
    for header, cell in zip(headers[1:], row[1:], strict=False):
        if any(map(str.isalnum, cell.text)):
            before, after = f"{row[0].text}: ", f" {header.text}"
            offsets = [cell.offsets[0]] * len(before) + [*cell.offsets]
            offsets += [cell.offsets[-1]] * len(after)
            yield Passage(before + cell.text + after, offsets, "cell", cell.block)
    if len(row) == 1:
        yield row[0]


def _sentences(block: Passage, names: Collection[str]) -> Iterator[Passage]:
    text, start = block.text, 0
    kept = [found.span() for found in _QUOTED.finditer(text)]
    for name in names:
        kept += (found.span() for found in re.finditer(re.escape(name), text))
    kept.sort()
    for stop in _STOP.finditer(text):
        nearest = bisect.bisect(kept, (stop.start(), len(text)))
        is_inside = any(stop.end() < end for _, end in kept[max(0, nearest - 2) : nearest])
        if not is_inside and _ends_a_sentence(text, stop):
            yield block.part(start, stop.end())
            start = stop.end()
    yield block.part(start, len(text))


def _ends_a_sentence(text: str, stop: re.Match[str]) -> bool:
    before = text[max(0, stop.start() - 10) : stop.start()]
    following = text[stop.end() : stop.end() + 20].lstrip()[:1]
    if stop[0] != ".":
        return not following.islower()
    if _NEVER_ENDS.search(before) or (_BEFORE_A_NUMBER.search(before) and following.isdigit()):
        return False
    if _INITIAL.search(before):
        return bool(_OPENS_A_SENTENCE.match(text, stop.end()))
    return following not in ",-(" and not (
        following.islower() and _BEFORE_LOWER_CASE.search(before)
    )

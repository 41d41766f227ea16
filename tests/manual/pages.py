"""Reads the manual's pages: their code blocks, shown outputs, commands, links and names."""

import functools
import re
import shlex
from dataclasses import dataclass
from pathlib import Path

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
MANUAL = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
_TITLE = re.compile(r'title="([^"]+)"')


def name_of(page):
    return page.relative_to(ROOT).as_posix()


@functools.cache
def tokens_of(page):
    return MarkdownIt("commonmark").enable("table").parse(page.read_text(encoding="utf-8"))


def inline_tokens(page):
    return [child for token in tokens_of(page) for child in token.children or ()]


def code_spans(page):
    """Returns whatever stands between single backticks."""
    return [token.content for token in inline_tokens(page) if token.type == "code_inline"]


@dataclass(frozen=True)
class Block:
    """A fenced block.

    Attributes:
        title: The name of the file that the reader is to save it as, if any.
        shown: The output that the page shows directly after it, if any.
        is_exempt: The comment `<!-- not run: the reason -->` stands before it.
    """

    language: str
    code: str
    line: int
    title: str | None
    shown: str | None
    is_exempt: bool


def blocks_of(page):
    tokens = tokens_of(page)
    for at, token in enumerate(tokens):
        if token.type == "fence":
            title = _TITLE.search(token.info)
            yield Block(
                language=token.info.partition(" ")[0],
                code=token.content,
                line=token.map[0] + 1,
                title=title[1] if title else None,
                shown=_output_at_start(tokens[at + 1 :]),
                is_exempt=tokens[at - 1].content.startswith("<!-- not run"),
            )


def _output_at_start(tokens):
    if tokens and tokens[0].type == "fence" and tokens[0].info in ("text", "json", "jsonl"):
        return tokens[0].content
    if tokens and tokens[0].type == "blockquote_open":
        end = [token.type for token in tokens].index("blockquote_close")
        return "\n".join(token.content for token in tokens[:end])
    return None


def is_shown(shown, printed):
    """Returns whether a page shows what was printed, with `...` for anything that it leaves out."""
    pieces = ("".join(piece.split()) for piece in shown.split("..."))
    return bool(re.fullmatch(".*".join(map(re.escape, pieces)), "".join(printed.split())))


@dataclass(frozen=True)
class Command:
    """One command of a shell block.

    Attributes:
        saves_to: The file after `>`, if any.
        is_piped: It is a part of a pipe.
    """

    words: list[str]
    saves_to: str | None
    is_piped: bool

    @property
    def verb(self):
        """The verb of a `d2t` command. Other programs have none."""
        return self.words[1] if self.words[0] == "d2t" and len(self.words) > 1 else None


def commands_of(code):
    for line in code.replace("\\\n", " ").splitlines():
        for words in _parted(shlex.split(line, comments=True), "&&"):
            stages = _parted(words, "|")
            for stage in stages:
                own, *saved = _parted(stage, ">")
                while len(own) > 1 and re.match(r"[A-Z0-9_]+=", own[0]):
                    own = own[1:]
                yield Command(own, saved[0][0] if saved else None, len(stages) > 1)


def _parted(words, separator):
    parts = [[]]
    for word in words:
        if word == separator:
            parts.append([])
        else:
            parts[-1].append(word)
    return [part for part in parts if part]

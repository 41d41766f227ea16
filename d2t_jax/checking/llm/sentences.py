"""A passage with its numbers and names, and the earlier passages that it may refer to."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from d2t_jax.checking.findings import Span
from d2t_jax.checking.llm.names import Mention
from d2t_jax.checking.llm.numbers import Number, numbers_in
from d2t_jax.checking.llm.schema import Schema
from d2t_jax.checking.llm.words import overlap
from d2t_jax.checking.passages import Passage
from d2t_jax.facts.tokens import Token, tokenize

CONTEXT = 6  # The earlier passages that a pronoun may refer to, beside the last heading.
LONGEST = 1500  # In characters. A longer sentence is not read, which bounds the time.
_YEAR = re.compile(r"\b[12]\d{3}\b")
_PLAIN = str.maketrans("‘’“”–—\u2212\u00a0", "''\"\"--- ")


@dataclass(frozen=True, eq=False)
class Sentence:
    """A passage. `at` is its number from 0, and `years` are those in the text before it."""

    at: int
    passage: Passage
    tokens: Sequence[Token]
    numbers: Sequence[Number]
    mentions: Sequence[Mention]
    earlier: Sequence["Sentence"] = field(repr=False)
    years: frozenset[int]

    @property
    def text(self) -> str:
        return self.passage.text

    @property
    def with_context(self) -> list["Sentence"]:
        return [*self.earlier, self]

    def within(self, span: Span) -> list[Token]:
        return [x for x in self.tokens if overlap((x.start, x.end), span)]

    def before(self, position: int) -> list[Token]:
        return [x for x in self.tokens if x.end <= position]

    def after(self, position: int) -> list[Token]:
        return [x for x in self.tokens if x.start >= position]

    def places_of(self, quote: str) -> Iterator[Span]:
        """Yields where a quote stands as whole words. Spacing and curly marks do not count."""
        pieces = quote.translate(_PLAIN).split()
        if not any(map(str.isalnum, quote)) or len(quote) > 2 * len(self.text):
            return
        text = self.text.translate(_PLAIN)
        for found in re.finditer(r"\s+".join(map(re.escape, pieces)), text, re.IGNORECASE):
            start, end = found.span()
            if not any(x.start < start < x.end or x.start < end < x.end for x in self.tokens):
                yield start, end


def sentences_of(passages: Sequence[Passage], schema: Schema) -> list[Sentence]:
    """Returns a text's sentences, without those that are too long to be read."""
    found: list[Sentence] = []
    heading: Sentence | None = None
    years = frozenset[int]()
    for at, passage in enumerate(passages):
        if len(passage.text) > LONGEST:
            continue
        earlier = found[-CONTEXT:]
        if heading and heading not in earlier:
            earlier = [heading, *earlier]
        tokens = tokenize(passage.text)
        mentions = schema.index.mentions(tokens)
        numbers = numbers_in(passage.text)
        found.append(Sentence(at, passage, tokens, numbers, mentions, earlier, years))
        years = years.union(map(int, _YEAR.findall(passage.text)))
        if passage.kind == "heading":
            heading = found[-1]
    return found

"""A game and its texts, as the page shows them. Links are numbers, never names."""

import itertools
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from d2t_jax.checking import check
from d2t_jax.corpora.game import Game
from d2t_jax.corpora.tokens import PARAGRAPH_MARK
from d2t_jax.facts.claims import Claim, Evidence
from d2t_jax.facts.reader.games.words import plain_text, token_spans
from d2t_jax.games.sheets import Sheet
from d2t_jax.plans.gold import PARAGRAPH_BREAK
from d2t_jax.plans.innings import by_rule
from d2t_jax.plans.text_file import Written
from d2t_jax.sports import facts_of, sport_of

# The spaces that tokenising leaves, which a reader does not want.
_SPACING = re.compile(r" (?=[.,;:!?%)](?!\d)|'s?\b|' |n't)|(?<=\() | (?=- )|(?<= -) ")


class Stretch(NamedTuple):
    """A stretch of a paragraph: a claim, with the numbers of its cells, or the words between."""

    text: str
    claim: Claim | None = None
    cells: Sequence[int] = ()


class ShownParagraph(NamedTuple):
    """`plan` holds the names of its paragraph plan, and `rows` their numbers."""

    pieces: Sequence[Stretch]
    plan: Sequence[str]
    rows: Sequence[int]
    is_plain: bool


class Text(NamedTuple):
    system: str
    paragraphs: Sequence[ShownParagraph]
    plan_is_given: bool
    counts: Mapping[str, int]
    scores: Mapping[str, float]


@dataclass(frozen=True)
class GameView:
    number: int
    game: Game
    sheets: Sequence[Sheet]
    texts: Sequence[Text]
    links: dict[tuple[str, str], int]

    @property
    def title(self) -> str:
        sides = (self.game.visitors, self.game.home)
        return f" {self.game.link} ".join(
            f"{x.full_name} {x.stats[self.game.SCORE]}" for x in sides
        )

    def link(self, entity: str, column: str = "") -> int:
        """The number of a cell, or without a column of a row."""
        return self.links[entity, column]

    def cell(self, entity: str, column: str, value: object) -> tuple[int, object]:
        own = value if isinstance(value, Evidence) else None
        return (
            (self.link(own.entity, own.column), own.value)
            if own
            else (self.link(entity, column), value)
        )


def game_view(
    number: int, game: Game, texts: Sequence[tuple[str, Written, Mapping[str, float]]]
) -> GameView:
    """Each text comes with its system's name and its scores."""
    links: dict[tuple[str, str], int] = defaultdict(lambda: len(links))
    shown = []
    for system, written, scores in texts:
        (claims,) = check([game], [written.text])
        spans, plan, given = _paragraphs(game, written)
        paragraphs = [
            ShownParagraph(
                list(_pieces(written.text, span, claims, links)),
                labels,
                [links[label, ""] for label in labels],
                index in written.plain_paragraphs,
            )
            for index, (span, labels) in enumerate(zip(spans, plan, strict=True))
        ]
        counts = Counter("repeated" if x.repeated else x.verdict for x in claims)
        shown.append(Text(system, paragraphs, given, counts, scores))
    return GameView(number, game, list(sport_of(game).sheets(facts_of(game))), shown, links)


def _paragraphs(
    game: Game, written: Written
) -> tuple[list[tuple[int, int]], Sequence[Sequence[str]], bool]:
    """Where each starts and ends, its plan, and whether that is the writer's own."""
    text = written.text
    edges = [0, *(x for found in PARAGRAPH_BREAK.finditer(text) for x in found.span()), len(text)]
    spans = [(a, b) for a, b in zip(edges[::2], edges[1::2], strict=True) if text[a:b].strip()]
    if written.plan and len(written.plan) == len(spans):
        return spans, written.plan, True
    plain = plain_text(game, text)
    (rebuilt,) = sport_of(game).paragraphs([game], [plain], by_rule, join_nameless=True)
    if len(spans) > 1 or not rebuilt:  # The writer's own breaks stand.
        parts = sport_of(game).paragraphs(
            [game] * len(spans), [plain[a:b] for a, b in spans], by_rule
        )
        return (
            spans,
            [tuple(dict.fromkeys(x for each in part for x in each.plan)) for part in parts],
            False,
        )
    tokens = token_spans(plain, (sentence for x in rebuilt for sentence in x.sentences))
    ends = [[next(tokens) for _ in paragraph.sentences][-1][-1][1] for paragraph in rebuilt]
    cuts = [0, *ends[:-1], len(text)][: len(rebuilt) + 1]
    return list(itertools.pairwise(cuts)), [paragraph.plan for paragraph in rebuilt], False


def _pieces(
    text: str, span: tuple[int, int], claims: Sequence[Claim], links: dict[tuple[str, str], int]
) -> Iterator[Stretch]:
    position, end = span
    tokenised = re.search(r"\w [.,](?: |$)", text)
    spare = {found.start() for found in _SPACING.finditer(text, *span) if tokenised}

    def shown(start: int, stop: int) -> str:
        kept = "".join(text[at] for at in range(start, stop) if at not in spare)
        return kept.replace(PARAGRAPH_MARK, " ")

    for claim in (claim for claim in claims if span[0] <= claim.start < end):
        yield Stretch(shown(position, claim.start))
        cells = [links[cell.entity, cell.column] for cell in claim.cells]
        yield Stretch(shown(claim.start, claim.end), claim, cells)
        position = claim.end
    yield Stretch(shown(position, end))

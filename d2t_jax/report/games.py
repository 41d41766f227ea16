"""A game and its texts, as the page shows them."""

import itertools
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from d2t_jax.checking import check, check_game
from d2t_jax.corpora.game import Game
from d2t_jax.facts.claims import Evidence
from d2t_jax.facts.reader.games.words import plain_text, token_spans
from d2t_jax.games.sheets import Sheet
from d2t_jax.plans.gold import PARAGRAPH_BREAK
from d2t_jax.plans.innings import by_rule
from d2t_jax.plans.text_file import Written
from d2t_jax.report.marking import MarkedText
from d2t_jax.report.views import (
    Links,
    Mention,
    RecordView,
    ShownCell,
    ShownParagraph,
    ShownRow,
    ShownSheet,
    ShownText,
    Texts,
)
from d2t_jax.sports import facts_of, sport_of


class _GameLinks(Links):
    """Also keeps the cells that the texts cite, since some of them are in no sheet."""

    def __init__(self) -> None:
        super().__init__()
        self.cited: dict[int, Evidence] = {}

    def cite(self, *cells: Evidence) -> list[int]:
        """Returns the links of some cells."""
        own = {self(cell.entity, cell.column): cell for cell in cells}
        self.cited |= own
        return list(own)


def game_view(number: int, game: Game, texts: Texts) -> RecordView:
    """Returns the view of one game, in which every cell that a text cites has a place."""
    links = _GameLinks()
    shown = [_text(game, *each, links) for each in texts]
    sheets = [_sheet(game, x, links) for x in sport_of(game).sheets(facts_of(game)) if x.rows]
    day = ShownCell(f"{game.weekday}, {game.date}", links("game", "day")) if game.date else None
    placed = {cell.link for sheet in sheets for row in sheet.rows for cell in row.cells}
    placed.update([day.link] if day else [])
    if others := [cell for link, cell in links.cited.items() if link not in placed]:
        sheets.append(ShownSheet("Other facts", (), list(_other_rows(game, others, links)), True))
    sides = (f"{x.full_name} {x.stats[game.SCORE]}" for x in (game.visitors, game.home))
    title = f" {game.link} ".join(sides)
    return RecordView(number=number, title=title, sheets=sheets, texts=shown, day=day)


def _text(
    game: Game, system: str, written: Written, scores: Mapping[str, float], links: _GameLinks
) -> ShownText:
    claims, omissions = check_game(game, written.text)
    marked = MarkedText(written.text, claims, links.cite)
    spans, plan, is_given = _paragraphs(game, written)
    paragraphs = [
        ShownParagraph(
            list(marked.pieces(*span)),
            labels,
            [links(label) for label in labels],
            index in written.plain_paragraphs,
        )
        for index, (span, labels) in enumerate(zip(spans, plan, strict=True))
    ]
    headline = []
    if head := written.headline:
        marked = MarkedText(head, check([game], [head])[0], links.cite, len(claims) + 1)
        headline = list(marked.pieces(0, len(head)))
    return ShownText(
        system=system,
        paragraphs=paragraphs,
        scores=scores,
        note="with its plan" if is_given else "with the plan that its words follow",
        headline=headline,
        left_out=[Mention(x.about, links.cite(*x.cells)) for x in omissions],
    )


def _sheet(game: Game, sheet: Sheet, links: Links) -> ShownSheet:
    """Returns a sheet in which namesakes go by their labels, such as "Ada Quill (2)"."""
    names = Counter(player.name for player in game.players)
    rows = []
    for row in sheet.rows:
        name = row.entity if names[row.heading] > 1 else row.heading
        cells = [ShownCell(name, links(row.entity, sheet.heading_column or "name"), True)]
        for column in sheet.columns:
            value = row.cells.get(column, "")
            if isinstance(value, Evidence):
                cells.append(ShownCell(value.value, links(value.entity, value.column)))
            else:
                cells.append(ShownCell(value, links(row.entity, column)))
        rows.append(ShownRow(cells, links(row.entity)))
    headings = [ShownCell(x, links("heading"), True) for x in ("", *sheet.columns.values())]
    return ShownSheet(sheet.title, headings, rows)


def _other_rows(game: Game, cells: Sequence[Evidence], links: Links) -> Iterator[ShownRow]:
    measures = facts_of(game).measures
    for cell in cells:
        name = measures[cell.column].name if cell.column in measures else cell.column
        heading = f"{'Game' if cell.entity == 'game' else cell.entity}: {name}"
        link = links(cell.entity, cell.column)
        yield ShownRow([ShownCell(heading, links("heading"), True), ShownCell(cell.value, link)])


def _paragraphs(
    game: Game, written: Written
) -> tuple[list[tuple[int, int]], Sequence[Sequence[str]], bool]:
    """Returns each paragraph's span and plan, and whether the plans are the writer's own."""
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

"""A game and its texts, as the page shows them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from d2t_jax.api.checking import basis_of
from d2t_jax.api.page.lights import Links, lights_of
from d2t_jax.api.page.marking import MarkedText
from d2t_jax.api.page.views import (
    Element,
    Mention,
    RecordView,
    ShownCell,
    ShownRow,
    ShownSection,
    ShownSheet,
    ShownText,
    Texts,
)
from d2t_jax.checking.basis import FinderMaker, built_in
from d2t_jax.checking.checker import Checked
from d2t_jax.checking.fixing import is_about_other_data
from d2t_jax.checking.omissions import omissions
from d2t_jax.checking.patterns.games.words import plain_text, token_spans
from d2t_jax.data.games.game import Game
from d2t_jax.data.games.gold import PARAGRAPH_BREAK
from d2t_jax.data.text_file import Written
from d2t_jax.facts.claims import Evidence
from d2t_jax.sports import facts_of, sport_of
from d2t_jax.sports.baseball.ordinals import by_rule
from d2t_jax.sports.sheets import Sheet


class _Plan(NamedTuple):
    """A text's paragraph plans, and the offset in the text at which each begins.

    Attributes:
        is_given: They are the writer's own, and were not rebuilt from the words.
    """

    starts: Sequence[int]
    paragraphs: Sequence[Sequence[str]]
    is_given: bool = False


class _GameLinks(Links):
    """Also keeps the cells that the texts cite, since some of them are in no sheet."""

    def __init__(self) -> None:
        super().__init__()
        self.cited: dict[int, Evidence] = {}

    def cite(self, cells: Iterable[Evidence]) -> str:
        """Returns the lights of some cells."""
        own = {self(cell.entity, cell.column): cell for cell in cells}
        self.cited |= own
        return lights_of(own)


def game_view(
    number: int, game: Game, texts: Texts, make_finder: FinderMaker = built_in
) -> RecordView:
    """Returns the view of one game, in which every cell that a text cites has a place."""
    links = _GameLinks()
    shown = [_text(game, *each, links, make_finder) for each in texts]
    sheets = [_sheet(game, x, links) for x in sport_of(game).sheets(facts_of(game)) if x.rows]
    placed = {cell.link for sheet in sheets for row in sheet.rows for cell in row.cells}
    day = None
    if game.date:
        day = ShownCell(f"{game.weekday}, {game.date}", links("game", "day"))
        placed.add(day.link)
    if others := [cell for link, cell in links.cited.items() if link not in placed]:
        rows = list(_other_rows(game, others, links))
        sheets.append(ShownSheet("Other facts", (), rows, wraps=True))
    sides = (f"{x.full_name} {x.stats[game.SCORE]}" for x in (game.visitors, game.home))
    title = f" {game.link} ".join(sides)
    return RecordView(number=number, title=title, sheets=sheets, texts=shown, day=day)


def _text(
    game: Game,
    system: str,
    written: Written,
    scores: Mapping[str, float],
    links: _GameLinks,
    make_finder: FinderMaker,
) -> ShownText:
    basis = basis_of(game)
    found = basis.check(written.text, make_finder)
    body, plan = _marked(found, links), _plan(game, written)
    headline = MarkedText("", [], [])
    if written.headline:
        in_headline = basis.check(written.headline, make_finder)
        headline = _marked(in_headline, links, first=len(found.claims) + 1)
    return ShownText(
        system=system,
        sections=_sections(body, plan, written, links),
        claims=body.claims,
        sentences=found.sentences,
        sentences_read=len(found.read_whole),
        is_about_other_data=is_about_other_data(found),
        scores=scores,
        note="with its plan" if plan.is_given else "with the plan that its words follow",
        headline=headline.blocks(),
        headline_claims=headline.claims,
        left_out=[Mention(x.about, links.cite(x.cells)) for x in omissions(facts_of(game), found)],
    )


def _marked(found: Checked, links: _GameLinks, first: int = 1) -> MarkedText:
    lights = [links.cite(claim.cells) for claim in found.claims]
    return MarkedText(found.text, found.claims, lights, first)


def _sections(body: MarkedText, plan: _Plan, written: Written, links: Links) -> list[ShownSection]:
    """Returns a section for each paragraph plan. The items of one list share theirs."""
    sections: list[ShownSection] = []
    if not plan.starts:
        return sections
    blocks: Sequence[Element]
    for at, blocks in enumerate(body.sections(plan.starts)):
        labels, is_plain = list(plan.paragraphs[at]), at in written.plain_paragraphs
        if not blocks and sections:
            blocks, earlier, _, is_plain = sections.pop()
            labels = list(dict.fromkeys([*earlier, *labels]))
        if blocks:
            sections.append(ShownSection(blocks, labels, lights_of(map(links, labels)), is_plain))
    return sections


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


def _plan(game: Game, written: Written) -> _Plan:
    """Returns the writer's plan if it fits the text, or else the one that the words follow."""
    spans = _paragraph_spans(written.text)
    starts = [start for start, _ in spans]
    if written.plan and len(written.plan) == len(spans):
        return _Plan(starts, written.plan, is_given=True)
    plain = plain_text(game, written.text)
    if len(spans) == 1 and (rebuilt := _plan_of_one_paragraph(game, plain)):
        return rebuilt
    # The writer's own breaks stand.
    paragraphs = [plain[start:end] for start, end in spans]
    plans = []
    for parts in sport_of(game).paragraphs([game] * len(spans), paragraphs, by_rule):
        labels = (label for part in parts for label in part.plan)
        plans.append(list(dict.fromkeys(labels)))
    return _Plan(starts, plans)


def _paragraph_spans(text: str) -> list[tuple[int, int]]:
    breaks = list(PARAGRAPH_BREAK.finditer(text))
    starts = [0, *(found.end() for found in breaks)]
    ends = [*(found.start() for found in breaks), len(text)]
    spans = zip(starts, ends, strict=True)
    return [(start, end) for start, end in spans if text[start:end].strip()]


def _plan_of_one_paragraph(game: Game, plain: str) -> _Plan | None:
    """Cuts a text that has no breaks wherever its subjects change."""
    (rebuilt,) = sport_of(game).paragraphs([game], [plain], by_rule, join_nameless=True)
    if not rebuilt:
        return None
    tokens = token_spans(plain, (sentence for x in rebuilt for sentence in x.sentences))
    starts = [0]
    for paragraph in rebuilt[:-1]:
        sentences = [next(tokens) for _ in paragraph.sentences]
        _, end = sentences[-1][-1]
        starts.append(end)
    return _Plan(starts, [paragraph.plan for paragraph in rebuilt])

"""Has a language model rewrite recaps, row texts and summaries, by the plans of the templates."""

import dataclasses
from collections.abc import Sequence
from typing import Generic, TypeVar

from d2t_jax.data.games.game import Game
from d2t_jax.data.tables.grid import Selection
from d2t_jax.data.tables.table import Table
from d2t_jax.sports import facts_of
from d2t_jax.sports.recaps import GivenPlans, RecapModel, finished, recap_briefs
from d2t_jax.writing.games.dateline import dateline
from d2t_jax.writing.games.reports import Report
from d2t_jax.writing.games.summary import Summary
from d2t_jax.writing.llm import games as game_assignments
from d2t_jax.writing.llm.assignment import Commission
from d2t_jax.writing.llm.author import Author, Written
from d2t_jax.writing.llm.tables import commission_of_row, commission_of_summary
from d2t_jax.writing.tables.description import Description, describe_plainly
from d2t_jax.writing.tables.summary import Overview, summarize_selection

_Result = TypeVar("_Result", Summary, Description, Overview)


@dataclasses.dataclass(frozen=True)
class Authored(Generic[_Result]):
    """A finished text, and how each of its paragraphs came about."""

    result: _Result
    paragraphs: Sequence[Written]


def recaps(
    games: Sequence[Game], plans: GivenPlans | None, words: int | None, author: Author
) -> list[Authored[Summary]]:
    """Returns a recap of each game. Its headline and dateline are the templates'."""
    templated = RecapModel().generate(games, plans, words=words)
    commissions = [commission_of_recap(x, y, words) for x, y in zip(games, templated, strict=True)]
    return [
        Authored(_recap(game, template, written), written)
        for game, template, written in zip(games, templated, author.write(commissions), strict=True)
    ]


def commission_of_recap(game: Game, template: Summary, words: int | None = None) -> Commission:
    """Returns the commission to write the paragraphs of a templates' recap afresh."""
    briefs = [own for own in recap_briefs(game, template.plan, words) if own]
    texts = template.text.removeprefix(dateline(game)).split("\n\n") if briefs else []
    return game_assignments.commission_of(facts_of(game), briefs, texts)


def _recap(game: Game, template: Summary, written: Sequence[Written]) -> Summary:
    plain = [at for at, paragraph in enumerate(written) if paragraph.is_plain]
    report = Report([paragraph.text for paragraph in written], plain)
    recap = finished(game, report, template.plan, template.headline or "")
    return dataclasses.replace(recap, unwritten=template.unwritten)


def descriptions(tables: Sequence[Table], author: Author) -> list[Authored[Description]]:
    """Returns a text for each table, or each row of a file."""
    drafts = author.write([commission_of_row(table) for table in tables])
    found = []
    for template, written in zip(describe_plainly(tables), drafts, strict=True):
        # A kept paragraph tells all of its cells, as a template does.
        text = " ".join(paragraph.text for paragraph in written) or template.text
        is_plain = any(paragraph.is_plain for paragraph in written)
        found.append(Authored(dataclasses.replace(template, text=text, plain=is_plain), written))
    return found


def overview(chosen: Selection, words: int | None, author: Author) -> Authored[Overview]:
    """Returns the summary of a table's chosen rows. Its `paragraphs` remain the plan."""
    template = summarize_selection(chosen, words)
    [written] = author.write([commission_of_summary(chosen, template.paragraphs)])
    text = "\n\n".join(paragraph.text for paragraph in written)
    plain = tuple(at for at, paragraph in enumerate(written) if paragraph.is_plain)
    return Authored(dataclasses.replace(template, text=text, plain_paragraphs=plain), written)

"""Writes each game's report from its plan: at one go as the paper does, or by paragraph."""

import re
from collections.abc import Sequence
from typing import Any

from d2t_jax.corpora.game import Game
from d2t_jax.macro.examples import MARKER, document_source
from d2t_jax.macro.writing import Writing
from d2t_jax.plans.gold import Plan
from d2t_jax.sports import sport_of
from d2t_jax.sports.sport import Drafting, Report, Request


def write_whole(write: Writing, games: Sequence[Game], plans: Sequence[Plan]) -> list[Report]:
    requests = [
        Request(document_source(game, plan)) for game, plan in zip(games, plans, strict=True)
    ]
    texts = (beam[0] for beam in write(requests))
    parts = (filter(None, map(str.split, re.split(MARKER, text))) for text in texts)
    return [Report(list(paragraphs), []) for paragraphs in parts]


def write_by_paragraph(
    write: Writing, games: Sequence[Game], plans: Sequence[Plan], *, guarded: bool
) -> list[Report]:
    """A paragraph depends on those before it, so each round writes the next one of every game."""
    sport = sport_of(games[0])
    copy_only = sport.slots + (r"|\d+" if guarded else "")
    drafts = [
        sport.draft(game, plan, guarded=guarded) for game, plan in zip(games, plans, strict=True)
    ]
    answers: dict[Drafting, Any] = dict.fromkeys(drafts)
    reports = {}
    while answers:
        waiting = {}
        for draft, beam in answers.items():
            try:
                waiting[draft] = draft.send(beam)
            except StopIteration as finished:
                reports[draft] = finished.value
        answers = dict(zip(waiting, write([*waiting.values()], copy_only=copy_only), strict=True))
    return [reports[draft] for draft in drafts]

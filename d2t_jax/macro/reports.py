"""Writes each game's report from its plan: at one go as the paper does, or from briefs."""

import re
from collections.abc import Callable, Sequence

from d2t_jax.corpora.game import Game
from d2t_jax.facts.writer import Brief, Writer
from d2t_jax.games.reports import draft_reports
from d2t_jax.macro.examples import MARKER
from d2t_jax.macro.summary import Summary, summary_of, summary_of_tokens
from d2t_jax.macro.writing import Writing
from d2t_jax.plans.gold import Plan
from d2t_jax.sports import sport_of

_TAG = rf"(?!{MARKER})<[A-Z0-9_-]+>"  # Such as <PTS>, which a generator could copy from its plan.


def write_documents(write: Writing, sources: Sequence[str], plans: Sequence[Plan]) -> list[Summary]:
    """Returns the likeliest text for each whole plan, from its verbalisation in `sources`."""
    beams = write(sources, never=_TAG)
    texts = ([*filter(None, map(str.split, re.split(MARKER, beam[0])))] for beam in beams)
    return [
        summary_of_tokens(x, plan, is_plain=False) for x, plan in zip(texts, plans, strict=True)
    ]


def write_from_briefs(
    writer: Writer,
    games: Sequence[Game],
    plans: Sequence[Plan],
    accepts: Callable[[str, Brief], bool],
) -> list[Summary]:
    """Turns each plan into briefs, and has `writer` word them until `accepts` takes its texts."""
    briefs = [sport_of(game).briefs(game, plan) for game, plan in zip(games, plans, strict=True)]
    return list(map(summary_of, games, draft_reports(games, briefs, writer, accepts), plans))

"""Writes each game's report from its plan: at one go as the paper does, or from briefs."""

import re
from collections.abc import Sequence

from d2t_jax.data.games.gold import Plan
from d2t_jax.macro.examples import MARKER
from d2t_jax.macro.generating import Writing
from d2t_jax.writing.games.summary import Summary, summary_of_tokens

_TAG = rf"(?!{MARKER})<[A-Z0-9_-]+>"  # Such as <PTS>, which a generator could copy from its plan.


def write_documents(write: Writing, sources: Sequence[str], plans: Sequence[Plan]) -> list[Summary]:
    """Returns the likeliest text for each whole plan, from its verbalisation in `sources`."""
    beams = write(sources, never=_TAG)
    texts = ([*filter(None, map(str.split, re.split(MARKER, beam[0])))] for beam in beams)
    return [
        summary_of_tokens(x, plan, is_plain=False) for x, plan in zip(texts, plans, strict=True)
    ]

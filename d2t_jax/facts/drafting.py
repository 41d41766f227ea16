"""The one loop between a writer and a reader: write, read back, then keep or ask for less."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from d2t_jax.facts.writer import Brief, Writer


class Passage(NamedTuple):
    """`is_plain` marks a fixed sentence, which stands in where the writer offered no sound one."""

    brief: Brief
    text: str
    is_plain: bool


def draft(
    plans: Sequence[Sequence[Brief]],
    writer: Writer,
    is_sound: Callable[[str, Brief], bool],
    fixed: Callable[[Brief], str],
) -> list[list[Passage]]:
    """Returns the passages of each plan, in order. Together they tell all of its facts.

    A brief with no sound candidate is halved and written again. If a single fact still has none,
    it gets the `fixed` sentence. The writer is called once a round, with all the open briefs.
    """
    drafts: list[list[Brief | Passage]] = [list(plan) for plan in plans]
    while briefs := [part for parts in drafts for part in parts if isinstance(part, Brief)]:
        outcomes = {
            id(brief): _outcome(brief, candidates, is_sound, fixed)
            for brief, candidates in zip(briefs, writer(briefs), strict=True)
        }
        drafts = [[x for part in parts for x in outcomes.get(id(part), [part])] for parts in drafts]
    return [[part for part in parts if isinstance(part, Passage)] for parts in drafts]


def _outcome(
    brief: Brief,
    candidates: Sequence[str],
    is_sound: Callable[[str, Brief], bool],
    fixed: Callable[[Brief], str],
) -> Sequence[Brief | Passage]:
    if text := next((text for text in candidates if is_sound(text, brief)), None):
        return [Passage(brief, text, is_plain=False)]
    return brief.halves() or [Passage(brief, fixed(brief), is_plain=True)]

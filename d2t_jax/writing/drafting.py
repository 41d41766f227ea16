"""The one loop between a writer and a reader: write, read back, then keep or ask for less."""

import dataclasses
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from d2t_jax.errors import InputError
from d2t_jax.writing.writer import Brief, Refusal, Writer


class Passage(NamedTuple):
    """A brief with its text. `is_plain` marks a fixed sentence that stands in for the writer's."""

    brief: Brief
    text: str
    is_plain: bool


def draft(
    plans: Sequence[Sequence[Brief]],
    writer: Writer,
    is_sound: Callable[[str, Brief], bool],
    fixed: Callable[[Any], str],
) -> list[list[Passage]]:
    """Returns the passages of each plan, in order. Together they tell all of its facts.

    A brief with no sound candidate is asked for less, and written again. One that cannot be made
    smaller gets the `fixed` sentence. The writer is called once a round, with all the open briefs.
    """
    drafts: list[list[Brief | Passage]] = [list(plan) for plan in plans]
    while briefs := [part for parts in drafts for part in parts if isinstance(part, Brief)]:
        outcomes = {
            id(brief): _outcome(brief, candidates, is_sound, fixed)
            for brief, candidates in zip(briefs, offers(writer, briefs), strict=True)
        }
        drafts = [[x for part in parts for x in outcomes.get(id(part), [part])] for parts in drafts]
    return [[part for part in parts if isinstance(part, Passage)] for parts in drafts]


def offers(writer: Writer, briefs: Sequence[Brief]) -> list[list[str]]:
    """Returns the writer's candidates for each brief, each on one line."""
    given = writer(briefs)
    lists = [[x] if isinstance(x, str) else x for x in given or ()]
    if isinstance(given, str) or len(lists) != len(briefs):
        raise InputError(
            f"writer: was given {len(briefs)} briefs. Return a list with an entry for each."
        )
    return [[" ".join(text.split()) for text in texts or ()] for texts in lists]


def with_feedback(
    writer: Writer,
    faults: Callable[[str, Brief], Iterable[str]],
    retries: int,
    on_refusal: Callable[[Refusal], object] | None,
) -> Writer:
    """Returns a writer that offers only a sound text, and tells `writer` why it had none.

    A brief whose candidates are all refused is asked for again, with its `refusals`, up to
    `retries` times.
    """

    def write(briefs: Sequence[Brief]) -> list[list[str]]:
        kept: list[list[str]] = [[] for _ in briefs]
        still_open = dict(enumerate(briefs))
        for _ in range(retries + 1):
            asked, still_open = still_open, {}
            offered = offers(writer, list(asked.values())) if asked else []
            for (at, brief), candidates in zip(asked.items(), offered, strict=True):
                for text in candidates:
                    refusal = Refusal(text, tuple(faults(text, briefs[at])))
                    if not refusal.reasons:
                        kept[at] = [text]
                        break
                    if on_refusal:
                        on_refusal(refusal)
                if candidates and not kept[at]:
                    still_open[at] = dataclasses.replace(brief, refusals=(*brief.refusals, refusal))
        return kept

    return write


def _outcome(
    brief: Brief,
    candidates: Sequence[str],
    is_sound: Callable[[str, Brief], bool],
    fixed: Callable[[Brief], str],
) -> Sequence[Brief | Passage]:
    if text := next((text for text in candidates if is_sound(text, brief)), None):
        return [Passage(brief, text, is_plain=False)]
    if smaller := brief.less():
        return smaller
    return [Passage(brief, fixed(brief), is_plain=True)]

"""Writes each game's report from its plan: at one go as the paper does, or by paragraph."""

import re
from collections import deque
from collections.abc import Mapping, Sequence
from concurrent.futures import Future

from d2t_jax.corpora.game import Game
from d2t_jax.devices import Devices
from d2t_jax.macro.examples import MARKER, document_source
from d2t_jax.macro.writing import Writing
from d2t_jax.plans.gold import Plan
from d2t_jax.sports import sport_of
from d2t_jax.sports.sport import Drafting, Report, Request

_FEWEST_TO_PART = 64


def write_whole(write: Writing, games: Sequence[Game], plans: Sequence[Plan]) -> list[Report]:
    requests = [
        Request(document_source(game, plan)) for game, plan in zip(games, plans, strict=True)
    ]
    texts = (beam[0] for beam in write(requests))
    parts = (filter(None, map(str.split, re.split(MARKER, text))) for text in texts)
    return [Report(list(paragraphs), []) for paragraphs in parts]


def write_by_paragraph(
    write: Writing,
    games: Sequence[Game],
    plans: Sequence[Plan],
    *,
    guarded: bool,
    devices: Devices = Devices(),
) -> list[Report]:
    """A paragraph depends on those before it, so each round writes the next one of every game."""
    sport = sport_of(games[0])
    copy_only = sport.slots + (r"|\d+" if guarded else "")
    drafts = [
        sport.draft(game, plan, guarded=guarded) for game, plan in zip(games, plans, strict=True)
    ]
    beams: dict[Request, list[str]] = {}
    reports: dict[Drafting, Report] = {}

    def next_requests(asked: Mapping[Drafting, Request | None]) -> dict[Drafting, Request]:
        waiting = {}
        for draft, request in asked.items():
            try:
                while request is None or request in beams:
                    request = draft.send(beams[request]) if request else next(draft)
                waiting[draft] = request
            except StopIteration as finished:
                reports[draft] = finished.value
        return waiting

    def ask(asked: Mapping[Drafting, Request | None]) -> None:
        if waiting := next_requests(asked):
            new = [*dict.fromkeys(waiting.values())]
            pending.append((waiting, new, pool.submit(write, new, copy_only=copy_only)))

    # Many games go in two groups, so that one's texts are checked while the other's are written.
    groups = [drafts[::2], drafts[1::2]] if len(drafts) >= _FEWEST_TO_PART else [drafts]
    pending: deque[tuple[dict[Drafting, Request], list[Request], Future[list[list[str]]]]] = deque()
    with devices.workers() as pool:
        for group in groups:
            ask(dict.fromkeys(group))
        while pending:
            waiting, new, written = pending.popleft()
            beams.update(zip(new, written.result(), strict=True))
            ask(waiting)
    return [reports[draft] for draft in drafts]

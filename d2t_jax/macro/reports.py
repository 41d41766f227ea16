"""Writes each game's report from its plan: at one go as the paper does, or by paragraph."""

import re
from collections.abc import Generator, Sequence

from d2t_jax.corpora.game import Game, Player
from d2t_jax.facts import support
from d2t_jax.macro.examples import MARKER, document_source
from d2t_jax.macro.writing import Writing
from d2t_jax.plans import slots
from d2t_jax.plans.brief import SLOT_PATTERN, Brief, History
from d2t_jax.plans.gold import ParagraphPlan, Plan

Report = list[list[str]]  # The tokens of each paragraph.
# Few training paragraphs name more entities, so a longer one is written in parts.
_MOST_ENTITIES = 3


def write_whole(write: Writing, games: Sequence[Game], plans: Sequence[Plan]) -> list[Report]:
    sources = [document_source(game, plan) for game, plan in zip(games, plans, strict=True)]
    texts = (beam[0] for beam in write(sources))
    return [[part.split() for part in re.split(MARKER, text) if part.strip()] for text in texts]


def write_by_paragraph(
    write: Writing, games: Sequence[Game], plans: Sequence[Plan], *, supported_only: bool
) -> list[Report]:
    """A paragraph depends on those before it, so each round writes the next one of every game."""
    copy_only = SLOT_PATTERN + (r"|\d+" if supported_only else "")
    drafts = [_Draft(game, supported_only) for game in games]
    writers = [draft.write(plan) for draft, plan in zip(drafts, plans, strict=True)]
    waiting = {writer: source for writer in writers if (source := next(writer))}
    while waiting:
        beams = write(list(waiting.values()), copy_only=copy_only)
        answered = zip(waiting, beams, strict=True)
        waiting = {writer: source for writer, beam in answered if (source := writer.send(beam))}
    return [draft.paragraphs for draft in drafts]


class _Draft:
    """One report in the making. Its methods yield a source and are sent that source's beam."""

    def __init__(self, game: Game, supported_only: bool) -> None:
        self._game, self._supported_only = game, supported_only
        self._history = History()
        self.paragraphs: Report = []

    def write(self, plan: Plan) -> Generator[str, list[str], None]:
        """Ends by yielding an empty source. An empty paragraph plan has no facts, so no text."""
        for labels in filter(None, plan):
            self.paragraphs.append([])
            yield from self._part(labels)
        yield ""

    def _part(self, labels: ParagraphPlan) -> Generator[str, list[str], None]:
        entities = [self._game.entities[label] for label in labels]
        absent = [e for e in entities if isinstance(e, Player) and not e.played]
        if absent and len(labels) == 1:
            # Human reports give a reason for an absence, which no box score holds.
            self.paragraphs[-1] += [absent[0].name, "did", "not", "play", "."]
            return
        if not absent and len(labels) <= _MOST_ENTITIES:
            brief = Brief(game=self._game, plan=labels, history=self._history)
            opening = not self._history.last_plan and self._game.date is not None
            beam = [text.split() for text in (yield brief.source(with_day=opening))]
            sound = [tokens for tokens in beam if self._is_sound(tokens, brief)]
            if sound or len(labels) == 1:
                named = [tokens for tokens in beam if slots.named(tokens, brief)]
                self._keep((sound or named or beam)[0], brief)
                return
        middle = (len(labels) + 1) // 2
        yield from self._part(labels[:middle])
        yield from self._part(labels[middle:])

    def _is_sound(self, tokens: list[str], brief: Brief) -> bool:
        follows_plan = set(slots.named(tokens, brief)) == set(brief.plan)
        return follows_plan and (not self._supported_only or support.is_supported(tokens, brief))

    def _keep(self, tokens: list[str], brief: Brief) -> None:
        self.paragraphs[-1] += slots.fill(tokens, brief)
        self._history = self._history.after(brief.plan, tokens, support.told(tokens, brief))

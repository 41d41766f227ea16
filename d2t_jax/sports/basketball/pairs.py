"""Briefs and their texts, from a human summary."""

import dataclasses
import random
from collections.abc import Iterator, Sequence

from d2t_jax.corpora.game import Game
from d2t_jax.corpora.tokens import split_at_stops
from d2t_jax.plans.gold import Paragraph
from d2t_jax.sports.basketball import slots, support
from d2t_jax.sports.basketball.brief import DAY, Brief, History

_TOLD_SHARES = (0.0, 0.15, 0.4)


def pairs(
    game: Game, paragraphs: Sequence[Paragraph], *, supported_only: bool
) -> Iterator[tuple[str, str]]:
    history = History()
    for paragraph in paragraphs:
        brief = Brief(game=game, plan=paragraph.plan, history=history)
        whole_plan = brief.plan
        sentences = [slots.abstract(sentence, brief) for sentence in paragraph.sentences]
        if supported_only:
            brief, tokens = _supported(sentences, brief)
        else:
            tokens = [token for sentence in sentences for token in sentence]
        if brief.plan:
            yield _pair(brief, tokens)
            if supported_only and not brief.players:
                yield from _later_team_paragraphs(brief, tokens)
            history = history.after(brief.plan, tokens, support.told(tokens, brief))
        elif whole_plan:  # Dropped, but the next paragraph was still written to follow it.
            history = dataclasses.replace(history, last_plan=whole_plan)


def _pair(brief: Brief, tokens: Sequence[str]) -> tuple[str, str]:
    facts = len(support.told(tokens, brief))
    return brief.source(facts=facts, with_day=DAY in tokens), " ".join(tokens)


def _later_team_paragraphs(brief: Brief, tokens: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each sentence about teams again, as a paragraph late in a report with other cells told.

    Plans often return to a team, but there human writers mostly give its schedule. Without these
    pairs, the generator would never learn what to say when its favourite cells are used up.
    """
    for sentence in split_at_stops(tokens):
        stated = support.told(sentence, brief)
        if any(cell.field in ("SCORE", "RECORD") for cell in stated) or not stated:
            continue
        plan, chance = slots.named(sentence, brief), random.Random(" ".join(sentence))
        for share in _TOLD_SHARES:
            fields = [cell.field for cell in brief.cells if chance.random() < share]
            gone = {"SCORE", "RECORD", *fields} - {cell.field for cell in stated}
            told = [cell for cell in brief.cells if cell.field in gone]
            last = chance.choice(brief.game.players).label
            history = brief.history.after(brief.plan, [], told).after((last,), [], [])
            later = Brief(game=brief.game, plan=plan, history=history)
            if plan and support.is_supported(sentence, later):
                yield _pair(later, sentence)


def _supported(sentences: list[list[str]], brief: Brief) -> tuple[Brief, list[str]]:
    """The supported text, with a brief narrowed to the entities that it still names."""
    while True:
        tokens = support.supported_part(sentences, brief)
        if (plan := slots.named(tokens, brief)) == brief.plan:
            return brief, tokens
        narrowed = Brief(game=brief.game, plan=plan, history=brief.history)
        renamed = {brief.slot(player): narrowed.slot(player) for player in narrowed.players}
        sentences = split_at_stops([renamed.get(t, t) for t in tokens])
        brief = narrowed

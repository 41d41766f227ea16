"""Wire-style recaps. A sport's story chooses the facts, a writer words them, and a guard reads."""

import dataclasses
import warnings
from collections.abc import Iterable, Sequence

from d2t_jax import cores
from d2t_jax.data.games.game import Game
from d2t_jax.data.games.gold import Plan
from d2t_jax.errors import InputError, InputWarning
from d2t_jax.sports import facts_of, sport_of
from d2t_jax.sports.reports import only_games, plain_text
from d2t_jax.writing.games import editing
from d2t_jax.writing.games.brief import GameBrief
from d2t_jax.writing.games.dateline import dateline
from d2t_jax.writing.games.reports import Report, draft_reports, opened, with_surnames
from d2t_jax.writing.games.story import Story
from d2t_jax.writing.games.summary import Summary, resolved, summary_of
from d2t_jax.writing.guard import Guard, accepts_all, faults, is_sound
from d2t_jax.writing.writer import Brief, Writer

GivenPlans = Iterable[Sequence[Sequence[str]]]
# Few enough that each game's facts stay cached from its plan to its last sentence.
_GAMES_IN_A_JOB = 16
_LEAST_GAMES_TO_SPREAD = 100  # Over the cores, which costs a second.


def story_of(game: Game, plan: Plan = ()) -> Story:
    return sport_of(game).story(facts_of(game), plan)


def template_text(brief: GameBrief) -> str:
    """Returns a brief's sentence in the wording of its sport."""
    return sport_of(brief.source.game).wording.text(brief)


def from_templates(briefs: Sequence[GameBrief]) -> list[list[str]]:
    """Returns each brief's sentence in the wording of its sport. This function is a `Writer`."""
    return [[template_text(brief)] for brief in briefs]


def stand_in(brief: GameBrief) -> str:
    """Returns the text for a brief that a writer failed: the template's, if that is sound."""
    text = template_text(brief)
    return text if is_sound(text, brief, any_words=True) else plain_text(brief)


def recap_briefs(game: Game, plan: Plan, words: int | None = None) -> list[list[GameBrief]]:
    """Returns the briefs of each paragraph: all, or those whose templates fit in `words`."""
    story = story_of(game, plan)
    briefs = editing.varied(story.briefs(), template_text)
    if words is None:
        return briefs
    if words < 1:
        raise InputError(f"words: found {words}. Give a number of words from 1 up.")
    room = words - len(dateline(game).split())
    kept = editing.shortened(briefs, room, story.worth, template_text)
    # Sentences have new neighbours now. Other words for them are taken if those fit too.
    again = editing.varied(kept, template_text)
    length = sum(len(template_text(opened(x)).split()) for paragraph in again for x in paragraph)
    return again if length <= room else kept


def finished(game: Game, report: Report, plan: Plan, headline: str) -> Summary:
    """Returns a recap with its dateline, its headline and any reasons to hold it."""
    body = " ".join(report.paragraphs)
    named = [player for player in game.players if player.name in f"{headline} {body}"]
    (headline,) = with_surnames(game, [headline], known=[x.name for x in named], among=named)
    paragraphs = list(report.paragraphs)
    if paragraphs and paragraphs[0]:
        paragraphs[0] = dateline(game) + paragraphs[0]
    summary = summary_of(game, report._replace(paragraphs=paragraphs), plan)
    reasons = summary.hold_reasons + tuple(
        f"Paragraph {at + 1} has a plainer sentence in place of one that failed the check."
        for at in summary.plain_paragraphs
    )
    return dataclasses.replace(summary, headline=headline.removesuffix("."), hold_reasons=reasons)


def write_recaps(
    games: Sequence[Game],
    plans: GivenPlans | None,
    writer: Writer[GameBrief],
    accepts: Guard,
    words: int | None = None,
) -> list[Summary]:
    """Returns a recap of each game with its headline, by the given plans or by its story's own."""
    chosen = _plans(games, plans)
    briefs = [recap_briefs(game, plan, words) for game, plan in zip(games, chosen, strict=True)]
    # A headline is drafted as a report of one sentence, so that it shares the writer's calls.
    headlines = [[[story_of(game).headline()]] for game in games]
    reports = draft_reports(
        [*games, *games], [*briefs, *headlines], writer, accepts, stand_in, wire_style=True
    )
    return [
        finished(game, reports[at], chosen[at], reports[len(games) + at].paragraphs[0])
        for at, game in enumerate(games)
    ]


def _plans(games: Sequence[Game], given: GivenPlans | None) -> list[Plan]:
    if given is None:
        return [story_of(game).planned() for game in games]
    return resolved(games, given)


def _templated(
    games: Sequence[Game], plans: Sequence[Plan] | None, unguarded: bool, words: int | None
) -> tuple[list[Summary], list[str]]:
    """Returns recaps in the sports' wording, and a note on each sentence that the guard refused.

    The guard lets any harmless word pass here, since the wording's author has chosen it.
    """
    notes = []

    def accepts(text: str, brief: Brief) -> bool:
        fault = next(faults(text, brief, any_words=True), None)
        if fault is not None:
            reason = fault if text else "none of its templates can be filled"
            sentence = f"The wording's {brief.topic} sentence {text!r}"
            notes.append(f"{sentence} gave way to a plainer one: {reason}.")
        return fault is None

    guard = accepts_all if unguarded else accepts
    return write_recaps(games, plans, from_templates, guard, words), notes


class RecapModel:
    """Plans recaps, and words them with templates. Get it from `d2t_jax.load("recap")`.

    Attributes:
        writer: What words each brief, for `d2t_jax.write`.
    """

    writes_whole_reports = False

    def __init__(self, writer: Writer[GameBrief] = from_templates) -> None:
        self.writer = writer

    def plan(self, games: Iterable[Game]) -> list[Plan]:
        """Returns the plan that each game's facts call for."""
        return _plans(only_games(games), None)

    def generate(
        self,
        games: Iterable[Game],
        plans: GivenPlans | None = None,
        *,
        unguarded: bool = False,
        words: int | None = None,
    ) -> list[Summary]:
        """Returns a recap of each game with its headline, following the given plans or its own.

        With `unguarded`, no sentence is read back. With `words`, the least newsworthy sentences are
        dropped until the text has no more words than that, or only its lead.

        Raises:
            InputError: if the plans differ from the games in number, or name someone else.
        """
        games = only_games(games)
        if self.writer is not from_templates:
            guard = accepts_all if unguarded else is_sound
            return write_recaps(games, plans, self.writer, guard, words)
        given = None if plans is None else resolved(games, plans)
        steps = (slice(at, at + _GAMES_IN_A_JOB) for at in range(0, len(games), _GAMES_IN_A_JOB))
        jobs = [(games[step], given and given[step], unguarded, words) for step in steps]
        recaps, is_season = [], len(games) >= _LEAST_GAMES_TO_SPREAD
        for written, notes in cores.starmap(_templated, jobs, spread=is_season):
            recaps += written
            for note in notes:
                warnings.warn(note, InputWarning, stacklevel=2)
        return recaps
